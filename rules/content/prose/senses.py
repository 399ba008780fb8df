"""Who must see or hear for a spell or an action to work."""

from functools import lru_cache
from typing import NamedTuple

from rules.content.prose.words import find

_AIMING = 200  # characters: later ones speak of what follows, and not of choosing the target


class Senses(NamedTuple):
    user_sees: bool
    target_sees: bool
    target_hears: bool


@lru_cache(maxsize=1024)
def read_senses(text: str) -> Senses:
    return Senses(
        user_sees=bool(find(r"\b(?:you|it|she|he|(?<!if )the \w{1,20}) can see\b", text[:_AIMING])),
        target_sees=bool(
            find(r"that can see (?:it|the)\b|if the target can see|who sees|must see and", text)
        ),
        target_hears=bool(
            find(r"(?:that|target) can hear|must see and hear|speak a one-word command", text)
        ),
    )
