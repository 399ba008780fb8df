"""How several changes to one number combine, whatever order they come in."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.terms import MAX_HP


class Modifier(NamedTuple):
    """One entry's say in a number. The fields are the phases, in the order in which they apply."""

    base: int = 0  # in place of the sheet's number, if it is higher
    add: int = 0
    times: float = 1
    floor: int = 0
    cap: int | None = None


def combined(modifiers: Iterable[Modifier]) -> Modifier:
    highest, bonus, factor, least, caps = 0, 0, 1.0, 0, []
    for base, add, times, floor, cap in modifiers:
        highest, least = max(highest, base), max(least, floor)
        bonus, factor = bonus + add, min(factor * times, MAX_HP)
        if cap is not None:
            caps.append(cap)
    return Modifier(highest, bonus, factor, least, min(caps, default=None))


def folded(number: int, modifiers: Iterable[Modifier]) -> int:
    """It is rounded down once, after every factor, and kept from 0 to the most HP there can be."""
    base, add, times, floor, cap = combined(modifiers)
    number = min(max(int((max(number, base) + add) * times), floor), MAX_HP)
    return number if cap is None else max(0, min(number, cap))
