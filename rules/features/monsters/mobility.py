"""Traits and actions that move a monster."""

from collections.abc import Iterable
from dataclasses import replace

from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose
from rules.mechanics.hooks import Feature
from rules.mechanics.ordinary_actions import DASH, DISENGAGE, HIDE
from rules.mechanics.payloads import land
from rules.mechanics.placement import teleport
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import speed
from rules.model import Action, Aim, Cost, Creature, Effect, HouseRules


@script("flyby")
class Flyby(Feature):
    def slips_past(self, scene: Scene, me: Creature, enemy: Creature) -> bool:
        return True


@script("nimble escape")
class NimbleEscape(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (replace(action, cost=Cost.BONUS) for action in (DISENGAGE, HIDE))


@script("aggressive")
class Aggressive(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (replace(DASH, name=self.title, cost=Cost.BONUS),)


@script("monster teleport")
class Teleport(Feature):
    teleports = True

    def perform(self, scene: Scene, use: Use) -> None:
        teleport(scene, use.actor, use.square)


@script("extra move")
class ExtraMove(Feature):
    """More movement for this round, to be spent in a later wave."""

    def perform(self, scene: Scene, use: Use) -> None:
        text = use.action.text.lower()
        land(scene, use, use.action.payloads, use.targets)
        me = scene[use.actor]
        feet = speed(me) // 2 if "up to half" in text else speed(me)
        scene.change_turn(me.id, feet=me.turn.feet - feet)
        if use.action.aim is Aim.SELF:  # moving is all that it is for, so the round waits (W4)
            scene.change_turn(me.id, keeps_movement=True)
        if "without provoking" in text:
            impose(scene, me.id, Effect("elusive for now", lasts=1))


@script("elusive for now")
class Elusive(Flyby): ...
