"""Whatever could change a number is applied or named, and one monster never spoils another."""

import json
import re
from pathlib import Path

import pytest

from bot.importers.monsters import read_monsters
from rules.model import Ability, Defence, Recharge, Resource, Size, Tag

FILES = Path(__file__).with_name("monster_files")
TOOLS = json.loads((FILES / "5etools.json").read_bytes())["monster"][0]
BITE = (
    "Bite. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 4 (1d6 + 1) cold damage."
)
NEWT = f"""Mud Newt
Small beast, unaligned
Armor Class 12
Hit Points 9 (2d6 + 2)
Speed 20 ft.
STR DEX CON INT WIS CHA
12 (+1) 14 (+2) 12 (+1) 2 (-4) 10 (+0) 4 (-3)
Challenge 1/4 (50 XP)
Actions
{BITE}
"""
SCORES = re.search(r"STR.*\n.*\n", NEWT)[0]
FRAMED = f"""{{{{monster,frame
## Mud Newt
*Small beast, unaligned*
___
**Armor Class** :: 12
**Hit Points** :: 9
**Speed** :: 20 ft.
___
|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|12 (+1)|14 (+2)|12 (+1)|2 (-4)|10 (+0)|4 (-3)|
___
**Challenge** :: 1/4 {{{{bonus **Proficiency Bonus** +2}}}}
### Actions
{BITE}
}}}}
"""
QUOTED = re.sub(r"(?m)^(?=.)", "> ", FRAMED.removeprefix("{{monster,frame\n").removesuffix("}}\n"))


def read(text):
    return read_monsters(text.encode())


def newt(old="", new=""):
    """Its sheet and notes, with some words changed."""
    assert old in NEWT
    (sheet,), left_out, notes = read(NEWT.replace(old, new, 1))
    assert not left_out
    return sheet, " ".join(notes)


def with_line(line):
    return newt("Challenge", f"{line}\nChallenge")


def test_a_plain_block_has_no_notes():
    assert newt()[1] == ""


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("Class 12", "Class 12 (15 with mage armor)", "“(15 with mage armor)” in its AC"),
        ("Class 12", "Class 12 + the spell's level", "in its AC"),
        ("Armor Class 12\n", "", "no AC, so 12"),
        ("9 (2d6 + 2)", "9 + 5 for each level", "“+ 5 for each level” in its hit points"),
        ("9 (2d6 + 2)", "half its master's", "no fixed HP, so 10"),
        ("Hit Points 9 (2d6 + 2)\n", "", "no fixed HP, so 10"),
        ("Speed 20 ft.\n", "", "no speed, so 30"),
        ("20 ft.", "20 ft. (fly 60 ft. in bat form)", "in bat form)” in its speed"),
        ("20 ft.", "20 ft.\nDamage Threshold 10", "Damage Threshold"),
        ("Small beast, unaligned\n", "", "no size, so Medium is used; it has no type, so humanoid"),
        ("14 (+2)", "14 (+4)", "its DEX of 14 gives +2, not the +4"),
        (SCORES, "Str 9 -1 1 Dex 14 Con 12 Int 2 Wis 10 Cha 4\n", "STR save has no sign, so +1"),
        ("Challenge 1/4 (50 XP)\n", "", "no CR, so 0"),
        ("(50 XP)", "(1,000 XP)", "the 50 of its CR, not 1,000"),
        ("(50 XP)", "(XP 50; PB +4)", "proficiency bonus is worked out as +2, not +4"),
        ("reach 5 ft., ", "", "Bite has no reach, so 5 feet"),
        ("4 (1d6 + 1)", "14 (1d6 + 1)", "Bite rolls 1d6 + 1, whose average is not the 14"),
        ("to hit", "to hit (with advantage in water)", "asked about Bite"),
        ("one target", "two targets", "asked about Bite"),
        ("Bite.", "Bite (1/Week).", "Bite's limit of “1/Week” is not counted"),
        ("Actions", "Slippery. It slips.\nActions", "the GM must run Slippery"),
        (
            "Actions",
            "Pack Tactics. It has advantage, and +2 to damage.\nActions",
            "of Pack Tactics, only what the SRD's version does",
        ),
        ("Actions", "Charge. If it moves, it hurts.\nActions", "of Charge, only"),
        ("Actions", "Regeneration. It regains 2 hit points in deep slime.\nActions", "of Regen"),
        (BITE, f"{BITE}\nReactions\nFlinch. It flinches.", "the GM must run Flinch Reaction"),
        (BITE, f"{BITE}\nLegendary Actions\nNip. It makes a bite attack.", "count, so 3 is used"),
        (BITE, f"Multiattack. It bites a lot.\n{BITE}", "the GM will be asked about Multiattack"),
        ("Actions", "Actions\nit spits for 2d6 acid", "the text from “it spits for 2d6 acid”"),
    ],
)
def test_what_is_not_applied_is_named(old, new, note):
    assert note in newt(old, new)[1]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("Saving Throws Dex +4 plus PB", "“plus PB” in its saving throws"),
        ("Saving Throws Dex, Con", "“Dex, Con” in its saving throws"),
        ("Skills Stealth +4 (+6 in mud), Cooking +3", "“(+6 in mud), Cooking +3” in its skills"),
        ("Senses heartsense 30 ft., passive Perception 10", "“heartsense 30 feet” in its senses"),
        ("Senses passive Perception 14", "passive Perception is worked out as 10, not 14"),
        ("Condition Immunities prone, dazed", "“dazed” in its condition immunities"),
        ("Languages Common\nMorale 8", "Morale 8"),
        ("Damage Vulnerabilities slashing from silvered weapons", "Vulnerable to slashing from"),
        ("Damage Resistances piercing from magical attacks", "Resistant to piercing from magical"),
        ("Damage Resistances fire 5", "Resistant to fire 5"),
        ("Condition Immunities charmed (while raging)", "“charmed (while raging)”"),
    ],
)
def test_a_line_that_is_not_applied_is_named(line, note):
    sheet, notes = with_line(line)
    assert note in notes
    assert not sheet.resistances + sheet.vulnerabilities
    assert "charmed" not in sheet.condition_immunities


