"""What a character's sheet counts, whether or not it is in a fight."""

from rules.mechanics import repertoire
from rules.mechanics.clock import HIT_DICE
from rules.model import PARTY, Creature, HouseRules, Resource, Sheet


def counters_of(sheet: Sheet, rules: HouseRules) -> list[Resource]:
    """Its pools, its own counters, those of its features, and its Hit Dice."""
    creature = Creature(0, sheet.name, sheet, PARTY, sheet.max_hp)
    return [
        *repertoire.resources(creature, rules).values(),
        Resource(HIT_DICE, len(sheet.hit_dice)),
    ]
