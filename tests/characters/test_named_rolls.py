"""A character's own names in a roll."""

import pytest

from rules.characters import sheet_of
from rules.characters.checking import MAX_ENTRIES
from rules.characters.named_rolls import roll_names, save_roll, spelt_out
from rules.dice import Dice, roll
from rules.refusals import Refusal
from tests.support.heroes import ALL_ON, build

ANA = build("cleric", 5, scores="16 8 14 10 19 12", weapons="mace, quarterstaff", shield=False)
SHEET = sheet_of(ANA, ALL_ON)
SAVED = save_roll(ANA, SHEET, "smash", "2d6+str with feeling", ALL_ON)


def dice_of(typed, hero=SAVED):
    return [each.dice for each in spelt_out(typed, hero, SHEET, ALL_ON)]


@pytest.mark.parametrize(
    "typed", ["1d20 str", "1d20 - str", "1d20+5 to hit+prof", "2d6[str]", "6#4d6kh3", "2 mace"]
)
def test_what_reads_as_dice_keeps_its_meaning(typed):
    assert dice_of(typed) == [typed]


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("1d20+str+prof to lift+dex", ["1d20+3[str]+3[prof] to lift+dex"]),
        ("1d20 + Strength - dex", ["1d20 + 3[str] - -1[dex]"]),
        ("(1d8[str]+level)*2", ["(1d8[str]+5[level])*2"]),
        ("mace+1d4 adv", ["1d20+6+1d4 adv", "1d6+3[bludgeoning]"]),
        ("quarterstaff (two hands) damage", ["1d8+3[bludgeoning]"]),
        ("guiding bolt", ["1d20+7", "4d6[radiant]"]),
        ("cure wounds", ["1d8+4"]),
        ("1d20+spell attack", ["1d20+7[spell attack]"]),
        ("insight", ["1d20+7+1[odd score] check"]),
        ("smash*2", ["(2d6+3[str])*2"]),
        ("2#smash", ["2#(2d6+3[str])"]),
    ],
)
def test_a_name_becomes_its_number_or_its_roll(typed, dice):
    assert dice_of(typed) == dice


def test_every_name_that_is_offered_rolls():
    for name in roll_names(SAVED, SHEET, ALL_ON):
        assert all(roll(dice, Dice(1)).totals for dice in dice_of(name))


@pytest.mark.parametrize(
    ("name", "dice", "cause"),
    [
        ("d20", "1d6", "already means"),
        ("Mace", "1d6", "already means"),
        ("a+b", "1d6", "plain words"),
        ("twice", "smash*2", "cannot use another"),
        ("odd", "1d6+luck", "luck"),
    ],
)
def test_a_roll_that_could_not_be_used_is_not_saved(name, dice, cause):
    with pytest.raises(Refusal, match=cause):
        save_roll(SAVED, SHEET, name, dice, ALL_ON)


def test_saved_rolls_have_a_limit():
    hero = ANA
    for number in range(MAX_ENTRIES):
        hero = save_roll(hero, SHEET, f"roll {number}", "1d6", ALL_ON)
    with pytest.raises(Refusal, match="at most 50 saved rolls"):
        save_roll(hero, SHEET, "one more", "1d6", ALL_ON)
