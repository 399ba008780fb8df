"""Stinking Cloud."""

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import lose_turn
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature
from rules.primitives.areas import Zone


@script("stinking cloud")
class StinkingCloud(Zone):
    """It takes the action of each turn that is begun in it. Walking through costs nothing."""

    def strikes_early(self, creature: Creature) -> bool:
        return creature.turn.action

    def strike_again(self, scene: Scene, use: Use, creature: Creature) -> None:
        if not creature.turn.travelled:
            super().strike_again(scene, use, creature)


@script("retching")
class Retching(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        lose_turn(scene, target.id, "retches", moves=True)
