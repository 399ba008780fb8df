"""Wall of Fire."""

from rules.grid import Point
from rules.mechanics.catalogue import script
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.primitives.areas import Zone, middle, shifted


@script("wall of fire")
class WallOfFire(Zone):
    """Its hot side faces away from its caster."""

    def spread(self, scene: Scene, use: Use) -> frozenset[Point]:
        here = scene[use.actor].space
        if here is None or not use.squares:
            return use.squares
        x, y = middle(use.squares)
        upright = len({square[0] for square in use.squares}) == 1
        dx, dy = (1 if x >= here.x else -1, 0) if upright else (0, 1 if y >= here.y else -1)
        near = shifted(scene, use.squares, dx, dy)
        return use.squares | near | shifted(scene, near, dx, dy)
