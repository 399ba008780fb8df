"""What a vital strike (S6) or a Parry (S15) does to the odds, from the creature's own numbers."""

from rules.dice import doubled, mean, odds
from rules.mechanics.attacks import VITAL_PENALTY, preview
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import armor_class
from rules.model import Action, Actor, Creature, Fight, Rule, Source
from rules.rounds.orders.weapons import best_routine
from rules.views.panels import action_named, subject

# A target's real AC and attack bonus are secret, so the odds are given for a spread of each.
_ARMOUR_CLASSES = (12, 15, 18)
_ENEMY_BONUSES = (3, 6, 9)


def attack_odds(fight: Fight, viewer: Actor, who: str, action: str) -> tuple[str, ...]:
    scene = Scene(fight)
    me = subject(scene, viewer, who)
    weapon = action_named(scene, me, action)
    if weapon.routines:
        weapon = next(iter(best_routine(scene, me, weapon, ())[::-1]), weapon)
    if weapon.source is not Source.WEAPON or weapon.attack_bonus is None:
        return ()
    lines = []
    if scene.rules.on(Rule.VITAL_STRIKE):
        lines += _vital_strike(scene, me, weapon)
    if scene.rules.on(Rule.PARRY) and weapon.reach:
        lines += _parry(scene, me, weapon.attack_bonus)
    return tuple(lines)


def _vital_strike(scene: Scene, me: Creature, weapon: Action) -> list[str]:
    attack = preview(scene, Use(me.id, weapon, vital=True))
    bonus = weapon.attack_bonus or 0
    lines = ["Vital strike, as chance to hit and average damage:"]
    for ac in _ARMOUR_CLASSES:
        plain = _worth(attack, bonus, 0, ac)
        vital = _worth(attack, bonus - VITAL_PENALTY, attack.vital_damage, ac)
        lines.append(f"AC {ac}: {plain[0]:.0%}, {plain[1]:.1f} → {vital[0]:.0%}, {vital[1]:.1f}")
    return lines


def _worth(attack: Attack, bonus: int, extra: int, ac: int) -> tuple[float, float]:
    damage = sum(mean(part.dice) for part, _ in attack.damage) + extra
    critical = sum(mean(doubled(part.dice)) for part, _ in attack.damage) + extra
    critical = 2 * damage if attack.doubles_total else critical
    faces = odds("1d20")
    crits = sum(chance for face, chance in faces.items() if face >= attack.crit_from)
    hits = sum(c for face, c in faces.items() if 1 < face < attack.crit_from and face + bonus >= ac)
    return hits + crits, hits * damage + crits * critical


def _parry(scene: Scene, me: Creature, bonus: int) -> list[str]:
    ac = armor_class(me, scene.rules)
    floor = ac if scene.rules.parry_only_higher else -100
    parries = odds(f"1d20{bonus:+}")
    lines = [f"Parry, as chance of being hit (AC {ac} → parrying):"]
    for enemy in _ENEMY_BONUSES:
        parried = sum(c * _hit_chance(enemy, max(floor, total)) for total, c in parries.items())
        lines.append(f"Enemy at {enemy:+}: {_hit_chance(enemy, ac):.0%} → {parried:.0%}")
    return lines


def _hit_chance(bonus: int, ac: int) -> float:
    return min(19, max(1, 21 - ac + bonus)) / 20
