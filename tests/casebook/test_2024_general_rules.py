"""What SRD 5.2 changes for everyone, each beside what 2014 does."""

import pytest

from rules.mechanics.catalogue import has
from rules.mechanics.states import is_defeated
from rules.mechanics.status import speed
from rules.model import HIT_DICE
from rules.model.commands import Rest
from tests.support.armoury import Armed
from tests.support.duel import Duel
from tests.support.fight import open_ground


def revised(classes="fighter", level=1, **options):
    return Duel(classes, level, edition="2024", **options)


def test_each_level_of_exhaustion_takes_2_from_every_d20_and_5_feet_from_speed():
    duel = revised()
    duel.condition("Ana", "exhaustion 3")
    assert speed(duel["Ana"]) == 15
    assert duel["Ana"].hp == duel["Ana"].sheet.max_hp
    for told in (duel.roll("check", "Wisdom"), duel.roll("save", "Wisdom"), duel.act("punch")):
        assert "− 6 exhaustion" in told
        assert "disadvantage" not in told


def test_the_grappled_have_disadvantage_on_all_but_the_grappler():
    duel = revised()
    duel.d20(1)
    duel.act("Grapple")
    duel.d20(10)
    duel.hero("Bo")
    duel.declare("Dummy", "Slam", "Ana")
    duel.declare("Bo", "punch", "Dummy")
    assert "disadvantage" not in duel.round()
    duel.declare("Dummy", "Slam", "Bo")
    assert "disadvantage: grappled" in duel.round()


def test_the_petrified_only_resist_poison():
    for edition, lost in (("2014", 0), ("2024", 5)):
        duel = Duel("fighter", 1, edition=edition)
        duel.condition("Dummy", "petrified")
        duel.hp("Dummy", "-10", "poison")
        assert duel.wounds("Dummy") == lost


@pytest.mark.parametrize(("face", "held"), [(12, True), (13, False)])
def test_a_grapple_is_a_save_against_8_and_strength_and_proficiency(face, held):
    duel = revised()
    duel.d20(face)
    assert f"save against Ana's Grapple: {face} + 0 = {face} against DC 13" in duel.act("Grapple")
    assert has(duel["Dummy"], "grappled") == held


@pytest.mark.parametrize("action", ["Grapple", "Shove", "Push", "Breath Weapon"])
@pytest.mark.parametrize("claim", ["advantage", "+2 to hit"])
def test_a_modifier_that_is_claimed_for_the_targets_save_is_warned_of(action, claim):
    duel = revised(species="red dragonborn")
    duel.declare("Ana", action, "Dummy", using=claim)
    assert "makes no difference" in duel.text


def test_a_revised_condition_is_named_in_a_roll_as_in_2014():
    duel = revised()
    duel.condition("Dummy", "petrified")
    assert "advantage: target petrified" in duel.act("punch")


def test_an_escape_is_a_check_against_the_same_dc():
    duel = revised()
    duel.act("Grapple")
    duel.d20(13)
    duel.declare("Dummy", "Escape")
    assert "to escape: 13 + 0 = 13 against DC 13, success" in duel.round()
    assert not has(duel["Dummy"], "grappled")


@pytest.mark.parametrize(
    ("scores", "ability"), [("12 10 10 10 10 10", "Strength"), ("10 12 10 10 10 10", "Dexterity")]
)
def test_the_target_of_a_shove_makes_its_better_save(scores, ability):
    duel = revised(foe={"scores": scores})
    assert f"Dummy, {ability} save against Ana's Shove: 10 + 1" in duel.act("Shove")
    assert has(duel["Dummy"], "prone")


def test_a_push_drives_its_target_back_on_a_failed_save():
    duel = revised(ground=open_ground())
    duel.act("Push")
    assert duel["Dummy"].space.name == "C1"


@pytest.mark.parametrize(("face", "hidden"), [(11, False), (12, True)])
def test_hiding_is_against_dc_15_whoever_watches(face, hidden):
    duel = revised("wizard", foe={"scores": "10 10 10 10 30 10"})
    duel.d20(face)
    duel.act("Hide", "")
    assert has(duel["Ana"], "hidden") == hidden


def test_half_cover_is_too_little_to_hide_behind():
    for edition, hidden in (("2014", True), ("2024", False)):
        duel = Duel("wizard", 1, ground=".#...\n.....\n.....", foe={"at": "D2"}, edition=edition)
        duel.d20(18)
        duel.act("Hide", "")
        assert has(duel["Ana"], "hidden") == hidden


def test_help_gives_an_ally_advantage_only_on_a_check_and_says_so():
    duel = revised()
    duel.hero("Bo")
    assert "name the enemy" in duel.declare("Bo", "Help", "Ana")
    assert "advantage" not in duel.act("punch")
    duel.declare("Bo", "Help", "Dummy")
    assert "advantage: Help" in duel.act("punch")


