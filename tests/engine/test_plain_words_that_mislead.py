"""Words that look like one order and mean another, or none."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground
from tests.support.plain_words import heard, offered


@pytest.fixture(scope="module")
def opening():
    s = Skirmish(open_ground(18, 12))
    s.hero("Kor", "barbarian", 5, at="G4", weapons="greataxe")
    s.hero("Lin", "monk", 5, at="G8", weapons="spear, dart")
    s.hero("Fen", "druid", 5, at="E6", spells="faerie fire, produce flame, hold person")
    s.hero("Sol", "sorcerer", 5, at="C8", spells="fire bolt, misty step")
    s.add("troll", at="H4")
    s.add("orc", at="H8")
    s.add("ogre", at="N10")
    s.do(c.AddItem("potion of healing", who="Kor"))
    return s.fight


HELD = "Ready: when Troll attacks, "


@pytest.mark.parametrize(
    ("who", "words", "order"),
    [
        ("Fen", "i'll cast fairy fire on the ogre", "level 1 Faerie Fire → Ogre"),
        ("Fen", "hold fairy fire until the troll attacks", f"{HELD}level 1 Faerie Fire → Troll"),
        ("Fen", "hold person the orc", "level 2 Hold Person → Orc"),
        ("Sol", "I hold fire bolt until the troll attacks", f"{HELD}Fire Bolt → Troll"),
        ("Sol", "cast a cantrip at the troll", "Fire Bolt → Troll"),
        ("Lin", "Lin's eyes dart left, then his spear darts into the orc.", "Spear ×2 → Orc"),
        ("Lin", "I dart forward and hit the orc with my spear", "Spear ×2 → Orc"),
        ("Lin", "dart the ogre", "Dart ×2 → Ogre"),
        ("Lin", "gotta dash", "Dash"),
        ("Lin", "ok gotta dash to C4", "move to C4; Dash"),
        ("Sol", "shuffle over to B5 and fire bolt the ogre", "move to B5; Fire Bolt → Ogre"),
        (
            "Sol",
            "shimmy to B5 and fire bolt the ogre",
            "move to B5; Fire Bolt → Ogre; “shimmy to B5”",
        ),
        (
            "Sol",
            "Sol fades and, with a Misty Step, is standing at B11.",
            "level 2 Misty Step → B11 (bonus)",
        ),
        ("Sol", "fire bolt whatever Kor is fighting", "Fire Bolt → Troll"),
        ("Kor", "*digs the healing potion from his belt and drains it*", "Potion of Healing"),
        ("Kor", "I pull the potion from my belt and drink it", "Potion of Healing"),
        ("Sol", "fire bolt the troll -- should stop its regen if I recall", "Fire Bolt → Troll"),
        (
            "Sol",
            "fire bolt the troll -- should it die, the ogre",
            "Fire Bolt → Troll; failing that, Ogre",
        ),
    ],
)
def test_the_words_are_read_as_they_were_meant(s, who, words, order):
    assert heard(s, who, words) == order


@pytest.mark.parametrize(
    "words",
    [
        "cast pixie fire on the ogre",
        "pixie fire the ogre",
        "zorp strike the ogre",
        "I hold zorp until the troll attacks",
    ],
)
def test_no_attack_is_guessed_in_place_of_an_unknown_name(s, words):
    assert heard(s, "Fen", words) == f"“{words}”"


@pytest.mark.parametrize("words", ["gotta dash, meeting in 5", "sorry, must dash, dentist"])
def test_a_goodbye_is_not_an_order(s, words):
    s.declare("Lin", "dodge")
    assert "order still stands: Dodge" in s.refused(s.say, "Lin", words)


def test_a_plain_weapon_is_offered_for_a_magic_one_that_is_not_carried(s):
    words = "hit the troll with my magic greataxe"
    assert heard(s, "Kor", words) == f"“{words}”"
    assert offered(s) == ["Greataxe ×2 → Troll"]


def test_the_flying_one_is_the_one_in_the_air(s):
    s.add("harpy", 2, at="K2, M2")
    s.do(c.SetCreature("Harpy 2", height=20))
    assert heard(s, "Sol", "fire bolt the flying one") == "Fire Bolt → Harpy 2"


def test_under_2024_a_smite_is_added_and_a_mastery_declined():
    s = Skirmish(edition="2024")
    s.hero("Gus", "paladin", 5, weapons="longsword")
    s.add("ogre")
    s.say("Gus", "hit the ogre with my longsword and smite, no mastery")
    assert {"divine smite", "no mastery"} <= set(s["Gus"].order.using)


@pytest.mark.parametrize(("edition", "pool"), [("2014", "Ki"), ("2024", "Focus")])
def test_an_answer_calls_a_monks_points_what_the_edition_does(edition, pool):
    s = Skirmish(edition=edition)
    s.hero("Lin", "monk", 5)
    assert f"Lin has {pool} points 5 of 5." in s.say("Lin", "how much ki is left?")
