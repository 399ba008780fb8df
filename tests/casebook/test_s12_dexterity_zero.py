"""S12: the helpless have Dexterity 0."""

import pytest

from tests.support.fight import Skirmish


def ac_while(condition, armor="studded leather", **settings):
    s = Skirmish(**settings)
    s.hero(scores="16 20 10 10 10 10", armor=armor, shield=False)
    before = s.view("Ana").ac
    s.condition("Ana", condition)
    return before, s.view("Ana").ac


@pytest.mark.parametrize(
    ("armor", "acs"), [("studded leather", (17, 7)), ("half plate", (17, 10)), ("plate", (18, 18))]
)
@pytest.mark.parametrize("condition", ["incapacitated", "stunned", "paralysed", "unconscious"])
def test_s12_the_modifier_is_minus_5_and_heavy_armour_is_unaffected(condition, armor, acs):
    assert ac_while(condition, armor) == acs


@pytest.mark.parametrize("condition", ["grappled", "restrained"])
def test_s12_not_while_merely_grappled_or_restrained(condition):
    assert ac_while(condition) == (17, 17)


def test_s12_switched_off():
    assert ac_while("stunned", off={"S12"}) == (17, 17)
