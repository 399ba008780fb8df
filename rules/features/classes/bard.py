"""The bard, and the College of Lore. Song of Rest is part of resting."""

from collections.abc import Iterable

from rules.features._parts import pay, steps
from rules.features.classes.fighter import RemarkableAthlete
from rules.mechanics import geometry, rolls, senses
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import add_effect, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import reacts, wants
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.repertoire import left
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import charmers
from rules.model import (
    ROUNDS_PER_MINUTE,
    Ability,
    Action,
    Aim,
    Cost,
    Creature,
    Effect,
    HouseRules,
    Recharge,
    Resource,
    Source,
)
from rules.refusals import Prevented, Refusal

INSPIRATION = "Bardic Inspiration"
_EARSHOT = 60
_INSPIRE = Action(
    INSPIRATION,
    Source.FEATURE,
    Cost.BONUS,
    Aim.ALLY,
    range=_EARSHOT,
    uses=INSPIRATION,
    script="bardic inspiration",
)


def _die_sides(me: Creature) -> int:
    return 6 + 2 * steps(me.sheet.level_in("bard"), 5, 10, 15)


@script("bardic inspiration")
class BardicInspiration(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (_INSPIRE,)

    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        rest = Recharge.SHORT_REST if me.sheet.level_in("bard") >= 5 else Recharge.LONG_REST
        return (Resource(INSPIRATION, max(1, me.sheet.modifier(Ability.CHA)), rest),)

    def vet(self, scene: Scene, use: Use) -> None:
        if use.actor in use.targets:
            raise Refusal('A bard inspires another. Name them, as in bonus:"inspiration on Bo".')
        for friend in (scene[key] for key in use.targets[:1]):
            if not senses.hears(friend, scene[use.actor]):
                raise Prevented(f"{friend.name} cannot hear, and so cannot be inspired.")

    def perform(self, scene: Scene, use: Use) -> None:
        sides = _die_sides(scene[use.actor])
        die = Effect(Inspired.name, lasts=10 * ROUNDS_PER_MINUTE, amount=sides)
        add_effect(scene, use.targets[0], die)


@script("inspired")
class Inspired(Feature):
    """The die is kept for a failure that it could turn into a success."""

    def after_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        sides = max((e.amount or 6 for e in me.effects if e.name == self.name), default=0)
        question = f"{me.name} rolls {test.total} for {test.label}. Add the d{sides}?"
        stakes = Stakes(takes="the inspiration die")
        if rolls.could_turn(test, sides) and wants(scene, me, self.name, question, stakes):
            remove_effects(scene, me.id, self.name, quietly=True)
            test.parts.append((rolls.roll(scene, me, f"1d{sides}", INSPIRATION).value, INSPIRATION))


@script("jack of all trades")
class JackOfAllTrades(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        athletic = has(me, RemarkableAthlete.name) and RemarkableAthlete.covers(scene, me, test)
        if test.kind == "check" and test.skill not in me.sheet.skills and not athletic:
            test.parts.append((me.sheet.proficiency // 2, self.title))


@script("cutting words")
class CuttingWords(Feature):
    """Offered against an enemy's attack or check that the die could turn into a failure."""

    def witness_result(self, scene: Scene, me: Creature, test: D20Test) -> None:
        foe, sides = scene[test.creature], _die_sides(me)
        if test.kind == "save" or foe.side == me.side or not rolls.could_turn(test, -sides):
            return
        heeds = senses.hears(foe, me) and "charmed" not in foe.sheet.condition_immunities
        near = geometry.distance(scene, me, foe) <= _EARSHOT and geometry.sees(scene, me, foe)
        question = f"{foe.name} rolls {test.total} for {test.label}. Use {self.title}?"
        blow = test if isinstance(test, Attack) else None
        stakes = Stakes(blow, {INSPIRATION: 1}, facts=(f"It takes a d{sides} off the roll.",))
        if (
            heeds
            and near
            and foe.id not in charmers(me)
            and left(scene, me, INSPIRATION)
            and reacts(scene, me, self.name, question, stakes)
        ):
            pay(scene, me, INSPIRATION)
            test.parts.append((-rolls.roll(scene, me, f"1d{sides}", self.title).value, self.title))
