"""Goodberry."""

from dataclasses import replace

from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import ROUNDS_PER_DAY, Effect, Kind

_BERRIES = 10


@script("goodberry")
class Goodberry(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        name, feed = scene[use.actor].name, scene.ruleset.passives["berries"].actions[:1]
        takes = "a bonus action" if feed and feed[0].cost == "bonus action" else "an action"
        scene.tell(Kind.SPELL, f"{name} has ten berries, each {takes}: Feed Berry.", use.actor)
        impose(scene, use.actor, Effect("berries", lasts=ROUNDS_PER_DAY, amount=_BERRIES))


@script("berries")
class Berries(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        for berries in remove_effects(scene, use.actor, self.name, quietly=True):
            if berries.amount > 1:
                impose(scene, use.actor, replace(berries, amount=berries.amount - 1))
        heal(scene, use.targets[0], 1, "Goodberry")
