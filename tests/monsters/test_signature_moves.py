"""The moves that make a monster what it is, each played to its end with no ruling."""

import pytest

from rules.model import Armor, Size
from rules.model import commands as c
from tests.support.monsters import it_is_struck, it_uses

SWORD = {"attack": "Sword +0 6 slashing"}


def names(fight):
    return [creature.name for creature in fight.fight.creatures if creature.hp > 0]


def helps(fight, *faces):
    fight.d20(*faces)
    fight.declare("Friend", "help", "Dummy")
    return fight.round()


# Change Shape


def test_a_dragon_in_another_shape_keeps_its_hit_points_and_its_mind(duel):
    fight = duel("ancient brass dragon")
    own = fight["It"].sheet
    fight.hp("It", "-50")
    it_uses(fight, "change shape", target="", using="brown bear")
    bear = fight["It"].sheet
    assert (bear.ac, bear.size, bear.scores) == (11, Size.LARGE, (19, 10, 16, *own.scores[3:]))
    assert (fight.wounds("It"), bear.legendary_actions) == (50, 0)
    assert "Fire Breath" not in [action.name for action in bear.actions]
    fight.hp("It", "-100")
    it_uses(fight, "change shape", target="")
    assert (fight["It"].sheet, fight.wounds("It")) == (own, 150)


def test_a_changed_shape_is_no_second_life(duel):
    fight = duel("couatl")
    it_uses(fight, "change shape", target="", using="commoner")
    assert "dies" in fight.hp("It", "-97")
    assert fight["It"].sheet.type == "celestial"


def test_a_couatl_keeps_its_bite_only_in_a_form_that_bites(duel):
    fight = duel("couatl")
    it_uses(fight, "change shape", target="", using="wolf")
    assert "+ 8" in it_uses(fight, "bite")
    it_uses(fight, "change shape", target="", using="guard")
    assert [action.name for action in fight["It"].sheet.actions if action.name == "Bite"] == []


def test_change_shape_says_which_forms_it_takes(duel):
    fight = duel("couatl")
    assert "4 at most" in fight.refused(fight.declare, "It", "change shape", using="mammoth")
    assert "(any beast or humanoid), Change Shape takes commoner" in fight.declare("It", "change")


def test_a_small_oni_has_a_smaller_glaive(duel):
    fight = duel("oni")
    it_uses(fight, "change shape", target="", using="medium")
    story = it_uses(fight, "multiattack")
    assert (story.count("1d10"), "2d10" in story, "Claw" in story) == (2, False, False)


def test_a_werewolf_goes_from_form_to_form_with_its_wounds(duel):
    fight = duel("werewolf (human form)", hp=80)
    fight.hp("It", "-10")
    it_uses(fight, "change shape", target="", using="hybrid form")
    assert (fight["It"].hp, fight.wounds("It")) == (70, 10)
    assert "Claws" in it_uses(fight, "multiattack")


# Summons


def test_a_vampires_wolves_come_late_and_go_when_it_dies(duel):
    fight = duel("vampire")
    fight.faces(4, 2)
    fight.faces(6, 1)
    assert "join in round 3" in it_uses(fight, "children of the night", target="", using="wolf")
    assert names(fight) == ["Dummy", "It"]
    fight.round()
    assert names(fight) == ["Dummy", "It", "Wolf 1", "Wolf 2", "Wolf 3"]
    fight.hp("It", "=0")
    assert "Wolf 1 is gone" in fight.text


def test_animated_trees_have_only_a_slam_and_earn_no_xp(duel):
    fight = duel("treant")
    it_uses(fight, "animate trees", target="")
    tree = fight["Animated Tree 2"]
    assert [action.name for action in tree.sheet.actions] == ["Slam"]
    assert (tree.hp, tree.summoned_by is not None) == (138, True)


def test_animated_chains_drop_when_the_devil_is_incapacitated(duel):
    fight = duel("chain devil")
    it_uses(fight, "animate chains", target="")
    assert (fight.view("Animated Chain 4").ac, fight["Animated Chain 4"].hp) == (20, 20)
    assert "Animated Chain 4 is gone" in fight.condition("It", add="stunned")


