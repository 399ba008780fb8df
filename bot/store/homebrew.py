"""Each campaign's homebrew entries, by revision.

A fight plays out its round with the revision that the round began at. So an edit is a new row, and
the row before it stays for as long as a fight or an undo step may want it.
"""

import asyncio
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from cachetools import LRUCache
from sqlalchemy import bindparam, select, union

from bot.store import damage
from bot.store.codec import HOMEBREW
from bot.store.damage import Damaged, noticing
from bot.store.schema import campaigns, encounters, homebrew, undo_steps
from bot.store.shelf import Kept, Shelf, Slot, is_override, slot_of
from bot.store.transactions import Reader, Writer
from rules.packs import KINDS, BadPack, Entry, Ruleset, built_in, pack_of
from rules.refusals import Refusal
from rules.terms import Edition

_CACHED_ENTRIES = 50_000
_SHARED_ENTRIES = 25  # what a ruleset costs in itself, since it indexes the built-in ones
_ROWS = (
    select(homebrew)
    .where(homebrew.c.campaign == bindparam("whose"), homebrew.c.revision <= bindparam("latest"))
    .order_by(homebrew.c.revision)
)
_DROP = homebrew.delete().where(
    *(column == bindparam(f"old_{column.name}") for column in homebrew.primary_key)
)

_shelves: LRUCache[tuple[int, int, int, Edition], Shelf] = LRUCache(
    _CACHED_ENTRIES, getsizeof=lambda shelf: _SHARED_ENTRIES + len(shelf.kept)
)
_bare: dict[Edition, Shelf] = {}


async def shelf(
    db: Reader, campaign: int, latest: int, edition: Edition, since: int | None = None
) -> Shelf:
    """As of the `latest` revision, but without the edits made after `since`."""
    if not latest:
        return await _empty(edition)
    key = campaign, latest, latest if since is None else since, edition
    if (found := _shelves.get(key)) is None:
        rows = (await db.read(_ROWS, {"whose": campaign, "latest": latest})).all()
        found = await asyncio.to_thread(_shelf_since, rows, key[2], latest, edition)
        found = _shelves.setdefault(key, found)
    return found


async def ruleset(
    db: Reader, campaign: int, latest: int, edition: Edition, since: int | None = None
) -> Ruleset:
    return (await shelf(db, campaign, latest, edition, since)).ruleset


async def put(
    db: Writer,
    campaign: int,
    latest: int,
    changes: Sequence[Kept],
    after: Shelf,
    since: int | None = None,
) -> int:
    """Store the changes that lead to a shelf, and give its revision.

    The shelf of a round that began at `since` is made now, since after a write it would be made
    with SQLite locked to every other server.
    """
    old = (await db.read(_ROWS, {"whose": campaign, "latest": latest})).all()
    wanted, edition = await _revisions_in_use(db, campaign), after.ruleset.edition

    def prepare() -> tuple[int, list[dict[str, Any]], list[dict[str, Any]], list[Any]]:
        rows = [_row(each, after) for each in changes]
        revision = _next(latest, "".join(row["entry"] for row in rows))
        slots = {slot_of(each.entry) for each in changes}
        mended = [row for row in old if _slot(row) in slots and not _is_sound(row)]
        # A reader that holds no lock may still ask for the latest one.
        needed = {id(row) for since in (*wanted, latest) for row in _in_force(old, since, edition)}
        needed -= set(map(id, mended))
        spare = [
            {f"old_{column.name}": getattr(row, column.name) for column in homebrew.primary_key}
            for row in old
            if id(row) not in needed
        ]
        rows = [row | {"campaign": campaign, "revision": revision} for row in rows]
        return revision, rows, spare, [row for row in old if id(row) in needed]

    def in_the_round(since: int) -> Shelf:
        every = [*staying, *(SimpleNamespace(**row) for row in rows)]
        is_same = _in_force(every, since, edition) == _in_force(every, revision, edition)
        return after if is_same else _shelf_since(every, since, revision, edition)

    revision, rows, spare, staying = await asyncio.to_thread(prepare)
    if since is not None:
        _shelves[campaign, revision, since, edition] = await asyncio.to_thread(in_the_round, since)
    if spare:
        await db.write(_DROP, spare)
    await db.insert(homebrew, rows)
    await db.update(campaigns, campaign, {"homebrew": revision})
    _shelves[campaign, revision, revision, edition] = after
    return revision


def entry_in(row: Any) -> Entry:
    with noticing(damage.ENTRY.called(str(row.title))):
        (entry,) = HOMEBREW.load(row.entry).entries
        if (entry.kind, entry.key) != (row.kind, row.key):
            raise Damaged("it is kept under another name")
        return entry


