"""Short ways to play one round between a monster called It and a Dummy."""

from dataclasses import replace

from rules.content import monster
from rules.content.monster_sheets import completed


def with_traits(*traits, kind="commoner"):
    """The fields of a sheet that plays these traits, and no others."""
    keys = tuple(trait.key for trait in traits)
    sheet = completed(replace(monster(kind), traits=traits, features=keys))
    return {"traits": traits, "features": sheet.features, "own": sheet.own}


def it_uses(fight, action, *faces, target="Dummy", **draft):
    fight.d20(*faces or (10,))
    fight.declare("It", action, target, **draft)
    return fight.round()


def it_is_struck(fight, *faces):
    fight.d20(*faces or (19,))
    fight.declare("Dummy", "slam", "It")
    return fight.round()
