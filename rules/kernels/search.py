"""A* over the places where a creature can stand, through walls, rough ground and a crowd."""

from typing import NamedTuple

from rules.kernels._jit import inner_kernel, lean_kernel
from rules.kernels.cells import DIFFICULT, STRIDE, Cells, at, can_step, coordinates
from rules.kernels.lines import Box, parted, sees
from rules.kernels.roster import gaps, steps_between
from rules.kernels.scratch import (
    CLOSED,
    COST,
    FOE,
    FRIEND,
    HEAP_SIZE,
    NEIGHBOURS,
    OPENED,
    PARENT,
    STATE_BITS,
    WANTED,
    Scratch,
    mark,
    marked,
    pop,
    push,
)

# A cost counts steps of 5 feet. Far below that it counts diagonals, and below those how far the
# path strays from the straight line, so that the most natural of the cheapest paths wins.
STEP = 1 << 28
_DIAGONAL = 1 << 12
NOWHERE = -1
UNLIMITED = 1 << 18
HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


class Walker(NamedTuple):
    space: Box
    backward: bool
    crawling: bool
    flying: bool
    alternate: bool
    odd_diagonal: bool
    feared: Box  # of side 0 if there is none


class Goal(NamedTuple):
    space: Box  # of side 0 if the search is only to explore
    steps: int
    needs_sight: bool
    exact: bool  # the walker's top left must be the space's


@lean_kernel
def covers(scratch: Scratch, table: int, i: int, side: int) -> bool:
    """Whether a space at this place covers any square marked in the table."""
    if side == 1:
        return marked(scratch, table + i)
    for down in range(side):
        for across in range(side):
            if marked(scratch, table + i + down * STRIDE + across):
                return True
    return False


@lean_kernel
def can_stop(scratch: Scratch, walker: Walker, i: int) -> bool:
    x, y, side = walker.space
    return i == at(x, y) or not (covers(scratch, FOE, i, side) or covers(scratch, FRIEND, i, side))


@lean_kernel
def meets(cells: Cells, walker: Walker, goal: Goal, i: int) -> bool:
    x, y = coordinates(i)
    if goal.exact:
        return x == goal.space[0] and y == goal.space[1]
    here = (x, y, walker.space[2])
    if goal.space[2] == 0 or steps_between(here, goal.space, walker.alternate) > goal.steps:
        return False
    if goal.needs_sight:
        return sees(cells, here, goal.space)
    return goal.steps != 1 or not parted(cells, here, goal.space)


@lean_kernel
def search(
    cells: Cells, scratch: Scratch, walker: Walker, goal: Goal, slack: int, limit: int
) -> int:
    """The cheapest state that meets the goal or is marked as wanted, or NOWHERE.

    No wanted place may be more than `slack` steps from meeting the goal. After a failure, every
    state within `limit` steps' cost is closed, and has its true cost.
    """
    start = 2 * at(walker.space[0], walker.space[1]) + (walker.alternate and walker.odd_diagonal)
    mark(scratch, OPENED + start)
    scratch[COST + start], scratch[PARENT + start] = 0, NOWHERE
    push(scratch, start)
    while scratch[HEAP_SIZE]:
        state = pop(scratch) & ((1 << STATE_BITS) - 1)
        if marked(scratch, CLOSED + state):
            continue
        mark(scratch, CLOSED + state)
        i = state >> 1
        if marked(scratch, WANTED + i):
            return state
        if slack == 0 and meets(cells, walker, goal, i) and can_stop(scratch, walker, i):
            return state
        _expand(cells, scratch, walker, goal, slack, limit, state)
    return NOWHERE


@inner_kernel
def _expand(
    cells: Cells, scratch: Scratch, walker: Walker, goal: Goal, slack: int, limit: int, state: int
) -> None:
    for entry in range(NEIGHBOURS, _list_neighbours(cells, scratch, walker, state), 2):
        after = scratch[entry]
        cost = scratch[entry + 1] + _stray(walker, goal, after >> 1)
        if _is_bettered(scratch, after, cost) or cost // STEP > limit:
            continue
        if _allowed(cells, scratch, walker, state >> 1, after >> 1):
            mark(scratch, OPENED + after)
            scratch[COST + after], scratch[PARENT + after] = cost, state
            push(scratch, (cost + _estimate(walker, goal, slack, after)) << STATE_BITS | after)


