"""Messages of a campaign that were once misread, or not read."""

import pytest

from bot.importers.monsters import read_monsters
from rules.model import Kind
from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground

QUEEN = """Mire Queen
Large monstrosity, neutral evil
Armor Class 16
Hit Points 110
Speed 30 ft.
STR 18 DEX 14 CON 16 INT 10 WIS 12 CHA 14
Challenge 7
Actions
Claw. Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 13 (2d8 + 4) slashing damage.
Legendary Actions
Lash. The queen makes one claw attack.
Lair Actions
On initiative count 20, the queen takes a lair action to cause one of these effects:
- Mud. One creature within 60 feet must succeed on a DC 13 Dexterity saving throw or be knocked prone.
"""  # noqa: E501


@pytest.fixture(scope="module")
def opening():
    s = Skirmish(open_ground(18, 12))
    s.hero("Quill", "ranger", 5, at="C4", weapons="longbow, rapier", spells="hunter's mark")
    s.hero("Hest", "sorcerer", 6, at="C8", spells="fire bolt, counterspell")
    s.add("goblin", 3, at="H4,H6,H8")
    s.add("ogre", at="L10")
    s.do(c.AddMonsters(read_monsters(QUEEN.encode()).sheets[0], at="E6"))
    s.condition("Goblin 1", "asleep")
    s.condition("Goblin 3", "asleep")
    return s.fight


@pytest.fixture
def s(opening):
    s = Skirmish()
    s.fight = opening
    return s


def heard(s, who, words):
    return s.say(who, words).splitlines()[0].partition(": ")[2]


@pytest.mark.parametrize(
    ("who", "words", "order"),
    [
        ("Quill", "shoot a sleeping goblin", "Longbow ×2 → Goblin 1"),
        ("Hest", "firebolt the goblin that's still awake", "Fire Bolt → Goblin 2"),
        (
            "Quill",
            "mark the ogre and put two arrows in it",
            "level 1 Hunter's Mark → Ogre (bonus); Longbow ×2 → Ogre",
        ),
        (
            "Quill",
            "put an arrow in each of goblin 1 and goblin 3",
            "Longbow → Goblin 1, Longbow → Goblin 3",
        ),
        ("Quill", "kite the ogre", "Longbow ×2 → Ogre; move away from Ogre"),
        ("Goblin 2", "gang up on hest", "Scimitar → Hest"),
        ("Mire Queen", "claws quill, lair action on hest", "Mud → Hest; Claw → Quill"),
        (
            "Mire Queen",
            "claw quill, legendary lash on hest",
            "Claw → Quill; Lash: Claw → Hest (legendary)",
        ),
    ],
)
def test_every_part_of_it_is_in_the_order(s, who, words, order):
    assert heard(s, who, words) == order


def test_a_legendary_action_by_itself_is_added_to_the_order(s):
    s.say("Mire Queen", "claw quill")
    assert heard(s, "Mire Queen", "legendary action on hest") == (
        "Claw → Quill; Lash: Claw → Hest (legendary)"
    )


def test_a_state_that_no_one_is_in_picks_no_one(s):
    s.say("Quill", "shoot the hexed goblin")
    assert s["Quill"].order is None
    assert any(event.kind is Kind.READING for event in s.events)


def test_a_reaction_alone_does_not_become_the_order(s):
    assert "needs no order" in s.say("Hest", "counterspell the queen if she casts")
    assert s["Hest"].order is None


def test_one_who_asks_is_told_that_they_are_dying(s):
    s.d20(1)
    s.hp("Hest", str(-s["Hest"].hp - 1))
    assert "and is dying" in s.say("Hest", "am I dead?")
