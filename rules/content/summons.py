"""The SRD's creatures by type, for what summons them or takes their shape."""

from functools import cache

from rules.content.monsters import challenge_ratings, former_names
from rules.names import fold
from rules.terms import Edition


def creature_named(
    typed: str, types: tuple[str, ...], edition: Edition = Edition.E2014
) -> str | None:
    """The creature of these types that a word names, in the singular or the plural."""
    wanted = fold(typed).replace("wolves", "wolf")
    kinds = creatures_of(types, edition)
    return next((kind for kind in kinds if wanted in _forms(fold(kind))), None)


def _forms(word: str) -> tuple[str, ...]:
    return word, f"{word}s", f"{word}es"


@cache
def creatures_of(types: tuple[str, ...], edition: Edition = Edition.E2014) -> dict[str, float]:
    """The challenge ratings of the SRD's creatures of these types, by lower-case name."""
    ratings = challenge_ratings(types, edition)
    former = {old: ratings[new] for old, new in former_names(edition).items() if new in ratings}
    return {name.lower(): cr for name, cr in (ratings | former).items()}
