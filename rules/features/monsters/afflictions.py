"""What data cannot say of the conditions that monsters put on their victims."""

from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, D20Test
from rules.mechanics.scene import Scene
from rules.model import Creature, Effect
from rules.names import bare


@script("turning to stone")
class TurningToStone(Feature):
    def after_repeat_save(self, scene: Scene, me: Creature, effect: Effect, test: D20Test) -> None:
        if not test.success:
            remove_effects(scene, me.id, self.name, quietly=True)
            add_effect(scene, me.id, Effect("petrified", effect.source))


@script("sole catch")
class SoleCatch(Feature):
    """The weapon in `detail` holds one creature at a time, so using it on another frees this."""

    def witness_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        grip = (self.name, attack.creature, bare(attack.label))
        if attack.target != me.id and any((e.name, e.source, e.detail) == grip for e in me.effects):
            hold = ("grappled", attack.creature)
            remove_effects(scene, me.id, lambda effect: (effect.name, effect.source) == hold)