def test_a_wraith_raises_a_specter_from_a_body_once(duel):
    fight = duel("wraith")
    fight.dummy("Victim", side="party", at="C2")
    fight.hp("Victim", "=0")
    it_uses(fight, "create specter", target="Victim")
    assert fight["Specter"].side == fight["It"].side
    assert "risen already" in fight.refused(fight.declare, "It", "create specter", "Victim")


def test_dispel_magic_passes_over_what_is_no_spell(duel):
    fight = duel("treant")
    fight.hero("Ana", "wizard", 5, at="A8", spells="dispel magic")
    it_uses(fight, "animate trees", target="")
    fight.declare("Ana", "dispel magic", "Animated Tree 1")
    fight.round()
    assert "Animated Tree 1" in names(fight)


def test_automatic_orders_call_for_help(duel):
    fight = duel("treant")
    fight.do(c.FillIn())
    assert fight["It"].order.deeds[0].action == "Animate Trees"


# The hydra


@pytest.mark.parametrize(
    ("blow", "bites", "wounds"),
    [("24 slashing", 5, 24), ("25 slashing", 6, 5), ("25 fire", 4, 25)],
)
def test_a_hydra_grows_two_heads_for_one_unless_it_is_burnt(duel, blow, bites, wounds):
    fight = duel("hydra", dummy={"attack": f"Slam +0 {blow}"})
    it_is_struck(fight)
    assert fight.wounds("It") == wounds
    assert it_uses(fight, "multiattack").count("It → Dummy") == bites


def test_a_hydra_dies_with_its_last_head(duel):
    fight = duel("hydra", dummy={"attack": "Slam +0 25 fire"})
    assert ["dies" in it_is_struck(fight) for _ in range(5)] == [False] * 4 + [True]


def test_each_head_has_an_opportunity_attack(duel):
    fight = duel("hydra")
    fight.react("It", "opportunity attack", "always")
    fight.dummy("Friend", side="party", at="F3")
    fight.declare("Dummy", "dash", move="A10")
    fight.declare("Friend", "dash", move="P3")
    story = fight.round()
    assert ("It → Dummy" in story, "It → Friend" in story) == (True, True)


# Webs, wounds and holds


@pytest.mark.parametrize("kind", ["giant spider", "ettercap"])
def test_webbing_can_be_cut(duel, kind):
    fight = duel(kind, dummy=SWORD, dummy_at="H3")
    it_uses(fight, "web", 15)
    assert "restrained" in fight.conditions("Dummy")
    fight.declare("Dummy", "cut webbing")
    assert "takes 6, and gives way" in fight.round()
    assert fight.conditions("Dummy") == ()


@pytest.mark.parametrize(
    ("blow", "held"), [("9 bludgeoning", True), ("3 slashing", True), ("3 fire", False)]
)
def test_a_friends_help_is_a_blow_at_the_webbing(duel, blow, held):
    fight = duel("giant spider", dummy_at="H3")
    fight.dummy("Friend", side="party", at="H4", attack=f"Blow +0 {blow}")
    it_uses(fight, "web", 15)
    helps(fight, 15)
    assert ("restrained" in fight.conditions("Dummy")) is held


def test_an_infernal_wound_deepens_until_it_is_stanched(duel):
    fight = duel("bearded devil")
    fight.dummy("Friend", side="party", at="B4")
    assert "open wound: " in it_uses(fight, "glaive", 15, 2)
    story = it_uses(fight, "glaive", 15)
    assert ("Constitution" in story, story.count("1d10 (")) == (False, 3)
    helps(fight, 11)
    assert "open wound" in fight.conditions("Dummy")
    helps(fight, 12)
    assert "open wound" not in fight.conditions("Dummy")


@pytest.mark.parametrize(
    ("kind", "attack", "remedy"),
    [("horned devil", "tail", "Stanch Wound"), ("giant spider", "web", "Cut Webbing")],
)
def test_automatic_orders_take_the_remedy(duel, kind, attack, remedy):
    fight = duel(kind, dummy=SWORD, dummy_at="H3")
    it_uses(fight, attack, 15, 2 if attack == "tail" else 15)
    fight.do(c.FillIn("Dummy"))
    assert fight["Dummy"].order.deeds[0].action == remedy


