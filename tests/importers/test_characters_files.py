"""Our own format, and files that are odd, broken or unknown."""

import copy
import json
import random
from dataclasses import replace
from fractions import Fraction

import pytest

from bot.importers.characters import export_character, read_character
from rules.characters import (
    Options,
    SpellGrant,
    add_attack,
    add_counter,
    add_spell,
    create,
    sheet_of,
)
from rules.model import Ability, Choice, Effect, HouseRules, Vitals
from rules.packs import built_in
from rules.refusals import Refusal
from tests.support.character_files import (
    arrival,
    beyond,
    beyond_class,
    effect,
    foundry,
    item,
    stats,
)

VERSION_1 = """{"format": "wego-character", "version": 1, "xp": "1925/2", "wounds": 9,
"build": {"name": "Ana", "classes": [{"name": "fighter", "level": 3, "subclass": "champion"}],
"size": 2, "hp": 30, "saves": ["Wisdom"], "counters": [{"name": "Luck", "most": 3}],
"attacks": [{"name": "Pike", "bonus": 5, "damage": "1d10+3", "tags": ["heavy"]}]},
"spent": {"Luck": 1}, "conditions": [{"name": "exhaustion", "amount": 2}]}"""


def own():
    return json.loads(VERSION_1)


def test_an_export_comes_back_exactly():
    options = Options(name="Zoë 🗡️", classes="fighter+wizard", level=5, points="formula", hp=51)
    build = add_spell(create(options, HouseRules()), "Web, Fly", built_in())
    build = add_counter(
        add_attack(build, "Sling", 4, "1d4+2 [fire]", 30, built_in()),
        "Luck",
        3,
        "short rest",
        built_in(),
    )
    build = replace(build, grants=(SpellGrant("Web", Ability.WIS, True, 3),), usual_options=False)
    build = replace(build, species="hill dwarf")
    vitals = Vitals(7, 3, {"Luck": 2}, (Effect("poisoned", lasts=4),), {"Shield": Choice.NEVER})
    data = export_character(build, Fraction(91_001, 7), vitals)
    back = read_character(data)
    assert (back.build, back.xp, back.vitals) == (build, Fraction(91_001, 7), vitals)
    assert export_character(back.build, back.xp, back.vitals) == data


@pytest.mark.parametrize("make", [beyond, foundry])
def test_an_imported_character_survives_an_export(make):
    first = arrival(make())
    assert (
        read_character(export_character(first.build, first.xp, first.vitals)).build == first.build
    )


def test_a_running_spell_stays_behind():
    held = Vitals(effects=(Effect("bless", source=4, casting=9), Effect("paralyzed", casting=2)))
    data = export_character(arrival(own()).build, Fraction(900), held)
    assert read_character(data).vitals == Vitals()


def test_version_1_stays_readable():
    ana = read_character(VERSION_1.encode())
    assert (ana.build.hp, ana.build.attacks[0].damage, ana.xp) == (30, "1d10+3", 962.5)
    assert ana.vitals == Vitals(9, 0, {"Luck": 1}, (Effect("exhaustion", amount=2),))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_however_it_was_saved_it_reads_the_same(encoding):
    text = json.dumps(beyond(), indent=1, ensure_ascii=False).replace("\n", "  \r\n")
    assert read_character(text.encode(encoding)) == arrival(beyond())


@pytest.mark.parametrize("make", [beyond, foundry])
@pytest.mark.parametrize("spelling", [float, str])
def test_numbers_may_have_a_point_or_be_text(make, spelling):
    assert arrival(json.loads(json.dumps(make()), parse_int=spelling)) == arrival(make())


@pytest.mark.parametrize("make", [beyond, foundry, own])
def test_a_wrapped_character_reads_the_same(make):
    for wrapped in ({"actor": make()}, {"actors": [make()]}, [{"data": {"character": make()}}]):
        assert arrival(wrapped) == arrival(make())


