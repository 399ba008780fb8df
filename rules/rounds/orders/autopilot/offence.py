"""Choosing the attack, spell or breath that does most."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.mechanics import geometry, heights
from rules.mechanics.catalogue import has
from rules.mechanics.payloads import passes_over
from rules.mechanics.records import Use
from rules.mechanics.status import qualifies
from rules.model import Cost, Creature, Rule, Tag
from rules.rounds.orders.autopilot import blasts
from rules.rounds.orders.autopilot.appraisal import is_attack
from rules.rounds.orders.autopilot.kits import Tactic
from rules.rounds.orders.autopilot.plans import Aimed
from rules.rounds.orders.autopilot.position import Position

# What is left of an attack's worth when it…
_HAMPERED = 0.55  # has disadvantage
_PROVOKING = 0.75  # is a spell that draws a blow first (S7)
_HALFWAY = 0.8  # lands only if the target comes to meet it
_DISTANT = 0.3  # cannot land until a later round
_FORLORN = 0.05  # has no way to its target
_OVERKILL = 0.1  # does damage beyond what the target has left


class Pick(NamedTuple):
    worth: float
    tactic: Tactic
    deed: Aimed


def best_attack(at: Position, tactics: Iterable[Tactic], me: Creature | None = None) -> Pick | None:
    """`me` is the creature as it will be by then, for an attack that follows another."""
    best = None
    for tactic in tactics:
        to_beat = best.worth if best else 0
        if tactic.ceiling <= to_beat or (best and at.outlook.ceiling(tactic) <= to_beat):
            continue
        pick = _blast(at, tactic, to_beat) if tactic.lead.area else _aim(at, tactic)
        if pick and pick.worth > to_beat and at.allows(tactic.action, pick.deed.targets, me):
            best = pick
    return best


def worth_on(at: Position, tactic: Tactic, target: Creature) -> float:
    """If it gets there."""
    lead = tactic.lead
    if lead.only and not qualifies(target, lead.only, at.me.id):
        return 0
    damage, hindrance = tactic.harm(target)
    if hindrance and _is_wasted(at, tactic, target):
        hindrance = 0
    life = at.outlook.life_left(target)
    if damage >= life:
        return life + _OVERKILL * (damage - life)
    return damage + hindrance * min(1, 2 * (life - damage) / target.sheet.max_hp)


def _is_wasted(at: Position, tactic: Tactic, target: Creature) -> bool:
    """Whether its conditions would add nothing to what the target suffers already."""
    use = Use(at.me.id, tactic.lead)
    return has(target, "incapacitated") or any(
        any(has(target, effect.name) for effect in payload.effects)
        or not qualifies(target, payload.only, at.me.id)
        or passes_over(use, payload, target)
        for payload in tactic.lead.payloads
    )


def _aim(at: Position, tactic: Tactic) -> Pick | None:
    strike = _strike(at, tactic) if tactic.reach else None
    hands_full = at.pressed and (tactic.reach or (at.kit.brawler and is_attack(tactic.lead)))
    shot = _shot(at, tactic) if tactic.range and not hands_full else None
    return shot if shot and (strike is None or shot.worth > strike.worth) else strike


def _strike(at: Position, tactic: Tactic) -> Pick | None:
    target = at.quarry
    if tactic.lead.only:
        fit = (enemy for enemy in at.enemies if qualifies(enemy, tactic.lead.only, at.me.id))
        target = next(fit, target)
    worth = worth_on(at, tactic, target) * _ease(at, tactic)
    if gap := at.gap(target, tactic.reach):
        if not at.stride or at.dreads(target) or tactic.action.cost is Cost.LEGENDARY:
            return None
        if at.is_beyond(target, tactic.reach):
            return None
        if at.cut_off:
            worth *= _FORLORN
        elif not at.kit.brawler or at.pressed:
            worth *= _DISTANT
        elif gap > at.charge:
            worth *= _HALFWAY if at.can_charge else _DISTANT
    return Pick(worth - tactic.price, tactic, Aimed(tactic.action, (target,)))


def _shot(at: Position, tactic: Tactic) -> Pick | None:
    lead, mapped = tactic.lead, at.me.space is not None
    most = 1 if Tag.REPEATS in lead.tags else lead.targets
    targets, worth = [], 0.0
    for target in at.marks:
        feet = at.feet[target.id] if mapped else heights.rise(at.me, target)
        if feet <= tactic.farthest and (gain := worth_on(at, tactic, target)):
            targets.append(target)
            worth += gain * (_HAMPERED if feet > tactic.range else 1)
            if len(targets) == most:
                break
    if not targets:
        return None
    reluctant = at.kit.brawler and is_attack(lead) and at.can_charge
    if reluctant or (at.pressed and lead.attack_bonus is not None):
        worth *= _HAMPERED
    worth *= _ease(at, tactic)
    return Pick(worth - tactic.price, tactic, Aimed(tactic.action, tuple(targets)))


def _blast(at: Position, tactic: Tactic, to_beat: float) -> Pick | None:
    ease, lead = _ease(at, tactic), tactic.lead
    feet = blasts.extent(lead) if at.me.space else geometry.APART
    gains = {e.id: ease * worth_on(at, tactic, e) for e in at.enemies if at.feet[e.id] <= feet}
    found = blasts.best_aim(at, tactic, gains, to_beat + tactic.price)
    return found and Pick(found[0] - tactic.price, tactic, found[1])


def _ease(at: Position, tactic: Tactic) -> float:
    return (
        _PROVOKING
        if tactic.provokes and at.pressed and at.scene.rules.on(Rule.CASTING_PROVOKES)
        else 1
    )
