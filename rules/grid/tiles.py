"""What a square can hold, and the text form of a map."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

import numpy as np

from rules.grid.edges import Edges, flags_of
from rules.grid.space import Space
from rules.kernels import cells
from rules.kernels.cells import DIFFICULT, OPAQUE, SOLID
from rules.refusals import Refusal, Unreadable

MAX_SIDE = cells.MAX_SIDE


class Tile(StrEnum):
    FLOOR = "."
    WALL = "#"
    DIFFICULT = "~"
    DOOR = "+"
    OPEN_DOOR = "/"
    SECRET_DOOR = "S"
    PORTCULLIS = "="


_FLAGS = {
    Tile.FLOOR: 0,
    Tile.WALL: OPAQUE | SOLID,
    Tile.DIFFICULT: DIFFICULT,
    Tile.DOOR: OPAQUE | SOLID,
    Tile.OPEN_DOOR: 0,
    Tile.SECRET_DOOR: OPAQUE | SOLID,
    Tile.PORTCULLIS: SOLID,
}
_TO_FLAGS = bytes.maketrans("".join(_FLAGS).encode(), bytes(_FLAGS.values()))
_TILES = "".join(Tile)
_LINE_END = re.compile(r"\r\n?|\n")
LEGEND = ", ".join(f"{tile} ({tile.name.lower().replace('_', ' ')})" for tile in Tile)


def rows_of(text: str) -> tuple[str, ...]:
    """A text map's rows, without the blank lines and spaces around them."""
    if not isinstance(text, str):
        raise Unreadable(f"A map is text: rows of {LEGEND}.")
    rows = _LINE_END.split(text.lstrip("\ufeff").strip(), MAX_SIDE)
    return tuple(row.strip() for row in rows)


def too_large(how: str) -> Refusal:
    return Refusal(
        f"The map {how}, and the limit is {MAX_SIDE}×{MAX_SIDE} squares. "
        "Cut it down to where the fight is."
    )


@lru_cache(maxsize=128)
def cells_of(rows: tuple[str, ...], edges: Edges) -> cells.Cells:
    """The kernels' form of a map, which equal maps share. Nobody may write to it."""
    _check(rows)
    flags = np.frombuffer("".join(rows).encode().translate(_TO_FLAGS), np.uint8)
    flags = flags.reshape(len(rows), -1)
    return cells.build(flags | flags_of(edges, (len(rows[0]), len(rows))) if edges else flags)


def _check(rows: Sequence[str]) -> None:
    if not any(rows):
        raise Unreadable(f"The map is empty. Draw it as rows of {LEGEND}.")
    for y, row in enumerate(rows):
        if y == MAX_SIDE:
            raise too_large(f"has over {MAX_SIDE} rows")
        if stray := row.lstrip(_TILES):
            place = Space(len(row) - len(stray), y).name
            raise Unreadable(f"The map has {stray[0]!r} at {place} (row {y + 1}). Use {LEGEND}.")
        if len(row) > MAX_SIDE:
            raise too_large(f"is {len(row):,} squares wide")
        if len(row) != len(rows[0]):
            raise Unreadable(
                f"The map is ragged: row {y + 1} is {len(row)} wide and row 1 is {len(rows[0])}. "
                "Make every row the same length."
            )
