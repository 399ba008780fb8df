"""S14: hit points go below zero."""

import pytest

import rules
from rules.model import commands as c
from tests.support.fight import Skirmish


def dropped(damage=50, hp=40, **settings):
    s = Skirmish(**settings)
    s.hero(hp=hp)
    s.hero("Bo")
    s.d20(5)
    s.hp("Ana", f"-{damage}")
    return s


def test_s14_with_40_hp_50_damage_leaves_minus_10():
    s = dropped()
    assert (s["Ana"].hp, set(s.conditions("Ana"))) == (-10, {"unconscious", "prone", "dying"})


@pytest.mark.parametrize(("healing", "awake"), [(10, False), (11, True)])
def test_s14_it_takes_11_healing_to_wake(healing, awake):
    s = dropped()
    s.hp("Ana", f"+{healing}")
    assert ("unconscious" not in s.conditions("Ana")) is awake


def test_s14_each_failure_costs_8_and_minus_40_is_death():
    s, trail = dropped(), []
    for _ in range(4):
        assert "dead" not in s.conditions("Ana")
        s.round()
        trail.append(s["Ana"].hp)
    assert (trail, s.conditions("Ana")) == ([-18, -26, -34, -42], ("dead",))


@pytest.mark.parametrize(("damage", "dead"), [(79, False), (80, True)])
def test_s14_a_creature_dies_on_reaching_minus_its_maximum(damage, dead):
    assert ("dead" in dropped(damage).conditions("Ana")) is dead


def test_s14_a_failure_costs_a_fifth_rounded_up():
    s = dropped(42, hp=41)
    s.round()
    assert s["Ana"].hp == -10


@pytest.mark.parametrize(("hp", "chance"), [(-10, 0.45**4), (-1, 0.0185), (-32, 0.45)])
def test_s14_the_chance_of_dying_if_left_alone(hp, chance):
    assert rules.death_odds(hp=hp, max_hp=40) == pytest.approx(chance, abs=5e-5)


@pytest.mark.parametrize(
    ("choice", "face", "state"),
    [("always", 11, "stunned"), ("always", 10, "unconscious"), ("never", 19, "unconscious")],
)
def test_s14_it_is_only_stunned_if_it_tries_a_dc_15_con_save_and_succeeds(choice, face, state):
    s = Skirmish()
    s.hero()
    s.react("Ana", "stay conscious", choice)
    s.d20(face)
    s.hp("Ana", "-30")
    assert {"stunned", "unconscious"} & set(s.conditions("Ana")) == {state}


@pytest.mark.parametrize(("face", "stable"), [(9, False), (10, True)])
def test_s14_the_death_save_is_dc_10_with_no_modifier(face, stable):
    s = dropped()
    s.d20(face)
    s.round()
    assert ("stable" in s.conditions("Ana")) is stable


def test_s14_one_success_makes_it_stable_until_it_next_takes_damage():
    s = dropped()
    s.d20(10, 5)
    s.round()
    assert "death save" not in s.round()
    s.hp("Ana", "-1")
    assert "death save" in s.round()


def test_s14_any_healing_stabilises_and_counts_up_from_the_negative_number():
    s = dropped()
    s.hp("Ana", "+1")
    assert (s["Ana"].hp, "stable" in s.conditions("Ana")) == (-9, True)


@pytest.mark.parametrize(
    ("action", "face", "stable"),
    [("stabilize", 15, True), ("stabilise", 2, False), ("kit", 2, True)],
)
def test_s14_a_medicine_check_or_a_healers_kit_stabilises(action, face, stable):
    s = dropped()
    s.d20(face, 2)
    s.declare("Bo", action, "Ana")
    s.round()
    assert ("stable" in s.conditions("Ana")) is stable


def test_s14_at_exactly_0_there_are_no_death_saves():
    s = dropped(40)
    assert "death save" not in s.round()
    assert (s["Ana"].hp, "unconscious" in s.conditions("Ana")) == (0, True)


@pytest.mark.parametrize(("face", "hp"), [(20, -10), (1, -18)])
def test_s14_a_natural_20_or_1_has_no_extra_effect(face, hp):
    s = dropped()
    s.d20(face)
    s.round()
    assert s["Ana"].hp == hp


@pytest.mark.parametrize(
    ("important", "setting", "hp"), [(False, False, 0), (True, False, -3), (False, True, -3)]
)
def test_s14_monsters_die_at_0_unless_important_or_so_set(important, setting, hp):
    s = Skirmish(monsters_go_negative=setting)
    s.add("goblin")
    s.do(c.SetCreature("Goblin", important=important))
    s.hp("Goblin", "-10")
    assert (s["Goblin"].hp, "dead" in s.conditions("Goblin")) == (hp, hp == 0)
    assert "-3" not in s.heard_by()


@pytest.mark.parametrize(
    ("face", "rounds", "fate"), [(5, 3, "dead"), (1, 2, "dead"), (10, 3, "stable")]
)
def test_s14_switched_off_three_saves_decide(face, rounds, fate):
    s = dropped(off={"S14"})
    s.d20(face)
    for _ in range(rounds):
        assert (s["Ana"].hp, "dying" in s.conditions("Ana")) == (0, True)
        s.round()
    assert fate in s.conditions("Ana")


def test_s14_switched_off_a_natural_20_wakes_and_healing_counts_from_0():
    s = dropped(off={"S14"})
    s.d20(20)
    s.round()
    assert s["Ana"].hp == 1
    s.hp("Ana", "-30")
    s.hp("Ana", "+4")
    assert s["Ana"].hp == 4
