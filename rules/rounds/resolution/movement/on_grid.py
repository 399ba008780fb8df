"""Movement on a map: everyone together, a step at a time, in proportion to speed (W2)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import inf
from operator import attrgetter

from rules.grid import Point, Space, Stride, distance
from rules.mechanics import areas, flight, geometry, opportunity, placement, riding, traps
from rules.mechanics.catalogue import has
from rules.mechanics.effects import remove_effects
from rules.mechanics.records import Doing
from rules.mechanics.scene import Scene
from rules.mechanics.status import can_stand, feet_left, is_able, speed
from rules.model import Ability, Creature, Cue, Heading, evolve
from rules.rounds.resolution.initiative import contest
from rules.rounds.resolution.movement import climbing, moving, routing
from rules.rounds.resolution.movement.routing import Bearing
from rules.rounds.resolution.wave import Wave

# The time that a move at full speed takes. Every likely speed divides it, so that steps that should
# coincide do.
_FULL_MOVE = 5 * 720_720
_SHORTEST_STEP = 5
PATIENCE = 4  # steps' worth of finding no way, after which it waits for a standstill
_SHORTEST_REACH = 10  # features can give weapons that no sheet lists


@dataclass(slots=True)
class _Due:
    moment: int
    way: Bearing
    route: tuple[Stride, ...]  # empty for standing up
    height: int  # after its next stride


def advance(wave: Wave, movers: Iterable[int]) -> bool:
    """Let time run to the next step, and take every step due then. False if there is none."""
    scene = wave.scene
    movers = list(movers)
    asked = _ask(wave, movers)
    dues = {key: due for key in movers if (due := asked.get(key))}
    if not dues:
        return _swap_places(wave, movers)
    wave.now = max(wave.now, min(due.moment for due in dues.values()))
    for key, due in asked.items():
        if due is None and wave.intents[key].clock != wave.now:
            # Standing still earns no head start.
            wave.change(key, clock=wave.now, waited=wave.intents[key].waited + 1)
    reach = max(_SHORTEST_REACH, *map(attrgetter("sheet.reach"), scene.creatures.values()))
    # One that would have to hop over friends may find that they have just made way.
    due_now = {k: due for k, due in dues.items() if due.moment <= wave.now}
    order = _precedence(
        wave, {k: due for k, due in dues.items() if k in due_now or _hops(scene[k], due)}
    )
    struck = _part(wave, {key: due_now[key] for key in order if key in due_now}, reach)
    for key in order:
        # Those who went before may have changed its plan.
        due = dues[key] if key == order[0] and not struck else _due(wave, key)
        if due is not None and due.moment <= wave.now:
            _step(wave, scene[key], due, reach)
    return True


def _ask(wave: Wave, movers: list[int]) -> dict[int, _Due | None]:
    """The next steps of those who might be the next to take one. Planning is the dear part."""
    soonest: dict[int, list[int]] = {}
    for key in movers:
        intent = wave.intents.get(key)
        if intent and intent.waited < PATIENCE and (pace := speed(wave.scene.creatures[key])):
            moment = intent.clock + _SHORTEST_STEP * _FULL_MOVE // pace
            soonest.setdefault(max(moment, wave.now), []).append(key)
    asked: dict[int, _Due | None] = {}
    first = inf
    for moment in sorted(soonest):
        if first < moment:
            break
        for key in soonest[moment]:
            if due := asked.setdefault(key, _due(wave, key)):
                first = min(first, due.moment)
    return asked


def _due(wave: Wave, key: int) -> _Due | None:
    intent, creature = wave.intents.get(key), wave.scene.creatures[key]
    pace = speed(creature)
    if intent is None or not is_able(creature) or not feet_left(creature, pace):
        return None
    way = routing.bearing(wave, creature, intent)
    if way is None:
        return None
    standing = way.move.heading is Heading.STAND
    route = () if standing else routing.route(wave, creature, intent, way)
    height = creature.height
    if not standing and (wave.scene.layered or way.move.height is not None):
        route, height = climbing.next_step(wave.scene, creature, way, route)
    if creature.effects and (standing or route) and can_stand(creature):
        return _Due(intent.clock + _FULL_MOVE // 2, way, (), creature.height)
    if not route:
        return None
    return _Due(intent.clock + route[0].feet * _FULL_MOVE // pace, way, route, height)


def _hops(creature: Creature, due: _Due) -> bool:
    if not due.route or creature.space is None:
        return False
    (x, y, _), stride = creature.space, due.route[0]
    return abs(stride.x - x) > 1 or abs(stride.y - y) > 1


def _way_left(wave: Wave, key: int, due: _Due) -> int:
    """The feet to its goal as the crow flies or, if it has none, the steps that it has planned."""
    here, move = wave.scene[key].space, due.way.move
    goal = wave.intents[key].quarry_at or (Space(*move.square) if move.square else None)
    if here is None or goal is None or move.heading is Heading.AWAY:
        return _SHORTEST_STEP * len(due.route)
    return distance(here, goal)


def _precedence(wave: Wave, dues: dict[int, _Due]) -> list[int]:
    """Those nearest their goal go first, so that a column moves as one.

    But a runner steps before the enemy at its heels, or the two would touch in between (W8).

    Of two who want one square in passing, the nimbler has it, and then the first by name. Two who
    were both sent to it hold an initiative contest.
    """
    if len(dues) == 1:
        return list(dues)
    scene = wave.scene
    claims: dict[tuple[int, int] | None, list[int]] = {}
    for key, due in dues.items():
        if len(due.route) == 1 and due.way.move.square == due.route[0][:2]:
            claims.setdefault(due.way.move.square, []).append(key)
    rolled: dict[int, int] = {}
    for rivals in claims.values():
        if len(rivals) > 1:
            rolled |= contest(scene, rivals)

    def rank(key: int) -> tuple[int, int, int]:
        return (
            _way_left(wave, key, dues[key]),
            -rolled.get(key, 0),
            -scene[key].sheet.score(Ability.DEX),
        )

    order = sorted(dues, key=rank)
    for chaser, runner in _chases(scene, dues):
        if (place := order.index(chaser)) < order.index(runner):
            order.remove(runner)
            order.insert(place, runner)
    return order


def _chases(scene: Scene, dues: dict[int, _Due]) -> Iterator[tuple[int, int]]:
    """Each who is about to step up to an enemy, and that enemy, if it is about to step away."""
    for key, due in dues.items():
        runner = scene[key]
        if not due.route or runner.space is None or due.way.move.heading is Heading.TOWARD:
            continue
        ahead = Space(*due.route[0][:2], runner.space.side)
        for other in scene.in_order(scene.crowd.near(runner.space, _SHORTEST_REACH + 5)):
            behind = scene[other].space
            chasing = other in dues and behind and scene[other].side != runner.side
            if chasing and behind and distance(behind, ahead) > distance(behind, runner.space):
                yield other, key


def _part(wave: Wave, dues: dict[int, _Due], reach: int) -> bool:
    """S9: of two who step apart at once, the second provokes too, before the first has gone."""
    scene, struck = wave.scene, False
    leaving: dict[int, Space] = {}
    for key, due in dues.items():
        creature, move = scene[key], due.way.move
        if not due.route or move.heading is Heading.TOWARD or creature.space is None:
            continue
        ahead = Space(due.route[0].x, due.route[0].y, creature.space.side)
        if leaving and not moving.is_safe(scene, creature, move):
            parting = [
                enemy
                for enemy in _left_behind(scene, creature, ahead, due.height, reach)
                if enemy.id in leaving
                and not opportunity.has_in_reach(
                    scene, evolve(enemy, space=leaving[enemy.id]), creature
                )
            ]
            moving.provoke(wave, key, parting)
            struck = struck or bool(parting)
        leaving[key] = ahead
    return struck


def _step(wave: Wave, creature: Creature, due: _Due, reach: int) -> None:
    scene, key, here = wave.scene, creature.id, creature.space
    assert here is not None
    if not due.route:
        moving.stand(wave, creature)
        wave.change(key, clock=wave.now)
        return
    stride = due.route[0]
    ahead = Space(stride.x, stride.y, here.side)
    if not moving.is_safe(scene, creature, due.way.move):
        left_behind = _left_behind(scene, creature, ahead, due.height, reach)
        if left_behind and not moving.provoke(wave, key, left_behind):
            return
        felled = left_behind and has(scene[key], "prone") and not has(creature, "prone")
        if felled or scene[key].space != here:
            wave.change(key, route=())
            return
    there = creature if due.height == creature.height else evolve(creature, height=due.height)
    if (crowd := scene.crowd_for(there)).is_taken(ahead, key):  # by someone hidden
        moving.report(wave, key)
        for lurker in [other for other in crowd.at(ahead) if other != key]:
            remove_effects(scene, lurker, "hidden")
        wave.change(key, route=())
        return
    _go(wave, scene[key], ahead, stride, due.height)
    move = due.way.move
    arrived = due.way.declared and move.heading is Heading.TO and move.square in (None, ahead[:2])
    fled = len(due.route) == 1 and move.heading is Heading.AWAY and ahead != here
    if ((arrived or fled) and move.height in (None, due.height)) or (
        due.way.declared and not feet_left(scene[key])
    ):
        wave.change(key, move=None)


def _left_behind(
    scene: Scene, creature: Creature, ahead: Space, height: int, reach: int
) -> list[Creature]:
    if height == creature.height and not _draws_away(scene, creature, ahead, reach):
        return []
    moved = evolve(creature, space=ahead, height=height)
    held = [other.id for other in routing.dragged(scene, creature)]
    return [
        enemy
        for enemy in opportunity.watchers(scene, creature, reach)
        if enemy.id not in held and not opportunity.has_in_reach(scene, enemy, moved)
    ]


def _draws_away(scene: Scene, creature: Creature, ahead: Space, reach: int) -> bool:
    """A quick way to pass over most steps: this one leads away from an enemy who might strike."""
    here, alternate = creature.space, scene.rules.alternating_diagonals
    assert here is not None
    for key in scene.crowd.near(here, reach):
        other = scene.creatures[key]
        if other.side == creature.side or other.turn.reaction or other.space is None:
            continue
        if distance(other.space, ahead, alternate) > distance(other.space, here, alternate):
            return True
    return False


def _dragged_to(scene: Scene, holder: Creature, held: Creature, ahead: Space) -> Point:
    """In its wake or, to keep it in a spell's area that its holder skirts, alongside."""
    assert holder.space is not None
    laid = [c.squares for c in scene.castings.values() if areas.is_in_area(c, held)]
    skirted = [squares for squares in laid if not areas.overlaps(ahead, squares)]
    if skirted and held.space:
        x, y, side = held.space
        beside = Space(x + ahead.x - holder.space.x, y + ahead.y - holder.space.y, side)
        grid = scene.crowd.grid
        passable = grid.fits(beside) and grid.can_step(held.space, beside)
        if passable and {held.id}.issuperset(scene.crowd.at(beside)):
            return beside[:2]
    return holder.space[:2]


