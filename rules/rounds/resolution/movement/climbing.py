"""The part of a move that is up or down, on wings or by hand, with a map or without."""

from rules.grid import Space, Stride
from rules.grid.space import FEET_PER_SQUARE
from rules.mechanics import flight, heights
from rules.mechanics.scene import Scene
from rules.model import Creature, Footing, Heading, Move, evolve
from rules.rounds.resolution.movement import routing
from rules.rounds.resolution.movement.routing import Bearing


def next_step(
    scene: Scene, creature: Creature, way: Bearing, route: tuple[Stride, ...]
) -> tuple[tuple[Stride, ...], int]:
    """Its route, with any stride that is straight up or down put first, and the height after it.

    A flyer gains or loses a square of height with each square that it crosses, as on a diagonal.
    Any other climbs down before it walks, and up when it has got there.
    """
    here, now, flies = creature.space, creature.height, flight.can_fly(scene, creature)
    assert here is not None
    wanted = routing.height_sought(scene, creature, way)
    if route and not flies:
        along_a_ledge = creature.footing is Footing.LEDGE and way.move.heading is Heading.TO
        if not now or (along_a_ledge and wanted >= now):
            return route, now
        route, wanted = (), 0
    if wanted == now or (wanted > now and not can_rise(scene, creature)):
        return route, now
    stride = route[0] if route else Stride(here.x, here.y, cost(scene, creature, way.move), 0)
    squares = max(1, abs(stride.x - here.x), abs(stride.y - here.y))
    height = toward(now, wanted, squares)
    if route and scene.rules.alternating_diagonals and not stride.diagonals:
        dear = FEET_PER_SQUARE * (creature.turn.diagonals % 2)
        stride = stride._replace(feet=stride.feet + dear, diagonals=1)
    crowd = scene.crowd_for(evolve(creature, height=height))
    blocked = set(crowd.at(Space(stride.x, stride.y, here.side))) - {creature.id}
    if blocked or stride.feet > routing.allowance(scene, creature, way.move.backward):
        return route, now
    return (stride, *route[1:]), height


def can_rise(scene: Scene, creature: Creature) -> bool:
    bearer = flight.carrier(scene, creature)
    climbs = bearer.ridden_by is None or flight.climbs_freely(bearer)
    return flight.can_fly(scene, bearer) or (climbs and flight.has_handhold(scene, bearer))


def cost(scene: Scene, creature: Creature, move: Move) -> int:
    """Of one square straight up or down."""
    easy = flight.can_fly(scene, creature) or flight.climbs_freely(flight.carrier(scene, creature))
    slow = routing.is_slow(scene, creature, move.backward) or routing.is_burdened(scene, creature)
    return FEET_PER_SQUARE * (1 + (not easy) + bool(slow))


def toward(now: int, wanted: int, squares: int) -> int:
    most = FEET_PER_SQUARE * squares
    return min(max(wanted, now - most), now + most, heights.MAX_HEIGHT)


def shift(scene: Scene, bearer: Creature, height: int) -> None:
    """Put it at a height that it has come to by its own means."""
    held = routing.dragged(scene, bearer)
    footing = Footing.AIR if flight.can_fly(scene, bearer) else Footing.WALL
    scene.change(bearer.id, height=height, footing=footing if height else Footing.GROUND)
    for other in held if footing is Footing.AIR else ():
        carried = max(0, other.height + height - bearer.height)
        scene.change(other.id, height=carried, footing=footing if carried else Footing.GROUND)