def test_healing_closes_an_infernal_wound(duel):
    fight = duel("horned devil")
    it_uses(fight, "tail", 15, 2)
    assert "loses open wound" in fight.hp("Dummy", "+1")


def test_a_cube_digests_and_carries_whom_it_engulfs(duel):
    fight = duel("gelatinous cube")
    fight.faces(6, 1)
    it_uses(fight, "engulf", 2)
    assert (fight.wounds("Dummy"), "restrained" in fight.conditions("Dummy")) == (3 + 6, True)
    fight.declare("It", "dash", move="H3")
    fight.round()
    assert fight["Dummy"].space.x >= 5
    fight.d20(12)
    fight.declare("Dummy", "escape")
    fight.round()
    assert fight.conditions("Dummy") == ()


def test_a_cloaker_clings_and_blinds_if_it_had_advantage(duel):
    fight = duel("cloaker")
    it_uses(fight, "bite", 15)
    assert fight.conditions("Dummy") == ("latched",)
    it_uses(fight, "bite", 15)
    assert set(fight.conditions("Dummy")) == {"latched", "blinded"}
    fight.d20(16)
    fight.declare("Dummy", "escape")
    fight.round()
    assert fight.conditions("Dummy") == ()


def test_a_stirge_drinks_its_fill_and_lets_go(duel):
    fight = duel("stirge")
    fight.faces(4, 2)
    it_uses(fight, "blood drain", 15)
    assert "feeding" in fight.refused(fight.declare, "It", "blood drain", "Dummy")
    fight.round()
    assert (fight.wounds("Dummy"), fight.conditions("Dummy")) == (15, ())


@pytest.mark.parametrize(("size", "held"), [(Size.LARGE, True), (Size.HUGE, False)])
def test_whelm_hurts_anyone_and_holds_only_the_small_enough(duel, size, held):
    fight = duel("water elemental", dummy={"sheet": {"size": size}}, dummy_at="E3")
    assert it_uses(fight, "whelm", 2).count("Strength save") == 1
    assert (fight.wounds("Dummy") > 0, "grappled" in fight.conditions("Dummy")) == (True, held)


def test_a_mimic_is_hard_to_get_free_of(duel):
    fight = duel("mimic")
    it_uses(fight, "pseudopod", 15)
    fight.declare("Dummy", "escape")
    assert "disadvantage" in fight.round()


def test_armour_corrodes_until_it_is_no_better_than_none(duel):
    fight = duel("black pudding", dummy={"ac": 12, "sheet": {"armor": Armor.LIGHT}})
    after = [it_uses(fight, "pseudopod", 15) and fight.view("Dummy").ac for _ in range(3)]
    assert after == [11, 10, 10]


# Multiattack


@pytest.mark.parametrize(("face", "bites"), [(15, True), (2, False)])
def test_a_gricks_beak_follows_only_a_hit(duel, face, bites):
    assert ("Beak" in it_uses(duel("grick"), "multiattack", face)) is bites


@pytest.mark.parametrize(("faces", "engulfed"), [((15, 15, 2), True), ((15, 1), False)])
def test_a_shambling_mound_engulfs_whom_both_slams_hit(duel, faces, engulfed):
    fight = duel("shambling mound")
    story = it_uses(fight, "multiattack", *faces)
    assert ("engulfed" in fight.conditions("Dummy"), "Dummy, engulfed: " in story) == (
        engulfed,
    ) * 2


def test_a_tyrannosaurus_turns_its_tail_on_another(duel):
    fight = duel("tyrannosaurus rex")
    assert it_uses(fight, "multiattack", 1).count("It → ") == 1
    fight.dummy("Friend", side="party", at="B4")
    story = it_uses(fight, "multiattack", 1)
    assert (story.count("It → Dummy"), story.count("It → Friend")) == (1, 1)


def test_a_glabrezu_casts_a_spell_with_its_pincers(duel):
    fight = duel("glabrezu")
    story = it_uses(fight, "pincer, pincer", 1, extra="fly on It")
    assert (story.count("It → Dummy"), "casts Fly" in story) == (2, True)


