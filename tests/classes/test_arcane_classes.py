"""The bard, the sorcerer, the warlock and the wizard."""

import pytest

from tests.support.duel import Duel
from tests.support.fight import open_ground

POINTS, SORCERY = "Spell points", "Sorcery points"


def test_bardic_inspiration_is_kept_for_a_failure_it_can_turn():
    duel = Duel("bard", 1)
    duel.hero("Bo")
    assert "inspires another" in duel.refused(duel.act, "rapier", bonus="bardic inspiration")
    duel.act("rapier", bonus="inspiration on Bo")
    assert "Bardic" not in duel.roll("save", "int", 10, "Bo") + duel.roll("save", "int", 17, "Bo")
    assert "+ 2 Bardic Inspiration = 12" in duel.roll("save", "int", 12, "Bo")
    assert (duel.conditions("Bo"), duel.left("Bardic Inspiration")) == ((), 2)


def test_jack_of_all_trades():
    duel = Duel("bard", 2)
    assert "+ 1 Jack" in duel.roll("check", "history")
    assert "Jack" not in duel.roll("check", "persuasion") + duel.roll("save", "wisdom")


def test_cutting_words_is_offered_when_it_could_matter():
    duel = Duel("bard", 3, subclass="lore", ac=10)
    duel.d20(17)
    assert duel.taken() == 5
    duel.d20(11)
    duel.taken()
    assert "− 2 Cutting Words = 9, miss" in duel.answer("Yes")
    assert duel.left("Bardic Inspiration") == 2


@pytest.mark.parametrize(("classes", "subclass"), [("wizard", None), ("druid", "land")])
def test_recovery_returns_points_once_half_are_gone(classes, subclass):
    duel = Duel(classes, 5, subclass=subclass)
    duel.spend(POINTS, 5)
    duel.rest("short")
    assert duel.left(POINTS) == 22
    duel.spend(POINTS, 15)
    duel.rest("short")
    duel.rest("short")
    assert duel.left(POINTS) == 7 + 3 * 2


def test_arcane_recovery_returns_the_highest_slots():
    duel = Duel("wizard", 5, off=["S4"])
    duel.spend("Level 2 slots", 3)
    duel.spend("Level 1 slots", 4)
    duel.rest("short")
    assert (duel.left("Level 2 slots"), duel.left("Level 1 slots")) == (1, 1)


@pytest.mark.parametrize(
    ("classes", "subclass", "using", "wounds"),
    [("wizard", "evocation", "", 0), ("sorcerer", None, "careful", 8), ("sorcerer", None, "", 16)],
)
def test_friends_are_spared_an_area(classes, subclass, using, wounds):
    duel = Duel(classes, 5, subclass=subclass)
    duel.hero("Bo")
    duel.act("fireball", "Dummy, Bo", using=using)
    assert (duel.wounds("Dummy"), duel.wounds("Bo")) == (16, wounds)


def test_empowered_evocation_adds_to_one_roll():
    duel = Duel("wizard", 10, subclass="evocation")
    assert duel.dealt("fireball") == 16 + 3
    assert duel.dealt("scorching ray") == 3 * 4 + 3


def test_font_of_magic_trades_at_a_slots_cost():
    duel = Duel("sorcerer", 5)
    assert "no room" in duel.refused(duel.act, "", "", bonus="create slot")
    duel.spend(POINTS, 10)
    duel.act("", "", bonus="create slot", level=3)
    assert (duel.left(POINTS), duel.left(SORCERY)) == (22, 0)
    assert "has 0" in duel.refused(duel.act, "", "", bonus="create slot")
    duel.act("", "", bonus="convert slot", level=2)
    assert (duel.left(POINTS), duel.left(SORCERY)) == (19, 2)


def test_a_quickened_spell_is_a_bonus_action_and_does_not_provoke():
    duel = Duel("sorcerer", 5, ground=open_ground())
    assert "opportunity" not in duel.act("dodge", bonus="magic missile", using="quickened")
    assert duel.left(SORCERY) == 3


@pytest.mark.parametrize(("bonus", "damage"), [("fire bolt", 8), ("fireball", 20)])
def test_a_quickened_spell_goes_with_a_cantrip(bonus, damage):
    duel = Duel("sorcerer", 5)
    assert duel.dealt("fire bolt", bonus=bonus, using="quickened") == damage
    assert duel.left(SORCERY) == 3


def test_a_twinned_spell_takes_two_targets_for_its_level():
    duel = Duel("sorcerer", 5)
    duel.hero("Bo")
    duel.act("haste", "Ana, Bo", using="twinned")
    assert duel.conditions("Bo") != ()
    assert (duel.left(SORCERY), duel.left(POINTS)) == (2, 22)
    assert "3 sorcery points" in duel.refused(duel.act, "haste", "Ana, Bo", using="twinned")


def test_a_heightened_spell_gives_disadvantage():
    duel = Duel("sorcerer", 5)
    assert "disadvantage: Heightened Spell" in duel.act("fireball", using="heightened")
    assert duel.left(SORCERY) == 2


def test_a_distant_spell_goes_twice_as_far():
    duel = Duel("sorcerer", 3, ground=open_ground(22, 1), foe={"at": "U1"})
    assert duel.dealt("ray of frost", using="distant") == 2
    assert duel.left(SORCERY) == 2


def test_a_warlock_has_agonizing_blast_from_level_2():
    assert Duel("warlock", 1).dealt("eldritch blast") == 2
    assert Duel("warlock", 5).dealt("eldritch blast") == 2 * (2 + 3)


def test_repelling_blast():
    duel = Duel("warlock", 2, feats="repelling blast", ground=open_ground(), foe={"at": "C1"})
    duel.act("eldritch blast")
    assert duel.square("Dummy") == "E1"


def test_dark_ones_blessing():
    duel = Duel("warlock", 2, subclass="The Fiend", foe={"hp": 6})
    duel.act("eldritch blast")
    assert duel["Ana"].temp_hp == 0
    duel.act("eldritch blast")
    assert duel["Ana"].temp_hp == 5


@pytest.mark.parametrize(
    ("classes", "subclass"), [("fighter", "eldritch knight"), ("rogue", "arcane trickster")]
)
def test_a_third_caster_casts_for_points(classes, subclass):
    duel = Duel(classes, 3, subclass=subclass, spells="magic missile")
    assert duel.dealt("magic missile") == 9
    assert duel.left(POINTS) == 2


def test_dark_ones_blessing_comes_of_an_opportunity_attack_too():
    duel = Duel("warlock", 3, subclass="fiend", ground=open_ground(), foe={"hp": 1})
    duel.declare("Dummy", move="G1")
    duel.round()
    assert duel["Ana"].temp_hp == 6
