"""Routes: to a goal, as near as can be, or away from threats."""

import numpy as np

from rules.kernels._jit import brief_kernel, lean_kernel
from rules.kernels.cells import MAX_SIDE, Cells, at, build, coordinates, room
from rules.kernels.lines import Box
from rules.kernels.rings import destination, spread
from rules.kernels.roster import HIDDEN, TEAM, Roster, gaps, space_of, steps_between
from rules.kernels.scratch import (
    COST,
    FOE,
    FRIEND,
    PARENT,
    QUEUE,
    QUEUED,
    STRIDES,
    Scratch,
    allocate,
    begin,
    mark,
)
from rules.kernels.search import (
    NOWHERE,
    STEP,
    UNLIMITED,
    Goal,
    Walker,
    best_state,
    can_stop,
    covers,
    meets,
    search,
)

Manner = tuple[bool, bool, bool, bool, bool]
"""Backward, crawling, flying, alternate diagonals, and whether the next diagonal is dear."""
Aim = tuple[int, int, int, int, int, int]
"""A goal's space, steps, need of sight and exactness."""


@brief_kernel
def approach(
    cells: Cells,
    scratch: Scratch,
    roster: Roster,
    row: int,
    manner: Manner,
    feared: Box,
    budget: int,
    aim: Aim,
) -> tuple[int, bool]:
    """Write the strides toward a goal. Return their count, and whether they arrive."""
    walker = _set_out(scratch, roster, row, manner, feared)
    goal = Goal((aim[0], aim[1], aim[2]), aim[3], aim[4] != 0, aim[5] != 0)
    if meets(cells, walker, goal, at(walker.space[0], walker.space[1])):
        return 0, True
    count, last = _write_strides(scratch, walker, destination(cells, scratch, walker, goal), budget)
    return count, meets(cells, walker, goal, last)


@brief_kernel
def flee(
    cells: Cells,
    scratch: Scratch,
    roster: Roster,
    row: int,
    manner: Manner,
    feared: Box,
    budget: int,
    threats: Roster,
) -> int:
    """Write the strides that end farthest from the nearest threat, then from them all."""
    walker = _set_out(scratch, roster, row, manner, feared)
    x0, y0, side = walker.space
    search(cells, scratch, walker, Goal((0, 0, 0), 0, False, False), 0, budget)
    best, best_rank = NOWHERE, (0, 0, 0)
    for y in range(max(0, y0 - budget), min(MAX_SIDE, y0 + budget + 1)):
        for x in range(max(0, x0 - budget), min(MAX_SIDE, x0 + budget + 1)):
            state = best_state(scratch, at(x, y))
            if state == NOWHERE or not can_stop(scratch, walker, at(x, y)):
                continue
            nearest, total = UNLIMITED, 0
            for threat in range(len(threats)):
                steps = steps_between((x, y, side), space_of(threats, threat), walker.alternate)
                nearest, total = min(nearest, steps), total + steps
            rank = (nearest, total, -scratch[COST + state])
            if best == NOWHERE or rank > best_rank:
                best, best_rank = state, rank
    return _write_strides(scratch, walker, best, budget)[0]


@lean_kernel
def _set_out(scratch: Scratch, roster: Roster, row: int, manner: Manner, feared: Box) -> Walker:
    """Mark the creatures that the walker knows of. One that it overlaps cannot pin it."""
    begin(scratch)
    space = space_of(roster, row)
    for other in range(len(roster)):
        friend = roster[other, TEAM] == roster[row, TEAM]
        if other != row and (friend or not roster[other, HIDDEN]):
            passable = friend or max(gaps(space, space_of(roster, other))) == 0
            _mark_space(scratch, FRIEND if passable else FOE, space_of(roster, other))
    return Walker(space, manner[0], manner[1], manner[2], manner[3], manner[4], feared)


@lean_kernel
def _mark_space(scratch: Scratch, table: int, space: Box) -> None:
    for y in range(space[1], space[1] + space[2]):
        for x in range(space[0], space[0] + space[2]):
            mark(scratch, table + at(x, y))


@lean_kernel
def _write_strides(scratch: Scratch, walker: Walker, last: int, budget: int) -> tuple[int, int]:
    """Write x, y, steps' cost and diagonals for each stride that the budget allows, last first.

    Return their count and the place where they end.
    """
    while scratch[COST + last] // STEP > budget or not can_stop(scratch, walker, last >> 1):
        last = scratch[PARENT + last]
    state, count = last, 0
    while scratch[PARENT + state] != NOWHERE:
        before, entry = scratch[PARENT + state], STRIDES + 4 * count
        x, y = coordinates(state >> 1)
        if can_stop(scratch, walker, state >> 1):
            scratch[entry], scratch[entry + 1], scratch[entry + 2], scratch[entry + 3] = x, y, 0, 0
            count += 1
        else:
            entry -= 4
        x_before, y_before = coordinates(before >> 1)
        scratch[entry + 2] += scratch[COST + state] // STEP - scratch[COST + before] // STEP
        scratch[entry + 3] += x != x_before and y != y_before
        state = before
    return count, last >> 1


@lean_kernel
def free_place(cells: Cells, scratch: Scratch, roster: Roster, near: Box) -> tuple[int, int]:
    """The nearest place where this space fits unoccupied, by walking if it can; or -1, -1."""
    begin(scratch)
    for row in range(len(roster)):
        _mark_space(scratch, FOE, space_of(roster, row))
    mark(scratch, QUEUED + at(near[0], near[1]))
    scratch[QUEUE] = at(near[0], near[1])
    first, end, best = 0, 1, NOWHERE
    while first < end and best == NOWHERE:
        for index in range(first, end):
            best = _nearer_free(cells, scratch, near, best, scratch[QUEUE + index])
        first, end = end, spread(cells, scratch, first, end, 1)
    if best == NOWHERE:
        for i in range(len(cells)):
            best = _nearer_free(cells, scratch, near, best, i)
    return (-1, -1) if best == NOWHERE else coordinates(best)


@lean_kernel
def _nearer_free(cells: Cells, scratch: Scratch, near: Box, best: int, i: int) -> int:
    if room(cells, i) < near[2] or covers(scratch, FOE, i, near[2]):
        return best
    (x, y), (best_x, best_y) = coordinates(i), coordinates(best)
    reach = (x - near[0]) ** 2 + (y - near[1]) ** 2
    nearer = reach < (best_x - near[0]) ** 2 + (best_y - near[1]) ** 2
    return i if best == NOWHERE or nearer else best


def warm_up() -> None:
    cells, scratch = build(np.zeros((1, 1), np.uint8)), allocate()
    roster, manner = np.array([[0, 0, 1, 0, 0, 0]], np.int64), (False, False, False, False, False)
    approach(cells, scratch, roster, 0, manner, (0, 0, 0), 0, (0, 0, 1, 0, 0, 0))
    flee(cells, scratch, roster, 0, manner, (0, 0, 0), 0, roster)
    free_place(cells, scratch, roster, (0, 0, 1))
