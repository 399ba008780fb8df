"""Death saves, and the chance of failing too many (S14)."""

from rules.dice.source import whole_number
from rules.kernels import death

_LARGEST = 10**18


def _checked(hp: int, max_hp: int) -> tuple[int, int]:
    max_hp = whole_number(max_hp, "Maximum HP", 1, _LARGEST)
    return whole_number(hp, "HP", -_LARGEST, _LARGEST), max_hp


def death_save(hp: int, max_hp: int, total: int) -> tuple[int, bool, bool]:
    """The hit points after a death save that came to `total`, whether stable, and whether dead."""
    return death.save(*_checked(hp, max_hp), whole_number(total, "A save", -_LARGEST, _LARGEST))


def death_odds(hp: int, max_hp: int) -> float:
    """The chance that a creature which is not stable dies, if nobody helps."""
    return death.chance_of_death(*_checked(hp, max_hp))
