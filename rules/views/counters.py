"""What a character's sheet counts, whether or not it is in a fight."""

from rules.mechanics import repertoire
from rules.model import PARTY, Creature, HouseRules, Resource, Sheet


def counters_of(sheet: Sheet, rules: HouseRules) -> list[Resource]:
    """Its pools, its own counters and those of its features."""
    creature = Creature(0, sheet.name, sheet, PARTY, sheet.max_hp, ruleset=rules.ruleset)
    return list(repertoire.resources(creature, rules).values())
