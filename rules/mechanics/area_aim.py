"""Aiming an area: as it goes off (W8), for the autopilot, and for a panel's good spots."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from math import atan2, remainder, tau
from typing import NamedTuple

from rules.grid import Point, Shape, Space, distance, squares_of
from rules.mechanics import areas, geometry
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import perceives
from rules.mechanics.states import is_dead
from rules.mechanics.status import charmers, qualifies
from rules.model import Action, Aim, Creature, Tag

_AIMS_TRIED = 24
_TARGETS_WEIGHED = 12
_RING = 5  # squares: far enough out for a fine choice of direction
_WIDEST_TURN = tau / 8


class Spot(NamedTuple):
    """An area is centred on a creature, unless it has a square."""

    centre: Creature
    square: Point | None
    caught: tuple[Creature, ...]  # of those wanted


def spots(
    scene: Scene,
    use: Use,
    wanted: Sequence[Creature],
    centres: Sequence[Creature],
    fair: frozenset[int] = frozenset(),
    most: int = _AIMS_TRIED,
    ordered: bool = True,
) -> Iterator[Spot]:
    """Aims that catch someone wanted and no friend, unless that friend is `fair` game.

    Each of the centres is tried, and then the `most` likeliest squares. A cone or a line can
    point at a wall, but not if the square is to be `ordered`.
    """
    friends = _spared(scene, scene[use.actor], use.action, fair.union(c.id for c in wanted))
    spared = {square for friend in friends if friend.space for square in squares_of(friend.space)}
    spaces = [c.space for c in wanted if c.space is not None]
    squares = islice(_squares(scene, use, centres[0], spaces, spared, ordered), most)
    shifted = ((centres[0], square) for square in squares)
    for centre, square in chain(((c, None) for c in centres), shifted):
        aimed = Use(use.actor, use.action, (centre.id,), square, use.using)
        area = areas.footprint(scene, aimed)[1]
        caught = tuple(areas.covered(scene, aimed, area, wanted))
        hurts = areas.covered(scene, aimed, area, friends) if scene.layered else area & spared
        if caught and not hurts:
            yield Spot(centre, square, caught)


def take_aim(
    scene: Scene, use: Use, wanted: list[Creature], reached: list[Creature], at_risk: frozenset[int]
) -> bool:
    """Point the use where it catches most of those wanted, and no friend but those at risk.

    It stays centred on one of them unless another aim does better. False if it can harm no one.
    """
    caster, action = scene[use.actor], use.action
    centre = areas.best_aim(scene, caster, action, reached) if len(reached) > 1 else reached[0]
    best = Spot(centre, None, ())
    centres = (centre, *reached[:_TARGETS_WEIGHED])
    for spot in spots(scene, use, wanted, centres, at_risk, ordered=False):
        if len(spot.caught) > len(best.caught):
            best = spot
        if len(spot.caught) == len(wanted):
            break
    use.targets, use.square = (best.centre.id,), best.square
    return bool(best.caught) or action.aim is not Aim.ENEMY


def _spared(scene: Scene, caster: Creature, action: Action, fair: frozenset[int]) -> list[Creature]:
    if action.aim is Aim.ALLY:
        return []
    friends = [] if Tag.SELECTIVE in action.tags else scene.knowledge.eyes(caster.side)
    others = (scene[key] for key in scene.in_order(filter(None, charmers(caster))))
    friends += [other for other in others if perceives(scene, caster, other)]
    return [
        friend
        for friend in friends
        if friend.id not in fair
        and friend.space is not None
        and not is_dead(friend)
        and qualifies(friend, action.only, caster.id)
    ]


def _squares(
    scene: Scene, use: Use, centre: Creature, spaces: list[Space], spared: set[Point], ordered: bool
) -> Iterator[Point]:
    """The likeliest places to aim at, other than a creature."""
    action, grid, here = use.action, scene.grid, scene[use.actor].space
    assert action.area and grid and here and centre.space  # noqa: PT018
    if geometry.is_burst(action) or (action.range and action.area.shape is Shape.LINE):
        return
    spaces = sorted(spaces, key=lambda space: distance(space, centre.space or here))
    if action.range and action.area.shape is not Shape.CONE:
        template = areas.footprint(scene, Use(use.actor, action, (centre.id,)))[1]
        places = (
            spot
            for spot in _landings(template, centre.space, spaces[:_TARGETS_WEIGHED], spared)
            if grid.fits(spot)
            and distance(here, spot, scene.rules.alternating_diagonals) <= action.range
            and grid.sees(here, spot)
        )
    else:
        will_do = grid.fits if ordered else grid.contains
        places = (spot for spot in _directions(here, spaces) if will_do(spot))
    yield from (spot[:2] for spot in places)


def _landings(
    template: frozenset[Point], centre: Space, spaces: list[Space], spared: set[Point]
) -> list[Space]:
    """Each target votes for the places from which the template would cover it."""
    offsets = {(x - centre.x, y - centre.y) for x, y in template}
    offsets |= {(-x, -y) for x, y in offsets}  # whatever a wall has cut off
    votes: Counter[Point] = Counter()
    for space in spaces:
        votes.update({(x - dx, y - dy) for x, y in squares_of(space) for dx, dy in offsets})
    # The template is a little generous, so its rim may yet miss a friend.
    rim = ((1, 0), (-1, 0), (0, 1), (0, -1))
    core = {(x, y) for x, y in offsets if all((x + i, y + j) in offsets for i, j in rim)}

    def rank(spot: Point) -> tuple[bool, int, int, Point]:
        grazes = any((x - spot[0], y - spot[1]) in offsets for x, y in near)
        return grazes, -votes[spot], (spot[0] - centre.x) ** 2 + (spot[1] - centre.y) ** 2, spot

    span = 2 * max((max(abs(x), abs(y)) for x, y in offsets), default=0)
    near = [p for p in spared if any(max(abs(p[0] - s.x), abs(p[1] - s.y)) <= span for s in spaces)]
    barred = {(x - dx, y - dy) for x, y in near for dx, dy in core}
    return [Space(*spot) for spot in sorted(votes.keys() - barred, key=rank)]


def _directions(here: Space, spaces: list[Space]) -> Iterator[Space]:
    """Squares round the caster, beginning with those in line with the most targets."""
    wanted = [_bearing(here, space) for space in spaces[:_TARGETS_WEIGHED]]
    ranked = []
    for bearing, x, y in _rings(here.side):
        close, widest = 0, 0.0
        for angle in wanted:
            if (turn := abs(remainder(bearing - angle, tau))) <= _WIDEST_TURN:
                close, widest = close + 1, turn if turn > widest else widest
        if close:
            ranked.append((-close, widest, x, y))
    return (Space(here.x + x, here.y + y) for _, _, x, y in sorted(ranked))


def _bearing(here: Space, space: Space) -> float:
    wider = space.side - here.side
    return atan2(2 * (space.y - here.y) + wider, 2 * (space.x - here.x) + wider)


@lru_cache(maxsize=8)
def _rings(side: int) -> list[tuple[float, int, int]]:
    """The bearing of each square in two rings round a space, and its offset from that."""
    here, across = Space(0, 0, side), range(-_RING, side + _RING)
    around = (Space(x, y) for x in across for y in across)
    rings = (spot for spot in around if distance(here, spot) // 5 in (2, _RING))
    return [(_bearing(here, spot), spot.x, spot.y) for spot in rings]