@inner_kernel
def _list_neighbours(cells: Cells, scratch: Scratch, walker: Walker, state: int) -> int:
    """List those to which this may be the best way, and return where the list ends.

    Few are, and no processor can guess which. So this uses `&` and `|`, which do not branch.
    """
    odd, end = state & 1, NEIGHBOURS
    for dx, dy in HEADINGS:
        place, diagonal = (state >> 1) + dy * STRIDE + dx, dx != 0 and dy != 0
        after = 2 * place + (odd ^ (diagonal and walker.alternate))
        steps = 1 + (diagonal and odd == 1) + walker.crawling
        steps += (not walker.flying) & _slowed(cells, scratch, place, walker.space[2])
        cost = scratch[COST + state] + steps * (1 + walker.backward) * STEP + diagonal * _DIAGONAL
        scratch[end], scratch[end + 1] = after, cost
        shut = marked(scratch, CLOSED + after) | marked(scratch, FOE + place)
        end += 2 * (not (shut | _is_bettered(scratch, after, cost)))
    return end


@lean_kernel
def _is_bettered(scratch: Scratch, state: int, cost: int) -> bool:
    return marked(scratch, OPENED + state) & bool(scratch[COST + state] <= cost)


@inner_kernel
def _allowed(cells: Cells, scratch: Scratch, walker: Walker, i: int, place: int) -> bool:
    (x0, y0), (x, y), side = coordinates(i), coordinates(place), walker.space[2]
    if not can_step(cells, i, x - x0, y - y0, side) or covers(scratch, FOE, place, side):
        return False
    if walker.feared[2] == 0:
        return True
    before = steps_between((x0, y0, side), walker.feared, walker.alternate)
    return steps_between((x, y, side), walker.feared, walker.alternate) >= before


@lean_kernel
def _slowed(cells: Cells, scratch: Scratch, i: int, side: int) -> bool:
    if side == 1:
        return bool(cells[i] & DIFFICULT) | marked(scratch, FRIEND + i)
    for down in range(side):
        for across in range(side):
            if cells[i + down * STRIDE + across] & DIFFICULT:
                return True
    return covers(scratch, FRIEND, i, side)


@lean_kernel
def _stray(walker: Walker, goal: Goal, i: int) -> int:
    """Eighths of a square between this place and the straight line to the goal."""
    (x0, y0, side), (x1, y1, goal_side) = walker.space, goal.space
    if goal_side == 0:
        return 0
    x, y = coordinates(i)
    dx, dy = 2 * (x1 - x0) + goal_side - side, 2 * (y1 - y0) + goal_side - side
    return 8 * abs(dx * (y - y0) - dy * (x - x0)) // max(abs(dx), abs(dy), 1)


@lean_kernel
def _estimate(walker: Walker, goal: Goal, slack: int, state: int) -> int:
    """The cost of the rest of the way, were the ground open."""
    if goal.space[2] == 0:
        return 0
    x, y = coordinates(state >> 1)
    if goal.exact:
        across, down = abs(x - goal.space[0]), abs(y - goal.space[1])
    else:
        across, down = gaps((x, y, walker.space[2]), goal.space)
    steps = max(0, max(across, down) - goal.steps - slack)
    diagonals = max(0, min(across, down) - goal.steps - slack)
    cost = steps * (1 + walker.crawling)
    if walker.alternate:
        cost += (diagonals + (state & 1)) // 2
    return cost * (1 + walker.backward) * STEP + diagonals * _DIAGONAL


@lean_kernel
def best_state(scratch: Scratch, i: int) -> int:
    """The cheaper way in which the last search reached a place, or NOWHERE."""
    even, odd = 2 * i, 2 * i + 1
    if not marked(scratch, CLOSED + odd):
        return even if marked(scratch, CLOSED + even) else NOWHERE
    if marked(scratch, CLOSED + even) and scratch[COST + even] <= scratch[COST + odd]:
        return even
    return odd
