"""Height: distance, flight, climbing, areas and falls (S10)."""

from dataclasses import replace

import pytest

from rules.content import monster
from rules.forecast import forecast
from rules.grid import Grid, Tile
from rules.grid.light import Light
from rules.mechanics import geometry
from rules.mechanics.senses import perceives
from rules.model import Speeds
from rules.model import commands as c
from rules.terms import Edition
from tests.support.fight import Skirmish, open_ground

FIELD = open_ground(24, 12)
WALLED = "\n".join(["#......."] * 6)
EITHER = pytest.mark.parametrize("ground", [FIELD, None], ids=["map", "no map"])


def lift(fight, who, feet):
    return fight.do(c.SetCreature(who, height=feet))


def aloft(ground=FIELD, kind="griffon", feet=60, at="F4", **settings):
    fight = Skirmish(ground, reload=True, **settings)
    fight.hero(at="B4" if ground else "", hp=300, attack=("Lance", 9, "5"))
    fight.add(kind, name="Flyer", at=at if ground else "", hp=400)
    lift(fight, "Flyer", feet)
    return fight


def apart(fight, a, b):
    return geometry.distance(fight.scene, fight[a], fight[b])


@pytest.mark.parametrize(
    ("feet", "alternate", "expected"),
    [(0, False, 20), (15, False, 20), (60, False, 60), (60, True, 70)],
)
def test_height_counts_for_distance_as_a_diagonal_does(feet, alternate, expected):
    assert apart(aloft(feet=feet, alternating_diagonals=alternate), "Ana", "Flyer") == expected


@EITHER
def test_a_lance_cannot_reach_a_flyer_and_its_bearer_is_told(ground):
    fight = aloft(ground)
    fight.declare("Ana", "Lance", "Flyer")
    assert "Flyer is 60 feet up, out of Lance's reach" in fight.warnings
    assert "cannot reach with Lance: Flyer is 60 feet up" in fight.round()
    assert fight.wounds("Flyer") == 0


@EITHER
def test_a_flyer_told_to_strike_dives_by_itself_and_can_then_be_hit(ground):
    fight = aloft(ground)
    fight.d20(15)
    fight.declare("Flyer", "Beak", "Ana")
    fight.declare("Ana", "Lance", "Flyer")
    fight.round()
    assert fight["Flyer"].height == 5
    assert fight.wounds("Ana") > 0
    assert fight.wounds("Flyer") == 5


@EITHER
@pytest.mark.parametrize(
    ("move", "height"), [("up 30", 90), ("down 30ft", 30), ("land", 0), ("up 200", 140)]
)
def test_a_flyer_goes_up_and_down_as_far_as_its_speed(ground, move, height):
    fight = aloft(ground)
    fight.declare("Flyer", "dodge", move=move)
    fight.round()
    assert fight["Flyer"].height == height


@pytest.mark.parametrize("move", ["P4 up 30", "up 30 to P4", "P4, up 30 feet"])
def test_it_climbs_on_its_way_to_a_square_at_no_more_cost(move):
    fight = aloft(feet=0)
    fight.declare("Flyer", move=move)
    assert "Flyer flies to P4, 30 feet up." in fight.resolve()
    assert fight["Flyer"].turn.feet == 50


@pytest.mark.parametrize(
    ("who", "move", "cause"),
    [
        ("Ana", "up 10", "cannot fly, and has no wall"),
        ("Ana", "down 10", "on the ground already"),
        ("Flyer", "up", "Say how far"),
        ("Flyer", "up 7", "multiple of 5"),
        ("Flyer", "up 5000", "more than 1,000 feet"),
        ("Flyer", "flee up 10", "Up and down go with"),
    ],
)
def test_an_impossible_climb_is_refused_with_its_cause(who, move, cause):
    fight = aloft()
    assert cause in fight.refused(fight.declare, who, move=move)


@EITHER
@pytest.mark.parametrize(("move", "provokes"), [("up 30", True), ("back up 30", False)])
def test_s9_flying_up_out_of_reach_provokes_unless_it_backs_away(ground, move, provokes):
    fight = aloft(ground, feet=0, at="C4")
    if not ground:
        fight.do(c.SetCreature("Flyer", engaged="Ana"))
    fight.d20(15)
    fight.declare("Flyer", "dodge", move=move)
    assert ("provokes" in fight.warnings) is provokes
    fight.round()
    assert (fight["Flyer"].height, fight.wounds("Flyer") > 0) == (30, provokes)


def test_a_flyer_passes_over_enemies_and_blocks_no_one_below():
    fight = Skirmish("########\n........\n########")
    fight.hero(at="C2")
    fight.add("hawk", at="A2")
    lift(fight, "Hawk", 20)
    fight.declare("Hawk", move="E2")
    fight.round()
    fight.declare("Ana", move="E2")
    fight.round()
    assert fight.square("Ana") == fight.square("Hawk") == "E2"
    fight.condition("Hawk", "stunned")
    assert fight["Hawk"].height == 0
    assert fight.square("Ana") == "E2"


