"""Walls that no one can pass."""

from contextlib import suppress

import pytest

from rules.grid import Tile
from rules.mechanics.senses import Sense, perceives
from rules.model import Actor
from rules.model import commands as c
from rules.refusals import Refusal
from rules.views.maps import map_view
from tests.support.fight import open_ground
from tests.support.spells import cast, duel, lowest_dice

FIELD = open_ground(14, 9)
SOLID = ["Wall of Force", "Wall of Stone", "Wall of Ice"]


def walled(spell, ground=FIELD, at="D4", **draft):
    fight = duel(f"{spell},Fire Bolt,Fireball,Misty Step,Dispel Magic", ground, off=["S7", "S8"])
    lowest_dice(fight)
    cast(fight, spell, at if ground else "Dummy", **draft)
    return fight


def charge(fight):
    fight.d20(15)
    with suppress(Refusal):
        fight.declare("Dummy", "Slam", "Ana")
    fight.round()
    return fight.wounds("Ana")


def shoot(fight, spell="Fire Bolt"):
    before = fight.wounds("Dummy")
    fight.d20(15)
    with suppress(Refusal):
        fight.declare("Ana", spell, "Dummy")
    fight.round()
    return fight.wounds("Dummy") - before


@pytest.mark.parametrize("ground", [FIELD, None])
@pytest.mark.parametrize("spell", SOLID)
def test_a_wall_stops_creatures_and_spells_until_it_ends(spell, ground):
    fight = walled(spell, ground)
    assert (charge(fight), shoot(fight)) == (0, 0)
    cast(fight, "end concentration", "")
    assert shoot(fight)
    assert charge(fight)
    assert fight.fight.grid == fight.scene.grid


@pytest.mark.parametrize("ground", [FIELD, None])
@pytest.mark.parametrize(("spell", "seen"), list(zip(SOLID, (True, False, False), strict=True)))
def test_only_force_can_be_seen_through(spell, seen, ground):
    fight = walled(spell, ground)
    assert perceives(fight.scene, fight["Ana"], fight["Dummy"], Sense.SIGHT) is seen


def test_a_blast_does_not_pass_a_wall_of_force():
    fight = walled("Wall of Force", at="F4")
    cast(fight, "Fireball", "E4")
    assert fight.wounds("Dummy") == 0
    cast(fight, "end concentration", "")
    cast(fight, "Fireball", "E4")
    assert fight.wounds("Dummy")


def test_one_can_teleport_through_a_wall_of_force():
    fight = walled("Wall of Force")
    fight.declare("Ana", bonus="misty step to E4")
    fight.round()
    assert fight.square("Ana") == "E4"


def test_without_a_map_a_teleport_to_a_creature_crosses_the_wall():
    fight = walled("Wall of Force", None)
    fight.declare("Ana", bonus="misty step to Dummy")
    fight.round()
    assert charge(fight)


def test_a_wall_pushes_an_enemy_to_its_far_side_and_ice_hurts_it():
    fight = duel("Wall of Ice", FIELD)
    lowest_dice(fight)
    fight.d20(2)
    cast(fight, "Wall of Ice")
    assert (fight.square("Dummy"), fight.wounds("Dummy")) == ("H4", 10)


def test_a_wall_around_a_creature_shuts_it_in_and_leaves_it_unhurt():
    fight = walled("Wall of Ice", at="Dummy", using="around")
    assert len(fight.fight.castings[0].squares) == 16
    assert "no way through" in fight.refused(fight.declare, "Dummy", move="M4")
    assert (fight.square("Dummy"), fight.wounds("Dummy")) == ("G4", 0)


@pytest.mark.parametrize("ground", [FIELD, None])
def test_a_forcecage_stops_creatures_but_not_spells(ground):
    fight = walled("Forcecage", ground, at="Dummy")
    assert charge(fight) == 0
    assert shoot(fight)


@pytest.mark.parametrize(("spell", "stands"), [("Wall of Force", True), ("Wall of Stone", False)])
def test_force_cannot_be_dispelled(spell, stands):
    fight = walled(spell)
    cast(fight, "Dispel Magic", "D4", level=5)
    assert bool(fight.scene.walls) is stands


def test_the_gm_breaches_a_wall_by_making_its_squares_floor():
    fight = walled("Wall of Stone")
    fight.do(c.EditMap("D3:D5", Tile.FLOOR))
    assert charge(fight)
    assert fight.fight.grid == duel("Light", FIELD).fight.grid


def test_undo_takes_a_wall_down():
    fight = walled("Wall of Stone")
    assert [zone.label for zone in map_view(fight.fight, Actor(0, gm=True)).zones] == [
        "Wall of Stone"
    ]
    while fight.fight.round > 1 or fight.fight.agenda or fight.fight.castings:
        fight.undo()
    assert fight.scene.grid == fight.fight.grid


def test_a_wall_needs_a_place():
    assert "needs a target" in (f := duel("Wall of Force", FIELD)).refused(
        f.declare, "Ana", "wall of force"
    )


@pytest.mark.parametrize("ground", [FIELD, None])
def test_the_bot_wastes_no_attack_on_a_wall(ground):
    fight = walled("Wall of Force", ground, at="Dummy", using="around")
    fight.do(c.FillIn("Dummy"))
    assert "Slam" not in [deed.action for deed in fight["Dummy"].order.deeds]


def test_the_bot_goes_round_a_wall():
    fight = walled("Wall of Force", open_ground(14, 17))
    fight.d20(15)
    for _ in range(6):
        fight.do(c.FillIn("Dummy"))
        fight.round()
    assert fight.wounds("Ana")


def test_without_a_map_an_order_through_a_wall_is_warned_of():
    fight = walled("Wall of Force", None)
    fight.declare("Ana", "Fire Bolt", "Dummy")
    assert "A wall stands between Ana and Dummy" in fight.warnings
