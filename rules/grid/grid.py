"""A map, and the questions that its walls answer (G2, G3)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, product
from typing import Self

import numpy as np

from rules.grid.areas import Shape, Template, apart, centre, intersections, muzzle
from rules.grid.cover import DEGREES, BestLines, Blocked, Cover
from rules.grid.space import MALFORMED, Point, Space
from rules.grid.tiles import LEGEND, cells_of, rows_of
from rules.kernels import areas as area_kernels
from rules.kernels import cover as kernels
from rules.kernels.cells import Cells
from rules.kernels.field import field_of_view
from rules.refusals import Refusal

Squares = frozenset[Point]
_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))
_PASSABLE = ".~/"
_INTEGERS = (int, np.integer)


@dataclass(frozen=True)
class Grid:
    """Rows of tiles. Beyond the edge is wall."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        cells_of(self.rows)  # refuses a map that the kernels could not read safely

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(rows_of(text))

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @cached_property
    def cells(self) -> Cells:
        return cells_of(self.rows)

    @cached_property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def height(self) -> int:
        return len(self.rows)

    def tile(self, x: int, y: int) -> str:
        self.require(Space(x, y))
        return self.rows[y][x]

    def with_tiles(self, changes: Mapping[Point, str]) -> Self:
        rows = list(self.rows)
        for (x, y), tile in changes.items():
            self.require(Space(x, y))
            if len(tile) != 1:
                raise Refusal(f"A square holds one of {LEGEND}.")
            rows[y] = rows[y][:x] + tile + rows[y][x + 1 :]
        return type(self)(tuple(rows))

    def contains(self, space: Space) -> bool:
        """Whether all of the space is on the map."""
        try:
            x, y, side = space
            inside = 0 <= x <= self.width - side and 0 <= y <= self.height - side
            if side >= 1 and isinstance(x + y + side, _INTEGERS):
                return inside
        except (TypeError, ValueError):
            pass
        raise Refusal(MALFORMED)

    def require(self, space: Space) -> None:
        """Refuse a space that is not wholly on the map."""
        if not self.contains(space):
            x, y, side = space
            place = Space(x, y).name if 0 <= min(x, y) <= max(x, y) < 10_000 else "That square"
            what = f"{place} is off" if side == 1 else f"A {side}×{side} space at {place} is not on"
            last = Space(self.width - 1, self.height - 1).name
            raise Refusal(f"{what} the map, which runs from A1 to {last}.")

    def fits(self, space: Space) -> bool:
        """Whether a creature could stand there: on the map, and in no wall or closed door."""
        if not self.contains(space):
            return False
        x, y, side = space
        if side == 1:
            return self.rows[y][x] in _PASSABLE
        return not any(row[x : x + side].strip(_PASSABLE) for row in self.rows[y : y + side])

    def sees(self, a: Space, b: Space) -> bool:
        """G2."""
        try:
            answer = kernels.sight(self.cells, bytes((*a, *b)))
        except (TypeError, ValueError):
            answer = kernels.REFUSED
        if answer < 0:
            self._refuse(a, b)
        return answer == 1

    def cover(self, a: Space, b: Space, enemies: Iterable[Space] = ()) -> Cover:
        """The cover that b has from a. Give a's other enemies for a ranged attack only."""
        try:
            spaces = bytes(chain(a, b, *enemies) if enemies else (*a, *b))
            degree = kernels.cover(self.cells, spaces)
        except (TypeError, ValueError):
            degree = kernels.REFUSED
        if degree < 0:
            self._refuse(a, b, enemies)
        return DEGREES[degree]

    def area_cover(self, origin: Point, b: Space) -> Cover:
        """The cover that b has from an area that starts at a grid intersection."""
        x, y = self._intersection(origin)
        self.require(b)
        return DEGREES[kernels.area_cover(self.cells, x, y, bytes(tuple(b)))]

    def cover_lines(self, a: Space, b: Space, enemies: Iterable[Space] = ()) -> BestLines:
        """The lines behind `cover`. Of equal choices it takes the clearest, then the nearest."""
        enemies = tuple(enemies)
        self.cover(a, b, enemies)
        spaces, choices = bytes(chain(a, b, *enemies)), []
        for which, y, x in product(range(4), range(b.y, b.y + b.side), range(b.x, b.x + b.side)):
            degree, *states = kernels.explain(self.cells, spaces, which, x, y)
            start = (a.x + a.side * _CORNERS[which][0], a.y + a.side * _CORNERS[which][1])
            ends = [(x + across, y + down) for across, down in _CORNERS]
            lines = tuple(zip(ends, map(Blocked, states), strict=True))
            rank = (degree, sum(states), apart(start, centre(Space(x, y))))
            choices.append((rank, BestLines(DEGREES[degree], start, (x, y), lines)))
        return min(choices)[1]

    def visible(self, spaces: Iterable[Space]) -> int:
        """The squares that any of the spaces sees, walls included, as bit y * width + x."""
        seen = 0
        for space in spaces:
            self.require(space)
            seen |= _field_of_view(self, Space(*map(int, space)))
        return seen

    def area(
        self,
        shape: Shape,
        size_feet: int,
        origin: Point,
        toward: Point | None = None,
        width: int = 5,
    ) -> Squares:
        """The open squares whose centre is in the shape, and that lack total cover from its origin.

        `origin` is an intersection, and `toward` the square that a cone, line or cube points to.
        """
        origin = self._intersection(origin)
        if toward is not None:
            self.require(Space(*toward))
        template = Template(shape, size_feet, width, (self.width, self.height))
        return self._exposed(template.at_point(origin, toward), origin)

    def area_from(
        self, caster: Space, shape: Shape, size: int, toward: Space, width: int = 5
    ) -> tuple[Point, Squares]:
        """The origin and squares of an area that starts at a caster, who is never in it.

        The origin is the caster's intersection nearest to where the area leaves its space, unless
        that one could not reach the target, or would leak between two walls that touch there.
        """
        self.require(caster)
        self.require(toward)
        mask = Template(shape, size, width, (self.width, self.height)).from_caster(caster, toward)
        start = muzzle(caster, centre(toward))

        def rank(origin: Point) -> tuple[int, ...]:
            exposed = mask.copy()
            area_kernels.unmark_sheltered(exposed, self.cells, origin)
            _, pinched = area_kernels.origin_faults(self.cells, (*caster,), origin)
            cover = self.area_cover(origin, toward)
            blind = cover is Cover.TOTAL
            return pinched, blind, apart(origin, start) // 4, -int(exposed.sum()), cover

        origin = min(intersections(caster), key=rank)
        return origin, self._exposed(mask, origin)

    def area_at(
        self, target: Space, shape: Shape, size: int, caster: Space, width: int = 5
    ) -> tuple[Point, Squares]:
        """The origin and squares of an area centred on a target.

        The origin is the target's most central intersection that the caster sees, and of those
        the farthest from the caster. A cone or a line starts at the caster instead.
        """
        template = Template(shape, size, width, (self.width, self.height))
        if template.aimed:
            return self.area_from(caster, shape, size, target, width)
        self.require(caster)
        self.require(target)

        def rank(origin: Point) -> tuple[int, ...]:
            faults = area_kernels.origin_faults(self.cells, (*caster,), origin)
            return *faults, apart(origin, centre(target)), -apart(origin, centre(caster))

        origin = min(intersections(target), key=rank)
        return origin, self._exposed(template.around(target, origin), origin)

    def _exposed(self, mask: area_kernels.Mask, origin: Point) -> Squares:
        area_kernels.unmark_sheltered(mask, self.cells, origin)
        ys, xs = np.nonzero(mask)
        return frozenset(zip(xs.tolist(), ys.tolist(), strict=True))

    def _intersection(self, point: Point) -> Point:
        try:
            x, y = bytes(tuple(point))
            if x <= self.width and y <= self.height:
                return x, y
        except (TypeError, ValueError):
            pass
        raise Refusal(
            f"An area's origin is a grid intersection, from (0, 0) to {(self.width, self.height)}."
        )

    def _refuse(self, a: Space, b: Space, others: Iterable[Space] = ()) -> None:
        for space in chain((a, b), others if isinstance(others, Iterable) else ()):
            self.require(space)
        raise Refusal(MALFORMED)


@lru_cache(maxsize=4096)
def _field_of_view(grid: Grid, viewer: Space) -> int:
    seen = field_of_view(grid.cells, grid.width, grid.height, (*viewer,))
    return int.from_bytes(np.packbits(seen, bitorder="little").tobytes(), "little")
