"""A map, and the questions that its walls answer (G2, G3)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain, product
from typing import Self

import numpy as np

from rules.grid.areas import Shape, Template, apart, centre, intersections, muzzle
from rules.grid.cover import DEGREES, BestLines, Blocked, Cover
from rules.grid.edges import Edge, Edges, Partition, any_solid_within, arms_of, changed, listed_in
from rules.grid.space import FEET_PER_SQUARE, MALFORMED, Point, Space, distance
from rules.grid.tiles import LEGEND, cells_of, rows_of
from rules.kernels import areas as area_kernels
from rules.kernels import cover as kernels
from rules.kernels.cells import Cells
from rules.kernels.field import field_of_view
from rules.kernels.lines import End
from rules.refusals import Refusal

Squares = frozenset[Point]
Origin = Point | End
"""Where an area starts: an intersection and, if a thin wall is there, the signs of its side."""
_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))
_PASSABLE = ".~/"
_INTEGERS = (int, np.integer)


@dataclass(frozen=True)
class Grid:
    """Rows of tiles, and whatever lies on the edges between them. Beyond the map is wall."""

    rows: tuple[str, ...]
    edges: Edges = ()
    scenery: tuple[str, ...] = field(default=(), hash=False)  # rows of `Scenery`, or none

    def __post_init__(self) -> None:
        cells_of(self.rows, self.edges)  # refuses a map that the kernels could not read safely

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(rows_of(text))

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @cached_property
    def cells(self) -> Cells:
        return cells_of(self.rows, self.edges)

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
        return replace(self, rows=tuple(rows))

    @cached_property
    def partitions(self) -> Mapping[Edge, str]:
        """Every edge that is not clear, in reading order."""
        return dict(listed_in(self.edges))

    def with_edges(self, changes: Mapping[Edge, str]) -> Self:
        if not changes:
            return self
        for edge, mark in changes.items():
            if not self.has_edge(edge):
                raise Refusal("A thin wall lies between two squares of the map.")
            if len(mark) != 1:
                raise Refusal(f"An edge holds one of {' '.join(Partition)}.")
        return replace(self, edges=changed(self.edges, (self.width, self.height), changes))

    def has_edge(self, edge: Edge) -> bool:
        x, y, upright = edge
        return upright <= x < self.width and (not upright) <= y < self.height

    def edges_beside(self, squares: int) -> dict[Edge, str]:
        """The partitions that border any of the squares, which are given as by `visible`."""
        if not self.edges:
            return {}
        width = self.width
        rows = [squares >> y * width & (1 << width) - 1 for y in range(self.height)]
        beside = [(row | rows[y - 1], row | row << 1) for y, row in enumerate(rows)]
        found = self.partitions.items()
        return {edge: mark for edge, mark in found if beside[edge.y][edge.upright] >> edge.x & 1}

    def contains(self, space: Space) -> bool:
        """Whether all of the space is on the map."""
        try:
            x, y, side = space
            if side >= 1 and isinstance(x + y + side, _INTEGERS):
                return 0 <= x <= self.width - side and 0 <= y <= self.height - side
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
        """Whether a creature could stand there: on the map, in no wall, and astride none."""
        if not self.contains(space):
            return False
        x, y, side = space
        if side == 1:
            return self.rows[y][x] in _PASSABLE
        if self.crosses(space, space):
            return False
        return not any(row[x : x + side].strip(_PASSABLE) for row in self.rows[y : y + side])

    def crosses(self, here: Space, there: Space) -> bool:
        """Whether going straight from one place to another would cross or clip a partition."""
        if not self.edges:
            return False
        (left, right), (top, bottom) = sorted((here.x, there.x)), sorted((here.y, there.y))
        return any_solid_within(self.edges, left, top, right + here.side, bottom + here.side)

    def can_step(self, here: Space, there: Space) -> bool:
        """Whether the walls allow a move to a neighbouring place. No step cuts a corner."""
        passed = (there, here._replace(x=there.x), here._replace(y=there.y))
        return all(map(self.fits, passed)) and not self.crosses(here, there)

    def parts(self, a: Space, b: Space) -> bool:
        """Whether two spaces are neighbours with a thin wall wholly between them."""
        if not self.edges or distance(a, b) != FEET_PER_SQUARE:
            return False
        return kernels.parting(self.cells, bytes((*a, *b)))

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

    def area_cover(self, origin: Origin, b: Space) -> Cover:
        """The cover that b has from an area that starts at a grid intersection."""
        start = self._start(origin)
        self.require(b)
        return DEGREES[kernels.area_cover(self.cells, start, bytes(tuple(b)))]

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
        origin: Origin,
        toward: Point | None = None,
        width: int = 5,
    ) -> Squares:
        """The open squares whose centre is in the shape, and that lack total cover from its origin.

        `origin` is an intersection, and `toward` the square that a cone, line or cube points to.
        """
        start = self._start(origin)
        if toward is not None:
            self.require(Space(*toward))
        template = Template(shape, size_feet, width, (self.width, self.height))
        return self._exposed(template.at_point(start[:2], toward), start)

    def area_from(
        self, caster: Space, shape: Shape, size: int, toward: Space, width: int = 5
    ) -> tuple[Origin, Squares]:
        """The origin and squares of an area that starts at a caster, who is never in it.

        The origin is the caster's intersection nearest to where the area leaves its space, unless
        that one could not reach the target, or would leak between two walls that touch there.
        """
        self.require(caster)
        self.require(toward)
        mask = Template(shape, size, width, (self.width, self.height)).from_caster(caster, toward)
        start = muzzle(caster, centre(toward))

        def rank(origin: End) -> tuple[int, ...]:
            exposed = mask.copy()
            area_kernels.unmark_sheltered(exposed, self.cells, origin)
            _, pinched = area_kernels.origin_faults(self.cells, (*caster,), origin)
            cover = self.area_cover(origin, toward)
            blind = cover is Cover.TOTAL
            return pinched, blind, apart(origin[:2], start) // 4, -int(exposed.sum()), cover

        origin = min(self._origins(caster), key=rank)
        return origin if origin[2] else origin[:2], self._exposed(mask, origin)

    def area_at(
        self, target: Space, shape: Shape, size: int, caster: Space, width: int = 5
    ) -> tuple[Origin, Squares]:
        """The origin and squares of an area centred on a target.

        The origin is the target's most central intersection that the caster sees, and of those
        the farthest from the caster. A cone or a line starts at the caster instead.
        """
        template = Template(shape, size, width, (self.width, self.height))
        if template.aimed:
            return self.area_from(caster, shape, size, target, width)
        self.require(caster)
        self.require(target)

        def rank(origin: End) -> tuple[int, ...]:
            faults = area_kernels.origin_faults(self.cells, (*caster,), origin)
            return *faults, apart(origin[:2], centre(target)), -apart(origin[:2], centre(caster))

        origin = min(self._origins(target), key=rank)
        squares = self._exposed(template.around(target, origin[:2]), origin)
        return origin if origin[2] else origin[:2], squares

    def _origins(self, space: Space) -> Iterator[End]:
        """Its intersections. One that is on a thin wall is on the space's side of it."""
        for x, y in intersections(space):
            if self.edges and any(arm in self.partitions for arm in arms_of(x, y)):
                yield x, y, -1 if x > space.x else 1, -1 if y > space.y else 1
            else:
                yield x, y, 0, 0

    def _exposed(self, mask: area_kernels.Mask, origin: End) -> Squares:
        area_kernels.unmark_sheltered(mask, self.cells, origin)
        ys, xs = np.nonzero(mask)
        return frozenset(zip(xs.tolist(), ys.tolist(), strict=True))

    def _start(self, origin: Origin) -> End:
        try:
            place = tuple(origin)
            (x, y), (across, down) = bytes(place[:2]), place[2:] or (0, 0)
            if x <= self.width and y <= self.height:
                return x, y, int(across), int(down)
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
