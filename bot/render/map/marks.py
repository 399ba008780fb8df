"""What happened this round, and the lines that settle cover and flanking."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from PIL import Image

from bot.render.map import palette
from bot.render.map.frame import Frame, Pixel
from bot.render.map.palette import INK, WHITE, Colour
from bot.render.map.pen import Nib, Pen, toward
from bot.render.map.swatch import FLAT, Stamp
from bot.render.map.tokens import Cast
from rules.grid import Blocked, Space
from rules.model import AttackMark, PathMark
from rules.views.types import MapView

_BOLDEST = 80  # in a close-up the lines stay as they would be at this many pixels to a square


@contextmanager
def over(image: Image.Image, points: Sequence[Pixel], margin: int) -> Iterator[Nib]:
    """A pen for just the part of the picture around some points."""
    if image.mode == FLAT:  # smoothing a long line would cost more than the rest of the picture
        yield Nib(image)
        return
    xs, ys = [round(x) for x, _ in points], [round(y) for _, y in points]
    left, top = min(xs) - margin, min(ys) - margin
    pen = Pen(max(xs) + margin - left, max(ys) + margin - top, origin=(left, top), zoom=2)
    yield pen
    layer = pen.finished()
    image.paste(layer, (left, top), layer)


def draw_round(image: Image.Image, frame: Frame, view: MapView, cast: Cast) -> None:
    """The paths, and the attacks' shafts: all that passes under the tokens."""
    paths = [
        ([frame.centre(Space(x, y, mark.size)) for x, y in mark.squares], cast.livery(mark.side))
        for mark in view.marks
        if isinstance(mark, PathMark) and len(mark.squares) > 1
    ]
    arrows = _arrows(frame, view)
    points = [p for path, _ in paths for p in path] + [p for a in arrows for p in a[:2]]
    if points:
        with over(image, points, frame.cell // 2) as pen:
            for path, livery in paths:
                trail(pen, path, livery.trail, frame.cell)
            for start, end, hit in arrows:
                shaft(pen, start, end, hit, frame.cell)


def draw_arrowheads(image: Image.Image, frame: Frame, view: MapView) -> None:
    for start, end, hit in _arrows(frame, view):
        draw_arrowhead(image, start, end, hit, frame.cell)


def draw_arrowhead(image: Image.Image, start: Pixel, end: Pixel, hit: bool, cell: int) -> None:
    degrees = round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))
    head = _arrowhead(degrees, hit, cell)
    half = head.shape.width // 2
    head.press(image, (round(end[0]) - half, round(end[1]) - half))


@lru_cache(maxsize=256)
def _arrowhead(degrees: int, hit: bool, cell: int) -> Stamp:
    """With its tip in the middle."""
    half, angle = math.ceil(0.42 * cell), math.radians(degrees)
    pen = Pen(2 * half, 2 * half, origin=(-half, -half), zoom=2)
    arrowhead(pen, (-math.cos(angle), -math.sin(angle)), (0, 0), hit, cell)
    return Stamp(pen.finished())


def _arrows(frame: Frame, view: MapView) -> list[tuple[Pixel, Pixel, bool]]:
    """One for each attacker and target, which hits if any of those attacks did."""
    pairs: dict[tuple[Space, Space], bool] = {}
    for mark in view.marks:
        if isinstance(mark, AttackMark) and mark.attacker != mark.target:
            pair = (mark.attacker, mark.target)
            pairs[pair] = mark.hit or pairs.get(pair, False)
    arrows = []
    for (attacker, target), hit in sorted(pairs.items(), key=lambda pair: pair[1]):
        start, end = frame.centre(attacker), frame.centre(target)
        aside = 0.21 * frame.cell * ((target, attacker) in pairs)  # blows traded pass each other
        length = math.dist(start, end)
        slant = length / (max(abs(end[0] - start[0]), abs(end[1] - start[1])) or 1)
        reach = length - (target.side / 2 - 0.18) * frame.cell * math.sqrt(slant)
        arrows.append((toward(start, end, 0, aside), toward(start, end, reach, aside), hit))
    return arrows


