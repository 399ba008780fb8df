import pytest

from rules.mechanics.status import speed
from rules.model import commands as c
from tests.support.monsters import it_is_struck, it_uses

DAY = 24 * 3600
FAILS, SAVES = (10, 2), (10, 19)  # a hit, and then the target's save


def max_hp(fight):
    return fight.view("Dummy").max_hp


def test_restraint_ends_with_the_grapple(duel):
    fight = duel("constrictor snake")
    it_uses(fight, "constrict")
    assert {"grappled", "restrained"} <= set(fight.conditions("Dummy"))
    fight.d20(19)
    fight.declare("Dummy", "escape")
    fight.round()
    assert not fight.conditions("Dummy")


def test_jaws_hold_one_creature_at_a_time(duel):
    fight = duel("crocodile")
    fight.dummy("Other", side="party", at="B4")
    it_uses(fight, "bite")
    it_uses(fight, "bite", target="Other")
    assert (fight.conditions("Dummy"), "grappled" in fight.conditions("Other")) == ((), True)


def test_a_rider_passes_over_the_wrong_kind_of_creature(duel):
    assert "paralyzed" in it_uses(duel("ghoul"), "claws", *FAILS)
    assert "save" not in it_uses(
        duel("ghoul", dummy={"sheet": {"type": "undead"}}), "claws", *FAILS
    )


@pytest.mark.parametrize(("face", "asleep"), [(9, False), (8, True)])
def test_failing_by_five_is_worse(duel, face, asleep):
    fight = duel("drow", dummy_at="F3")
    it_uses(fight, "hand crossbow", 10, face)
    assert "poisoned" in fight.conditions("Dummy")
    assert ("unconscious" in fight.conditions("Dummy")) == asleep


@pytest.mark.parametrize("face", [2, 19])
def test_frightful_presence_is_saved_against_once(duel, face):
    fight = duel("adult red dragon", dummy={"hp": 900})
    assert "against Frightful Presence" in it_uses(fight, "multiattack", face)
    assert "against Frightful Presence" not in it_uses(fight, "multiattack", face)


def test_a_moan_can_be_tried_again_after_a_failure(duel):
    fight = duel("cloaker")
    stories = [it_uses(fight, "moan", face) for face in (2, 19, 2)]
    assert ["against Moan" in story for story in stories] == [True, True, False]


def test_a_quasits_scare_is_harder_to_shake_in_its_sight(duel):
    fight = duel("quasit")
    assert "disadvantage: its terror in sight" in it_uses(fight, "scare", 2) + fight.round()


def test_life_drain_lowers_the_maximum_on_a_failure(duel):
    drained, saved = duel("specter"), duel("specter")
    it_uses(drained, "life drain", *FAILS)
    it_uses(drained, "life drain", *FAILS)
    it_uses(saved, "life drain", *SAVES)
    assert max_hp(drained) == drained["Dummy"].hp < 195
    assert max_hp(saved) == 200


def test_a_vampire_gains_the_necrotic_damage_that_it_drains(duel):
    fight = duel("vampire spawn")
    fight.hp("It", "=10")
    fight.faces(6, 4)
    story = it_uses(fight, "claws (grapple), bite")
    assert "It regains 8 HP" in story
    assert max_hp(fight) == 192


def test_a_draining_kiss_drains_even_on_a_success(duel):
    fight = duel("succubus")
    it_uses(fight, "charm", 2)
    it_uses(fight, "draining kiss", 19)
    assert max_hp(fight) == fight["Dummy"].hp < 200


def test_strength_drain_weakens_and_then_kills(duel):
    fight = duel("shadow")
    fight.faces(4, 4)
    it_uses(fight, "strength drain")
    assert "− 2 sapped" in it_is_struck(fight)
    it_uses(fight, "strength drain")
    assert "Dummy dies" in it_uses(fight, "strength drain")


def test_a_spiders_venom_paralyses_whom_it_drops(duel):
    fight = duel("giant spider", dummy_at="P9")
    fight.hero(at="B3", hp=12, ac=10)
    fight.faces(8, 4)
    it_uses(fight, "bite", *FAILS, target="Ana")
    assert {"stable", "poisoned", "paralyzed"} <= set(fight.conditions("Ana"))


def test_a_death_glare_drops_the_frightened(duel):
    fight = duel("sea hag")
    fight.condition("Dummy", add="frightened")
    it_uses(fight, "death glare", 2)
    assert fight["Dummy"].hp == 0


@pytest.mark.parametrize(("second_save", "left"), [(2, ("petrified",)), (19, ())])
def test_turning_to_stone_takes_two_failures(duel, second_save, left):
    fight = duel("cockatrice")
    it_uses(fight, "bite", 10, 2, second_save)
    fight.round()
    assert tuple(set(fight.conditions("Dummy")) - {"incapacitated"}) == left


def test_the_sleeping_wake_when_hurt_or_helped(duel):
    hurt, helped = duel("brass dragon wyrmling"), duel("brass dragon wyrmling")
    for fight in (hurt, helped):
        it_uses(fight, "sleep breath", 2)
        assert "unconscious" in fight.conditions("Dummy")
    hurt.hp("Dummy", "-1")
    helped.dummy("Friend", side="party", at="A3")
    helped.declare("Friend", "help", "Dummy")
    helped.round()
    assert "unconscious" not in (*hurt.conditions("Dummy"), *helped.conditions("Dummy"))


