"""The spells' numbers, and the corrections to their records."""

import pytest

import rules.features  # noqa: F401  (it fills the catalogue)
from rules.content.records import index, record
from rules.content.spell_actions import spell_action, spell_damage
from rules.content.spellbook import RECIPES
from rules.content.spellbook.numbers import CORRECTIONS, as_recorded, numbers
from rules.mechanics.catalogue import CATALOGUE
from rules.model import Ability, Spellcasting

# As each spell's text gives them: the level, and then the attack, save, area and damage.
CORRECTED = {
    "Arcane Hand": (6, "attack, 6d8 force"),
    "Call Lightning": (4, "Dexterity half, sphere 5, 4d10 lightning"),
    "Color Spray": (2, "cone 15, 8d10"),
    "Conjure Elemental": (5, ""),
    "Contagion": (5, "attack"),
    "Control Water": (4, "Strength half, cylinder 25, 2d8 bludgeoning"),
    "Disintegrate": (7, "Dexterity, 13d6+40 force"),
    "Earthquake": (8, "Dexterity, sphere 100"),
    "Eldritch Blast": (17, "attack, 1d10 force"),
    "Faithful Hound": (4, "attack, cube 15, 4d8 piercing"),
    "Fire Shield": (4, "2d8 fire"),
    "Fire Storm": (7, "Dexterity half, cube 30, 7d10 fire"),
    "Flame Blade": (4, "attack, 4d6 fire"),
    "Flame Strike": (6, "Dexterity half, cylinder 10, 4d6 fire, 5d6 radiant"),
    "Flaming Sphere": (3, "Dexterity half, cube 15, 3d6 fire"),
    "Forbiddance": (6, "cube 200, 5d10 radiant"),
    "Freezing Sphere": (7, "Constitution half, sphere 60, 11d6 cold"),
    "Glyph of Warding": (4, "Dexterity half, cube 5, 6d8 fire"),
    "Guardian of Faith": (4, "Dexterity half, cube 30, 20 radiant"),
    "Gust of Wind": (2, "Strength, line 60 by 10"),
    "Heat Metal": (3, "3d8 fire"),
    "Hellish Rebuke": (2, "Dexterity half, 3d10 fire"),
    "Hypnotic Pattern": (3, "Wisdom, cube 30"),
    "Ice Storm": (5, "Dexterity half, cylinder 20, 3d8 bludgeoning, 4d6 cold"),
    "Mass Cure Wounds": (5, ""),
    "Meteor Swarm": (9, "Dexterity half, sphere 40, 20d6 fire, 20d6 bludgeoning"),
    "Phantasmal Killer": (5, "Wisdom, 5d10 psychic"),
    "Prismatic Spray": (7, "Dexterity half, cone 60, 10d6"),
    "Prismatic Wall": (9, "Dexterity half, line 90, 10d6"),
    "Ray of Enfeeblement": (2, "attack"),
    "Scorching Ray": (3, "attack, 2d6 fire"),
    "Sleep": (2, "sphere 20, 7d8"),
    "Sleet Storm": (3, "Dexterity, cylinder 40"),
    "Spike Growth": (2, "cylinder 20, 2d4 piercing"),
    "Spirit Guardians": (4, "Wisdom half, sphere 15, 4d8 radiant"),
    "Symbol": (7, "Constitution half, cube 10, 10d10 necrotic"),
    "Wall of Fire": (5, "Dexterity half, line 60, 6d8 fire"),
    "Wall of Ice": (7, "Dexterity half, line 100, 12d6 cold"),
    "Web": (2, "Dexterity, cube 20"),
    "Weird": (9, "Wisdom, sphere 30, 4d10 psychic"),
}


def action(name, level=None, caster_level=1, modifier=4):
    return spell_action(name, Spellcasting(Ability.INT, 15, 7, caster_level, 9), modifier, level)


@pytest.mark.parametrize("name", CORRECTIONS)
def test_a_correction_gives_the_numbers_of_the_text_and_is_still_needed(name):
    level, expected = CORRECTED[name]
    known, area = numbers(name), numbers(name).area
    parts = [
        known.attack and "attack",
        known.save and f"{known.save}{' half' * known.half}",
        area and f"{area.shape} {area.size}{f' by {area.width}' * (area.width != 5)}",
        *(f"{damage.dice} {damage.type}".strip() for damage in spell_damage(name, level)),
    ]
    assert ", ".join(filter(None, parts)) == expected
    assert known != as_recorded(record("spells", index("spells")[name]))


@pytest.mark.parametrize(("level", "dice"), [(4, 1), (5, 2), (10, 2), (11, 3), (17, 4)])
def test_a_cantrip_grows_with_its_caster(level, dice):
    assert action("Fire Bolt", caster_level=level).payloads[0].damage[0].dice == f"{dice}d10"
    assert action("Eldritch Blast", caster_level=level).targets == dice


@pytest.mark.parametrize(
    ("name", "level", "targets"),
    [("Magic Missile", 3, 5), ("Scorching Ray", 4, 5), ("Bless", 2, 4), ("Hold Person", 3, 2)],
)
def test_upcasting_adds_targets(name, level, targets):
    assert action(name, level).targets == targets


@pytest.mark.parametrize(("modifier", "dice"), [(4, "2d8+4"), (0, "2d8"), (-1, "2d8-1")])
def test_healing_adds_the_casters_modifier(modifier, dice):
    assert action("Cure Wounds", 2, modifier=modifier).payloads[0].healing == dice


def test_every_script_and_effect_that_a_recipe_names_has_an_entry():
    named = set()
    for spell in map(action, RECIPES):
        named |= {spell.script, *(payload.script for payload in spell.payloads)}
        named |= {effect.name for payload in spell.payloads for effect in payload.effects}
    assert named - set(CATALOGUE) == {"", "deafened", "invisible", "marked"}
