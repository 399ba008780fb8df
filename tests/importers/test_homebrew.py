"""Homebrew files: our packs as people save them, and 5etools' spells, feats and items."""

import json
import random
from contextlib import suppress

import pytest

from bot.importers.homebrew import read
from rules.packs import BadPack, built_in, plain, read_pack, write_pack
from rules.refusals import Refusal
from tests.support.packs import damaged

PACK = """\
# Ana's "best" spell
[spell."café storm"]
level = 1
aliases = ["brew", "pour"]
text = "Say “boil”, and it's done."
push = -5
damage = { dice = "2d6", type = "fire" }
"""
CURLED = """\
# Ana’s “best” spell
[spell.“café storm”]
level\u00a0= 1
aliases = [“brew”, ‘pour’]
text = "Say “boil”, and it's done."
push = −5
damage = { dice = "2d6”, type = “fire” }
"""
SAVED = {
    "with a mark": PACK.encode("utf-8-sig"),
    "as UTF-16": PACK.replace("\n", "\r\n").encode("utf-16"),
    "by old Notepad": PACK.encode("cp1252"),
    "on a phone": CURLED.encode(),
    "in a fence": f"```toml\n{PACK}```".encode(),
    "in two fences": f"```toml\n{PACK}```".replace("push", "```\n```toml\npush").encode(),
    "as JSON": json.dumps(plain(read_pack(PACK))).encode(),
}

LASH = {
    "name": "Brine Lash",
    "source": "OURS",
    "level": 2,
    "school": "V",
    "time": [{"number": 1, "unit": "bonus"}],
    "range": {"type": "point", "distance": {"type": "feet", "amount": 45}},
    "components": {"s": True},
    "duration": [
        {"type": "timed", "duration": {"type": "minute", "amount": 10}, "concentration": True}
    ],
    "classes": {"fromClassList": [{"name": "Druid", "source": "PHB"}]},
    "entries": [
        "One creature within range must make a Dexterity saving throw. It takes {@damage 3d6} cold "
        "damage on a failed save, or half as much damage on a successful one."
    ],
    "savingThrow": ["wisdom"],
}
RING = {"name": "Ring of Slate", "source": "OURS", "rarity": "rare", "entries": ["It is grey."]}
KNACK = {"name": "Sea Legs", "source": "OURS", "entries": ["Gulls adore you."]}
SCORES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)
TICK = {"name": "Tick", "size": ["T"], "type": "beast", "ac": [9], "hp": {"average": 4}, "cr": "0"}
TICK |= SCORES | {"speed": {"walk": 10}}


def imported(document, ruleset=None):
    return read(json.dumps(document).encode(), "brew.json", ruleset or built_in())


def only(document):
    [entry] = imported(document).pack.entries
    return entry


def said(document):
    return "\n".join(imported(document).remarks)


@pytest.mark.parametrize("filename", ["pack.toml", "message.txt"])
@pytest.mark.parametrize("how", SAVED)
def test_a_pack_reads_the_same_however_it_was_saved(how, filename):
    assert read(SAVED[how], filename, built_in()) == (read_pack(PACK), [], [])


def test_words_around_a_fence_are_named():
    found = read(f"Here you go\n```toml\n{PACK}```\nEnjoy".encode(), "a.txt", built_in())
    assert found.pack == read_pack(PACK)
    assert [remark[:6] for remark in found.remarks] == ["“Here ", "“Enjoy"]


def test_one_fault_refuses_the_whole_pack():
    with pytest.raises(BadPack, match=r"item\.rod, implies: there is no condition"):
        read(f'{PACK}[item.rod]\nimplies = "zzz"'.encode(), "a.toml", built_in())


def test_a_pack_that_changes_a_built_in_entry_says_so():
    assert read(b"[spell.fireball]\nrange = 30", "a.toml", built_in()).remarks == [
        "Fireball is built in. This changes `range`, and keeps the rest."
    ]


def test_a_spell_takes_its_heading_from_its_fields():
    spell = only({"spell": [LASH]})
    assert (spell.level, spell.school, spell.classes) == (2, "evocation", ("druid",))
    assert (spell.time, spell.range, spell.duration) == ("bonus action", 45, "10 minutes")
    assert spell.concentration
    assert not spell.verbal


def test_a_spells_text_outranks_a_wrong_tag():
    spell = only(LASH)
    assert (spell.save, spell.half) == ("dex", True)
    assert [(hurt.dice, hurt.type) for hurt in spell.damage] == [("3d6", "cold")]


def test_a_cone_starts_from_its_caster():
    spell = only(LASH | {"range": {"type": "cone", "distance": {"type": "feet", "amount": 15}}})
    assert (spell.range, spell.area.shape, spell.area.size) == ("self", "cone", 15)


@pytest.mark.parametrize(("raw", "kind"), [(LASH, "spell"), (RING, "item"), (KNACK, "feature")])
def test_one_object_or_a_bare_list_is_known_by_its_fields(raw, kind):
    assert only(raw).id == only([raw]).id == f"{kind}.{raw['name'].lower()}"


def test_tags_count_where_the_text_is_silent():
    tags = {"bonusAc": "+2", "resist": ["cold"], "charges": 3, "recharge": "dawn"}
    ring = only(RING | tags | {"reqAttune": "by a druid"})
    ac, cold = ring.modifiers
    assert (ac.on, ac.add.dice, cold.grant, cold.of) == (("ac",), 2, ("resistance",), ("cold",))
    assert (ring.uses[0].count.dice, ring.uses[0].recharge) == (3, "long rest")
    assert ring.attunement


