"""The third dimension. A creature is a cube, as tall as its space is wide."""

from rules.grid.space import FEET_PER_SQUARE
from rules.model import Creature

MAX_HEIGHT = 1000
Band = tuple[int, int]
"""The heights of something's bottom and top."""


def tallness(creature: Creature) -> int:
    space = creature.space
    return FEET_PER_SQUARE * (space.side if space else creature.sheet.size.squares)


def top(creature: Creature) -> int:
    return creature.height + tallness(creature)


def is_in_band(creature: Creature, band: Band) -> bool:
    return creature.height < band[1] and top(creature) > band[0]


def rise(a: Creature, b: Creature) -> int:
    """Feet between them up or down, counted as squares are: 5 if they touch, 0 if level."""
    if a.height == b.height:
        return 0
    return max(0, max(b.height - top(a), a.height - top(b)) + FEET_PER_SQUARE)


def slant(across: int, up: int, alternate: bool) -> int:
    """A distance that is both, by the campaign's rule for diagonals."""
    shorter, longer = sorted((across, up))
    return longer + alternate * FEET_PER_SQUARE * (shorter // (2 * FEET_PER_SQUARE))


def height_to_reach(creature: Creature, other: Creature, reach: int) -> int:
    """The nearest height to its own from which the other is in reach."""
    spare = reach // FEET_PER_SQUARE * FEET_PER_SQUARE - FEET_PER_SQUARE
    return min(max(creature.height, other.height - tallness(creature) - spare), top(other) + spare)


def are_paired(a: Creature, b: Creature) -> bool:
    """One rides the other."""
    return a.ridden_by == b.id or b.ridden_by == a.id


def is_in_the_way(other: Creature, mover: Creature) -> bool:
    """Whether the two could not share a square."""
    return not (other.saddle or are_paired(other, mover) or rise(other, mover))
