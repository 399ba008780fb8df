"""A caster whose numbers are easy to work with."""

from dataclasses import replace

from rules.model import Ability, Actor, Sheet, Spellcasting
from rules.model import commands as c
from tests.support.fight import Skirmish

DC = 15


def caster(fight, spells, name="Ana", *, at="", level=20, side=None, **changes):
    """100 HP, AC 10, Intelligence +4 and no other modifier, DC 15, +7 to hit, the DMG's pool."""
    known = tuple(fight.rules.ruleset.spell(spell).name for spell in spells.split(","))
    magic = Spellcasting(Ability.INT, DC, 7, level, 9, known)
    sheet = Sheet(name, (10, 10, 10, 18, 10, 10), 100, 10, proficiency=3, spellcasting=(magic,))
    member = 100 + sum(name.encode())
    if side:
        fight.do(c.AddMonsters(replace(sheet, **changes), 1, side, at, False))
    else:
        fight.do(c.Join(member, member, replace(sheet, **changes), at=at), Actor(member))


def duel(spells, ground=None, *, level=20, dummy=None, **settings):
    """Ana at A4 against a Dummy at G4, saved and reloaded after every command."""
    fight = Skirmish(ground, reload=True, **settings)
    caster(fight, spells, at="A4" if ground else "", level=level)
    fight.dummy(at="G4" if ground else "", **(dummy or {}))
    return fight


def cast(fight, spell, target="Dummy", who="Ana", **draft):
    """Cast it, and play to the round's end. Returns the story."""
    fight.declare(who, spell, target, **draft)
    return fight.round()


def points_spent(fight, who="Ana"):
    return fight[who].spent.get("Spell points", 0)


def lowest_dice(fight):
    for sides in (4, 6, 8, 10, 12):
        fight.faces(sides, 1)