def test_influence_and_study_are_rolled_and_stop_nothing():
    duel = revised(foe={"scores": "10 10 10 18 10 10"})
    duel.d20(12)
    assert "If Dummy is hesitant, it refuses (DC 18)." in duel.act("Influence")
    assert "to study: 12" in duel.act("Study", "")
    assert duel.prompt is None
    assert "name the spell" in duel.refused(duel.declare, "Ana", "Magic")
    older = Duel("fighter", 1)
    assert "no action" in older.refused(older.declare, "Ana", "Influence", "Dummy")


def test_utilize_is_put_to_the_gm():
    duel = revised()
    duel.act("Utilize", "", note="pull the lever")
    assert "pull the lever" in duel.prompt.text


def test_a_potion_leaves_the_action_free():
    duel = Armed("Potion of Healing", edition="2024")
    duel.hp("Ana", "-10")
    story = duel.act("punch", bonus="Potion of Healing")
    assert "Ana regains 6 HP" in story
    assert "Ana → Dummy" in story


def test_heroic_inspiration_is_offered_after_a_failed_save_and_is_then_gone():
    duel = revised(foe={"scores": "20 10 10 10 10 10"})
    duel.condition("Ana", "inspiration")
    duel.d20(2, 19)
    duel.declare("Dummy", "Shove", "Ana")
    duel.round()
    assert "Heroic" in duel.prompt.text
    assert "Heroic Inspiration, first roll 2" in duel.answer("Yes", actor=duel.player("Ana"))
    assert not has(duel["Ana"], "prone")
    assert not has(duel["Ana"], "inspiration")


def test_the_gm_is_told_that_heroic_inspiration_rerolls_only_d20s():
    duel = revised()
    duel.condition("Ana", "inspiration")
    assert "only a failed d20" in duel.text


def test_heroic_inspiration_rerolls_a_miss_only_if_the_order_says_so():
    duel = revised()
    duel.condition("Ana", "inspiration")
    duel.d20(2)
    assert not duel.dealt("punch")
    assert duel.prompt is None
    duel.d20(15)
    assert duel.dealt("punch", using="inspiration")
    assert has(duel["Ana"], "inspiration")
    duel.d20(2, 15)
    assert duel.dealt("punch", using="inspiration")
    assert not has(duel["Ana"], "inspiration")


def test_one_spell_a_round_may_be_paid_for():
    duel = revised("cleric", 3, spells="Healing Word, Guiding Bolt, Sacred Flame")
    refusal = duel.refused(duel.act, "Guiding Bolt", bonus="Healing Word on Ana")
    assert "only one spell" in refusal
    duel.hp("Ana", "-5")
    assert "casts Sacred Flame" in duel.act("Sacred Flame", bonus="Healing Word on Ana")


def test_a_spell_from_an_item_is_not_the_one_that_is_paid_for():
    options = {"classes": "cleric", "spells": "Healing Word"}
    order = {"action": "Magic Missile", "bonus": "Healing Word on Ana"}
    duel = Armed("Wand of Magic Missiles", edition="2024", **options)
    duel.hp("Ana", "-5")
    story = duel.act(**order)
    assert "casts Healing Word" in story
    assert "casts Magic Missile" in story
    older = Armed("Wand of Magic Missiles", **options)
    assert "only a cantrip" in older.refused(older.act, **order)


@pytest.mark.parametrize(("edition", "dc"), [("2014", 40), ("2024", 30)])
def test_concentration_is_never_harder_than_dc_30(edition, dc):
    duel = Duel("cleric", 3, edition=edition, hp=200, spells="Bless")
    duel.act("Bless", "Ana")
    assert f"against DC {dc}," in duel.hp("Ana", "-80")


def knocked_out():
    duel = revised(foe={"hp": 2})
    assert "Dummy is knocked out." in duel.act("punch", using="nonlethal")
    assert (duel["Dummy"].hp, has(duel["Dummy"], "unconscious")) == (1, True)
    assert is_defeated(duel["Dummy"])
    return duel


@pytest.mark.parametrize(
    "waking",
    [
        lambda duel: duel.hp("Dummy", "+1"),
        lambda duel: duel.act("Stabilize"),
        lambda duel: duel.wait(3600),
    ],
    ids=["healing", "first aid", "an hour"],
)
def test_the_knocked_out_have_1_hp_and_sleep_until(waking):
    duel = knocked_out()
    duel.wait(60)
    assert has(duel["Dummy"], "unconscious")
    waking(duel)
    assert not has(duel["Dummy"], "unconscious")
    assert not is_defeated(duel["Dummy"])


@pytest.mark.parametrize(
    ("edition", "off", "spent"), [("2014", ["S13"], 2), ("2024", ["S13"], 0), ("2024", [], 2)]
)
def test_a_long_rest_returns_every_hit_die_unless_s13_is_on(edition, off, spent):
    duel = Duel("fighter", 4, edition=edition, off=off)
    duel.hp("Ana", "-30")
    duel.do(Rest("short" if off else "long", spend=4))
    duel.rest("long")
    assert duel["Ana"].spent.get(HIT_DICE, 0) == spent


def test_a_hit_die_gives_at_least_1():
    duel = revised(level=4, scores="16 16 4 16 16 16", off=["S13"])
    duel.hp("Ana", "-5")
    duel.do(Rest("short", spend=1))
    assert duel.wounds("Ana") == 4
