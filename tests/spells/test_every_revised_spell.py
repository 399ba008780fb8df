"""All the spells of SRD 5.2: cast through the engine, and held against their records."""

import re
from pathlib import Path

import pytest

from benchmarks.spell_counts import table
from rules.content import spell_names, spell_record
from rules.content.records import revised_records
from rules.content.spell_corrections import RUN_TOGETHER, STRAYS
from rules.content.spells import spell_text
from rules.mechanics import repertoire
from rules.model import Tag
from rules.packs import Spell, built_in
from rules.packs.values import rounds_in
from rules.terms import Edition
from tests.support.any_spell import aim, assert_it_was_cast, play_out, stage
from tests.support.fight import open_ground
from tests.support.spells import caster

RULESET = built_in(Edition.E2024)
RECORDS = {RULESET.find_spell(name).name: raw for name, raw in revised_records("spells").items()}
# The book's "Self" or "Touch", where the bot aims at whatever the text goes on to reach.
AIMED_BY_THE_TEXT = {
    "Eyebite": 60,
    "Forbiddance": 5,
    "Glyph of Warding": 5,
    "Heroes' Feast": 30,
    "Misty Step": 30,
    "Pass Without Trace": 30,
    "Produce Flame": 60,
    "Symbol": 5,
    "True Strike": "touch",
    "Vampiric Touch": "touch",
}
SMALLER = ("Dancing Lights", "Daylight", "Plant Growth")  # two lamps, and what its note says
FARTHEST = 1500
SAVES = {"str": "Strength", "dex": "Dexterity", "con": "Constitution", "int": "Intelligence"}
SAVES |= {"wis": "Wisdom", "cha": "Charisma"}


def text_of(name):
    return spell_text(RULESET.spell(name), Edition.E2024)


def test_all_339_are_offered_and_what_they_lack_falls_through():
    assert len(RECORDS) == 339
    assert set(RULESET.offered(Spell)) >= set(spell_names(Edition.E2024)) >= set(RECORDS)
    assert set(spell_names(Edition.E2024)) - set(RECORDS) == {"Branding Smite", "Feeblemind"}
    assert built_in().find_spell("Starry Wisp") is None


@pytest.mark.parametrize("name", RECORDS)
def test_its_header_is_its_records(name):
    spell, raw, record = RULESET.spell(name), RECORDS[name], spell_record(name, Edition.E2024)
    assert (spell.level, spell.school) == (record.level, record.school.lower())
    assert {*spell.classes} - {"artificer"} == {*record.classes}
    assert (spell.concentration, spell.verbal) == (record.concentration, record.verbal)
    assert spell.ritual == ("Ritual" in raw["casting_time"])
    assert raw["casting_time"].lower().startswith(spell.time)
    feet = re.fullmatch(r"(\d+) feet", raw["range"])
    reach = int(feet[1]) if feet else {"Self": "self", "Touch": "touch"}.get(raw["range"], FARTHEST)
    assert spell.range == AIMED_BY_THE_TEXT.get(name, reach)
    length = re.search(r"\d+ \w+", raw["duration"])
    instant = raw["duration"] == "Instantaneous" and name != "Plant Growth"  # whose plants stay
    assert rounds_in(spell.duration) == (rounds_in(length[0]) if length else 0 if instant else None)


