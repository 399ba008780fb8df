"""Where the sides come in, on a map whose file does not tell rooms from the rock around them."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from rules.grid import Grid, Partition, Point
from rules.grid.edges import sides_of
from rules.model import FOES, PARTY

_DOORS = (Partition.DOOR, Partition.OPEN_DOOR)
_HEADINGS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # as `sides_of` lists them


def entrances_of(grid: Grid, lamps: Iterable[Point]) -> dict[str, Point]:
    """The west and east ends of the part with the most doors and lights, or else of the largest."""
    parts = _parts(grid)
    doors = (edge[:2] for edge, mark in grid.partitions.items() if mark in _DOORS)
    furnished, sizes = Counter(parts[each] for each in (*doors, *lamps)), Counter(parts.values())
    best = max(sizes, key=lambda part: (furnished[part], sizes[part]))
    squares = [square for square, part in parts.items() if part == best]
    squares.sort(key=lambda square: abs(square[1] - grid.height // 2))
    return {
        PARTY: min(squares, key=lambda square: square[0]),
        FOES: max(squares, key=lambda square: square[0]),
    }


def _parts(grid: Grid) -> dict[Point, Point]:
    """For each square, the first of all those that it is joined to when every door is open."""
    shut = {edge for edge, mark in grid.partitions.items() if mark not in _DOORS}
    parts: dict[Point, Point] = {}
    for first in product(range(grid.width), range(grid.height)):
        joined = [] if first in parts else [first]
        parts.setdefault(first, first)
        for x, y in joined:
            for edge, (dx, dy) in zip(sides_of(x, y), _HEADINGS, strict=True):
                if (x + dx, y + dy) not in parts and edge not in shut and grid.has_edge(edge):
                    parts[x + dx, y + dy] = first
                    joined.append((x + dx, y + dy))
    return parts
