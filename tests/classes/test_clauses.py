"""Parts of features that are easily lost: each is played, or the GM is told of it."""

import pytest

from rules.model import Kind
from rules.refusals import Refusal
from tests.support.duel import Duel


@pytest.mark.parametrize(("using", "countered"), [("", True), ("subtle", False)])
def test_a_subtle_spell_costs_a_point_and_cannot_be_countered(using, countered):
    duel = Duel("sorcerer", 5)
    duel.add("mage")
    duel.react("Mage", "counterspell", "always")
    assert ("Counterspell" in duel.act("magic missile", using=using)) == countered
    assert duel.left("Sorcery points") == 4 + countered


def test_a_subtle_spell_is_refused_with_no_points():
    duel = Duel("sorcerer", 3)
    duel.spend("Sorcery points", 3)
    with pytest.raises(Refusal, match="too few sorcery points"):
        duel.act("magic missile", using="subtle")


def test_the_gm_is_told_of_two_metamagics_in_one_order():
    assert "only one metamagic" in Duel("sorcerer", 5).act("fire bolt", using="subtle, distant")


def test_a_rage_can_be_ended_as_a_bonus_action():
    duel = Duel("barbarian", 3)
    duel.act("greataxe", bonus="rage")
    assert "no longer raging" in duel.act("greataxe", bonus="calm down")


def test_lay_on_hands_cures_a_disease():
    duel = Duel("paladin", 2)
    duel.condition("Ana", "diseased")
    duel.act("lay on hands", "Ana", using="cure disease")
    assert (duel["Ana"].effects, duel.left("Lay on Hands")) == ((), 5)


@pytest.mark.parametrize(("level", "force"), [(17, False), (18, True)])
def test_a_banishing_arrow_deals_force_from_level_18(level, force):
    duel = Duel("fighter", level, subclass="arcane archer")
    assert ("4 force" in duel.act("longbow", using="banishing")) == force


def test_the_gm_is_told_once_what_is_left_of_the_party_s_features():
    duel = Duel("fighter", 1, feats="polearm master")
    duel.hero("Bo", feats="sentinel")
    duel.act("longsword")
    duel.act("longsword")
    (told,) = (event for event in duel.history if "Left to you" in event.text)
    assert "Ana's Polearm Master: It may" in told.text
    assert "Bo's Sentinel: It may" in told.text


def test_many_notes_are_told_by_name_alone():
    feats = "polearm master, sentinel, mobile"
    duel = Duel("barbarian (berserker)", 7, feats=feats)
    duel.hero("Bo", "barbarian (berserker)", 7, feats=feats)
    story = duel.act("greataxe")
    assert "Bo: Feral Instinct, Mindless Rage, Mobile, Polearm Master and Sentinel." in story


def test_the_gm_gets_a_notice_of_one_who_joins_later():
    duel = Duel("fighter", 1)
    duel.act("longsword")
    duel.hero("Bo", feats="sentinel")
    assert [e.kind for e in duel.events if "Bo's Sentinel" in e.text] == [Kind.NOTICE]
