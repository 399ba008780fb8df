"""A campaign's own spells, features, items and conditions. Only its GMs change or read them."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from bot.services import bestiary as monsters
from bot.services.gateway import Gateway
from bot.services.places import About
from bot.services.types import Caller
from bot.services.work import Work
from bot.store import bestiary, characters, encounters, homebrew
from bot.store.campaigns import Campaign
from bot.store.characters import Character
from bot.store.encounters import Encounter
from bot.store.shelf import Kept, Shelf, is_override, slot_of
from bot.store.transactions import Reader
from rules.characters import sheet_of
from rules.content.encounters import Listing
from rules.model import HouseRules, Sheet
from rules.names import fold
from rules.packs import Entry, Pack, Ruleset
from rules.packs.files import MAX_CHARACTERS
from rules.refusals import Refusal

_CHANGING = "change the campaign's homebrew"
_READING = "read the campaign's homebrew"


@dataclass(frozen=True)
class Taught:
    """What a change of the homebrew came to."""

    ruleset: Ruleset
    entries: tuple[Entry, ...]  # each as it is played now
    replaced: tuple[str, ...] = ()  # the titles of earlier homebrew, monsters included
    overridden: tuple[str, ...] = ()  # and of built-in entries
    waits: bool = False  # it is an edit, which a running fight takes up in its next round


class Homebrew:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def ruleset(self, caller: Caller) -> Ruleset:
        """What new entries must fit over. Anyone but a GM is refused before any reading."""
        async with self._gateway.look(caller, About.CAMPAIGN) as (db, place):
            place.require_gm(_CHANGING)
            shelf = await _shelf_of(db, place.campaign)
        return await asyncio.to_thread(lambda: shelf.in_use)

    async def find(self, caller: Caller) -> tuple[Shelf, list[Listing]]:
        """Its entries, and its monsters."""
        async with self._gateway.look(caller, About.CAMPAIGN) as (db, place):
            place.require_gm(_READING)
            campaign = place.campaign
            shelf = await _shelf_of(db, campaign)
            return shelf, await bestiary.listings(db, campaign.id)

    async def monsters(self, caller: Caller) -> list[Sheet]:
        async with self._gateway.look(caller, About.CAMPAIGN) as (db, place):
            place.require_gm(_READING)
            return await bestiary.sheets(db, place.campaign.id)

    async def add(self, caller: Caller, pack: Pack, sheets: Iterable[Sheet] = ()) -> Taught:
        """All of it, or nothing."""
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            work.require_gm(_CHANGING)
            # Whatever is slow comes before the first write, from which on SQLite can be locked.
            rows, replaced = await monsters.prepare(work, sheets, self._gateway.limits)
            taught = await teach(work, pack)
            await bestiary.put(work.db, rows)
            return replace(taught, replaced=(*taught.replaced, *replaced))

    async def remove(self, caller: Caller, entry: Entry) -> Taught:
        def removal(shelf: Shelf) -> list[Kept]:
            return [shelf.removing(shelf.kept[slot_of(entry)].entry)]

        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            return await _change(work, removal)

    async def remove_all(
        self, caller: Caller, pack: Pack, sheets: Iterable[Sheet]
    ) -> tuple[Taught, list[str]]:
        """Whatever the campaign has under the names in a file: entries, and then monsters."""

        def removal(shelf: Shelf) -> list[Kept]:
            held = (shelf.kept.get(slot_of(entry)) for entry in pack.entries)
            return [shelf.removing(each.entry) for each in held if each and not each.removed]

        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            taught, named = await _change(work, removal), {fold(each.name) for each in sheets}
            gone = [n for n in await bestiary.names(work.db, work.campaign.id) if fold(n) in named]
            for name in gone:
                await bestiary.delete(work.db, work.campaign.id, name)
            if not (taught.entries or gone):
                raise Refusal("The campaign has nothing from that file. See /homebrew list.")
            return taught, gone


async def teach(work: Work, pack: Pack) -> Taught:
    """Keep a pack's entries. Whatever else this unit of work does can use those that are new."""
    return await _change(work, lambda shelf: shelf.taking(pack))


async def _shelf_of(db: Reader, campaign: Campaign) -> Shelf:
    return await homebrew.shelf(db, campaign.id, campaign.homebrew, campaign.rules.edition)


async def _change(work: Work, changes_to: Callable[[Shelf], list[Kept]]) -> Taught:
    work.require_gm(_CHANGING)
    campaign = work.campaign
    before = await _shelf_of(work.db, campaign)
    asked = await asyncio.to_thread(changes_to, before)
    changes = await asyncio.to_thread(lambda: [each for each in asked if _is_news(each, before)])
    changes += await asyncio.to_thread(before.orphaned_by, changes)
    is_running = bool(await encounters.running_ids(work.db, campaign.id))
    after = await _store(work, before, changes) if changes else before

    def held(entry: Entry) -> bool:
        return slot_of(entry) in before.kept and not before.kept[slot_of(entry)].removed

    played = tuple(after.played(each.entry) for each in asked)
    edits = any(before.ruleset.earlier(each.entry) for each in changes)
    return Taught(
        after.ruleset,
        played,
        replaced=tuple(before.played(entry).name for entry in played if held(entry)),
        overridden=tuple(
            before.played(e).name for e in played if is_override(e, before.ruleset) and not held(e)
        ),
        waits=edits and is_running,
    )


def _is_news(kept: Kept, shelf: Shelf) -> bool:
    held = shelf.kept.get(slot_of(kept.entry))
    return held is None or held != kept or held.entry.stated.keys() != kept.entry.stated.keys()


async def _store(work: Work, before: Shelf, changes: list[Kept]) -> Shelf:
    campaign = work.campaign
    after = await asyncio.to_thread(before.with_changes, changes)
    rules = replace(campaign.rules, ruleset=after.ruleset)
    if not all(each.removed for each in changes):
        _require_room(after)
    await asyncio.to_thread(_require_sheets, await characters.of(work.db, campaign), rules)
    since = work.running.homebrew if work.running else None
    revision = await homebrew.put(work.db, campaign.id, campaign.homebrew, changes, after, since)
    work.campaign = replace(campaign, rules=rules, homebrew=revision)
    if isinstance(work.found, Encounter):
        work.found = await encounters.by_id(work.db, work.found.id)
    return after


def _require_room(shelf: Shelf) -> None:
    """So that an export can always be imported."""
    if (size := shelf.export_length or 0) > MAX_CHARACTERS:
        raise Refusal(
            f"That makes {size:,} characters of homebrew, and a campaign can keep "
            f"{MAX_CHARACTERS:,}. Remove some first."
        )


def _require_sheets(everyone: Iterable[Character], rules: HouseRules) -> None:
    for character in everyone:
        try:
            sheet_of(character.build, rules)
        except Refusal as refusal:
            raise Refusal(
                f"Nothing was changed, because {character.name}'s sheet would not work. {refusal}"
            ) from None
