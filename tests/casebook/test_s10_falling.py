"""S10: the bigger they are."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish


def dice_rolled(kind, feet=100, size=None, **settings):
    s = Skirmish(**settings)
    s.add(kind, name="It", hp=1000)
    if size:
        s.do(c.SetCreature("It", size=size))
    s.faces(6, 1)
    s.do(c.Fall("It", feet))
    return s.wounds("It")


@pytest.mark.parametrize(
    ("kind", "dice"),
    [("goblin", 10), ("orc", 10), ("ogre", 20), ("hill giant", 40), ("cat", 5), ("rat", 2)],
)
def test_s10_from_100_feet(kind, dice):
    assert dice_rolled(kind) == dice


def test_s10_gargantuan_is_times_8():
    assert dice_rolled("roc") == 80


def test_s10_the_cap_of_20d6_comes_before_scaling():
    assert dice_rolled("ogre", 1000) == 40


def test_s10_the_gm_can_set_any_size():
    assert dice_rolled("orc", size="tiny II") == 2


def test_s10_switched_off():
    assert dice_rolled("hill giant", off={"S10"}) == 10
