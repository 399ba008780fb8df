"""Every field and modifier of a D&D Beyond character is counted once, or else named."""

import pytest

from bot.importers.characters.settling import Fate
from rules.characters.progression import choosable
from rules.model import Ability, Size
from rules.packs import built_in
from tests.support.character_files import (
    arrival,
    attack,
    beyond,
    beyond_class,
    beyond_weapon,
    carried,
    defined,
    grant,
    sheet,
    stats,
    told,
)

BOW = beyond_weapon("Longbow", "Longbow", "1d8", attackType=2, range=150, damageType="Piercing")


def bare(class_name, level, subclass=None, features=(), **changes):
    """Scores 15 14 14 10 12 8, with no gear, feats or modifiers."""
    classes = [beyond_class(class_name, level, subclass, features=features)]
    empty = {"modifiers": {}, "options": {}, "feats": [], "inventory": [], "race": {}}
    return beyond(classes=classes, **empty | changes)


@pytest.mark.parametrize("source", [9, None])
def test_aura_of_protection_is_left_to_the_rules(source):
    aura = grant("bonus", "saving-throws", statId=6, componentId=source)
    ring = carried("Ring", grantedModifiers=[grant("bonus", "saving-throws", 1)])
    features = [(9, "Aura of Protection", 6)]
    raw = bare("Paladin", 6, features=features, modifiers={"class": [aura]}, inventory=[ring])
    assert (arrival(raw).build.save_bonus, told(raw)) == (1, "")


@pytest.mark.parametrize("source", [4, None])
def test_archery_counts_once_and_an_items_bonus_beside_it(source):
    bracers = [grant("damage", "longbow", 2), grant("bonus", "ranged-attacks", 1)]
    raw = bare(
        "Fighter",
        1,
        options={"class": [defined("Archery", id=4)]},
        modifiers={"class": [grant("bonus", "ranged-weapon-attacks", 2, componentId=source)]},
        inventory=[BOW, carried("Bracers", id_=2, grantedModifiers=bracers)],
    )
    assert (attack(raw, "Longbow"), told(raw)) == ((2 + 2 + 2 + 1, "1d8+4 piercing"), "")


def test_rages_resistance_is_not_permanent():
    rage = {"class": [grant("resistance", "slashing", componentId=1)]}
    assert sheet(bare("Barbarian", 1, features=[(1, "Rage", 1)], modifiers=rage)).resistances == ()


def test_a_feature_that_is_switched_on_is_named_and_not_applied():
    raw = bare(
        "Wizard",
        2,
        options={"class": [defined("Activate Sword Dance", id=7)]},
        modifiers={"class": [grant("bonus", "armor-class", 3, componentId=7)]},
        conditions=[{"id": 12}, {"id": 4, "level": 2}],
    )
    assert (sheet(raw).ac, arrival(raw).build.feats) == (12, ())
    passing = ["Sword Dance", "prone", "exhaustion 2"]
    assert arrival(raw).left_out == {"Running when the file was saved": passing}


def typed(value, about, kind):
    return {
        "characterValues": [{"typeId": 33, "value": value, "valueId": about, "valueTypeId": kind}]
    }


@pytest.mark.parametrize(
    ("changes", "bonus"),
    [
        ({}, 2),
        (typed(3, "1", "1782728300"), 4),
        (typed(3, "22", "1782728300"), 2),
        (typed(3, "2", "660121713"), 4),
        (typed(3, "2", "1782728300"), 2),
        ({"customProficiencies": [{"name": "Hand Crossbows", "type": 2}]}, 4),
        ({"modifiers": {"feat": [grant("proficiency", "crossbow-hand")]}}, 4),
        ({"modifiers": {"feat": [grant("proficiency", "hand-crossbow")]}}, 4),
        ({"modifiers": {"feat": [grant("proficiency", "martial-weapons")]}}, 4),
    ],
)
def test_proficiency_in_each_form(changes, bonus):
    bow = beyond_weapon("Sting", "Crossbow, Hand", "1d6", attackType=2, baseItemId=1)
    assert attack(bare("Wizard", 1, inventory=[bow], **changes), "Sting")[0] == bonus


@pytest.mark.parametrize(
    ("class_name", "subclass", "chosen", "played"),
    [
        ("Sorcerer", None, ["Empowered Spell", "Extended Spell"], set()),
        ("Sorcerer", None, ["Subtle Spell", "Twinned Spell"], {"subtle spell", "twinned spell"}),
        ("Sorcerer", None, [], set()),
        ("Fighter", "Battle Master", ["Lunging Attack", "Parry"], {"parry maneuver"}),
        ("Fighter", "Arcane Archer", ["Seeking Arrow"], set()),
        ("Warlock", None, ["Devil’s Sight"], set()),
        ("Ranger", "Hunter", ["Horde Breaker"], set()),
    ],
)
def test_only_the_options_that_were_chosen_arrive(class_name, subclass, chosen, played):
    raw = bare(class_name, 3, subclass, options={"class": list(map(defined, chosen))})
    options = {key for key, entry in choosable(built_in()).items() if entry.usual}
    assert options & set(sheet(raw).features) == played


