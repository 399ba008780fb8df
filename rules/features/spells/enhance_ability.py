"""Enhance Ability, for Constitution."""

from rules.mechanics import rolls
from rules.mechanics.castings import details
from rules.mechanics.catalogue import script
from rules.mechanics.health import grant_temp_hp
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature


@script("enhance ability")
class EnhanceAbility(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if "constitution" in details(target, self.name):
            rolled = rolls.roll(scene, scene[use.actor], "2d6", "temporary HP")
            grant_temp_hp(scene, target.id, rolled.value, rolled.text)
