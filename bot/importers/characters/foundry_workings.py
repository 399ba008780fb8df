"""A Foundry actor's fields and effects, with a record of which have been used.

Whatever no reader asks for, and is not known to be harmless, is named in the reply.
"""

import math
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from bot.importers.characters import foundry_formulas as formulas
from bot.importers.characters.found import FORMULAS, PASSING, Found
from bot.importers.characters.foundry_effects import in_force, is_passing
from bot.importers.characters.foundry_file import Actor, ActorData, Change
from bot.importers.characters.matching import feature_key
from bot.importers.characters.shapes import LARGEST, leaves, unread

# The sheet takes these as the file has them. All else that a played feature does, the rules do.
_TOTALS = re.compile(
    r"attributes\.(ac|hp|movement)\..*|(abilities|skills)\.\w+\.(value|proficient)"
    r"|traits\.weaponProf\.value"
)
_FEET_IN = {"m": 10 / 3}  # as the translated books round it


@dataclass(frozen=True)
class Entry:
    """What a field holds, or what an effect does to it."""

    value: Any
    way: str = "add"
    source: str = ""  # "" for the actor's own field
    order: float = 0


class Workings:
    def __init__(self, actor: Actor, played: frozenset[str], found: Found) -> None:
        self.references: dict[str, float | str] = {}
        self.played = played
        self.found = found
        self._asked: set[str] = set()
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        fields = unread(ActorData, actor.raw_system) | leaves(actor.flags, "flags.dnd5e")
        for key, held in fields.items():
            self._entries[key].append(Entry(held, order=-math.inf))
        for source, change in self._lasting_changes(actor):
            self._entries[change.path].append(Entry(change.text, change.way, source, change.order))

    def entries(self, key: str) -> list[Entry]:
        """The field and then the effects on it, in Foundry's order. They now count as used."""
        self._asked.add(key)
        held = (entry for entry in self._entries.get(key, ()) if entry.way != "custom")
        return sorted(held, key=lambda entry: entry.order)

    def take(self, key: str, besides: Container[str]) -> list[Entry]:
        """As `entries`, but those of some sources are left to be played or named elsewhere."""
        held = self._entries[key]
        self._entries[key] = [e for e in held if e.source in besides or e.way == "custom"]
        taken = (entry for entry in held if entry not in self._entries[key])
        return sorted(taken, key=lambda entry: entry.order)

    def unused(self) -> Iterator[tuple[str, Entry]]:
        for key, entries in self._entries.items():
            yield from ((key, e) for e in entries if key not in self._asked or e.way == "custom")

    def strike(self, key: str, source: str) -> None:
        """Take off the leftovers what one item does to a field, as its own entry plays that."""
        self._entries[key] = [entry for entry in self._entries[key] if entry.source != source]

    def keys_under(self, field: str) -> list[str]:
        paths = (key.split(".") for key in self._entries if key.startswith(f"{field}."))
        return list(dict.fromkeys(path[1] for path in paths))

    def value(self, formula: object, source: str = "") -> float | None:
        """None if it cannot be worked out, and then the reply names it."""
        worth = formulas.value(str(formula), self.references)
        if worth is None:
            self.found.note(FORMULAS, f"{source} ({formula})" if source else str(formula))
        return worth

    def number(self, formula: object, source: str = "") -> int:
        return math.floor(self.value(formula, source) or 0)

    def total(self, key: str, start: float = 0) -> int:
        return math.floor(self.applied(self.entries(key), start))

    def applied(self, entries: Iterable[Entry], number: float = 0) -> float:
        for entry in entries:
            if (by := self.value(entry.value, entry.source)) is not None:
                number = _applied(entry.way, number, by)
        return number

    def word(self, key: str, default: str = "") -> str:
        return next((str(entry.value) for entry in reversed(self.entries(key))), default)

    def words(self, key: str) -> list[str]:
        held: dict[str, None] = {}
        for entry in self.entries(key):
            text = ";".join(map(str, entry.value)) if isinstance(entry.value, list) else entry.value
            if entry.way == "override":
                held.clear()
            for word in (word.strip(" \"'[]") for word in re.split("[;,]", str(text))):
                if word.startswith("-"):
                    held.pop(word[1:], None)
                elif word:
                    held[word] = None
        return list(held)

    def without(self, feature: str, shares: Iterable[str], entries: list[Entry]) -> list[Entry]:
        """Less a feature's share, where a player has entered by hand what the rules add too."""
        if feature_key(feature) not in self.played:
            return entries
        kept, wanted = [], list(shares)
        for entry in entries:
            terms = formulas.terms(str(entry.value))
            # A plain number from a named item is that item's, whatever it comes to.
            share = next((t for t in terms if t in wanted and ("@" in t or not entry.source)), "")
            if share:
                terms.remove(share)
                wanted = []
                self.found.doubt(f"a bonus of {share} is taken to be {feature}, counted once")
            kept.append(Entry(" + ".join(terms), entry.way, entry.source, entry.order))
        return kept

    def _lasting_changes(self, actor: Actor) -> Iterator[tuple[str, Change]]:
        for effect, item in in_force(actor):
            source = (item.name if item else effect.name) or "An effect"
            if is_passing(effect, item):
                self.found.note(PASSING, effect.name or source)
                continue
            if effect.type == "enchantment":
                continue
            names = (effect.name, *((item.name, item.identifier) if item else ()))
            ours = not ((item and item.is_gear) or self.played.isdisjoint(map(feature_key, names)))
            if item is None and effect.changes and not ours:
                self.found.doubt(f"{source} is taken to be permanent")
            for change in effect.changes:
                if not ours or _TOTALS.fullmatch(change.path):
                    yield source, change


def feet(distance: float, units: str) -> int:
    return math.floor(round(distance * _FEET_IN.get(units, 1), 3))


def _applied(way: str, number: float, by: float) -> float:
    return {
        "multiply": max(-LARGEST, min(number * by, LARGEST)),
        "add": number + by,
        "subtract": number - by,
        "downgrade": min(number, by),
        "upgrade": max(number, by),
        "override": by,
    }[way]
