"""The healing spells that do more than roll dice."""

from rules.mechanics import clock
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import can_react, max_hp
from rules.model import Creature, Effect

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


@script("revised mass heal")
class RevisedMassHeal(MassHeal):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        remove_effects(scene, target.id, lambda effect: effect.name in self.spell.cures)


@script("makes whole")
class PowerWordHeal(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        heal(scene, target.id, max_hp(target) - target.hp)
        if target.effect("prone") and can_react(scene[target.id]):
            scene.change_turn(target.id, reaction=True)
            remove_effects(scene, target.id, "prone")


@script("prayed for")
class PrayerOfHealing(Feature):
    def passes_over(self, use: Use, target: Creature) -> bool:
        return target.effect(self.name) is not None

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        clock.rest(scene, target.id, long=False, hit_dice=0)
        impose(scene, target.id, Effect(self.name))
