"""The rules of WEGO, with no need of Discord or a database.

The names here are the library's whole public surface. Each is imported when first used, so that
commands which roll no dice do not wait for numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rules.refusals import Refusal

if TYPE_CHECKING:
    from rules.dice import Dice, death_odds, odds, roll, roll_many
    from rules.grid import Cover, Grid, Space, flanks

__all__ = [
    "Cover",
    "Dice",
    "Grid",
    "Refusal",
    "Space",
    "death_odds",
    "flanks",
    "odds",
    "roll",
    "roll_many",
]


if not TYPE_CHECKING:  # a type checker would take every submodule for a product of this

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "grid" if name in ("Cover", "Grid", "Space", "flanks") else "dice"
        found = globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
        return found


def __dir__() -> list[str]:
    return __all__
