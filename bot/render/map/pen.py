"""Smooth shapes. Pillow does not antialias, so they are drawn large and then reduced."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.render.map.frame import Pixel
from bot.render.map.palette import Colour


class Pen:
    """Draws on a clear layer. Lengths are in `unit` pixels, and places count from `origin`."""

    def __init__(
        self, width: int, height: int, unit: float = 1, origin: Pixel = (0, 0), zoom: int = 3
    ) -> None:
        self._zoom, self._scale, self._origin = zoom, zoom * unit, origin
        # Whatever is drawn is opaque, so the layer is premultiplied as it stands. That mode
        # reduces without two conversions of the large image.
        self._layer = Image.new("RGBa", (width * zoom, height * zoom))
        self._draw = ImageDraw.Draw(self._layer)

    def finished(self) -> Image.Image:
        return self._layer.reduce(self._zoom).convert("RGBA")

    def _place(self, point: Pixel) -> Pixel:
        x, y = point[0] - self._origin[0], point[1] - self._origin[1]
        return x * self._scale, y * self._scale

    def disc(self, centre: Pixel, radius: float, colour: Colour) -> None:
        self._draw.circle(self._place(centre), radius * self._scale, (*colour, 255))

    def polygon(
        self, points: Sequence[Pixel], colour: Colour, rim: Colour | None = None, width: float = 0
    ) -> None:
        self._draw.polygon([self._place(point) for point in points], (*colour, 255))
        if rim:
            self.line([*points, points[0]], rim, width)

    def line(self, points: Sequence[Pixel], colour: Colour, width: float) -> None:
        """With round ends and joints."""
        places = [self._place(point) for point in points]
        self._draw.line(places, (*colour, 255), max(1, round(width * self._scale)))
        for point in points:
            self.disc(point, max(0, width / 2 - 0.5 / self._scale), colour)

    def dashes(
        self, points: Sequence[Pixel], colour: Colour, width: float, dash: float, gap: float
    ) -> None:
        """Dashes of no length are dots."""
        along = 0.0
        for start, end in pairwise(points):
            length = math.dist(start, end)
            while along < length:
                ends = (along, min(length, along + dash))
                self.line([toward(start, end, distance) for distance in ends], colour, width)
                along += dash + gap
            along -= length


def toward(start: Pixel, end: Pixel, distance: float, aside: float = 0) -> Pixel:
    """The point so far from the start toward the end, and so far to the right of that line."""
    length = math.dist(start, end) or 1
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    return start[0] + dx * distance - dy * aside, start[1] + dy * distance + dx * aside
