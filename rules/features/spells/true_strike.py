"""True Strike."""

from rules.mechanics.castings import use_up
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.model import Creature, Effect, Until


@script("true strike")
class TrueStrike(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        insight = Effect(
            self.name, use.actor, Until.YOUR_TURN_ENDS, casting=use.casting, subjects=use.targets
        )
        impose(scene, use.actor, insight)

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        effect = me.effect(self.name)
        just_cast = effect and effect.landed and effect.landed.round == scene.fight.round
        if effect and not just_cast and attack.target in effect.subjects:
            attack.advantages.append(self.title)
            use_up(scene, me, self.name)
