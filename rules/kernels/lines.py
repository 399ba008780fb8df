"""Straight lines between grid intersections, and what stops them (G2, G3)."""

from rules.kernels._jit import lean_kernel
from rules.kernels.cells import STRIDE, Cells, at, opaque, pinched

Point = tuple[int, int]
Box = tuple[int, int, int]
"""A space: x, y and side."""
End = tuple[int, int, int, int]
"""An end of a line: x, y, and the signs that point from there into the square that owns it."""


@lean_kernel
def corner(space: Box, which: int) -> End:
    """One of a space's four corners, in reading order."""
    x, y, side = space
    right, low = which & 1, which >> 1
    return x + side * right, y + side * low, 1 - 2 * right, 1 - 2 * low


@lean_kernel
def clear(cells: Cells, start: End, end: End) -> bool:
    """Whether no wall stops the line."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    if dx == 0 and dy == 0:
        return not (sealed(cells, start, end[2], end[3]) and sealed(cells, end, *start[2:]))
    if sealed(cells, start, dx, dy) or sealed(cells, end, -dx, -dy):
        return False
    first = at(min(start[0], end[0]), min(start[1], end[1]))
    if dy == 0:
        return _clear_along(cells, first, abs(dx), 1, STRIDE)
    if dx == 0:
        return _clear_along(cells, first, abs(dy), STRIDE, 1)
    return _clear_across(cells, at(start[0], start[1]), dx, dy)


@lean_kernel
def sealed(cells: Cells, end: End, dx: int, dy: int) -> bool:
    """Whether this heading leaves a pinched intersection on the far side from its owner."""
    x, y, inward_x, inward_y = end
    if not pinched(cells, at(x, y)) or (inward_x == 0 and inward_y == 0):
        return False
    if opaque(cells, at(x + min(inward_x, 0), y + min(inward_y, 0))):
        return False
    return dx * inward_x <= 0 and dy * inward_y <= 0


@lean_kernel
def _clear_along(cells: Cells, i: int, length: int, ahead: int, aside: int) -> bool:
    """A line that follows the grid is stopped by a seam or a pinch."""
    for walked in range(length):
        if opaque(cells, i) and opaque(cells, i - aside):
            return False
        if walked and pinched(cells, i):
            return False
        i += ahead
    return True


@lean_kernel
def _clear_across(cells: Cells, i: int, dx: int, dy: int) -> bool:
    """Visit exactly the squares whose interior a slanting line enters."""
    step_x, step_y = (1 if dx > 0 else -1), (STRIDE if dy > 0 else -STRIDE)
    i += min(step_x, 0) + min(step_y, 0)
    dx, dy = abs(dx), abs(dy)
    lead = dx - dy  # positive if the next grid line met is upright, zero at an intersection
    crossings = dx + dy - 2
    while not opaque(cells, i):
        if crossings == 0:
            return True
        if lead > 0:
            i, lead, crossings = i + step_x, lead - dy, crossings - 1
        elif lead < 0:
            i, lead, crossings = i + step_y, lead + dx, crossings - 1
        elif opaque(cells, i + step_x) and opaque(cells, i + step_y):
            return False
        else:
            i, lead, crossings = i + step_x + step_y, dx - dy, crossings - 2
    return False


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
