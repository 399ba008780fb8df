"""Sanctuary."""

from dataclasses import replace

from rules.mechanics import rolls
from rules.mechanics.attacks import past_wards
from rules.mechanics.castings import casting_behind, release
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import end_casting
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Aim, Casting, Creature


@script("sanctuary")
class Sanctuary(Feature):
    def turns_away(self, scene: Scene, me: Creature, use: Use) -> bool:
        casting = casting_behind(scene, me, self.name)
        if casting is None:
            return False
        test = rolls.save(scene, scene[use.actor], Ability.WIS, casting.dc)
        return not rolls.succeeds(scene, test, "against Sanctuary")

    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        action = use.action
        if action.aim is not Aim.ENEMY:
            return
        if casting.caster == me.id:
            release(scene, me, self.name)
        elif me.id in use.targets and action.attack_bonus is None and not action.area:
            others = tuple(key for key in use.fallback if not has(scene[key], self.name))
            reached = past_wards(scene, replace(use, fallback=others), me.id)
            aimed = (reached if key == me.id else key for key in use.targets)
            use.targets = tuple(filter(None, aimed))
            if not use.targets:
                end_casting(scene, casting.id)


@script("revised sanctuary")
class RevisedSanctuary(Sanctuary):
    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        if any(payload.damage for payload in use.action.payloads):
            super().witness_casting(scene, me, casting, use)
