"""Views worked out lately. A change's messages ask for the same ones many times over."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from rules.model import Fight

P = ParamSpec("P")
T = TypeVar("T")

_KEPT = 64  # of each kind


class _Same:
    """A fight as a key. It never changes, so nothing worked out from it can go stale."""

    __slots__ = ("fight",)

    def __init__(self, fight: Fight) -> None:
        self.fight = fight

    def __hash__(self) -> int:
        return id(self.fight)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.fight is self.fight


def remembered(view: Callable[Concatenate[Fight, P], T]) -> Callable[Concatenate[Fight, P], T]:
    """For a function whose answer is frozen, and whose other arguments can be hashed."""

    @lru_cache(maxsize=_KEPT)
    def of(same: _Same, *args: Any, **options: Any) -> T:
        return view(same.fight, *args, **options)

    @wraps(view)
    def recent(fight: Fight, /, *args: Any, **options: Any) -> T:
        return of(_Same(fight), *args, **options)

    return recent
