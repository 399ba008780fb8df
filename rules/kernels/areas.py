"""Which squares an area of effect catches. A square is in a shape if its centre is.

Points are in half squares, so that centres and the middles of edges are whole numbers. Each
kernel works on a mask with one entry for each square of the map.
"""

import numpy as np
from numpy.typing import NDArray

from rules.kernels._jit import lean_kernel
from rules.kernels.cells import SOLID, Cells, at, build, pinched
from rules.kernels.lines import Box, End, Point, clear, corner, sees_end

Mask = NDArray[np.bool_]
_FEET = 5  # in a square, so that feet * 2 compares with half squares * _FEET


@lean_kernel
def mark_disc(mask: Mask, centre: Point, radius_feet: int) -> None:
    for y in range(mask.shape[0]):
        for x in range(mask.shape[1]):
            dx, dy = _FEET * (2 * x + 1 - centre[0]), _FEET * (2 * y + 1 - centre[1])
            mask[y, x] = dx * dx + dy * dy <= 4 * radius_feet * radius_feet


@lean_kernel
def mark_cone(mask: Mask, apex: Point, heading: Point, feet: int) -> None:
    """A cone is as wide at any point as it is far from its apex."""
    for y in range(mask.shape[0]):
        for x in range(mask.shape[1]):
            ahead, aside = _bearing(apex, heading, feet, x, y)
            mask[y, x] = ahead > 0 and 2 * abs(aside) <= ahead


@lean_kernel
def mark_line(mask: Mask, apex: Point, heading: Point, feet: int, width_feet: int) -> None:
    """Centres exactly on the edge count on one side only, which keeps the line to its width."""
    edge = width_feet * width_feet * (heading[0] * heading[0] + heading[1] * heading[1])
    for y in range(mask.shape[0]):
        for x in range(mask.shape[1]):
            ahead, aside = _bearing(apex, heading, feet, x, y)
            offset = _FEET * _FEET * aside * aside
            mask[y, x] = ahead > 0 and (offset < edge or (offset == edge and aside > 0))


@lean_kernel
def _bearing(apex: Point, heading: Point, feet: int, x: int, y: int) -> Point:
    """How far a square lies along and beside a heading, times its length; zeros if out of range."""
    dx, dy = 2 * x + 1 - apex[0], 2 * y + 1 - apex[1]
    if _FEET * max(abs(dx), abs(dy)) > 2 * feet:
        return 0, 0
    return dx * heading[0] + dy * heading[1], dy * heading[0] - dx * heading[1]


@lean_kernel
def unmark_sheltered(mask: Mask, cells: Cells, origin: End) -> None:
    """Drop the walls, and the squares that have total cover from the origin."""
    for y in range(mask.shape[0]):
        for x in range(mask.shape[1]):
            if mask[y, x]:
                reached = False
                for which in range(4):
                    reached = reached or clear(cells, origin, corner((x, y, 1), which))
                mask[y, x] = reached and not cells[at(x, y)] & SOLID


@lean_kernel
def origin_faults(cells: Cells, caster: Box, origin: End) -> tuple[bool, bool]:
    """Whether an intersection is out of the caster's sight, and whether it is pinched."""
    return not sees_end(cells, caster, origin), pinched(cells, at(origin[0], origin[1]))


def warm_up() -> None:
    cells, mask = build(np.zeros((1, 1), np.uint8)), np.zeros((1, 1), np.bool_)
    mark_disc(mask, (0, 0), 5)
    mark_cone(mask, (0, 0), (1, 1), 5)
    mark_line(mask, (0, 0), (1, 1), 5, 5)
    unmark_sheltered(mask, cells, (0, 0, 0, 0))
    origin_faults(cells, (0, 0, 1), (0, 0, 0, 0))
