"""What an action is likely to do to a target, in hit points or their equal."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.dice import mean
from rules.mechanics.catalogue import entry
from rules.model import Action, Cost, Damage, Effect, HouseRules, Payload, Sheet, Source, Tag, Until

# The rounds of its own attacks that a condition is reckoned to cost its bearer.
_ROUNDS_LOST = {
    "incapacitated": 2.0,
    "enthralled": 2.0,
    "restrained": 0.8,
    "blinded": 0.8,
    "frightened": 0.6,
    "poisoned": 0.5,
}
_LEAST_LOST = 0.2
# These only put the fight off.
OUT_OF_REACH = frozenset({"banished", "enclosed", "ethereal", "mazed"})


class Harm(NamedTuple):
    damage: float
    hindrance: float  # what the target's lost attacks would have done


def harm(actions: Iterable[Action], target: Sheet) -> Harm:
    damage = rounds = 0.0
    for action in actions:
        lands = _volley(action)
        if action.attack_bonus is not None:
            lands *= min(0.95, _chance(action.attack_bonus, target.ac))
        for payload in action.payloads:
            saves = _saves(payload, target)
            kept = 1 - saves / 2 if payload.save and payload.save.half else 1 - saves
            damage += lands * kept * sum(_dealt(d, action, target) for d in payload.damage)
            # With no roll at all, a script decides whom it takes, as Sleep's does.
            if payload.save or action.attack_bonus is not None:
                lost = max((_rounds_lost(e, target) for e in payload.effects), default=0)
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
        for payload in action.payloads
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


def _rounds_lost(effect: Effect, target: Sheet) -> float:
    names = [effect.name]
    for name in names:
        implied = entry(HouseRules(), name).implies
        names += [each for each in implied if each not in names]
    if effect.name in OUT_OF_REACH or any(name in target.condition_immunities for name in names):
        return 0
    lost = max(_ROUNDS_LOST.get(name, _LEAST_LOST) for name in names)
    return lost / 2 if isinstance(effect.lasts, Until) else lost
