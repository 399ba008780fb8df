"""The ground: floor, walls, doors, the GM's backdrop and the fog of war."""

import io
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from bot.render.map import palette
from bot.render.map.frame import Frame
from bot.render.map.partitions import draw_partitions
from bot.render.map.pen import Pen
from bot.render.map.scenery import VARIANTS, draw_scenery
from bot.render.map.swatch import FLAT, blank, flat
from bot.render.map.text import write_centred
from rules.grid import Grid, Tile
from rules.grid.scenery import Scenery
from rules.views.types import MapView

_UNKNOWN = " "
_MASONRY = (Tile.WALL, Tile.SECRET_DOOR, _UNKNOWN)
_OPEN_GROUND = (Tile.FLOOR, Tile.DIFFICULT)
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))  # north, east, south, west
_RULED = [True, False, False, True]
_WASH = 40  # lightens a backdrop enough for dark lines to show on a black one
# A square that the GM has changed loses its scenery.
_DRESSES = {(kind.value, kind.tile.value): kind for kind in Scenery}
_PIXELS_KEPT = 20 * 2**20  # a byte each
_Sides = tuple[bool, ...]


def draw_terrain(
    view: MapView, frame: Frame, backdrop: Image.Image | None, mode: str = "RGB"
) -> Image.Image:
    grid, painted, cell = view.grid, backdrop is not None, frame.cell
    rows = _known_rows(view)
    image = backdrop.copy() if backdrop else blank(mode, frame.size, palette.UNEXPLORED)
    if painted:
        mode = "RGBA"
    for y, x in product(frame.rows, frame.columns):
        left, top = frame.corner(x, y)
        tile = rows[y][x]
        if tile == _UNKNOWN:
            if painted:
                image.paste(palette.UNEXPLORED, (left, top, left + cell, top + cell))
            continue
        in_sight = bool(view.visible >> (y * grid.width + x) & 1)
        kind = None if painted or not grid.scenery else _DRESSES.get((grid.scenery[y][x], tile))
        walls = _neighbours(rows, x, y) if kind is None or kind is Scenery.ROCK else ()
        if kind is None:
            sprite = _square(tile, walls, (x + y) % 2 == 1, in_sight, mode, cell)
        else:
            sprite = _dressed(kind, walls, (2 * x + 3 * y + x * y) % VARIANTS, in_sight, mode, cell)
        image.paste(sprite, (left, top), sprite if painted else None)
    draw_partitions(image, frame, view)
    return image


def _what_shows(view: MapView, frame: Frame) -> object:
    return view.grid, view.visible, view.explored, frame


@cached(LRUCache(_PIXELS_KEPT, lambda image: image.width * image.height), key=_what_shows)
def _flat_ground(view: MapView, frame: Frame) -> Image.Image:
    return draw_terrain(view, frame, None, FLAT)


def flat_terrain(view: MapView, frame: Frame) -> Image.Image:
    """The ground changes far less often than what stands on it. One thread at a time may ask."""
    return _flat_ground(view, frame).copy()


def _known_rows(view: MapView) -> Sequence[str]:
    """Not even the edge of a wall may hint at what has not been explored."""
    width, known = view.grid.width, view.explored | view.visible
    rows, whole = [], (1 << width) - 1
    for y, row in enumerate(view.grid.rows):
        bits = known >> y * width & whole
        shown = (tile if bits >> x & 1 else _UNKNOWN for x, tile in enumerate(row))
        rows.append(row if bits == whole else "".join(shown))
    return rows


def _neighbours(rows: Sequence[str], x: int, y: int) -> _Sides:
    """For each side, whether there is masonry: or for a door, anything that it could hang from."""
    tile = rows[y][x]
    door = tile not in _MASONRY and tile not in _OPEN_GROUND
    sides = []
    for dx, dy in _SIDES:
        if 0 <= x + dx < len(rows[0]) and 0 <= y + dy < len(rows):
            other = rows[y + dy][x + dx]
            sides.append(other not in _OPEN_GROUND if door else other in _MASONRY)
        else:
            sides.append(tile not in _OPEN_GROUND)
    return tuple(sides)


def stretched(data: bytes, grid: Grid, frame: Frame) -> Image.Image:
    """The frame's part of the GM's picture, which is stretched over the whole map."""
    picture = Image.open(io.BytesIO(data), formats=("JPEG",))
    picture.draft("RGB", (grid.width * frame.cell, grid.height * frame.cell))
    columns, rows = frame.columns, frame.rows
    part = (
        picture.width * columns.start / grid.width,
        picture.height * rows.start / grid.height,
        picture.width * columns.stop / grid.width,
        picture.height * rows.stop / grid.height,
    )
    return picture.resize(frame.size, Image.Resampling.BILINEAR, part)


