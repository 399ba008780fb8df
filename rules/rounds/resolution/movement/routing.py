"""Where a creature is heading at this moment, and by what route."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.grid import Arrive, Flee, Goal, Point, Reach, Route, Space, Stride, distance
from rules.grid.space import FEET_PER_SQUARE, squares_of
from rules.mechanics import flight, geometry, heights, opportunity, traps
from rules.mechanics.catalogue import has, profile
from rules.mechanics.performing import CAST_STANDING
from rules.mechanics.scene import Scene
from rules.mechanics.senses import needs_sight, perceives
from rules.mechanics.states import is_dead, is_hidden
from rules.mechanics.status import feet_left, is_able, speed
from rules.mechanics.witnessing import witnesses
from rules.model import (
    OPEN_HEADINGS,
    Action,
    Creature,
    Deed,
    Footing,
    Heading,
    Intent,
    Move,
    Rule,
    evolve,
)
from rules.refusals import Refusal
from rules.rounds.resolution import targeting
from rules.rounds.resolution.wave import Wave, next_deed

_QUARRIES_TRIED = 3
_CROWD = 12
_LEEWAY = 2  # a quarry may stray by up to half the way left to it
_RINGS = (15, 30, 60)  # feet
_ROAMING = (Heading.TOWARD, Heading.STAND, *OPEN_HEADINGS)
_NOWHERE, _THERE = Route((), False), Route((), True)


class Bearing(NamedTuple):
    move: Move
    reach: int = geometry.ENGAGED  # how near is near enough
    declared: bool = True  # False if it is only closing in for its next deed


def bearing(wave: Wave, creature: Creature, intent: Intent) -> Bearing | None:
    """Its declared move or, where a melee deed comes first, the way to that deed's target."""
    if (creature.saddle or creature.ridden_by) and not _has_the_reins(wave, creature, intent):
        return None
    scene, move, deed = wave.scene, intent.move, next_deed(intent)
    try:
        action = wave.action(creature, deed) if deed else None
    except Refusal:  # it has lost its shape on the way, and the next moment drops the deed
        action = None
    if move is not None and move.heading is Heading.TOWARD:
        if not _follows_any(scene, creature, move.targets):
            move = None
        elif deed and action and action.reach:
            aimed_at = set(move.targets).intersection(deed.targets)
            if _follows_any(scene, creature, aimed_at):
                return Bearing(move, action.reach)
    declared = intent.order.move
    if move is None:
        free = declared is None or declared.heading in _ROAMING
    else:
        free = targeting.acts_first(intent) and not targeting.moves_first(intent)
    if deed and action and free and action.reach and (not action.range or declared):
        if deed.square is not None and not action.area:
            square = targeting.approached(scene, creature, action, deed.square)
            return Bearing(Move(Heading.TOWARD, square), action.reach, declared=False)
        if ids := _targets_left(wave, creature, deed, action):
            return _closing(ids, action.reach)
    return Bearing(move) if move else None


def _targets_left(wave: Wave, creature: Creature, deed: Deed, action: Action) -> tuple[int, ...]:
    """A crowd is sifted again only once someone's state has changed, unless sight bears on it."""
    version, last = wave.scene.knowledge.version, wave.sifted.get(creature.id)
    if last and last[0] is deed and last[1] == version:
        return last[2]
    targets = targeting.candidates(wave.scene, creature, deed, action)
    ids = tuple([target.id for target in targets if target.id != creature.id])
    if not needs_sight(action):
        wave.sifted[creature.id] = deed, version, ids
    return ids


def _has_the_reins(wave: Wave, creature: Creature, intent: Intent) -> bool:
    """Of a rider and its mount, one with a move leads one without. Otherwise the rider does."""
    partner = wave.scene.creatures.get(creature.partner or 0)
    other = wave.intents.get(partner.id) if partner else None
    if partner is None or other is None or not is_able(partner):
        return True
    if creature.saddle:
        return intent.move is not None or other.move is None
    return other.move is None and (intent.move is not None or not bearing(wave, partner, other))


