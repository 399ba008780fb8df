"""The battle map as a picture."""

from bot.render.map.picture import draw_map

__all__ = ["draw_map"]
