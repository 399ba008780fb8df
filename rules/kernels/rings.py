"""Where a walk should end, found from rings of places that spread from its goal."""

from rules.kernels._jit import lean_kernel
from rules.kernels.cells import MAX_SIDE, STRIDE, Cells, at, can_step, coordinates, room
from rules.kernels.roster import gaps
from rules.kernels.scratch import (
    COST,
    FOE,
    POCKET_SIZE,
    PROBE,
    PROBED,
    QUEUE,
    QUEUED,
    WANTED,
    Scratch,
    mark,
    marked,
)
from rules.kernels.search import (
    HEADINGS,
    NOWHERE,
    UNLIMITED,
    Goal,
    Walker,
    best_state,
    can_stop,
    covers,
    meets,
    search,
)

_CLOSE_QUARTERS = 3


@lean_kernel
def destination(cells: Cells, scratch: Scratch, walker: Walker, goal: Goal) -> int:
    """The cheapest state among those that leave the shortest walk to the goal.

    Rings of places spread from the goal, as if the crowd were not there. One search suffices:
    either it finds the first ring that has a free place, or it explores all that can be reached.
    A close goal's rings come first, because a surrounded target is common and exploring is dear.
    """
    explored = goal.steps > _CLOSE_QUARTERS
    if explored:
        state = search(cells, scratch, walker, goal, 0, UNLIMITED)
        if state != NOWHERE:
            return state
    first, end, ring = 0, _queue_goal(cells, scratch, walker, goal), 0
    while first < end:
        if not explored and _want_free(cells, scratch, walker, first, end):
            state = search(cells, scratch, walker, goal, ring, UNLIMITED)
            if state != NOWHERE:
                return state
            explored = True
        state = _cheapest(scratch, walker, first, end)
        if state != NOWHERE:
            return state
        first, end, ring = end, spread(cells, scratch, first, end, walker.space[2]), ring + 1
    if not explored:
        search(cells, scratch, walker, goal, ring, UNLIMITED)
    return _nearest_through_walls(scratch, walker, goal)


@lean_kernel
def _queue_goal(cells: Cells, scratch: Scratch, walker: Walker, goal: Goal) -> int:
    """Queue every place that meets the goal, occupied or not, and count them."""
    (x0, y0, goal_side), side, end = goal.space, walker.space[2], 0
    before, after = goal.steps + side - 1, goal.steps + goal_side
    for y in range(max(0, y0 - before), min(MAX_SIDE, y0 + after)):
        for x in range(max(0, x0 - before), min(MAX_SIDE, x0 + after)):
            if room(cells, at(x, y)) >= side and meets(cells, walker, goal, at(x, y)):
                mark(scratch, QUEUED + at(x, y))
                scratch[QUEUE + end] = at(x, y)
                end += 1
    return end


@lean_kernel
def spread(cells: Cells, scratch: Scratch, first: int, end: int, side: int) -> int:
    """Queue the ring of places one step beyond this one, and return where it ends."""
    for index in range(first, end):
        i = scratch[QUEUE + index]
        for dx, dy in HEADINGS:
            place = i + dy * STRIDE + dx
            if not marked(scratch, QUEUED + place) and can_step(cells, i, dx, dy, side):
                mark(scratch, QUEUED + place)
                scratch[QUEUE + end] = place
                end += 1
    return end


@lean_kernel
def _want_free(cells: Cells, scratch: Scratch, walker: Walker, first: int, end: int) -> bool:
    """Mark a ring's free places, and say whether any of them is worth a search."""
    hopeful = False
    for index in range(first, end):
        i = scratch[QUEUE + index]
        if can_stop(scratch, walker, i):
            mark(scratch, WANTED + i)
            hopeful = hopeful or not _in_pocket(cells, scratch, walker, i)
    return hopeful


@lean_kernel
def _in_pocket(cells: Cells, scratch: Scratch, walker: Walker, i: int) -> bool:
    """Whether a place is shut in with only a few others, as gaps in an enemy's ranks are.

    Learning that from the walker's end would mean exploring the whole map.
    """
    if marked(scratch, PROBED + i):
        return True
    mark(scratch, PROBED + i)
    scratch[PROBE], first, end, side = i, 0, 1, walker.space[2]
    while first < end <= POCKET_SIZE:
        here = scratch[PROBE + first]
        x, y = coordinates(here)
        if max(abs(x - walker.space[0]), abs(y - walker.space[1])) <= 1:
            return False
        for dx, dy in HEADINGS:
            place = here + dy * STRIDE + dx
            new = not marked(scratch, PROBED + place) and can_step(cells, here, dx, dy, side)
            if new and not covers(scratch, FOE, place, side):
                mark(scratch, PROBED + place)
                scratch[PROBE + end] = place
                end += 1
        first += 1
    return first == end


@lean_kernel
def _cheapest(scratch: Scratch, walker: Walker, first: int, end: int) -> int:
    best = NOWHERE
    for index in range(first, end):
        state = best_state(scratch, scratch[QUEUE + index])
        usable = state != NOWHERE and can_stop(scratch, walker, state >> 1)
        if usable and (best == NOWHERE or scratch[COST + state] < scratch[COST + best]):
            best = state
    return best


@lean_kernel
def _nearest_through_walls(scratch: Scratch, walker: Walker, goal: Goal) -> int:
    best, best_rank = NOWHERE, (0, 0)
    for y in range(MAX_SIDE):
        for x in range(MAX_SIDE):
            state = best_state(scratch, at(x, y))
            if state != NOWHERE and can_stop(scratch, walker, at(x, y)):
                rank = (max(gaps((x, y, walker.space[2]), goal.space)), scratch[COST + state])
                if best == NOWHERE or rank < best_rank:
                    best, best_rank = state, rank
    return best
