"""The 256 colours of a flat picture, which is drawn in them at one byte a pixel.

Drawing in full colour and then finding a palette costs several times as much. So that is left for
pictures with something translucent, which could give any colour.
"""

from functools import cache, cached_property
from itertools import product

import numpy as np
from PIL import Image

from bot.render.map import palette
from bot.render.map.palette import INK, PAGE, WHITE, Colour

FLAT = "P"  # Pillow's name for the mode
_SIZE = 256
_APART = 7  # two colours that are closer than this are one
_SHOWS_FROM = 72  # the alpha below which a stamp's edge is left out


class Stamp:
    """A shape with smooth edges. On a flat picture they are blended as if with pale ground."""

    def __init__(self, shape: Image.Image) -> None:
        self.shape = shape

    def press(self, image: Image.Image, at: tuple[int, int]) -> None:
        colours, mask = self._flat if image.mode == FLAT else (self.shape, self.shape)
        image.paste(colours, at, mask)

    @cached_property
    def _flat(self) -> tuple[Image.Image, Image.Image]:
        mask = np.asarray(self.shape.getchannel("A")) >= _SHOWS_FROM
        return flat_on(palette.EARTH, self.shape), Image.fromarray(mask)


def blank(mode: str, size: tuple[int, int], colour: Colour) -> Image.Image:
    if mode != FLAT:
        return Image.new(mode, size, colour)
    image = Image.new(FLAT, size, _number(colour))
    image.putpalette(_colours())
    return image


def ink(image: Image.Image, colour: Colour) -> Colour | int:
    return _number(colour) if image.mode == FLAT else colour


def flat(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=_swatch(), dither=Image.Dither.NONE)


def flat_on(ground: Colour, shape: Image.Image) -> Image.Image:
    image = Image.new("RGB", shape.size, ground)
    image.paste(shape, (0, 0), shape)
    return flat(image)


@cache
def _number(colour: Colour) -> int:
    return flat(Image.new("RGB", (1, 1), colour)).tobytes()[0]


@cache
def _swatch() -> Image.Image:
    """Pillow keeps on it the nearest colours that it has looked up."""
    swatch = Image.new(FLAT, (1, 1))
    swatch.putpalette(_colours())
    return swatch


@cache
def _colours() -> bytes:
    """All that cover whole areas, and then for edges whichever blend is least like those."""
    edges = [(each, INK) for each in (*palette.GROUNDS, *palette.FILLS, *palette.LINES)]
    edges += product(palette.FILLS, (WHITE, PAGE))
    edges += product(palette.FEATURES, [palette.GRASS, _mix(palette.GRASS, *palette.MEMORY_TINT)])
    blends = np.array([_mix(*edge, alpha) for edge in edges for alpha in range(32, 255, 32)])
    chosen: list[Colour] = []
    for colour in _solid_colours():
        if not chosen or np.square(np.subtract(chosen, colour)).sum(1).min() >= _APART**2:
            chosen.append(colour)
    gaps = np.square(blends[:, None] - np.array(chosen)).sum(2).min(1)
    while len(chosen) < _SIZE:
        farthest = blends[gaps.argmax()]
        chosen.append(tuple(farthest))
        gaps = np.minimum(gaps, np.square(blends - farthest).sum(1))
    return np.array(chosen, np.uint8).tobytes()


def _solid_colours() -> list[Colour]:
    floors = (palette.FLOOR, palette.FLOOR_SHADE)
    rough = [_mix(floor, *palette.ROUGH_TINT) for floor in floors]
    ruled = [_mix(each, *palette.RULING) for each in (*palette.GROUNDS, *rough)]
    shadowed = [_mix(each, *palette.WALL_SHADOW) for each in (*floors, *rough)]
    terrain = [*palette.GROUNDS, *rough, *ruled, *shadowed, *palette.FEATURES]
    terrain.append(_mix(palette.WALL, *palette.WALL_RULING))
    remembered = [_mix(each, *palette.MEMORY_TINT) for each in terrain]
    lettering = [_mix(PAGE, palette.TEXT, alpha) for alpha in range(21, 250, 21)]
    page = [PAGE, WHITE, palette.UNEXPLORED, palette.TEXT, palette.QUIET_TEXT]
    return [*page, *terrain, *palette.FILLS, *palette.LINES, *remembered, *lettering]


def _mix(under: Colour, over: Colour, alpha: int) -> Colour:
    red, green, blue = (round(u + (o - u) * alpha / 255) for u, o in zip(under, over, strict=True))
    return red, green, blue
