"""Questions about who stands where. A roster has one row for each creature."""

import numpy as np
from numpy.typing import NDArray

from rules.kernels._jit import brief_kernel, lean_kernel
from rules.kernels.lines import Box

Roster = NDArray[np.int64]
COLUMNS = 6
X, Y, SIDE, TEAM, HIDDEN, ID = range(COLUMNS)


@lean_kernel
def space_of(roster: Roster, row: int) -> Box:
    return roster[row, X], roster[row, Y], roster[row, SIDE]


@lean_kernel
def gaps(a: Box, b: Box) -> tuple[int, int]:
    """The steps across and down between the nearest squares of two spaces."""
    return (
        max(0, a[0] - b[0] - b[2] + 1, b[0] - a[0] - a[2] + 1),
        max(0, a[1] - b[1] - b[2] + 1, b[1] - a[1] - a[2] + 1),
    )


@lean_kernel
def steps_between(a: Box, b: Box, alternate: bool) -> int:
    across, down = gaps(a, b)
    return max(across, down) + (min(across, down) // 2 if alternate else 0)


@brief_kernel
def within(roster: Roster, space: Box, steps: int, ids: NDArray[np.int64]) -> int:
    """Fill `ids` with those at most so many steps from a space, and count them."""
    count = 0
    for row in range(len(roster)):
        if max(gaps(space_of(roster, row), space)) <= steps:
            ids[count] = roster[row, ID]
            count += 1
    return count


@brief_kernel
def pack_shot(roster: Roster, attacker: int, target: int, packed: NDArray[np.uint8]) -> int:
    """Pack the spaces that bear on one row's shot at another, and count the bytes."""
    (ax, ay, a), (bx, by, b) = space_of(roster, attacker), space_of(roster, target)
    left, top, right, bottom = min(ax, bx), min(ay, by), max(ax + a, bx + b), max(ay + a, by + b)
    size = _pack(packed, _pack(packed, 0, (ax, ay, a)), (bx, by, b))
    for row in range(len(roster)):
        x, y, side = space_of(roster, row)
        between = left - side < x < right and top - side < y < bottom
        enemy = roster[row, TEAM] != roster[attacker, TEAM]
        if between and enemy and row != target and not roster[row, HIDDEN]:
            size = _pack(packed, size, (x, y, side))
    return size


@lean_kernel
def _pack(packed: NDArray[np.uint8], size: int, space: Box) -> int:
    packed[size], packed[size + 1], packed[size + 2] = space
    return size + 3


def warm_up() -> None:
    roster = np.array([[0, 0, 1, 0, 0, 0]], np.int64)
    within(roster, (0, 0, 1), 0, np.empty(1, np.int64))
    pack_shot(roster, 0, 0, np.empty(6, np.uint8))
