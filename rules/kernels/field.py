"""Everything that a space can see (G2), for the fog of war.

Light spreads from each corner of the space, an eighth of the circle at a time, as beams that walls
narrow and split. A beam is a closed range of slopes, each an exact (rise, run), so a line that
grazes two walls survives as a beam of no width. Each intersection notes the quarters by which light
comes to it, so that a thin wall's far side stays dark.
"""

import numpy as np
from numpy.typing import NDArray

from rules.kernels._jit import kernel, lean_kernel
from rules.kernels.cells import (
    CELL_COUNT,
    EAST,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    STRIDE,
    WEST,
    Cells,
    at,
    build,
    filled,
    shut,
)
from rules.kernels.lines import Box, corner, follow, onward, outlets, owners, quarter

Marks = NDArray[np.bool_]
Quarters = NDArray[np.uint8]
Slope = tuple[int, int]


@kernel
def field_of_view(cells: Cells, width: int, height: int, viewer: Box) -> Marks:
    """For each square in reading order, whether the viewer sees it."""
    lit = np.zeros(CELL_COUNT, np.uint8)
    for which in range(4):
        source = corner(viewer, which)
        start, leaving = at(source[0], source[1]), outlets(cells, source)
        lit[start] |= leaving
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            _light_grid_line(cells, lit, start, leaving, dx, dy)
        for dx, dy in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
            if leaving & quarter(dx, dy) & ~filled(cells, start):
                _light_octant(cells, lit, start, dx, dy, False)
                _light_octant(cells, lit, start, dx, dy, True)
    seen = np.empty(width * height, np.bool_)
    _show(cells, lit, seen, width, height)
    return seen


@lean_kernel
def _light_grid_line(cells: Cells, lit: Quarters, i: int, leaving: int, dx: int, dy: int) -> None:
    come = follow(cells, i, leaving, dx, dy)
    while come:
        i += dy * STRIDE + dx
        lit[i] |= come
        come = follow(cells, i, onward(cells, i, come), dx, dy)


@kernel
def _light_octant(cells: Cells, lit: Quarters, start: int, dx: int, dy: int, steep: bool) -> None:
    across, down = (dx, EAST if dx > 0 else WEST), (dy * STRIDE, SOUTH if dy > 0 else NORTH)
    (ahead, arm_ahead), (aside, arm_aside) = (down, across) if steep else (across, down)
    way = (quarter(-dx, -dy), quarter(dx, dy))
    beams = [(1, (0, 1), (1, 1))]
    while beams:
        depth, low, high = beams.pop()
        here = start + depth * ahead
        for rise in range(max(1, -(-low[0] * depth // low[1])), high[0] * depth // high[1] + 1):
            lit[here + rise * aside] |= way[0]
        for rise in range(low[0] * depth // low[1], -(-high[0] * (depth + 1) // high[1])):
            arms = shut(cells, here + rise * aside)
            if arms & (arm_ahead | arm_aside):  # they cast one shadow, from `near` to `far`
                near = (rise, depth + 1 if arms & arm_ahead else depth)
                far = (rise + 1 if arms & arm_aside else rise, depth)
                if _spread(low, far) > 0 and _spread(near, high) > 0:
                    if _survives(cells, here, aside, way, depth, low, near):
                        beams.append((depth + 1, low, near))
                    low = far
        if _survives(cells, here, aside, way, depth, low, high):
            beams.append((depth + 1, low, high))


@lean_kernel
def _spread(low: Slope, high: Slope) -> int:
    return high[0] * low[1] - low[0] * high[1]


@lean_kernel
def _survives(
    cells: Cells, here: int, aside: int, way: tuple[int, int], depth: int, low: Slope, high: Slope
) -> bool:
    """Whether a beam holds any slanting line that does not run through a joint of two walls."""
    if _spread(low, high) != 0 or high[0] == 0:
        return _spread(low, high) > 0
    rise, off_grid = divmod(high[0] * depth, high[1])
    return off_grid != 0 or bool(onward(cells, here + rise * aside, way[0]) & way[1])


@lean_kernel
def _show(cells: Cells, lit: Quarters, seen: Marks, width: int, height: int) -> None:
    """A lit corner shows the squares on the light's side of it."""
    for y in range(height + 1):
        for i in range(at(0, y), at(width + 1, y)):
            if lit[i]:
                lit[i] = owners(cells, i, int(np.int64(lit[i])))
    for y in range(height):
        above, below, row = lit[at(0, y) :], lit[at(0, y + 1) :], seen[y * width :]
        for x in range(width):
            top = above[x] & SOUTH_EAST | above[x + 1] & SOUTH_WEST
            row[x] = top | below[x] & NORTH_EAST | below[x + 1] & NORTH_WEST != 0


def warm_up() -> None:
    field_of_view(build(np.zeros((1, 1), np.uint8)), 1, 1, (0, 0, 1))
