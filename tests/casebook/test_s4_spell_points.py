"""S4: spell points."""

from collections import Counter

import pytest

from rules.characters import Options, add_counter, add_spell, edit, level_up, sheet_of
from rules.characters.spell_points import bill, level_cast, spell_points_left
from rules.model import PACT_POINTS, SPELL_POINTS, Ability, Recharge, Sheet, Spellcasting
from rules.packs import built_in
from rules.refusals import Refusal
from tests.support.heroes import ALL_ON, build, most, sheet, without

SLOTS = without("S4")
MAGE = Sheet(
    "Mage", (9, 14, 11, 17, 12, 11), 40, 12, spellcasting=(Spellcasting(Ability.INT, 14, 6, 9, 5),)
)


def pay(caster, level, spent=None, spell="Magic Missile", rules=ALL_ON, source=0):
    return bill(caster, spent or {}, caster.spellcasting[source], spell, level, rules)


def test_s4_the_dmg_pool():
    assert [most(sheet("wizard", level))[SPELL_POINTS] for level in range(1, 21)] == [
        *(4, 6, 14, 17, 27, 32, 38, 44, 57, 64),
        *(73, 73, 83, 83, 94, 94, 107, 114, 123, 133),
    ]


@pytest.mark.parametrize(("level", "points"), [(1, 4), (9, 44), (20, 146)])
def test_s4_the_formula_pool(level, points):
    assert most(sheet("wizard", level, points="formula"))[SPELL_POINTS] == points


def test_s4_the_formula_changes_only_the_pool():
    formula, dmg = sheet("wizard", 13, points="formula"), sheet("wizard", 13)
    assert formula.spellcasting == dmg.spellcasting
    assert pay(formula, 7) == pay(dmg, 7)


def test_s4_the_pool_is_picked_on_first_gaining_spellcasting_for_good():
    paladin = level_up(build("paladin", 1), 300, ALL_ON, Options(points="formula"))
    assert paladin.points == "formula"
    with pytest.raises(Refusal, match="for good"):
        edit(paladin, Options(points="dmg"), ALL_ON)
    with pytest.raises(Refusal, match="for good"):
        edit(build("wizard", 1), Options(points="formula"), ALL_ON)


def test_s4_costs():
    archmage = sheet("wizard", 20)
    costs = [pay(archmage, level).get(SPELL_POINTS, 0) for level in range(10)]
    assert costs == [0, 2, 3, 5, 6, 7, 9, 10, 11, 13]


@pytest.mark.parametrize(("level", "highest"), [(1, 1), (4, 2), (5, 3), (17, 9), (20, 9)])
def test_s4_the_highest_level_is_half_the_caster_level(level, highest):
    assert sheet("cleric", level).spellcasting[0].highest_level == highest


def test_s4_too_high_a_level_or_too_few_points_is_refused():
    with pytest.raises(Refusal, match="highest spell level is 3"):
        pay(sheet("wizard", 5), 4)
    with pytest.raises(Refusal, match="costs 5 spell points, and Ana has 4 left"):
        pay(sheet("wizard", 5), 3, {SPELL_POINTS: 23})
    with pytest.raises(Refusal, match="no spell points"):
        pay(sheet_of(add_spell(build("fighter", 5), "magic missile", built_in()), ALL_ON), 1)


def test_s4_each_level_from_6_up_is_once_per_long_rest():
    archmage = sheet("wizard", 20)
    spent = Counter(pay(archmage, 6)) + Counter(pay(archmage, 5))
    assert pay(archmage, 7, spent)[SPELL_POINTS] == 10
    assert pay(archmage, 5, spent) == {SPELL_POINTS: 7}
    with pytest.raises(Refusal, match="already cast a level 6 spell"):
        pay(archmage, 6, spent)


@pytest.mark.parametrize(
    ("classes", "subclass", "points"),
    [
        ("paladin 1", None, 0),
        ("paladin 5", None, 14),
        ("ranger 2", None, 4),
        ("fighter 2", "eldritch knight", 0),
        ("fighter 7", "eldritch knight", 14),
        ("rogue 4", "arcane trickster", 6),
    ],
)
def test_s4_fractions_round_up_for_a_single_class(classes, subclass, points):
    assert spell_points_left(sheet(classes, subclass=subclass), {}) == points


