"""The entries that characters' files brought, as pack text for the GM to correct."""

from collections.abc import Iterable, Iterator

from bot.services import Character
from bot.store.shelf import needed_by
from rules.names import fold
from rules.packs import Entry, Ruleset, pack_of, write_pack
from rules.packs.own import entries_in


def own_headings(party: Iterable[Character], ruleset: Ruleset) -> dict[str, list[Entry]]:
    """Each entry with its conditions, and under a character's name all of its entries."""
    found: dict[str, list[Entry]] = {}
    for character in party:
        layers = (character.build.own, *character.vitals.inventory.layers)
        if entries := [each for layer in layers for each in _playing(layer, ruleset)]:
            found[character.name] = [part for parts in entries for part in parts]
            found |= {f"{parts[0].name} ({character.name})": parts for parts in entries}
    return found


def own_called(typed: str, found: dict[str, list[Entry]]) -> str:
    """The heading that is meant exactly, with or without its character's name."""
    exact = (heading for heading in found if fold(heading) == fold(typed))
    titled = (
        h
        for h, (first, *_) in found.items()
        if h.startswith(f"{first.name} (") and fold(first.name) == fold(typed)
    )
    return next(exact, "") or next(titled, "")


def as_pack(entries: list[Entry]) -> str:
    return write_pack(pack_of(entries))


def _playing(layer: str, ruleset: Ruleset) -> Iterator[list[Entry]]:
    """Those with words or rules, whose place no entry of the campaign has taken."""
    whole = ruleset.with_own(layer)
    for entry in entries_in(layer):
        has_rules = entry.text or entry.stated.keys() - {"title", "text", "replaces"}
        if entry.kind != "condition" and has_rules and ruleset.earlier(entry) is None:
            yield [entry, *(each for each in needed_by([entry], whole) if each.key in whole.lent)]
