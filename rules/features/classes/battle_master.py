"""The Battle Master's superiority dice, and the ones won back by giving up attacks (S3)."""

from collections.abc import Iterable

from rules.features._parts import pay, steps
from rules.mechanics import geometry
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.model import (
    ROUNDS_PER_MINUTE,
    Action,
    Aim,
    Creature,
    Effect,
    HouseRules,
    Kind,
    Recharge,
    Resource,
    Rule,
    Source,
    Tag,
)

SUPERIORITY_DICE = "Superiority dice"
_REGAINED = "regained superiority die"
_REGAIN = Action(
    "Regain Die",
    Source.BASIC,
    aim=Aim.SELF,
    tags=frozenset({Tag.STRIKE}),
    script="combat superiority",
)


def die_sides(me: Creature) -> int:
    return 8 + 2 * steps(me.sheet.level_in("fighter"), 10, 18)


def regained_die(me: Creature, target_id: int) -> Effect | None:
    """The die won back under S3 that works against this creature, and is nearest to lapsing."""
    return next((e for e in me.effects if e.name == _REGAINED and target_id in e.subjects), None)


def has_die(scene: Scene, me: Creature, target_id: int) -> bool:
    ordinary = left(scene, me, SUPERIORITY_DICE) - sum(e.name == _REGAINED for e in me.effects)
    return ordinary > 0 or regained_die(me, target_id) is not None


def spend_die(scene: Scene, me: Creature, target_id: int) -> None:
    if regained := regained_die(scene[me.id], target_id):
        remove_effects(scene, me.id, regained.__eq__)
    else:
        pay(scene, me, SUPERIORITY_DICE)


@script("combat superiority")
class CombatSuperiority(Feature):
    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        dice = 4 + steps(me.sheet.level_in("fighter"), 7, 15)
        return (Resource(SUPERIORITY_DICE, dice, Recharge.SHORT_REST),)

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (_REGAIN,) if rules.on(Rule.CLASS_CHANGES) else ()

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if not me.spent.get(SUPERIORITY_DICE):
            scene.tell(Kind.NOTE, f"{me.name} already has every superiority die.", me.id)
            return
        spend(scene, me.id, {SUPERIORITY_DICE: -1})
        seen = tuple(other.id for other in scene if geometry.sees(scene, me, other))
        die = Effect(_REGAINED, lasts=ROUNDS_PER_MINUTE, detail=str(scene.new_id()), subjects=seen)
        impose(scene, me.id, die)
        scene.tell(
            Kind.NOTE, f"{me.name} gives up an attack, and regains a superiority die.", me.id
        )


@script(_REGAINED)
class RegainedDie(Feature):
    """It marks one of the dice in the pool, which goes with it, whether used or lapsed."""

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        pay(scene, me, SUPERIORITY_DICE)
