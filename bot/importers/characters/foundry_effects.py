"""Foundry stores formulas and effects in place of totals. This works them out."""

import re
from collections import defaultdict
from collections.abc import Iterator

from bot.importers.characters.foundry_file import Actor, Change, Effect, Item
from bot.importers.characters.shapes import LARGEST, MOST_ENTRIES
from rules.dice import roll
from rules.refusals import Refusal, Unreadable

_MODES = {1: "multiply", 2: "add", 3: "downgrade", 4: "upgrade", 5: "override"}
_GEAR = ("weapon", "equipment", "consumable", "tool", "container", "backpack", "loot")
_REFERENCE = re.compile(r"@([\w.]+(?:-[a-z][\w.]*)*)", re.IGNORECASE)
_EXTREME = re.compile(r"(max|min)\(\s*(-?\d+)\s*,\s*(-?\d+)\s*\)")
_ARITHMETIC = re.compile(r"[\d\s+*/()-]+")


class Workings:
    """An actor's effects that are in force, and the values that its formulas can refer to."""

    def __init__(self, actor: Actor) -> None:
        self.references: dict[str, int] = {}
        self.unread: list[str] = []  # formulas that counted as 0
        self._changes: defaultdict[str, list[Change]] = defaultdict(list)
        changes = [change for effect in _in_force(actor) for change in effect.changes]
        if len(changes) > MOST_ENTRIES:
            raise Unreadable(f"The character has over {MOST_ENTRIES:,} effects. Remove some.")
        for change in changes:
            self._changes[re.sub(r"^(system|data)\.", "", change.key)].append(change)

    def expanded(self, formula: str) -> str:
        """The formula with numbers for the references that are known."""
        plain = _REFERENCE.sub(lambda name: str(self.references.get(name[1], name[0])), formula)
        plain = _EXTREME.sub(_extreme, plain.replace("Math.", ""))
        plain = re.sub(r"\.0+\b", "", plain)
        return plain.replace("floor(", "(").strip().lstrip("+ ")  # our division rounds down

    def value(self, formula: str) -> int | None:
        """A formula's value, or None if it has dice or refers to something unknown."""
        plain = re.sub(r"\[[^\[\]]*\]", "", self.expanded(formula)).strip()
        if not plain:
            return 0
        try:
            return roll(plain).total if _ARITHMETIC.fullmatch(plain) else None
        except Refusal:
            return None

    def number(self, formula: str) -> int:
        worth = self.value(formula)
        if worth is None:
            self.unread.append(formula)
        return worth or 0

    def changed(self, key: str, number: int) -> int:
        """A number after the effects on it, applied in Foundry's order."""
        for mode in _MODES.values():
            for change in self._changes.get(key, ()):
                if _mode(change) == mode:
                    number = _applied(mode, number, self.number(str(change.value)))
        return number

    def words(self, key: str) -> list[str]:
        """What effects add to a list, or put in place of a word."""
        return [str(change.value) for change in self._changes.get(key, ())]


def _mode(change: Change) -> str:
    return _MODES.get(change.mode, "") if isinstance(change.mode, int) else change.mode


def _applied(mode: str, number: int, by: int) -> int:
    return {
        "multiply": max(-LARGEST, min(number * by, LARGEST)),
        "add": number + by,
        "downgrade": min(number, by),
        "upgrade": max(number, by),
        "override": by,
    }[mode]


def _extreme(call: re.Match[str]) -> str:
    return str((max if call[1] == "max" else min)(int(call[2]), int(call[3])))


def _in_force(actor: Actor) -> Iterator[Effect]:
    items = {item.id: item for item in actor.items if item.id}
    copied = set()  # old versions copy an item's effects to its owner, and use only the copies
    for effect in filter(_lasting, actor.effects):
        source = items.get(effect.origin.rpartition(".")[2])
        if source:
            copied.add(source.id)
        if not effect.disabled and (source is None or _in_use(source)):
            yield effect
    for item in actor.items:
        if _in_use(item) and item.id not in copied:
            yield from (e for e in item.effects if e.transfer and not e.disabled and _lasting(e))


def _lasting(effect: Effect) -> bool:
    """A spell or a rage that was running when the file was saved is no part of the character."""
    timed = any(effect.lasts.get(unit) for unit in ("seconds", "rounds", "turns", "value"))
    return not timed and effect.type != "enchantment"


def _in_use(item: Item) -> bool:
    return item.type not in _GEAR or (item.system.equipped and not item.is_dormant)
