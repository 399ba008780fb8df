"""An order that has yet to be played: its path, its areas and whom it is aimed at."""

from collections.abc import Iterator

from PIL import Image

from bot.render.map import marks, palette
from bot.render.map.areas import draw_area, label_areas
from bot.render.map.frame import Frame, Pixel
from bot.render.map.pen import Pen, toward
from rules.grid import Space
from rules.model import AreaMark
from rules.views.types import Intention, MapView


def draw_under_tokens(image: Image.Image, frame: Frame, view: MapView) -> None:
    if (plan := view.intention) is None:
        return
    areas = [(area, False) for area in _known_parts(plan, view)]
    for area, lasting in areas:
        draw_area(image, frame, area, lasting)
    pen = Pen(*frame.size, zoom=2)
    if plan.path:
        path_line(pen, [frame.centre(space) for space in plan.path], frame.cell)
    for start, target in plan.aims:
        if start != target:
            aim_line(pen, frame.centre(start), _edge(frame, start, target), frame.cell)
    layer = pen.finished()
    image.paste(layer, (0, 0), layer)
    label_areas(image, frame, view, areas)


def draw_over_tokens(image: Image.Image, frame: Frame, view: MapView) -> None:
    for start, target in view.intention.aims if view.intention else ():
        if start != target:
            tip = _edge(frame, start, target)
            with marks.over(image, [tip], frame.cell) as pen:
                marks.arrowhead(pen, frame.centre(start), tip, True, frame.cell)


def path_line(pen: Pen, path: list[Pixel], cell: int) -> None:
    """Solid, to a ring where it would stop."""
    for colour, more in ((palette.WHITE, 0.06), (palette.OPEN_LINE, 0)):
        pen.line(path, colour, (0.11 + more) * cell)
        pen.disc(path[-1], (0.27 + more / 2) * cell, colour)
    pen.disc(path[-1], 0.16 * cell, palette.WHITE)


def aim_line(pen: Pen, start: Pixel, end: Pixel, cell: int) -> None:
    marks.shaft(pen, start, end, True, cell)


def _edge(frame: Frame, start: Space, target: Space) -> Pixel:
    inside = (target.side / 2 - 0.18) * frame.cell
    return toward(frame.centre(target), frame.centre(start), inside)


def _known_parts(plan: Intention, view: MapView) -> Iterator[AreaMark]:
    known, width = view.explored | view.visible, view.grid.width
    for area in plan.areas:
        if shown := frozenset((x, y) for x, y in area.squares if known >> (y * width + x) & 1):
            yield AreaMark(shown, area.label)
