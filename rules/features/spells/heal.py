"""Heal and Mass Heal."""

from rules.mechanics.catalogue import script
from rules.mechanics.effects import remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp
from rules.model import Creature

_MASS_HEAL = 700


@script("heal")
class Heal(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        cured = {"blinded", "deafened", "diseased", "feebleminded", "ravaged"}
        # A poisoning that wastes its victim is a disease.
        cured |= {e.tied_to for e in target.effects if e.name == "wasting"} & {"poisoned"}
        remove_effects(scene, target.id, lambda effect: effect.name in cured)


@script("mass heal")
class MassHeal(Heal):
    def perform(self, scene: Scene, use: Use) -> None:
        pool = _MASS_HEAL
        for target in sorted((scene[key] for key in use.targets), key=lambda c: c.hp):
            self.land(scene, use, target, 0)
            share = min(pool, max_hp(scene[target.id]) - target.hp)
            pool -= share
            heal(scene, target.id, share)
