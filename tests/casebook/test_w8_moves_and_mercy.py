"""W8: chases, fear, hiding, the helpless, impossible orders, and the ways out of a fight."""

import re
from itertools import combinations

import pytest

from rules import views
from rules.grid import Space, distance
from rules.model import commands as c
from tests.support.fight import GM, Skirmish, open_ground

WALL = "............\n............\n.....#......\n.....#......\n.....#......\n" + open_ground(12, 2)


def pair(ana="C3", dummy="D3", ground=None, **options):
    s = Skirmish(ground or (open_ground(20, 10) if ana else None), reload=True)
    s.hero(at=ana, hp=200, **options)
    s.dummy(at=dummy)
    s.d20(15)
    return s


@pytest.mark.parametrize("initiative", [30, -5])
@pytest.mark.parametrize(
    ("runs", "chases"),
    [("away from Dummy", ""), ("I3", ""), ("I3", "G3"), ("flee", "toward Ana")],
)
def test_w8_two_of_equal_speed_with_a_square_between_never_touch(runs, chases, initiative):
    s = pair("C3", "A3")
    s.do(c.SetCreature("Ana", initiative=initiative))
    s.declare("Ana", "wait", move=runs)
    s.declare("Dummy", "slam", "Ana", move=chases)
    assert "Dummy → Ana" not in s.resolve()


def test_w8_nor_without_a_map_if_they_were_apart():
    s = pair("", "")
    s.declare("Ana", "wait", move="away from Dummy")
    s.declare("Dummy", "slam", "Ana")
    story = s.resolve()
    assert ("Dummy → Ana" in story, story.count("Dummy cannot")) == (False, 1)


def chase(squares, initiatives, runs_to):
    """Guard strikes at Ana, who leaves it to go after Runner. So does Bo."""
    s = Skirmish(open_ground(24, 12), reload=True)
    names = ("Ana", "Bo", "Guard", "Runner")
    for name, at in zip(names[:2], squares[:2], strict=True):
        s.hero(name, at=at, hp=200, attack=("Club", 10, "1"))
    for name, at in zip(names[2:], squares[2:], strict=True):
        s.dummy(name, at=at)
    for name, initiative in zip(names, initiatives, strict=True):
        s.do(c.SetCreature(name, initiative=initiative))
    s.d20(15)
    s.declare("Ana", "club", "Runner")
    s.declare("Bo", "club", "Runner")
    s.declare("Guard", "slam", "Ana")
    s.declare("Runner", "wait", move=runs_to)
    return s.resolve()


@pytest.mark.parametrize(("initiative", "waits"), [(0, False), (7, True), (12, False)])
def test_w8_a_chaser_strikes_wherever_it_comes_in_the_contest(initiative, waits):
    story = chase(("N6", "K5", "M6", "J7"), (initiative, 5, 6, 10), "R5")
    assert "Ana cannot reach" not in story
    assert re.search(r"Ana → Runner: .*\(Club\)", story)
    assert ("Ana waits to see where Runner goes." in story) == waits


def test_w8_a_chaser_strikes_before_a_slower_winner_gets_away():
    story = chase(("C3", "G4", "B3", "G3"), (15, 5, 10, 12), "M3")
    assert story.index("Ana → Runner") < story.index("Runner moves") < story.index("Guard moves")
    assert "Ana cannot reach" not in story


def test_w8_one_frightened_on_the_way_comes_no_closer():
    s = Skirmish(open_ground(20, 12))
    s.hero(at="E9", hp=200)
    s.add("adult red dragon", name="Ash", at="K8")
    s.d20(2)
    s.declare("Ana", "longsword", "Ash")
    s.declare("Ash", "frightful presence", "Ana")
    assert "too frightened of Ash" in s.resolve()
    assert s.square("Ana") == "E9"


def hiding_rogue():
    s = Skirmish(WALL, reload=True)
    s.hero("Rog", "rogue", 5, at="E4")
    s.dummy(at="L4")
    s.d20(15)
    s.declare("Rog", "hide")
    s.round()
    assert s.conditions("Rog") == ("hidden",)
    return s


@pytest.mark.parametrize(("square", "conditions"), [("I2", ()), ("D4", ("hidden",))])
def test_w8_hiding_ends_with_a_move_into_plain_view(square, conditions):
    s = hiding_rogue()
    s.declare("Rog", "wait", move=square)
    assert ("no longer hidden" in s.round()) is not bool(conditions)
    assert s.conditions("Rog") == conditions


