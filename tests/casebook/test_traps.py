"""Traps and secret doors: read from words, found, walked round, sprung and disarmed."""

import pytest

from rules import views
from rules.model import commands as c
from tests.support.fight import GM, Skirmish, open_ground

DARTS = "Darts: DC 13 Dex save or 2d6 piercing damage. Find DC 14. Disarm DC 12."
CORRIDOR = "." * 12


def trapped(ground=CORRIDOR, text=DARTS, at="F1", classes="fighter", explore=True):
    fight = Skirmish(ground, reload=True)
    fight.hero("Ana", classes, at="A1")
    fight.do(c.SetTrap(at, text))
    if explore:
        fight.do(c.Explore())
    fight.faces(6, 3)
    return fight


def drawn(fight, viewer=None):
    return [zone.label for zone in views.map_view(fight.fight, viewer).zones]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (DARTS, "Darts at F1: hidden, DC 14 to find, DC 12 to disarm."),
        (DARTS, "Played: DC 13 Dexterity save, or 2d6 piercing damage. It springs once."),
        ("2d6 fire damage. It resets.", "Played: 2d6 fire damage. It resets."),
        ("2d6 fire damage", "Assumed: It takes DC 15 to find. It takes DC 15 to disarm."),
        ("20-foot pit", "Played: a fall of 20 feet."),
        ("10-foot pit: DC 12 Dex save or 1d6 bludgeoning damage.", "save, or 1d6 bludgeoning"),
        ("A 20-foot-deep pit.", "Played: a fall of 20 feet."),
        ("A hidden pit, 10 feet deep. DC 12 Dex save.", "Dexterity save, or a fall of 10 feet."),
        ("10 ft pit: DC 12 Dex save. Find DC 10.", "DC 12 Dexterity save, or a fall of 10 feet."),
        ("DC 12 Dex save or fall 30 feet, spot DC 11, disarm DC 9", "or a fall of 30 feet."),
        (
            "Needle: +8 to hit, 1d4 piercing damage, and the target must succeed on a DC 15 "
            "Constitution saving throw or be poisoned for 1 hour.",
            "+8 to hit; 1d4 piercing damage; DC 15 Constitution save, or poisoned",
        ),
        (
            "A creature that steps on the plate must make a DC 15 Constitution saving throw, "
            "taking 11 (2d10) poison damage on a failed save, or half as much damage on a "
            "successful one. A DC 17 Wisdom (Perception) check spots the plate.",
            "DC 17 to find, DC 15 to disarm.\nPlayed: DC 15 Constitution save, or 2d10 poison",
        ),
        ("DC 13 Dex save or 1d6 acid damage. A bell rings.", "For your ruling: A bell rings."),
        (
            "The statue asks a riddle.",
            "Nothing is played. It springs once.\nFor your ruling: The s",
        ),
    ],
)
def test_the_reply_says_what_is_played_and_what_is_left_to_the_gm(text, told):
    assert told in Skirmish(CORRIDOR).do(c.SetTrap("F1", text))


def test_a_trap_that_is_not_noticed_springs_once_and_ends_the_walk():
    fight = trapped()
    fight.d20(2)
    assert "Ana springs a trap at F1: Darts" in fight.say("Ana", "go to L1")
    assert (fight.square("Ana"), fight.wounds("Ana"), fight.fight.traps) == ("F1", 6, ())
    fight.undo()
    assert (fight.square("Ana"), fight.wounds("Ana"), len(fight.fight.traps)) == ("A1", 0, 1)


def test_a_save_can_halve_it_and_an_area_catches_bystanders():
    text = "Each creature within 10 feet makes a DC 13 Dex save, 4d6 fire damage, half on a success"
    fight = trapped(text=text)
    fight.hero("Bo", at="B1")
    fight.d20(2, 19)
    fight.say("Ana", "party to L1")
    assert (fight.wounds("Bo"), fight.wounds("Ana")) == (12, 6)


def test_a_pit_is_a_fall():
    fight = trapped(text="20-foot pit")
    fight.say("Ana", "go to L1")
    assert (fight.wounds("Ana"), fight.conditions("Ana")) == (6, ("prone",))