@lru_cache(maxsize=1024)
def _square(
    tile: str, walls: _Sides, shaded: bool, in_sight: bool, mode: str, cell: int
) -> Image.Image:
    """One square. Over a backdrop it lets the picture through."""
    painted = mode == "RGBA"
    floor = palette.FLOOR_SHADE if shaded else palette.FLOOR
    sprite = Image.new("RGBA", (cell, cell), (*floor, _WASH if painted else 255))
    if tile in _MASONRY:
        _tint(sprite, palette.WALL, 130 if painted else 255)
        _edges(sprite, _RULED, *palette.WALL_RULING, 1)
        _edges(sprite, [not wall for wall in walls], palette.WALL_FACE, 255, max(3, cell // 8))
        _edges(sprite, [not wall for wall in walls], palette.INK, 255, max(1, cell // 24))
    else:
        if tile == Tile.DIFFICULT:
            _tint(sprite, *((palette.ROUGH, 50) if painted else palette.ROUGH_TINT))
        _edges(sprite, _RULED, *((palette.GRID_LINE, 190) if painted else palette.RULING), 1)
        if tile in _OPEN_GROUND:
            _edges(sprite, [walls[0], False, False, walls[3]], *palette.WALL_SHADOW, cell // 7)
    if tile not in (Tile.FLOOR, Tile.WALL):
        sprite.alpha_composite(_feature(tile, walls[0] + walls[2] > walls[1] + walls[3], cell))
    if not in_sight:
        _tint(sprite, *palette.MEMORY_TINT)
    return flat(sprite) if mode == FLAT else sprite.convert(mode)


@lru_cache(maxsize=1024)
def _dressed(
    kind: Scenery, walls: _Sides, variant: int, in_sight: bool, mode: str, cell: int
) -> Image.Image:
    sprite = draw_scenery(kind, variant, cell)
    if kind is Scenery.ROCK:
        _edges(sprite, [not wall for wall in walls], palette.INK, 255, max(2, cell // 16))
    else:
        _edges(sprite, _RULED, *palette.RULING, 1)
    if not in_sight:
        _tint(sprite, *palette.MEMORY_TINT)
    return flat(sprite) if mode == FLAT else sprite.convert(mode)


def _tint(sprite: Image.Image, colour: palette.Colour, alpha: int) -> None:
    sprite.alpha_composite(Image.new("RGBA", sprite.size, (*colour, alpha)))


def _edges(
    sprite: Image.Image, sides: list[bool], colour: palette.Colour, alpha: int, depth: int
) -> None:
    layer, far = Image.new("RGBA", sprite.size), sprite.width - 1
    near, inset = depth - 1, sprite.width - depth
    strips = ((0, 0, far, near), (inset, 0, far, far), (0, inset, far, far), (0, 0, near, far))
    for wanted, strip in zip(sides, strips, strict=True):
        if wanted:
            ImageDraw.Draw(layer).rectangle(strip, (*colour, alpha))
    sprite.alpha_composite(layer)


@lru_cache(maxsize=128)
def _feature(tile: str, upright: bool, cell: int) -> Image.Image:
    """What stands on a square. A door is drawn lying east to west, then turned if need be."""
    pen = Pen(cell, cell, unit=cell)
    if tile == Tile.DIFFICULT:
        for x, y in ((0.12, 0.3), (0.44, 0.72)):
            wave = [(x + 0.028 * i, y - 0.045 * math.sin(i * math.pi / 8)) for i in range(17)]
            pen.line(wave, palette.ROUGH_MARK, 0.04)
        return pen.finished()
    if tile == Tile.SECRET_DOOR:
        pen.polygon(
            [(0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8)], palette.ZONE, palette.WHITE, 0.04
        )
        image = pen.finished()
        write_centred(image, (cell / 2, cell / 2), "S", round(0.55 * cell), palette.WHITE)
        return image
    _door(pen, tile)
    return pen.finished().transpose(Image.Transpose.TRANSPOSE) if upright else pen.finished()


def _door(pen: Pen, tile: str) -> None:
    if tile == Tile.PORTCULLIS:
        pen.line([(0, 0.5), (1, 0.5)], palette.FLOOR, 0.26)
        pen.line([(0, 0.5), (1, 0.5)], palette.INK, 0.06)
        for bar in range(4):
            pen.disc((0.125 + bar / 4, 0.5), 0.09, palette.INK)
        return
    if tile == Tile.DOOR:
        leaf = [(0.06, 0.32), (0.94, 0.32), (0.94, 0.68), (0.06, 0.68)]
    else:
        leaf = [(0.06, 0.42), (0.24, 0.42), (0.24, 0.98), (0.06, 0.98)]
    pen.polygon(leaf, palette.WOOD, palette.INK, 0.045)
    for x in (0, 0.9):
        pen.polygon([(x, 0.26), (x + 0.1, 0.26), (x + 0.1, 0.74), (x, 0.74)], palette.INK)
