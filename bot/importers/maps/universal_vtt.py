"""Universal VTT, as Dungeondraft (.dd2vtt), Arkenforge (.uvtt) and DungeonFog (.df2vtt) export it.

Its lengths are in squares. A cropped export keeps the whole map's walls, doors and lights.
"""

import base64
import binascii
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import dist
from typing import Annotated, Any

from pydantic import BaseModel, FailFast, Field, model_validator

from bot.importers.maps.backdrop import MAX_PIXELS, read_backdrop
from bot.importers.maps.entrances import entrances_of
from bot.importers.maps.map_file import MapFile
from bot.importers.maps.shapes import validated
from bot.importers.maps.tracing import (
    FARTHEST,
    Place,
    Segments,
    length_on,
    nearest_edge,
    segments_of,
    square_for,
    traced,
)
from rules.grid import MAX_SIDE, Edge, Grid, Partition, Point, Space, Tile
from rules.grid.light import MAX_LAMPS, Glow, Lamp, Light, Lighting
from rules.grid.space import FEET_PER_SQUARE
from rules.grid.tiles import too_large
from rules.model import FOES, PARTY
from rules.names import listed
from rules.refusals import Refusal, Unreadable

MAX_POINTS = 100_000
MAX_PORTALS = 2000
MAX_LENGTH = 100_000  # squares: five times all the edges of the largest map
SMALLER = (
    "Export it again at 50 pixels a square, which is plenty, or crop it to where the fight is."
)

_WALLS = ("line_of_sight", "objects_line_of_sight")
_COLOUR = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)  # alpha comes first
_NOUNS = {
    Partition.WALL: "wall",
    Partition.DOOR: "closed door",
    Partition.OPEN_DOOR: "open door",
    Partition.WINDOW: "window",
}
_Length = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]


class _Part(BaseModel, defer_build=True):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, value: Any) -> Any:
        """Some tools write null for what others leave out."""
        if not isinstance(value, dict):
            return value
        return {key: each for key, each in value.items() if each is not None}


class _Pair(BaseModel, defer_build=True):
    x: _Length
    y: _Length


_Lines = Annotated[list[Annotated[list[_Pair], FailFast()]], FailFast()]


class _Resolution(_Part):
    map_size: _Pair
    map_origin: _Pair = _Pair(x=0, y=0)


class _Portal(_Part):
    bounds: Annotated[list[_Pair], Field(min_length=2, max_length=2)]
    closed: bool = True


class _Light(_Part):
    position: _Pair
    range: Annotated[float, Field(ge=0, le=FARTHEST)]


class _Environment(_Part):
    ambient_light: str = "ffffffff"


class _Export(_Part):
    resolution: _Resolution
    line_of_sight: _Lines = []
    objects_line_of_sight: _Lines = []
    portals: list[_Portal] = []
    lights: list[_Light] = []
    environment: _Environment = _Environment()
    image: str = ""

    def place(self, point: _Pair) -> Place:
        origin = self.resolution.map_origin
        return point.x - origin.x, point.y - origin.y


def is_universal_vtt(document: Any) -> bool:
    return isinstance(document, dict) and (
        "line_of_sight" in document
        or ("resolution" in document and not document.keys().isdisjoint(("portals", "image")))
    )


def read_universal_vtt(document: dict[str, Any], name: str) -> MapFile:
    """The file's name tells what a portal that is not closed is: nothing inside it does."""
    _check_counts(document)
    export = validated(_Export, document, "Universal VTT")
    size = _size(export.resolution.map_size)
    lines = (*export.line_of_sight, *export.objects_line_of_sight)
    walls = segments_of([export.place(point) for point in line] for line in lines)
    _check_count(length_on(walls, size), MAX_LENGTH, "squares' length of wall")
    picture = _picture(export, size)
    unclosed = Partition.OPEN_DOOR if name.lower().endswith(".uvtt") else Partition.WINDOW
    marks, unplaced = _partitions(export, traced(walls, size), size, unclosed)
    grid = Grid((Tile.FLOOR * size[0],) * size[1]).with_edges(marks)
    lamps, level = tuple(_lamps(export, walls, size)), _level(export.environment.ambient_light)
    entrances = entrances_of(grid, (lamp.square for lamp in lamps))
    lighting = Lighting.all(Light.BRIGHT if level is None else level, lamps)
    read = MapFile(grid, lighting, picture, entrances)
    return replace(read, notes=tuple(_notes(read, level, unplaced)))


def _check_counts(document: dict[str, Any]) -> None:
    def each_of(value: Any) -> list[Any]:
        return value if isinstance(value, list) else []

    lines = (line for key in _WALLS for line in each_of(document.get(key)))
    _check_count(sum(len(each_of(line)) or 1 for line in lines), MAX_POINTS, "points in its walls")
    _check_count(len(each_of(document.get("portals"))), MAX_PORTALS, "doors and windows")
    _check_count(len(each_of(document.get("lights"))), MAX_LAMPS, "lights")


