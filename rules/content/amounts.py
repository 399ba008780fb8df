"""What a pack's amounts come to, for one creature at one level."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rules.model import Ability, ClassLevel, Damage, Scores, Sheet, Spellcasting, modifier
from rules.packs.values import ABILITIES, Hurt, Scaled, dice_of, terms_of

_CANTRIP_TIERS = (5, 11, 17)
_POSITION = {name: position for position, name in enumerate(ABILITIES)}
_WITS = (Ability.INT, Ability.WIS, Ability.CHA)
_MOST_STEPS = 20  # of `per_level`: a stat block may give any level


class Basis(NamedTuple):
    """The numbers that an amount can read."""

    scores: Scores
    proficiency: int
    level: int
    classes: tuple[ClassLevel, ...]
    spellcasting: int
    dc: int
    to_hit: int
    caster_level: int
    spell_level: int = 0
    lowest: int = 0  # the spell's own level, if this is for the spell itself
    amount: int = 0
    damage: int = 0
    mastery: int = 0  # the ability modifier of an attack with a mastered weapon

    def stat(self, name: str) -> int:
        if name in _POSITION:
            return modifier(self.scores[_POSITION[name]])
        if name.endswith(" level") and name != "spell level":
            return sum(held.level for held in self.classes if name == f"{held.name} level")
        value: int = getattr(self, name.replace(" ", "_"))
        return value


def basis_of(sheet: Sheet, magic: Spellcasting | None = None) -> Basis:
    """One that casts no spells counts as casting with its best mental ability."""
    magic = magic or max(sheet.spellcasting, key=lambda each: each.dc, default=None)
    level = sheet.level or (magic.caster_level if magic else max(1, int(sheet.cr)))
    if magic is None:
        wits = max(map(sheet.modifier, _WITS))
        casting = wits, 8 + sheet.proficiency + wits, sheet.proficiency + wits, level
    else:
        casting = sheet.modifier(magic.ability), magic.dc, magic.attack_bonus, magic.caster_level
    return Basis(sheet.scores, sheet.proficiency, level, sheet.classes, *casting)


def dice(amount: Scaled, basis: Basis) -> str:
    return dice_of(_terms(amount, basis))


def number(amount: Scaled, basis: Basis) -> int:
    """Of an amount that is not rolled."""
    return _terms(amount, basis)[0]


def damage(parts: Iterable[Hurt], basis: Basis) -> tuple[Damage, ...]:
    return tuple(Damage(dice(part, basis), part.type or "") for part in parts)


def _terms(amount: Scaled, basis: Basis) -> Counter[int]:
    base = amount.dice
    by = amount.by or ("spell level" if basis.lowest else "level")
    if amount.table:
        reached = [level for level in amount.table if level <= basis.stat(by)]
        base = amount.table[max(reached)] if reached else base
    terms = Counter({0: base}) if isinstance(base, int) else terms_of(base)
    if amount.per_level:
        above = (basis.lowest or 1) if amount.above is None else amount.above
        steps = min(max(0, basis.stat(by) - above) // amount.every, _MOST_STEPS)
        terms.update({sides: n * steps for sides, n in terms_of(str(amount.per_level)).items()})
    if amount.cantrip:
        tier = 1 + sum(basis.caster_level >= level for level in _CANTRIP_TIERS)
        terms = Counter({sides: count * tier for sides, count in terms.items()})
    if amount.plus:
        more = sum(map(basis.stat, amount.plus)) * amount.times
        terms[0] += math.ceil(more) if amount.round_up else math.floor(more)
    if amount.least is not None:
        terms[0] = max(terms[0], amount.least)
    return terms
