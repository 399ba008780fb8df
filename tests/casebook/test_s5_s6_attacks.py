"""S5, the unseen attacker, and S6, the vital strike."""

import pytest

from tests.support.fight import Skirmish


def attack(weapon, condition="", off=(), **draft):
    s = Skirmish(off=off)
    s.hero(attack=("Bow", 5, "3", 150))
    s.dummy()
    if condition:
        s.condition("Ana", condition)
    s.d20(12)
    s.faces(8, 4)
    s.declare("Ana", weapon, "Dummy", **draft)
    s.resolve()
    return s


@pytest.mark.parametrize("condition", ["hidden", "invisible"])
def test_s5_an_unseen_attacker_has_advantage_in_melee_only(condition):
    assert "advantage: unseen" in attack("longsword", condition).text
    assert "advantage" not in attack("bow", condition).text


def test_s5_at_range_it_qualifies_for_sneak_attack_all_the_same():
    s = Skirmish()
    s.hero(classes="rogue")
    s.dummy()
    s.condition("Ana", "hidden")
    s.d20(12)
    s.declare("Ana", "shortbow", "Dummy")
    story = s.resolve()
    assert "Sneak Attack" in story
    assert "advantage" not in story


def test_s5_switched_off():
    assert "advantage: unseen" in attack("bow", "hidden", off={"S5"}).text


def test_s5_attacking_gives_a_hidden_creature_away():
    assert attack("bow", "hidden").conditions("Ana") == ()


@pytest.mark.parametrize(("weapon", "damage"), [("longsword", 12), ("bow", 8)])
def test_s6_any_weapon_may_take_minus_5_to_hit_for_plus_5_damage(weapon, damage):
    s = attack(weapon, vital=True)
    assert "12 + 5 − 5 vital strike = 12" in s.text
    assert s.wounds("Dummy") == damage


def test_s6_switched_off():
    assert "switched off" in Skirmish().refused(attack, "bow", off={"S6"}, vital=True)
