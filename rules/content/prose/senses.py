"""Who must see or hear for a spell or an action to work."""

from rules.content.prose.words import find
from rules.model import Tag

_AIMING = 200  # characters: later ones speak of what follows, and not of choosing the target
_USER_SEES = r"\b(?:you|it|she|he|(?<!if )the \w{1,20}) can see\b"
_TARGET_SEES = r"that can see (?:it|the)\b|if the target can see|who sees|must see and"
_TARGET_HEARS = r"(?:that|target) can hear|able to hear|must see and hear|speak a one-word command"


def senses_in(text: str) -> frozenset[Tag]:
    found = {
        Tag.NEEDS_SIGHT: find(_USER_SEES, text[:_AIMING]),
        Tag.MUST_BE_SEEN: find(_TARGET_SEES, text),
        Tag.MUST_BE_HEARD: find(_TARGET_HEARS, text),
    }
    return frozenset(tag for tag, said in found.items() if said)