@pytest.mark.parametrize(
    ("spells", "note"),
    [
        ("It casts these spells: At will: light", "no spell save DC, so 7 is used"),
        ("Its spell save DC 12. At will: light", "no spellcasting ability, so Charisma"),
        ("1/day each: fireball (at 5th level)", "fireball must be given a level"),
        ("2/day: sleep, web", "each spell under 2/day has that many uses"),
        ("At will: light 1/week: web", "1/week come back after a long rest"),
        ("It knows some spells.", "the GM must run Spellcasting"),
    ],
)
def test_what_a_list_of_spells_leaves_open_is_named(spells, note):
    assert note in newt("Actions", f"Spellcasting. {spells}\nActions")[1]


@pytest.mark.parametrize(
    ("old", "new", "field", "value"),
    [
        ("9 (2d6 + 2)", "1.200", "max_hp", 1200),
        ("9 (2d6 + 2)", "2d6 + 2 (11)", "max_hp", 11),
        ("20 ft.", "10 ft., 50 ft. fly", "speed", 50),
        ("20 ft.", "0 ft., fly 40 ft. (hover)", "speed", 40),
        ("20 ft.", "6 squares", "speed", 30),
        ("Small beast", "Huge droid", "type", "droid"),
        ("Small beast", "Large swarm of Tiny monstrosities", "type", "monstrosity"),
        ("Small beast", "Medium or Small Undead", "size", Size.MEDIUM),
        ("1/4 (50 XP)", "0,5", "cr", 0.5),
        ("Challenge", "Saving Throw Dexterity +5\nChallenge", "saves", {Ability.DEX: 3}),
        ("Challenge", "Immunities Fire, Prone\nChallenge", "immunities", (Defence("fire"),)),
        (
            "Challenge",
            "Resistances cold\nResistances fire from nonmagical attacks\nChallenge",
            "resistances",
            (Defence("cold"), Defence("fire", frozenset({Tag.MAGICAL}))),
        ),
        (
            "Bite.",
            "Bite (Recharge after a Short Rest).",
            "resources",
            (Resource("Bite", 1, Recharge.SHORT_REST),),
        ),
        (
            BITE,
            f"{BITE}\nLegendary Actions\nIt can take two legendary actions.\n"
            "Nip. It makes a bite attack.",
            "legendary_actions",
            2,
        ),
    ],
)
def test_other_ways_to_write_a_number_are_applied(old, new, field, value):
    sheet, notes = newt(old, new)
    assert (getattr(sheet, field), notes) == (value, "")


