"""Lines and steps among walls, in exact fractions and with none of the kernels' code.

A line is clear if a thread can be laid within a hair of it that touches no wall. The thread runs
from inside the square that owns one end to inside the square that owns the other. At an
intersection it may sidestep once across and once down, so it never doubles back round a wall's end.
"""

from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import floor, gcd

from rules.grid import Cover, squares_of

HAIR = Fraction(1, 1000)
SIGNS = list(product((-1, 1), repeat=2))
OPAQUE, SOLID = "#+S", "#+S=o"


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def touch(a, b, c, d):
    """Whether two closed segments share a point."""
    boxes_meet = all(
        min(a[k], b[k]) <= max(c[k], d[k]) and min(c[k], d[k]) <= max(a[k], b[k]) for k in (0, 1)
    )
    return boxes_meet and turn(a, b, c) * turn(a, b, d) <= 0 >= turn(c, d, a) * turn(c, d, b)


def corners(x, y, side=1):
    """Each with the signs that point into the space."""
    return [(x + side * (i < 0), y + side * (j < 0), i, j) for i, j in SIGNS]


def beside(point, signs):
    return point[0] + HAIR * signs[0], point[1] + HAIR * signs[1]


class Exact:
    def __init__(self, grid):
        self.grid = grid
        self.clear, self.free = cache(self.clear), cache(self.free)
        self.thin, self.bars = (
            {edge.ends for edge, mark in grid.partitions.items() if mark in marks}
            for marks in (OPAQUE, SOLID)
        )
        self.walls = set(self.thin)
        for x, y in product(range(-1, grid.width + 1), range(-1, grid.height + 1)):
            if self.tile(x, y) in OPAQUE:
                self.walls |= set(pairwise([(x, y), (x + 1, y), (x + 1, y + 1)]))
                self.walls |= set(pairwise([(x, y), (x, y + 1), (x + 1, y + 1)]))

    def tile(self, x, y):
        inside = 0 <= x < self.grid.width and 0 <= y < self.grid.height
        return self.grid.rows[floor(y)][floor(x)] if inside else "#"

    def free(self, a, b, through_squares=False):
        xs, ys = (range(floor(min(a[k], b[k])), floor(max(a[k], b[k])) + 1) for k in (0, 1))
        near = (((x, y), end) for x in xs for y in ys for end in ((x + 1, y), (x, y + 1)))
        walls = self.thin if through_squares else self.walls
        return not any(wall in walls and touch(a, b, *wall) for wall in near)

    def sidesteps(self, point, signs):
        """Where a thread can get to round an intersection. A wall square shows on all its faces."""
        here = beside(point, signs)
        buried, found = self.tile(*here) in OPAQUE, set()
        for to in SIGNS:
            for via in (beside(point, (to[0], signs[1])), beside(point, (signs[0], to[1]))):
                if self.free(here, via, buried) and self.free(via, beside(point, to), buried):
                    found.add(to)
        return found

    def clear(self, start, end):
        leaving, arriving = (
            self.sidesteps(each[:2], each[2:]) if each[2] else set(SIGNS) for each in (start, end)
        )
        dx, dy = end[0] - start[0], end[1] - start[1]
        count, come = gcd(dx, dy), leaving
        stops = [(start[0] + dx * k // count, start[1] + dy * k // count) for k in range(count)]
        ahead = {(i, j) for i, j in SIGNS if i * dx >= 0 and j * dy >= 0}
        for here, there in pairwise([*stops, end[:2]]):
            outs = [beside(here, signs) for signs in leaving & ahead]
            outs = [out for out in outs if self.tile(*out) not in OPAQUE]
            behind = {(-i, -j) for i, j in ahead}
            come = {to for to in behind if any(self.free(out, beside(there, to)) for out in outs)}
            leaving = {to for signs in come for to in self.sidesteps(there, signs)}
        return bool(come & arriving)

    def cover_from(self, start, target):
        blocked = min(
            sum(not self.clear(start, end) for end in corners(*square))
            for square in squares_of(target)
        )
        return (Cover.NONE, Cover.HALF, Cover.HALF, Cover.THREE_QUARTERS, Cover.TOTAL)[blocked]

    def cover(self, attacker, target):
        return min(self.cover_from(start, target) for start in corners(*attacker))

    def can_step(self, here, there):
        """Nothing solid is in the rectangle that the two spaces span, less a hair all round."""
        (left, right), (top, bottom) = sorted((here.x, there.x)), sorted((here.y, there.y))
        right, bottom = right + here.side, bottom + here.side
        middles = ((Fraction(a[0] + b[0], 2), Fraction(a[1] + b[1], 2)) for a, b in self.bars)
        squares = product(range(left, right), range(top, bottom))
        return not any(self.tile(*square) in SOLID for square in squares) and not any(
            left < x < right and top < y < bottom for x, y in middles
        )
