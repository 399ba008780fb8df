"""The way out of a Maze."""

from rules.mechanics import rolls
from rules.mechanics.castings import release
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Ability

_MAZE_DC = 20


@script("mazed")
class Mazed(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if rolls.succeeds(scene, rolls.check(scene, me, Ability.INT, _MAZE_DC), "to escape"):
            release(scene, me, self.name)
