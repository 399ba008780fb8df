"""Reads the tab-separated download of a donjon dungeon."""

import re

from rules.grid import MAX_SIDE, Grid, Space, Tile
from rules.grid.tiles import too_large
from rules.refusals import Unreadable

_DOORS = {"D": Tile.DOOR, "DS": Tile.SECRET_DOOR, "DP": Tile.PORTCULLIS}
_TILES = {
    "": Tile.WALL,
    **dict.fromkeys(("F", "SU", "SUU", "SD", "SDD"), Tile.FLOOR),
    **{kind + side: tile for kind, tile in _DOORS.items() for side in ("", *"TBLR")},
}
# A spreadsheet may have saved it again, with its own separator and quotes.
_SEPARATOR = re.compile(r"[\t,;]")
_FLOOR_CELL = re.compile(r'[\t,;][ "]*F\b|\bF[ "]*[\t,;]', re.IGNORECASE)
_SNIFFED = 100_000


def looks_like_donjon(text: str) -> bool:
    return _FLOOR_CELL.search(text, endpos=_SNIFFED) is not None


def read_donjon(text: str) -> Grid:
    """An empty cell is rock, and so is one that an editor trimmed from the end of its line."""
    lines = text.rstrip("\n ").split("\n", 2 * MAX_SIDE)
    if any(line.endswith("\t") for line in lines):  # untrimmed, so a blank line is no row
        lines = [line for line in lines if line.strip(" ")]
    if len(lines) > MAX_SIDE:
        raise too_large(f"has over {MAX_SIDE} rows")
    rows = [_row(line, y) for y, line in enumerate(lines)]
    width = max(map(len, rows))
    return Grid(tuple(row.ljust(width, Tile.WALL) for row in rows))


def _row(line: str, y: int) -> str:
    cells = _SEPARATOR.split(line, MAX_SIDE)
    if len(cells) > MAX_SIDE:
        raise too_large(f"has over {MAX_SIDE} columns")
    codes = [cell.strip().strip('"').upper() for cell in cells]
    for x, code in enumerate(codes):
        if code not in _TILES:
            raise Unreadable(
                f"The donjon map has {cells[x][:20]!r} at {Space(x, y).name} (row {y + 1}), which "
                "is not floor, a door or stairs. Download the TSV again, and attach it unedited."
            )
    return "".join(_TILES[code] for code in codes)
