import json
import random
import re
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

from bot.importers.monsters import read_monsters
from rules.content import monster, monster_block, monster_names
from rules.dice import check_expression
from rules.model import Ability, Damage, Defence, Size, Tag
from rules.refusals import Refusal

FILES = Path(__file__).with_name("monster_files")
BOOK = (FILES / "book.txt").read_text(encoding="utf-8")
TOOLS = json.loads((FILES / "5etools.json").read_bytes())["monster"][0]
SCORES = re.search(r"STR DEX.*\n.*\n", BOOK)[0]


def read(text):
    sheets, left_out, notes = read_monsters(text.encode())
    return sheets, left_out + notes


def read_tools(*monsters):
    return read(json.dumps({"monster": monsters}))


def in_play(sheet):
    """A sheet without the words that it came from."""
    return replace(
        sheet,
        actions=tuple(replace(action, text="") for action in sheet.actions),
        traits=(),
    )


def wrapped(text, width):
    lines = (textwrap.fill(line, width, break_long_words=False) for line in text.splitlines())
    return "\n".join(lines)


def test_a_block_from_a_book():
    (sheet,), notes = read(BOOK)
    assert notes == []
    assert (sheet.name, sheet.size, sheet.type, sheet.cr) == ("Bog Warden", Size.LARGE, "plant", 5)
    assert (sheet.max_hp, sheet.ac, sheet.speed, sheet.blindsight) == (85, 15, 25, 30)
    assert sheet.scores == (18, 8, 16, 7, 14, 6)
    assert sheet.saves == {Ability.CON: 3, Ability.WIS: 3}
    assert sheet.skills == {"Perception": 3, "Stealth": 3}
    assert sheet.resistances[:2] == (
        Defence("cold"),
        Defence("bludgeoning", frozenset({Tag.MAGICAL})),
    )
    assert sheet.condition_immunities == ("blinded", "poisoned")
    assert sheet.features == ("regeneration", "parry reaction")
    assert sheet.spellcasting[0].spells == ("Druidcraft", "Entangle", "Fog Cloud")
    multiattack, root, gas, lash = sheet.actions
    assert multiattack.routines == (("Root", "Root"),)
    assert (root.attack_bonus, root.reach) == (7, 10)
    assert root.payloads[0].damage == (Damage("2d8+4", "bludgeoning"),)
    assert (gas.uses, gas.area.size) == ("Marsh Gas", 15)
    assert (sheet.legendary_actions, lash.legendary_price) == (2, 2)


