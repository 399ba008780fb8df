"""Reads a map file, whose format is told from its content."""

from bot.importers.files import decode, looks_like_json, parse_json
from bot.importers.maps.donjon import looks_like_donjon, read_donjon
from bot.importers.maps.watabou import read_watabou
from rules.grid import Grid, Tile
from rules.refusals import Refusal

# What word processors and phones make of a row of dots or a tilde.
_AUTOCORRECTED = str.maketrans({"…": "...", "˜": "~", "∼": "~", "\u200b": None})
_STANDING_ROOM = Tile.FLOOR + Tile.DIFFICULT + Tile.OPEN_DOOR


def read_map(data: bytes) -> Grid:
    """A text map, a donjon TSV or a Watabou one-page dungeon."""
    text = decode(data)
    if looks_like_json(text):
        grid = read_watabou(parse_json(text))
    elif looks_like_donjon(text):
        grid = read_donjon(text)
    else:
        grid = Grid.parse(text.translate(_AUTOCORRECTED))
    if not any(tile in str(grid) for tile in _STANDING_ROOM):
        raise Refusal("The map has no floor to stand on. Mark some squares with a dot.")
    return grid
