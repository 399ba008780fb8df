"""Traits and actions that move a monster."""

from collections.abc import Iterable
from dataclasses import replace

from rules.features.anyone import DASH, DISENGAGE, HIDE
from rules.mechanics.catalogue import entry
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import land
from rules.mechanics.placement import teleport
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Action, Cost, Creature, HouseRules


@entry("flyby")
class Flyby(Feature):
    def slips_past(self, scene: Scene, me: Creature, enemy: Creature) -> bool:
        return True


@entry("nimble escape")
class NimbleEscape(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (replace(action, cost=Cost.BONUS) for action in (DISENGAGE, HIDE))


@entry("aggressive")
class Aggressive(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (replace(DASH, name=self.title, cost=Cost.BONUS),)


@entry("monster teleport")
class Teleport(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        teleport(scene, use.actor, use.square)
        land(scene, use, use.action.payloads, [use.actor])
