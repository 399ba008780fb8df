"""Disintegrate."""

from rules.mechanics.catalogue import script
from rules.mechanics.dying import kill
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature, Kind


@script("disintegrate")
class Disintegrate(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if dealt and target.hp <= 0:
            kill(scene, target.id)
            scene.tell(Kind.DEATH, f"{target.name} crumbles to dust.", target.id)
