"""The Battle Master's superiority dice, and the ones won back by giving up attacks (S3)."""

from collections.abc import Iterable

from rules.mechanics import rolls
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.health import grant_temp_hp
from rules.mechanics.hooks import Feature
from rules.mechanics.ordinary_actions import basic
from rules.mechanics.records import IncomingDamage, Use
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.model import (
    ROUNDS_PER_MINUTE,
    Action,
    Aim,
    Creature,
    Effect,
    HouseRules,
    Kind,
    Rule,
    Tag,
    evolve,
)
from rules.primitives.prices import can_pay, earmarked, pay
from rules.refusals import Refusal

SUPERIORITY_DICE = "Superiority dice"
_A_DIE = {SUPERIORITY_DICE: 1}
_REGAINED, _FLEETING = "regained superiority die", "fleeting rally"
_REGAIN = basic("Regain Die", "combat superiority", Aim.SELF, Tag.STRIKE)


@script("combat superiority")
class CombatSuperiority(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (_REGAIN,) if rules.on(Rule.CLASS_CHANGES) else ()

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if not me.spent.get(SUPERIORITY_DICE):
            scene.tell(Kind.NOTE, f"{me.name} already has every superiority die.", me.id)
            return
        spend(scene, me.id, {SUPERIORITY_DICE: -1})
        seen = tuple(other.id for other in scene if perceives(scene, me, other, Sense.SIGHT))
        die = Effect(_REGAINED, lasts=ROUNDS_PER_MINUTE, detail=str(scene.new_id()), subjects=seen)
        impose(scene, me.id, die)
        scene.tell(
            Kind.NOTE, f"{me.name} gives up an attack, and regains a superiority die.", me.id
        )


@script(_REGAINED)
class RegainedDie(Feature):
    """It marks one of the dice in the pool, which goes with it, whether used or lapsed."""

    def earmarks(self, me: Creature, resource: str) -> Iterable[Effect]:
        return (e for e in me.effects if e.name == self.name and resource == SUPERIORITY_DICE)

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        if left(scene, me, SUPERIORITY_DICE):
            spend(scene, me.id, _A_DIE)


@script("rally")
class Rally(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        me, ally = scene[use.actor], scene[use.targets[0]]
        if ally.id == me.id:
            raise Refusal('Rally is for a companion. Name one, as in bonus:"rally on Bo".')
        if not can_pay(scene, me, _A_DIE, ally):
            raise Refusal(f"{me.name} has no superiority die left that works on {ally.name}.")

    def perform(self, scene: Scene, use: Use) -> None:
        me, ally = scene[use.actor], scene[use.targets[0]]
        fleeting, _ = earmarked(me, SUPERIORITY_DICE, ally)
        pay(scene, me, _A_DIE, ally)
        rolled = rolls.roll(scene, me, use.action.payloads[0].temp_hp, self.title)
        amount = max(0, rolled.value)
        if amount > ally.temp_hp:
            remove_effects(scene, ally.id, _FLEETING)
        grant_temp_hp(scene, ally.id, amount, rolled.text)
        if fleeting and amount > ally.temp_hp:
            impose(scene, ally.id, Effect(_FLEETING, lasts=ROUNDS_PER_MINUTE, amount=amount))


@script(_FLEETING)
class FleetingRally(Feature):
    """S3: temporary HP from a regained die lapse with this, unless others have replaced them."""

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if effect := me.effect(self.name):
            impose(scene, me.id, evolve(effect, amount=max(0, effect.amount - harm.total)))

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        if me.temp_hp == effect.amount:
            scene.change(me.id, temp_hp=0)