@pytest.mark.parametrize(
    ("classes", "points"), [("paladin 5/sorcerer 1", 14), ("paladin 5/fighter 1", 6)]
)
def test_s4_fractions_round_down_when_multiclassed(classes, points):
    assert most(sheet(classes))[SPELL_POINTS] == points


@pytest.mark.parametrize(("level", "points"), [(1, 2), (2, 4), (5, 10), (11, 21), (17, 28)])
def test_s4_a_warlocks_pool_is_worth_its_pact_slots(level, points):
    pool = next(each for each in sheet("warlock", level).resources if each.name == PACT_POINTS)
    assert (pool.most, pool.recharge) == (points, Recharge.SHORT_REST)


def test_s4_a_warlocks_pool_is_separate_and_either_can_pay():
    both = sheet("warlock 3/wizard 5")
    assert pay(both, 2) == {PACT_POINTS: 3}
    assert pay(both, 2, {PACT_POINTS: 4}) == pay(both, 2, source=1) == {SPELL_POINTS: 3}
    assert pay(both, 2, {SPELL_POINTS: 27}, source=1) == {PACT_POINTS: 3}
    with pytest.raises(Refusal, match="has 0 left"):
        pay(both, 3, {SPELL_POINTS: 27}, source=1)


def test_s4_mystic_arcanum_costs_no_points_and_cannot_upcast():
    warlock = sheet("warlock", 11)
    spent = pay(warlock, 6, spell="Circle of Death")
    assert spell_points_left(warlock, spent) == 21
    with pytest.raises(Refusal, match="already cast"):
        pay(warlock, 6, spent, spell="Circle of Death")
    with pytest.raises(Refusal, match="highest spell level is 5"):
        pay(warlock, 6, spell="Blight")


def test_s4_monsters_use_the_dmg_pool():
    assert pay(MAGE, 5, {SPELL_POINTS: 50}) == {SPELL_POINTS: 7}
    with pytest.raises(Refusal, match="has 6 left"):
        pay(MAGE, 5, {SPELL_POINTS: 51})


def test_s4_an_innate_spell_draws_on_its_own_counter():
    tiefling = add_counter(
        add_spell(build("fighter", 5), "darkness", built_in()),
        "DARKNESS",
        1,
        "long rest",
        built_in(),
    )
    caster = sheet_of(tiefling, ALL_ON)
    assert pay(caster, 2, spell="Darkness") == {"Darkness": 1}
    with pytest.raises(Refusal, match="no use of Darkness left"):
        pay(caster, 2, {"Darkness": 1}, spell="Darkness")


def test_s4_switched_off_gives_slots():
    wizard = sheet("wizard", 5, SLOTS)
    assert [most(wizard)[f"Level {level} slots"] for level in (1, 2, 3)] == [4, 3, 2]
    assert SPELL_POINTS not in most(wizard)
    assert pay(wizard, 3, rules=SLOTS) == pay(MAGE, 3, rules=SLOTS) == {"Level 3 slots": 1}
    with pytest.raises(Refusal, match="no level 3 slots left"):
        pay(wizard, 3, {"Level 3 slots": 2}, rules=SLOTS)
    assert most(sheet("paladin 5/fighter 1", rules=SLOTS))["Level 2 slots"] == 2


def test_s4_switched_off_casts_with_the_lowest_slot_left():
    wizard, warlock = sheet("wizard", 5, SLOTS), sheet("warlock", 5, SLOTS)
    drained = {"Level 1 slots": 4}
    assert level_cast(wizard, drained, wizard.spellcasting[0], 1, None, SLOTS) == 2
    assert level_cast(wizard, drained, wizard.spellcasting[0], 1, 1, SLOTS) == 1
    assert level_cast(warlock, {}, warlock.spellcasting[0], 1, None, SLOTS) == 3
    assert pay(warlock, 3, rules=SLOTS) == {"Pact slots": 1}
