"""Open5e's books and replies, in both versions, and the zips that they come in."""

import json
import random
from contextlib import suppress
from zipfile import ZIP_BZIP2

import pytest

from bot.importers import archives
from bot.importers.homebrew import read
from bot.importers.monsters import read_monsters
from rules.model import Ability, Cost, Size, Tag
from rules.packs import built_in, read_pack, write_pack
from rules.refusals import Refusal
from tests.support import open5e as fen
from tests.support.open5e import book, creature, row, spell, zipped
from tests.support.packs import damaged

CLAW = {"name": "Claw", "desc": fen.CLAW.format("slashing")}
HEAD = {"name": "Fen Stalker", "armor_class": 14, "hit_points": 45}
FIRST = fen.SCORES | HEAD | {
    "size": "Large", "type": "Monstrosity", "challenge_rating": "2", "armor_desc": "natural armor",
    "constitution_save": 4, "wisdom_save": None, "senses": "blindsight 10 ft.",
    "damage_resistances": fen.RESISTS, "condition_immunities": "prone",
}  # fmt: skip
FIRST_LISTS = {
    "speed": {"swim": 40, "walk": 30},
    "skills": {"stealth": 3},
    "special_abilities": [{"name": "Pack Tactics", "desc": fen.PACK}],
    "actions": [CLAW, {"name": "Howl (Recharge 5-6)", "desc": fen.HOWL}],
    "reactions": None,
    "legendary_actions": [{"name": "Swipe (Costs 2 Actions)", "desc": fen.SWIPE}],
}
PACKED = {f"{key}_json": json.dumps(value) for key, value in FIRST_LISTS.items()}
SECOND = HEAD | {
    "key": "fen_stalker", "size": {"name": "Large"}, "type": {"name": "Monstrosity"},
    "challenge_rating": 2.0, "armor_detail": "natural armor", "ability_scores": fen.SCORES,
    "speed": {"walk": 30, "swim": 40, "unit": "feet"}, "blindsight_range": 10.0,
    "saving_throws": {"constitution": 4}, "skill_bonuses": {"stealth": 3},
    "resistances_and_immunities": {
        "damage_resistances_display": fen.RESISTS, "condition_immunities": [{"name": "Prone"}],
    },
    "traits": FIRST_LISTS["special_abilities"],
    "actions": [
        CLAW,
        {"name": "Howl", "desc": fen.HOWL,
         "usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5}},
        {"name": "Swipe", "desc": fen.SWIPE, "action_type": "LEGENDARY_ACTION",
         "legendary_action_cost": 2},
    ],
}  # fmt: skip
FIRST_SPELL = {
    "slug": "bog-burst", "name": "Bog Burst", "level": "2nd-level", "level_int": 2,
    "school": "Evocation", "dnd_class": "Wizard", "casting_time": "1 action", "range": "60 feet",
    "duration": "Instantaneous", "concentration": "no", "ritual": "no",
    "desc": fen.BURST.format("acid"), "higher_level": fen.HIGHER,
}  # fmt: skip


def imported(content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return read(data, "file", built_in())


def test_a_creature_is_put_together_from_a_books_files():
    (sheet,) = imported(book(creature())).monsters
    assert (sheet.max_hp, sheet.ac, sheet.cr, sheet.size) == (45, 14, 2, Size.LARGE)
    assert (sheet.scores, sheet.blindsight) == ((16, 12, 14, 6, 10, 8), 10)
    assert (sheet.saves, sheet.skills) == ({Ability.CON: 2}, {"Stealth": 2})
    assert {each.type: each.unless for each in sheet.resistances} == {
        "cold": set(),
        **{kind: {Tag.MAGICAL} for kind in ("bludgeoning", "piercing", "slashing")},
    }
    assert sheet.condition_immunities == ("prone",)
    assert "pack tactics" in sheet.features
    costs = [(each.name, each.cost) for each in sheet.actions]
    assert costs == [("Claw", Cost.ACTION), ("Howl", Cost.ACTION), ("Swipe", Cost.LEGENDARY)]
    assert not any(action.needs_ruling for action in sheet.actions)
    assert [resource.name for resource in sheet.resources] == ["Howl"]


@pytest.mark.parametrize(
    "content",
    [
        [row("api.monster", "s", **FIRST, **PACKED)],
        {"count": 1, "next": None, "results": [FIRST | FIRST_LISTS | {"slug": "s"}]},
        {"count": 1, "results": [SECOND]},
        SECOND,
        creature(),
    ],
    ids=["first file", "first reply", "second reply", "one record", "one file"],
)  # fmt: skip
def test_every_shape_gives_the_same_monster(content):
    assert imported(content).monsters == imported(book(creature())).monsters
    assert read_monsters(json.dumps(content).encode()).sheets == imported(content).monsters


@pytest.mark.parametrize("number", [float, str])
def test_whole_numbers_may_have_a_point_or_quotes(number):
    records = creature() + spell()
    assert imported(json.loads(json.dumps(records), parse_int=number)) == imported(records)


def test_every_shape_gives_the_same_spell():
    (burst,) = imported(book(spell())).pack.entries
    (damage,) = burst.outcomes[0].damage
    assert (burst.level, burst.range, burst.area.size, burst.classes) == (2, 60, 10, ("wizard",))
    assert (damage.dice, damage.type, damage.per_level) == ("3d8", "acid", "1d8")
    reply = spell()[0]["fields"] | {"key": "b", "school": {"name": "Evocation"}}
    for content in ({"results": [FIRST_SPELL]}, reply):
        (other,) = imported(content).pack.entries
        assert other.stated | {"text": ""} == burst.stated | {"text": ""}


def test_a_spells_heading_comes_from_its_fields():
    fields = {"casting_time": "10minutes", "duration": "1 hour", "concentration": True}
    (slow,) = imported(spell(ritual=True, verbal=False, **fields)).pack.spell.values()
    assert (slow.time, slow.duration) == ("10 minutes", "1 hour")
    assert (slow.concentration, slow.ritual, slow.verbal) == (True, True, False)
    (quick,) = imported(spell(casting_time="bonus-action")).pack.spell.values()
    assert quick.time == "bonus action"


def test_items_and_feats_arrive_and_other_kinds_are_counted():
    cloak = "While you wear this cloak, you gain a +1 bonus to AC."
    found = imported(
        book(
            [
                row(
                    "api_v2.magicitem", "c", name="Reed Cloak", desc=cloak, requires_attunement=True
                ),
                row("api_v2.feat", "f", name="Bog Legs", desc="You gain the following benefits:"),
                row("api_v2.featbenefit", "b", parent="f", desc="Your speed increases by 10 feet."),
                row("api_v2.background", "x", name="Eel Catcher"),
                row("api_v2.document", "fen", name="The Fen"),
            ]
        )
    )
    item, feat = found.pack.item["reed cloak"], found.pack.feature["bog legs"]
    assert (item.attunement, item.modifiers[0].on, feat.modifiers[0].on) == (
        True,
        ("ac",),
        ("speed",),
    )
    assert found.remarks == ["Left out, as the bot does not import their kind: 1 “background”."]


def test_a_fault_costs_one_record_and_whatever_is_changed_is_said():
    found = imported(
        book(
            creature("Titan", ability_score_strength=34, damage_immunities_display="acid,poisoned"),
            creature("Blank", ability_score_wisdom=None),
            spell("Odd", level=12),
            creature("Stray")[1:],
        )
    )
    (titan,) = found.monsters
    assert (titan.scores[0], titan.condition_immunities) == (30, ("poisoned", "prone"))
    said = " ".join(found.remarks)
    for words in (
        "Strength of 34 is taken as 30",
        "“Blank” was left out",
        "to 9): Odd",
        "4 actions",
    ):
        assert words in said


def test_one_page_of_many_says_so():
    found = imported({"count": 70, "next": "page 2", "results": [FIRST_SPELL]})
    assert "1 of its “70” results" in found.remarks[0]


def test_a_zip_as_a_mac_or_windows_makes_it_reads_like_a_clean_one():
    files = {
        "My Book\\SPELL.JSON": json.dumps(spell(), indent=1).replace("\n", "\r\n").encode("utf-16"),
        "__MACOSX/My Book/._Spell.json": b"\0\5\x16\7",
        "My Book/README.md": b"# Hello",
    }
    assert imported(zipped(files)) == imported(book(spell()))


def flagged(data, offset, value):
    """With one field of the zip's index overwritten."""
    start = data.index(b"PK\1\2") + offset
    return data[:start] + value + data[start + len(value) :]


BLANKS = {"Spell.json": b" " * (archives.MAX_UNPACKED + 1)}
REFUSED = {
    "over 200 files": zipped({f"{n}.txt": b"" for n in range(201)}),
    "unpacks to over 12 MB": zipped(BLANKS),
    "damaged or cut short": book(spell())[:-30],
    "is damaged": flagged(zipped(BLANKS), 24, b"\x10\0\0\0"),  # it understates its size
    "needs a password": flagged(book(spell()), 8, b"\1"),
    "ordinary zip": zipped({"Spell.json": spell()}, ZIP_BZIP2),
    "none of an Open5e book's files": zipped({}),
    "“Spell.json” in the zip cannot be read.*line 1": zipped({"Spell.json": b"[{"}),
    "“brew.json” in the zip is not Open5e's": zipped({"brew.json": {"monster": []}}),
    "CreatureAction.json": json.dumps(creature()[:1]).encode(),
    "over 800 monsters": json.dumps([SECOND] * 801).encode(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        imported(REFUSED[cause])


def test_the_import_of_monsters_points_a_book_of_spells_elsewhere():
    with pytest.raises(Refusal, match=r"no monsters.*/homebrew import"):
        read_monsters(book(spell()))
    assert "/homebrew import" in read_monsters(book(spell(), creature())).left_out[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_book_is_refused_or_gives_a_sound_pack(seed):
    rng, arrived = random.Random(seed), 0
    documents = [creature() + spell(), [SECOND, FIRST | FIRST_LISTS | {"slug": "s"}, FIRST_SPELL]]
    for _ in range(30):
        data = bytearray(book(spell()))
        data[rng.randrange(len(data))] = rng.randrange(256)
        for content in (damaged(rng.choice(documents), rng), bytes(data)):
            found = None
            with suppress(Refusal):
                found = imported(content)
            if found:
                built_in().layered(read_pack(write_pack(found.pack)))
                arrived += 1
    assert arrived > 20
