"""Straight lines between grid intersections, and what stops them (G2, G3).

A thin wall counts as a row of wall squares pressed flat: it has two faces, and an end.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from rules.kernels._jit import lean_kernel
from rules.kernels.cells import (
    ALL,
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
    filled,
    opaque,
    shut,
    thin,
)

Point = tuple[int, int]
Box = tuple[int, int, int]
"""A space: x, y and side."""
End = tuple[int, int, int, int]
"""An end of a line: x, y, and the signs that point from there into the square that owns it.

With no signs it has no owner, and is on every side of the walls that meet there.
"""


def _onward_table() -> NDArray[np.int64]:
    """For each set of shut arms and of quarters, the quarters to which a straight line can pass.

    It crosses an upright arm, a level one, or one of each. Three would round a wall's end.
    """
    table = np.zeros((ALL + 1, ALL + 1), np.int64)
    upright, level = (NORTH, SOUTH), (WEST, EAST)
    for arms, y, x, to_y, to_x in product(range(ALL + 1), *[range(2)] * 4):
        across, down = x != to_x, y != to_y
        ways = (across * upright[y] | down * level[to_x], down * level[x] | across * upright[to_y])
        if not all(way & arms for way in ways):
            table[arms, np.arange(ALL + 1) & 1 << x + 2 * y > 0] |= 1 << to_x + 2 * to_y
    return table


_ONWARD = _onward_table()


@lean_kernel
def corner(space: Box, which: int) -> End:
    """One of a space's four corners, in reading order."""
    x, y, side = space
    right, low = which & 1, which >> 1
    return x + side * right, y + side * low, 1 - 2 * right, 1 - 2 * low


@lean_kernel
def quarter(dx: int, dy: int) -> int:
    """The one into which a slanting heading points."""
    return 1 << (dx > 0) + 2 * (dy > 0)


@lean_kernel
def onward(cells: Cells, i: int, quarters: int) -> int:
    """The quarters by which a line may leave an intersection, having come by any of these."""
    return int(_ONWARD[shut(cells, i), quarters])


@lean_kernel
def outlets(cells: Cells, end: End) -> int:
    """The quarters by which a line may leave this end. Only a thin wall hides a wall square."""
    if end[2] == 0:
        return ALL
    i, owner = at(end[0], end[1]), quarter(end[2], end[3])
    return int(_ONWARD[thin(cells, i) if filled(cells, i) & owner else shut(cells, i), owner])


@lean_kernel
def owners(cells: Cells, i: int, quarters: int) -> int:
    """The quarters that have an outlet among these."""
    return onward(cells, i, quarters) | int(_ONWARD[thin(cells, i), quarters]) & filled(cells, i)


@lean_kernel
def clear(cells: Cells, start: End, end: End) -> bool:
    """Whether no wall stops the line."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    i, leaving, arriving = at(start[0], start[1]), outlets(cells, start), outlets(cells, end)
    if dx and dy:
        ends_open = leaving & quarter(dx, dy) and arriving & quarter(-dx, -dy)
        return bool(ends_open) and _clear_across(cells, i, dx, dy)
    step_x, step_y = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    come = leaving
    for _ in range(abs(dx + dy)):
        come = follow(cells, i, leaving, step_x, step_y)
        if not come:
            return False
        i += step_y * STRIDE + step_x
        leaving = onward(cells, i, come)
    return bool(come & arriving)


@lean_kernel
def follow(cells: Cells, i: int, leaving: int, dx: int, dy: int) -> int:
    """The quarters by which a line along the grid comes to the next intersection.

    It keeps to its own face of a wall, and may change sides where there is none.
    """
    if dy == 0:
        arm, both = (EAST, NORTH_EAST | SOUTH_EAST) if dx > 0 else (WEST, NORTH_WEST | SOUTH_WEST)
    else:
        arm, both = (SOUTH, SOUTH_WEST | SOUTH_EAST) if dy > 0 else (NORTH, NORTH_WEST | NORTH_EAST)
    sides = leaving & both & ~filled(cells, i)
    if sides and not shut(cells, i) & arm:
        sides = both
    turn = dx + 2 * dy
    return sides >> turn if turn > 0 else sides << -turn


@lean_kernel
def _clear_across(cells: Cells, i: int, dx: int, dy: int) -> bool:
    """Visit exactly the squares whose interior a slanting line enters."""
    step_x, step_y = (1 if dx > 0 else -1), (STRIDE if dy > 0 else -STRIDE)
    i += min(step_x, 0) + min(step_y, 0)
    if opaque(cells, i):
        return False
    ahead, behind = quarter(dx, dy), quarter(-dx, -dy)
    far_x, far_y = max(step_x, 0), max(step_y, 0)
    dx, dy = abs(dx), abs(dy)
    lead = dx - dy  # positive if the next grid line met is upright, zero at an intersection
    crossings = dx + dy - 2
    while crossings:
        if lead > 0:
            if shut(cells, i + far_x) & SOUTH:
                return False
            i, lead, crossings = i + step_x, lead - dy, crossings - 1
        elif lead < 0:
            if shut(cells, i + far_y) & EAST:
                return False
            i, lead, crossings = i + step_y, lead + dx, crossings - 1
        elif onward(cells, i + far_x + far_y, behind) & ahead:
            i, lead, crossings = i + step_x + step_y, dx - dy, crossings - 2
        else:
            return False
    return True


@lean_kernel
def enters(start: End, end: End, space: Box) -> bool:
    """Whether the line enters the interior of a space."""
    x, y, side = space
    x0, y0, x1, y1 = start[0], start[1], end[0], end[1]
    if max(x0, x1) <= x or min(x0, x1) >= x + side or max(y0, y1) <= y or min(y0, y1) >= y + side:
        return False
    dx, dy = x1 - x0, y1 - y0
    centre_off_line = dx * (2 * (y - y0) + side) - dy * (2 * (x - x0) + side)
    return abs(centre_off_line) < side * (abs(dx) + abs(dy))


@lean_kernel
def sees(cells: Cells, viewer: Box, target: Box) -> bool:
    """G2."""
    for y in range(target[1], target[1] + target[2]):
        for x in range(target[0], target[0] + target[2]):
            for which in range(4):
                if sees_end(cells, viewer, corner((x, y, 1), which)):
                    return True
    return False


@lean_kernel
def sees_end(cells: Cells, viewer: Box, end: End) -> bool:
    which = 0
    while which < 4 and not clear(cells, corner(viewer, which), end):
        which += 1
    return which < 4


@lean_kernel
def parted(cells: Cells, a: Box, b: Box) -> bool:
    """Whether two spaces that touch have a thin wall wholly between them."""
    return thin(cells, at(max(a[0], b[0]), max(a[1], b[1]))) != 0 and not sees(cells, a, b)