def test_a_weapons_bonus_is_for_that_weapon_alone():
    [bonus] = only(RING | {"bonusWeapon": "+1", "baseItem": "mace|phb"}).modifiers
    assert (bonus.on, bonus.when[0].action) == (("attack", "damage"), ("ring of slate", "mace"))


def test_a_bonus_in_both_tag_and_text_counts_once():
    text = "While you wear this ring, you gain a {=bonusAc} bonus to AC."
    assert [m.add.dice for m in only(RING | {"bonusAc": "+2", "entries": [text]}).modifiers] == [2]


def test_a_tag_does_not_make_a_passing_bonus_last():
    text = "Whenever a comet is overhead, your AC rises by 2."
    assert not only(RING | {"bonusAc": "+2", "entries": [text]}).modifiers


def test_what_is_not_played_is_named():
    remarks = said(
        {"feat": [KNACK | {"ability": [{"con": 1}]}], "race": [{}, {}], "raceFluff": [{}]}
    )
    assert "does not import their kind: 2 “race”." in remarks
    assert "changes to ability scores of these: Sea Legs." in remarks
    assert "goes to the GM, as /homebrew show tells: Sea Legs." in remarks


def test_a_built_in_entry_is_kept_as_it_is():
    found = imported({"spell": [LASH | {"name": "FIREBALL"}, LASH]})
    assert list(found.pack.spell) == ["brine lash"]
    assert "Already built in" in found.remarks[0]
    assert found.remarks[0].endswith("FIREBALL.")


def test_of_two_with_one_name_the_first_is_read():
    twice = {"spell": [LASH, LASH | {"name": "Brine-lash", "level": 5}]}
    assert only(twice).level == 2
    assert "only the first time: Brine-lash." in said(twice)


def test_a_name_that_another_kind_has_is_marked():
    found = imported({"feat": [KNACK], "item": [RING | {"name": n} for n in ("Sea Legs", "Prone")]})
    assert [e.name for e in found.pack.entries] == ["Sea Legs", "Sea Legs (item)", "Prone (item)"]
    assert any(remark.startswith("Renamed") for remark in found.remarks)


def test_a_file_can_be_imported_again():
    document = {"spell": [LASH], "feat": [KNACK], "item": [RING | {"name": "Sea Legs"}]}
    first = imported(document)
    assert imported(document, built_in().layered(first.pack)) == first


def test_a_copy_needs_its_original_and_no_changes_to_its_text():
    def copy(name, /, **of):
        return {"name": name, "level": 4, "_copy": of}

    spells = [
        LASH,
        copy("Deep Lash", name="Brine Lash"),
        copy("Lost", name="Elsewhere"),
        copy("Itself", name="Itself"),
        copy("Changed", name="Brine Lash", _mod={"entries": "remove"}),
    ]
    found = imported({"spell": spells})
    assert [(s.level, s.range) for s in found.pack.entries] == [(2, 45), (4, 45)]
    assert found.remarks[0].endswith("Lost and Itself.")
    assert found.remarks[1].endswith("Changed.")


def test_a_faulty_entry_is_left_out_alone():
    document = {"spell": [LASH | {"name": "Odd", "level": 12}, 7, LASH]}
    assert only(document).name == "Brine Lash"
    assert "level from 0 to 9): Odd." in said(document)
    assert "no name): spell 2." in said(document)


def test_monsters_come_with_the_rest_or_alone():
    both = imported({"monster": [TICK], "spell": [LASH]})
    assert ([sheet.name for sheet in both.monsters], len(both.pack.spell)) == (["Tick"], 1)
    assert imported(TICK).monsters == both.monsters
    block = "Tick\nTiny beast\nArmor Class 9\nHit Points 4\nSpeed 10 ft.\nChallenge 0"
    block += "\nSTR 8 DEX 14 CON 10 INT 1 WIS 8 CHA 1"
    assert read(block.encode(), "tick.txt", built_in()).monsters[0].name == "Tick"


FOUNDRY = {"_id": "a", "name": "Zap", "type": "spell", "system": {}}


@pytest.mark.parametrize(
    ("cause", "content"),
    [
        ("Foundry compendium", f"{json.dumps(FOUNDRY)}\n{json.dumps(FOUNDRY)}".encode()),
        ("Foundry item in YAML", b"_id: a\nname: Zap\ntype: spell\nsystem:\n  level: 1"),
        ("/character import", {"format": "wego-character", "build": {}}),
        ("no format that the bot can read", {"colour": "red"}),
        ("no pack and no stat block.*/homebrew add", b"Zap\n1st-level evocation\nIt zaps."),
        ("Nothing was imported.*1 “class”", {"_meta": {}, "class": [{"name": "Cook"}]}),
        ("Nothing was imported. .*no spells", {"_meta": {}, "spell": []}),
        ("5,001 entries", {"feat": [KNACK] * 5001}),
        ("10 MB", b" " * (10 * 2**20 + 1)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_by_name(cause, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    with pytest.raises(Refusal, match=cause):
        read(data, "file", built_in())


@pytest.mark.parametrize("seed", range(6))
def test_a_damaged_file_is_refused_or_gives_a_sound_pack(seed):
    rng, arrived = random.Random(seed), 0
    tags = {"bonusAc": "+1", "bonusWeapon": 1, "resist": ["cold"], "charges": 2, "baseItem": "a"}
    copy = {"name": "Twin", "_copy": {"name": "Sea Legs"}}
    document = {"spell": [LASH], "item": [RING | tags], "feat": [KNACK, copy]}
    for _ in range(25):
        found = None
        with suppress(Refusal):
            found = imported(damaged(document, rng))
        if found:
            built_in().layered(read_pack(write_pack(found.pack)))
            arrived += 1
    assert arrived > 20
