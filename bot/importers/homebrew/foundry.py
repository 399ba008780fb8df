"""Foundry's spells, features and items, as the entries of a pack."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.importers.characters.entries import made
from bot.importers.characters.found import FoundEntry
from bot.importers.characters.foundry_details import details_of
from bot.importers.characters.foundry_entries import (
    Owner,
    entry_of,
    item_name,
    unexplained,
    unplayed_changes,
)
from bot.importers.characters.foundry_file import Item
from bot.importers.characters.shapes import shaped, without_blanks
from bot.importers.homebrew.gathering import FOR_THE_GM, Gathering, assumptions, check_count
from rules.content.prose.homebrew import read_entry
from rules.packs import Entry, Pack, Ruleset, plain
from rules.packs.modifiers import NUMBERS
from rules.refusals import Refusal

_OTHER_KINDS = ("class", "subclass", "race", "background", "facility")
_KINDS = ("spell", "feat", "weapon", "equipment", "consumable", "tool", "loot", "container")
_UNSOUND = "Read only from the words, as the fields hold the wrong kind of value"
_UNEXPLAINED = "These have further rolls that their words do not explain, which may not be played"
_UNPLAYED = "The bot does not play all of the effects of these"


def items_in(document: Any) -> list[Any] | None:
    """One item, a list of them, or a compendium that a module has exported."""
    if isinstance(document, Mapping) and "type" not in document:
        document = document.get("items")
    raws = document if isinstance(document, list) else [document]
    return raws if any(map(_is_an_item, raws)) else None


def _is_an_item(raw: Any) -> bool:
    if not isinstance(raw, Mapping) or raw.get("type") not in (*_KINDS, *_OTHER_KINDS):
        return False
    system = raw.get("system", raw.get("data"))
    # Pathfinder's items have the same outline, and list their `rules`.
    return isinstance(system, Mapping) and not isinstance(system.get("rules"), list)


def read_entries(raws: list[Any], ruleset: Ruleset) -> tuple[Pack, list[str]]:
    check_count(len(raws))
    gathering = Gathering(ruleset)
    for number, raw in enumerate(raws, 1):
        name = raw.get("name") if isinstance(raw, Mapping) else None
        try:
            _add(gathering, raw)
        except Refusal as fault:
            gathering.leave_out(name if isinstance(name, str) else f"item {number}", str(fault))
    return gathering.sound_pack(), list(gathering.remarks())


def _add(gathering: Gathering, raw: Any) -> None:
    if not _is_an_item(raw) or raw["type"] in _OTHER_KINDS:
        raise Refusal("It is no spell, feature or item.")
    item = shaped(Item, without_blanks(raw), "a Foundry item")
    found = entry_of(item, Owner())
    if item.type == "feat":
        chosen = "feat" if item.system.category == "feat" else "option"
        found = replace(found, known=found.known | {"chosen": chosen})

    def read(title: str) -> tuple[list[Entry], list[str]]:
        result = made(_with_its_numbers(replace(found, name=title), gathering.ruleset))
        topics = [FOR_THE_GM] * bool(result.left or result.asks)
        topics += [_UNSOUND] * (details_of(item) is None)
        topics += [_UNPLAYED] * any(unplayed_changes(item, Owner()))
        topics += [_UNEXPLAINED] * bool(unexplained(item, found))
        return result.entries, topics + assumptions(result.assumed)

    if gathering.is_new(found.kind, name := item_name(item).strip()):
        gathering.add(found.kind, name, found.text, read)


def _with_its_numbers(found: FoundEntry, ruleset: Ruleset) -> FoundEntry:
    """A character's totals would hold what its words do to a sheet. Here nothing does."""
    if found.kind == "spell" or not found.text or found.modifiers or "sheet" in found.known:
        return found
    read = read_entry(found.kind, found.name, found.text, ruleset, found.known)
    (entry,) = (each for each in read.pack.entries if each.kind == found.kind)
    (table,) = plain(read.pack)[found.kind].values()
    numbers = tuple(
        modifier.model_dump(mode="json", exclude_unset=True)
        for modifier in entry.modifiers
        if {*modifier.on} & {*NUMBERS} - found.counted
    )
    sheet = {"sheet": table["sheet"]} if "sheet" in table and "ac" not in found.counted else {}
    return replace(found, known=found.known | sheet, modifiers=numbers)