@pytest.mark.parametrize(("face", "wounds"), [(2, 0), (15, 3)])
def test_a_trap_can_attack(face, wounds):
    fight = trapped(text="+5 to hit, 1d6 piercing damage")
    fight.d20(face)
    fight.say("Ana", "go to L1")
    assert fight.wounds("Ana") == wounds


def test_what_was_not_read_goes_to_the_gm_alone_as_it_springs():
    fight = trapped(text="The statue asks a riddle.")
    assert "asks a riddle" in fight.say("Ana", "go to L1")
    assert "riddle" not in fight.heard_by("Ana")


def test_passive_perception_finds_it_in_time_and_then_it_is_drawn_and_walked_round():
    fight = trapped(open_ground(12, 2), classes="rogue")
    assert (drawn(fight), drawn(fight, GM)) == ([], ["Darts (hidden)"])
    assert "Ana finds a trap at F1: Darts" in fight.say("Ana", "go to L1")
    assert drawn(fight) == ["Darts"]
    fight.say("Ana", "go to L1")
    assert (fight.square("Ana"), fight.wounds("Ana")) == ("L1", 0)


def test_poor_light_costs_five():
    fight = trapped(classes="rogue")
    fight.do(c.SetLight("dim"))
    assert "springs" in fight.say("Ana", "go to L1")


def test_a_search_finds_what_passive_perception_would_miss():
    fight = trapped()
    fight.d20(18)
    assert "finds a trap" in fight.say("Ana", "I search for traps")
    assert fight.fight.seconds == 60
    assert "over a trap" in fight.refused(fight.say, "Ana", "go to L1")


@pytest.mark.parametrize(("face", "told"), [(15, "disarms"), (4, "still armed"), (1, "springs")])
def test_disarming_works_or_fails_or_springs_it(face, told):
    fight = trapped(classes="rogue")
    fight.say("Ana", "go to L1")
    fight.d20(face, 1)
    assert told in fight.say("Ana", "disarm the trap")
    assert bool(fight.fight.traps) == (told == "still armed")


def test_a_trap_springs_in_a_round_but_not_under_the_monsters_that_live_there():
    fight = trapped(open_ground(12, 3), at="C1:C3", explore=False)
    fight.add("orc", at="E3")
    fight.d20(2)
    fight.declare("Orc", move="A3")
    assert "springs" not in fight.resolve()
    fight.declare("Ana", move="E1")
    assert "Ana springs a trap" in fight.resolve()


def test_in_a_round_a_found_trap_is_walked_round():
    fight = trapped(open_ground(12, 2), at="D1", classes="rogue", explore=False)
    fight.declare("Ana", move="F1")
    assert "finds a trap" in fight.resolve()
    assert (fight.square("Ana"), len(fight.fight.traps)) == ("F1", 1)


@pytest.mark.parametrize("where", ["F1", "E1 east"])
@pytest.mark.parametrize(("classes", "words"), [("rogue", "go to E1"), ("fighter", "search")])
def test_a_secret_door_on_a_square_or_an_edge_is_found_and_then_opens(where, classes, words):
    fight = Skirmish(CORRIDOR)
    fight.do(c.EditMap(where, "S"))
    fight.hero("Ana", classes, at="A1")
    fight.do(c.Explore())
    assert "No way there" in fight.refused(fight.say, "Ana", "go to L1")
    fight.d20(18)
    assert "finds a secret door" in fight.say("Ana", words)
    fight.say("Ana", "go to L1")
    assert fight.square("Ana") == "L1"


def test_traps_are_listed_and_removed_by_the_gm_alone():
    fight = trapped()
    assert "Only the GM" in fight.refused(fight.do, c.ListTraps(), fight.player("Ana"))
    assert "Darts at F1" in fight.do(c.ListTraps())
    assert "no trap there" in fight.refused(fight.do, c.RemoveTrap("A1"))
    fight.do(c.RemoveTrap("F1"))
    assert "There are no traps" in fight.do(c.ListTraps())
