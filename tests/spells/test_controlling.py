"""Spells that decide what another creature does."""

from dataclasses import replace

import pytest

from rules.mechanics import geometry
from rules.mechanics.shapeshifting import revert
from rules.model import GM_ONLY, Ability, Actor, Agenda, Draft, Intent, Spellcasting
from rules.model import commands as c
from rules.rounds.resolution.movement.routing import bearing
from rules.rounds.resolution.wave import Wave
from rules.views import fight_view
from tests.support.fight import open_ground
from tests.support.spells import cast, caster, duel

FIELD = open_ground(24, 9)
MAGIC = Spellcasting(Ability.INT, 15, 7, 20, 9, ("Dominate Person",))


def under(spell, ground=None, **draft):
    fight = duel(f"{spell},Fire Bolt", ground, off=["S7", "S8"])
    fight.dummy("Brute", at="H4" if ground else "")
    fight.d20(2)
    cast(fight, spell, **draft)
    assert fight.prompt is None
    return fight


# Suggestion.


@pytest.mark.parametrize("spell", ["Suggestion", "Mass Suggestion"])
def test_a_suggestion_is_told_and_keeps_its_victim_out_of_the_fight(spell):
    fight = under(spell, note="Go  home")
    assert "Ana says: “Go home”" in [e.text for e in fight.history if e.audience.everyone]
    assert [e.audience for e in fight.history if "stays out of the fight" in e.text] == [GM_ONLY]
    assert "lost its turn" in fight.refused(fight.declare, "Dummy", "Slam", "Brute")


@pytest.mark.parametrize(
    ("who", "how", "held"), [("Ana", "Fire Bolt", False), ("Brute", "Slam", True)]
)
def test_a_suggestion_ends_when_the_casters_side_does_harm(who, how, held):
    fight = under("Suggestion")
    fight.d20(15)
    cast(fight, how, who=who)
    assert fight.wounds("Dummy")
    assert bool(fight["Dummy"].effect("charmed")) is held


# The Dominates.


def test_the_casters_player_orders_the_dominated_against_its_friends():
    fight = under("Dominate Person")
    fight.d20(15)
    fight.do(c.Declare(Draft("Slam", "Brute"), "Dummy"), fight.player("Ana"))
    fight.round()
    assert (fight["Dummy"].side, fight.wounds("Brute")) == ("party", 5)


def test_a_dominated_monsters_numbers_stay_secret():
    fight = under("Dominate Person")
    seen = fight_view(fight.fight, fight.player("Ana")).creatures
    assert [(each.hp, each.ac) for each in seen if each.name == "Dummy"] == [(None, None)]


@pytest.mark.parametrize("how", ["dropped", "saved", "killed"])
def test_the_dominated_goes_back_to_its_side(how):
    fight = under("Dominate Person")
    if how == "dropped":
        cast(fight, "end concentration", "")
    else:
        fight.d20(19)
        fight.hp("Dummy", "-1" if how == "saved" else "-1000")
    dummy = fight["Dummy"]
    assert (dummy.side, dummy.owner, dummy.home) == ("foes", None, None)


def test_orders_given_before_it_changed_sides_come_to_nothing():
    fight = duel("Dominate Person", FIELD, off=["S7", "S8"])
    caster(fight, "Shocking Grasp", "Bo", at="A5")
    fight.d20(2)
    fight.declare("Dummy", "Slam", "Bo")
    fight.declare("Bo", "Shocking Grasp", "Dummy")
    assert "changes sides" in cast(fight, "Dominate Person")
    assert (fight.wounds("Bo"), fight.wounds("Dummy")) == (0, 0)


def test_one_still_dominated_at_the_end_is_beaten_and_takes_no_share():
    fight = duel("Dominate Person", dummy={"sheet": {"cr": 2}})
    fight.d20(2)
    cast(fight, "Dominate Person")
    fight.do(c.End())
    assert [award.xp for award in fight.fight.awards] == [450]


def dominated_hero():
    fight = duel("Light", off=["S7", "S8"])
    caster(fight, "Light", "Bo")
    fight.do(c.AddMonsters(replace(fight["Ana"].sheet, name="Mage", spellcasting=(MAGIC,))))
    fight.dummy("Lurker", hidden=True)
    fight.d20(2)
    cast(fight, "Dominate Person", "Ana", who="Mage")
    return fight


def test_the_gm_orders_a_dominated_character_whose_player_learns_no_secret():
    fight = dominated_hero()
    player = Actor(fight["Ana"].player)
    assert (fight["Ana"].side, fight["Ana"].owner) == ("foes", None)
    seen = {each.name: each for each in fight_view(fight.fight, player).creatures}
    assert "Lurker" not in seen
    assert seen["Ana"].hp == 100
    assert "Ana is dominated" in fight.refused(fight.do, c.Declare(Draft("dodge")), player)