def test_w8_an_enemy_that_is_not_able_sees_nothing():
    s = hiding_rogue()
    s.condition("Dummy", "stunned")
    s.declare("Rog", "wait", move="I2")
    s.round()
    assert s.conditions("Rog") == ("hidden",)


def test_w8_an_attack_in_the_wave_that_broke_cover_is_still_unseen():
    s = hiding_rogue()
    s.do(c.Place("Dummy", "J3"))
    s.declare("Rog", "rapier", "Dummy")
    assert "advantage: unseen" in s.round()


def test_w8_one_seen_by_an_enemy_that_it_does_not_perceive_is_not_told():
    s = hiding_rogue()
    s.dummy("Lurker", at="A1", hidden=True)
    s.declare("Rog", "wait", move="D4")
    s.resolve()
    assert "hidden" not in s.heard_by("Rog")
    (own,) = (v for v in views.fight_view(s.fight, s.player("Rog")).creatures if v.name == "Rog")
    assert (own.conditions, s.conditions("Rog")) == (("hidden",), ("thinks itself hidden",))
    s.declare("Lurker", "slam", "Rog")
    assert "unseen target" not in s.resolve()
    assert s.wounds("Rog")


def test_w8_those_whom_the_gm_hid_stay_hidden_in_plain_view():
    s = pair()
    s.dummy("Lurker", at="H3", hidden=True)
    s.declare("Lurker", "wait", move="F3")
    s.round()
    assert s.conditions("Lurker") == ("hidden",)


def test_w8_a_rogue_shoots_takes_cover_and_hides_in_one_order():
    s = Skirmish(WALL)
    s.hero("Rog", "rogue", 5, at="E7")
    s.dummy(at="L4")
    s.d20(15)
    s.declare("Rog", "shortbow", "Dummy", move="take cover", bonus="hide")
    s.round()
    assert (s.wounds("Dummy") > 0, s.conditions("Rog")) == (True, ("hidden",))


@pytest.mark.parametrize("spell", ["sleep", "hideous laughter"])
def test_w8_the_free_attack_is_not_made_on_one_whom_damage_would_free(spell):
    s = pair("I6", "J6")
    s.hero("Wiz", "wizard", at="J1", spells=spell)
    s.hp("Dummy", "=3")
    s.d20(2)
    s.condition("Dummy", "paralyzed" if spell != "sleep" else "prone")
    s.declare("Wiz", spell, "Dummy")
    s.declare("Ana", "dodge")
    assert "Ana → Dummy" not in s.round()


def test_w8_an_attack_on_anyone_passes_over_a_sleeper():
    s = pair("I6", "J6")
    s.dummy("Waker", at="L6")
    s.hero("Wiz", "wizard", at="J1", spells="sleep")
    s.hp("Dummy", "=3")
    s.declare("Wiz", "sleep", "Dummy")
    s.round()
    s.declare("Ana", "longsword", "any")
    story = s.resolve()
    assert ("Ana → Waker" in story, "Ana → Dummy" in story) == (True, False)


def test_w8_one_whose_opportunity_attacks_are_set_to_ask_is_asked_about_a_sleeper():
    s = pair("I6", "J6")
    s.hero("Wiz", "wizard", at="J1", spells="sleep")
    s.hp("Dummy", "=3")
    s.react("Ana", "opportunity attack", "ask")
    s.declare("Wiz", "sleep", "Dummy")
    s.round()
    assert "Dummy is helpless" in s.prompt.text


def test_w8_a_creature_never_pays_more_than_its_order_said():
    s = Skirmish(reload=True)
    s.hero("Fern", "druid", 5, hp=200, spells="call lightning")
    s.dummy(attack="Bow +20 100 range 150", hp=20)
    s.dummy("Mark")
    s.d20(5)
    s.declare("Fern", "call lightning", "Mark")
    s.round()
    spent = s["Fern"].spent
    s.do(c.SetCreature("Dummy", initiative=30))
    s.declare("Fern", "call lightning", "Mark")
    s.declare("Dummy", "bow", "Fern")
    assert "Fern's Call Lightning has ended. The action is kept." in s.resolve()
    assert s["Fern"].spent == spent


def test_w8_one_public_line_says_why_an_order_has_become_impossible():
    s = pair("C3", "H3", level=11)
    s.hero("Vex", "wizard", 9, at="A3", spells="polymorph")
    s.declare("Vex", "polymorph", "Ana", using="giant ape")
    s.declare("Ana", "longsword", "Dummy", using="action surge")
    story = s.resolve()
    assert story.count("no longer has Longsword") == s.heard_by().count("no longer has") == 1
    assert "cannot" not in story


