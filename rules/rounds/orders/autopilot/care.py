"""Healing and stabilising friends."""

from rules.dice import death_odds
from rules.mechanics import geometry
from rules.mechanics.status import is_dying, max_hp, qualifies
from rules.model import Ability, Aim, Cost, Creature, Rule
from rules.rounds.orders.autopilot.appraisal import menace
from rules.rounds.orders.autopilot.kits import Tactic
from rules.rounds.orders.autopilot.offence import Pick
from rules.rounds.orders.autopilot.plans import Aimed
from rules.rounds.orders.autopilot.position import Position

LEAST_WITS = 6  # the Intelligence that it takes to bind a wound or open a door
_LIFE = 12  # a friend's life, in rounds of its attacks
_WAKING = 2  # and its return to the fight
_USUAL_PERIL = 0.4  # of dying under the SRD's death saves
_MEDICINE_ODDS = 0.55
_MENDING = 0.7  # what a hit point healed is worth, beside one dealt
_UNHURRIED = 0.01  # one that is too far to reach in this round, once the fighting is over


def best_cure(at: Position, cost: Cost, cantrips_only: bool = False) -> Pick | None:
    best = None
    for tactic in at.kit.cures if at.outlook.hurt else ():
        action = tactic.action
        if action.cost is not cost or (cantrips_only and action.level):
            continue
        for patient in at.outlook.hurt if tactic.healing else at.outlook.dying:
            others = action.aim is Aim.SELF and patient.id != at.me.id
            if others or patient.id in at.outlook.tended:
                continue
            worth = _good(at, tactic, patient) * _access(at, tactic, patient) - tactic.price
            targets = () if action.aim is Aim.SELF else (patient,)
            if worth > (best.worth if best else 0) and at.allows(action, targets):
                best = Pick(worth, tactic, Aimed(action, targets))
    return best


def _good(at: Position, tactic: Tactic, patient: Creature) -> float:
    if not qualifies(patient, tactic.action.only, at.me.id):
        return 0
    fighting, negative = bool(at.enemies), at.scene.rules.on(Rule.NEGATIVE_HP)
    if patient.hp > 0:
        return _MENDING * min(tactic.healing, max_hp(patient) - patient.hp) * fighting
    rounds = 0.0
    if is_dying(patient):
        peril = death_odds(patient.hp, max(1, max_hp(patient))) if negative else _USUAL_PERIL
        rounds = _LIFE * peril
    if tactic.healing:
        rounds += _WAKING * (fighting and patient.hp + tactic.healing >= 1)
    elif not tactic.action.payloads:
        rounds *= _MEDICINE_ODDS * (at.me.sheet.score(Ability.INT) >= LEAST_WITS)
    return rounds * menace(patient.sheet)


def _access(at: Position, tactic: Tactic, patient: Creature) -> float:
    if geometry.can_reach(at.scene, at.me, tactic.action, patient):
        return 1
    if tactic.range or at.pressed or not at.stride or tactic.action.cost is Cost.BONUS:
        return 0
    feet = geometry.distance(at.scene, at.me, patient) - tactic.reach
    if at.me.space is None or feet <= at.stride:
        return 1
    return 0 if at.enemies else _UNHURRIED