# Charms


@pytest.mark.parametrize(("striker", "freed"), [("It", True), ("Friend", False)])
def test_only_its_own_sides_blows_shake_a_dryads_charm(duel, striker, freed):
    fight = duel("dryad")
    fight.dummy("Friend", side="party", at="B4")
    it_uses(fight, "fey charm", 2)
    fight.d20(19)
    fight.declare(striker, "attack", "Dummy")
    fight.round()
    assert ("charmed" not in fight.conditions("Dummy")) is freed


def test_an_aboleths_thrall_turns_on_its_friends_until_the_aboleth_dies(duel):
    fight = duel("aboleth")
    fight.dummy("Friend", side="party", at="B4")
    it_uses(fight, "enslave", 2)
    fight.do(c.FillIn())
    assert fight["Dummy"].order.deeds[0].targets == (fight["Friend"].id,)
    fight.hp("It", "=0")
    assert (fight.conditions("Dummy"), fight["Dummy"].side) == ((), "party")


def test_an_aboleth_feeds_on_its_thrall(duel):
    fight = duel("aboleth")
    fight.hp("It", "-20")
    fight.faces(6, 2)
    it_uses(fight, "enslave", 2)
    it_uses(fight, "wait", target="", legendary="psychic drain on Dummy")
    assert (fight.wounds("Dummy"), fight.wounds("It")) == (6, 14)


def test_a_harpys_song_draws_its_hearers_in_until_she_is_silenced(duel):
    fight = duel("harpy", dummy_at="O3")
    it_uses(fight, "luring song", 2, target="")
    assert fight.square("Dummy") == "I3"
    fight.condition("It", add="stunned")
    assert fight.conditions("Dummy") == ()


def test_a_ghost_fights_with_its_hosts_weapon_until_the_host_drops(duel):
    fight = duel("ghost", dummy=SWORD)
    fight.dummy("Friend", side="party", at="C2", attack="Slam +0 5 force")
    it_uses(fight, "possession", 2)
    fight.declare("Friend", "slam", "It")
    it_uses(fight, "sword", 19, target="Friend")
    assert (fight.wounds("Friend"), fight.wounds("It")) == (6, 0)
    fight.hp("Dummy", "-200")
    assert (fight["It"].true_form, fight.conditions("It")) == (None, ())


def test_a_ghost_can_leave_its_host(duel):
    fight = duel("ghost")
    it_uses(fight, "possession", 2)
    it_uses(fight, "", target="", bonus="end possession")
    assert (fight["It"].true_form, fight.conditions("Dummy")) == (None, ())


def test_a_ghost_that_leaves_the_fight_leaves_its_host(duel):
    fight = duel("ghost")
    it_uses(fight, "possession", 2)
    fight.do(c.Remove("It"))
    assert fight.conditions("Dummy") == ()


# Clouds


def test_a_fetid_cloud_sickens_whoever_starts_a_round_in_it(duel):
    fight = duel("dretch")
    it_uses(fight, "fetid cloud", 2, target="")
    assert ("poisoned" in fight.conditions("Dummy"), fight.conditions("It")) == (True, ())


def test_only_the_kraken_sees_in_its_ink(duel):
    fight = duel("kraken")
    it_uses(fight, "wait", 2, target="", legendary="ink cloud")
    assert fight.wounds("Dummy") > 0
    fight.declare("Dummy", "slam", "It")
    story = it_uses(fight, "bite")
    assert (story.count("disadvantage: unseen target"), "Ink Cloud ends" in story) == (1, True)


def test_the_end_of_its_ink_loosens_no_tentacle(duel):
    fight = duel("kraken")
    it_uses(fight, "tentacle", legendary="ink cloud")
    assert "Ink Cloud ends" in fight.round()
    assert "restrained" in fight.conditions("Dummy")


def test_a_cloud_goes_with_its_maker(duel):
    fight = duel("giant octopus")
    it_uses(fight, "ink cloud", target="")
    fight.hp("It", "=0")
    assert fight.fight.castings == ()


