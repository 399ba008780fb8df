"""Doors, which fill a square or lie on an edge. Either kind is named by a square."""

from functools import lru_cache
from math import dist, inf
from typing import NamedTuple

from rules.grid.areas import centre
from rules.grid.crowd import Crowd
from rules.grid.edges import Edge, arms_of, sides_of
from rules.grid.grid import Grid
from rules.grid.routes import Reach
from rules.grid.space import FEET_PER_SQUARE, Point, Space, distance, squares_of
from rules.grid.tiles import Tile

_DOORS = (Tile.DOOR, Tile.OPEN_DOOR)
_ANY_DISTANCE = 10**6  # feet


class Door(NamedTuple):
    squares: tuple[Space, ...]  # its own, or those on either side: it is worked from beside any
    closed: bool
    edge: Edge | None = None

    @property
    def where(self) -> str:
        return self.edge.name if self.edge else f"at {self.squares[0].name}"

    def beyond(self, here: Space) -> Space:
        """The square that names it best from here."""
        return max(self.squares, key=lambda square: dist(centre(here), centre(square)))


def closed(grid: Grid) -> list[Door]:
    return _marked(grid, Tile.DOOR)


def secret(grid: Grid) -> list[Door]:
    return _marked(grid, Tile.SECRET_DOOR)


def _marked(grid: Grid, kind: Tile) -> list[Door]:
    whole = [
        Door((Space(x, y),), True)
        for y, row in enumerate(grid.rows)
        if kind in row
        for x, tile in enumerate(row)
        if tile == kind
    ]
    edges = (edge for edge, mark in grid.partitions.items() if mark == kind)
    return whole + [Door(edge.squares, True, edge) for edge in edges]


def at_hand(grid: Grid, here: Space, named: Point | None) -> list[Door]:
    """The doors that can be worked from here, nearest first: those of one square, or any."""
    x, y, side = here
    around = [named] if named else squares_of(Space(x - 1, y - 1, side + 2))
    found = dict.fromkeys(door for square in around for door in _of(grid, square))

    def is_near(door: Door) -> bool:
        gaps = (0, FEET_PER_SQUARE) if door.edge else (FEET_PER_SQUARE,)
        return any(distance(here, s) in gaps and not grid.parts(here, s) for s in door.squares)

    def gap(door: Door) -> float:
        """In half squares. Doors that fill a square are all as near as each other."""
        if door.edge is None:
            return side + 1
        (x0, y0), (x1, y1) = door.edge.ends
        return dist(centre(here), (x0 + x1, y0 + y1))

    return sorted(filter(is_near, found), key=gap)


def _leaves(grid: Grid, edge: Edge) -> list[Edge]:
    """All of a wide door: edges that meet with nothing else between them swing as one."""
    marks, found, waiting = grid.partitions, {edge}, [edge]
    while waiting:
        leaf = waiting.pop()
        for end in leaf.ends:
            met = [arm for arm in arms_of(*end) if arm in marks and arm != leaf]
            if len(met) == 1 and marks[met[0]] == marks[edge] and met[0] not in found:
                found.update(met)
                waiting += met
    return sorted(found)


def span(grid: Grid, door: Door) -> list[Space]:
    """The squares of all its leaves."""
    if door.edge is None:
        return [*door.squares]
    return [square for leaf in _leaves(grid, door.edge) for square in leaf.squares]


def swung(grid: Grid, door: Door) -> Grid:
    """With the door opened if it was closed, and closed if it was open."""
    mark = Tile.OPEN_DOOR if door.closed else Tile.DOOR
    if door.edge:
        return grid.with_edges(dict.fromkeys(_leaves(grid, door.edge), mark))
    return grid.with_tiles({door.squares[0][:2]: mark})


@lru_cache(maxsize=256)
def near_side(grid: Grid, here: Space, named: Point) -> Point:
    """The square to go up to for a door, which may have been named by the one beyond it."""
    sides = sorted({square for door in _of(grid, named) for square in door.squares})
    if len(sides) < 2:
        return named
    alone = Crowd(grid)
    alone.put(0, here, team=0)

    def walk(square: Space) -> float:
        way = alone.route(0, Reach(square, FEET_PER_SQUARE, False), budget=_ANY_DISTANCE)
        return sum(stride.feet for stride in way.strides) if way.arrives else inf

    return min(sides, key=walk)[:2]


def _of(grid: Grid, square: Point) -> list[Door]:
    if not grid.contains(Space(*square)):
        return []
    if (tile := grid.tile(*square)) in _DOORS:
        return [Door((Space(*square),), tile == Tile.DOOR)]
    marks = ((edge, grid.partitions.get(edge)) for edge in sides_of(*square))
    return [Door(edge.squares, mark == Tile.DOOR, edge) for edge, mark in marks if mark in _DOORS]
