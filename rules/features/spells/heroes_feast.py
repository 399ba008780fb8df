"""Heroes' Feast, which raises a maximum by a roll."""

from rules.mechanics import rolls
from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import ROUNDS_PER_DAY, Creature, Effect


@script("heroes' feast")
class HeroesFeast(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        gain = rolls.roll_openly(scene, scene[use.actor], "2d10", "the feast", target.id)
        add_effect(scene, target.id, Effect(self.name, lasts=ROUNDS_PER_DAY, amount=gain))
        heal(scene, target.id, gain)
