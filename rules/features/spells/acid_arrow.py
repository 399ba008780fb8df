"""Acid Arrow, which splashes even on a miss."""

from dataclasses import replace

from rules.mechanics import payloads
from rules.mechanics.attacks import NO_EFFECT
from rules.mechanics.castings import spell_damage
from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect
from rules.mechanics.health import deal, roll_damage
from rules.mechanics.hooks import Feature
from rules.mechanics.records import TURNED_AWAY, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.model import Effect, Until


@script("acid arrow")
class AcidArrow(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        for aimed in use.targets:
            attack = payloads.attack(scene, use, aimed)
            key = attack.target
            if use.casting not in scene.castings:
                return
            if attack.success:
                burn = Effect("corroding", use.actor, Until.ITS_TURN_ENDS, amount=use.action.level)
                add_effect(scene, key, replace(burn, detail=str(use.casting)))  # each arrow burns
            elif {TURNED_AWAY, NO_EFFECT}.isdisjoint(attack.notes):
                dice = [(damage, "") for damage in spell_damage(scene, use)]
                amounts, told = roll_damage(scene, scene[use.actor], dice)
                splash = IncomingDamage(key, amounts, use.actor, use, means="Acid Arrow", dice=told)
                splash.halve("a splash, halved")
                deal(scene, splash)