def test_g1_one_high_above_does_not_flank():
    fight = Skirmish(FIELD)
    fight.hero(at="C3")
    fight.dummy(at="B3")
    fight.add("hawk", at="D3")
    assert geometry.flanker(fight.scene, fight["Dummy"], fight["Ana"])
    lift(fight, "Hawk", 15)
    assert not geometry.flanker(fight.scene, fight["Dummy"], fight["Ana"])


@EITHER
@pytest.mark.parametrize("stop", ["prone", "restrained", "stunned"])
def test_s10_a_flyer_that_is_stopped_falls_by_its_size(ground, stop):
    fight = aloft(ground)
    fight.faces(6, 1)
    assert "Flyer falls 60 feet" in fight.condition("Flyer", stop)
    assert (fight["Flyer"].height, fight.wounds("Flyer")) == (0, 12)
    assert "prone" in fight.conditions("Flyer")


def test_one_that_hovers_falls_only_when_it_dies():
    fight = aloft(kind="ghost")
    fight.condition("Flyer", "stunned")
    assert fight["Flyer"].height == 60
    fight.hp("Flyer", "=0")
    assert fight["Flyer"].height == 0


def test_w6_an_unwary_flyer_stays_up():
    fight = aloft()
    fight.do(c.Surprise("Flyer", "unwary"))
    assert fight["Flyer"].height == 60


def test_the_gm_stands_one_that_cannot_fly_on_a_ledge_from_which_it_can_be_pushed():
    fight = Skirmish(FIELD, reload=True)
    fight.hero(at="B4")
    fight.dummy(at="D4")
    lift(fight, "Dummy", 10)
    fight.d20(19, 2)
    fight.declare("Ana", "push", "Dummy")
    story = fight.round()
    assert "Ana climbs to C" in story
    assert "Dummy falls 10 feet" in story


@pytest.mark.parametrize(("kind", "height"), [("commoner", 15), ("ape", 30)])
def test_climbing_a_wall_costs_double_without_a_climbing_speed(kind, height):
    fight = Skirmish(WALLED)
    fight.add(kind, name="It", at="B3", hp=99)
    fight.declare("It", move="up 30")
    fight.round()
    assert fight["It"].height == height
    assert f"It falls {height} feet" in fight.condition("It", "stunned")


def test_a_climber_comes_down_before_it_walks():
    fight = Skirmish(WALLED)
    fight.add("ape", at="B3")
    for move in ("up 20", "H3"):
        fight.declare("Ape", move=move)
        fight.round()
    assert (fight.square("Ape"), fight["Ape"].height) == ("D3", 0)


def caster(spells, ground=FIELD):
    fight = Skirmish(ground, off=["S7", "S8"], reload=True)
    fight.hero("Ana", "wizard", 9, at="B4" if ground else "", spells=spells, hp=200)
    return fight


@pytest.mark.parametrize(("target", "caught"), [("Dummy", "Dummy"), ("Griffon", "Griffon")])
def test_a_fireball_bursts_at_the_height_of_its_target(target, caught):
    fight = caster("fireball")
    fight.dummy(at="M4")
    fight.add("griffon", at="N4", hp=200)
    lift(fight, "Griffon", 40)
    fight.declare("Ana", "fireball", target)
    fight.round()
    assert [name for name in ("Dummy", "Griffon") if fight.wounds(name)] == [caught]


def test_a_breath_from_straight_above_catches_those_below_and_not_those_aside():
    fight = Skirmish(FIELD)
    fight.add("young red dragon", name="Dragon", at="F4")
    lift(fight, "Dragon", 25)
    for name, at in (("Ana", "F4"), ("Bo", "G5"), ("Cy", "M4")):
        fight.hero(name, at="A1", hp=200)
        fight.do(c.Place(name, at))
    fight.declare("Dragon", "fire breath", "Ana")
    fight.round()
    assert [name for name in ("Ana", "Bo", "Cy") if fight.wounds(name)] == ["Ana", "Bo"]


def test_a_lasting_area_has_a_top():
    fight = caster("web")
    fight.add("griffon", at="K4")
    lift(fight, "Griffon", 40)
    fight.d20(1)
    fight.declare("Ana", "web", "K4")
    fight.round()
    assert not fight.conditions("Griffon")
    lift(fight, "Griffon", 5)
    assert "restrained" in fight.conditions("Griffon")


@EITHER
def test_the_fly_spell_lifts_its_target_who_falls_when_it_ends(ground):
    fight = caster("fly", ground)
    fight.declare("Ana", "fly", move="up 40", first="act")
    fight.round()
    fight.condition("Ana", "prone")
    assert fight["Ana"].height == 40
    fight.declare("Ana", "end concentration")
    assert "Ana falls 40 feet" in fight.resolve()


