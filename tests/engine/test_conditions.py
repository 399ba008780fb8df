"""Conditions put on by hand, damage, and the actions that everyone has."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def melee(ground=None, **hero):
    s = Skirmish(ground or open_ground())
    s.hero(at="B2", **({"attack": ("Bow", 5, "3", 150)} | hero))
    s.dummy(at="C2")
    s.d20(10)
    return s


@pytest.mark.parametrize("condition", ["prone", "invisible"])
def test_a_prone_or_invisible_target_is_hard_to_shoot(condition):
    s = melee()
    s.do(c.Place("Dummy", "H2"))
    s.condition("Dummy", condition)
    s.declare("Ana", "bow", "Dummy")
    assert "disadvantage" in s.resolve()


@pytest.mark.parametrize("condition", ["paralyzed", "petrified", "stunned", "unconscious"])
def test_the_inert_fail_strength_and_dexterity_saves_and_take_no_orders(condition):
    s = melee()
    s.condition("Ana", condition)
    s.d20(19)
    assert s.do(c.Roll("save", "dex", 2, who="Ana")).endswith("failure")
    assert s.do(c.Roll("save", "wis", 2, who="Ana")).endswith("success")
    assert "cannot act" in s.refused(s.declare, "Ana", "dodge")


@pytest.mark.parametrize("condition", ["grappled", "restrained"])
def test_the_held_cannot_move(condition):
    s = melee()
    s.condition("Ana", condition)
    assert "too little movement" in s.refused(s.declare, "Ana", move="A1")


def test_exhaustion_worsens_by_level_and_the_sixth_kills():
    s = melee()
    s.condition("Ana", "exhaustion")
    assert "disadvantage" in s.do(c.Roll("check", "athletics", who="Ana"))
    assert "disadvantage" not in s.do(c.Roll("save", "str", who="Ana"))
    s.condition("Ana", "exhaustion 4")
    assert (s.view("Ana").max_hp, s["Ana"].hp, s.conditions("Ana")) == (14, 14, ("exhaustion 4",))
    s.condition("Ana", "exhaustion 6")
    assert s.conditions("Ana") == ("dead",)


def test_the_frightened_come_no_closer_and_the_charmed_spare_their_charmer():
    s = Skirmish(open_ground(20, 6))
    s.hero(at="A2", hp=200)
    s.add("adult red dragon", name="Dragon", at="F1")
    s.add("dryad", at="A5")
    s.d20(2)
    s.declare("Dragon", "frightful presence", "Ana")
    s.declare("Dryad", "fey charm", "Ana")
    s.round()
    assert "charmed" in s.refused(s.declare, "Ana", "longsword", "Dryad")
    s.declare("Ana", "longsword", "Dragon")
    s.resolve()
    assert s["Ana"].space.x == 0


def test_immunity_to_a_condition_is_respected_and_told():
    s = Skirmish()
    s.add("skeleton")
    assert "immune" in s.condition("Skeleton", "poisoned")
    assert s.conditions("Skeleton") == ()


@pytest.mark.parametrize(("kind", "damage"), [("bludgeoning", 10), ("poison", 0), ("fire", 5)])
def test_vulnerability_and_immunity(kind, damage):
    s = Skirmish()
    s.add("skeleton")
    s.hp("Skeleton", "-5", kind)
    assert s.wounds("Skeleton") == damage


def test_temporary_hp_absorb_first_and_never_add_up():
    s = melee()
    s.hp("Ana", "temp 5")
    s.hp("Ana", "temp 3")
    s.hp("Ana", "−7")
    assert (s["Ana"].temp_hp, s.wounds("Ana")) == (0, 2)


def test_damage_never_goes_below_zero():
    s = melee(attack=("Twig", 20, "1d4-10"))
    s.hp("Dummy", "-5")
    s.declare("Ana", "twig", "Dummy")
    s.resolve()
    assert s.wounds("Dummy") == 5


@pytest.mark.parametrize(("face", "wounds"), [(20, 11), (19, 7), (1, 0)])
def test_a_20_doubles_the_dice_and_a_1_always_misses(face, wounds):
    s = melee(attack=("Axe", 30, "1d8+3"))
    s.d20(face)
    s.faces(8, 4)
    s.declare("Ana", "axe", "Dummy")
    s.resolve()
    assert s.wounds("Dummy") == wounds


@pytest.mark.parametrize(("at", "note"), [("C2", "enemy close"), ("L2", "long range")])
def test_shooting_in_melee_or_from_far_off_has_disadvantage(at, note):
    s = melee()
    s.do(c.Place("Dummy", at))
    s.declare("Ana", "javelin" if at == "L2" else "bow", "Dummy")
    assert f"disadvantage: {note}" in s.resolve()


@pytest.mark.parametrize(("helped", "at"), [("Dummy", "D3"), ("Ana", "A2")])
def test_help_gives_the_next_attack_advantage(helped, at):
    s = melee(level=5)
    s.hero("Zed", at=at)
    s.declare("Zed", "help", helped)
    s.declare("Ana", "longsword", "Dummy")
    assert s.resolve().count("advantage: Help") == 1


def test_a_grapple_holds_drags_and_can_be_escaped():
    s = melee()
    s.declare("Ana", "grapple", "Dummy")
    s.round()
    s.declare("Ana", "wait", move="B8")
    s.round()
    assert (s.square("Ana"), s["Dummy"].space.y, s.conditions("Dummy")) == ("B5", 3, ("grappled",))
    s.d20(19, 2)
    s.declare("Dummy", "escape")
    s.round()
    assert s.conditions("Dummy") == ()


def test_only_one_size_larger_can_be_wrestled():
    s = melee()
    s.add("hill giant", at="E1")
    assert "too big" in s.refused(s.declare, "Ana", "shove", "Hill Giant")


def test_a_shove_takes_one_attack_of_several_and_a_push_drives_back():
    s = melee(level=5)
    s.declare("Ana", "shove, longsword", "Dummy")
    assert "advantage: target prone" in s.round()
    s.declare("Ana", "push", "Dummy")
    s.round()
    assert s.square("Dummy") == "D2"


def test_standing_costs_half_speed():
    s = melee()
    s.condition("Dummy", "prone")
    s.declare("Dummy", "wait", move="L2")
    s.round()
    assert (s.conditions("Dummy"), s.square("Dummy")) == ((), "F2")


@pytest.mark.parametrize(("face", "hidden"), [(15, True), (2, False)])
def test_hiding_is_stealth_against_passive_perception(face, hidden):
    s = melee("..#..\n.....\n.....")
    s.do(c.Place("Dummy", "D1"))
    s.d20(face)
    s.declare("Ana", "hide", move="B1")
    s.resolve()
    assert ("hidden" in s.conditions("Ana")) is hidden


def test_no_one_hides_in_plain_view():
    s = melee()
    s.d20(19)
    s.declare("Ana", "hide")
    assert "plain view" in s.warnings
    assert "plain view" in s.resolve()


def test_searching_finds_the_hidden():
    s = melee()
    s.condition("Dummy", "hidden")
    s.d20(15)
    s.declare("Ana", "search")
    assert "Dummy is no longer hidden" in s.resolve()


def test_two_weapon_fighting_adds_no_ability_to_the_off_hand():
    s = melee(weapons="shortsword, longsword", shield=False)
    s.faces(6, 4)
    s.declare("Ana", "shortsword", "Dummy", bonus="shortsword")
    s.round()
    assert s.wounds("Dummy") == 7 + 4
    assert "light melee" in s.refused(s.declare, "Ana", "longsword", "Dummy", bonus="shortsword")
