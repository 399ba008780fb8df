"""What a monster does for itself and its allies: growing, vanishing, leading and shielding."""

from rules.content.prose.actions import automatic_variant
from rules.content.prose.damage_phrases import ENLARGED
from rules.mechanics import geometry, payloads, rolls, senses
from rules.mechanics.catalogue import script
from rules.mechanics.effects import remove_effects
from rules.mechanics.health import holds_concentration
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able
from rules.model import Ability, Aim, Creature, Source

_LEADERSHIP = "Leadership"


@script("on everyone")
class OnEveryone(Feature):
    """The payloads land on all within range or reach, through walls too."""

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        near = geometry.near(scene, me, use.action.range or me.sheet.reach)
        payloads.land(scene, use, use.action.payloads, [other.id for other in near])


@script("vanished")
class Vanished(Feature):
    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        remove_effects(scene, me.id, self.name)

    def after_use(self, scene: Scene, me: Creature, use: Use) -> None:
        hostile = use.action.source is Source.FEATURE and use.action.aim is Aim.ENEMY
        if use.is_spell or hostile or use.action.name == "Enlarge":
            remove_effects(scene, me.id, self.name)

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if not is_able(me) or not holds_concentration(scene, me, harm.total, "on invisibility"):
            remove_effects(scene, me.id, self.name)


@script("invisibility")
class AlwaysInvisible(Feature): ...


@script("giant-sized")
class GiantSized(Feature):
    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if use.is_weapon:
            use.action = automatic_variant(use.action, ENLARGED)

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind != "attack" and test.ability is Ability.STR:
            test.advantages.append(self.name)


@script("shimmering shield")
class ShimmeringShield(Feature):
    def armor_class(self, me: Creature) -> Modifier:
        return Modifier(add=max(effect.amount for effect in me.effects if effect.name == self.name))


@script("leading")
class Leading(Feature):
    """`amount` is how many feet its commands carry."""

    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        ally, effect = scene[test.creature], me.effect(self.name)
        if (
            effect
            and test.kind != "check"
            and ally.side == me.side
            and ally.id != me.id
            and geometry.distance(scene, me, ally) <= effect.amount
            and geometry.sees(scene, me, ally)
            and senses.hears(ally, me)
            and all(name != _LEADERSHIP for _, name in test.parts)
        ):
            test.parts.append((rolls.roll(scene, ally, "1d4", _LEADERSHIP).value, _LEADERSHIP))

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if other.id == me.id and not is_able(me):
            remove_effects(scene, me.id, self.name)