def test_w8_whoever_is_made_to_grovel_is_prone_for_the_turn_that_it_loses():
    s = pair("A3", "G3", classes="cleric", spells="command")
    s.d20(3)
    s.declare("Dummy", "dodge")
    s.declare("Ana", "command", "Dummy")
    assert "loses its turn" in s.resolve()
    assert (s.fight.round, s.conditions("Dummy")) == (2, ("prone",))
    assert "too little movement" in s.refused(s.declare, "Dummy", move="stand")


def test_w8_a_group_that_scatters_ends_as_far_apart_as_it_can():
    s = Skirmish(open_ground(30, 30))
    s.hero(at="A1")
    s.add("goblin", 4, at="O15")
    s.declare("goblins", "wait", move="scatter")
    s.resolve()
    goblins = [creature.space for creature in s.fight.creatures if creature.owner is None]
    assert min(distance(a, b) for a, b in combinations(goblins, 2)) >= 50


def test_w8_one_whose_way_to_cover_is_blocked_is_said_not_to_get_through():
    s = Skirmish("#..#...\n.#...#.\n...#...")
    s.hero(at="D2")
    s.dummy(at="G1")
    s.dummy("Other", at="C1")
    s.declare("Ana", "dodge", move="take cover")
    s.declare("Other", "dodge", move="E2")
    assert "Ana cannot get through." in s.resolve()


def test_w8_take_cover_goes_to_the_nearest_square_with_the_best_cover():
    s = pair("E7", "L4", WALL)
    s.declare("Ana", "dodge", move="take cover")
    s.resolve()
    assert distance(s["Ana"].space, Space(4, 6)) == 10
    assert not s.fight.grid.sees(s["Dummy"].space, s["Ana"].space)


def test_w8_take_cover_counts_no_hidden_enemy():
    s = pair("E7", "L4", WALL)
    s.condition("Dummy", "hidden")
    s.declare("Ana", "dodge", move="take cover")
    assert "Ana finds no better cover" in s.resolve()


@pytest.mark.parametrize("move", ["scatter", "take cover"])
def test_w8_scatter_and_take_cover_need_a_map(move):
    s = pair("", "")
    assert "no map" in s.refused(s.declare, "Ana", "dodge", move=move)


def xp_of(s):
    s.do(c.End())
    return sum(award.xp for award in s.fight.awards)


@pytest.mark.parametrize("on_map", [True, False])
def test_w8_whoever_has_fled_can_be_taken_out_as_defeated(on_map):
    s = Skirmish(open_ground(14, 9) if on_map else None, reload=True)
    s.hero(at="B5" * on_map)
    s.add("orc", at="E5" * on_map)
    assert "No one" in s.refused(s.do, c.Rout())
    assert "Dash; flee" in s.declare("Orc", move="flee")
    s.declare("Ana", "wait")
    assert "Orc has got away" in s.resolve()
    assert "got away" not in s.heard_by("Ana")
    assert "Orc has fled" in s.do(c.Rout())
    assert xp_of(s) == 100


def test_w8_one_still_in_sight_in_the_open_has_not_got_away():
    s = Skirmish(open_ground(40, 40))
    s.hero(at="R20")
    s.add("orc", at="T20")
    s.declare("Orc", "wait", move="flee")
    s.round()
    assert (s.conditions("Orc"), s.view("Orc").got_away) == (("fleeing",), False)
    s.declare("Orc", "greataxe", "Ana", fallback="dash")
    s.round()
    assert s.conditions("Orc") == ()


def test_w8_whoever_surrenders_gives_no_more_orders_and_is_defeated():
    s = Skirmish(open_ground(), reload=True)
    s.hero(at="B2")
    s.add("orc", at="C2")
    s.declare("Orc", "surrender")
    s.declare("Ana", "longsword", "Orc")
    story = s.round()
    assert "Ana → Orc" not in story
    assert "Only one side is left" in story
    assert "has surrendered" in s.refused(s.declare, "Orc", "greataxe", "Ana")
    s.declare("Ana", "wait", move="away from Orc")
    assert "opportunity attack" not in s.resolve(anyway=False)
    assert (s.conditions("Orc"), xp_of(s)) == (("surrendered",), 100)


def test_w8_one_who_has_surrendered_can_still_be_attacked_on_purpose():
    s = pair()
    s.condition("Dummy", "surrendered")
    s.declare("Ana", "longsword", "Dummy")
    assert "Ana → Dummy" in s.resolve()


