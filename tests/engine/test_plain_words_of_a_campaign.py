"""Messages of a campaign that were once misread, or not read."""

import pytest

from bot.importers.monsters import read_monsters
from rules.model import Kind
from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground
from tests.support.plain_words import heard

SPELLS = "fire bolt, counterspell, scorching ray, chromatic orb, healing word"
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
    s.hero(
        "Hest",
        "sorcerer",
        6,
        at="C8",
        spells=SPELLS,
    )
    s.add("goblin", 3, at="H4,H6,H8")
    s.hero("Krusk", "paladin", 5, at="G10", weapons="warhammer")
    s.add("ogre", at="L10")
    s.add("thug", at="H11")
    s.add("scout", at="Q2")
    s.do(c.AddItem("holy water", who="Krusk"))
    s.hp("Hest", "-15")
    s.do(c.AddMonsters(read_monsters(QUEEN.encode()).sheets[0], at="E6"))
    s.condition("Goblin 1", "asleep")
    s.condition("Goblin 3", "asleep")
    return s.fight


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
        (
            "Quill",
            "one arrow for the ogre and one for the thug",
            "Longbow → Ogre, Longbow → Thug",
        ),
        ("Quill", "shoot the ogre to break his concentration", "Longbow ×2 → Ogre"),
        ("Quill", "I run and hide behind krusk", "move toward Krusk; Hide"),
        ("Krusk", "rush the ogre and knock his teeth in", "Warhammer ×2 → Ogre"),
        ("Krusk", "stick with hest and keep him alive", "move toward Hest"),
        (
            "Krusk",
            "heal hest for 12 with lay on hands",
            "Lay on Hands → Hest (Only 12 HP)",
        ),
        ("Krusk", "holy water at the thug", "Holy Water (flask) → Thug"),
        ("Hest", "bring krusk back up with healing word", "level 1 Healing Word → Krusk (bonus)"),
        ("Hest", "orb of acid on the ogre", "level 1 Chromatic Orb → Ogre (Acid)"),
        ("Hest", "lightning orb at the ogre", "level 1 Chromatic Orb → Ogre (Lightning)"),
        (
            "Hest",
            "scorching ray, split between the thug and the ogre",
            "level 2 Scorching Ray → Thug ×2 and Ogre",
        ),
        ("Quill", "an arrow each for the ogre and the thug", "Longbow → Ogre, Longbow → Thug"),
        ("Quill", "shoot the ogre once and the thug once", "Longbow → Ogre, Longbow → Thug"),
        ("Quill", "shoot the goblin that is standing", "Longbow ×2 → Goblin 2"),
        (
            "Quill",
            "hunter's mark on the ogre, two arrows",
            "level 1 Hunter's Mark → Ogre (bonus); Longbow ×2 → Ogre",
        ),
        ("Krusk", "go get that ogre", "Warhammer ×2 → Ogre"),
        (
            "Krusk",
            "ready my hammer for the ogre",
            "Ready: when Ogre comes within reach, Warhammer ×2 → Ogre",
        ),
        ("Krusk", "go stand by the ogre", "move toward Ogre"),
        (
            "Hest",
            "healing word on krusk and step behind him",
            "level 1 Healing Word → Krusk (bonus); move toward Krusk",
        ),
        ("Thug", "mace krusk", "Mace ×2 → Krusk"),
        ("Thug", "mace krusk once", "Mace → Krusk"),
        ("Scout", "shoots hest", "Longbow ×2 → Hest"),
        (
            "Goblin 2",
            "keeps its distance and shoots hest",
            "move away from Hest, Krusk and Quill; Shortbow → Hest (moving first)",
        ),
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


def test_the_level_of_the_biggest_smite_is_asked_for(s):
    assert "which level" in s.refused(s.say, "Krusk", "hit the thug, biggest smite I have")


def test_one_who_is_excepted_is_not_the_target(s):
    s.say("Quill", "shoot anything but the queen")
    aimed = {key for deed in s["Quill"].order.deeds for key in deed.targets}
    assert aimed
    assert s["Mire Queen"].id not in aimed


def test_a_walk_before_a_wait_is_not_what_is_readied(s):
    s.say("Krusk", "walk up to the ogre and wait for it to attack")
    assert s["Krusk"].order.trigger is None


def test_a_run_at_one_of_several_goes_to_the_one_that_is_struck():
    s = Skirmish()
    s.hero("Ana")
    s.add("goblin", 2)
    s.condition("Goblin 1", "asleep")
    s.say("Ana", "I run at the closest goblin and swing my sword")
    assert "Ana → Goblin 2: " in s.resolve()


@pytest.mark.parametrize(("edition", "order"), [("2014", "Help → Bo"), ("2024", "Help → Ogre")])
def test_help_against_a_foe_goes_where_the_edition_makes_it_count(edition, order):
    s = Skirmish(edition=edition)
    s.hero("Ana")
    s.hero("Bo")
    s.add("ogre")
    assert heard(s, "Ana", "help Bo against the ogre") == order


def test_an_order_that_is_all_in_brackets_replaces_the_standing_one():
    fight = Skirmish()
    fight.hero("Ana")
    fight.add("orc")
    fight.declare("Ana", "dodge")
    assert "Longsword → Orc" in fight.say("Ana", "((so I hit the orc with my longsword))")
