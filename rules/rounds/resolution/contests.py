"""W3: finding the close calls among things that could all happen now."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from rules.dice import bounds, doubled
from rules.grid import distance
from rules.mechanics import areas, geometry
from rules.mechanics.catalogue import hooked, meaning
from rules.mechanics.records import Use
from rules.mechanics.roll_modifiers import bears_on, extra_damage
from rules.mechanics.scene import Scene
from rules.mechanics.senses import perceives
from rules.model import Aim, Creature, Heading, Source, evolve
from rules.rounds.resolution.movement import climbing, routing
from rules.rounds.resolution.prospects import Prospect, inflicted
from rules.rounds.resolution.wave import Wave

_VITAL_DAMAGE = 10
_FEATURE_DAMAGE = 8  # a level, at most, from Sneak Attack, a smite and the like


class CloseCall(NamedTuple):
    actor: int
    rival: int
    escape: bool = False  # the rival's move would take it out of the actor's area, sight or reach


def close_calls(wave: Wave, ready: Mapping[int, list[Prospect]]) -> list[CloseCall]:
    """The pairs whose order matters."""
    first, *others = ready
    calls = [*(_races(wave, ready) if others else ()), *_escapes(wave, ready)]
    if ready[first][0].use.reaction:  # two Readies on one trigger
        calls += [CloseCall(first, other) for other in others]
    return [call for call in calls if call.actor != call.rival]


def runner_ahead(wave: Wave, key: int, ready: Container[int]) -> int | None:
    """Whom it is closing in to strike, if that one's own move would leave it out of reach."""
    chaser, intent = wave.scene[key], wave.intents[key]
    runner = wave.scene.creatures.get(intent.quarry or 0)
    if runner is None or not any(runner.id in deed.targets for deed in intent.deeds):
        return None
    if not perceives(wave.scene, chaser, runner):
        return None
    way, end = routing.bearing(wave, chaser, intent), routing.destination(wave, chaser)
    there = routing.destination(wave, runner, after_acting=runner.id in ready)
    return runner.id if way and end and there and distance(end, there) > way.reach else None


def _races(wave: Wave, ready: Mapping[int, list[Prospect]]) -> Iterator[CloseCall]:
    """One could stop the other, or save whom the other would drop."""
    on: dict[int, list[Prospect]] = {}
    for prospects in ready.values():
        for prospect in prospects:
            for key in dict.fromkeys(prospect.victims):
                on.setdefault(key, []).append(prospect)
    for key, prospects in on.items():
        if len(prospects) == 1 and key not in ready:
            continue
        hostile = [p for p in prospects if p.use.action.aim is not Aim.ALLY and p.use.actor != key]
        victim = wave.scene[key]
        helpers = [p.use.actor for p in prospects if p.use.action.aim is Aim.ALLY]
        rescuers = [helper for helper in helpers if wave.scene[helper].side == victim.side]
        at_stake = [key] if key in ready else []
        if not hostile or not (rescuers or at_stake):
            continue
        deadly = _most_damage(wave, hostile, key) >= victim.hp + victim.temp_hp
        for use, _, _ in hostile:
            if deadly:
                yield from (CloseCall(use.actor, other) for other in (*at_stake, *rescuers))
            elif at_stake and _hinders(wave, use):
                yield CloseCall(use.actor, key)


def _most_damage(wave: Wave, prospects: list[Prospect], victim_id: int) -> int:
    """With every blow a critical hit."""
    total, boosted = 0, set()
    for use, times, _ in prospects:
        attacker, most = wave.scene[use.actor], _most(wave.scene, use)
        total += times * (most * max(1, use.targets.count(victim_id)) + _VITAL_DAMAGE * use.vital)
        if most and use.actor not in boosted and (hooked(attacker, "on_hit") or use.using):
            total += _FEATURE_DAMAGE * max(attacker.sheet.level, attacker.sheet.proficiency)
            boosted.add(use.actor)
    return total


def _most(scene: Scene, use: Use) -> int:
    action, total = use.action, 0
    if use.modifiers:
        extra = extra_damage(m for m in use.modifiers if bears_on(scene, m, action))
        total = sum(max(0, bounds(doubled(damage.dice))[1]) for damage, _ in extra)
    for payload in action.payloads:
        for damage in payload.damage:
            least, most = bounds(damage.dice)
            crits = action.attack_bonus is not None and payload.save is None and least < most
            total += 2 * most if crits else most
    return total


def _hinders(wave: Wave, use: Use) -> bool:
    action = use.action
    if action.script or (action.source is not Source.WEAPON and not action.payloads):
        return True
    shoves_or_worse = any(p.push or p.script or p.ruling for p in action.payloads)
    return shoves_or_worse or not all(
        _only_exposes(wave.scene, name) for name in inflicted(wave.scene, use)
    )


def _only_exposes(scene: Scene, name: str) -> bool:
    """As Guiding Bolt's glimmer does: its bearer acts no worse for it."""
    means = meaning(scene, name)
    hooks = {hook for hook, features in means.hooks.items() if features}
    return means.exposes and hooks == {"when_attacked"}


def _escapes(wave: Wave, ready: Mapping[int, list[Prospect]]) -> Iterator[CloseCall]:
    for actor, prospects in ready.items():
        for use, _, victims in prospects:
            if use.action.aim is Aim.ALLY or use.reaction:
                continue
            for key in dict.fromkeys(victims):
                moving = key != actor and key in wave.intents
                if moving and _gets_away(wave, use, wave.scene[key], acts_first=key in ready):
                    yield CloseCall(actor, key, escape=True)


def _gets_away(wave: Wave, use: Use, victim: Creature, acts_first: bool) -> bool:
    scene, intent = wave.scene, wave.intents[victim.id]
    if victim.space is None:
        if intent.move is None or intent.move.heading is not Heading.AWAY:
            return False
        melee = use.action.reach and not use.action.range and not use.action.area
        return bool(melee and not wave.is_held(intent) and routing.allowance(scene, victim, False))
    if acts_first and not (intent.move or intent.order.move):  # it is where it needs to be
        return False
    there = routing.destination(wave, victim, after_acting=acts_first)
    if intent.move and intent.move.height is not None and not wave.is_held(intent):
        squares = routing.allowance(scene, victim, False) // climbing.cost(
            scene, victim, intent.move
        )
        height = climbing.toward(victim.height, intent.move.height, squares)
        victim, there = evolve(victim, height=height), there or victim.space
    if there is None:
        return False
    if use.action.area is not None:
        return not areas.covered(scene, use, use.squares, [evolve(victim, space=there)])
    return not geometry.can_reach(scene, scene[use.actor], use.action, evolve(victim, space=there))
