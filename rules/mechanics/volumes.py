"""How far up and down an area goes. `areas` says where it lies on the map."""

from math import dist, sqrt

from rules.grid import Grid, Point, Shape, Space, distance
from rules.grid.space import FEET_PER_SQUARE
from rules.mechanics import heights
from rules.mechanics.heights import Band
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Area, Creature, Tag, evolve

_CYLINDER = 40  # feet high, as nearly all are
_WALL = 20
_HALF_SQUARE = FEET_PER_SQUARE / 2


def band(scene: Scene, use: Use) -> Band | None:
    """It is as tall as it is wide, at the height of its user or of whoever it is thrown at."""
    area, user = use.action.area, scene[use.actor]
    if area is None:
        return None
    if Tag.GROUND in use.action.tags:
        return 0, FEET_PER_SQUARE
    if not use.action.range:
        spread = area.size // 2 if area.shape is Shape.CUBE else area.size
        return user.height - spread, heights.top(user) + spread
    level = scene[use.targets[0]].height if use.targets else 0
    if area.shape is Shape.SPHERE:
        return level - area.size, level + area.size
    tall = {Shape.CYLINDER: _CYLINDER, Shape.LINE: _WALL}.get(area.shape, area.size)
    bottom = 0 if level < tall else level - tall // 2
    return bottom, bottom + max(tall, FEET_PER_SQUARE)


def is_jet(use: Use) -> bool:
    """A cone or a line from its user, which can be pointed up or down."""
    area = use.action.area
    return area is not None and area.shape in (Shape.CONE, Shape.LINE) and not use.action.range


def aim_of(scene: Scene, use: Use) -> Creature:
    """A stand-in for the point that a jet is aimed at. A bare square is on the ground."""
    user = scene[use.actor]
    target = scene[use.targets[0]] if use.targets else evolve(user, height=0)
    return evolve(target, space=Space(*use.square)) if use.square else target


def is_slanted(scene: Scene, use: Use) -> bool:
    return is_jet(use) and heights.rise(scene[use.actor], aim_of(scene, use)) > 0


def jet_reaches(grid: Grid, area: Area, user: Creature, aim: Creature, other: Creature) -> bool:
    """Along the line from the user's middle through the aim's, as far as the area's length."""
    if user.space is None or other.space is None or heights.are_paired(user, other):
        return False
    if max(distance(user.space, other.space), heights.rise(user, other)) > area.size:
        return False
    start, toward, point = _middle(user), _middle(aim), _middle(other)
    if not (length := dist(start, toward)):
        return False
    along = sum((p - s) * (t - s) for s, t, p in zip(start, toward, point, strict=True)) / length
    aside = sqrt(max(0, dist(start, point) ** 2 - along**2))
    out = max(0, along - heights.tallness(user) / 2)
    spread = max(out, FEET_PER_SQUARE) / 2 if area.shape is Shape.CONE else area.width / 2
    bulk = heights.tallness(other) / 2 - _HALF_SQUARE
    return along > 0 and aside <= spread + bulk and grid.sees(user.space, other.space)


def splash(grid: Grid, area: Area, user: Creature, aim: Creature) -> frozenset[Point]:
    """The squares that a slanted jet covers, at the height that it is aimed at."""
    assert user.space is not None
    (x, y, side), far = user.space, area.size // FEET_PER_SQUARE
    return frozenset(
        (i, j)
        for i in range(max(0, x - far), min(grid.width, x + side + far))
        for j in range(max(0, y - far), min(grid.height, y + side + far))
        if grid.fits(spot := Space(i, j))
        and jet_reaches(grid, area, user, aim, evolve(aim, id=0, space=spot, ridden_by=None))
    )


def _middle(creature: Creature) -> tuple[float, float, float]:
    assert creature.space is not None
    (x, y, _), half = creature.space, heights.tallness(creature) / 2
    return FEET_PER_SQUARE * x + half, FEET_PER_SQUARE * y + half, creature.height + half
