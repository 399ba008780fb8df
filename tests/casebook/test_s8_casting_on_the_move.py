"""S8: more than half speed, a mount or a ship takes a DC 10 Constitution save."""

import pytest

from rules.model.commands import SetCreature
from tests.support.fight import open_ground
from tests.support.spells import cast, duel, points_spent

SAVE = "to cast Magic Missile on the move"


def missile(face, **draft):
    fight = duel("Magic Missile", open_ground(), off=draft.pop("off", ()))
    fight.d20(face)
    return fight, cast(fight, "Magic Missile", **draft)


def test_s8_a_failure_wastes_the_action_and_spends_no_points():
    fight, story = missile(9, move="A8")
    assert f"{SAVE}: 9 + 0 = 9 against DC 10, failure" in story
    assert (fight.wounds("Dummy"), points_spent(fight)) == (0, 0)


def test_s8_a_10_casts_the_spell():
    fight, story = missile(10, move="A8")
    assert SAVE in story
    assert points_spent(fight) == 2


def test_s8_exactly_half_speed_is_safe():
    fight, story = missile(2, move="A7")
    assert SAVE not in story
    assert points_spent(fight) == 2


def test_s8_movement_declared_for_after_the_spell_counts():
    assert SAVE in missile(9, move="A8", first="act")[1]


@pytest.mark.parametrize("flag", ["riding", "aboard"])
def test_s8_a_rider_or_a_sailor_saves_without_moving(flag):
    fight = duel("Magic Missile")
    fight.do(SetCreature("Ana", **{flag: True}))
    fight.d20(9)
    assert SAVE in cast(fight, "Magic Missile")


def test_s8_a_bonus_action_spell_needs_no_save():
    fight = duel("Healing Word", open_ground())
    fight.d20(2)
    cast(fight, "Healing Word", "", move="A8")
    assert points_spent(fight) == 2


def test_s8_without_a_map_stepping_up_to_touch_is_safe():
    fight = duel("Cure Wounds")
    fight.dummy("Friend", side="party")
    fight.d20(2)
    assert "Friend regains" in cast(fight, "Cure Wounds", "Friend")


def test_s8_switched_off_moving_never_spoils_a_spell():
    fight, story = missile(2, move="A8", off=["S8"])
    assert SAVE not in story
    assert points_spent(fight) == 2
