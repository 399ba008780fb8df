"""Sleep and Color Spray."""

from rules.mechanics import payloads, rolls
from rules.mechanics.castings import spell_damage
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import is_immune
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature, Effect, Kind


@script("sleep")
class Sleep(Feature):
    """A pool of hit points, spent on the weakest first."""

    def perform(self, scene: Scene, use: Use) -> None:
        (dice,) = spell_damage(scene, use)
        rolled = rolls.roll(scene, scene[use.actor], dice.dice, use.action.name)
        text = f"{use.action.name} can overcome {rolled.value} HP"
        scene.tell(Kind.ROLL, f"{text} ({rolled.text}).", use.actor, brief=f"{text}.")
        pool, overcome = rolled.value, []
        for target in sorted((scene[key] for key in use.targets), key=lambda c: c.hp):
            if target.hp <= pool and self.can_overcome(scene, use, target):
                pool -= target.hp
                overcome.append(target.id)
        if not overcome:
            scene.tell(Kind.MISS, "No one succumbs.", use.actor)
        payloads.land(scene, use, use.action.payloads, overcome)

    def can_overcome(self, scene: Scene, use: Use, target: Creature) -> bool:
        proof = any(is_immune(scene, target, Effect(name)) for name in ("charmed", "asleep"))
        return target.hp > 0 and not proof and not has(target, "unconscious")


@script("color spray")
class ColorSpray(Sleep):
    def can_overcome(self, scene: Scene, use: Use, target: Creature) -> bool:
        unseeing = has(target, "blinded") or has(target, "unconscious")
        return target.hp > 0 and not unseeing and not is_immune(scene, target, Effect("blinded"))