def test_feather_fall_is_offered_as_a_friend_falls():
    fight = caster("fly, feather fall")
    fight.declare("Ana", "fly", move="up 40", first="act")
    fight.round()
    fight.declare("Ana", "end concentration")
    fight.resolve()
    assert "Does Ana cast Feather Fall?" in fight.prompt.text
    fight.answer("Yes")
    assert (fight["Ana"].height, fight.wounds("Ana"), fight.conditions("Ana")) == (0, 0, ())


def test_levitate_lifts_20_feet_a_round_and_lets_down_gently():
    fight = caster("levitate")
    heights = []
    for order in ({"action": "levitate"}, {"move": "up 50"}, {"action": "end concentration"}):
        fight.declare("Ana", **order)
        fight.round()
        heights.append(fight["Ana"].height)
    assert (heights, fight.wounds("Ana")) == ([20, 40, 0], 0)


@pytest.mark.parametrize(("feet", "felt"), [(0, True), (15, False)])
def test_tremorsense_feels_only_what_is_on_the_ground(feet, felt):
    fight = Skirmish(FIELD)
    fight.add("ankheg", at="B2")
    fight.add("griffon", at="H2", side="party")
    lift(fight, "Griffon", feet)
    fight.condition("Griffon", "invisible")
    assert perceives(fight.scene, fight["Ankheg"], fight["Griffon"]) is felt


@pytest.mark.parametrize(("feet", "light"), [(0, Light.BRIGHT), (40, Light.DIM), (70, Light.DARK)])
def test_light_reaches_only_so_high(feet, light):
    fight = aloft(feet=feet, at="C4")
    fight.do(c.SetLight("dark"))
    fight.add("fire elemental", at="A6")
    assert fight.scene.lights.on(fight["Flyer"]) is light


@EITHER
@pytest.mark.parametrize(("kind", "word"), [("goblin", "Shortbow"), ("wolf", "Dodge")])
def test_automatic_orders_shoot_at_a_flyer_or_wait_for_it(ground, kind, word):
    fight = Skirmish(ground)
    fight.add(kind, name="It", at="B4" if ground else "")
    fight.add("griffon", at="C4" if ground else "", side="party")
    lift(fight, "Griffon", 50)
    fight.do(c.FillIn())
    assert fight["It"].order.draft.action == word


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_a_stat_block_has_each_of_its_speeds(edition):
    found = [monster(name, Edition(edition)).speeds for name in ("adult red dragon", "merfolk")]
    assert found == [Speeds(40, fly=80, climb=40), Speeds(10, swim=40)]


def test_a_character_has_those_of_its_species():
    fight = Skirmish()
    for species in ("aarakocra", "triton", "tabaxi"):
        fight.hero(species.title(), "wizard", species=species)
    found = [creature.sheet.speeds for creature in fight.fight.creatures]
    assert found == [Speeds(25, fly=50), Speeds(30, climb=20), Speeds(30, swim=30)]


def test_one_that_flies_slower_than_it_walks_has_that_speed_in_the_air():
    fight = Skirmish(FIELD)
    fight.add("griffon", at="A4", sheet={"speed": 40, "speeds": Speeds(40, fly=20)})
    lift(fight, "Griffon", 10)
    fight.declare("Griffon", move="P4")
    fight.round()
    assert fight.square("Griffon") == "E4"


@pytest.mark.parametrize(("kind", "square"), [("commoner", "D1"), ("merfolk", "I1")])
def test_water_is_difficult_except_to_a_swimmer_which_uses_its_own_speed(kind, square):
    fight = Skirmish(replace(Grid.parse(Tile.DIFFICULT * 12), scenery=("w" * 12,)), reload=True)
    fight.add(kind, name="It", at="A1")
    fight.declare("It", move="L1")
    fight.round()
    assert fight.square("It") == square


@EITHER
def test_a_forecast_with_a_flyer_a_ledge_and_a_rider_comes_to_an_end(ground):
    fight = aloft(ground, kind="giant eagle")
    fight.hp("Flyer", "=20")
    fight.add("goblin", at="K8" if ground else "")
    fight.add("warhorse", side="party", at="B5" if ground else "")
    lift(fight, "Goblin", 20)
    fight.declare("Ana", "mount")
    fight.round()
    assert forecast(fight.fight, 4, seed=1).victories["party"] == 4


def test_an_explorer_takes_off_at_once_and_keeps_its_height():
    fight = Skirmish(FIELD)
    fight.hero("Ana", "wizard", at="B4", species="owlin")
    fight.do(c.Explore())
    for move in ("up 30", "K4"):
        fight.declare("Ana", move=move)
    assert (fight.square("Ana"), fight["Ana"].height) == ("K4", 30)
    fight.declare("Ana", move="B4 down 30")
    assert (fight.square("Ana"), fight["Ana"].height) == ("B4", 0)


def test_the_gms_fall_spends_no_ones_feather_fall():
    fight = caster("feather fall")
    fight.do(c.Fall("Ana", 40))
    assert fight.wounds("Ana") > 0
    assert not fight["Ana"].spent