def with_build(**changes):
    return own() | {"build": own()["build"] | changes}


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ([1, 2], "a list, not one character"),
        ({"name": "Ana"}, "not a character that the bot can read"),
        ({"monster": []}, "/fight import"),
        ({"name": "Tick", "strPoints": 8, "cr": "1/4"}, "monsters, not a character"),
        ({"data": {"stats": [], "challengeRatingId": 3}}, "monsters, not a character"),
        (item("weapon", "Brand", equipped=True), "a Foundry “weapon”, not a character"),
        (foundry(_stats={"systemId": "pf2e"}), "“pf2e”, not for dnd5e"),
        ({"systemId": "sw5e", "actor": foundry()}, "“sw5e”, not for dnd5e"),
        ({"actors": [foundry(), foundry()]}, "a list, not one character"),
        ({"character": {"name": "Ana", "attribs": []}}, "looks like Roll20's"),
        ({"name": "Ana", "classes": [], "stats": {}}, "not a character that the bot can read"),
        ({"success": False, "data": {"errorCode": "x"}}, "Make the character public"),
        (beyond(classes=[]), "“classes” has too few entries"),
        (beyond(classes=[beyond_class("Fighter", 99)]), "“classes.0.level” is out of range"),
        (beyond(feats=[{"definition": {"name": "A"}}] * 2001), "“feats” has over 2,000 entries"),
        (beyond(classes=[beyond_class("Bard", 20), beyond_class("Monk", 1)]), "no level 21"),
        (beyond(stats="high"), "“stats” holds the wrong kind of value"),
        (beyond(stats=stats(15, 14)), "lacks ability scores"),
        (beyond(baseHitPoints=None), "“baseHitPoints” is missing"),
        (beyond(inventory=[{}] * 2001), "“inventory"),
        (foundry(type="npc"), "not a player character"),
        (foundry(items=[]), "has no class"),
        (foundry(items={"a": 1}), "“items” holds the wrong kind of value"),
        (
            foundry(
                effects=[effect("a", 1)] * 1500,
                items=[*foundry()["items"], item("feat", "A", *[effect("a", 1)] * 501)],
            ),
            "2,000 effects",
        ),
        (own() | {"version": 2}, "newer WEGO"),
        (own() | {"xp": "1/0"}, "“xp”"),
        (own() | {"conditions": [{"name": "haste"}]}, "“conditions.0.name”"),
        (with_build(hp=-4), "HP is -4"),
        (with_build(max_hp=30), "“build.max_hp” is not a field"),
        (with_build(spells=["Frost Waltz"]), "no spell called"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(raw, cause):
    with pytest.raises(Refusal, match=cause):
        arrival(raw)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Ana, fighter 3", "not JSON"),
        (b"%PDF-1.7", "a PDF, which the bot cannot read"),
        (b"<?xml version='1.0'?><character/>", "XML, which the bot cannot read"),
        (VERSION_1.encode()[:90], "breaks at line 2"),
        (b" " * (10 * 1024 * 1024 + 1), "10 MB"),
    ],
    ids=["empty", "prose", "pdf", "xml", "cut short", "oversized"],
)
def test_what_is_not_json_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_character(data)


JUNK = [
    None,
    "",
    " ",
    "x",
    "(",
    "@mod",
    "1/0",
    "9" * 400,
    "é" * 90,
    "\u200b",
    0,
    -1,
    21,
    10**30,
    1.5,
    True,
    [],
    {},
    [[]],
    [None],
    {"a": 1},
]


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


def busy_foundry():
    damage = {"parts": [["1d6 + @mod", "fire"], ["2", None]]}
    return foundry(
        item("weapon", "Brand", damage=damage, properties=["thr"], range={"value": 20}),
        item("feat", "Ward", effect("attributes.ac.bonus", "+1"), uses={"max": "2", "per": "sr"}),
        item("spell", "Light", uses={"max": "1"}),
    )


@pytest.mark.parametrize("make", [beyond, busy_foundry, own])
def test_a_mangled_file_gives_a_sheet_or_a_refusal(make):
    chance, outcomes = random.Random(5), set()
    for _ in range(400):
        raw = make()
        for node, key in chance.sample(list(places(raw)), chance.randint(1, 3)):
            node[key] = copy.deepcopy(chance.choice(JUNK))
        try:
            build = arrival(raw).build
        except Refusal:
            outcomes.add("refused")
        else:
            assert sheet_of(build, HouseRules()).max_hp > 0
            outcomes.add("read")
    assert outcomes == {"read", "refused"}
