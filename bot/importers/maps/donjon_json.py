"""Reads the JSON download of a donjon dungeon, in which each cell is a set of bits."""

from typing import Any

from pydantic import BaseModel, Field, NonNegativeInt

from bot.importers.maps.shapes import validated
from rules.grid import MAX_SIDE, Grid, Tile
from rules.grid.tiles import too_large
from rules.refusals import Unreadable

# The first that a cell has decides it, since a door's cell is corridor too. The bits are donjon's
# usual ones, for any that the file does not state.
_BITS = (
    ("secret", 1 << 20, Tile.SECRET_DOOR),
    ("portcullis", 1 << 21, Tile.PORTCULLIS),
    ("door", 1 << 17, Tile.DOOR),
    ("locked", 1 << 18, Tile.DOOR),
    ("trapped", 1 << 19, Tile.DOOR),
    ("arch", 1 << 16, Tile.FLOOR),
    ("stair_down", 1 << 22, Tile.FLOOR),
    ("stair_up", 1 << 23, Tile.FLOOR),
    ("room", 2, Tile.FLOOR),
    ("corridor", 4, Tile.FLOOR),
)


class _Dungeon(BaseModel, defer_build=True):
    cell_bit: dict[str, NonNegativeInt] = {}
    cells: list[list[NonNegativeInt]] = Field(min_length=1)


def is_donjon_json(document: Any) -> bool:
    has_cells = isinstance(document, dict) and "cells" in document
    return has_cells and not document.keys().isdisjoint({"cell_bit", "settings", "rooms"})


def read_donjon_json(document: Any) -> Grid:
    dungeon = validated(_Dungeon, document, "donjon")
    height, width = len(dungeon.cells), max(map(len, dungeon.cells))
    if max(height, width) > MAX_SIDE:
        raise too_large(f"is {width:,} by {height:,} squares")
    for number, row in enumerate(dungeon.cells, 1):
        if not row or len(row) != width:
            raise Unreadable(f"The donjon map's row {number} is cut short. Download it again.")
    bits = [(dungeon.cell_bit.get(name, usual), tile) for name, usual, tile in _BITS]

    def tile_of(cell: int) -> str:
        return next((tile for bit, tile in bits if cell & bit), Tile.WALL)

    return Grid(tuple("".join(map(tile_of, row)) for row in dungeon.cells))