def test_w8_a_nonlethal_blow_leaves_its_target_at_0_unconscious_and_stable():
    s = Skirmish(open_ground(), reload=True)
    s.hero(at="B2", level=5, attack=("Club", 9, "50"))
    s.hero("Bo", at="D2")
    s.add("orc", at="C2")
    s.d20(15)
    s.declare("Ana", "club", "Orc", using="nonlethal")
    s.round()
    s.round()
    assert s["Orc"].hp == 0
    assert {"unconscious", "stable"} <= set(s.conditions("Orc"))
    assert xp_of(s) == 100


def test_w8_only_a_melee_blow_can_be_nonlethal():
    s = pair("A3", "H3", attack=("Bow", 9, "500", 150))
    s.declare("Ana", "bow", "Dummy", using="nonlethal")
    assert "Only a melee attack" in s.warnings
    s.resolve()
    assert s.conditions("Dummy") == ("dead",)


def test_w8_any_enemy_is_never_one_that_the_attacker_does_not_perceive():
    s = pair("E4", "D4", WALL)
    s.dummy("Beyond", at="G4")
    s.declare("Ana", "longsword", "Dummy", fallback="any")
    s.do(c.ChangeHp("Dummy", "-200"), GM)
    s.resolve()
    assert (s.square("Ana"), s.wounds("Beyond")) == ("E4", 0)


@pytest.mark.parametrize(
    ("words", "echo"),
    [
        ("flee", "Dash; flee"),
        ("run away from the dummy", "move away from Dummy"),
        ("I surrender", "Surrender"),
        ("dodge and take cover", "Dodge; take cover"),
        ("spread out", "scatter"),
        ("hit the dummy, nonlethal", "Longsword → Dummy (nonlethal)"),
        ("attack the dummy at once", "Longsword → Dummy (at once)"),
    ],
)
def test_w8_the_new_orders_in_plain_words(words, echo):
    assert f"Round 1, Ana: {echo}" in pair().say("Ana", words).splitlines()


@pytest.mark.parametrize(
    ("move", "ground"),
    [
        ("scatter", open_ground(14, 3)),
        ("take cover", "........\n......#.\n........"),
    ],
)
def test_w8_a_square_that_the_bot_picks_is_not_past_an_enemy(move, ground):
    s = pair("C2", "E2", ground)
    s.hero("Bo", at="A2")
    s.declare("Ana", "wait", move=move)
    assert not s.warnings
    assert "opportunity attack" not in s.resolve()


@pytest.mark.parametrize(
    ("dummy", "move", "warned"), [("D3", "", True), ("D3", "stand", False), ("F3", "", False)]
)
def test_w8_one_who_would_attack_lying_down_is_told_how_to_get_up(dummy, move, warned):
    s = pair(dummy=dummy)
    s.condition("Ana", add="prone")
    s.declare("Ana", "longsword", "Dummy", move=move)
    assert ("add move:stand" in s.warnings) == warned
    assert ("disadvantage: prone" in s.resolve()) == warned


def test_w8_one_who_grovels_is_told_that_its_turn_is_lost():
    s = pair(dummy="H3", classes="cleric", spells="command")
    s.d20(2)
    s.do(c.SetCreature("Dummy", initiative=30))
    s.declare("Ana", "command", "Dummy")
    s.declare("Dummy", "dodge")
    s.round()
    assert "lost its turn" in s.refused(s.declare, "Dummy", "slam", "Ana")


def test_w8_a_bonus_spell_cannot_be_readied_and_the_refusal_says_why():
    s = pair(classes="cleric", spells="healing word")
    refusal = s.refused(s.declare, "Ana", "healing word", "Ana", when="Dummy attacks")
    assert "Healing Word is a bonus action" in refusal


def test_w8_a_ready_that_comes_too_late_says_why():
    s = pair(classes="paladin")
    s.hero("Bo", at="C4", hp=2)
    s.declare("Ana", "lay on hands", when="Bo drops")
    s.declare("Dummy", "slam", "Bo")
    s.d20(19)
    story = s.resolve()
    assert "Bo dies" in story
    assert story.count("Ana's target is gone.") == 1


def test_w8_a_nonlethal_attack_that_names_no_weapon_takes_a_melee_one():
    s = pair(dummy="M3")
    assert "Longbow" in s.say("Ana", "attack the dummy")
    assert "Longsword → Dummy (nonlethal)" in s.say("Ana", "attack the dummy without killing")