def trail(pen: Nib, path: Sequence[Pixel], colour: Colour, cell: int) -> None:
    """Footprints, from a ring where the creature set out."""
    pen.dashes(path, colour, 0.12 * cell, 0, 0.25 * cell)
    pen.disc(path[0], 0.17 * cell, colour)
    pen.disc(path[0], 0.1 * cell, palette.FLOOR)


def shaft(pen: Nib, start: Pixel, end: Pixel, hit: bool, cell: int) -> None:
    line = [start, toward(end, start, 0.26 * cell)]
    if hit:
        pen.line(line, INK, 0.13 * cell)
        pen.line(line, palette.HIT, 0.07 * cell)
    else:
        pen.dashes(line, palette.MISS, 0.05 * cell, 0.2 * cell, 0.16 * cell)


def arrowhead(pen: Nib, start: Pixel, end: Pixel, hit: bool, cell: int) -> None:
    """A hit is a barbed point, and a miss a small hollow one."""
    length, spread = (0.35 * cell, 0.17 * cell) if hit else (0.28 * cell, 0.11 * cell)
    notch = toward(end, start, 0.75 * length if hit else length)
    head = [end, toward(end, start, length, spread), notch, toward(end, start, length, -spread)]
    pen.polygon(head, palette.HIT if hit else WHITE, INK, 0.04 * cell)


def draw_cover(image: Image.Image, frame: Frame, view: MapView) -> None:
    """The four lines from the attacker's best corner, and the line to its flanking partner."""
    if view.cover is None:
        return
    cell, asked = min(frame.cell, _BOLDEST), view.cover
    best = view.grid.cover_lines(asked.attacker, asked.target, asked.enemies)
    start = frame.corner(*best.corner)
    ends = [(frame.corner(*end), state) for end, state in best.lines]
    flank = [frame.centre(s) for s in (asked.attacker, asked.partner) if s and asked.partner]
    with over(image, [start, *flank, *(end for end, _ in ends)], cell // 2) as pen:
        if flank:
            (near, far), inset = flank, 0.36 * frame.cell
            flanking_line(pen, toward(near, far, inset), toward(far, near, inset), cell)
        for end, state in sorted(ends, key=lambda line: -line[1]):
            cover_line(pen, start, end, state, cell)
        pen.disc(start, 0.15 * cell, WHITE)
        pen.disc(start, 0.11 * cell, INK)


def flanking_line(pen: Nib, start: Pixel, end: Pixel, cell: int) -> None:
    """Thin, with a bar at each end."""
    for colour, width in ((WHITE, 0.09), (palette.FLANK_LINE, 0.045)):
        pen.line([start, end], colour, width * cell)
        for tip, other in ((start, end), (end, start)):
            bar = [toward(tip, other, 0, aside * cell) for aside in (-0.16, 0.16)]
            pen.line(bar, colour, (width + 0.03) * cell)


def cover_line(pen: Nib, start: Pixel, end: Pixel, state: Blocked, cell: int) -> None:
    """Solid to a dot if clear; dotted to a ring past a creature; dashed to a cross past a wall."""
    pen.line([start, end], WHITE, 0.1 * cell)
    pen.disc(end, 0.16 * cell, WHITE)
    if state is Blocked.NO:
        pen.line([start, end], palette.OPEN_LINE, 0.06 * cell)
        pen.disc(end, 0.12 * cell, palette.OPEN_LINE)
    elif state is Blocked.BY_CREATURE:
        pen.dashes([start, end], palette.CREATURE_LINE, 0.08 * cell, 0, 0.13 * cell)
        pen.disc(end, 0.13 * cell, palette.CREATURE_LINE)
        pen.disc(end, 0.07 * cell, WHITE)
    else:
        pen.dashes([start, end], palette.WALL_LINE, 0.06 * cell, 0.2 * cell, 0.17 * cell)
        x, y, arm = end[0], end[1], 0.085 * cell
        for lean in (arm, -arm):
            pen.line([(x - arm, y - lean), (x + arm, y + lean)], palette.WALL_LINE, 0.06 * cell)
