"""Armour class, speed, maximum HP and attacks: base, add, multiply, floor, cap."""

from dataclasses import replace
from itertools import permutations

import pytest

from rules.mechanics import status
from rules.mechanics.modifiers import Modifier, folded
from rules.model import Effect
from tests.support.fight import Skirmish
from tests.support.spells import cast, caster, duel


def under(*effects, **sheet):
    """A creature of AC 12, Dexterity 14, speed 25, 40 HP and three attacks, and the rules."""
    fight = Skirmish()
    usual = {"speed": 25, "attacks": 3}
    fight.dummy(hp=40, ac=12, scores="10 14 10 10 10 10", sheet=usual | sheet)
    held = (Effect(e[0], amount=e[1]) if isinstance(e, tuple) else Effect(e) for e in effects)
    return replace(fight["Dummy"], effects=tuple(held)), fight.rules


@pytest.mark.parametrize(("floor", "cap", "result"), [(0, None, 25), (30, None, 30), (30, 7, 7)])
def test_the_phases_apply_in_their_own_order(floor, cap, result):
    phases = [Modifier(base=60), Modifier(add=-9), Modifier(times=0.5), Modifier(floor=floor)]
    assert {folded(30, order) for order in permutations([*phases, Modifier(cap=cap)])} == {result}


@pytest.mark.parametrize(
    ("effects", "ac"),
    [
        (("mage armor",), 15),
        (("mage armor", "barkskin"), 16),
        (("barkskin", "shield of faith"), 16),
        (("barkskin", "slowed"), 16),
        (("barkskin", "hasted", "warding bond"), 16),
        (("barkskin", "shielded"), 17),
        (("mage armor", "barkskin", "shield of faith"), 17),
        (("mage armor", "hasted", "slowed"), 15),
        (("mage armor", "paralyzed"), 8),
        (("barkskin", "paralyzed"), 16),
    ],
)
def test_armor_class(effects, ac):
    assert status.armor_class(*under(*effects)) == ac


@pytest.mark.parametrize(
    ("effects", "feet"),
    [
        (("hasted", "longstrider"), 70),
        (("hasted", "numbed"), 30),
        (("harried", "hasted"), 25),
        (("harried", "slowed"), 6),
        ((("exhaustion", 2), "longstrider"), 17),
        ((("exhaustion", 5), "hasted", "longstrider"), 0),
        ((("flying", 3), "longstrider", "hasted"), 140),
        (("grappled", "longstrider"), 0),
    ],
)
def test_speed(effects, feet):
    assert status.speed(under(*effects)[0]) == feet


@pytest.mark.parametrize(
    ("effects", "hp"),
    [
        ((("exhaustion", 4), ("heroes' feast", 10)), 25),
        ((("exhaustion", 4), ("ravaged", 10)), 15),
        ((("exhaustion", 4), ("wasting", 10), ("aid", 2)), 17),
        ((("ravaged", 60),), 1),
        ((("ravaged", 10), ("drained", 30)), 1),
    ],
)
def test_maximum_hit_points(effects, hp):
    assert status.max_hp(under(*effects)[0]) == hp


@pytest.mark.parametrize(("hp", "dies"), [(1, True), (200, False)])
def test_a_drain_that_takes_the_whole_maximum_kills(hp, dies):
    fight = Skirmish(monsters_go_negative=True)
    fight.dummy(side="party", hp=hp + 3, scores="10 10 1 10 10 10")
    fight.add("wight")
    fight.d20(15, 2)
    fight.faces(6, 2)
    fight.declare("Wight", "life drain", "Dummy")
    fight.round()
    assert ("dead" in fight.conditions("Dummy")) is dies


@pytest.mark.parametrize(("effects", "attacks"), [((), 3), (("hasted", "slowed", "sluggish"), 1)])
def test_attacks(effects, attacks):
    assert status.attack_count(under(*effects)[0]) == attacks


def test_barkskin_is_a_floor_under_mage_armor():
    fight = Skirmish()
    caster(fight, "mage armor,barkskin")
    cast(fight, "mage armor", "")
    cast(fight, "barkskin", "")
    assert fight.view("Ana").ac == 16


def test_shield_is_not_offered_where_barkskin_already_holds_the_ac_above_it():
    fight = duel("barkskin,shield")
    cast(fight, "barkskin", "")
    fight.d20(17)
    fight.declare("Dummy", "slam", "Ana")
    fight.round()
    assert (fight.prompt, fight.wounds("Ana")) == (None, 5)