def test_a_dominated_character_earns_with_its_own_side():
    fight = dominated_hero()
    fight.do(c.End(xp=100))
    assert [award.xp for award in fight.fight.awards] == [50, 50]
    assert (fight["Ana"].side, fight["Ana"].home) == ("party", None)


# Command and Compulsion.


@pytest.mark.parametrize(("word", "feet"), [("flee", 90), ("approach", 5), ("drop", 30)])
def test_a_command_moves_its_victim(word, feet):
    fight = under("Command", FIELD, using=word)
    assert geometry.distance(fight.scene, fight["Ana"], fight["Dummy"]) == feet


@pytest.mark.parametrize("ground", [FIELD, None])
def test_one_that_has_acted_flees_in_the_next_round_and_provokes(ground):
    fight = duel("Command", ground, off=["S7", "S8"])
    fight.dummy("Friend", side="party", at="G5" if ground else "")
    fight.d20(2)
    fight.declare("Dummy", "Slam", "Friend")
    fight.declare("Ana", "delay")
    fight.resolve()
    fight.d20(2, 15)
    assert "will flee in the next round" in cast(fight, "Command", using="flee")
    assert (fight.wounds("Dummy"), fight["Dummy"].turn.action) == (5, True)
    assert geometry.distance(fight.scene, fight["Friend"], fight["Dummy"]) > 5


def test_compulsion_drives_its_victim_off_in_each_round_and_leaves_its_action():
    fight = under("Compulsion", FIELD)
    assert geometry.distance(fight.scene, fight["Ana"], fight["Dummy"]) == 90
    assert not fight["Dummy"].turn.action


# The others.


def test_the_calmed_does_not_attack_until_it_is_attacked():
    fight = under("Calm Emotions")
    assert "calmed" in fight.refused(fight.declare, "Dummy", "Slam", "Ana")
    fight.do(c.FillIn("Dummy"))
    cast(fight, "Fire Bolt")
    assert not fight["Dummy"].effect("calmed")


@pytest.mark.parametrize(("faces", "square"), [((15, 5), "M4"), ((5, 15), "G4")])
def test_telekinesis_moves_and_holds_whoever_loses_the_contest(faces, square):
    fight = duel("Telekinesis", FIELD)
    fight.d20(*faces)
    cast(fight, "Telekinesis", using="away")
    assert fight.square("Dummy") == square
    assert bool(fight["Dummy"].effect("restrained")) is (square != "G4")


def test_one_that_levitates_is_out_of_melee():
    fight = duel("Levitate", off=["S7", "S8"])
    cast(fight, "Levitate", "")
    fight.d20(19)
    assert "cannot reach with Slam: Ana is 20 feet up" in cast(fight, "Slam", "Ana", who="Dummy")
    assert fight.wounds("Ana") == 0


@pytest.mark.parametrize(("save", "sick"), [(2, True), (19, False)])
def test_three_saves_decide_a_contagion(save, sick):
    fight = duel("Contagion", off=["S7", "S8"])
    fight.d20(15, save)
    cast(fight, "Contagion", using="flesh rot")
    for _ in range(3):
        fight.round()
    assert {e.name for e in fight["Dummy"].effects} == (
        {"diseased", "flesh rot"} if sick else set()
    )


@pytest.mark.parametrize(("target", "gone"), [("Dummy", ["Dummy"]), ("", [])])
def test_plane_shift_banishes_only_an_enemy(target, gone):
    fight = duel("Plane Shift", off=["S7", "S8"])
    fight.d20(15, 2)
    cast(fight, "Plane Shift", target)
    assert [each.name for each in fight.scene if each.effect("banished")] == gone


@pytest.mark.parametrize(("name", "hardens"), [("skeleton", False), ("zombie", True)])
def test_flesh_to_stone_needs_flesh(name, hardens):
    fight = duel("Flesh to Stone")
    fight.add(name)
    fight.d20(2)
    cast(fight, "Flesh to Stone", name)
    assert bool(fight[name.title()].effect("hardening")) is hardens


def test_a_minotaur_finds_its_way_out_of_a_maze():
    fight = duel("Maze")
    fight.add("minotaur")
    fight.d20(2)
    cast(fight, "Maze", "Minotaur")
    cast(fight, "Escape the Maze", "", who="Minotaur")
    assert fight["Minotaur"].effects == ()


def test_one_that_loses_its_shape_on_the_way_stops_closing_in():
    fight = under("Polymorph", FIELD, using="cat")
    fight.declare("Dummy", "Claws", "Ana", fallback="dash")
    order, scene = fight["Dummy"].order, fight.scene
    wave = Wave(scene, Agenda((), {fight["Dummy"].id: Intent(order, order.deeds, None)}))
    revert(scene, fight["Dummy"].id)
    dummy = scene[fight["Dummy"].id]
    assert bearing(wave, dummy, wave.intents[dummy.id]) is None
