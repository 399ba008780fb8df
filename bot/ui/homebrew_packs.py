"""Homebrew as a GM thinks of it: an entry with its conditions, by one name, and as pack text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.store.shelf import Shelf, is_override, needed_by, own_conditions, slot_of
from rules.model import CONDITIONS
from rules.names import fold, sort_key
from rules.packs import KINDS, Entry, Ruleset, Spell, pack_of, write_pack
from rules.packs.checking import code_in, parts_of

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


def headings(shelf: Shelf, monsters: Iterable[str], *, built_in: bool = False) -> dict[str, Listed]:
    """By title, with its kind after it where two share one."""
    ruleset = shelf.ruleset
    entries = list(map(shelf.played, shelf.entries))
    if built_in:
        offered = (entry for kind in KINDS.values() for entry in ruleset.offered(kind).values())
        entries = list({entry.id: entry for entry in (*entries, *offered)}.values())
    found = [Listed(entry.kind, entry.name, entry) for entry in principals(entries, ruleset)]
    found += [Listed(MONSTER, name) for name in monsters]
    found.sort(key=lambda each: ([*KINDS, MONSTER].index(each.kind), sort_key(each.title)))
    uses = Counter(fold(each.title) for each in found)
    return {each.title + f" ({each.kind})" * (uses[fold(each.title)] > 1): each for each in found}


def left_to_gm(entry: Entry, ruleset: Ruleset) -> bool:
    """Whether the GM is asked or told about any part of it."""
    if isinstance(entry, Spell) and not (entry.is_played or entry.narrated or entry.triggers):
        return True
    return any(
        part.stated.get(field)
        for each in (entry, *needed_by([entry], ruleset))
        if each is entry or not is_override(each)
        for _, part in parts_of(each)
        for field in ("ruling", "ruled", "note")
    )


def with_parts(entry: Entry, shelf: Shelf) -> list[Entry]:
    """It, and those of its own conditions that nothing else needs."""
    own = own_conditions(entry, shelf.ruleset)
    going = set(map(slot_of, (entry, *own)))
    staying = (shelf.played(each) for each in shelf.entries if slot_of(each) not in going)
    needed = set(map(slot_of, needed_by(staying, shelf.ruleset)))
    return [entry, *(e for e in own if slot_of(e) in shelf.kept.keys() - needed)]


def exported(entries: Sequence[Entry], shelf: Shelf) -> str:
    """Homebrew as it was given, with all the homebrew that it needs, even if that was removed."""
    played = list(map(shelf.played, entries))
    held = (shelf.kept.get(slot_of(each)) for each in (*played, *needed_by(played, shelf.ruleset)))
    return write_pack(
        pack_of(
            kept.entry
            for kept in held
            if kept and not kept.damage and not (kept.removed and is_override(kept.entry))
        )
    )


def of_built_in(entry: Entry, ruleset: Ruleset) -> tuple[str, list[str]]:
    """Its text, and the fields that are left out of it because they name the bot's own code.

    An import keeps whatever it does not state, so nothing is lost by that.
    """
    needed = (each for each in needed_by([entry], ruleset) if each.key not in CONDITIONS)
    shown, left_out = [], []
    for each in (entry, *(n for n in needed if not getattr(n, "internal", False))):
        coded = {fault.field.partition(".")[0] for fault in code_in(each)}
        fields = {name: value for name, value in each.stated.items() if name not in coded}
        shown.append(type(each).model_construct(**fields).keyed(each.key))
        left_out += sorted(coded)
    return write_pack(pack_of(shown)), list(dict.fromkeys(left_out))
