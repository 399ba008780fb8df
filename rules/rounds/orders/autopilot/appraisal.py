"""What an action is likely to do to a target, in hit points or their equal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.dice import mean
from rules.mechanics.catalogue import has, hooked, meaning
from rules.mechanics.states import OUT_OF_REACH
from rules.model import (
    Action,
    Aim,
    Cost,
    Creature,
    Damage,
    Effect,
    Payload,
    Sheet,
    Source,
    Tag,
    Until,
)
from rules.packs import Ruleset
from rules.packs.triggers import Cause
from rules.primitives.occasions import Test, allowing

# The rounds of its own attacks that a condition is reckoned to cost its bearer.
_ROUNDS_LOST = {
    "incapacitated": 2.0,
    "enthralled": 2.0,
    "restrained": 0.8,
    "blinded": 0.8,
    "frightened": 0.6,
    "poisoned": 0.5,
}
_SMITE = "Divine Smite"
_LEAST_LOST = 0.2
_MASTERY_WORTH = 1.0  # hit points a hit, so that of two like weapons it takes the mastered one
_ROUNDS_OF_BURNING = 1.5


class Harm(NamedTuple):
    damage: float
    hindrance: float  # what the target's lost attacks would have done


def harm(actions: Iterable[Action], creature: Creature) -> Harm:
    """By its sheet, and not by the state that it is in."""
    damage, rounds, target = 0.0, 0.0, creature.sheet
    for action in actions:
        lands = _volley(action)
        if action.attack_bonus is not None:
            lands *= min(0.95, _chance(action.attack_bonus, target.ac))
        if action.mastery:
            damage += _MASTERY_WORTH * lands
        for payload in filter(_is_for_its_target, action.payloads):
            saves = _saves(payload, target)
            kept = 1 - saves / 2 if payload.save and payload.save.half else 1 - saves
            damage += lands * kept * sum(_dealt(d, action, target) for d in payload.damage)
            burns = (_dealt(e.ongoing, action, target) for e in payload.effects if e.ongoing)
            damage += lands * (1 - saves) * _ROUNDS_OF_BURNING * sum(burns)
            # With no roll at all, a script decides whom it takes, as Sleep's does.
            if payload.save or action.attack_bonus is not None:
                lost = max((_rounds_lost(e, creature) for e in payload.effects), default=0)
                rounds += lands * (1 - saves) * lost
    return Harm(damage, min(rounds, _ROUNDS_LOST["incapacitated"]) * menace(target))


def menace(sheet: Sheet) -> float:
    """The damage that it can be expected to do in a round, at a guess from its level or CR."""
    return 3 + (2 * sheet.level or 4 * sheet.cr)


def raw_damage(actions: Iterable[Action]) -> float:
    """If everything lands."""
    return sum(
        _volley(action) * mean(damage.dice)
        for action in actions
        for payload in filter(_is_for_its_target, action.payloads)
        for damage in payload.damage
    )


def is_attack(action: Action) -> bool:
    """Whether it takes the Attack action, which some bonus actions must follow."""
    return action.source is Source.WEAPON and action.cost is Cost.ACTION


def _volley(action: Action) -> float:
    return action.targets if Tag.REPEATS in action.tags else 1


def _chance(bonus: int, needed: int) -> float:
    return min(1.0, max(0.05, (21 + bonus - needed) / 20))


def _saves(payload: Payload, target: Sheet) -> float:
    if payload.save is None:
        return 0
    ability = payload.save.ability
    return _chance(target.modifier(ability) + target.saves.get(ability, 0), payload.save.dc)


def _dealt(damage: Damage, action: Action, target: Sheet) -> float:
    tags = action.tags | {Tag.MAGICAL} if action.source is Source.SPELL else action.tags
    amount = mean(damage.dice)
    for defences, factor in (
        (target.immunities, 0),
        (target.resistances, 0.5),
        (target.vulnerabilities, 2),
    ):
        if any(each.type == damage.type and each.unless.isdisjoint(tags) for each in defences):
            amount *= factor
    return amount


def _is_for_its_target(payload: Payload) -> bool:
    """Of two that differ by the target's wounds, only the lesser is counted on."""
    return not payload.on_user and not (payload.only and payload.only.wounded)


def _rounds_lost(effect: Effect, target: Creature) -> float:
    names = meaning(target, effect.name).names
    if effect.name in OUT_OF_REACH or not names.isdisjoint(target.sheet.condition_immunities):
        return 0
    lost = max(_ROUNDS_LOST.get(name) or _by_its_data(target.ruleset, name) for name in names)
    return lost / 2 if isinstance(effect.lasts, Until) else lost


def _by_its_data(ruleset: Ruleset, name: str) -> float:
    """It counts as the SRD's condition that does the like."""
    entry = ruleset.passives.get(name)
    if entry is None:
        return _LEAST_LOST
    if any(trigger.loses and trigger.on is Cause.TURN_STARTS for trigger in entry.triggers):
        return _ROUNDS_LOST["incapacitated"]
    always = (each for each in entry.modifiers if not each.when)
    spoils = any("attack" in each.on and "disadvantage" in each.grant for each in always)
    return _ROUNDS_LOST["poisoned"] if spoils else _LEAST_LOST


def is_a_tonic(me: Creature, action: Action) -> bool:
    """A bonus action that leaves its user hitting harder, or harder to hurt."""
    if action.cost is not Cost.BONUS or action.aim not in (Aim.SELF, Aim.ALLY) or action.area:
        return False
    names = [effect.name for payload in action.payloads for effect in payload.effects]
    hooks = (meaning(me, name).hooks for name in names)
    helps = any(each["on_hit"] or each["before_harm"] for each in hooks)
    return helps and not any(has(me, name) for name in names)


def is_a_mark(me: Creature, action: Action) -> bool:
    """It singles out an enemy, on whom a feature of its user's then makes attacks better."""
    given = {e.name for payload in action.payloads if not payload.save for e in payload.effects}
    if not given or action.aim is not Aim.ENEMY or action.attack_bonus is not None:
        return False
    entries = filter(None, map(me.ruleset.passives.get, me.sheet.features))
    clauses = (clause for entry in entries for each in entry.modifiers for clause in each.when)
    return any(clause.other and given.intersection(clause.other.marked) for clause in clauses)


def riders(me: Creature) -> Iterator[tuple[str, Test]]:
    """Its options that add damage to a hit: the word for each, and when it would."""
    # As a script or a spell, whose purpose no data of a feature's shows.
    if any(feature.title == _SMITE for feature in hooked(me, "on_hit")):
        yield _SMITE, lambda now: bool(now.use and now.use.action.reach)
    if has(me, "reckless attack"):  # for what Frenzy or Brutal Strike adds to it
        entries = filter(None, map(me.ruleset.passives.get, me.sheet.features))
        clauses = (c for e in entries for each in e.modifiers if each.add for c in each.when)
        for word in sorted({word for clause in clauses for word in clause.manner}):
            yield word.title(), lambda now: bool(now.use and Tag.STRENGTH in now.use.action.tags)
    for feature in hooked(me, "options"):
        entry = me.ruleset.with_own(me.sheet.own).passives.get(feature.name)
        for trigger in entry.triggers if entry and entry.option else ():
            outcomes = (trigger, *trigger.also)
            if trigger.on is Cause.HITS and trigger.damage and not any(o.ruling for o in outcomes):
                yield feature.title, allowing(feature.name, trigger)
