"""Reads the JSON export of Watabou's One Page Dungeon."""

from itertools import product
from typing import Any

from pydantic import BaseModel, Field

from bot.importers.maps.shapes import validated
from rules.grid import MAX_SIDE, Grid, Point, Tile
from rules.grid.tiles import too_large
from rules.refusals import Unreadable

_MOST = MAX_SIDE * MAX_SIDE
# The other types are gaps, archways and stairs.
_DOORS = {1: Tile.DOOR, 4: Tile.PORTCULLIS, 5: Tile.DOOR, 6: Tile.SECRET_DOOR, 7: Tile.DOOR}
_AROUND = ((-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))


class _Spot(BaseModel, defer_build=True):
    x: float = Field(ge=-1e6, le=1e6)
    y: float = Field(ge=-1e6, le=1e6)

    @property
    def square(self) -> Point:
        return int(self.x // 1), int(self.y // 1)


class _Door(_Spot):
    type: int = 0


class _Room(_Spot):
    w: int = Field(ge=1, le=1_000_000)
    h: int = Field(ge=1, le=1_000_000)
    rotunda: bool | None = None

    def squares(self) -> set[Point]:
        x, y = self.square
        return set(product(range(x, x + self.w), range(y, y + self.h)))

    def rounded_off(self) -> set[Point]:
        """The corner squares that a round room lacks."""
        (left, top), w, h = self.square, self.w, self.h
        return {
            (x, y)
            for x, y in (self.squares() if self.rotunda else ())
            if ((2 * (x - left) + 1 - w) * h) ** 2 + ((2 * (y - top) + 1 - h) * w) ** 2
            > (w * h) ** 2
        }


class _Dungeon(BaseModel, defer_build=True):
    rects: list[_Room] = Field(min_length=1, max_length=_MOST)
    doors: list[_Door] | None = Field(None, max_length=_MOST)
    water: list[_Spot] | None = Field(None, max_length=4 * _MOST)
    columns: list[_Spot] | None = Field(None, max_length=_MOST)


def is_watabou(document: Any) -> bool:
    return isinstance(document, dict) and "rects" in document


def read_watabou(document: Any) -> Grid:
    """The dungeon, moved to start at A1, inside a rim of wall if there is room for one."""
    dungeon = validated(_Dungeon, document, "Watabou")
    columns = _span([(room.square[0], room.w) for room in dungeon.rects], "wide")
    rows = _span([(room.square[1], room.h) for room in dungeon.rects], "tall")
    if sum(room.w * room.h for room in dungeon.rects) > 4 * _MOST:
        raise Unreadable("The Watabou map's rooms lie on top of each other. Export it again.")
    tiles = _floor(dungeon)
    for spot in dungeon.water or ():
        if spot.square in tiles:
            tiles[spot.square] = Tile.DIFFICULT
    for door in dungeon.doors or ():
        if door.type in _DOORS:
            tiles[door.square] = _DOORS[door.type]
    _raise_pillars(tiles, dungeon)
    return Grid(tuple("".join(tiles.get((x, y), Tile.WALL) for x in columns) for y in rows))


def _span(extents: list[tuple[int, int]], way: str) -> range:
    low = min(start for start, _ in extents)
    high = max(start + length for start, length in extents)
    if high - low > MAX_SIDE:
        raise too_large(f"is {high - low:,} squares {way}")
    rim = int(high - low + 2 <= MAX_SIDE)
    return range(low - rim, high + rim)


def _floor(dungeon: _Dungeon) -> dict[Point, Tile]:
    doors = [door.square for door in dungeon.doors or ()]
    thresholds = {(x + dx, y + dy) for x, y in doors for dx, dy in _AROUND[1::2]}
    floor = set(doors)
    for room in dungeon.rects:
        corners = room.rounded_off()
        floor |= room.squares() - (corners if corners.isdisjoint(thresholds) else set())
    return dict.fromkeys(floor, Tile.FLOOR)


def _raise_pillars(tiles: dict[Point, Tile], dungeon: _Dungeon) -> None:
    """A column fills its square, unless that would close a way or join others into a wall."""
    keep_clear_of = {door.square for door in dungeon.doors or ()}
    for x, y in sorted(spot.square for spot in dungeon.columns or ()):
        ring = [(x + dx, y + dy) for dx, dy in _AROUND]
        edges = sum((ring[i - 1] in tiles) != (ring[i] in tiles) for i in range(len(ring)))
        if edges <= 2 and keep_clear_of.isdisjoint([(x, y), *ring]):
            tiles.pop((x, y), None)
            keep_clear_of.add((x, y))
