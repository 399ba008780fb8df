"""A monster's senses and light, and who must see or hear for an action to work."""

import re

from rules.content.prose.words import find
from rules.grid.light import Glow
from rules.model import Senses, Tag, Trait

_AIMING = 200  # characters: later ones speak of what follows, and not of choosing the target
_USER_SEES = r"\b(?:you|it|she|he|(?<!if )the \w{1,20}) can see\b"
_TARGET_SEES = r"(?:that|and) can see (?:it|the)\b|if the target can see|who sees|must see and"
_TARGET_HEARS = r"(?:that|target) can hear|able to hear|must see and hear|speak a one-word command"


def senses_in(text: str) -> frozenset[Tag]:
    found = {
        Tag.NEEDS_SIGHT: find(_USER_SEES, text[:_AIMING]),
        Tag.MUST_BE_SEEN: find(_TARGET_SEES, text),
        Tag.MUST_BE_HEARD: find(_TARGET_HEARS, text),
    }
    return frozenset(tag for tag, said in found.items() if said)


def reach_of(sense: str, senses: str) -> int:
    """In feet, from a stat block's line."""
    return max(map(int, re.findall(rf"(?i){sense}:? (\d{{1,3}})", senses)), default=0)


def senses_of(senses: str) -> Senses:
    dark, true, tremor = (
        reach_of(s, senses) for s in ("dark ?vision", "true ?sight", "tremor ?sense")
    )
    return Senses(dark, true, tremor, dark if find("magical darkness", senses) else 0)


def glow_of(trait: Trait) -> Glow | None:
    """Of Illumination. A light that can be varied is at its brightest."""
    shed = find(r"sheds bright light in a (?:\d+\W+to )?(\d{1,3})\W+f", trait.text)
    if not (shed and trait.key in ("illumination", "variable illumination")):
        return None
    more = find(r"dim light (?:for|in) an (?:additional|extra) (\d{1,3})", trait.text)
    return Glow(int(shed[1]), int((more or shed)[1]))
