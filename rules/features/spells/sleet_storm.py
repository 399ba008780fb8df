"""Sleet Storm and Earthquake, which shake concentration."""

from rules.mechanics import rolls
from rules.mechanics.catalogue import script
from rules.mechanics.effects import concentration, end_casting, end_concentration
from rules.mechanics.hooks import Feature
from rules.mechanics.records import D20Test, Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Creature
from rules.primitives.areas import Zone


@script("sleet storm")
class SleetStorm(Zone):
    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        casting = concentration(scene, test.creature)
        if casting is not None:
            hold = rolls.save(scene, scene[test.creature], Ability.CON, test.dc, use)
            if not rolls.succeeds(scene, hold, f"to keep up {casting.spell}"):
                end_casting(scene, casting.id)


@script("breaks concentration")
class BreaksConcentration(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        end_concentration(scene, target.id)
