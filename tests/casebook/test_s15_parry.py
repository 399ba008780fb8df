"""S15: attacks kept as parries. The parry is rolled first, at +5, and then the attack, at +0."""

import pytest

from tests.support.fight import Skirmish, open_ground


def fencer(*faces, foes=1, attack="Slam +0 5", ac=10, **settings):
    s = Skirmish(open_ground(), **settings)
    s.hero(level=11, ac=ac, at="B2", attack=("Sabre", 5, "1"))
    s.dummy("Foe", count=foes, at="C2", attack=attack)
    s.d20(10, *faces)  # her own attack comes first
    s.declare("Ana", "sabre", "foes", parry=2)
    s.declare("foes", "attack", "Ana")
    return s


def test_s15_parry_23_against_15_is_a_miss_and_parry_14_against_17_is_a_hit():
    s = fencer(18, 15, 9, 17, foes=2)
    story = s.resolve()
    assert story.count("Ana → Foe") == 1
    assert "15 + 0 = 15 (against parry 23), miss" in story
    assert "17 + 0 = 17 (against parry 14), hit" in story


def test_s15_each_parry_answers_one_attack_and_costs_no_reaction():
    s = fencer(18, foes=3, always_last_call=True)
    assert s.resolve().count("against parry") == 2
    assert not s["Ana"].turn.reaction


def test_s15_a_tie_hits():
    assert "(against parry 15), hit" in fencer(10, 15).resolve()


def test_s15_a_natural_20_still_crits():
    assert "(against parry 24), critical hit" in fencer(19, 20).resolve()


@pytest.mark.parametrize(("only_higher", "wounds"), [(False, 5), (True, 0)])
def test_s15_it_replaces_ac_even_when_lower_unless_set_otherwise(only_higher, wounds):
    s = fencer(2, 12, ac=18, parry_only_higher=only_higher)
    s.resolve()
    assert s.wounds("Ana") == wounds


def test_s15_only_melee_weapon_attacks_can_be_parried():
    assert "against parry" not in fencer(10, attack="Bow +0 5 range 80").resolve()


def test_s15_it_is_chosen_before_the_enemy_rolls():
    s = fencer(12)
    s.react("Ana", "parry", "ask")
    s.resolve()
    assert s.prompt.text == "Foe attacks Ana with Slam. Parry it? (2 left)"
    assert "against parry" not in s.answer("No")


def test_s15_unused_parries_lapse_with_the_round():
    s = fencer(10)
    s.resolve()
    s.declare("Foe", "slam", "Ana")
    assert "against parry" not in s.resolve()


def test_s15_no_more_parries_than_attacks_and_none_with_a_bow():
    s = fencer()
    assert "1 to 3" in s.refused(s.declare, "Ana", "sabre", "Foe", parry=4)
    assert "melee weapon" in s.refused(s.declare, "Ana", "dodge", parry=1)


def test_s15_switched_off():
    assert "switched off" in Skirmish().refused(fencer, off={"S15"})


def test_s15_parry_as_the_action_keeps_every_attack():
    assert fencer().declare("Ana", "parry").endswith("keep 3 to parry")
