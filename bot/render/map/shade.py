"""Dim light, and the darkness that only the GM sees into."""

from PIL import Image

from bot.render.map import palette
from bot.render.map.frame import Frame
from rules.views.types import MapView

_DIM, _DARK = 64, 140  # how opaque


def draw_shade(ground: Image.Image, frame: Frame, view: MapView) -> None:
    if not (view.dim or view.dark):
        return
    squares = (y * view.grid.width + x for y in frame.rows for x in frame.columns)
    depths = bytes(_DARK if view.dark >> i & 1 else _DIM * (view.dim >> i & 1) for i in squares)
    mask = Image.frombytes("L", (len(frame.columns), len(frame.rows)), depths)
    ground.paste(palette.INK, None, mask.resize(ground.size, Image.Resampling.NEAREST))
