"""Working memory for path searches, which is reused and never cleared.

An entry counts only if it bears the stamp of the current search, so a short route costs the same
on any size of map.
"""

import numpy as np
from numpy.typing import NDArray

from rules.kernels._jit import lean_kernel
from rules.kernels.cells import CELL_COUNT

Scratch = NDArray[np.int64]

# A state is a cell's index * 2, plus 1 if the next diagonal is a dear one.
_STATES = 2 * CELL_COUNT
STATE_BITS = _STATES.bit_length()
POCKET_SIZE = 40

# Where each table starts. These hold the stamp, for each cell:
FOE = 2
FRIEND = FOE + CELL_COUNT
QUEUED = FRIEND + CELL_COUNT
PROBED = QUEUED + CELL_COUNT
WANTED = PROBED + CELL_COUNT
# these hold the stamp, for each state:
OPENED = WANTED + CELL_COUNT
CLOSED = OPENED + _STATES
# and these hold values.
COST = CLOSED + _STATES
PARENT = COST + _STATES
QUEUE = PARENT + _STATES
PROBE = QUEUE + CELL_COUNT
NEIGHBOURS = PROBE + POCKET_SIZE + 8  # a state and a cost for each of the eight
STRIDES = NEIGHBOURS + 2 * 8
_HEAP = STRIDES + 4 * _STATES
_SIZE = _HEAP + 8 * _STATES + 1
STAMP, HEAP_SIZE = 0, 1


def allocate() -> Scratch:
    return np.zeros(_SIZE, np.int64)


@lean_kernel
def begin(scratch: Scratch) -> None:
    scratch[STAMP] += 1
    scratch[HEAP_SIZE] = 0


@lean_kernel
def mark(scratch: Scratch, entry: int) -> None:
    scratch[entry] = scratch[STAMP]


@lean_kernel
def marked(scratch: Scratch, entry: int) -> bool:
    return bool(scratch[entry] == scratch[STAMP])


@lean_kernel
def push(scratch: Scratch, key: int) -> None:
    """Add to a binary heap. (numba's `heapq` would allocate on every search.)"""
    scratch[HEAP_SIZE] += 1
    hole = scratch[HEAP_SIZE]
    while hole > 1 and scratch[_HEAP + (hole >> 1)] > key:
        scratch[_HEAP + hole] = scratch[_HEAP + (hole >> 1)]
        hole >>= 1
    scratch[_HEAP + hole] = key


@lean_kernel
def pop(scratch: Scratch) -> int:
    least, last = scratch[_HEAP + 1], scratch[_HEAP + scratch[HEAP_SIZE]]
    scratch[HEAP_SIZE] -= 1
    size, hole = scratch[HEAP_SIZE], 1
    while 2 * hole <= size:
        child = 2 * hole
        child += child < size and scratch[_HEAP + child + 1] < scratch[_HEAP + child]
        if scratch[_HEAP + child] >= last:
            break
        scratch[_HEAP + hole] = scratch[_HEAP + child]
        hole = child
    scratch[_HEAP + hole] = last
    return int(least)
