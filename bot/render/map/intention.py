"""An order that has yet to be played: its path, its areas and whom it is aimed at."""

from collections.abc import Iterator
from itertools import chain

from PIL import Image

from bot.render.map import marks, palette
from bot.render.map.areas import draw_area, label_areas
from bot.render.map.frame import Frame, Pixel
from bot.render.map.pen import Nib, toward
from rules.grid import Space
from rules.model import AreaMark
from rules.views.types import Intention, MapView


def draw_under_tokens(image: Image.Image, frame: Frame, view: MapView) -> None:
    if (plan := view.intention) is None:
        return
    areas = [(area, False) for area in _known_parts(plan, view)]
    for area, lasting in areas:
        draw_area(image, frame, area, lasting)
    path = [frame.centre(space) for space in plan.path]
    aims = [
        (frame.centre(start), _edge(frame, start, to)) for start, to in plan.aims if start != to
    ]
    if points := [*path, *chain.from_iterable(aims)]:
        with marks.over(image, points, frame.cell // 2) as pen:
            if path:
                path_line(pen, path, frame.cell)
            for start, end in aims:
                marks.shaft(pen, start, end, True, frame.cell)
    label_areas(image, frame, view, areas)


def draw_over_tokens(image: Image.Image, frame: Frame, view: MapView) -> None:
    for start, target in view.intention.aims if view.intention else ():
        if start != target:
            tip = _edge(frame, start, target)
            marks.draw_arrowhead(image, frame.centre(start), tip, True, frame.cell)


def path_line(pen: Nib, path: list[Pixel], cell: int) -> None:
    """Solid, to a ring where it would stop."""
    for colour, more in ((palette.WHITE, 0.06), (palette.OPEN_LINE, 0)):
        pen.line(path, colour, (0.11 + more) * cell)
        pen.disc(path[-1], (0.27 + more / 2) * cell, colour)
    pen.disc(path[-1], 0.16 * cell, palette.WHITE)


def _edge(frame: Frame, start: Space, target: Space) -> Pixel:
    inside = (target.side / 2 - 0.18) * frame.cell
    return toward(frame.centre(target), frame.centre(start), inside)


def _known_parts(plan: Intention, view: MapView) -> Iterator[AreaMark]:
    known, width = view.explored | view.visible, view.grid.width
    for area in plan.areas:
        if shown := frozenset((x, y) for x, y in area.squares if known >> (y * width + x) & 1):
            yield AreaMark(shown, area.label)
