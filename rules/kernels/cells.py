"""A map as the kernels read it: one flat array of flags, with a rim of wall all round.

Square (x, y), its north and west edges, and the intersection at its top left share the index
`at(x, y)`. Four edges meet at an intersection, its arms, and part the four squares there, its
quarters. A set of either is four bits.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rules.kernels._jit import lean_kernel

Cells = NDArray[np.uint32]

MAX_SIDE = 100
STRIDE = 128
CELL_COUNT = STRIDE * (MAX_SIDE + 2)

OPAQUE = 1
SOLID = 2
DIFFICULT = 4
OFF_MAP = 8
NORTH_EDGE, WEST_EDGE = 4, 6  # how far an edge's OPAQUE and SOLID are shifted

NORTH, SOUTH, WEST, EAST = 1, 2, 4, 8
NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST = 1, 2, 4, 8
ALL = 15

# Where the survey's findings lie in a cell.
_SHUT, _THIN, _BARRED, _FILLED, _ROOM = range(8, 28, 4)
_BEYOND = OPAQUE | SOLID | OFF_MAP | ALL << _SHUT | ALL << _FILLED


def build(flags: NDArray[np.uint8]) -> Cells:
    """The cells of a map, from one row of flags for each of its rows."""
    height, width = flags.shape
    padded = np.full((MAX_SIDE + 2, STRIDE), _BEYOND, np.uint32)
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
    """Note what meets at each intersection, and the largest creature that fits at each square."""
    for y in range(height, -1, -1):
        for x in range(width, -1, -1):
            i = at(x, y)
            above = i - STRIDE
            full = NORTH_WEST * opaque(cells, above - 1) | NORTH_EAST * opaque(cells, above)
            full |= SOUTH_WEST * opaque(cells, i - 1) | SOUTH_EAST * opaque(cells, i)
            faces = NORTH * bool(full & (NORTH_WEST | NORTH_EAST))
            faces |= SOUTH * bool(full & (SOUTH_WEST | SOUTH_EAST))
            faces |= WEST * bool(full & (NORTH_WEST | SOUTH_WEST))
            faces |= EAST * bool(full & (NORTH_EAST | SOUTH_EAST))
            walls = _arms(cells, i, OPAQUE)
            found = (walls | faces) << _SHUT | walls << _THIN | full << _FILLED
            found |= _arms(cells, i, SOLID) << _BARRED | _room(cells, i) << _ROOM
            cells[i] = _bits(cells, i, 0, 255) | found


@lean_kernel
def _arms(cells: Cells, i: int, flag: int) -> int:
    upright, level = flag << WEST_EDGE, flag << NORTH_EDGE
    arms = NORTH * bool(cells[i - STRIDE] & upright) | SOUTH * bool(cells[i] & upright)
    return arms | WEST * bool(cells[i - 1] & level) | EAST * bool(cells[i] & level)


@lean_kernel
def _room(cells: Cells, i: int) -> int:
    if cells[i] & SOLID:
        return 0
    if barred(cells, i + STRIDE + 1):
        return 1
    return 1 + min(room(cells, i + 1), room(cells, i + STRIDE), room(cells, i + STRIDE + 1))


@lean_kernel
def at(x: int, y: int) -> int:
    return (y + 1) * STRIDE + x + 1


@lean_kernel
def coordinates(i: int) -> tuple[int, int]:
    return i % STRIDE - 1, i // STRIDE - 1


@lean_kernel
def _bits(cells: Cells, i: int, shift: int, mask: int) -> int:
    return int(np.int64(cells[i])) >> shift & mask  # numba's int() alone would leave it unsigned


@lean_kernel
def opaque(cells: Cells, i: int) -> bool:
    return bool(cells[i] & OPAQUE)


@lean_kernel
def shut(cells: Cells, i: int) -> int:
    """The arms that no line crosses: thin walls, and the faces of wall squares."""
    return _bits(cells, i, _SHUT, ALL)


@lean_kernel
def thin(cells: Cells, i: int) -> int:
    """The arms on which lies something opaque."""
    return _bits(cells, i, _THIN, ALL)


@lean_kernel
def barred(cells: Cells, i: int) -> int:
    """The arms on which lies something solid."""
    return _bits(cells, i, _BARRED, ALL)


@lean_kernel
def filled(cells: Cells, i: int) -> int:
    """The quarters that are opaque."""
    return _bits(cells, i, _FILLED, ALL)


@lean_kernel
def pinched(cells: Cells, i: int) -> bool:
    """Whether two wall squares touch only at this intersection."""
    return filled(cells, i) in (NORTH_WEST | SOUTH_EAST, NORTH_EAST | SOUTH_WEST)


@lean_kernel
def room(cells: Cells, i: int) -> int:
    """The side of the largest open space whose top left is this square."""
    return _bits(cells, i, _ROOM, 255)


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
    # A larger creature's new space holds the edges that it crosses, so `room` has seen to them.
    crossed = barred(cells, i + max(dy, 0) * STRIDE + max(dx, 0)) if side == 1 else 0
    if dx == 0 or dy == 0:
        return not crossed & (EAST if dx == 0 else SOUTH)
    return not crossed and min(room(cells, i + dx), room(cells, i + dy * STRIDE)) >= side


def warm_up() -> None:
    build(np.zeros((1, 1), np.uint8))
