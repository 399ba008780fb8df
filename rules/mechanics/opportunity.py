"""Opportunity attacks, whatever provokes them (S7, S9)."""

from rules.dice import mean
from rules.mechanics import geometry
from rules.mechanics.catalogue import has, hooked
from rules.mechanics.payloads import attack
from rules.mechanics.reactions import OPPORTUNITY_ATTACK, reacts
from rules.mechanics.records import Use
from rules.mechanics.repertoire import longest_weapon, melee_weapons
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.stakes import Stakes
from rules.mechanics.states import is_dead
from rules.mechanics.status import can_react
from rules.model import Action, Creature

LONGEST_REACH = 30


def watchers(scene: Scene, creature: Creature, feet: int = LONGEST_REACH) -> list[Creature]:
    """The enemies that have it in reach, can see it, and have a reaction to spend."""
    return [
        enemy
        for enemy in geometry.near(scene, creature, feet, enemies_only=True)
        if can_react(enemy)
        and has_in_reach(scene, enemy, creature)
        and perceives(scene, enemy, creature, Sense.SIGHT)
        and (not enemy.effects or weapon_against(scene, enemy, creature))
        and not (enemy.effects and has(enemy, "no opportunity attacks"))
    ]


def has_in_reach(scene: Scene, attacker: Creature, target: Creature) -> bool:
    longest = longest_weapon(attacker, scene.rules)
    return longest is not None and geometry.in_melee_reach(scene, attacker, longest, target)


def weapon_against(scene: Scene, attacker: Creature, target: Creature) -> Action | None:
    """The hardest-hitting melee weapon that reaches, unless it may not strike that creature."""
    reaching = [
        weapon
        for weapon in melee_weapons(attacker, scene.rules)
        if geometry.in_melee_reach(scene, attacker, weapon, target)
    ]
    weapon = max(reaching, key=usual_damage, default=None)
    return weapon if weapon and is_free_to_strike(scene, attacker, weapon, target) else None


def is_free_to_strike(scene: Scene, attacker: Creature, weapon: Action, target: Creature) -> bool:
    """For a blow that no order names. A charm may forbid it, as may being swallowed."""
    blow = Use(attacker.id, weapon, (target.id,), reaction=True)
    return not any(f.forbids(scene, attacker, blow) for f in hooked(attacker, "forbids"))


def usual_damage(action: Action) -> float:
    return sum(mean(damage.dice) for payload in action.payloads for damage in payload.damage)


def take_opportunity(
    scene: Scene, attacker_id: int, target_id: int, why: str, provoked_by: int | None = None
) -> None:
    """Let the attacker strike, as its standing choice has it. `why` is like "turns its back"."""
    attacker, target = scene[attacker_id], scene[target_id]
    weapon = weapon_against(scene, attacker, target)
    if weapon is None or is_dead(target):
        return
    question = f"{target.name} {why}. Does {attacker.name} strike with {weapon.name}?"
    menace = max(map(usual_damage, melee_weapons(target, scene.rules)), default=0)
    if reacts(scene, attacker, OPPORTUNITY_ATTACK, question, Stakes(rank=round(menace))):
        use = Use(attacker_id, weapon, (target_id,), reaction=True, opportunity=True)
        use.provoked_by, use.cause = provoked_by, OPPORTUNITY_ATTACK
        use.nonlethal = attacker.turn.order is not None and attacker.turn.order.nonlethal
        for feature in hooked(attacker, "adapt"):
            feature.adapt(scene, scene[attacker_id], use)
        attack(scene, use, target_id)
