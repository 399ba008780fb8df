"""Homebrew as a GM thinks of it: an entry with its conditions, by one name, and as pack text."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from bot.store.shelf import Shelf, is_override, needed_by, own_conditions, slot_of
from rules.content.describing import rulings_on
from rules.model import CONDITIONS
from rules.names import fold, pick, sort_key
from rules.packs import KINDS, Entry, Ruleset, Spell, pack_of, write_pack
from rules.packs.checking import code_in, names_in, parts_of
from rules.refusals import Unknown

MONSTER = "monster"


class Listed(NamedTuple):
    kind: str
    title: str
    entry: Entry | None = None  # as it is played; a monster has none


def principals(entries: Iterable[Entry], ruleset: Ruleset) -> list[Entry]:
    """Without the conditions that are only a part of one of them."""
    every = list(entries)
    parts = {slot_of(part) for entry in every for part in own_conditions(entry, ruleset)}
    return [entry for entry in every if slot_of(entry) not in parts] or every


@lru_cache(maxsize=64)
def offered(ruleset: Ruleset, gm: bool) -> list[Entry]:
    """What a campaign has added or changed, as far as this member may know."""
    own = (entry for entry in ruleset if ruleset.base.earlier(entry) is not entry)
    return [e for e in principals(own, ruleset) if not e.retired and (gm or not e.secret)]


def headings(shelf: Shelf, monsters: Iterable[str], *, built_in: bool = False) -> dict[str, Listed]:
    """By title, with the kind after one that is taken already."""
    found = [*_listed(shelf), *(Listed(MONSTER, name) for name in monsters)]
    if built_in:
        own = {slot_of(entry) for entry in shelf.entries}
        found += (
            each
            for each in _built_in(shelf.ruleset.base)
            if each.entry and slot_of(each.entry) not in own
        )
    titled: dict[str, Listed] = {}
    taken = set()
    for each in found:
        titled[each.title + f" ({each.kind})" * (fold(each.title) in taken)] = each
        taken.add(fold(each.title))
    return titled


def named(typed: str, found: Mapping[str, Listed], shelf: Shelf) -> Listed:
    """By its heading, by any name that it has had, or by a part, for which homebrew comes first."""
    if exact := next((each for name, each in found.items() if fold(name) == fold(typed)), None):
        return exact
    kept = set(map(slot_of, shelf.entries))
    own = {n: each for n, each in found.items() if not each.entry or slot_of(each.entry) in kept}
    for entry in filter(None, (shelf.ruleset.find_spell(typed), shelf.ruleset.find_passive(typed))):
        may_be_built_in = len(found) > len(own) and is_override(entry, shelf.ruleset)
        if slot_of(entry) in kept or (may_be_built_in and not getattr(entry, "internal", False)):
            return Listed(entry.kind, entry.name, entry)
    try:
        return pick(typed, own, "homebrew")
    except Unknown:
        if len(found) == len(own):
            raise
        return pick(typed, found, "entry")


@lru_cache(maxsize=32)
def _listed(shelf: Shelf) -> list[Listed]:
    return _in_order(principals(map(shelf.played, shelf.entries), shelf.ruleset))


@cache
def _built_in(ruleset: Ruleset) -> list[Listed]:
    every = (entry for kind in KINDS.values() for entry in ruleset.offered(kind).values())
    return _in_order(principals(every, ruleset))


def _in_order(entries: Iterable[Entry]) -> list[Listed]:
    found = (Listed(entry.kind, entry.name, entry) for entry in entries)
    return sorted(found, key=lambda each: (list(KINDS).index(each.kind), sort_key(each.title)))


def built_in_users(entry: Entry, ruleset: Ruleset) -> list[str]:
    """The titles of the built-in entries that name it, and so change with it."""
    if isinstance(entry, Spell):
        return []
    return [
        each.title
        for each in _built_in(ruleset.base)
        if each.entry and any(name == entry.key for _, name in names_in(each.entry))
    ]


def left_to_gm(entry: Entry, ruleset: Ruleset) -> bool:
    """Whether the GM is asked or told about any part of it."""
    if rulings_on(entry, ruleset) and not entry.stated.get("note"):
        return False
    if isinstance(entry, Spell) and not (entry.is_played or entry.narrated or entry.triggers):
        return True
    return any(
        part.stated.get(field)
        for each in (entry, *needed_by([entry], ruleset))
        if each is entry or not is_override(each, ruleset)
        for _, part in parts_of(each)
        for field in ("ruling", "ruled", "note")
    )


def exported(entries: Sequence[Entry], shelf: Shelf) -> str:
    """Homebrew as it was given, with all the homebrew that it needs, even if that was removed."""
    played = list(map(shelf.played, entries))
    held = (shelf.kept.get(slot_of(each)) for each in (*played, *needed_by(played, shelf.ruleset)))
    return write_pack(
        pack_of(
            kept.entry
            for kept in held
            if kept
            and not kept.damage
            and not (kept.removed and is_override(kept.entry, shelf.ruleset))
        )
    )


def of_built_in(entry: Entry, ruleset: Ruleset) -> tuple[str, list[str]]:
    """Its text, and the fields that are left out of it because they name the bot's own code.

    An import keeps whatever it does not state, so nothing is lost by that.
    """
    needed = (each for each in needed_by([entry], ruleset) if each.key not in CONDITIONS)
    shown, left_out = [], []
    for each in (entry, *(n for n in needed if not getattr(n, "internal", False))):
        coded = {fault.field.partition(".")[0] for fault in code_in(each, ruleset.passives)}
        fields = {name: value for name, value in each.stated.items() if name not in coded}
        shown.append(type(each).model_construct(**fields).keyed(each.key))
        left_out += sorted(coded)
    return write_pack(pack_of(shown)), list(dict.fromkeys(left_out))