def test_damage_with_no_hit_before_it_is_all_dealt():
    sheet, notes = newt(". Hit: 4 (1d6 + 1) cold damage", " 4 (1d6 + 1) cold + 2 (1d4) fire")
    assert ([d.dice for d in sheet.actions[0].payloads[0].damage], notes) == (["1d6+1", "1d4"], "")


def test_attacks_need_no_heading():
    assert newt("Actions\n", "") == newt()


@pytest.mark.parametrize(
    ("fields", "note"),
    [
        ({"ac": [15, {"ac": 17, "condition": "in mud"}]}, "“17 in mud” in its AC"),
        ({"cr": {"cr": "5", "lair": "6"}}, "lair CR"),
        ({"cr": {"cr": "5", "xp": 99}}, "not 99"),
        ({"speed": {"walk": {"number": 9, "condition": "(40 ft. rolling)"}}}, "40 feet rolling"),
        ({"speed": {"walk": 9, "alternate": {"walk": [40]}}}, "alternate speeds"),
        ({"initiative": {"proficiency": 1}}, "“proficiency” in its initiative"),
        ({"passive": 20}, "passive Perception is worked out as 15, not 20"),
        ({"wis": None}, "no Wisdom, so 10"),
        ({"skill": {"other": [{"oneOf": {"arcana": "+3"}}]}}, "“other” in its skills"),
        ({"conditionImmune": [{"conditionImmune": ["prone"], "note": "in mud"}]}, "prone in mud"),
        ({"actions": [{"name": "Misspelt"}], "reactionNote": "3/round"}, "“actions” or “reaction"),
        ({"spellcasting": [{"name": "Wand", "charges": {"1": ["web"]}}]}, "“charges” spells"),
    ],
)
def test_a_5etools_field_that_is_not_applied_is_named(fields, note):
    assert note in read(json.dumps(TOOLS | fields)).notes[0]


def test_a_5etools_copy_of_a_copy_has_both_changes():
    copies = [
        {"name": "Elder", "_copy": {"name": "Old"}, "ac": [19], "reaction": None},
        {"name": "Old", "_copy": {"name": "Bog Warden"}, "hp": {"average": 120}},
        {"name": "Loop", "_copy": {"name": "Loop"}},
    ]
    (elder, _, _), (loop,), _ = read(json.dumps([*copies, TOOLS]))
    assert (elder.max_hp, elder.ac, elder.features) == (120, 19, ("regeneration",))
    assert "“Loop” was left out" in loop


STORIES = [
    "\n# The Mill\nThere are 3 rats here.",
    "\nThere are 3 rats here, and a creature that attacks anyone.",
    "\nThe Mill\n\nOld Stones. They were laid in 1204.",
    "\n## Habits\n***Shy.*** It hides.\n",
]


@pytest.mark.parametrize("block", [NEWT, FRAMED, QUOTED], ids=["plain", "framed", "quoted"])
@pytest.mark.parametrize("story", STORIES)
@pytest.mark.parametrize("above", ["", "# Chapter 2\n\n## Large Marsh Beasts\nThey bite.\n\n"])
def test_prose_around_a_block_changes_nothing(above, block, story):
    assert read(above + block + story).sheets == [newt()[0]]


@pytest.mark.parametrize("block", [NEWT, FRAMED], ids=["plain", "framed"])
@pytest.mark.parametrize("story", STORIES)
def test_prose_after_the_scores_changes_nothing(block, story):
    short = re.sub(r"(?s)(\(-3\)\|?\n).*damage\.\n", r"\1", block)
    (sheet,) = read(short + story).sheets
    assert (sheet.scores, sheet.speed, sheet.actions) == ((12, 14, 12, 2, 10, 4), 20, ())


