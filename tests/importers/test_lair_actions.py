"""Lair actions, from each kind of file to the table."""

import json

import pytest

from bot.importers.monsters import read_monsters
from bot.ui.stat_blocks import reads_back
from rules.model import Speeds, Tag
from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground

INTRO = "On initiative count 20, the warden takes a lair action to cause one of these effects:"
MUD = (
    "Hot mud erupts from a point on the ground the warden can see within 120 feet of it. Each "
    "creature in a 10-foot-radius sphere centered on that point must make a DC 15 Dexterity "
    "saving throw, taking 7 (2d6) fire damage on a failed save, or half as much damage on a "
    "successful one."
)
TREMOR = (
    "A tremor shakes the lair in a 60-foot radius around the warden. Each creature other than the "
    "warden on the ground in that area must succeed on a DC 15 Dexterity saving throw or be "
    "knocked prone."
)
ODD = "The warden rearranges the tunnels within 100 feet of it, and each creature is lost."
SLAM = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 bludgeoning damage."
PASTED = f"""## Warden
*Large elemental, neutral*
Armor Class 15
Hit Points 200
Speed 20 ft., swim 40 ft., fly 10 ft. (hover)
STR 10 DEX 10 CON 10 INT 10 WIS 10 CHA 10
Challenge 5
### Actions
***Slam.*** {SLAM}
### Lair Actions
{INTRO}
- {MUD[:70]}
{MUD[71:]}
- {TREMOR}
- **Maze.** {ODD}
""".replace(f"{MUD[:70]}\n{MUD[71:]}", MUD.replace(" Each", "\nEach"))
TOOLS = {
    "monster": [
        {
            "name": "Warden",
            "size": ["L"],
            "type": "elemental",
            "ac": [15],
            "hp": {"average": 200},
            "cr": "5",
            "speed": {"walk": 20, "swim": 40, "fly": 10, "canHover": True},
            **dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10),
            "action": [{"name": "Slam", "entries": [SLAM]}],
            "legendaryGroup": {"name": "Bog"},
        }
    ],
    "legendaryGroup": [
        {
            "name": "Bog",
            "lairActions": [
                INTRO,
                {
                    "type": "list",
                    "items": [MUD, TREMOR, {"type": "item", "name": "Maze", "entry": ODD}],
                },
            ],
        }
    ],
}
OPEN5E = {
    "results": [
        {
            "name": "Warden",
            "slug": "warden",
            "document__slug": "own",
            "size": "Large",
            "type": "elemental",
            "armor_class": 15,
            "hit_points": 200,
            "challenge_rating": "5",
            "speed": {"walk": 20, "swim": 40, "fly": 10, "hover": True},
            **dict.fromkeys(
                ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 10
            ),
            "actions": [
                {"name": "Slam", "desc": SLAM},
                *(
                    {"name": name, "desc": text, "action_type": "LAIR_ACTION"}
                    for name, text in (("Hot Mud", MUD), ("Tremor Shakes", TREMOR), ("Maze", ODD))
                ),
            ],
        }
    ]
}


def warden(text=PASTED):
    (sheet,) = read_monsters(text.encode()).sheets
    return sheet


@pytest.mark.parametrize(
    "text", [PASTED, json.dumps(TOOLS), json.dumps(OPEN5E)], ids=["pasted", "5etools", "open5e"]
)
def test_lair_actions_and_every_speed_arrive(text):
    sheet = warden(text)
    lair = {a.name: a.needs_ruling for a in sheet.actions if Tag.LAIR in a.tags}
    assert lair == {"Hot Mud": False, "Tremor Shakes": False, "Maze": True}
    assert sheet.speeds == Speeds(walk=20, fly=10, swim=40, hover=True)
    assert reads_back(sheet)


def test_a_lair_that_the_file_lacks_is_noted():
    (note,) = read_monsters(json.dumps({"monster": TOOLS["monster"]}).encode()).notes
    assert "its lair actions are not in the file" in note


def lair():
    fight = Skirmish(open_ground(20, 8), reload=True)
    fight.hero(at="B4", hp=300)
    fight.do(c.AddMonsters(warden(), 1, "foes", "H4", False))
    return fight


def test_one_comes_beside_its_action_once_a_round_and_not_twice_running():
    fight = lair()
    assert "only one lair action" in fight.refused(
        fight.declare, "Warden", "hot mud, tremor shakes", "Ana"
    )
    fight.declare("Warden", "dodge", legendary="hot mud on Ana")
    fight.round()
    assert fight.wounds("Ana") > 0
    assert "two rounds in a row" in fight.refused(fight.declare, "Warden", "hot mud", "Ana")
    fight.round()
    fight.declare("Warden", "hot mud", "Ana")
    assert fight["Warden"].order


def test_fill_in_uses_those_that_need_no_ruling_unless_it_is_away_from_its_lair():
    fight, used = lair(), []
    for at_home in (True, True, False):
        fight.do(c.SetCreature("Warden", lair=at_home))
        fight.do(c.FillIn())
        used.append(
            {d.action for d in fight["Warden"].order.deeds} & {"Hot Mud", "Tremor Shakes", "Maze"}
        )
        fight.round()
        assert fight.prompt is None
    assert used == [{"Hot Mud"}, {"Tremor Shakes"}, set()]


def test_a_round_that_asks_for_none_is_not_stopped():
    fight = lair()
    fight.declare("Ana", "dodge")
    fight.declare("Warden", "dodge")
    fight.resolve(anyway=False)
    assert (fight.fight.round, fight.wounds("Ana")) == (2, 0)


def test_one_centred_elsewhere_is_aimed_and_a_tremor_misses_those_in_the_air():
    kelp = (
        "Kelp ensnares creatures in a 20-foot-radius sphere centered on a point in the lair "
        "that the warden can see. Each creature in that area must succeed on a DC 15 Strength "
        "saving throw or be restrained until initiative count 20 on the next round."
    )
    action = warden(f"{PASTED}- {kelp}").actions[-1]
    assert (action.name, action.range, action.needs_ruling) == ("Kelp Ensnares", 120, False)
    fight = lair()
    fight.add("hawk", side="party", at="C4")
    fight.do(c.SetCreature("Hawk", height=10))
    fight.d20(2)
    fight.declare("Warden", "tremor shakes")
    fight.resolve()
    assert (fight.conditions("Ana"), fight.conditions("Hawk")) == (("prone",), ())
