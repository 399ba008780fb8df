import pytest

from rules.content import customised, monster
from rules.model import Damage
from rules.refusals import Refusal


def attack(typed):
    return customised(monster("ogre"), attack=typed).actions[0]


def test_nothing_given_changes_nothing():
    assert customised(monster("ogre")) == monster("ogre")


def test_each_override_is_final():
    sheet = customised(monster("ogre"), name=" Grum ", hp=80, ac=0, scores="3 4 5 6 7 8", cr="9")
    assert (sheet.name, sheet.max_hp, sheet.ac, sheet.cr, sheet.proficiency) == (
        "Grum",
        80,
        0,
        9,
        4,
    )
    assert (sheet.scores, sheet.actions) == ((3, 4, 5, 6, 7, 8), monster("ogre").actions)


def test_an_attack_replaces_attacks_and_multiattack_but_not_a_breath():
    sheet = customised(monster("young red dragon"), attack="Slam +9 2d8+5")
    assert [action.name for action in sheet.actions] == ["Slam", "Fire Breath"]
    slam = sheet.actions[0]
    assert (slam.attack_bonus, slam.reach, slam.payloads[0].damage) == (9, 5, (Damage("2d8+5"),))


@pytest.mark.parametrize(
    ("typed", "distances"),
    [
        ("Pike +3 1d10 reach 10 ft.", (10, 0, 0)),
        ("Bow +3 1d8 range 80/320 piercing", (0, 80, 320)),
        ("Spear +3 to hit, 1d6, reach 5, range 20", (5, 20, 0)),
    ],
)
def test_reach_and_range(typed, distances):
    action = attack(typed)
    assert (action.reach, action.range, action.long_range) == distances


def test_several_types_of_damage():
    action = attack("Hot Poker −1 1d4 − 1 Piercing plus 2d6 fire damage")
    assert (action.name, action.attack_bonus) == ("Hot Poker", -1)
    assert [part.type for part in action.payloads[0].damage] == ["piercing", "fire"]


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ({"hp": 0}, "HP must be"),
        ({"ac": 99}, "AC must be"),
        ({"name": " "}, "empty"),
        ({"attack": "Slam"}, "not an attack"),
        ({"attack": "Slam 2d8+5"}, "not an attack"),
        ({"attack": "Slam +9 2d8 slashng"}, "“slashng” is not a damage type"),
        ({"attack": "Slam +9 99999d8"}, "dice"),
    ],
)
def test_a_bad_override_is_refused(override, cause):
    with pytest.raises(Refusal, match=cause):
        customised(monster("ogre"), **override)
