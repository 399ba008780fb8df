"""Lays lines that were drawn freely onto the edges between squares.

A line takes an edge if it crosses the segment between the two squares' centres. The arithmetic is
exact. A centre that is on a line counts as a hair to the east of it, or to the south of a level
one, so that a wall stays whole and shuts no square in.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from math import dist, floor

import numpy as np
from numpy.typing import NDArray

from rules.grid import Edge, Point

Place = tuple[float, float]
"""In squares from the map's top left."""
Segments = NDArray[np.int64]
"""Rows of x0, y0, x1 and y1, in 4096ths of a square."""

FARTHEST = 100_000  # squares: products of two lengths then fit 64 bits
_UNIT = 4096
_HALF = _UNIT // 2


def segments_of(lines: Iterable[Sequence[Place]]) -> Segments:
    ends = [(*start, *end) for line in lines for start, end in pairwise(line)]
    return np.array(np.rint(np.array(ends).reshape(-1, 4) * _UNIT), np.int64, order="F")


def length_on(segments: Segments, size: Point) -> int:
    """The squares that they run across and down the map: a measure of the work of tracing them."""
    x0, y0, x1, y1 = segments.clip(0, np.array(size * 2) * _UNIT).T
    return int((abs(x1 - x0) + abs(y1 - y0)).sum()) // _UNIT


def traced(segments: Segments, size: Point) -> set[Edge]:
    """Whatever is off the map, or on its rim, takes no edge."""
    width, height = size
    upright = _crossings(segments, height, width, nudged=False)
    level = _crossings(segments[:, [1, 0, 3, 2]], width, height, nudged=True)
    return {Edge(x, y, True) for y, x in upright} | {Edge(x, y, False) for x, y in level}


def _crossings(segments: Segments, rows: int, columns: int, nudged: bool) -> Iterable[Point]:
    """Each row, with each gap between its centres that a segment passes through."""
    low, high = segments[:, 1::2].min(axis=1), segments[:, 1::2].max(axis=1)
    first, last = low.min(initial=rows * _UNIT) // _UNIT, high.max(initial=0) // _UNIT
    for row in range(max(0, first), min(rows, last + 1)):
        middle = row * _UNIT + _HALF
        x0, y0, x1, y1 = segments[(low <= middle) & (middle < high)].T
        rise, run = abs(y1 - y0), (x1 - x0) * np.sign(y1 - y0)
        passed, rest = np.divmod((x0 - _HALF) * rise + (middle - y0) * run, _UNIT * rise)
        gaps = passed + ((rest > 0) | nudged & (run > 0))
        yield from ((row, gap) for gap in np.unique(gaps[(gaps > 0) & (gaps < columns)]).tolist())


def nearest_edge(line: Sequence[Place], among: set[Edge]) -> Edge | None:
    """For a line too short to pass between two centres: the nearest of these that runs its way."""
    (x0, y0), (x1, y1) = line[0], line[-1]
    middle, upright = ((x0 + x1) / 2, (y0 + y1) / 2), abs(y1 - y0) > abs(x1 - x0)

    def gap(edge: Edge) -> float:
        return dist(middle, (edge.x + (not edge.upright) / 2, edge.y + edge.upright / 2))

    xs, ys = (range(floor(each) - 1, floor(each) + 2) for each in middle)
    near = [edge for edge in map(Edge._make, product(xs, ys, (False, True))) if edge in among]
    close = (edge for edge in near if gap(edge) < 1)
    return min(close, key=lambda edge: (edge.upright != upright, gap(edge)), default=None)


def square_for(place: Place, walls: Segments, size: Point) -> Point:
    """The nearest square whose centre is on the same side of the walls as the place is."""
    xs, ys = (range(floor(each - 0.5), floor(each - 0.5) + 2) for each in place)
    squares = [(x, y) for x, y in product(xs, ys) if 0 <= x < size[0] and 0 <= y < size[1]]
    spot = [round(each * _UNIT) for each in place]
    for axis, middle in enumerate(spot):
        starts, ends = walls[:, axis], walls[:, axis + 2]
        low, high = middle - _UNIT, middle + _UNIT
        walls = walls[((starts >= low) | (ends >= low)) & ((starts <= high) | (ends <= high))]
    x0, y0, x1, y1 = (walls - spot * 2).T

    def rank(square: Point) -> tuple[bool, float]:
        x, y = (round((square[axis] + 0.5 - place[axis]) * _UNIT) for axis in (0, 1))
        astride = np.sign(x * y0 - y * x0) != np.sign(x * y1 - y * x1)
        here = x0 * y1 - y0 * x1
        beyond = np.sign(here) * np.sign(here + (x1 - x0) * y - (y1 - y0) * x) < 0
        return bool((astride & beyond).any()), x * x + y * y

    return min(squares, key=rank)