@lru_cache(maxsize=1024)
def _closing(targets: tuple[int, ...], reach: int) -> Bearing:
    return Bearing(Move(Heading.TOWARD, targets=targets), reach, declared=False)


def _follows_any(scene: Scene, creature: Creature, keys: Iterable[int]) -> bool:
    return any(_is_followable(scene, creature, key) for key in keys)


def _is_followable(scene: Scene, creature: Creature, key: int) -> bool:
    other = scene.creatures.get(key)
    if other is None or other.side == creature.side or not other.effects:
        return other is not None
    return not is_dead(other) and (creature.owner is None or not is_hidden(other))


def allowance(scene: Scene, creature: Creature, backward: bool) -> int:
    """The feet that it may still spend."""
    feet = feet_left(creature)
    if (
        CAST_STANDING in creature.turn.once and not creature.saddle
    ):  # S8: it cast without the save, so it may not hurry now
        unhurried = max(0, speed(creature) // 2 - creature.turn.travelled)
        feet = min(feet, unhurried * (2 if is_slow(scene, creature, backward) else 1))
    return feet


def is_slow(scene: Scene, creature: Creature, backward: bool) -> bool:
    """S9: backward steps cost double, for those who have a back."""
    return backward and scene.rules.on(Rule.NO_DISENGAGE) and not creature.sheet.backless


def quarries(scene: Scene, creature: Creature, move: Move) -> list[Creature]:
    """Those whom the move is about, nearest first."""
    others = [scene.creatures[key] for key in move.targets if _is_followable(scene, creature, key)]
    if len(others) > 1:
        others.sort(key=lambda other: geometry.distance(scene, creature, other))
        if scene.layered:
            reach = max(creature.sheet.reach, geometry.ENGAGED)
            others.sort(key=lambda other: flight.is_beyond(scene, creature, other, reach))
    return others


def height_sought(scene: Scene, creature: Creature, way: Bearing) -> int:
    """That of its order or else, if it is closing in, the nearest from which it could strike."""
    move = way.move
    if move.height is not None:
        return move.height
    if move.heading is Heading.TOWARD and scene.layered:
        for other in quarries(scene, creature, move)[:1]:
            if not flight.is_beyond(scene, creature, other, way.reach):
                return heights.height_to_reach(creature, other, way.reach)
    return creature.height


def _nearest(scene: Scene, creature: Creature, move: Move) -> list[Creature]:
    """The first few of its quarries. Of a crowd, the map is asked who is near."""
    assert creature.space is not None
    for feet in _RINGS if len(move.targets) > _CROWD else ():
        near = set(scene.crowd.near(creature.space, feet))
        few = tuple(filter(near.__contains__, move.targets))
        if len(few) < _QUARRIES_TRIED:
            continue
        found = quarries(scene, creature, evolve(move, targets=few))[:_QUARRIES_TRIED]
        if len(found) == _QUARRIES_TRIED and geometry.distance(scene, creature, found[-1]) <= feet:
            return found
    return quarries(scene, creature, move)[:_QUARRIES_TRIED]


def route(wave: Wave, creature: Creature, intent: Intent, way: Bearing) -> tuple[Stride, ...]:
    """The strides that it means to take from here: those planned, unless things have changed."""
    scene = wave.scene
    if intent.route and _still_good(scene, creature, intent, way):
        return intent.route
    planned, quarry = _plan(scene, creature, way)
    strides = () if intent.wary and _provokes(scene, creature, planned.strides) else planned.strides
    if strides or intent.route:
        wave.change(
            creature.id,
            route=strides,
            quarry=quarry and quarry.id,
            quarry_at=quarry and quarry.space,
            planned_under=len(creature.effects),
        )
    return strides


def foreseen(scene: Scene, creature: Creature, way: Bearing) -> tuple[Stride, ...]:
    """The strides that it would take if no one else moved."""
    return _plan(scene, creature, way)[0].strides


def feet_to(scene: Scene, creature: Creature, spot: Space) -> int | None:
    """What it would cost to get there in this round, if it can without passing a new enemy."""
    found = _search(scene, creature, Arrive(spot), Move(Heading.TO))
    warned_of = {enemy.id for enemy in opportunity.watchers(scene, creature)}
    if _provokes(scene, creature, found.strides, warned_of):
        return None
    ends = found.strides[-1][:2] if found.strides else creature.space and creature.space[:2]
    return sum(stride.feet for stride in found.strides) if ends == spot[:2] else None


def is_open(scene: Scene, creature: Creature, way: Bearing) -> bool:
    """Whether it could get there in this round, and provoke no one whom it perceives."""
    if creature.space is None:
        return bool(feet_left(creature)) and not opportunity.watchers(scene, creature)
    planned = _plan(scene, creature, way)[0]
    return planned.arrives and not _provokes(scene, creature, planned.strides)


def _provokes(
    scene: Scene, creature: Creature, strides: tuple[Stride, ...], apart_from: Container[int] = ()
) -> bool:
    if creature.space is None or (creature.sheet.backless and scene.rules.on(Rule.NO_DISENGAGE)):
        return False
    side, here = creature.space.side, creature
    for stride in strides:
        there = evolve(creature, space=Space(stride.x, stride.y, side))
        for enemy in opportunity.watchers(scene, here):
            left = enemy.id not in apart_from and not opportunity.has_in_reach(scene, enemy, there)
            if left and perceives(scene, creature, enemy):
                return True
        here = there
    return False


def dreads(scene: Scene, creature: Creature, square: Point) -> bool:
    """Whether that square is closer to something that it fears."""
    here = creature.space
    fears = geometry.feared(scene, creature)
    return here is not None and _nears(fears, here, Space(*square, here.side))


def _nears(others: list[Creature], here: Space, there: Space) -> bool:
    return any(o.space and distance(there, o.space) < distance(here, o.space) for o in others)


def destination(wave: Wave, creature: Creature, after_acting: bool = False) -> Space | None:
    """Where it would end up, if nothing else changed."""
    intent = wave.intents.get(creature.id)
    if intent is None or creature.space is None or wave.is_held(intent):
        return None
    way = bearing(wave, creature, intent)
    if after_acting and intent.move is not None and way is not None and not way.declared:
        strides = _plan(wave.scene, creature, Bearing(intent.move))[0].strides
    else:
        strides = route(wave, creature, intent, way) if way else ()
    return Space(strides[-1].x, strides[-1].y, creature.space.side) if strides else None


def _still_good(scene: Scene, creature: Creature, intent: Intent, way: Bearing) -> bool:
    assert creature.space is not None
    if intent.quarry is not None and not _is_on_the_scent(scene, creature, intent, way):
        return False
    stride = intent.route[0]
    (x, y, side), (to_x, to_y, _, _) = creature.space, stride
    across, down, ahead = to_x - x, to_y - y, Space(to_x, to_y, side)
    if intent.planned_under != len(creature.effects):  # it may now have to crawl, or may fly
        return False
    if creature.effects and dreads(scene, creature, ahead[:2]):
        return False
    if scene.fight.traps and not traps.avoided(scene, creature).isdisjoint(squares_of(ahead)):
        return False
    if intent.wary and _provokes(scene, creature, (stride,)):
        return False
    crowd = scene.crowd_for(creature)
    if crowd.is_taken(ahead, creature.id):
        return False
    if abs(across) > 1 or abs(down) > 1:  # a hop over friends, who may since have moved on
        between = Space(x + (across > 0) - (across < 0), y + (down > 0) - (down < 0), side)
        if not crowd.is_taken(between, creature.id):
            return False
    affordable = stride.feet <= allowance(scene, creature, way.move.backward)
    return affordable and crowd.grid.fits(ahead) and not crowd.grid.crosses(creature.space, ahead)


def _is_on_the_scent(scene: Scene, creature: Creature, intent: Intent, way: Bearing) -> bool:
    """From afar, a quarry's small steps are not worth a change of course."""
    quarry = scene.creatures.get(intent.quarry or 0)
    if quarry is None or quarry.id not in way.move.targets:
        return False
    if quarry.space == intent.quarry_at:
        return True
    if quarry.space is None or intent.quarry_at is None:
        return False
    (x, y, _), (was_x, was_y, _) = quarry.space, intent.quarry_at
    strayed = FEET_PER_SQUARE * max(abs(x - was_x), abs(y - was_y))
    return _LEEWAY * strayed < geometry.distance(scene, creature, quarry) - way.reach


def _plan(scene: Scene, creature: Creature, way: Bearing) -> tuple[Route, Creature | None]:
    assert scene.grid is not None
    assert creature.space is not None
    move = way.move
    spot = Space(*move.square) if move.square else None
    if scene.layered and move.height is None and flight.can_fly(scene, creature):
        move = evolve(move, height=height_sought(scene, creature, way))
    if move.heading is Heading.AWAY:
        spaces = [spot] if spot else [c.space for c in quarries(scene, creature, move) if c.space]
        return (_search(scene, creature, Flee(spaces), move) if spaces else _NOWHERE), None
    if spot is not None:
        exact = move.heading is Heading.TO
        goal = Arrive(spot) if exact else Reach(spot, way.reach, needs_sight=False)
        return _search(scene, creature, goal, move), None
    nearest = None
    for other in _nearest(scene, creature, move):
        assert other.space is not None
        gap = geometry.distance(scene, creature, other) - way.reach
        if nearest and (
            gap > feet_left(creature) or flight.is_beyond(scene, creature, other, way.reach)
        ):
            break
        if gap <= 0 and scene.grid.sees(creature.space, other.space):
            return _THERE, other
        found = _search(scene, creature, Reach(other.space, way.reach), move), other
        if found[0].arrives:
            return found
        nearest = nearest or found
    return nearest or (_NOWHERE, None)


def _search(scene: Scene, creature: Creature, goal: Goal, move: Move) -> Route:
    budget = allowance(scene, creature, move.backward)
    if not budget:
        return _NOWHERE
    held = profile(creature).names
    fears = geometry.feared(scene, creature) if creature.effects else []
    nimble = "halfling nimbleness" in held
    # To the search, flight only spares it difficult ground. A spell's slows a strider still.
    strides = "sure of foot" in held and not any(c.difficult for c in scene.castings.values())
    flies = flight.can_fly(scene, creature)
    found = scene.crowd_for(creature, move.height if flies else None).route(
        creature.id,
        goal,
        budget=budget,
        backward=is_slow(scene, creature, move.backward),
        crawling="prone" in held or is_burdened(scene, creature),
        flying=flies or strides or creature.footing is Footing.LEDGE,
        alternate=scene.rules.alternating_diagonals,
        odd_diagonal=creature.turn.diagonals % 2 == 1,
        avoid=fears[0].space if fears else None,
        barred=traps.avoided(scene, creature),
        through=[c.id for c in scene if c.sheet.size > creature.sheet.size] if nimble else (),
    )
    here = creature.space
    for count, stride in enumerate(found.strides if fears[1:] else ()):  # the search avoids but one
        assert here is not None
        if _nears(fears, here, here := Space(stride.x, stride.y, here.side)):
            return Route(found.strides[:count], False)
    return found


def is_burdened(scene: Scene, creature: Creature) -> bool:
    """Whom it drags halves its speed."""
    return bool(dragged(scene, creature)) and not has(creature, "abduct")


def dragged(scene: Scene, creature: Creature) -> list[Creature]:
    """Those whom it has grappled, and takes along."""
    if not (watching := witnesses(scene, "witness_move")):
        return []
    return [
        held
        for held, feature in watching
        if feature.name == "grappled"
        and any(e.name == "grappled" and e.source == creature.id for e in held.effects)
    ]