@pytest.mark.parametrize("name", ["book.txt", "homebrewery.md", "revised.txt", "5etools.json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_format_gives_the_same_monster(name, encoding):
    text = (FILES / name).read_text(encoding="utf-8").replace("\n", " \r\n")
    (sheet,), _, notes = read_monsters(text.encode(encoding))
    assert (in_play(sheet), notes) == (in_play(read(BOOK)[0][0]), [])


PASTES = {
    "double spaced": BOOK.replace("\n", "\n\n"),
    "wrapped and double spaced": wrapped(BOOK, 50).replace("\n", "\n\n"),
    "quoted": textwrap.indent(BOOK, "> "),
    "colons": re.sub(r"(?m)^(Armor Class|Hit Points|Speed|Skills|Challenge)", r"\1:", BOOK),
    "values below labels": re.sub(r"(?m)^(Armor Class|Hit Points|Speed|Challenge) ", r"\1\n", BOOK),
    "a score a line": BOOK.replace(
        SCORES, "STR\n18 (+4)\nDEX\n8 (-1)\nCON\n16 (+3)\nINT\n7 (-2)\nWIS\n14 (+2)\nCHA\n6 (-2)\n"
    ),
    "scores in one line": BOOK.replace(SCORES, "Str 18, Dex 8, Con 16, Int 7, Wis 14, Cha 6\n"),
    "capitals": BOOK.replace("Bog Warden", "BOG WARDEN").replace("\nActions", "\nACTIONS"),
    "a broken word": BOOK.replace("4) bludgeoning", "4) bludgeon-\ning"),
    "ligatures": BOOK.replace("fire", "ﬁre").replace(" ft", "\u00a0ft"),
    "a page number": BOOK.replace("Reactions", "212\nReactions"),
    "a page above": f"Chapter 3\nThings in the marsh.\n\n{BOOK}",
    "an embedded picture": f"![map](data:{'a' * 9_000})\n\n{BOOK}",
    "hit points first": re.sub(r"(Armor Class.*\n)(Hit Points.*\n)", r"\2\1", BOOK),
    "feet as marks": BOOK.replace("25 ft.", "25'").replace("swim 40 ft.", "swim 40'"),
    "a speed with no unit": BOOK.replace("25 ft., swim 40 ft.", "25, swim 40"),
    "a speed in metres": BOOK.replace("25 ft., swim 40 ft.", "7,5 m, swim 12 m"),
    "a colon after Multiattack": BOOK.replace("Multiattack.", "Multiattack:"),
    "a dash after an attack": BOOK.replace("Root. ", "Root - "),
    "British": BOOK.replace("Armor", "Armour"),
    "a name on its own line": BOOK.replace("Root. ", "Root.\n"),
}


@pytest.mark.parametrize("paste", PASTES)
def test_however_it_is_pasted(paste):
    assert read(PASTES[paste]) == read(BOOK)


@pytest.mark.parametrize("aim", ["reach 10 ft.", "10 ft., one target. Hit:", "reach 10'. Hit:"])
def test_an_attack_line_may_be_abridged(aim):
    (sheet,), notes = read(BOOK.replace("reach 10 ft., one target. Hit:", aim))
    assert (in_play(sheet), notes) == (in_play(read(BOOK)[0][0]), [])


def test_wherever_its_lines_are_wrapped():
    clean = read(BOOK)
    assert [width for width in range(28, 90) if read(wrapped(BOOK, width)) != clean] == []


def printed(block):
    def section(title, entries):
        return [title, *(f"{entry.name}. {entry.text}" for entry in entries)] if entries else []

    lines = [
        block.name,
        f"{block.size.label} {block.type}",
        f"Armor Class {block.ac} ({block.armour})",
        f"Hit Points {block.hp}",
        "STR DEX CON INT WIS CHA",
        " ".join(map(str, block.scores)),
        f"Challenge {block.cr}",
        *section("Traits", block.traits),
        *section("Actions", block.actions),
        *section("Reactions", block.reactions),
        *section("Legendary Actions", block.legendary_actions),
    ]
    return "\n".join(lines)


def in_its_block(actions):
    """A shapechanger's way to its other records is in no one block."""
    return tuple(a for a in actions if not (a.forms and a.forms.named))


def test_the_whole_bestiary_survives_being_printed_in_columns():
    sheets, _ = read("\n".join(wrapped(printed(monster_block(n)), 55) for n in monster_names()))
    assert [sheet.name for sheet in sheets] == monster_names()
    differing = {
        sheet.name
        for sheet in sheets
        if in_play(sheet).actions != in_its_block(in_play(monster(sheet.name)).actions)
        or sheet.spellcasting != monster(sheet.name).spellcasting
    }
    assert differing == set()


def test_what_follows_a_block_is_left_out_with_a_note():
    after = "\nWardens grow slowly in old marshes.\nMythic Actions\nMud. The floor turns to mud."
    sheets, (note,) = read(BOOK + after)
    assert sheets == read(BOOK)[0]
    assert "Wardens grow slowly" in note
    assert "“Mythic Actions” was left out" in note


def test_the_notes_name_what_the_gm_must_do():
    text = BOOK.replace("druidcraft", "bog step").replace("Reactions", "Sing. It sings.\nReactions")
    assert read(text)[1] == [
        "Bog Warden: spells outside the SRD are only listed (bog step); "
        "the GM will be asked about Sing."
    ]


def test_a_trait_that_only_shares_a_name_takes_no_effect():
    traits = "Rage. It shouts.\nProne. It lies.\nInvisibility. It can hide.\nActions"
    assert read(BOOK.replace("Actions", traits, 1))[0][0].features == read(BOOK)[0][0].features


def test_a_repeated_name_is_read_once():
    sheets, (note,) = read(BOOK + BOOK.replace("Hit Points 85", "Hit Points 9"))
    assert [sheet.max_hp for sheet in sheets] == [85]
    assert "only the first" in note


def test_missing_numbers_are_assumed_and_said():
    (sheet,), (note,) = read_tools({k: v for k, v in TOOLS.items() if k not in ("ac", "hp", "cr")})
    assert (sheet.ac, sheet.max_hp, sheet.cr) == (9, 10, 0)
    assert re.search("no AC.*no fixed HP.*no CR", note)


@pytest.mark.parametrize(
    "fields",
    [
        {"size": "L", "type": "plant", "ac": 15, "hp": 85, "cr": 5, "speed": 25},
        {"ac": "15 (natural armor)", "hp": {"formula": "10d10+30"}, "speed": "25 ft.", "cr": "5"},
        {"ac": [{"ac": 15}], "hp": {"special": "85"}, "str": "18"},
        {"dex": 8.0, "cr": 5.0, "ac": [15.0], "speed": {"walk": 25.0}},
    ],
)
def test_5etools_fields_of_any_json_type(fields):
    walker = TOOLS | {"speed": {"walk": 25}}
    assert read_tools(walker | fields) == read_tools(walker)


def test_a_lone_monster_needs_no_list():
    assert read(json.dumps(TOOLS)) == read_tools(TOOLS)


def test_copies_come_from_the_file_or_the_srd():
    copies = [
        {"name": "Old Warden", "_copy": {"name": "Bog Warden"}, "hp": {"average": 120}},
        {"name": "Chief", "_copy": {"name": "Goblin", "_mod": {}}, "str": 15},
        {"name": "Stranger", "_copy": {"name": "Something Else"}},
    ]
    (_, old, chief), notes = read_tools(TOOLS, *copies)
    assert (old.max_hp, old.ac, chief.scores[:2]) == (120, 15, (15, 14))
    assert chief.actions == monster("goblin").actions
    assert re.search("“Stranger” was left out.*Chief: its changes", " ".join(notes))


REFUSED = {
    "holds no stat block": "Dear diary",
    "holds no monsters": '{"spell": [{"name": "Zap"}]}',
    "line 1": '// Mine\n{"monster": []}',
    "not valid JSON": '{"monster": [',
    "“Monster 1” was left out. It has no name": json.dumps({"monster": [{"str": 3}]}),
    "has no name": BOOK.split("\n", 2)[2],
    "six ability scores": BOOK.replace(SCORES, "STR DEX CON INT WIS CHA\n18 8 16\n"),
    "“Bog Warden” was left out. Strength is 180": BOOK.replace("18 (+4)", "180 (+4)"),
    "HP must be": BOOK.replace("Points 85", "Points 85,000,000"),
    "not a challenge rating": BOOK.replace("Challenge 5", "Challenge 77"),
    "over 800 monsters": json.dumps({"monster": [{"name": "A", "str": 1}] * 801}),
    "over 60 traits": BOOK + "Nod. It nods.\n" * 60,
    "lines": "a\n" * 50_001,
    "characters. Split": json.dumps({"monster": [TOOLS | {"trait": ["a" * 4_000] * 50}] * 11}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause])


def playable_or_refused(text):
    try:
        sheets, _ = read(text)
    except Refusal:
        return False
    for sheet in sheets:
        assert sheet.max_hp > 0
        for action in sheet.actions:
            assert 0 < len(action.name) <= 60
            assert all(check_expression(d.dice) for p in action.payloads for d in p.damage)
    return True


def test_shuffled_words_are_read_or_refused():
    chance = random.Random(1)
    spare = re.findall(r"\S+", printed(monster_block("kraken")) + BOOK) + list("\n().:²٣*")
    read_well = 0
    for _ in range(300):
        words = re.split(" ", BOOK)
        for _ in range(chance.randint(1, 12)):
            at = chance.randrange(len(words))
            words[at : at + chance.randint(0, 3)] = chance.sample(spare, chance.randint(0, 4))
        read_well += playable_or_refused(" ".join(words))
    assert read_well > 150


def test_any_json_value_in_any_field_is_read_or_refused():
    oddities = [None, True, -1, 1e300, 10**30, "", "²", "{@", [], [[]], [None], {}, {"entries": 3}]
    fields = [*TOOLS, "_copy"]
    outcomes = [
        playable_or_refused(json.dumps({"monster": [TOOLS | {field: value}]}))
        for field in fields
        for value in oddities
    ]
    assert 0 < sum(outcomes) < len(outcomes)


def test_the_manuals_example_is_read_whole():
    manual = (Path(__file__).parents[2] / "docs" / "monsters.md").read_text(encoding="utf-8")
    (sheet,), notes = read(re.search(r"```\n(Reed Stalker[^`]*)", manual)[1])
    assert (sheet.cr, sheet.actions[0].reach, notes) == (0.5, 10, [])
