"""The paladin, the cleric and the druid."""

import pytest

from tests.support.duel import Duel
from tests.support.fight import open_ground

POINTS = "Spell points"


@pytest.mark.parametrize(("level", "dice", "cost"), [(None, 2, 2), (2, 3, 3)])
def test_divine_smite_costs_a_slots_points_once(level, dice, cost):
    duel = Duel("paladin", 5)
    assert duel.dealt("longsword", using="smite", level=level) == 2 * 5 + 2 * dice
    assert duel.left(POINTS) == 14 - cost


def test_divine_smite_is_kept_on_a_miss_and_refused_when_it_cannot_be_paid():
    duel = Duel("paladin", 2)
    duel.d20(2)
    duel.act("longsword", using="smite")
    assert duel.left(POINTS) == 4
    assert "too high" in duel.refused(duel.act, "longsword", using="smite", level=2)
    duel.spend(POINTS, 3)
    assert "has 1 left" in duel.refused(duel.act, "longsword", using="smite")


def test_divine_smite_can_wait_to_see_the_hit_and_burns_the_undead():
    duel = Duel("paladin", 2, foe={"sheet": {"type": "undead"}}, off=["S4"])
    duel.react("Ana", "divine smite", "ask")
    duel.d20(20)
    duel.act("longsword")
    duel.answer("Yes")
    assert (duel.wounds("Dummy"), duel.left("Level 1 slots")) == (4 + 3 + 12, 1)


def test_improved_divine_smite():
    assert Duel("paladin", 11).dealt("longsword") == 2 * 7


@pytest.mark.parametrize(
    ("wound", "using", "healed"), [(7, "", 7), (20, "", 15), (20, "only 5 hp", 5)]
)
def test_lay_on_hands_gives_what_is_lacking(wound, using, healed):
    duel = Duel("paladin", 3)
    duel.hero("Bo")
    duel.hp("Bo", f"-{wound}")
    duel.act("lay on hands", "Bo", using=using)
    assert (duel.wounds("Bo"), duel.left("Lay on Hands")) == (wound - healed, 15 - healed)


def test_lay_on_hands_cures_poison():
    duel = Duel("paladin", 1)
    duel.condition("Ana", "poisoned")
    duel.act("lay on hands", "", using="cure poison")
    assert (duel.conditions("Ana"), duel.left("Lay on Hands")) == ((), 0)


def test_auras_reach_ten_feet_and_do_not_add_up():
    duel = Duel("paladin", 10, ground=open_ground())
    duel.hero("Bo", "paladin", 6, at="C3")
    duel.hero("Cy", at="H8")
    assert "+ 3 Aura of Protection =" in duel.roll("save", "wisdom", who="Bo")
    assert duel.text.count("Aura") == 1
    assert "Aura" not in duel.roll("save", "wisdom", who="Cy") + duel.roll(
        "save", "wis", who="Dummy"
    )
    duel.condition("Bo, Cy", "frightened")
    assert (duel.conditions("Bo"), duel.conditions("Cy")) == ((), ("frightened",))


def test_sacred_weapon():
    duel = Duel("paladin", 3, subclass="devotion")
    duel.act("sacred weapon", "")
    assert "+ 3 Sacred Weapon" in duel.act("longsword")
    assert "Channel Divinity" in duel.refused(duel.act, "turn the unholy", "")


def test_turn_undead_holds_until_damage():
    duel = Duel("cleric", 2)
    duel.add("zombie")
    duel.act("turn undead", "")
    assert (duel.conditions("Zombie"), duel.conditions("Dummy")) == (("turned",), ())
    assert "turned" in duel.refused(duel.declare, "Zombie", "slam", "Ana")
    duel.hp("Zombie", "-1")
    assert duel.conditions("Zombie") == ()


def test_turning_destroys_weak_undead_from_level_5():
    duel = Duel("cleric", 5)
    duel.add("zombie")
    duel.add("ghoul")
    duel.act("turn undead", "")
    assert (duel.conditions("Zombie"), duel.conditions("Ghoul")) == (("dead",), ("turned",))


def test_preserve_life_serves_the_worst_hurt_up_to_half():
    duel = Duel("cleric", 3, subclass="life", hp=30)
    duel.hero("Bo")
    duel.hp("Bo", "=2")
    duel.hp("Ana", "=10")
    duel.act("preserve life", "")
    assert (duel["Bo"].hp, duel["Ana"].hp) == (14, 13)


def test_disciple_of_life_and_divine_strike():
    duel = Duel("cleric", 8, subclass="life")
    duel.hp("Ana", "-20")
    assert duel.dealt("mace", bonus="healing word") == 5 + 2
    assert duel.wounds("Ana") == 20 - (2 + 3 + 3)


def test_wild_shape_lends_a_body_until_its_hit_points_run_out():
    duel = Duel("druid", 2)
    duel.act("wild shape", "", using="wolf")
    assert (duel["Ana"].hp, duel["Ana"].sheet.scores[3:]) == (11, (16, 16, 16))
    assert "Bite" in duel.act("bite")
    assert "no action" in duel.refused(duel.act, "produce flame")
    duel.hp("Ana", "-14")
    assert (duel.wounds("Ana"), duel.conditions("Ana"), duel.left("Wild Shape")) == (3, (), 1)


@pytest.mark.parametrize(
    ("beast", "cause"), [("brown bear", "CR 1/4"), ("owl", "flying"), ("giant frog", "swimming")]
)
def test_wild_shape_has_limits(beast, cause):
    duel = Duel("druid", 2)
    assert cause in duel.refused(duel.act, "wild shape", "", using=beast)


def test_the_moon_takes_a_shape_and_attacks_in_it_in_one_order():
    duel = Duel("druid", 2, subclass="Circle of the Moon")
    assert "no action" in duel.refused(duel.act, "talons", bonus="wild shape")
    story = duel.act("multiattack", bonus="wild shape", using="brown bear")
    assert story.index("shape of the Brown Bear") < story.index("(Bite") < story.index("(Claws")


def test_a_druid_reverts_and_casts_in_one_order():
    duel = Duel("druid", 2)
    duel.act("wild shape", "", using="wolf")
    assert "no action" in duel.refused(duel.act, "talons", bonus="revert")
    story = duel.act("produce flame", bonus="revert")
    assert story.index("its own shape") < story.index("(Produce Flame")


def test_the_moon_shapes_as_a_bonus_action_and_reverts_in_time_or_by_order():
    duel = Duel("druid", 2, subclass="Circle of the Moon")
    assert "Brown Bear" in duel.act("", "", bonus="wild shape")
    duel.act("", "", bonus="revert")
    assert duel["Ana"].true_form is None
    duel.act("", "", bonus="wild shape", using="giant spider")
    duel.wait(3600)
    assert duel["Ana"].true_form is None


def test_a_sacred_weapon_ends_when_its_paladin_falls_unconscious():
    duel = Duel("paladin", 3, subclass="devotion")
    duel.act("sacred weapon", "")
    assert duel["Ana"].effect("a sacred weapon")
    duel.condition("Ana", "unconscious")
    assert not duel["Ana"].effect("a sacred weapon")
