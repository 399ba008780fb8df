"""Where a player may put a creature, and what gives way to it."""

import pytest

from rules.model import MAX_CREATURES
from rules.model import commands as c
from tests.support.fight import Skirmish

TWO_ROOMS = "###########\n#....#....#\n#....{}....#\n#....#....#\n###########"


def two_rooms(between="S"):
    s = Skirmish(TWO_ROOMS.format(between))
    s.add("lich", at="J3", name="Boss")
    return s


@pytest.mark.parametrize("between", "S+=#")
@pytest.mark.parametrize("first", [True, False])
def test_a_square_behind_a_door_is_the_gms_to_grant(between, first):
    s = two_rooms(between)
    if not first:
        s.hero("Ana")
    assert "without opening a door" in s.refused(s.hero, "Bo", at="H2")
    s.hero("Bo")
    s.do(c.Place("Bo", "H2"))
    s.hero("Cy", at="H3")
    assert (s.square("Bo"), s.square("Cy")) == ("H2", "H3")


def test_a_square_beyond_an_open_door_is_the_players_to_choose():
    s = two_rooms("/")
    s.hero("Bo", at="H2")
    assert s.square("Bo") == "H2"


def test_a_hidden_creature_steps_aside_and_only_the_gm_is_told():
    s = two_rooms()
    s.add("assassin", at="D3", hidden=True)
    s.hero("Bo", at="D3")
    assert (s.square("Bo"), s.square("Assassin")) == ("D3", "E3")
    assert s.heard_by("Bo") == "Bo joins the fight at D3."
    assert "Assassin, unseen, makes way for Bo and is at E3." in s.text


def test_a_full_room_does_not_spill_through_its_wall():
    s = two_rooms()
    s.hero("Ana", "druid", 9, at="B2", spells="Conjure Animals")
    s.declare("Ana", "conjure animals", "C3", level=5)
    s.round()
    wolves = [each for each in s.fight.creatures if each.summoned_by]
    assert len(wolves) == 11
    assert "Boss" not in s.heard_by("Ana")
    assert "no room" in s.refused(s.hero, "Bo")


def test_misty_step_into_a_door_does_not_come_out_beyond_it():
    s = two_rooms("+")
    s.hero("Ana", "wizard", 5, at="E3", spells="Misty Step")
    s.declare("Ana", "dodge", bonus="misty step to F3")
    assert "the spell fails" in s.round()
    assert s.square("Ana") == "E3"


def test_a_hidden_creature_does_not_hold_a_door_open():
    s = two_rooms("/")
    s.hero("Ana", at="E3")
    s.add("spy", at="F3", hidden=True)
    s.declare("Ana", "door", "F3")
    assert "closes the door" in s.round()
    assert s.fight.grid.fits(s["Spy"].space)


def test_a_renamed_monsters_number_skips_no_hidden_one():
    s = Skirmish()
    s.add("orc")
    s.add("orc", hidden=True)
    s.hero("Orc")
    assert [(x.name, bool(x.effects)) for x in s.fight.creatures] == [
        ("Orc", False),
        ("Orc 2", False),
        ("Orc 3", True),
    ]


def test_the_gm_is_warned_when_new_numbers_skip_a_hidden_creature():
    s = Skirmish()
    s.add("goblin", 2, hidden=True)
    s.add("goblin", 2)
    assert "gap for Goblin 1 and Goblin 2" in s.warnings


def test_the_hidden_do_not_count_toward_a_players_limit():
    s = Skirmish()
    s.add("rat", MAX_CREATURES - 1)
    s.add("spy", hidden=True)
    s.hero("Ana")
    assert "at most 300" in s.refused(s.hero, "Bo")