async def _empty(edition: Edition) -> Shelf:
    if edition not in _bare:  # its packs may be still to read
        _bare[edition] = Shelf(ruleset=await asyncio.to_thread(built_in, edition))
    return _bare[edition]


def _slot(row: Any) -> Slot:
    return row.kind == "spell", row.key


def _is_sound(row: Any) -> bool:
    with suppress(Damaged):
        return bool(entry_in(row))
    return False


def _next(revision: int, written: str) -> int:
    """A count, above a checksum: no rollback or restore can give a cached one another meaning."""
    count, checksum = divmod(revision, 2**32)
    return (count + 1) * 2**32 + zlib.crc32(written.encode(), checksum)


async def _revisions_in_use(db: Reader, campaign: int) -> set[int]:
    running = encounters.c.running_in.is_not(None)
    query = union(
        select(encounters.c.homebrew).filter_by(campaign=campaign).where(running),
        select(undo_steps.c.homebrew)
        .filter_by(campaign=campaign)
        .where(undo_steps.c.homebrew.is_not(None)),
    )
    return {revision or 0 for revision in (await db.read(query)).scalars()}


def _row(kept: Kept, shelf: Shelf) -> dict[str, Any]:
    entry = kept.entry
    return {
        "kind": entry.kind,
        "key": entry.key,
        "title": shelf.played(entry).name,
        "removed": kept.removed,
        "entry": HOMEBREW.dump(pack_of([entry])),
    }


def _in_force(rows: Iterable[Any], since: int, edition: Edition) -> list[Any]:
    """Each entry as it was then or, if it is newer and edits no built-in one, as it first came."""
    found: dict[Slot, Any] = {}
    base = built_in(edition)
    for row in rows:
        slot = _slot(row)
        taken = base.spells if row.kind == "spell" else base.passives
        if row.revision <= since or not (slot in found or row.key in taken):
            found[slot] = row
    return list(found.values())


def _shelf_since(rows: Sequence[Any], since: int, latest: int, edition: Edition) -> Shelf:
    try:
        return _shelf(_in_force(rows, since, edition), edition)
    except Refusal:  # old entries and new ones together are past a pack's limits
        return _shelf(_in_force(rows, latest, edition), edition)


def _shelf(rows: Sequence[Any], edition: Edition) -> Shelf:
    """One entry that is damaged, or that a later release refuses, costs only itself."""
    kept = {each.entry.id: each for each in _read(rows, edition)}
    aside: list[Kept] = []
    unfit_elsewhere: set[str] | None = None
    while True:
        try:
            return replace(Shelf.of(kept.values(), edition), aside=tuple(aside))
        except BadPack as bad:
            if unfit_elsewhere is None:
                unfit_elsewhere = _unfit(kept, next(other for other in Edition if other != edition))
            faults = {fault.entry: fault for fault in bad.faults if fault.entry in kept}
            for name, fault in (faults or dict.fromkeys(kept, bad.faults[0])).items():
                entry, removed, earlier_damage = kept.pop(name)
                if not earlier_damage:
                    trouble: Refusal = Damaged(str(fault), damage.ENTRY.called(entry.name))
                    if name not in unfit_elsewhere:
                        trouble = Refusal(
                            f"The homebrew entry {entry.name} is set aside under the {edition} "
                            f"rules. {fault}"
                        )
                        aside.append(Kept(entry, removed, trouble))
                    kept[name] = Kept(_stand_in(entry, trouble, edition), removed, trouble)


def _unfit(kept: Mapping[str, Kept], edition: Edition) -> set[str]:
    try:
        Shelf.of(kept.values(), edition)
    except BadPack as bad:
        return {fault.entry for fault in bad.faults} & kept.keys() or set(kept)
    return set()


def _read(rows: Iterable[Any], edition: Edition) -> Iterator[Kept]:
    for row in rows:
        try:
            yield Kept(entry_in(row), row.removed)
        except Damaged as trouble:
            if kind := KINDS.get(row.kind):
                remains = kind.model_construct(title=row.title, retired=row.removed).keyed(row.key)
                yield Kept(_stand_in(remains, trouble, edition), row.removed, trouble)


def _stand_in(entry: Entry, trouble: Refusal, edition: Edition) -> Entry:
    """Sheets and effects still find it, and the GM is told of it when it would count."""
    fields: dict[str, Any] = {"title": entry.name}
    if not is_override(entry, built_in(edition)):
        told = {"level": 0, "ruling": str(trouble)} if entry.kind == "spell" else None
        fields |= {"retired": entry.retired, **(told or {"note": str(trouble)})}
    return type(entry).model_construct(**fields).keyed(entry.key)
