"""Puts the layers of the picture together."""

import io
import threading
import typing

from PIL import Image

from bot.render.map import intention, marks, palette
from bot.render.map.areas import areas_of, draw_area, label_areas
from bot.render.map.frame import Frame, frame_of
from bot.render.map.key import Key
from bot.render.map.shade import draw_shade
from bot.render.map.terrain import draw_terrain, stretched
from bot.render.map.text import fitting_size, write_centred
from bot.render.map.tokens import Cast, draw_tokens
from rules.grid import Space, column_name
from rules.views.types import MapView

MOST_BYTES = 8 * 2**20
_NARROWEST = 800
_ROUNDS_SHAPE = 1.8  # width to height, at the least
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
    png = _png(page if backdrop else _indexed(page))
    # A grainy backdrop can outgrow an upload. At one byte a pixel, the largest page cannot.
    return png if len(png) <= MOST_BYTES else _png(page.quantize(method=Image.Quantize.FASTOCTREE))


def _indexed(page: Image.Image) -> Image.Image:
    """In its commonest colours, a drawing looks the same, and packs far quicker and smaller."""
    sample = page.resize((_SAMPLED, _SAMPLED), Image.Resampling.NEAREST)
    counted = typing.cast("list[tuple[int, palette.Colour]]", sample.getcolors(_SAMPLED**2))
    commonest = sorted(counted, reverse=True)[:_PALETTE_SIZE]
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(b"".join(bytes(colour) for _, colour in commonest))
    return page.quantize(palette=swatch, dither=Image.Dither.NONE)


def _png(page: Image.Image) -> bytes:
    png = io.BytesIO()
    page.save(png, "PNG", compress_level=2)
    return png.getvalue()


def _page(view: MapView, frame: Frame, backdrop: bytes | None) -> Image.Image:
    cast = Cast(view.tokens)
    board = _board(view, frame, cast, backdrop)
    rim = min(52, max(34, round(0.75 * frame.cell)))
    width = max(board.width + 2 * rim, _NARROWEST)
    if view.marks:  # a phone fits a picture to its width, so a wider one takes less of a report
        width = max(width, round(_ROUNDS_SHAPE * (board.height + 2 * rim)))
    key = Key(view, frame, cast, width)
    page = Image.new("RGB", (width, board.height + 2 * rim + key.height), palette.PAGE)
    left = (width - board.width) // 2
    page.paste(board, (left, rim))
    draw_coordinates(page, frame, left, rim)
    key.draw(page, board.height + 2 * rim)
    return page


def _board(view: MapView, frame: Frame, cast: Cast, backdrop: bytes | None) -> Image.Image:
    picture = stretched(backdrop, view.grid, frame) if backdrop else None
    board, areas = draw_terrain(view, frame, picture), areas_of(view, frame)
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
    (width, height), size = frame.size, round(0.66 * rim)
    for x in frame.columns:
        name, across = column_name(x), left + frame.centre(Space(x, 0))[0]
        fitted = fitting_size("D" * len(name), size, 0.84 * frame.cell)
        for down in (rim / 2, height + 1.5 * rim):
            write_centred(page, (across, down), name, fitted, palette.QUIET_TEXT)
    for y in frame.rows:
        name, down = str(y + 1), rim + frame.centre(Space(0, y))[1]
        fitted = fitting_size(name, size, 0.9 * rim)
        for across in (left - rim / 2, left + width + rim / 2):
            write_centred(page, (across, down), name, fitted, palette.QUIET_TEXT)