def test_burning_hurts_each_round_until_doused(duel):
    fight = duel("magmin")
    assert "Dummy, burning" in it_uses(fight, "touch")
    fight.declare("Dummy", "douse")
    assert "Dummy, burning" not in fight.round()


def test_slowing_breath_halves_speed_and_rules_out_multiattack(duel):
    fight = duel("copper dragon wyrmling", dummy_at="P9")
    fight.add("thug", side="party", at="B3")
    it_uses(fight, "slowing breath", 2, target="Thug")
    assert speed(fight["Thug"]) == 15
    fight.declare("Thug", "mace", "It")
    assert fight.round().count("Thug → It") == 1


def test_weakening_breath_hampers_attacks(duel):
    fight = duel("gold dragon wyrmling")
    it_uses(fight, "weakening breath", 2)
    assert "disadvantage: weakened" in it_is_struck(fight, 2)


@pytest.mark.parametrize(
    ("kind", "action", "check", "why"),
    [
        ("roper", "tendril", "Athletics", "straining"),
        ("lamia", "intoxicating touch", "Arcana", "befuddled"),
    ],
)
def test_a_touch_that_hampers_checks(duel, kind, action, check, why):
    fight = duel(kind)
    it_uses(fight, action)
    fight.declare("Dummy", "escape" if check == "Athletics" else "search")
    assert f"disadvantage: {why}" in fight.round()


def test_a_roper_reels_in_only_what_it_holds(duel):
    fight = duel("roper", dummy_at="J3")
    fight.dummy("Free", side="party", at="C8")
    assert "Bite" in it_uses(fight, "multiattack")
    assert (fight.square("Dummy"), fight.square("Free")) == ("E3", "C8")


@pytest.mark.parametrize(
    ("kind", "told"), [("salamander", "in its coils"), ("ankheg", "in its grip")]
)
def test_a_held_target_is_easier_to_hit_again(duel, kind, told):
    fight = duel(kind)
    action = "tail" if kind == "salamander" else "bite"
    assert told not in it_uses(fight, action)
    assert told in it_uses(fight, action, 2)


def test_a_poison_that_stops_healing(duel):
    fight = duel("pit fiend", dummy={"hp": 900})
    it_uses(fight, "bite", *FAILS)
    assert "cannot regain" in fight.hp("Dummy", "+5")
    fight.condition("Dummy", remove="poisoned")
    assert "regains 5" in fight.hp("Dummy", "+5")


def test_mummy_rot_takes_its_toll_each_day_until_lifted(duel):
    fight = duel("mummy", sheet={"features": ()})
    it_uses(fight, "rotting fist", 19, 10, 2)
    fight.faces(6, 2)
    fight.do(c.PassTime(2 * DAY))
    assert max_hp(fight) == 188
    fight.condition("Dummy", remove="cursed")
    assert max_hp(fight) == 200


@pytest.mark.parametrize(("kind", "ill"), [("death dog", True), ("otyugh", False)])
def test_a_days_save_cures_only_some_diseases(duel, kind, ill):
    fight = duel(kind)
    it_uses(fight, "bite", *FAILS)
    fight.d20(19)
    fight.do(c.PassTime(DAY))
    assert (max_hp(fight), "poisoned" in fight.conditions("Dummy")) == (200, ill)


def test_a_balors_critical_hit_rolls_three_times(duel):
    fight = duel("balor", sheet={"features": ()})
    fight.faces(8, 1)
    it_uses(fight, "longsword", 20, 1)
    assert fight.wounds("Dummy") == 3 * 6 + 8


@pytest.mark.parametrize(("face", "square"), [(5, "E3"), (19, "H3")])
def test_a_harpoon_pulls_the_weaker(duel, face, square):
    fight = duel("merrow", dummy_at="H3")
    it_uses(fight, "harpoon", 10, 10, face, move="stay")
    assert fight.square("Dummy") == square


@pytest.fixture
def swallowed(duel):
    fight = duel("purple worm", dummy={"hp": 900, "attack": "Slam +9 30"})
    it_uses(fight, "bite", *FAILS)
    assert {"swallowed", "blinded", "restrained"} <= set(fight.conditions("Dummy"))
    return fight


def test_the_swallowed_are_digested_out_of_everyones_reach(swallowed):
    swallowed.add("ogre", at="A4")
    swallowed.d20(19)
    swallowed.declare("Ogre", "greatclub", "Dummy")
    story = swallowed.round()
    assert "total cover, miss" in story
    assert "Dummy, swallowed" in story


def test_the_swallowed_are_carried_along(swallowed):
    it_uses(swallowed, "wait", target="", move="K3")
    assert swallowed["Dummy"].space.x >= 9


@pytest.mark.parametrize(("save", "inside"), [(2, False), (19, True)])
def test_enough_damage_from_inside_can_bring_the_victim_up(swallowed, save, inside):
    it_is_struck(swallowed, 15, 15, save)
    assert ("swallowed" in swallowed.conditions("Dummy")) == inside


def test_the_swallowers_death_frees_the_victim(swallowed):
    swallowed.hp("It", "-999")
    assert swallowed.conditions("Dummy") == ("prone",)
