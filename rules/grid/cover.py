"""Degrees of cover, and the lines that explain one (G3)."""

from enum import IntEnum
from typing import NamedTuple

from rules.grid.space import Point
from rules.kernels import cover as kernels


class Cover(IntEnum):
    NONE = kernels.NONE
    HALF = kernels.HALF
    THREE_QUARTERS = kernels.THREE_QUARTERS
    TOTAL = kernels.TOTAL

    @property
    def bonus(self) -> int:
        """What it adds to AC and Dexterity saves. Total cover adds nothing: it forbids."""
        return (0, 2, 5, 0)[self]


DEGREES = tuple(Cover)  # indexing this is ten times quicker than calling the enum


class Blocked(IntEnum):
    """What stops one line."""

    NO = kernels.OPEN
    BY_CREATURE = kernels.CREATURE
    BY_WALL = kernels.WALL


class BestLines(NamedTuple):
    """The attacker's best corner and square, and each line's far end and state."""

    cover: Cover
    corner: Point
    square: Point
    lines: tuple[tuple[Point, Blocked], ...]
