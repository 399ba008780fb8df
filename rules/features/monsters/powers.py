"""What a monster does for itself and its allies: casting, vanishing, growing and leading."""

from rules.content.prose.damage_phrases import DEPLETED, ENLARGED
from rules.mechanics import geometry, payloads, rolls
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import remove_effects
from rules.mechanics.health import holds_concentration
from rules.mechanics.hooks import Feature
from rules.mechanics.records import D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.status import is_able, max_hp
from rules.model import Creature, evolve
from rules.refusals import Refusal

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
    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if not is_able(me) or not holds_concentration(scene, me, harm.total, "on invisibility"):
            remove_effects(scene, me.id, self.name)


@script("cast a spell", "cast a cantrip")
class CastASpell(Feature):
    """A legendary action. The order names the spell, and the round's budget pays."""

    def vet(self, scene: Scene, use: Use) -> None:
        raise Refusal(f"In place of {use.action.name}, give the spell's own name in legendary:.")


@script("giant-sized", "swarm", "dwindling")
class Varying(Feature):
    """Its attacks do other damage while it is enlarged, or while half of it is gone."""

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        state = {ENLARGED: has(me, "giant-sized"), DEPLETED: 2 * me.hp <= max_hp(me)}
        for variant in use.action.variants:
            if state[variant.label]:
                use.action = evolve(use.action, payloads=variant.payloads)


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
            and perceives(scene, me, ally, Sense.SIGHT)
            and perceives(scene, ally, me, Sense.HEARING)
            and all(name != _LEADERSHIP for _, name in test.parts)
        ):
            test.parts.append((rolls.roll(scene, ally, "1d4", _LEADERSHIP).value, _LEADERSHIP))
