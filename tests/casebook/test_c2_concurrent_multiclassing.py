"""C2: concurrent multiclassing."""

import pytest

from rules.characters import Options, create, edit, level_up, next_level_xp, starting_xp
from rules.model import PACT_POINTS, SPELL_POINTS, Ability
from rules.refusals import Refusal
from tests.support.heroes import ALL_ON, build, most, numbers, sheet, without

TENS = "10 10 10 10 10 10"


def test_c2_has_the_features_of_each_class_at_its_level():
    both = sheet("fighter+wizard", 10, subclass="battle master, necromancer")
    for alone in (sheet("fighter", 10, subclass="battle master"), sheet("wizard", 10)):
        assert set(alone.features) <= set(both.features)
        assert most(alone).items() <= most(both).items()
    assert (both.attacks, both.spellcasting[0].highest_level) == (2, 5)


def test_c2_xp_is_split_evenly():
    both = build("fighter+wizard", 1)
    with pytest.raises(Refusal, match="600 XP"):
        level_up(both, 300, ALL_ON)
    assert level_up(both, 600, ALL_ON) == build("fighter+wizard", 2)
    three = build("fighter+wizard+rogue", 3)
    assert (starting_xp(three), next_level_xp(three)) == (2700, 8100)


@pytest.mark.parametrize(
    ("classes", "cause"),
    [
        ("fighter+wizard+rogue+bard", "two or three"),
        ("fighter+fighter", "listed twice"),
        ("fighter+wizard/rogue 1", "never mixed"),
        ("fighter 3+wizard 2", "disagree"),
    ],
)
def test_c2_takes_two_or_three_classes_at_one_level(classes, cause):
    with pytest.raises(Refusal, match=cause):
        build(classes, 3)


def test_c2_is_chosen_at_creation_and_never_mixed():
    with pytest.raises(Refusal, match="chosen at creation"):
        edit(build("fighter", 3), Options(classes="fighter+wizard"), ALL_ON)
    with pytest.raises(Refusal, match="chosen at creation"):
        edit(build("fighter+wizard", 3), Options(classes="fighter 2/wizard 1"), ALL_ON)
    with pytest.raises(Refusal, match="never mix"):
        level_up(build("fighter+wizard", 3), 10**6, ALL_ON, Options(classes="rogue"))


def test_c2_spell_points_are_worked_out_alone_then_added():
    three = sheet("wizard+paladin+warlock", 5)
    assert (most(three)[SPELL_POINTS], most(three)[PACT_POINTS]) == (27 + 14, 10)
    assert three.spellcasting[0].highest_level == 3
    assert most(sheet("wizard+cleric", 11))["Level 6 spell"] == 1


def test_c2_the_best_hit_die_one_per_level():
    both = sheet("wizard+fighter", 3, scores=TENS)
    assert (both.hit_dice, both.max_hp) == ((10, 10, 10), 22)


def test_c2_all_classes_weapons_and_the_first_classs_saves():
    both = sheet("wizard+paladin", 1, scores=TENS, weapons="greatsword")
    assert numbers(both, "Greatsword") == (2, "2d6")
    assert set(both.saves) == {Ability.INT, Ability.WIS}


def test_c2_one_ability_increase_where_any_class_has_one():
    start = sum(sheet("fighter+rogue", 1).scores)
    assert sum(sheet("fighter+rogue", 10).scores) - start == 2 * len((4, 6, 8, 10))


def test_c2_extra_attack_does_not_stack():
    assert sheet("fighter+ranger", 5).attacks == 2


def test_c2_counts_as_its_level_once():
    both = sheet("fighter+wizard", 5)
    assert (both.level, both.proficiency) == (5, 3)


def test_c2_switched_off_refuses_a_new_concurrent_character():
    with pytest.raises(Refusal, match="switched off"):
        create(Options(name="Ana", classes="fighter+wizard", level=1), without("C2"))