def test_a_choice_for_a_level_not_reached_does_not_count():
    style = defined("Archery", id=4) | {"componentId": 8}
    raw = bare("Ranger", 1, features=[(8, "Fighting Style", 2)], options={"class": [style]})
    assert arrival(raw).build.feats == ()


@pytest.mark.parametrize(
    ("granted", "words"),
    [
        (grant("proficiency", "initiative"), "proficiency: initiative"),
        (grant("bonus", "armor-class", 2, restriction="while prone"), "+2 to armor class at times"),
        (grant("resistance", "fire", restriction="by day"), "resistance to fire at times"),
        (grant("set", "extra-attacks", 1), "extra attacks 1"),
        (grant("set", "innate-speed-burrowing", 30), "innate speed burrowing 30"),
        (grant("brand-new", "thing"), "brand new: thing"),
    ],
)
def test_a_modifier_that_is_not_applied_is_named_with_its_source(granted, words):
    feat = {
        "feats": [defined("Knack", id=5)],
        "modifiers": {"feat": [granted | {"componentId": 5}]},
    }
    raw = bare("Wizard", 1, **feat)
    assert arrival(raw).left_out == {"Effects": [f"Knack ({words})"]}
    assert (sheet(raw).ac, sheet(raw).saves, sheet(raw).resistances) == (12, {}, ())


def test_unknown_fields_are_named_and_harmless_ones_are_not():
    harmless = [grant("language", "elvish"), grant("proficiency", "smiths-tools")]
    harmless.append(grant("set", "extra-attacks", 1))
    raw = bare("Fighter", 5, modifiers={"class": harmless}, hair="red", currencies={"gp": 3})
    assert told(raw) == ""
    raw |= {"boons": [1], "characterValues": [{"typeId": 14, "value": 2}]}
    assert arrival(raw).left_out == {"Other fields": ["DC bonus of 2", "boons"]}


def test_a_score_stops_at_its_maximum_unless_that_is_raised():
    more = [grant("bonus", "strength-score", 2)]
    raw = bare("Fighter", 4, stats=stats(19, 10, 10, 10, 10, 10), modifiers={"feat": more})
    assert (sheet(raw).scores[0], "adds up to 21" in told(raw)) == (20, True)
    more.append(grant("bonus", "ability-score-maximum", 2, statId=1))
    assert (sheet(raw).scores[0], told(raw)) == (21, "")


def test_a_2024_background_displaces_the_races_increases():
    raw = bare(
        "Fighter",
        1,
        background={"definition": {"grantedFeats": [{"name": "Ability Scores"}]}},
        modifiers={source: [grant("bonus", "wisdom-score", 2)] for source in ("race", "feat")},
    )
    assert sheet(raw).score(Ability.WIS) == 14


def test_armour_that_is_too_heavy_slows_all_but_a_dwarf():
    plate = carried("Plate", armorClass=18, armorTypeId=3, strengthRequirement=17)
    dwarf = {"race": [grant("ignore", "heavy-armor-speed-reduction"), grant("size", "small")]}
    assert sheet(bare("Fighter", 1, inventory=[plate])).speed == 20
    stout = sheet(bare("Fighter", 1, inventory=[plate], modifiers=dwarf))
    assert (stout.speed, stout.size) == (30, Size.SMALL)


def test_each_spell_is_cast_with_the_ability_that_the_file_gives():
    classes = [beyond_class("Wizard", 1) | {"id": 1}, beyond_class("Cleric", 1, first=False)]
    classes[1] |= {"id": 2, "definition": {"name": "Cleric", "spellCastingAbilityId": 5}}
    raw = beyond(
        classes=classes,
        classSpells=[{"characterClassId": 2, "spells": [defined("Light")]}],
        spells={"race": [defined("Fire Bolt", level=0) | {"spellCastingAbilityId": 6}]},
    )
    held = {name: each.ability for each in sheet(raw).spellcasting for name in each.spells}
    assert held == {"Light": Ability.WIS, "Fire Bolt": Ability.CHA}


@pytest.mark.parametrize(
    ("species", "feet", "own"), [("Mothfolk", 60, True), ("Elf", 120, True), ("Elf", 60, False)]
)
def test_darkvision_arrives_whether_or_not_its_species_is_known(species, feet, own):
    sight = {"race": [grant("set-base", "darkvision", feet)]}
    raw = bare("Fighter", 1, race={"fullName": species}, modifiers=sight)
    assert (sheet(raw).senses.darkvision, told(raw)) == (feet, "")
    assert [each.fate for each in arrival(raw).settled] == [Fate.READ] * own


def test_senses_and_passive_scores_that_are_not_played_are_named():
    gifts = [grant("sense", "darkvision", 30), grant("bonus", "passive-perception", 5)]
    raw = bare("Fighter", 1, modifiers={"feat": gifts})
    raw["characterValues"] = [{"typeId": 7, "value": 18}]
    for words in ("darkvision 30", "+5 to passive perception", "passive Insight of 18"):
        assert words in told(raw)


def test_a_flying_speed_is_applied_and_so_is_not_named():
    raw = bare("Fighter", 1, modifiers={"race": [grant("set", "innate-speed-flying", 40)]})
    assert (sheet(raw).speeds.fly, told(raw)) == (40, "")
