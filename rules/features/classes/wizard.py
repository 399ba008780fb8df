"""Arcane and Natural Recovery, Sculpt Spells and Overchannel."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.characters.spell_points import COSTS, HIGHEST_REPEATABLE, slot_worth
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose
from rules.mechanics.health import deal, roll_damage
from rules.mechanics.hooks import Feature
from rules.mechanics.records import D20Test, IncomingDamage, Use
from rules.mechanics.repertoire import left, resources, spend
from rules.mechanics.scene import Scene
from rules.model import (
    SPELL_POINTS,
    Action,
    Creature,
    Damage,
    Effect,
    HouseRules,
    Kind,
    Rule,
    Source,
)

_DICE = re.compile(r"(?P<count>\d*)d(?P<sides>\d+)")
_OVERCHANNELLED = "overchannelled"


@script("arcane recovery", "natural recovery")
class Recovery(Feature):
    """Once a day, a short rest gives back slots of half its level in all, or their points (S4).

    It waits for a rest at which half the pool is gone, so that it is not wasted on a trifle.
    """

    def on_rest(self, scene: Scene, me: Creature, long: bool) -> None:
        counter = scene.ruleset.passives[self.name].own_pool
        if long or not _is_half_spent(me, scene.rules) or not left(scene, me, counter):
            return
        spend(scene, me.id, {counter: 1})
        levels = (
            me.sheet.level_in("druid" if self.name == "natural recovery" else "wizard") + 1
        ) // 2
        # Points go furthest as the lowest slots; with real slots, the highest are missed most.
        for level in (
            (1,) if scene.rules.on(Rule.SPELL_POINTS) else range(HIGHEST_REPEATABLE, 0, -1)
        ):
            pool, worth = slot_worth(level, scene.rules)
            amount = min(levels // level * worth, scene[me.id].spent.get(pool, 0))
            if amount:
                levels -= amount // worth * level
                spend(scene, me.id, {pool: -amount})
                scene.tell(Kind.NOTE, f"{me.name} regains {pool}: {amount} ({self.title}).", me.id)


def _is_half_spent(me: Creature, rules: HouseRules) -> bool:
    held = resources(me, rules)
    slots = {slot_worth(level, rules)[0]: COSTS[level] for level in range(1, len(COSTS))}
    worth = {SPELL_POINTS: 1} if rules.on(Rule.SPELL_POINTS) else slots
    whole = sum(held[name].most * each for name, each in worth.items() if name in held)
    return 2 * sum(me.spent.get(name, 0) * each for name, each in worth.items()) >= whole


def is_caught_friend(scene: Scene, me: Creature, test: D20Test, most: int) -> bool:
    """Whether this is a save against its spell, by one of the first so many friends caught."""
    use = test.against
    if use is None or use.actor != me.id or not use.is_spell:
        return False
    friends = [key for key in use.targets if key != me.id and scene[key].side == me.side]
    return test.creature in friends[:most]


@script("sculpt spells")
class SculptSpells(Feature):
    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        use = test.against
        if (
            use
            and is_caught_friend(scene, me, test, 1 + use.action.level)
            and scene.ruleset.spell(use.action.name).school == "evocation"
        ):
            test.forced = test.evasive = True
            test.notes.append(self.title)


def with_dice(action: Action, change: Callable[[re.Match[str]], str], first_only: bool) -> Action:
    """With the dice of its damage spelt anew: of all its parts, or of each payload's first."""
    payloads = []
    for payload in action.payloads:
        count = 1 if first_only else len(payload.damage)
        changed = (replace(d, dice=_DICE.sub(change, d.dice)) for d in payload.damage[:count])
        payloads.append(replace(payload, damage=(*changed, *payload.damage[count:])))
    return replace(action, payloads=tuple(payloads))


@script("overchannel")
class Overchannel(Feature):
    def goes_with(self, action: Action) -> bool:
        harms = any(payload.damage for payload in action.payloads)
        return action.source is Source.SPELL and harms and 1 <= action.level <= HIGHEST_REPEATABLE

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if self.name in use.using and self.goes_with(use.action):
            use.action = with_dice(use.action, lambda d: f"{d[0]}mi{d['sides']}", first_only=False)
            scene.tell(Kind.NOTE, f"{me.name} uses {self.title}.", me.id)

    def after_use(self, scene: Scene, me: Creature, use: Use) -> None:
        if self.name not in use.using or not self.goes_with(use.action):
            return
        times = mark.amount + 1 if (mark := me.effect(_OVERCHANNELLED)) else 1
        impose(scene, me.id, Effect(_OVERCHANNELLED, amount=times))
        if times > 1:
            amounts, dice = roll_damage(scene, me, [(Damage(f"{times * use.action.level}d12"), "")])
            # It has no type, since no resistance or immunity helps.
            deal(scene, IncomingDamage(me.id, amounts, means=self.title, dice=dice))