def test_rules_outside_the_frame_are_named_and_not_added():
    (sheet,), _, (note,) = read(f"{FRAMED}\n## Trap\n### Actions\n{BITE.replace('Bite', 'Dart')}")
    assert sheet == newt()[0]
    assert "was left out" in note


def test_a_frame_may_go_on_over_the_page():
    split = FRAMED.replace("### Actions", "}}\n\\page\n{{monster,frame\n### Actions")
    assert read(split) == read(FRAMED)


@pytest.mark.parametrize(
    "top",
    [
        "## Mud Newt\n*Gnome Cook 2, Neutral*\nHP 9; str 12; dex 14; con 12.\n___",
        "# Beasts\n## Mud Newt",
        "# Beasts\n\nMud Newt",
        "Mud Newt\nMarsh dweller",
        "Mud Newt\nSmall beast, unaligned\nIt lives in the mud.",
        "Mud Newt\nBeast, unaligned",
        "[Back](index.md)\n\n**Mud Newt**\n*A marsh thing*",
    ],
)
def test_the_name_is_found_among_other_lines(top):
    sheet, _ = newt("Mud Newt\nSmall beast, unaligned", top)
    assert (sheet.name, sheet.max_hp, sheet.scores[0]) == ("Mud Newt", 9, 12)


@pytest.mark.parametrize("name", ["Huge Mud Newt", "Large Fire Elemental", "Dr. Newt", "Newt 2"])
@pytest.mark.parametrize("kind", ["\nSmall beast, unaligned", ""])
def test_a_name_may_look_like_something_else(name, kind):
    assert newt("Mud Newt\nSmall beast, unaligned", name + kind)[0].name == name


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("12 (+1) 14 (+2) ", "", "six ability scores"),
        (SCORES, "", "six ability scores"),
        ("14 (+2)", "140 (+2)", "Dexterity is 140"),
        ("Points 9", "Points 0", "HP must be"),
        ("Class 12", "Class 99", "AC must be"),
        ("1/4", "1/3", "not a challenge rating"),
        (BITE, "Nod. It nods.\n" * 61, "over 60 traits"),
    ],
)
@pytest.mark.parametrize("gap", ["", "\n"])
def test_one_bad_block_leaves_the_others_whole(old, new, cause, gap):
    bad = NEWT.replace("Mud", "Bad").replace(old, new, 1)
    (first, last), (fault,), notes = read(gap.join([NEWT, bad, NEWT.replace("Mud", "Fen")]))
    assert (first, last.name, last.actions, notes) == (newt()[0], "Fen Newt", first.actions, [])
    assert re.match(f"“Bad Newt” was left out.*{cause}", fault)


@pytest.mark.parametrize("line", ["Armor Class 12\n", "Hit Points 9 (2d6 + 2)\n"])
def test_a_block_with_a_line_missing_does_not_join_the_one_before(line):
    first, second = read(NEWT + NEWT.replace("Mud", "Fen").replace(line, "")).sheets
    assert (first, second.name) == (newt()[0], "Fen Newt")


def test_blocks_with_no_actions_stay_apart():
    bare = NEWT.partition("Challenge")[0]
    sheets = read(bare + bare.replace("Mud", "Fen").replace("Points 9", "Points 7")).sheets
    assert [(sheet.name, sheet.max_hp) for sheet in sheets] == [("Mud Newt", 9), ("Fen Newt", 7)]


def test_one_bad_5etools_monster_leaves_the_others_whole():
    bad = [None, {"str": 3}, {"name": "Shade", "cr": "1"}, TOOLS | {"name": "Ox", "str": 99}]
    (sheet,), left_out, _ = read(json.dumps({"monster": [*bad, TOOLS]}))
    assert sheet.name == "Bog Warden"
    causes = ["Monster 1.*no name", "Monster 2.*no name", "Shade.*no ability", "Ox.*Strength is 99"]
    assert all(re.search(cause, fault) for cause, fault in zip(causes, left_out, strict=True))


def test_tremorsense_is_played_and_so_is_not_named():
    sheet, notes = with_line("Senses tremorsense 30 ft., passive Perception 10")
    assert sheet.senses.tremorsense == 30
    assert "senses" not in notes
