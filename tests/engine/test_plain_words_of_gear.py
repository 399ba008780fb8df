"""Orders in plain words that name a magic item, a price, an amount or a spell's choice."""

import pytest

from rules.model import commands as c
from tests.support.fight import GM, Skirmish
from tests.support.plain_words import heard


@pytest.fixture(scope="module")
def opening():
    s = Skirmish()
    s.hero("Ana", "barbarian", 4, weapons="halberd, javelin", attack=("Halberd +1", 7, "1d10+5"))
    s.hero("Bo", "sorcerer", 4, spells="chromatic orb, toll the dead, fire bolt")
    s.hero("Cy", "monk", 4)
    s.hero("Di", "paladin", 4)
    s.hero("Ed", "cleric", 4)
    s.do(c.AddItem("wand of magic missiles", who="Bo"), GM)
    s.add("ogre", 2)
    return s.fight


@pytest.mark.parametrize(
    ("speaker", "words", "order"),
    [
        ("Ana", "hit ogre 1 with my halberd", "Halberd +1 → Ogre 1"),
        ("Ana", "hit ogre 1 with my magic halberd", "Halberd +1 → Ogre 1"),
        ("Ana", "hit ogre 1 with my +1 halberd", "Halberd +1 → Ogre 1"),
        ("Ana", "hit ogre 1 with my plain halberd", "Halberd → Ogre 1"),
        (
            "Bo",
            "zap ogre 1 with my wand using 3 charges",
            "level 3 Wand of Magic Missiles → Ogre 1",
        ),
        ("Bo", "wand at ogre 2, spend two charges", "level 2 Wand of Magic Missiles → Ogre 2"),
        ("Bo", "chromatic orb ogre 1 with fire", "level 1 Chromatic Orb → Ogre 1 (Fire)"),
        ("Bo", "chromatic orb ogre 1, cold damage", "level 1 Chromatic Orb → Ogre 1 (Cold)"),
        ("Bo", "toll ogre 1", "Toll the Dead → Ogre 1"),
        ("Cy", "spend a ki point for patient defense", "Patient Defense (bonus)"),
        ("Di", "lay on hands on Ana for 7", "Lay on Hands → Ana (Only 7 HP)"),
        ("Di", "lay on hands Ana 12 hp", "Lay on Hands → Ana (Only 12 HP)"),
        ("Ed", "channel divinity: turn undead", "Turn Undead"),
    ],
)
def test_the_words_are_read_as_they_were_meant(s, speaker, words, order):
    assert heard(s, speaker, words) == order


@pytest.mark.parametrize(
    ("speaker", "words"),
    [
        ("Ana", "throw my magic javelin at ogre 1"),
        ("Bo", "fire bolt ogre 1 using 2 charges"),
        ("Cy", "spend a ki point and hit ogre 1"),
        ("Ed", "channel divinity"),
    ],
)
def test_a_price_or_a_magic_that_fits_nothing_is_not_dropped(s, speaker, words):
    assert heard(s, speaker, words) == f"“{words}”"


def test_more_charges_than_a_wand_takes_are_refused(s):
    assert "takes 1 to 7" in s.refused(s.say, "Bo", "wand at ogre 1, 9 charges")


@pytest.mark.parametrize("what", ["lay on hands 7", "Lay on Hands, 7 hp", "lay on hands for 7"])
def test_lay_on_hands_gives_any_amount(s, what):
    s.hp("Ana", "-20")
    before = s["Ana"].hp
    s.do(c.UseFeature(what, "Ana"), s.player("Di"))
    s.round()
    assert (s["Ana"].hp - before, s["Di"].spent["Lay on Hands"]) == (7, 7)


@pytest.mark.parametrize("what", ["wand, 3 charges", "wand 3 charges", "wand level 3"])
def test_use_takes_charges_as_well_as_a_level(s, what):
    assert "level 3 Wand of Magic Missiles" in s.do(c.UseFeature(what, "Ogre 1"), s.player("Bo"))
