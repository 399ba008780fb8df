"""The edges between squares, and the thin walls, doors and windows that can lie on them."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.grid.space import Point, Space
from rules.kernels.cells import NORTH_EDGE, OPAQUE, SOLID, WEST_EDGE
from rules.refusals import Unreadable

Edges = tuple[str, ...]
"""For each row of a map, each square's north edge and then its west. Empty if all are clear."""


class Partition(StrEnum):
    """What lies on an edge. Each that a square can hold too has the same mark there."""

    CLEAR = "."
    WALL = "#"
    DOOR = "+"
    OPEN_DOOR = "/"
    SECRET_DOOR = "S"
    PORTCULLIS = "="
    WINDOW = "o"


_FLAGS = {
    Partition.CLEAR: 0,
    Partition.WALL: OPAQUE | SOLID,
    Partition.DOOR: OPAQUE | SOLID,
    Partition.OPEN_DOOR: 0,
    Partition.SECRET_DOOR: OPAQUE | SOLID,
    Partition.PORTCULLIS: SOLID,
    Partition.WINDOW: SOLID,
}
_TO_FLAGS = bytes.maketrans("".join(_FLAGS).encode(), bytes(_FLAGS.values()))
_PASSABLE = Partition.CLEAR + Partition.OPEN_DOOR


class Edge(NamedTuple):
    """The west edge of a square if it is upright, and else its north edge."""

    x: int
    y: int
    upright: bool

    @property
    def squares(self) -> tuple[Space, Space]:
        """The two that it parts, in reading order."""
        x, y, upright = self
        return Space(x - upright, y - (not upright)), Space(x, y)

    @property
    def ends(self) -> tuple[Point, Point]:
        x, y, upright = self
        return (x, y), (x + (not upright), y + upright)

    @property
    def name(self) -> str:
        first, second = self.squares
        return f"between {first.name} and {second.name}"


def sides_of(x: int, y: int) -> tuple[Edge, Edge, Edge, Edge]:
    """A square's edges: north, east, south and west."""
    return Edge(x, y, False), Edge(x + 1, y, True), Edge(x, y + 1, False), Edge(x, y, True)


def arms_of(x: int, y: int) -> tuple[Edge, Edge, Edge, Edge]:
    """The edges that meet at an intersection."""
    return Edge(x, y - 1, True), Edge(x, y, False), Edge(x, y, True), Edge(x - 1, y, False)


def listed_in(edges: Edges) -> Iterator[tuple[Edge, str]]:
    for y, row in enumerate(edges):
        for place, mark in enumerate(row):
            if mark != ".":
                yield Edge(place // 2, y, place % 2 == 1), mark


def changed(edges: Edges, size: Point, changes: Mapping[Edge, str]) -> Edges:
    width, height = size
    rows = [list(row) for row in edges or [Partition.CLEAR * 2 * width] * height]
    for (x, y, upright), mark in changes.items():
        rows[y][2 * x + upright] = mark
    joined = tuple(map("".join, rows))
    return joined if any(row.strip(Partition.CLEAR) for row in joined) else ()


def any_solid_within(edges: Edges, left: int, top: int, right: int, bottom: int) -> bool:
    """Whether something solid lies inside a rectangle of intersections, and not just on its rim."""
    rows = edges[top:bottom]
    upright = any(row[2 * left + 3 : 2 * right : 2].strip(_PASSABLE) for row in rows)
    return upright or any(row[2 * left : 2 * right : 2].strip(_PASSABLE) for row in rows[1:])


def flags_of(edges: Edges, size: Point) -> NDArray[np.uint8]:
    """What the edges add to each square's flags."""
    width, height = size
    marks = "".join(edges)
    fitting = len(edges) == height and all(len(row) == 2 * width for row in edges)
    if not (fitting and set(marks) <= set(Partition)):
        raise Unreadable("The map's thin walls do not match its squares.")
    flags = np.frombuffer(marks.encode().translate(_TO_FLAGS), np.uint8).reshape(height, width, 2)
    return (flags[:, :, 0] << NORTH_EDGE | flags[:, :, 1] << WEST_EDGE).astype(np.uint8)
