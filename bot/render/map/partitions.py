"""Thin walls, doors and windows. Each is dark in a pale rim, and so shows over any picture."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render.map import palette
from bot.render.map.frame import Frame
from bot.render.map.pen import Pen
from bot.render.map.swatch import Stamp, ink
from bot.render.map.text import write_centred
from rules.grid import Partition
from rules.views.types import MapView

_WALLS = (Partition.WALL, Partition.SECRET_DOOR)


def draw_partitions(ground: Image.Image, frame: Frame, view: MapView) -> None:
    columns, rows, cell = frame.columns, frame.rows, frame.cell
    shown = [
        (edge, mark)
        for edge, mark in view.grid.edges_beside(view.explored | view.visible).items()
        if columns.start <= edge.x <= columns.stop and rows.start <= edge.y <= rows.stop
    ]
    walls = [[frame.corner(*end) for end in edge.ends] for edge, mark in shown if mark in _WALLS]
    core, draw = max(2, cell // 16), ImageDraw.Draw(ground)
    for colour, half in ((palette.WHITE, core + max(1, cell // 40)), (palette.INK, core)):
        for (left, top), (right, bottom) in walls:
            draw.rectangle(
                (left - half, top - half, right + half - 1, bottom + half - 1), ink(ground, colour)
            )
    for edge, mark in shown:
        if mark != Partition.WALL:
            left, top = frame.corner(edge.x, edge.y)
            at = (left - cell // 2, top) if edge.upright else (left, top - cell // 2)
            _fitting(mark, edge.upright, cell).press(ground, at)


@lru_cache(maxsize=128)
def _fitting(mark: str, upright: bool, cell: int) -> Stamp:
    """It is drawn lying east to west across the middle of a square, then turned if need be."""
    pen = Pen(cell, cell, unit=cell)

    def bar(left: float, right: float, half: float, colour: palette.Colour) -> None:
        top, bottom = 0.5 - half, 0.5 + half
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        pen.line([*corners, corners[0]], palette.WHITE, 0.1)
        pen.polygon(corners, colour, palette.INK, 0.045)

    if mark == Partition.DOOR:
        bar(0.06, 0.94, 0.12, palette.WOOD)
    elif mark == Partition.OPEN_DOOR:
        bar(0.04, 0.16, 0.2, palette.WOOD)
        bar(0.84, 0.96, 0.2, palette.WOOD)
    elif mark == Partition.WINDOW:
        bar(0.03, 0.97, 0.08, palette.GLASS)
        for x in (0.35, 0.65):
            pen.line([(x, 0.42), (x, 0.58)], palette.INK, 0.045)
    elif mark == Partition.PORTCULLIS:
        pen.line([(0, 0.5), (1, 0.5)], palette.WHITE, 0.2)
        for post in range(4):
            pen.disc((0.125 + post / 4, 0.5), 0.075, palette.INK)
    else:
        bar(0.28, 0.72, 0.22, palette.ZONE)
    image = pen.finished().transpose(Image.Transpose.TRANSPOSE) if upright else pen.finished()
    if mark == Partition.SECRET_DOOR:
        write_centred(image, (cell / 2, cell / 2), "S", round(0.4 * cell), palette.WHITE)
    return Stamp(image)
