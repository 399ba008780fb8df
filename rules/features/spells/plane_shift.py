"""Plane Shift, which banishes an enemy. A journey is left to the GM."""

from rules.mechanics import payloads
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene


@script("plane shift")
class PlaneShift(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        if any(scene[key].side != scene[use.actor].side for key in use.targets):
            payloads.deliver(scene, use)
