"""Everything that a space can see (G2), for the fog of war.

Light spreads from each corner of the space, an eighth of the circle at a time, as beams that walls
narrow and split. A beam is a closed range of slopes, each an exact (rise, run), so a line that
grazes two walls survives as a beam of no width.
"""

import numpy as np
from numpy.typing import NDArray

from rules.kernels._jit import kernel, lean_kernel
from rules.kernels.cells import CELL_COUNT, STRIDE, Cells, at, build, opaque, pinched
from rules.kernels.lines import Box, End, clear, corner, sealed, sees

Marks = NDArray[np.bool_]
Slope = tuple[int, int]


@kernel
def field_of_view(cells: Cells, width: int, height: int, viewer: Box) -> Marks:
    """For each square in reading order, whether the viewer sees it."""
    lit = np.zeros(CELL_COUNT, np.bool_)
    for which in range(4):
        source = corner(viewer, which)
        start = at(source[0], source[1])
        lit[start] = True
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            _light_grid_line(cells, lit, source, dx, dy)
        for dx, dy in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
            if not sealed(cells, source, dx, dy):
                _light_octant(cells, lit, start, dx, dy * STRIDE)
                _light_octant(cells, lit, start, dy * STRIDE, dx)
    seen = np.empty(width * height, np.bool_)
    for y in range(height):
        for x in range(width):
            seen[y * width + x] = _shows(cells, lit, viewer, x, y)
    return seen


@lean_kernel
def _light_grid_line(cells: Cells, lit: Marks, source: End, dx: int, dy: int) -> None:
    x, y = source[0] + dx, source[1] + dy
    while clear(cells, source, (x, y, 0, 0)):
        lit[at(x, y)] = True
        x, y = x + dx, y + dy


@kernel
def _light_octant(cells: Cells, lit: Marks, start: int, ahead: int, aside: int) -> None:
    beams = [(0, (0, 1), (1, 1))]
    while beams:
        depth, low, high = beams.pop()
        here = start + depth * ahead
        for rise in range(max(1, -(-low[0] * depth // low[1])), high[0] * depth // high[1] + 1):
            lit[here + rise * aside] = True
        for rise in range(low[0] * depth // low[1], -(-high[0] * (depth + 1) // high[1])):
            if opaque(cells, here + rise * aside + min(ahead, 0) + min(aside, 0)):
                if _survives(cells, here, aside, depth, low, (rise, depth + 1)):
                    beams.append((depth + 1, low, (rise, depth + 1)))
                low = (rise + 1, depth)
        if _survives(cells, here, aside, depth, low, high):
            beams.append((depth + 1, low, high))


@lean_kernel
def _survives(cells: Cells, here: int, aside: int, depth: int, low: Slope, high: Slope) -> bool:
    """Whether a beam holds any slanting line that does not run through a pinch."""
    spread = high[0] * low[1] - low[0] * high[1]
    if spread != 0 or high[0] == 0:
        return spread > 0
    rise, off_grid = divmod(high[0] * depth, high[1])
    return off_grid != 0 or not pinched(cells, here + rise * aside)


@lean_kernel
def _shows(cells: Cells, lit: Marks, viewer: Box, x: int, y: int) -> bool:
    """A lit corner shows its square, unless it is a pinch, which shows only the near side."""
    first = at(x, y)
    for i in (first, first + 1, first + STRIDE, first + STRIDE + 1):
        if lit[i]:
            return not pinched(cells, i) or sees(cells, viewer, (x, y, 1))
    return False


def warm_up() -> None:
    field_of_view(build(np.zeros((1, 1), np.uint8)), 1, 1, (0, 0, 1))
