"""Which part of the map the picture shows, and at what scale."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.grid import Point, Space, squares_of
from rules.model import AreaMark, AttackMark
from rules.views.types import Health, MapView

Pixel = tuple[float, float]

WIDTH = 960  # what the scale aims for: nearly three times a phone's column of text
_CELL_RANGE = (22, 120)
_SHOWN_WHOLE = 20
_LEAST_SHOWN = (14, 10)
_LEAST_CLOSE_UP = (8, 6)
_LEAST_OF_A_ROUND = (12, 6)
_MARGIN = 3


@dataclass(frozen=True)
class Frame:
    columns: range
    rows: range
    width: int = WIDTH

    @cached_property
    def cell(self) -> int:
        """Pixels to a square."""
        smallest, largest = _CELL_RANGE
        smallest = smallest * self.width // WIDTH
        return min(largest, max(smallest, self.width // max(len(self.columns), len(self.rows))))

    @property
    def size(self) -> tuple[int, int]:
        return len(self.columns) * self.cell, len(self.rows) * self.cell

    def corner(self, x: int, y: int) -> tuple[int, int]:
        return (x - self.columns.start) * self.cell, (y - self.rows.start) * self.cell

    def centre(self, space: Space) -> Pixel:
        left, top = self.corner(space.x, space.y)
        return left + space.side * self.cell / 2, top + space.side * self.cell / 2

    def shows(self, space: Space) -> bool:
        return any(x in self.columns and y in self.rows for x, y in squares_of(space))


def frame_of(view: MapView, whole: bool) -> Frame:
    """All that has been explored if that is small or is asked for, and else the action."""
    action = [square for space in _action(view) for square in squares_of(space)]
    known = action + _explored_corners(view) or [(0, 0)]
    spans = []
    for axis, length in enumerate((view.grid.width, view.grid.height)):
        span = _widened([point[axis] for point in known], 0, _LEAST_SHOWN[axis], range(length))
        focus = [point[axis] for point in action]
        if view.cover or view.intention:
            span = _widened(focus, 1, _LEAST_CLOSE_UP[axis], span)
        elif focus and view.marks and not whole:
            span = _widened(focus, 1, _LEAST_OF_A_ROUND[axis], span)
        elif focus and not whole and len(span) > _SHOWN_WHOLE:
            span = _widened(focus, _MARGIN, _LEAST_SHOWN[axis], span)
        spans.append(span)
    return Frame(spans[0], spans[1])


def _action(view: MapView) -> Iterator[Space]:
    if view.cover:
        yield from filter(None, (view.cover.attacker, view.cover.target, view.cover.partner))
        return
    if plan := view.intention:
        yield from (plan.start, *plan.path, *(end for _, end in plan.aims))
        yield from (Space(x, y) for area in plan.areas for x, y in area.squares)
        return
    living = [token for token in view.tokens if token.health is not Health.DEAD]
    yield from (token.space for token in living or view.tokens if token.space)
    for mark in view.marks:
        if isinstance(mark, AttackMark):
            yield from (mark.attacker, mark.target)
        else:
            side = 1 if isinstance(mark, AreaMark) else mark.size
            yield from (Space(x, y, side) for x, y in mark.squares)


def _explored_corners(view: MapView) -> list[Point]:
    """The first and last known square of each row."""
    width, known, ends = view.grid.width, view.explored | view.visible, []
    for y in range(view.grid.height):
        if row := (known >> y * width) & ((1 << width) - 1):
            ends += [((row & -row).bit_length() - 1, y), (row.bit_length() - 1, y)]
    return ends


def _widened(places: list[int], margin: int, least: int, bounds: range) -> range:
    low, high = max(bounds.start, min(places) - margin), min(bounds.stop, max(places) + 1 + margin)
    length = min(max(high - low, least), len(bounds))
    start = min(max((low + high - length) // 2, bounds.start), bounds.stop - length)
    return range(start, start + length)
