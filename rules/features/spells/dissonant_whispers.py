"""Dissonant Whispers."""

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import can_react, speed
from rules.model import Creature
from rules.primitives.marching import march


@script("bolts")
class Bolts(Feature):
    """It runs with its reaction, and so keeps its own move."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if can_react(target):
            scene.change_turn(target.id, reaction=True)
            march(scene, scene[target.id], scene[use.actor], speed(target), away=True)
            scene.change_turn(target.id, feet=target.turn.feet)
