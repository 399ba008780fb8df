"""The way out of a Maze, or of a Phantasmal Force."""

from rules.mechanics import rolls
from rules.mechanics.castings import casting_behind, release
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Ability

_MAZE_DC = 20


@script("mazed")
class Mazed(Feature):
    check: Ability | str = Ability.INT

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if rolls.succeeds(scene, rolls.check(scene, me, self.check, _MAZE_DC), "to escape"):
            release(scene, me, self.name)


@script("revised mazed")
class RevisedMazed(Mazed):
    check = "Investigation"


@script("deluded")
class Deluded(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        casting = casting_behind(scene, me, self.name)
        test = casting and rolls.check(scene, me, "Investigation", casting.dc)
        if not test or rolls.succeeds(scene, test, "to see through the phantasm"):
            release(scene, me, self.name)
