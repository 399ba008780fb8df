"""Pictures drawn lately. A round shows the same one on every edit of the board and every panel."""

import threading

from cachetools import LRUCache, cached

from bot.render.map.picture import draw_map
from rules.model import evolve
from rules.views.types import MapView, Status

_MOST_BYTES = 64 * 2**20


def _as_drawn(view: MapView, backdrop: bytes | None, *, whole: bool = False) -> object:
    """All that decides the picture, which does not show who has declared, or what."""
    tokens = tuple(evolve(token, status=Status.NONE, order=None) for token in view.tokens)
    return evolve(view, tokens=tokens), backdrop and hash(backdrop), whole


@cached(LRUCache(_MOST_BYTES, getsizeof=len), key=_as_drawn, condition=threading.Condition())
def recent_map(view: MapView, backdrop: bytes | None, *, whole: bool = False) -> bytes:
    return draw_map(view, backdrop, whole=whole)
