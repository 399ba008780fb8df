"""A defence against nonmagical weapons is none against anything else."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish


@pytest.mark.parametrize("monster", ["clay golem", "werewolf", "wight"])
def test_a_fall_and_the_gms_damage_are_no_weapons(monster):
    fight = Skirmish(off=("S10",))
    fight.add(monster, name="It")
    fight.faces(6, 4)
    fight.do(c.Fall("It", 20))
    fight.hp("It", "-10", "slashing")
    assert fight.wounds("It") == 18


def test_a_defence_with_no_exception_holds_against_both():
    fight = Skirmish(off=("S10",))
    fight.add("treant", name="It")
    fight.faces(6, 4)
    fight.do(c.Fall("It", 20))
    fight.hp("It", "-10", "piercing")
    assert fight.wounds("It") == 9


def test_a_plain_sword_still_does_nothing_to_a_golem():
    fight = Skirmish()
    fight.hero()
    fight.add("stone golem", name="It")
    fight.d20(18)
    fight.declare("Ana", "longsword", "It")
    assert "immune" in fight.round()
    assert fight.wounds("It") == 0
