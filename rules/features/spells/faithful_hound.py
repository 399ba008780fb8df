"""Faithful Hound."""

from collections.abc import Sequence
from dataclasses import replace

from rules.mechanics import payloads
from rules.mechanics.catalogue import script
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.primitives.areas import Zone


@script("faithful hound")
class FaithfulHound(Zone):
    """It bites one enemy beside it in each round."""

    def strike(self, scene: Scene, use: Use, targets: Sequence[int]) -> None:
        use.action = replace(use.action, range=0)
        for key in targets:
            hostile = scene[key].side != scene[use.actor].side and scene[key].hp > 0
            if hostile and scene.first_time(use.actor, self.name):
                payloads.deliver(scene, replace(use, targets=(key,)))
