"""The feats that the house rules name: S6's and S7's."""

import pytest

from rules.model.commands import SetCreature
from tests.support.duel import Duel

ARMS = "greatsword, longsword, longbow, javelin"


@pytest.mark.parametrize(
    ("feat", "weapon", "damage"),
    [
        ("great weapon master", "greatsword", 7 + 10),
        ("great weapon master", "longsword", 5 + 5),
        ("great weapon master", "longbow", 5 + 5),
        ("sharpshooter", "longbow", 5 + 10),
        ("sharpshooter", "javelin", 5 + 5),
        ("sharpshooter", "greatsword", 7 + 5),
    ],
)
def test_s6_the_feats_raise_the_bonus_to_10_with_their_weapons(feat, weapon, damage):
    duel = Duel("fighter", 3, feats=feat, weapons=ARMS)
    assert duel.dealt(weapon, vital=True) == damage


def test_s6_a_feat_adds_nothing_to_an_ordinary_blow():
    assert Duel("fighter", 3, feats="gwm", weapons=ARMS).dealt("greatsword") == 7


@pytest.mark.parametrize("order", [{"vital": True}, {"using": "great weapon master"}])
def test_s6_switched_off_only_the_feats_trade_accuracy_for_damage(order):
    duel = Duel("fighter", 3, feats="gwm, sharpshooter", weapons=ARMS, off=["S6"])
    assert "10 + 5 − 5 vital strike = 10, hit: 17" in duel.act("greatsword", **order)
    assert "10 + 5 = 15, hit: 5" in duel.act("longsword", **order)


def test_s7_war_caster_does_not_provoke():
    duel = Duel("wizard", 5, ground="....", feats="war caster")
    assert "opportunity attack" not in duel.act("magic missile")
    assert "opportunity attack" in Duel("wizard", 5, ground="....").act("magic missile")


@pytest.mark.parametrize(("off", "weapon"), [((), "Quarterstaff"), (["S7"], "Fire Bolt")])
def test_s7_war_caster_casts_as_an_opportunity_attack_only_when_switched_off(off, weapon):
    duel = Duel("wizard", 5, ground="." * 9, feats="war caster", off=off)
    duel.declare("Dummy", move="away from Ana")
    assert f"({weapon}" in duel.round()


@pytest.mark.parametrize(("feats", "disrupted"), [("mage slayer", True), ("none", False)])
def test_s7_a_mage_slayers_hit_forces_the_save_for_any_spell(feats, disrupted):
    duel = Duel("cleric", 5, spells="magic missile", ground="....\n....")
    duel.hero("Slayer", feats=feats, at="A2")
    duel.do(SetCreature("Slayer", side="foes"))
    duel.react("Dummy", "opportunity attack", "never")
    duel.d20(15, 2)
    assert (duel.dealt("magic missile") == 0) is disrupted
    assert duel.left("Spell points") == 25


def test_s7_switched_off_a_mage_slayer_still_strikes_a_caster():
    duel = Duel("cleric", 5, spells="magic missile", ground="....\n....", off=["S7"])
    duel.hero("Slayer", feats="mage slayer", at="A2")
    duel.do(SetCreature("Slayer", side="foes"))
    story = duel.act("magic missile")
    assert "Slayer → Ana" in story
    assert "Dummy → Ana" not in story
