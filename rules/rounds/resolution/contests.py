"""W3: finding the close calls among things that could all happen now, and settling them."""

from collections.abc import Iterable
from itertools import groupby

from rules.dice import bounds
from rules.grid import Space
from rules.mechanics import areas, geometry
from rules.mechanics.catalogue import hooked
from rules.mechanics.records import Use
from rules.model import Action, Aim, Creature, Heading, Source, Stage, Step, evolve
from rules.rounds.resolution import bearings, footwork
from rules.rounds.resolution.initiative import contest, handicap
from rules.rounds.resolution.wave import Wave, step_of

_VITAL_DAMAGE = 10
_FEATURE_DAMAGE = 8  # a level, at most, from Sneak Attack, a smite and the like


def arrange(wave: Wave, ready: list[Use]) -> list[Step]:
    """The steps for everything that is ready: first what makes no difference, then each contest."""
    acting = {use.actor for use in ready}
    victims = {use.actor: _victims(wave, use) for use in ready}
    escapes = [(use.actor, v.id) for use in ready for v in _escaping(wave, use, victims[use.actor])]
    links = [*_races(wave, ready, victims), *escapes]
    if len(ready) > 1 and ready[0].reaction:  # two Readies on one trigger
        links += [(ready[0].actor, use.actor) for use in ready[1:]]
    parties = _parties(links)
    for key in wave.scene.in_order({*acting, *(v.id for vs in victims.values() for v in vs)}):
        footwork.report(wave, key)  # the story says where they stand before it says who is quicker
    contested = {key for party in parties for key in party}
    # What helps goes before what harms, so that a blessing or a shove is not wasted.
    calm = sorted((use for use in ready if use.actor not in contested), key=_does_damage)
    steps = [step_of(Stage.ACT, (use.actor,)) for use in calm]
    leaving = {victim for _, victim in escapes}
    for party in parties:
        steps += _in_order(wave, party, acting, leaving)
    return steps


def _in_order(wave: Wave, party: set[int], acting: set[int], leaving: set[int]) -> list[Step]:
    scores = contest(wave.scene, party)
    for key in scores:
        scores[key] -= handicap(wave.intents[key].order.wave)
    last_blow = min(scores[key] for key in party & acting)
    steps = []
    for score, tied in groupby(sorted(scores, key=lambda key: -scores[key]), key=scores.get):
        keys = list(tied)
        if actors := tuple(key for key in keys if key in acting):
            steps.append(step_of(Stage.ACT, actors))
        if score is not None and score > last_blow:
            steps += [Step(Stage.ESCAPE, (key,)) for key in keys if key in leaving]
    return steps


def _victims(wave: Wave, use: Use) -> list[Creature]:
    scene = wave.scene
    if use.action.area is not None:
        use.origin, use.squares = areas.footprint(scene, use)
        return areas.caught(scene, use, use.squares)
    return [scene[key] for key in dict.fromkeys(use.targets)]


def _races(
    wave: Wave, ready: list[Use], victims: dict[int, list[Creature]]
) -> Iterable[tuple[int, int]]:
    """Pairs whose order matters: one could stop the other, or save whom the other would drop."""
    if len(ready) < 2:
        return
    on: dict[int, list[Use]] = {}
    for use in ready:
        for victim in victims[use.actor]:
            on.setdefault(victim.id, []).append(use)
    for key, uses in on.items():
        victim = wave.scene[key]
        hostile = [use for use in uses if use.action.aim is not Aim.ALLY and use.actor != key]
        rescuers = [use.actor for use in uses if use.action.aim is Aim.ALLY]
        at_stake = [key] if key in victims else []
        if not hostile or not (rescuers or at_stake):
            continue
        deadly = sum(_most_damage(wave, use, key) for use in hostile) >= victim.hp + victim.temp_hp
        for use in hostile:
            if deadly:
                yield from ((use.actor, other) for other in (*at_stake, *rescuers))
            elif at_stake and _hinders(use):
                yield use.actor, key


def _most_damage(wave: Wave, use: Use, victim_id: int) -> int:
    """From all that the attacker has left to do to this victim, with every blow a critical hit."""
    attacker, intent = wave.scene[use.actor], wave.intents[use.actor]
    total = _most(use.action) * max(1, use.targets.count(victim_id))
    for deed in intent.deeds[1:]:
        if victim_id in deed.targets:
            total += _most(wave.action(attacker, deed))
    if use.vital:
        total += _VITAL_DAMAGE * len(intent.deeds)
    if total and (hooked(attacker, "on_hit") or use.using):
        total += _FEATURE_DAMAGE * max(attacker.sheet.level, attacker.sheet.proficiency)
    return total


def _most(action: Action) -> int:
    total = 0
    for payload in action.payloads:
        for damage in payload.damage:
            least, most = bounds(damage.dice)
            crits = action.attack_bonus is not None and payload.save is None and least < most
            total += 2 * most if crits else most
    return total


def _hinders(use: Use) -> bool:
    action = use.action
    if action.script or (action.source is not Source.WEAPON and not action.payloads):
        return True
    return bool(use.using) or any(
        p.effects or p.push or p.script or p.ruling for p in action.payloads
    )


def _does_damage(use: Use) -> bool:
    return any(payload.damage for payload in use.action.payloads)


def _escaping(wave: Wave, use: Use, victims: list[Creature]) -> list[Creature]:
    """Those whose move would take them out of the use's area, sight or reach."""
    if use.action.aim is Aim.ALLY or use.reaction:
        return []
    leaving = [
        victim
        for victim in victims
        if victim.id != use.actor and victim.id in wave.intents and _gets_away(wave, use, victim)
    ]
    if leaving and use.squares and use.square is None and use.targets:
        _fix_aim(wave, use)
    return leaving


def _gets_away(wave: Wave, use: Use, victim: Creature) -> bool:
    scene, attacker, intent = wave.scene, wave.scene[use.actor], wave.intents[victim.id]
    if victim.space is None:
        melee = use.action.reach and not use.action.range and not use.action.area
        fleeing = intent.move is not None and intent.move.heading is Heading.AWAY
        return bool(melee and fleeing and bearings.allowance(scene, victim, False))
    there = bearings.destination(wave, victim)
    if there is None:
        return False
    if use.action.area is not None:
        return not areas.overlaps(there, use.squares)
    return not geometry.can_reach(scene, attacker, use.action, evolve(victim, space=there))


def _fix_aim(wave: Wave, use: Use) -> None:
    """A blast falls where its target stood when it was loosed, and does not follow."""
    space: Space | None = wave.scene[use.targets[0]].space
    if space is not None:
        first, *rest = wave.intents[use.actor].deeds
        middle = (space.x + space.side // 2, space.y + space.side // 2)
        wave.change(use.actor, deeds=(evolve(first, square=middle, targets=()), *rest))


def _parties(links: Iterable[tuple[int, int]]) -> list[set[int]]:
    """Each set of creatures that the links join together."""
    parties: list[set[int]] = []
    for link in links:
        if link[0] != link[1]:
            joined = [party for party in parties if not party.isdisjoint(link)]
            parties = [party for party in parties if party not in joined]
            parties.append(set(link).union(*joined))
    return parties
