"""The spells' numbers, above all where the dependency's records have them wrong."""

import pytest

from rules.content import amounts
from rules.packs.values import ABILITIES
from tests.support.content import SPELLS, as_action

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
}


def action(name, level=None, caster_level=1, modifier=4):
    return as_action(name, level, caster_level, modifier)


@pytest.mark.parametrize("name", CORRECTED)
def test_a_spell_has_the_numbers_of_its_text(name):
    level, expected = CORRECTED[name]
    spell, area = SPELLS[name], SPELLS[name].area
    basis = amounts.Basis((10,) * 6, 2, level, (), 0, 15, 7, level, level, spell.lowest)
    parts = [
        spell.attack and "attack",
        spell.save and f"{ABILITIES[spell.save]}{' half' * spell.half}",
        area and f"{area.shape} {area.size}{f' by {area.width}' * (area.width != 5)}",
        *(f"{part.dice} {part.type}".strip() for part in amounts.damage(spell.damage, basis)),
    ]
    assert ", ".join(filter(None, parts)) == expected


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
