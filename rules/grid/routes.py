"""Where a creature wants to go, and the way there."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.grid.space import Space


class Reach(NamedTuple):
    """Get within so many feet of a space."""

    space: Space
    feet: int
    needs_sight: bool = True


class Arrive(NamedTuple):
    """Stand with one's top-left square on this space's."""

    space: Space


class Flee(NamedTuple):
    """Get as far from these spaces as the budget allows, which always counts as arriving."""

    spaces: Sequence[Space]


Goal = Reach | Arrive | Flee


class Stride(NamedTuple):
    """A move to the next place where the creature could stop: one step, or more past friends."""

    x: int
    y: int
    feet: int
    diagonals: int


class Route(NamedTuple):
    strides: tuple[Stride, ...]
    arrives: bool
