"""Movement without a map, where two creatures are engaged or apart, and one move changes that."""

from collections.abc import Iterable

from rules.mechanics import flight, geometry, heights, opportunity, placement, riding
from rules.mechanics.catalogue import has
from rules.mechanics.records import Doing
from rules.mechanics.scene import Scene
from rules.mechanics.status import can_stand, feet_left, is_able, speed
from rules.model import Creature, Cue, Heading, Kind, Move, evolve
from rules.names import listed
from rules.rounds.resolution.movement import climbing, moving, routing
from rules.rounds.resolution.movement.routing import Bearing
from rules.rounds.resolution.wave import Wave
from rules.terms import Wall


def advance(wave: Wave, movers: Iterable[int]) -> bool:
    """Everyone who is moving does so: leavers first, then those closing in. False if no one did."""
    scene = wave.scene
    movers = list(movers)
    climbed = [key for key in movers if _climb(wave, key)]
    ways = {key: way for key in movers if (way := _way(wave, key))}
    before = {key: scene[key].engaged for key in ways}
    for key in ways:
        if can_stand(scene[key]):
            moving.stand(wave, scene[key])
    leavers = [key for key, way in ways.items() if way.move.heading is Heading.AWAY]
    for place, key in enumerate(leavers):  # all turn at once, so none is gone too soon to strike
        _provoke(wave, scene[key], frozenset(leavers[:place]), ways[key].move)
    for key in leavers:
        _leave(wave, scene[key], ways[key].move)
    for key, way in ways.items():
        if way.move.heading is Heading.TOWARD and is_able(scene[key]):
            _close(wave, scene[key], ways, before[key])
    return bool(ways or climbed)


