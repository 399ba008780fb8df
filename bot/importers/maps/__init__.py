"""Reads a map file, whose format is told from its content."""

from typing import Any

from bot.importers.files import MAX_BYTES, decode, looks_like_json, parse_json
from bot.importers.formats import refuse_known_json
from bot.importers.maps.donjon import looks_like_donjon, read_donjon
from bot.importers.maps.donjon_json import is_donjon_json, read_donjon_json
from bot.importers.maps.map_file import MapFile
from bot.importers.maps.universal_vtt import SMALLER, is_universal_vtt, read_universal_vtt
from bot.importers.maps.watabou import is_watabou, read_watabou
from rules.grid import Grid, Tile
from rules.refusals import Refusal, Unreadable

# What word processors and phones make of a row of dots or a tilde.
_AUTOCORRECTED = str.maketrans({"…": "...", "˜": "~", "∼": "~", "\u200b": None})
_STANDING_ROOM = Tile.FLOOR + Tile.DIFFICULT + Tile.OPEN_DOOR


def check_map_size(size: int, name: str) -> None:
    """Before an attachment is fetched, when its name is all that tells its format."""
    if size > MAX_BYTES and name.lower().endswith("vtt"):
        raise Refusal(f"The file is over the limit of 10 MB, nearly all of it picture. {SMALLER}")


def read_map(data: bytes, name: str = "") -> MapFile:
    """A text map, Universal VTT, donjon's TSV or JSON, or a Watabou one-page dungeon."""
    text = decode(data)
    if looks_like_json(text):
        document = parse_json(text)
        if is_universal_vtt(document):
            return read_universal_vtt(document, name)
        grid = _read_json(document)
    elif looks_like_donjon(text):
        grid = read_donjon(text)
    else:
        grid = Grid.parse(text.translate(_AUTOCORRECTED))
    if not any(tile in str(grid) for tile in _STANDING_ROOM):
        raise Refusal("The map has no floor to stand on. Mark some squares with a dot.")
    return MapFile(grid)


def _read_json(document: Any) -> Grid:
    if is_watabou(document):
        return read_watabou(document)
    if is_donjon_json(document):
        return read_donjon_json(document)
    refuse_known_json(document)
    raise Unreadable(
        "That JSON is not a map that the bot can read. Attach a text map, Universal VTT, "
        "donjon's JSON or TSV, or the JSON export of Watabou's One Page Dungeon."
    )