@pytest.mark.parametrize("name", RECORDS)
def test_its_dice_its_save_and_its_area_are_its_texts(name):
    spell, text = RULESET.spell(name), text_of(name)
    body, _, higher = text.partition("\nUsing a Higher-Level Spell Slot.")
    tight = body.replace(" + ", "+")
    outcomes = (*spell.outcomes, *filter(None, [spell.otherwise]))
    for outcome in (*outcomes, *(spell.zone.later if spell.zone else ())):
        for amount in filter(None, (*outcome.damage, outcome.healing, outcome.temp_hp)):
            for dice in filter(None, (amount.dice, *amount.table.values())):
                assert re.search(rf"\b{re.escape(str(dice))}\b", re.sub(r"\bd(?=\d)", "1d", tight))
            assert not amount.per_level or re.search(rf"\b{amount.per_level}\b", higher)
            assert amount.every == 1
            assert not amount.cantrip or "Cantrip Upgrade" in body
            assert not amount.plus or "spellcasting ability" in body
        assert all(part.type is None or part.type.title() in body for part in outcome.damage)
        assert not outcome.save or f"{SAVES[outcome.save]} saving throw" in body
    if spell.damage or spell.healing:
        grows = bool(re.search(r"(damage|healing)[^.]* increases? by \d", higher))
        assert grows == any(a.per_level for a in (*spell.damage, spell.healing) if a) or name in (
            "Aid",
            "Ice Knife",
        )
        if spell.save and name != "Storm of Vengeance":  # whose later bolts are for half
            assert spell.half == bool(re.search("[Hh]alf (as much|the initial)", body))
    assert not spell.attack or "spell attack" in body
    if spell.area and spell.area.shape in ("sphere", "cone") and name not in SMALLER:
        assert re.search(rf"\b{spell.area.size}[- ]?f(oo|ee)t", body)
    if spell.is_played and re.search("(target|affect) one additional", higher):
        assert spell.targets.per_level == 1


@pytest.mark.parametrize("stray", STRAYS, ids=lambda stray: stray.found_in)
def test_no_spell_is_shown_with_anothers_text(stray):
    stolen = stray.begins + RECORDS[stray.found_in]["description"].partition(stray.begins)[2]
    assert len(stolen) > 60
    assert stolen[:60] not in text_of(stray.found_in).replace("\n", " ")
    assert stolen[:60] in text_of(stray.belongs_to).replace("\n", " ")


@pytest.mark.parametrize("name", RUN_TOGETHER)
def test_words_that_ran_together_are_parted_and_no_letter_is_lost(name):
    raw = RECORDS[name]["description"]
    assert max(map(len, re.findall(r"[A-Za-z’]+", raw))) > 16
    assert max(map(len, re.findall(r"[A-Za-z’]+", text_of(name)))) <= 14
    assert "".join(text_of(name).split()) == "".join(raw.split())


def test_the_text_follows_the_edition():
    assert "2d8 plus" in text_of("Cure Wounds")
    assert "1d8 +" in spell_text(built_in().spell("Cure Wounds"))
    assert text_of("Feeblemind") == spell_text(built_in().spell("Feeblemind")) != ""


@pytest.mark.parametrize("name", RECORDS)
def test_it_is_cast_at_its_lowest_level_with_no_map_and_at_its_highest_on_one(name):
    spell = RULESET.spell(name)
    for ground, level in ((None, spell.lowest), (open_ground(), 9 * bool(spell.lowest))):
        fight = stage(name, ground, edition="2024")
        action = repertoire.spell(fight["Ana"], name, level or None, fight.rules)[0]
        fight.d20(18 if action.attack_bonus else 2)
        if Tag.IN_ANSWER in action.tags:
            rulings = provoke(fight, spell, ground, level)
        else:
            close = "toward Dummy" if ground and action.range == 5 else ""
            fight.declare("Ana", name, aim(action, ground), level=level or None, move=close)
            rulings = play_out(fight)
        assert_it_was_cast(fight, name, action, rulings)


def provoke(fight, spell, ground, level):
    """Bring about the moment for a smite, a Hellish Rebuke or a Counterspell."""
    fight.d20(15)
    if spell.time == "bonus action":
        fight.declare("Ana", "Slam", "Dummy", using=spell.name, level=level)
    else:
        caster(fight, "fireball", "Mage", at="F4" if ground else "", side="foes")
        fight.declare("Mage", "Fireball", "Ana")
    return play_out(fight)


def test_the_manuals_count_is_current():
    manual = Path(__file__).parents[2] / "docs" / "editions.md"
    assert table(Edition.E2024) in manual.read_text(encoding="utf-8")
