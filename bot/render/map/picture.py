"""Puts the layers of the picture together."""

import threading
import typing
from functools import lru_cache

from PIL import Image

from bot.render.map import intention, marks, palette
from bot.render.map.areas import areas_of, draw_area, label_areas
from bot.render.map.frame import Frame, frame_of
from bot.render.map.key import Key
from bot.render.map.shade import draw_shade
from bot.render.map.swatch import FLAT, blank
from bot.render.map.terrain import draw_terrain, flat_terrain, stretched
from bot.render.map.text import fitting_size, write_centred
from bot.render.map.tokens import Cast, draw_tokens
from bot.render.png import png_of
from rules.grid import column_name
from rules.views.types import MapView

MOST_BYTES = 8 * 2**20
_NARROWEST = 800
_ROUNDS_SHAPE = 1.8  # width to height, at the least
_LETTERING = 0.66  # of the rim
_PALETTE_SIZE = 256
_SAMPLED = 251  # rows and columns: a prime, so that they do not fall in step with the grid
# FreeType's faces are shared, and are not safe to use from two threads at once.
ONE_AT_A_TIME = threading.Lock()


def draw_map(view: MapView, backdrop: bytes | None = None, *, whole: bool = False) -> bytes:
    """The view as a PNG, cropped to the action unless `whole`. It blocks: call it in a thread.

    `backdrop` is what `read_backdrop` made of the GM's picture.
    """
    with ONE_AT_A_TIME:
        page = _page(view, frame_of(view, whole), backdrop)
    png = png_of(page if backdrop or page.mode == FLAT else _indexed(page))
    # A grainy backdrop can outgrow an upload. At one byte a pixel, the largest page cannot.
    return (
        png if len(png) <= MOST_BYTES else png_of(page.quantize(method=Image.Quantize.FASTOCTREE))
    )


def _indexed(page: Image.Image) -> Image.Image:
    """In its commonest colours, a drawing looks the same, and packs far quicker and smaller."""
    sample = page.resize((_SAMPLED, _SAMPLED), Image.Resampling.NEAREST)
    counted = typing.cast("list[tuple[int, palette.Colour]]", sample.getcolors(_SAMPLED**2))
    commonest = sorted(counted, reverse=True)[:_PALETTE_SIZE]
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(b"".join(bytes(colour) for _, colour in commonest))
    return page.quantize(palette=swatch, dither=Image.Dither.NONE)


def _page(view: MapView, frame: Frame, backdrop: bytes | None) -> Image.Image:
    cast = Cast(view.tokens)
    board = _board(view, frame, cast, backdrop)
    rim = min(52, max(34, round(0.75 * frame.cell)))
    width = max(board.width + 2 * rim, _NARROWEST)
    if view.marks:  # a phone fits a picture to its width, so a wider one takes less of a report
        width = max(width, round(_ROUNDS_SHAPE * (board.height + 2 * rim)))
    key = Key(view, frame, cast, width)
    page = blank(board.mode, (width, board.height + 2 * rim + key.height), palette.PAGE)
    left = (width - board.width) // 2
    page.paste(board, (left, rim))
    draw_coordinates(page, frame, left, rim)
    key.draw(page, board.height + 2 * rim)
    return page


def _board(view: MapView, frame: Frame, cast: Cast, backdrop: bytes | None) -> Image.Image:
    picture = stretched(backdrop, view.grid, frame) if backdrop else None
    areas, plan = areas_of(view, frame), view.intention
    tinted = backdrop or view.dim or view.dark or areas or (plan and plan.areas)
    # Which corner a line of cover clips is the point of its picture, so those are drawn smoothly.
    smooth = tinted or view.cover
    board = draw_terrain(view, frame, picture) if smooth else flat_terrain(view, frame)
    draw_shade(board, frame, view)
    for area, lasting in areas:
        draw_area(board, frame, area, lasting)
    draw_tokens(board, frame, cast, dead=True)
    marks.draw_round(board, frame, view, cast)
    label_areas(board, frame, view, areas)
    intention.draw_under_tokens(board, frame, view)
    draw_tokens(board, frame, cast, dead=False)
    intention.draw_over_tokens(board, frame, view)
    marks.draw_arrowheads(board, frame, view)
    marks.draw_cover(board, frame, view)
    return board


def draw_coordinates(page: Image.Image, frame: Frame, left: int, rim: int) -> None:
    """On all four sides, so that no square is far from its name."""
    width, height = frame.size
    letters = _column_names(frame.columns, frame.cell, rim)
    numbers = _row_numbers(frame.rows, frame.cell, rim)
    for top in (0, rim + height):
        page.paste(letters, (left, top))
    for side in (left - rim, left + width):
        page.paste(numbers, (side, rim))


@lru_cache(maxsize=128)
def _column_names(columns: range, cell: int, rim: int) -> Image.Image:
    strip = blank(FLAT, (len(columns) * cell, rim), palette.PAGE)
    for place, name in enumerate(map(column_name, columns)):
        size = fitting_size("D" * len(name), round(_LETTERING * rim), 0.84 * cell)
        write_centred(strip, ((place + 0.5) * cell, rim / 2), name, size, palette.QUIET_TEXT)
    return strip


@lru_cache(maxsize=128)
def _row_numbers(rows: range, cell: int, rim: int) -> Image.Image:
    strip = blank(FLAT, (rim, len(rows) * cell), palette.PAGE)
    for place, name in enumerate(str(y + 1) for y in rows):
        size = fitting_size(name, round(_LETTERING * rim), 0.9 * rim)
        write_centred(strip, (rim / 2, (place + 0.5) * cell), name, size, palette.QUIET_TEXT)
    return strip