def _go(wave: Wave, creature: Creature, ahead: Space, stride: Stride, height: int) -> None:
    scene, key, here = wave.scene, creature.id, creature.space
    assert here is not None
    intent, bearer = wave.intents[key], creature
    if creature.saddle:
        bearer = riding.spur(scene, flight.carrier(scene, creature), stride.feet)
    turn, climbed = bearer.turn, abs(height - creature.height)
    turn = evolve(
        turn,
        feet=turn.feet + stride.feet,
        travelled=turn.travelled
        + max(5 * abs(ahead.x - here.x), 5 * abs(ahead.y - here.y), climbed),
        diagonals=turn.diagonals + stride.diagonals,
    )
    held = routing.dragged(scene, creature)
    scene.change(bearer.id, space=ahead, turn=turn)
    if climbed:
        climbing.shift(scene, bearer, height)
    if bearer.ridden_by:
        scene.change_turn(bearer.ridden_by, travelled=turn.travelled, diagonals=turn.diagonals)
        riding.refresh(scene, bearer.ridden_by)
    trail = (*(intent.trail or (here[:2],)), ahead[:2]) if scene.heard else ()
    wave.change(
        key, clock=wave.now, waited=0, route=() if climbed else intent.route[1:], trail=trail
    )
    towed = [c for c in held if geometry.distance(scene, scene[key], c) > geometry.ENGAGED]
    for other in towed:
        placement.settle(scene, other.id, _dragged_to(scene, creature, other, ahead))
    if scene.heard and _meets_something(scene, scene[key], ahead):
        moving.report(wave, key)
    scene.doings.append(Doing(Cue.MOVES, key))
    placement.arrived(scene, bearer.id)
    for other in towed:
        placement.arrived(scene, other.id, forced=True)


