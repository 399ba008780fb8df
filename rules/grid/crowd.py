"""Who stands where on a map, and the questions that depend on it."""

import threading
from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np

from rules.grid.cover import DEGREES, Cover
from rules.grid.grid import Grid
from rules.grid.routes import Arrive, Flee, Goal, Route, Stride
from rules.grid.space import FEET_PER_SQUARE, Point, Space, squares_of
from rules.grid.tiles import MAX_SIDE
from rules.kernels import cells, cover, roster, routes, scratch, search

_NOBODY = (0, 0, 0)
_stride = lru_cache(maxsize=8192)(Stride)  # quicker to find than to build


class _Workspace(threading.local):
    """Kernels run without the GIL, so each thread searches in memory of its own."""

    def __init__(self) -> None:
        self.scratch = scratch.allocate()


_WORKSPACE = _Workspace()


class Crowd:
    """A mutable index of creatures' spaces. Teams and ids are any whole numbers."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._cells = grid.cells
        self._rows: dict[int, int] = {}
        self._roster = np.empty((0, roster.COLUMNS), np.int64)
        self._reserve(32)

    def _reserve(self, capacity: int) -> None:
        self._table = np.empty((capacity, roster.COLUMNS), np.int64)
        self._table[: len(self._roster)] = self._roster
        self._ids = np.empty(capacity, np.int64)
        self._packed = np.empty(3 * (capacity + 1), np.uint8)

    def put(self, id: int, space: Space, team: int, hidden: bool = False) -> None:  # noqa: A002
        """Add a creature, or move one."""
        self.grid.require(space)
        row = self._rows.get(id)
        if row is None:
            row = self._rows[id] = len(self._rows)
            if row == len(self._table):
                self._reserve(4 * row)
            self._roster = self._table[: row + 1]
        self._table[row] = (*space, team, hidden, id)

    def lift(self, id: int) -> None:  # noqa: A002
        """Take a creature off the map, if it is on it."""
        row = self._rows.pop(id, None)
        if row is None:
            return
        last = len(self._rows)
        if row != last:
            self._table[row] = self._table[last]
            self._rows[int(self._table[row, roster.ID])] = row
        self._roster = self._table[:last]

    def at(self, space: Space) -> list[int]:
        """Those who overlap a space, hidden or not, in order of id."""
        return self.near(space, 0)

    def is_taken(self, space: Space, apart_from: int) -> bool:
        """Whether anyone else overlaps a space, hidden or not."""
        count = roster.within(self._roster, (*space,), 0, self._ids)
        return count > 1 or (count == 1 and self._ids.item(0) != apart_from)

    def near(self, space: Space, feet: int) -> list[int]:
        """Those within so many feet by plain diagonals, hidden or not, in order of id."""
        count = roster.within(self._roster, (*space,), feet // FEET_PER_SQUARE, self._ids)
        return sorted(self._ids[:count].tolist()) if count else []

    def slow(self, squares: Iterable[Point]) -> None:
        """Make more of the ground difficult."""
        on_map = [square for square in squares if self.grid.contains(Space(*square))]
        if on_map:
            self._cells = cells.roughened(self._cells, on_map)

    def cover(self, attacker_id: int, target_id: int) -> Cover:
        """Cover against a ranged attack: from walls, and from other teams' visible creatures."""
        rows = self._rows
        size = roster.pack_shot(self._roster, rows[attacker_id], rows[target_id], self._packed)
        return DEGREES[cover.cover(self._cells, self._packed[:size].tobytes())]

    def free_spot(self, near: Space) -> Space | None:
        """The nearest place, by walking where possible, where that space fits unoccupied."""
        self.grid.require(Space(near.x, near.y))
        x, y = routes.free_place(self._cells, _WORKSPACE.scratch, self._roster, (*near,))
        return None if x < 0 else Space(x, y, near.side)

    def route(
        self,
        id: int,  # noqa: A002
        goal: Goal,
        *,
        budget: int,
        backward: bool = False,
        crawling: bool = False,
        flying: bool = False,
        alternate: bool = False,
        odd_diagonal: bool = False,
        avoid: Space | None = None,
        through: Collection[int] = (),
        barred: Collection[Point] = (),
    ) -> Route:
        """As much of the best path as `budget` feet pay for.

        A goal that is taken or cut off is approached as nearly as can be. `odd_diagonal` says that
        the next diagonal is the dear one of `alternate`. No step comes closer to `avoid`. It can
        pass those in `through` as it does its own team. It keeps off the squares in `barred`,
        unless it is sent to one or stands on one.
        """
        memory, others = _WORKSPACE.scratch, self._roster
        if through:
            others = others.copy()
            passed = np.isin(others[:, roster.ID], list(through))
            others[passed, roster.TEAM] = others[self._rows[id], roster.TEAM]
        if barred:  # as if an enemy stood on each
            x, y, side, team, *_ = others[self._rows[id]].tolist()
            ends = [
                Space(x, y, side),
                *([goal.space._replace(side=side)] if isinstance(goal, Arrive) else []),
            ]
            closed = sorted(set(barred).difference(*map(squares_of, ends)))
            posts = np.array([(*square, 1, team + 1, 0, -1) for square in closed], np.int64)
            others = np.vstack([others, posts.reshape(-1, roster.COLUMNS)])
        walk = (
            self._cells,
            memory,
            others,
            self._rows[id],
            (backward, crawling, flying, alternate, odd_diagonal),
            _NOBODY if avoid is None else (*avoid,),
            min(max(0, budget // FEET_PER_SQUARE), search.UNLIMITED),
        )
        if isinstance(goal, Flee):
            threats = np.array(goal.spaces, np.int64).reshape(-1, 3)
            count, arrives = routes.flee(*walk, threats), True
        else:
            if isinstance(goal, Arrive):
                self.grid.require(Space(goal.space.x, goal.space.y))
                aim = (goal.space.x, goal.space.y, 1, 0, 0, 1)
            else:
                self.grid.require(goal.space)
                steps = min(max(0, goal.feet // FEET_PER_SQUARE), 2 * MAX_SIDE)
                aim = (*goal.space, steps, int(goal.needs_sight), 0)
            count, arrives = routes.approach(*walk, aim)
        if not count:
            return Route((), arrives)
        flat = memory[scratch.STRIDES : scratch.STRIDES + 4 * count].tolist()
        strides = [
            _stride(flat[i], flat[i + 1], FEET_PER_SQUARE * flat[i + 2], flat[i + 3])
            for i in range(4 * count - 4, -1, -4)
        ]
        return Route(tuple(strides), arrives)
