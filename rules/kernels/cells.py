"""A map as the kernels read it: one flat array of flags, with a rim of wall all round.

Square (x, y) and the intersection at its top left share the index `at(x, y)`.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rules.kernels._jit import lean_kernel

Cells = NDArray[np.uint16]

MAX_SIDE = 100
STRIDE = 128
CELL_COUNT = STRIDE * (MAX_SIDE + 2)

OPAQUE = 1
SOLID = 2
DIFFICULT = 4
OFF_MAP = 8
_PINCHED = 16
_ROOM_SHIFT = 8


def build(flags: NDArray[np.uint8]) -> Cells:
    """The cells of a map, from one row of flags for each of its rows."""
    height, width = flags.shape
    padded = np.full((MAX_SIDE + 2, STRIDE), OPAQUE | SOLID | OFF_MAP, np.uint16)
    padded[1 : height + 1, 1 : width + 1] = flags
    cells = padded.ravel()
    _survey(cells, width, height)
    return cells


def roughened(cells: Cells, squares: Iterable[tuple[int, int]]) -> Cells:
    """A copy in which these squares are difficult ground."""
    rough = cells.copy()
    rough[[(y + 1) * STRIDE + x + 1 for x, y in squares]] |= DIFFICULT
    return rough


@lean_kernel
def _survey(cells: Cells, width: int, height: int) -> None:
    """Note each pinched intersection, and the largest creature that fits at each square."""
    for y in range(height - 1, -1, -1):
        for x in range(width - 1, -1, -1):
            i = at(x, y)
            here, left = opaque(cells, i), opaque(cells, i - 1)
            above, across = opaque(cells, i - STRIDE), opaque(cells, i - STRIDE - 1)
            if here == across and left == above and here != left:
                cells[i] |= _PINCHED
            if not cells[i] & SOLID:
                beyond = min(room(cells, i + 1), room(cells, i + STRIDE))
                cells[i] |= (1 + min(beyond, room(cells, i + STRIDE + 1))) << _ROOM_SHIFT


@lean_kernel
def at(x: int, y: int) -> int:
    return (y + 1) * STRIDE + x + 1


@lean_kernel
def coordinates(i: int) -> tuple[int, int]:
    return i % STRIDE - 1, i // STRIDE - 1


@lean_kernel
def opaque(cells: Cells, i: int) -> bool:
    return bool(cells[i] & OPAQUE)


@lean_kernel
def pinched(cells: Cells, i: int) -> bool:
    """Whether two walls touch only at this intersection."""
    return bool(cells[i] & _PINCHED)


@lean_kernel
def room(cells: Cells, i: int) -> int:
    """The side of the largest open space whose top left is this square."""
    return int(cells[i] >> _ROOM_SHIFT)


@lean_kernel
def on_map(cells: Cells, x: int, y: int, side: int) -> bool:
    if x < 0 or y < 0 or side < 1 or max(x, y) + side > MAX_SIDE:
        return False
    return not cells[at(x + side - 1, y + side - 1)] & OFF_MAP


@lean_kernel
def can_step(cells: Cells, i: int, dx: int, dy: int, side: int) -> bool:
    """Whether the walls allow a step to a neighbouring place. No step cuts a corner."""
    if room(cells, i + dy * STRIDE + dx) < side:
        return False
    return dx == 0 or dy == 0 or min(room(cells, i + dx), room(cells, i + dy * STRIDE)) >= side


def warm_up() -> None:
    build(np.zeros((1, 1), np.uint8))
