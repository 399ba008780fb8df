"""Spell areas: hatched while they last, plain for one that went off this round."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render.map import palette
from bot.render.map.frame import Frame
from bot.render.map.text import drawable, shortened, width_of, write_centred
from rules.grid import Point, Space, squares_of
from rules.model import AreaMark
from rules.views.types import MapView


def areas_of(view: MapView, frame: Frame) -> list[tuple[AreaMark, bool]]:
    """The part of each area that the picture shows, and whether it lasts."""
    known, width = view.explored | view.visible, view.grid.width
    blasts = [mark for mark in view.marks if isinstance(mark, AreaMark) and mark not in view.zones]
    areas = []
    for area in dict.fromkeys((*view.zones, *blasts)):
        shown = frozenset(
            (x, y)
            for x, y in area.squares
            if frame.shows(Space(x, y)) and known >> (y * width + x) & 1
        )
        if shown:
            areas.append((AreaMark(shown, area.label), area in view.zones))
    return areas


def draw_area(image: Image.Image, frame: Frame, area: AreaMark, lasting: bool) -> None:
    colour, cell = _colour(lasting), frame.cell
    draw, rim = ImageDraw.Draw(image), max(1, cell // 28)
    for x, y in area.squares:
        image.paste(colour, frame.corner(x, y), _shading(cell, lasting))
    for x, y in area.squares:
        left, top = frame.corner(x, y)
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            if (x + dx, y + dy) not in area.squares:
                x0, x1 = left + cell * (dx > 0), left + cell * (dx >= 0)
                y0, y1 = top + cell * (dy > 0), top + cell * (dy >= 0)
                draw.rectangle((x0 - rim, y0 - rim, x1 + rim, y1 + rim), colour)


def _colour(lasting: bool) -> palette.Colour:
    return palette.ZONE if lasting else palette.BLAST


@lru_cache(maxsize=16)
def _shading(cell: int, hatched: bool) -> Image.Image:
    large = 3 * cell
    mask = Image.new("L", (large, large), 36 if hatched else 70)
    for stripe in range(7 if hatched else 0):
        offset = stripe * large / 3
        line = (offset + large, -large, -large, offset + large)
        ImageDraw.Draw(mask).line(line, 110, max(3, cell // 8))
    return mask.reduce(3)


def label_areas(
    image: Image.Image, frame: Frame, view: MapView, areas: Sequence[tuple[AreaMark, bool]]
) -> None:
    """Name each area where that hides the fewest creatures and other names."""
    taken = {s for token in view.tokens if token.space for s in squares_of(token.space)}
    size = max(18, round(0.4 * frame.cell))
    for area, lasting in areas:
        text = shortened(drawable(area.label), size, min(10 * size, image.width - size))
        half = width_of(text, size) / 2 + 0.35 * size
        reach = int(half / frame.cell + 0.4)
        x, y = _clearest(area.squares, reach, taken)
        taken.update((x + dx, y) for dx in range(-reach, reach + 1))
        across, down = frame.centre(Space(x, y))
        across = min(max(across, half), image.width - half)
        plate = (across - half, down - 0.66 * size, across + half, down + 0.66 * size)
        fill = palette.ZONE if lasting else palette.INK
        ImageDraw.Draw(image).rounded_rectangle(plate, size // 4, fill, _colour(lasting), 2)
        write_centred(image, (across, down), text, size, palette.WHITE)


def _clearest(squares: frozenset[Point], reach: int, taken: set[Point]) -> Point:
    middle = sum(x for x, _ in squares) / len(squares)

    def rank(square: Point) -> tuple[float, ...]:
        x, y = square
        under = [(x + dx, y) for dx in range(-reach, reach + 1)]
        hidden, outside = sum(s in taken for s in under), sum(s not in squares for s in under)
        return hidden, outside, y, abs(x - middle), x

    return min(squares | {(x, y - 1) for x, y in squares if y}, key=rank)