def _check_count(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refusal(
            f"The map has {count:,} {what}, and the limit is {most:,}. "
            "Delete some in the map maker, and export it again."
        )


def _size(stated: _Pair) -> Point:
    """Part of a square at the rim counts if its centre is on the map."""
    width, height = int(stated.x + 0.5), int(stated.y + 0.5)
    if min(width, height) < 1:
        raise Unreadable(f"The map's size is {stated.x:g}×{stated.y:g} squares. Export it again.")
    if max(width, height) > MAX_SIDE:
        raise too_large(f"is {width:,}×{height:,}")
    return width, height


def _picture(export: _Export, size: Point) -> bytes | None:
    encoded = export.image.rpartition("base64,")[2].strip()
    if not encoded:
        return None
    stated = export.resolution.map_size
    try:
        data = base64.b64decode(f"{encoded}==".encode("ascii"))
        return read_backdrop(data, (size[0] / stated.x, size[1] / stated.y))
    except (Unreadable, binascii.Error, UnicodeError):
        raise Unreadable("The picture inside the map is damaged. Export the map again.") from None
    except Refusal:
        raise Refusal(f"The map's picture has over {MAX_PIXELS:,} pixels. {SMALLER}") from None


def _partitions(
    export: _Export, walls: set[Edge], size: Point, unclosed: Partition
) -> tuple[dict[Edge, str], list[Space]]:
    """What is on each edge, and the squares of the portals that found none."""
    marks: dict[Edge, str] = dict.fromkeys(walls, Partition.WALL)
    unplaced = []
    for closed, mark in ((False, unclosed), (True, Partition.DOOR)):  # a door wins
        lines = [[*map(export.place, p.bounds)] for p in export.portals if p.closed == closed]
        marks |= dict.fromkeys(traced(segments_of(lines), size), mark)
        for line in lines:
            x, y = (sum(each) / 2 for each in zip(*line, strict=True))
            inside = 0.5 < x < size[0] - 0.5 and 0.5 < y < size[1] - 0.5
            if inside and dist(*line) < 2 and not traced(segments_of([line]), size):
                if edge := nearest_edge(line, walls):
                    marks[edge] = mark
                else:
                    unplaced.append(Space(int(x), int(y)))
    return marks, unplaced


def _lamps(export: _Export, walls: Segments, size: Point) -> Iterator[Lamp]:
    """Like a torch, each is bright for half of its range."""
    for light in export.lights:
        x, y = place = export.place(light.position)
        squares = min(int(light.range + 0.5), 2 * MAX_SIDE)
        if light.range and 0 <= x <= size[0] and 0 <= y <= size[1]:
            bright = FEET_PER_SQUARE * (squares // 2)
            glow = Glow(bright, FEET_PER_SQUARE * squares - bright)
            yield Lamp(square_for(place, walls, size), glow)


def _level(ambient: str) -> Light | None:
    """By thirds of the way from black to white. A clear colour darkens nothing."""
    if not (colour := _COLOUR.fullmatch(ambient.strip())):
        return None
    grey = sum(bytes.fromhex(colour[2])) // 3
    return Light.BRIGHT if colour[1] == "00" else Light(grey * 3 // 256)


def _notes(read: MapFile, level: Light | None, unplaced: list[Space]) -> Iterator[str]:
    grid, counts = read.grid, Counter(read.grid.partitions.values())
    lamps = len(read.lighting.lamps) if read.lighting else 0
    found = [
        f"{counts[m] * FEET_PER_SQUARE:,} feet of {noun}" for m, noun in _NOUNS.items() if counts[m]
    ]
    found += [f"{lamps} light{'s' * (lamps != 1)}"] * bool(lamps)
    picture = "" if read.picture else " It has no picture."
    size = f"{grid.width}×{grid.height} squares"
    yield f"The map is {size}, with {listed(found) or 'no walls'}.{picture}"
    if level is None:
        yield "Its ambient light could not be read, so it is bright. `/map light` changes that."
    elif level is not Light.BRIGHT:
        yield f"It is {level.name.lower()}, but for any lights. `/map light` changes that."
    if counts[Partition.WINDOW] or counts[Partition.OPEN_DOOR]:
        taken = "windows" if counts[Partition.WINDOW] else "open doors"
        yield f"The file does not tell windows from open doors, so all such are {taken}."
    if unplaced:
        squares = listed((square.name for square in dict.fromkeys(unplaced)), most=6)
        yield f"Left out, as too narrow to part two squares: a door or window at {squares}."
    party, foes = (Space(*read.entrances[side]).name for side in (PARTY, FOES))
    yield f"Unless you give `at:`, the party comes in at {party} and foes at {foes}."
    yield "To mend an edge, give `/map wall` a square and its side, such as `C4 east`."
