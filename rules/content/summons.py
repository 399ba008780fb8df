"""The SRD's creatures by type, for what summons them or takes their shape."""

from functools import cache

from rules.content.records import records
from rules.names import fold


def creature_named(typed: str, types: tuple[str, ...]) -> str | None:
    """The creature of these types that a word names, in the singular or the plural."""
    wanted = fold(typed).replace("wolves", "wolf")
    return next((kind for kind in creatures_of(types) if wanted in _forms(fold(kind))), None)


def _forms(word: str) -> tuple[str, ...]:
    return word, f"{word}s", f"{word}es"


@cache
def creatures_of(types: tuple[str, ...]) -> dict[str, float]:
    """The challenge ratings of the SRD's creatures of these types, by lower-case name."""
    fitting = (raw for raw in records("monsters") if raw["type"] in types)
    return {raw["name"].lower(): raw["challenge_rating"] for raw in fitting}
