"""Sight, cover and flanking between spaces (G1 to G3).

Spaces arrive packed three bytes each: that is the cheapest thing for Python to hand over, and
packing refuses whatever is not a small whole number.
"""

import numpy as np

from rules.kernels._jit import brief_kernel, lean_kernel
from rules.kernels.cells import Cells, build, on_map
from rules.kernels.lines import Box, End, clear, corner, enters, parted, sees

NONE, HALF, THREE_QUARTERS, TOTAL = range(4)
REFUSED = -1
OPEN, CREATURE, WALL = range(3)


@lean_kernel
def _unpack(spaces: bytes, index: int) -> Box:
    first = 3 * index
    x, y, side = np.int64(spaces[first]), np.int64(spaces[first + 1]), np.int64(spaces[first + 2])
    return int(x), int(y), int(side)  # numba's int() alone would leave a byte unsigned


@lean_kernel
def _all_on_map(cells: Cells, spaces: bytes, at_least: int) -> bool:
    if len(spaces) % 3 or len(spaces) < 3 * at_least:
        return False
    for index in range(len(spaces) // 3):
        x, y, side = _unpack(spaces, index)
        if not on_map(cells, x, y, side):
            return False
    return True


@brief_kernel
def sight(cells: Cells, spaces: bytes) -> int:
    """1 if the first space sees the second, 0 if not, or REFUSED."""
    if not _all_on_map(cells, spaces, 2):
        return REFUSED
    return 1 if sees(cells, _unpack(spaces, 0), _unpack(spaces, 1)) else 0


@brief_kernel
def parting(cells: Cells, spaces: bytes) -> bool:
    """Whether a thin wall stands wholly between two neighbouring spaces."""
    return _all_on_map(cells, spaces, 2) and parted(cells, _unpack(spaces, 0), _unpack(spaces, 1))


@brief_kernel
def cover(cells: Cells, spaces: bytes) -> int:
    """The second space's cover from the first, whose enemies are the rest; or REFUSED."""
    if not _all_on_map(cells, spaces, 2):
        return REFUSED
    attacker, target = _unpack(spaces, 0), _unpack(spaces, 1)
    best = TOTAL
    for which in range(4):
        best = min(best, _cover_from(cells, corner(attacker, which), target, spaces))
        if best == NONE:
            break
    return best


@brief_kernel
def area_cover(cells: Cells, origin: End, spaces: bytes) -> int:
    """One space's cover from an intersection on the map, or REFUSED."""
    if not _all_on_map(cells, spaces, 1):
        return REFUSED
    return _cover_from(cells, origin, _unpack(spaces, 0), spaces)


@lean_kernel
def _cover_from(cells: Cells, start: End, target: Box, spaces: bytes) -> int:
    best = TOTAL
    for y in range(target[1], target[1] + target[2]):
        for x in range(target[0], target[0] + target[2]):
            best = min(best, _cover_of_square(cells, start, (x, y, 1), spaces))
            if best == NONE:
                return NONE
    return best


@lean_kernel
def _cover_of_square(cells: Cells, start: End, square: Box, spaces: bytes) -> int:
    walls = 0
    for which in range(4):
        walls += not clear(cells, start, corner(square, which))
    if walls:
        return max(HALF, walls - 1)
    for which in range(4):
        if _meets_enemy(start, corner(square, which), spaces):
            return HALF
    return NONE


@lean_kernel
def _meets_enemy(start: End, end: End, spaces: bytes) -> bool:
    index, count = 2, len(spaces) // 3
    while index < count and not enters(start, end, _unpack(spaces, index)):
        index += 1
    return index < count


@lean_kernel
def explain(cells: Cells, spaces: bytes, which: int, x: int, y: int) -> tuple[int, ...]:
    """The cover of square (x, y) from one corner of the attacker, then each line's state."""
    start, square = corner(_unpack(spaces, 0), which), (x, y, 1)
    return (
        _cover_of_square(cells, start, square, spaces),
        _state(cells, start, corner(square, 0), spaces),
        _state(cells, start, corner(square, 1), spaces),
        _state(cells, start, corner(square, 2), spaces),
        _state(cells, start, corner(square, 3), spaces),
    )


@lean_kernel
def _state(cells: Cells, start: End, end: End, spaces: bytes) -> int:
    if not clear(cells, start, end):
        return WALL
    return CREATURE if _meets_enemy(start, end, spaces) else OPEN


@brief_kernel
def flanks(spaces: bytes) -> int:
    """1 if the first and third spaces flank the second, 0 if not, or REFUSED."""
    if len(spaces) != 9 or min(spaces[2], spaces[5], spaces[8]) == 0:
        return REFUSED
    (ax, ay, a), (x, y, side), (bx, by, b) = (
        _unpack(spaces, 0),
        _unpack(spaces, 1),
        _unpack(spaces, 2),
    )
    if max(ax - x - side, x - ax - a, ay - y - side, y - ay - a) > 0:
        return 0
    # In half squares from the target's top left, so that every centre is a whole number.
    x0, y0, x1, y1 = 2 * (ax - x) + a, 2 * (ay - y) + a, 2 * (bx - x) + b, 2 * (by - y) + b
    return 1 if _spans(x0, y0, x1, y1, 2 * side) or _spans(y0, x0, y1, x1, 2 * side) else 0


@lean_kernel
def _spans(x0: int, y0: int, x1: int, y1: int, side: int) -> bool:
    """Whether the segment meets both upright sides of the box from (0, 0) to (side, side)."""
    if x0 > x1:
        x0, y0, x1, y1 = x1, y1, x0, y0
    if x0 > 0 or x1 < side:
        return False
    dx, dy = x1 - x0, y1 - y0
    left = y0 * dx - x0 * dy  # the heights at the two sides, times dx
    right = left + side * dy
    return min(left, right) >= 0 and max(left, right) <= side * dx


def warm_up() -> None:
    cells, space = build(np.zeros((1, 1), np.uint8)), bytes((0, 0, 1))
    sight(cells, space * 2)
    parting(cells, space * 2)
    cover(cells, space * 2)
    area_cover(cells, (0, 0, 0, 0), space)
    explain(cells, space * 2, 0, 0, 0)
    flanks(space * 3)