def _meets_something(scene: Scene, creature: Creature, space: Space) -> bool:
    """Whether an area or a trap may answer its step, so that the story must bring it there."""
    for casting in scene.castings.values():
        if casting.squares and areas.is_due(casting, creature):
            return True
    on_a_trap = scene.fight.traps and traps.under(scene, space)
    return bool(on_a_trap) and creature.side in scene.knowledge.player_sides


def _swap_places(wave: Wave, movers: list[int]) -> bool:
    """Neighbouring friends of one size, each sent to the other's square, slip past each other."""
    scene = wave.scene
    sent = {
        scene[key].space: key
        for key in movers
        if key in wave.intents
        and (move := wave.intents[key].move)
        and move.heading is Heading.TO
        and is_able(scene[key])
        and feet_left(scene[key]) >= geometry.ENGAGED
        and not (move.square and routing.dreads(scene, scene[key], move.square))
    }
    for here, key in sent.items():
        move = wave.intents[key].move
        if here is None or move is None or move.square is None:
            continue
        there = Space(*move.square, here.side)
        other = sent.get(there)
        back = wave.intents[other].move if other is not None else None
        if other is None or other == key or back is None or back.square != here[:2]:
            continue
        if scene[other].side == scene[key].side and _is_clear_between(scene, here, there):
            for mover, ahead in ((key, there), (other, here)):
                _go(
                    wave,
                    scene[mover],
                    ahead,
                    Stride(ahead.x, ahead.y, geometry.ENGAGED, 0),
                    scene[mover].height,
                )
                wave.change(mover, move=None)
            return True
    return False


def _is_clear_between(scene: Scene, here: Space, there: Space) -> bool:
    return distance(here, there) == geometry.ENGAGED and scene.crowd.grid.can_step(here, there)
