"""Reads a map file, whose format is told from its content."""

from typing import Any

from bot.importers.files import decode, looks_like_json, parse_json
from bot.importers.formats import refuse_known_json
from bot.importers.maps.donjon import looks_like_donjon, read_donjon
from bot.importers.maps.donjon_json import is_donjon_json, read_donjon_json
from bot.importers.maps.watabou import is_watabou, read_watabou
from rules.grid import Grid, Tile
from rules.refusals import Refusal, Unreadable

# What word processors and phones make of a row of dots or a tilde.
_AUTOCORRECTED = str.maketrans({"…": "...", "˜": "~", "∼": "~", "\u200b": None})
_STANDING_ROOM = Tile.FLOOR + Tile.DIFFICULT + Tile.OPEN_DOOR


def read_map(data: bytes) -> Grid:
    """A text map, donjon's TSV or JSON, or a Watabou one-page dungeon."""
    text = decode(data)
    if looks_like_json(text):
        grid = _read_json(parse_json(text))
    elif looks_like_donjon(text):
        grid = read_donjon(text)
    else:
        grid = Grid.parse(text.translate(_AUTOCORRECTED))
    if not any(tile in str(grid) for tile in _STANDING_ROOM):
        raise Refusal("The map has no floor to stand on. Mark some squares with a dot.")
    return grid


def _read_json(document: Any) -> Grid:
    if is_watabou(document):
        return read_watabou(document)
    if is_donjon_json(document):
        return read_donjon_json(document)
    refuse_known_json(document)
    raise Unreadable(
        "That JSON is not a map that the bot can read. Attach a text map, donjon's JSON or TSV, "
        "or the JSON export of Watabou's One Page Dungeon."
    )
