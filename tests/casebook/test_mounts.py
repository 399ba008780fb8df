"""A rider and its mount: one order, S8, and the ways of being parted."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground

FIELD = open_ground(40, 10)
EITHER = pytest.mark.parametrize("ground", [FIELD, None], ids=["map", "no map"])


def stabled(ground=FIELD, kind="warhorse", classes="fighter", **options):
    fight = Skirmish(ground, reload=True)
    fight.hero(
        "Ana", classes, at="B4" if ground else "", hp=99, attack=("Sabre", 9, "5"), **options
    )
    fight.add(kind, name="Steed", side="party", at="C4" if ground else "", hp=99)
    fight.dummy(at="P4" if ground else "")
    return fight


def mounted(*arguments, **options):
    fight = stabled(*arguments, **options)
    fight.declare("Ana", "mount")
    fight.round()
    assert fight.view("Ana").mount == "Steed"
    return fight


def test_mounting_takes_half_its_speed_and_it_rides_on_in_the_same_order():
    fight = stabled()
    fight.declare("Ana", "mount", move="K4")
    assert not fight.warnings
    assert "Ana mounts Steed." in fight.resolve()
    assert (fight.square("Ana"), fight.square("Steed")) == ("K4", "K4")
    assert (fight["Ana"].turn.feet, fight["Steed"].turn.feet) == (15, 40)


@EITHER
def test_one_order_carries_both_into_melee_and_the_mount_is_not_waited_for(ground):
    fight = mounted(ground)
    fight.d20(15)
    fight.declare("Ana", "Sabre", "Dummy")
    fight.declare("Dummy", "Slam", "Steed", move="stay")
    number = fight.fight.round
    fight.resolve(anyway=False)
    assert (fight.wounds("Dummy"), fight.wounds("Steed"), fight.fight.round) == (5, 5, number + 1)


def test_a_controlled_mount_dashes_when_its_rider_needs_it_to():
    fight = mounted()
    fight.declare("Ana", "dodge", move="AM8")
    assert "Steed dashes." in fight.resolve()
    assert fight["Steed"].turn.feet == 120
    assert fight["Ana"].space == fight["Steed"].space


def test_the_horse_never_gallops_off_without_its_rider():
    fight = stabled()
    fight.do(c.SetCreature("Ana", riding=True))
    fight.d20(15)
    fight.declare("Steed", move="toward Dummy")
    fight.declare("Ana", "Sabre", "Dummy")
    story = fight.round()
    assert story.index("Steed moves to N4") < story.index("Ana → Dummy")
    assert (fight.square("Ana"), fight.square("Steed"), fight.wounds("Dummy")) == ("N4", "N4", 5)


def test_the_riding_flag_needs_no_mount():
    fight = Skirmish(FIELD)
    fight.hero("Ana", "wizard", spells="magic missile")
    fight.dummy(at="F4")
    fight.do(c.SetCreature("Ana", riding=True))
    fight.declare("Ana", "magic missile", "Dummy")
    assert "on the move" in fight.round()


def test_s8_follows_from_being_mounted():
    fight = mounted(classes="wizard", spells="magic missile")
    fight.declare("Ana", "magic missile", "Dummy")
    assert "Casting on the move, at more than half speed" in fight.warnings
    assert "on the move" in fight.round()


@EITHER
def test_a_rider_dismounts_and_the_mount_takes_orders_again(ground):
    fight = mounted(ground)
    fight.declare("Ana", "dismount")
    assert "Ana dismounts" in fight.round()
    assert (fight["Ana"].saddle, fight["Steed"].ridden_by) == (None, None)
    assert "Steed" in fight.refused(fight.resolve, anyway=False)
    assert not ground or fight["Ana"].space.side == 1


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (("mount", "Dummy"), "not a willing mount"),
        (("dismount",), "not riding"),
        (("mount", "Wolf"), "too small"),
    ],
)
def test_what_cannot_be_ridden_is_refused_with_its_cause(order, cause):
    fight = stabled()
    fight.add("wolf", side="party")
    assert cause in fight.refused(fight.declare, "Ana", *order)


@pytest.mark.parametrize(("face", "stays"), [(19, True), (2, False)])
def test_a_rider_knocked_prone_saves_or_falls_off(face, stays):
    fight = mounted()
    fight.d20(face)
    fight.condition("Ana", "prone")
    assert (bool(fight["Ana"].saddle), "prone" in fight.conditions("Ana")) == (stays, not stays)


@pytest.mark.parametrize(("face", "stays"), [(19, True), (2, False)])
def test_so_does_one_whose_mount_is_pushed(face, stays):
    fight = mounted()
    fight.do(c.Place("Dummy", "E4"))
    fight.d20(19, 2, face)
    fight.declare("Dummy", "push", "Steed")
    assert "to stay in the saddle" in fight.round()
    assert bool(fight["Ana"].saddle) is stays


@EITHER
def test_a_rider_leaps_clear_of_a_mount_that_drops_if_it_has_its_reaction(ground):
    fight = mounted(ground)
    assert "Ana leaps clear" in fight.hp("Steed", "=0")
    assert (fight["Ana"].turn.reaction, fight.conditions("Ana")) == (True, ())


def test_a_flying_mount_takes_its_rider_up_and_they_fall_together():
    fight = mounted(kind="griffon")
    fight.declare("Ana", move="up 40")
    fight.round()
    assert (fight["Ana"].height, fight["Steed"].height) == (40, 40)
    fight.faces(6, 1)
    fight.condition("Steed", "stunned")
    assert (fight.wounds("Ana"), fight.wounds("Steed"), fight["Ana"].saddle) == (4, 8, None)


def test_a_mount_that_leaves_the_fight_sets_its_rider_down():
    fight = mounted()
    fight.do(c.Remove("Steed"))
    assert (fight["Ana"].saddle, fight["Ana"].space.side) == (None, 1)


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_find_steeds_steed_is_ridden(edition):
    fight = Skirmish(FIELD, edition=edition, off=["S8"])
    fight.hero("Ana", "paladin", 5, at="B4", spells="find steed")
    for order in ({"action": "find steed"}, {"action": "mount", "move": "K4"}):
        fight.declare("Ana", **order)
        fight.round()
    assert fight.square("Ana") == fight.square(fight.view("Ana").mount) == "K4"
