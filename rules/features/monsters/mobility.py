"""Actions that move a monster."""

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import land
from rules.mechanics.placement import teleport
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import speed
from rules.model import Aim


@script("monster teleport")
class Teleport(Feature):
    teleports = True

    def perform(self, scene: Scene, use: Use) -> None:
        teleport(scene, use.actor, use.square)


@script("extra move", "extra half move")
class ExtraMove(Feature):
    """More movement for this round, to be spent in a later wave."""

    def perform(self, scene: Scene, use: Use) -> None:
        land(scene, use, use.action.payloads, use.targets)
        me = scene[use.actor]
        feet = speed(me) // 2 if self.name == "extra half move" else speed(me)
        scene.change_turn(me.id, feet=me.turn.feet - feet)
        if use.action.aim is Aim.SELF:  # moving is all that it is for, so the round waits (W4)
            scene.change_turn(me.id, keeps_movement=True)