def test_a_whirlwind_holds_until_the_djinni_loses_it(duel):
    fight = duel("djinni", dummy_at="L3")
    it_uses(fight, "create whirlwind", 2)
    assert "restrained" in fight.conditions("Dummy")
    fight.condition("It", add="stunned")
    assert fight.conditions("Dummy") == ()


def test_an_ice_devils_wall_strikes_once_and_stands_until_the_devil_is_stunned(duel):
    fight = duel("ice devil", dummy_at="J3")
    fight.faces(6, 1)
    assert "pushed aside" in it_uses(fight, "wall of ice", 2)
    assert not fight.scene.grid.sees(fight["It"].space, fight["Dummy"].space)
    fight.round()
    assert fight.wounds("Dummy") == 10
    fight.condition("It", add="stunned")
    assert fight.scene.grid.sees(fight["It"].space, fight["Dummy"].space)


# The rest


def test_a_sphinx_roars_louder_each_time(duel):
    fight = duel("androsphinx")
    it_uses(fight, "roar", 2, target="")
    assert fight.conditions("Dummy") == ("frightened",)
    assert it_uses(fight, "roar", 2, target="").count("Wisdom save") == 2
    assert ("paralyzed" in fight.conditions("Dummy"), fight.wounds("Dummy")) == (True, 0)
    fight.condition("Dummy", remove="frightened")
    assert "thunder" in it_uses(fight, "roar", 2, target="")


def test_one_who_is_flung_into_another_hurts_them_both(duel):
    fight = duel("air elemental", dummy_at="E3")
    fight.dummy("Friend", side="party", at="H2")
    fight.faces(8, 1)
    fight.faces(6, 4)
    it_uses(fight, "whirlwind", 2, 2)
    assert (fight.square("Dummy"), fight.wounds("Dummy"), fight.wounds("Friend")) == ("G2", 9, 4)


def test_the_better_save_counts_against_a_bulettes_leap(duel):
    fight = duel("bulette", dummy={"scores": "10 20 10 10 10 10"})
    assert "Dexterity save" in it_uses(fight, "deadly leap")
    fight.condition("It", add="restrained")
    assert "far enough" in fight.refused(fight.declare, "It", "deadly leap", "Dummy")


@pytest.mark.parametrize(("hp", "dies"), [(100, True), (200, False)])
def test_a_solars_arrow_slays_the_weak(duel, hp, dies):
    fight = duel("solar", dummy={"hp": hp}, dummy_at="L3")
    assert ("Dummy dies" in it_uses(fight, "slaying longbow", 15, 2)) is dies


def test_a_solars_sword_fights_by_itself(duel):
    fight = duel("solar", dummy_at="L3")
    it_uses(fight, "flying sword", target="")
    assert "Greatsword" in it_uses(fight, "wait", target="", bonus="greatsword on Dummy")
    assert fight.square("It") == "C3"
    assert "hovering" in fight.refused(fight.declare, "It", "greatsword", "Dummy")


def test_a_hasted_golem_slams_as_a_bonus_action(duel):
    fight = duel("clay golem")
    it_uses(fight, "haste", target="")
    assert fight.view("It").ac == 16
    assert it_uses(fight, "multiattack", 1, bonus="slam").count("It → Dummy") == 3
    assert fight.view("It").ac == 14


def test_an_ethereal_ghost_is_out_of_reach_until_it_steps_back(duel):
    fight = duel("ghost", dummy={"attack": "Slam +0 5 force"})
    it_uses(fight, "etherealness", target="")
    it_is_struck(fight)
    assert "ethereal" in fight.refused(fight.declare, "It", "withering touch", "Dummy")
    it_uses(fight, "etherealness", target="")
    it_is_struck(fight)
    assert fight.wounds("It") == 5


def test_what_comes_after_the_fight_is_told_to_the_gm_alone_and_stops_nothing(duel):
    fight = duel("aboleth")
    fight.d20(15, 2)
    fight.declare("It", "tentacle", "Dummy")
    fight.declare("Dummy", "wait")
    assert "slimy" in fight.resolve()
    assert ("slimy" in fight.heard_by(), fight.prompt) == (False, None)
    assert fight.conditions("Dummy") == ("diseased",)
