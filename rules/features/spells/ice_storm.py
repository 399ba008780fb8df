"""Ice Storm, whose hail lies until the next turn."""

from dataclasses import replace

from rules.mechanics import payloads
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting, impose
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature, Effect, Until


@script("ice storm")
class IceStorm(Feature):
    """As an effect on its caster, it keeps the ground difficult."""

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        end_casting(scene, effect.casting or 0)

    def perform(self, scene: Scene, use: Use) -> None:
        payloads.deliver(scene, use)
        if use.squares and (casting := scene.castings.get(use.casting or 0)):
            scene.put_casting(replace(casting, squares=use.squares, difficult=True))
            hail = Effect(self.name, use.actor, Until.YOUR_TURN_ENDS, casting=casting.id)
            impose(scene, use.actor, hail)
