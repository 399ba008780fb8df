"""Spike Growth, which hurts at each step."""

from rules.mechanics import flight, payloads
from rules.mechanics.areas import is_in_area
from rules.mechanics.castings import casting_behind, spell_damage, use_of
from rules.mechanics.catalogue import script
from rules.mechanics.scene import Scene
from rules.model import Creature, Payload
from rules.primitives.areas import Zone

_STEPS_OUT = 4  # through spikes, without a map


@script("spike growth")
class SpikeGrowth(Zone):
    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        casting = casting_behind(scene, me, self.name)
        if casting and is_in_area(casting, mover) and not flight.can_fly(scene, mover):
            use = use_of(scene, casting)
            spikes = spell_damage(scene, use) * (1 if mover.space else _STEPS_OUT)
            payloads.land(scene, use, [Payload(damage=spikes)], [mover.id])
        super().witness_move(scene, me, scene[mover.id])
