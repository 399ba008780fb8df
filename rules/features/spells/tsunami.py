"""Tsunami, which rolls away from its caster and dwindles."""

from dataclasses import replace

from rules.content.activities import payload_of
from rules.grid import Point
from rules.mechanics.areas import is_in_area
from rules.mechanics.castings import cast_by
from rules.mechanics.catalogue import script
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature
from rules.primitives.areas import Zone, middle, shifted


@script("tsunami")
class Tsunami(Zone):
    def spread(self, scene: Scene, use: Use) -> frozenset[Point]:
        """It is as thick as its area is wide, on the side away from its caster."""
        here, area = scene[use.actor].space, use.action.area
        if here is None or area is None or not use.squares:
            return use.squares
        x, y = middle(use.squares)
        upright = len({square[0] for square in use.squares}) == 1
        dx, dy = (1 if x >= here.x else -1, 0) if upright else (0, 1 if y >= here.y else -1)
        rows = (shifted(scene, use.squares, n * dx, n * dy) for n in range(area.width // 5))
        return use.squares.union(*rows)

    def begin(self, scene: Scene, use: Use) -> None:
        subjects = () if scene.grid else use.targets
        self.lay(scene, scene.castings[use.casting or 0], self.spread(scene, use), subjects)
        casting = scene.castings[use.casting or 0]
        self.strike(scene, use, [c.id for c in scene if is_in_area(casting, c)])
        for creature in scene:  # no one meets it twice in this round
            scene.first_time(creature.id, f"{self.name} {casting.id}")

    def strike_again(self, scene: Scene, use: Use, creature: Creature) -> None:
        casting = scene.castings[use.casting or 0]
        if scene.first_time(creature.id, f"{self.name} {casting.id}"):
            basis = cast_by(scene[use.actor], use.action.name, use.action.level)
            surge = payload_of(self.zone.later[0], basis)
            # A die for each round that it has left.
            dice = replace(surge.damage[0], dice=f"{casting.rounds or 1}d10")
            use.action = replace(use.action, payloads=(replace(surge, damage=(dice,)),))
            self.strike(scene, use, [creature.id])
