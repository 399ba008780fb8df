"""Thunder Step."""

from rules.mechanics import geometry, payloads
from rules.mechanics.catalogue import script
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.primitives.teleporting import Teleporting, carry, is_blocked

_BOOM = 10  # feet


@script("thunder step")
class ThunderStep(Teleporting):
    """Its outcome lands on those who are left behind."""

    def perform(self, scene: Scene, use: Use) -> None:
        if is_blocked(scene, use):
            super().perform(scene, use)
            return
        left = [other.id for other in geometry.near(scene, scene[use.actor], _BOOM)]
        carry(scene, use, use.actor)
        payloads.land(scene, use, use.action.payloads, left)
