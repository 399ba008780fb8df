"""A Foundry formula as a pack's amount, which keeps up with its owner where it can."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from bot.importers.characters import foundry_formulas as formulas
from bot.importers.characters.found import Table
from bot.importers.characters.foundry_details import Roll
from rules.characters import MAX_LEVEL
from rules.packs.values import STATS, dice_of, terms_of
from rules.terms import MAX_SPELL_LEVEL

_STATS = {
    **dict.fromkeys(("@prof", "@attributes.prof"), "proficiency"),
    **dict.fromkeys(("@attributes.spell.mod", "@attributes.spellmod"), "spellcasting"),
    "@details.level": "level",
    **{f"@abilities.{stat}.mod": stat for stat in STATS[:6]},
    **{f"@classes.{stat.split()[0]}.levels": stat for stat in STATS if stat.endswith(" level")},
}
_CANTRIP_STEPS = (5, 11, 17)
_PLAIN_DICE = re.compile(r"-?\d+(d\d+)?")


class Unworkable(Exception):
    """The fields say something that a pack cannot, and so the item is left to its words."""


@dataclass(frozen=True)
class Scope:
    """What a formula's names stand for."""

    known: formulas.References = field(default_factory=dict)
    level: int | None = None  # of a spell
    modifier: str = ""  # the stat that `@mod` is


def amount(formula: str, scope: Scope, roll: Roll | None = None) -> Table:
    """`roll` says how it grows with a spell's level, or a cantrip's with its caster's."""
    stats = _STATS | ({formulas.MODIFIER: scope.modifier} if scope.modifier else {})
    terms = formulas.terms(formula[: formulas.LONGEST + 1])
    bare = {term: re.sub(r"\[[^\[\]]*\]$", "", term) for term in terms}
    rest = " + ".join(term for term in terms if bare[term] not in stats)
    by_character = not scope.level and (scope.level == 0 or "@details.level" in rest)
    levels = range(scope.level, MAX_SPELL_LEVEL + 1) if scope.level else range(1, MAX_LEVEL + 1)
    table: dict[int, str] = {}
    for level in levels if scope.level or by_character else levels[:1]:
        if (dice := dice_of(_at_level(rest, scope, level, roll))) not in [*table.values()][-1:]:
            table[level] = dice
    grown: Table = {"dice": table.pop(levels[0])}
    grown |= {"table": table, "by": "level" if by_character else "spell level"} if table else {}
    plus = [stats[bare[term]] for term in terms if bare[term] in stats]
    return _shortened(grown, scope) | ({"plus": plus} if plus else {})


def number(formula: str, scope: Scope) -> int:
    worth = formulas.value(formula, {**scope.known, "item.level": scope.level or 0})
    if worth is None:
        raise Unworkable(formula)
    return int(worth)


def _at_level(formula: str, scope: Scope, level: int, roll: Roll | None) -> Counter[int]:
    steps, known = 0, dict(scope.known)
    if scope.level:
        steps = level - scope.level
    else:
        known["details.level"] = level
        steps = sum(level >= step for step in _CANTRIP_STEPS) * (scope.level == 0)
    if scope.level is not None:
        known |= {"item.level": scope.level and level, "scaling.increase": steps}
        known |= {"scaling": steps + 1, "scaling.value": steps + 1}
    total = _summed(formula, known)
    if roll and roll.grows and (steps := steps // (1 + (roll.grows == "half"))):
        more = _summed(roll.more, known)
        # An old file's formula is all of the growth. A new one's comes on top of more dice.
        if not (roll.more and "more_dice" not in roll.model_fields_set):
            more.update(dict.fromkeys([s for s in total if s][:1], roll.more_dice))
        total.update({sides: count * steps for sides, count in more.items()})
    return total


def _summed(formula: str, known: formulas.References) -> Counter[int]:
    sign = -1 if re.fullmatch(r"- ?\d*d\d+", formula) else 1
    parts = formulas.damage(formula.lstrip("- ") if sign < 0 else formula, "", known)
    if parts is None or not all(_PLAIN_DICE.fullmatch(part.dice) for part in parts):
        raise Unworkable(formula)
    total = Counter[int]()
    for part in parts:
        total.update({sides: sign * count for sides, count in terms_of(part.dice).items()})
    return total


def _shortened(grown: Table, scope: Scope) -> Table:
    """Even growth, as a book and /homebrew show would put it."""
    table, first = grown.get("table", {}), terms_of(grown["dice"])
    if scope.level == 0 and table == {
        level: dice_of(Counter({sides: count * times for sides, count in first.items()}))
        for times, level in enumerate(_CANTRIP_STEPS, 2)
    }:
        return {"dice": grown["dice"], "cantrip": True}
    if scope.level and len(table) == MAX_SPELL_LEVEL - scope.level > 0:
        sums = [first, *map(terms_of, table.values())]
        gains = {
            dice_of(Counter({sides: after[sides] - before[sides] for sides in after}))
            for before, after in pairwise(sums)
        }
        if len(gains) == 1:
            return {"dice": grown["dice"], "per_level": gains.pop()}
    return grown