def _climb(wave: Wave, key: int) -> bool:
    """Go up or down, if that is called for. A flyer does so on its way to or from someone."""
    scene, intent, creature = wave.scene, wave.intents.get(key), wave.scene[key]
    if intent is None or not (scene.layered or (intent.move and intent.move.height is not None)):
        return False
    way = routing.bearing(wave, creature, intent) if is_able(creature) else None
    if way is None or (wanted := routing.height_sought(scene, creature, way)) == creature.height:
        return False
    if can_stand(creature):
        moving.stand(wave, creature)
        return True
    each = climbing.cost(scene, creature, way.move)
    squares = routing.allowance(scene, creature, way.move.backward) // each
    height = climbing.toward(creature.height, wanted, squares)
    if height == creature.height or (
        height > creature.height and not climbing.can_rise(scene, creature)
    ):
        return False
    there = evolve(creature, height=height)
    left = (k for k in creature.engaged if not opportunity.has_in_reach(scene, scene[k], there))
    if not _provoke(wave, creature, frozenset(left), way.move):
        return True
    bearer = flight.carrier(scene, scene[key])
    climbing.shift(scene, bearer, height)
    text = (
        f"{creature.name} {moving.verb(scene[key])} to {height} feet up."
        if height
        else f"{creature.name} comes down to the ground."
    )
    scene.tell(Kind.MOVE, text, key, actor=key)
    on_its_way = height == wanted and flight.can_fly(scene, creature) and _way(wave, key)
    if not on_its_way:
        _spend(scene, scene[key], abs(height - creature.height) // 5 * each, way.move.backward)
    if way.move.heading is Heading.TO:
        wave.change(key, move=None)
    placement.arrived(scene, bearer.id)
    return True


def _way(wave: Wave, key: int) -> Bearing | None:
    intent, creature = wave.intents.get(key), wave.scene[key]
    if intent is None or not is_able(creature):
        return None
    way = routing.bearing(wave, creature, intent)
    if way is None or way.move.heading is Heading.STAND:
        return way if can_stand(creature) else None
    if way.move.heading is Heading.TO:  # only up or down
        return None
    if way.move.heading is Heading.TOWARD:
        quarries = routing.quarries(wave.scene, creature, way.move)
        if not quarries or quarries[0].id in creature.engaged:
            return None
        if geometry.is_parted(wave.scene, creature, quarries[0], *Wall):
            return None
        if heights.rise(creature, quarries[0]) > way.reach:
            return None
        if intent.wary and not routing.is_open(wave.scene, creature, way):
            return None
    return way if _may_move(wave.scene, creature, way.move) else None


def _may_move(scene: Scene, creature: Creature, move: Move) -> bool:
    """A move cannot be part of one, so a caster held to half speed (S8) can only back away."""
    return 0 < routing.allowance(scene, creature, move.backward) == feet_left(creature)


def _spend(scene: Scene, creature: Creature, feet: int, backward: bool) -> None:
    covered = feet // (1 + routing.is_slow(scene, creature, backward) + has(creature, "prone"))
    bearer = (
        riding.spur(scene, flight.carrier(scene, creature), feet) if creature.saddle else creature
    )
    turn = bearer.turn
    scene.change_turn(bearer.id, feet=turn.feet + feet, travelled=turn.travelled + covered)
    if bearer.ridden_by:
        scene.change_turn(bearer.ridden_by, travelled=turn.travelled + covered)
        riding.refresh(scene, bearer.ridden_by)
    scene.doings.append(Doing(Cue.MOVES, creature.id))


def _provoke(wave: Wave, creature: Creature, others: frozenset[int], move: Move) -> bool:
    """Let these strike, if it turns its back on them. True if it can still go on."""
    if moving.is_safe(wave.scene, creature, move):
        return True
    watchers = opportunity.watchers(wave.scene, creature) if others else []
    return moving.provoke(wave, creature.id, [enemy for enemy in watchers if enemy.id in others])


def _break_off(wave: Wave, creature: Creature, others: frozenset[int], move: Move) -> bool:
    scene = wave.scene
    if not _provoke(wave, creature, others, move):
        return False
    held = {other.id for other in routing.dragged(scene, scene[creature.id])}
    placement.set_engaged(scene, creature.id, scene[creature.id].engaged - (others - held))
    return True


def _leave(wave: Wave, creature: Creature, move: Move) -> None:
    scene = wave.scene
    wave.change(creature.id, move=None)
    if not is_able(creature) or not _break_off(wave, creature, creature.engaged, move):
        return
    _spend(scene, scene[creature.id], feet_left(scene[creature.id]), move.backward)
    others = [scene[key] for key in scene.in_order(move.targets)]
    names = listed((c.name for c in others if scene.knowledge.is_public(c)), most=4)
    text = f"{creature.name} {'backs' if move.backward else 'runs'} away"
    scene.tell(
        Kind.MOVE, f"{text} from {names}." if names else f"{text}.", creature.id, actor=creature.id
    )
    for key in ("", *creature.engaged):
        scene.first_time(creature.id, _fled(key))
    placement.arrived(scene, creature.id)


def _fled(from_whom: object = "") -> str:
    """A key in `Turn.once`."""
    return f"fled {from_whom}".strip()


def _close(wave: Wave, creature: Creature, ways: dict[int, Bearing], was: frozenset[int]) -> None:
    scene, move = wave.scene, ways[creature.id].move
    quarries = routing.quarries(scene, creature, move)
    quarries = [c for c in quarries if not geometry.is_parted(scene, creature, c, *Wall)]
    quarries = [c for c in quarries if heights.rise(creature, c) <= ways[creature.id].reach]
    if not quarries or quarries[0].id in creature.engaged or not feet_left(creature):
        return
    # A group spreads itself over the targets that it was given.
    target = min(quarries, key=lambda other: len(other.engaged))
    lead = target.turn.travelled if _fled() in target.turn.once else 0
    if lead and _fled(creature.id) not in target.turn.once:
        lead += geometry.ENGAGED  # W8: it had a head start
    if lead > feet_left(creature) or target in geometry.feared(scene, creature):
        _spend(scene, creature, feet_left(creature), move.backward)
        if ways[creature.id].declared:  # otherwise the attack that is given up says so
            text = f"{creature.name} cannot close with {target.name}."
            scene.tell(Kind.MOVE, text, creature.id, target.id)
        return
    coming = target.id in ways and ways[target.id].move.targets == (creature.id,)
    left_behind = frozenset() if coming else (was & creature.engaged) - target.engaged
    if not _break_off(wave, creature, left_behind, move):
        return
    creature = scene[creature.id]
    _spend(scene, creature, min(feet_left(creature), max(lead, speed(creature))), move.backward)
    placement.set_engaged(scene, creature.id, creature.engaged | {target.id})
    verb = "reaches" if target.side == creature.side else "engages"
    text = f"{creature.name} {verb} {target.name}."
    scene.tell(Kind.MOVE, text, creature.id, target.id, actor=creature.id)
    placement.arrived(scene, creature.id)
