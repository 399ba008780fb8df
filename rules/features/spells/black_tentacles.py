"""Black Tentacles, which crush whoever they already hold."""

from rules.mechanics import payloads
from rules.mechanics.castings import spell_damage
from rules.mechanics.catalogue import script
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature, Payload
from rules.primitives.areas import Zone


@script("black tentacles")
class BlackTentacles(Zone):
    def strike_again(self, scene: Scene, use: Use, creature: Creature) -> None:
        if any((e.name, e.casting) == ("restrained", use.casting) for e in creature.effects):
            crush = Payload(damage=spell_damage(scene, use))
            payloads.land(scene, use, [crush], [creature.id])
        else:
            super().strike_again(scene, use, creature)
