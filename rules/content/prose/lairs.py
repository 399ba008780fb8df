"""What lair actions say differently from other actions, before and after those are read."""

import re
from dataclasses import replace

from rules.content.prose.words import FEET, find
from rules.model import Action, Aim, Cost, Tag, Trait

_ACROSS_THE_LAIR = 120  # feet, where none are given
_NEXT_ROUND = r"until initiative count 20 (?:on|of) the (?:next|following) round"
_ELSEWHERE = r"\b(?:point|surface|pool|spot)s?\b"


def in_usual_words(entry: Trait) -> Trait:
    return replace(entry, text=re.sub(_NEXT_ROUND, "until the end of its next turn", entry.text))


def as_lair_action(action: Action) -> Action:
    """It happens where it is aimed, and not round its creature, unless it says so."""
    text, tags = action.text, action.tags | {Tag.LAIR}
    if action.area and find(r"creature[^.]{0,40} on the ground", text):
        tags |= {Tag.GROUND}
    aimed = find(_ELSEWHERE, text) if action.area else action.aim is Aim.ENEMY and not action.reach
    if aimed and not action.range:
        stated = find(rf"can see within {FEET}", text)
        action = replace(action, range=int(stated[1]) if stated else _ACROSS_THE_LAIR)
    return replace(action, cost=Cost.FREE, tags=tags)
