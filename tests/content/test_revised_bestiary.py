"""SRD 5.2's monsters as they are read: their names, their numbers and their records' slips."""

from pathlib import Path

import pytest

from benchmarks.monster_actions import table
from rules.content import monster, monster_block, monster_names
from rules.content.corrections import RENAMED, REVISED_CORRECTIONS
from rules.content.prose.words import plain
from rules.content.records import revised_records
from rules.content.revised_monsters import revised_kinds
from rules.content.summons import creature_named, creatures_of
from rules.model import Armor, Cost, Damage, Defence, Size
from rules.refusals import Refusal
from rules.terms import Edition

NEW = Edition.E2024


def entries(name):
    block = monster_block(name, NEW)
    sections = (block.traits, block.actions, block.bonus_actions, block.reactions)
    return [entry for section in (*sections, block.legendary_actions) for entry in section]


def test_all_330_answer_to_their_names_and_ten_of_2014_fall_through():
    names = monster_names(NEW)
    assert [monster(name, NEW).name for name in names] == names
    assert len(revised_records("creatures")) == 330
    assert set(names) - set(revised_kinds()) == {
        "Deep Gnome (Svirfneblin)", "Drow", "Duergar", "Giant Rat (Diseased)", "Lizardfolk", "Orc",
        "Swarm of Beetles", "Swarm of Centipedes", "Swarm of Spiders", "Swarm of Wasps",
    }  # fmt: skip
    assert monster("orc", NEW) is monster("orc")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("goblin", "Goblin Warrior"),
        ("kobolds", "Kobold Warrior"),
        ("thug", "Tough"),
        ("werewolf (wolf form)", "Werewolf"),
        ("vampire", "Vampire"),
        ("will-o-wisp", "Will-o'-Wisp"),
        ("goblin bo", "Goblin Boss"),
    ],
)
def test_a_name_finds_what_a_gm_would_expect(typed, found):
    assert monster(typed, NEW).name == found


def test_every_renamed_monster_was_in_2014_and_is_in_2024():
    assert set(RENAMED) <= set(monster_names())
    assert {old: monster(old, NEW).name for old in RENAMED} == RENAMED


def test_2014_knows_nothing_of_the_new_names():
    assert monster("goblin").name == "Goblin"
    with pytest.raises(Refusal):
        monster("sphinx of wonder")


def test_what_summons_a_type_follows_the_edition():
    assert "goblin warrior" in creatures_of(("fey",), NEW)
    assert "giant eagle" in creatures_of(("beast",)).keys() - creatures_of(("beast",), NEW)
    assert creature_named("quippers", ("beast",), NEW) == "quipper"
    assert "swarm of rats" not in creatures_of(("beast",), NEW)


def test_every_correction_finds_its_slip():
    raws = revised_records("creatures")
    for fix in REVISED_CORRECTIONS:
        texts = [
            f"{entry['name']} {entry['text']}"
            for name, raw in raws.items()
            for section in ("traits", "actions", "bonus_actions")
            for entry in raw.get(section, ())
            if name.endswith(fix.monster) and entry["name"] == fix.entry
        ]
        assert any(fix.wrong in text for text in texts), fix


def test_no_text_ends_in_a_stray_heading_and_every_legendary_resistance_is_counted():
    for name in revised_kinds():
        for entry in entries(name):
            assert entry.text.endswith(".") or entry.name == "Spellcasting", (name, entry)
            assert entry.name != "Legendary Resistance", name


def test_attacks_and_saves_agree_with_the_records_fields():
    checked = 0
    for name, raw in revised_records("creatures").items():
        read = {a.name.partition(" (")[0]: a for a in reversed(monster(name, NEW).actions)}
        for entry in (*raw.get("actions", ()), *raw.get("bonus_actions", ())):
            action = read.get(entry["name"].replace("’", "'"))
            if action is None or "damage" not in entry or (name, entry["name"]) in OUTSIDE_THE_HIT:
                continue
            parts = [*action.payloads, *(rider.payload for rider in action.riders)]
            parts += [payload for variant in action.variants for payload in variant.payloads]
            dealt = {d for part in parts for d in part.damage}
            dealt |= {e.ongoing for part in parts for e in part.effects}
            stated = {
                Damage(plain(each["dice"]).replace(" ", ""), each["type"])
                for each in entry["damage"]
                if each.get("dice") and each.get("type")
            }
            assert stated <= dealt, (name, action.name)
            assert entry.get("attack_bonus", action.attack_bonus) == action.attack_bonus
            assert entry.get("save_dc") in {None, *(p.save.dc for p in parts if p.save)}
            checked += 1
    assert checked > 500


# The first runs on into the Hand Crossbow, and the second's save comes with a long rest.
OUTSIDE_THE_HIT = {("Wererat", "Scratch"), ("Otyugh", "Bite")}


def test_sizes_armour_and_initiative():
    sizes = {name: monster(name, NEW).size for name in ("guard", "vampire", "swarm of bats", "rat")}
    assert list(sizes.values()) == [Size.MEDIUM, Size.MEDIUM, Size.LARGE, Size.TINY_II]
    assert (monster("knight", NEW).armor, monster("guard", NEW).shield) == (Armor.HEAVY, True)
    assert monster("vampire", NEW).initiative == 14 - 4


def test_a_half_dragon_has_one_origin_throughout():
    sheet = monster("half-dragon (cold)", NEW)
    assert sheet.resistances == (Defence("cold"),)
    assert {a.payloads[0].damage[-1].type for a in sheet.actions[1:3]} == {"cold"}


def test_a_spell_is_cast_as_the_version_that_is_listed():
    levels = {s: m.cast_at for m in monster("archmage", NEW).spellcasting for s in m.spells}
    assert (levels["Lightning Bolt"], levels["Cone of Cold"], levels["Fly"]) == (7, 9, 0)


def test_an_entry_that_casts_is_a_grant_with_its_own_cost():
    granted = monster("priest", NEW).granted
    spell, magic = granted["Healing Word (Divine Aid)"]
    assert (spell, magic.dc, magic.grant.cost) == ("Healing Word", 13, Cost.BONUS)
    assert len(granted) == 4


def test_no_action_needs_a_ruling():
    ruled = [
        (n, a.name) for n in revised_kinds() for a in monster(n, NEW).actions if a.needs_ruling
    ]
    assert ruled == []


def test_the_manuals_count_is_current():
    manual = Path(__file__).parents[2] / "docs" / "editions.md"
    assert table(NEW) in manual.read_text(encoding="utf-8")
