"""Who can see through Darkness."""

from rules.mechanics import senses
from rules.mechanics.catalogue import script
from rules.model import Creature
from rules.primitives.areas import Zone

_PIERCES_DARKNESS = 120  # feet


@script("darkness")
class Darkness(Zone):
    def sight(self, creature: Creature) -> int:
        held = (*creature.sheet.features, *(trait.name.lower() for trait in creature.sheet.traits))
        pierces = "devil's sight" in held or senses.sees_truly(creature)
        return max(_PIERCES_DARKNESS * pierces, super().sight(creature))
