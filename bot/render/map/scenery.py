"""Trees, roads, water and the like, drawn a square at a time."""

import math
from collections.abc import Callable, Mapping
from random import Random

from PIL import Image

from bot.render.map import palette
from bot.render.map.palette import INK, Colour
from bot.render.map.pen import Pen
from rules.grid.scenery import Scenery

VARIANTS = 5  # of each kind, so that a wood is not one tree stamped over and over

_Painter = Callable[[Pen, Random], None]


def draw_scenery(kind: Scenery, variant: int, cell: int) -> Image.Image:
    ground, paint = _LOOKS[kind]
    pen = Pen(cell, cell, unit=cell)
    paint(pen, Random(variant))
    square = Image.new("RGBA", (cell, cell), (*ground, 255))
    square.alpha_composite(pen.finished())
    return square


def _spot(random: Random) -> tuple[float, float]:
    return random.uniform(0.15, 0.85), random.uniform(0.2, 0.85)


def _lump(random: Random, centre: tuple[float, float], radius: float) -> list[tuple[float, float]]:
    turns = ((n + random.uniform(-0.3, 0.3)) * math.tau / 7 for n in range(7))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in turns]


def _tufts(pen: Pen, random: Random) -> None:
    for x, y in (_spot(random) for _ in range(2)):
        pen.line([(x - 0.05, y - 0.08), (x, y), (x + 0.05, y - 0.09)], palette.BLADE, 0.025)


def _pebbles(pen: Pen, random: Random) -> None:
    for _ in range(3):
        pen.disc(_spot(random), random.uniform(0.015, 0.03), palette.PEBBLE)


def _boards(pen: Pen, random: Random) -> None:
    for y in (1 / 3, 2 / 3):
        x = random.uniform(0.2, 0.8)
        pen.line([(0, y), (1, y)], palette.SEAM, 0.02)
        pen.line([(x, y), (x, y + 1 / 3)], palette.SEAM, 0.02)


def _ripples(pen: Pen, random: Random) -> None:
    for y in (0.3, 0.72):
        x = random.uniform(0.08, 0.48)
        wave = [(x + 0.028 * i, y - 0.045 * math.sin(i * math.pi / 8)) for i in range(17)]
        pen.line(wave, palette.RIPPLE, 0.04)


def _shrubs(pen: Pen, random: Random) -> None:
    for x, y in ((0.28, 0.3), (0.72, 0.4), (0.42, 0.73)):
        centre = x + random.uniform(-0.05, 0.05), y + random.uniform(-0.05, 0.05)
        for leaf in _lump(random, centre, 0.11):
            pen.disc(leaf, 0.075, palette.LEAF)
        pen.disc(centre, 0.125, palette.BUSH)


def _table(pen: Pen, random: Random) -> None:
    pen.polygon([(0.08, 0.1), (0.92, 0.1), (0.92, 0.9), (0.08, 0.9)], palette.TABLE, INK, 0.025)
    pen.disc((random.uniform(0.3, 0.7), random.uniform(0.3, 0.7)), 0.09, palette.STONES)


def _rubble(pen: Pen, random: Random) -> None:
    for _ in range(7):
        pen.polygon(
            _lump(random, _spot(random), random.uniform(0.06, 0.12)),
            palette.GLINT,
            palette.STONE,
            0.02,
        )


def _tree(pen: Pen, random: Random) -> None:
    boughs = _lump(random, (0.5, 0.5), 0.29)
    for radius, colour in ((0.21, palette.SHADOW), (0.18, palette.TREE)):
        for centre in (*boughs, (0.5, 0.5)):
            pen.disc(centre, radius, colour)
    for centre in _lump(random, (0.46, 0.45), 0.15):
        pen.disc(centre, 0.1, palette.CROWN)


def _boulder(pen: Pen, random: Random) -> None:
    pen.polygon(_lump(random, (0.5, 0.5), 0.48), palette.STONE, INK, 0.04)
    pen.polygon(_lump(random, (0.43, 0.42), 0.22), palette.GLINT)


def _cracks(pen: Pen, random: Random) -> None:
    pen.line(_lump(random, (0.5, 0.5), 0.28)[:3], palette.CRACK, 0.03)


_LOOKS: Mapping[Scenery, tuple[Colour, _Painter]] = {
    Scenery.GRASS: (palette.GRASS, _tufts),
    Scenery.ROAD: (palette.ROAD, _pebbles),
    Scenery.SAND: (palette.SAND, _pebbles),
    Scenery.EARTH: (palette.EARTH, _pebbles),
    Scenery.PLANKS: (palette.PLANKS, _boards),
    Scenery.WATER: (palette.WATER, _ripples),
    Scenery.BUSH: (palette.GRASS, _shrubs),
    Scenery.TABLE: (palette.PLANKS, _table),
    Scenery.RUBBLE: (palette.STONES, _rubble),
    Scenery.TREE: (palette.GRASS, _tree),
    Scenery.BOULDER: (palette.GRASS, _boulder),
    Scenery.ROCK: (palette.ROCK, _cracks),
}
