"""Squares, the spaces that creatures fill, and the geometry that needs no map."""

import re
import unicodedata
from typing import NamedTuple

from rules.kernels import cover as kernels
from rules.refusals import Refusal

FEET_PER_SQUARE = 5
MALFORMED = "A space is three whole numbers: x and y from 0, and a side of at least 1 square."
_SQUARE = re.compile(r"([A-Z]{1,2})\s*([0-9]{1,4})")

Point = tuple[int, int]
"""A square, or the grid intersection at its top left."""


class Space(NamedTuple):
    """The squares that a creature fills: its top-left square, counted from 0, and its side."""

    x: int
    y: int
    side: int = 1

    @property
    def name(self) -> str:
        """The top-left square as players say it, such as C4."""
        return f"{column_name(self.x)}{self.y + 1}"


def squares_of(space: Space) -> list[Point]:
    steps = range(space.side)
    return [(space.x + across, space.y + down) for down in steps for across in steps]


def column_name(x: int) -> str:
    """A to Z, then AA, AB and so on."""
    rest, letter = divmod(x, 26)
    return (column_name(rest - 1) if rest > 0 else "") + chr(ord("A") + letter)


def square(text: str) -> Point | None:
    """The square that a text such as "c4" names, or None if it is not shaped like one."""
    found = _SQUARE.fullmatch(unicodedata.normalize("NFKC", text).strip().upper())
    if found is None:
        return None
    column = 0
    for letter in found[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return column - 1, int(found[2]) - 1


def distance(a: Space, b: Space, alternate: bool = False) -> int:
    """Feet between the nearest squares. With `alternate`, every second diagonal costs 10."""
    ax, ay, a_side = a
    bx, by, b_side = b
    # Spelt out, because this is the engine's commonest call and max() would double its cost.
    longer = bx - ax - a_side if bx > ax else ax - bx - b_side
    shorter = by - ay - a_side if by > ay else ay - by - b_side
    if shorter > longer:
        longer, shorter = shorter, longer
    if longer < 0:
        return 0
    if alternate and shorter > 0:
        longer += (shorter + 1) // 2
    return FEET_PER_SQUARE * (longer + 1)


def flanks(attacker: Space, target: Space, partner: Space) -> bool:
    """The geometry of G1: the attacker is next to the target, and the partner is across it."""
    try:
        answer = kernels.flanks(bytes((*attacker, *target, *partner)))
    except (TypeError, ValueError):
        answer = kernels.REFUSED
    if answer == kernels.REFUSED:
        raise Refusal(MALFORMED)
    return answer == 1
