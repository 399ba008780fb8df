"""Enlarge/Reduce, which by default enlarges a friend and reduces an enemy."""

from dataclasses import replace

from rules.mechanics import payloads
from rules.mechanics.castings import chosen
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.model import Creature, Effect


@script("enlarge/reduce")
class EnlargeOrReduce(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        friendly = all(scene[key].side == scene[use.actor].side for key in use.targets)
        word = chosen(use, "enlarge" if friendly else "reduce")
        payload = replace(use.action.payloads[0], effects=(Effect(f"{word}d"),))
        payloads.land(scene, use, [payload], use.targets)


@script("reduced")
class Reduced(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.is_weapon and attack.damage:
            weapon = attack.damage[0][0]
            attack.damage[0] = (replace(weapon, dice=f"({weapon.dice}-1d4,1)kh1"), self.name)
