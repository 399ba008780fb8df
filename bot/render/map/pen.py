"""Smooth shapes. Pillow does not antialias, so they are drawn large and then reduced."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.render.map.frame import Pixel
from bot.render.map.palette import Colour
from bot.render.map.swatch import ink


class Nib:
    """Draws straight on a picture, with lengths in `scale` pixels and places from `origin`."""

    def __init__(self, image: Image.Image, scale: float = 1, origin: Pixel = (0, 0)) -> None:
        self._image, self._scale, self._origin = image, scale, origin
        self._draw = ImageDraw.Draw(image)

    def _place(self, point: Pixel) -> Pixel:
        x, y = point[0] - self._origin[0], point[1] - self._origin[1]
        return x * self._scale, y * self._scale

    def disc(self, centre: Pixel, radius: float, colour: Colour) -> None:
        self._draw.circle(self._place(centre), radius * self._scale, ink(self._image, colour))

    def polygon(
        self, points: Sequence[Pixel], colour: Colour, rim: Colour | None = None, width: float = 0
    ) -> None:
        self._draw.polygon([self._place(point) for point in points], ink(self._image, colour))
        if rim:
            self.line([*points, points[0]], rim, width)

    def line(self, points: Sequence[Pixel], colour: Colour, width: float) -> None:
        """With round ends and joints."""
        places = [self._place(point) for point in points]
        self._draw.line(places, ink(self._image, colour), max(1, round(width * self._scale)))
        for point in points:
            self._dot(point, colour, width)

    def _dot(self, point: Pixel, colour: Colour, width: float) -> None:
        self.disc(point, max(0, width / 2 - 0.5 / self._scale), colour)

    def dashes(
        self, points: Sequence[Pixel], colour: Colour, width: float, dash: float, gap: float
    ) -> None:
        """Dashes of no length are dots."""
        along = 0.0
        for start, end in pairwise(points):
            length = math.dist(start, end)
            while along < length:
                if dash:
                    ends = (along, min(length, along + dash))
                    self.line([toward(start, end, distance) for distance in ends], colour, width)
                else:
                    self._dot(toward(start, end, along), colour, width)
                along += dash + gap
            along -= length


class Pen(Nib):
    """Draws smoothly on a clear layer, with lengths in `unit` pixels."""

    def __init__(
        self, width: int, height: int, unit: float = 1, origin: Pixel = (0, 0), zoom: int = 3
    ) -> None:
        # Whatever is drawn is opaque, so the layer is premultiplied as it stands. That mode
        # reduces without two conversions of the large image.
        super().__init__(Image.new("RGBa", (width * zoom, height * zoom)), zoom * unit, origin)
        self._zoom = zoom

    def finished(self) -> Image.Image:
        return self._image.reduce(self._zoom).convert("RGBA")


def toward(start: Pixel, end: Pixel, distance: float, aside: float = 0) -> Pixel:
    """The point so far from the start toward the end, and so far to the right of that line."""
    length = math.dist(start, end) or 1
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    return start[0] + dx * distance - dy * aside, start[1] + dy * distance + dx * aside
