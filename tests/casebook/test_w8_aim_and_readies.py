"""W8: areas are aimed as they go off, and Readies go first."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def wizard_and(*squares, ground=None):
    s = Skirmish(ground or open_ground(30, 30), reload=True)
    s.hero("Mira", "wizard", 5, at="A15", spells="fireball, burning hands", hp=200)
    for number, at in enumerate(squares, 1):
        s.dummy(f"Dummy {number}", at=at)
    s.d20(2)
    s.do(c.SetCreature("Mira", initiative=-5))
    return s


def burnt(s):
    return [creature.name for creature in s.fight.creatures if s.wounds(creature.name)]


def test_w8_a_step_aside_saves_no_one():
    s = wizard_and("M15", "M16", "N15")
    s.declare("Mira", "fireball", "dummies")
    s.declare("dummies", "wait", move="toward Mira")
    s.resolve()
    assert burnt(s) == ["Dummy 1", "Dummy 2", "Dummy 3"]


def test_w8_an_area_is_aimed_between_its_targets_if_that_catches_more():
    s = wizard_and("M12", "M18")
    s.declare("Mira", "fireball", "dummies")
    s.resolve()
    assert burnt(s) == ["Dummy 1", "Dummy 2"]


def test_w8_a_cone_is_turned_to_catch_more():
    s = wizard_and("D14", "D16")
    s.declare("Mira", "burning hands", "dummies")
    s.resolve()
    assert burnt(s) == ["Dummy 1", "Dummy 2"]


def test_w8_scattering_saves_some():
    s = wizard_and("M15", "M16", "N15", "N16")
    s.declare("Mira", "fireball", "dummies")
    s.declare("dummies", "wait", move="scatter")
    s.resolve()
    assert 1 <= len(burnt(s)) <= 2


def test_w8_an_area_catches_no_friend_whom_the_first_aim_spared():
    s = wizard_and("M15")
    s.hero("Zed", at="H21")
    s.declare("Mira", "fireball", "Dummy 1")
    s.declare("Dummy 1", "wait", move="toward Zed")
    s.resolve()
    assert (burnt(s), s.square("Dummy 1")) == (["Dummy 1"], "I20")


def test_w8_a_friend_of_whom_the_caster_was_warned_is_still_caught():
    s = wizard_and("M15")
    s.hero("Zed", at="L15", hp=200)
    s.declare("Mira", "fireball", "Dummy 1")
    assert "would catch Zed" in s.warnings
    s.resolve()
    assert burnt(s) == ["Dummy 1", "Zed"]


def test_w8_an_area_that_can_catch_no_one_is_not_cast():
    s = wizard_and("D15")
    s.declare("Mira", "burning hands", "Dummy 1")
    s.declare("Dummy 1", "wait", move="away from Mira")
    assert "The action is kept" in s.resolve()
    assert s["Mira"].spent == {}


def test_w8_an_area_that_can_catch_none_of_its_targets_takes_its_fallback():
    s = wizard_and("D15", "A13")
    s.declare("Mira", "burning hands", "Dummy 1", fallback="any")
    s.declare("Dummy 1", "wait", move="away from Mira")
    s.resolve()
    assert burnt(s) == ["Dummy 2"]


def test_w8_an_area_ordered_at_a_square_is_always_cast_there():
    s = wizard_and("M15")
    s.declare("Mira", "fireball", "M15")
    s.declare("Dummy 1", "wait", move="M21")
    assert "catches no one" in s.resolve()
    assert s["Mira"].spent


def test_w8_a_breath_follows_one_who_steps_round_the_dragon():
    s = Skirmish(open_ground(20, 12))
    s.hero(at="H6", hp=200)
    s.add("young red dragon", name="Dragon", at="K6")
    s.d20(10)
    s.do(c.SetCreature("Dragon", initiative=-5))
    s.declare("Ana", "longsword", "Dragon", move="K5")
    s.declare("Dragon", "fire breath", "Ana")
    s.resolve()
    assert s.wounds("Ana")


def watching(when, action="bow", ground=None, **draft):
    s = Skirmish(ground or open_ground(20, 8), reload=True)
    s.hero("Wat", "cleric", 3, at="A3", attack=("Bow", 9, "3", 150), spells="healing word")
    s.hero("Ana", level=5, at="B3", hp=20, ac=10)
    s.dummy(at="H3")
    s.d20(15)
    s.declare("Wat", action, when=when, **draft)
    assert "cannot watch" not in s.warnings
    return s


def test_w8_a_ready_goes_before_anything_that_has_not_begun():
    s = watching("Ana attacks", target="Dummy")
    s.declare("Ana", "longsword", "Dummy")
    s.declare("Dummy", "slam", "Ana")
    attackers = [
        line.split()[0] for line in s.resolve().splitlines() if " → " in line and "=" in line
    ]
    assert attackers == ["Ana", "Wat", "Ana", "Dummy"]


def test_w8_a_ready_that_holds_a_move_makes_it_before_its_cause_goes_on():
    s = watching("Dummy moves", "dodge", move="A8")
    s.declare("Dummy", "slam", "Wat")
    story = s.resolve()
    assert story.index("Wat moves to A8") < story.rindex("Dummy moves")


@pytest.mark.parametrize(
    ("when", "at"),
    [
        ("an enemy comes within 20 feet", "E3"),
        ("Dummy gets within fifteen ft of me", "D3"),
        ("Dummy moves", "G3"),
    ],
)
def test_w8_a_ready_watches_for_any_distance_or_a_move(when, at):
    s = watching(when)
    s.declare("Dummy", "wait", move="C3")
    assert f"Dummy moves to {at}.\nWat's readied action goes off." in s.resolve()
    assert s.wounds("Dummy") == 3


@pytest.mark.parametrize(
    ("when", "damage", "fires"),
    [
        ("a friend is hurt", 5, True),
        ("Ana takes damage", 5, True),
        ("anyone attacks Ana", 5, True),
        ("Ana is attacked", 5, True),
        ("anyone swings at Ana", 5, True),
        ("Ana is knocked out", 25, True),
        ("I am attacked", 5, False),
        ("anyone attacks me", 5, False),
        ("Ana drops", 5, False),
        ("an ally goes down", 25, True),
    ],
)
def test_w8_a_ready_watches_over_a_friend_and_strikes_whoever_did_it(when, damage, fires):
    s = watching(when)
    s.dummy("Brute", at="C3", attack=f"Slam +0 {damage}")
    s.declare("Brute", "slam", "Ana")
    s.resolve()
    assert (s.wounds("Brute"), s.wounds("Dummy")) == (3 * fires, 0)


def test_w8_a_readied_cure_goes_to_the_friend_who_drops():
    s = watching("a friend drops", "cure wounds")
    s.dummy("Brute", at="C3", attack="Slam +0 20")
    s.declare("Brute", "slam", "Ana")
    s.resolve()
    assert s["Ana"].hp > 0


def test_w8_a_ready_on_a_friends_attack_is_never_aimed_at_the_friend():
    s = watching("Ana attacks")
    s.declare("Ana", "longsword", "Dummy")
    assert "Wat → Dummy" in s.resolve()
    assert not s.wounds("Ana")


@pytest.mark.parametrize("veil", ["hidden", "invisible"])
def test_w8_a_ready_is_set_off_only_by_what_its_holder_perceives(veil):
    s = watching("an enemy moves")
    s.condition("Dummy", veil)
    s.declare("Dummy", "wait", move="H6")
    s.resolve()
    assert s["Wat"].readied is not None
