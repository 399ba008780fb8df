"""Abilities and their scores, as people write them."""

import re

from rules.model import Ability, Scores
from rules.names import quoted
from rules.packs.values import ABILITIES
from rules.refusals import Refusal, Unreadable

MAX_SCORE = 30


def ability_named(word: str) -> Ability:
    """The ability that a word such as `dex` or `Dexterity` is known to name."""
    return ABILITIES[word[:3].lower()]


def read_scores(text: str) -> Scores:
    """Six scores in the order Str Dex Con Int Wis Cha, such as `16 14 14 10 12 8`."""
    words = re.findall(r"[^\s,;/]+", text)
    if len(words) != len(Ability) or not all(re.fullmatch("[0-9]{1,9}", w) for w in words):
        raise Unreadable(
            f"{quoted(text)} is not six ability scores. "
            "Give Str Dex Con Int Wis Cha, such as 16 14 14 10 12 8."
        )
    return checked_scores([int(word) for word in words])


def checked_scores(values: list[int]) -> Scores:
    for ability, score in zip(Ability, values, strict=True):
        if not 1 <= score <= MAX_SCORE:
            raise Refusal(f"{ability} is {score}. A score runs from 1 to {MAX_SCORE}.")
    return (values[0], values[1], values[2], values[3], values[4], values[5])
