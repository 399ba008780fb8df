"""Harm, which lowers maximum hit points, and under the 2014 rules never kills."""

from rules.mechanics import payloads
from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect, impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.model import ROUNDS_PER_HOUR, Creature, Effect


@script("harm")
class Harm(Feature):
    """As an effect, it keeps its victim at 1 HP while the spell's damage is dealt."""

    def perform(self, scene: Scene, use: Use) -> None:
        for key in use.targets:
            impose(scene, key, Effect(self.name))
        payloads.deliver(scene, use)
        for key in use.targets:
            remove_effects(scene, key, self.name)

    def endures(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        return True

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        add_effect(scene, target.id, Effect("ravaged", use.actor, ROUNDS_PER_HOUR, amount=dealt))


@script("ravaged")
class Ravaged(Feature):
    def max_hp(self, me: Creature) -> Modifier:
        lost = sum(e.amount for e in me.effects if e.name == self.name)
        return Modifier(add=-min(lost, me.sheet.max_hp - 1))


@script("withers")
class Withers(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        lost = Effect("ravaged", use.actor, amount=dealt, detail=str(use.casting))  # they add up
        add_effect(scene, target.id, lost)
