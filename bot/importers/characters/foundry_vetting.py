"""Whether an activity's fields are the whole truth of when its dice are rolled, and for whom.

Foundry has a button for each roll, and leaves it to the player to know when to press it. Only the
words say that, so where they hint at more than a plain use, the fields are not played.
"""

import re
from collections import Counter
from typing import get_args

from bot.importers.characters.foundry_details import Use
from rules.content.prose.homebrew.wording import sentences_of
from rules.packs.values import CreatureType

_DICE = re.compile(r"\b\d+d\d+")
_LANDS = re.compile(r"\d+d\d+|\d \w+ damage|regains? \d|(?:makes?|succeed on) an? [\w ]{0,16}save")
_GROWTH = re.compile(r"\bincreases?\b|\bslot\b")
_NO_MOMENT = re.compile(
    r"(?:until|before) the \w+ of \w+ next turn|on your turn|when you (?:use|take the|drink|cast)"
    r"|end of each of (?:its|their) turns,? (?=.*save)|repeats? .*"
)
_LATER = re.compile(
    r"\b(?:turns?|whenever|(?:each|next|first) time|while|when (?:you|an?|it)|extra|hit by|later"
    r"|that creature must|enters?)\b"
)
_PROVISO = re.compile(r"\baction\b.*\b(?:if|when|while) you are\b|\bonly (?:if|when|while)\b")
_ONLY_SOME = re.compile(rf"\b(?:{'|'.join(get_args(CreatureType))})s?\b(?! (?:damage|energy))")


def is_plain(use: Use, text: str) -> bool:
    landing = [s.words for s in sentences_of(text) if _LANDS.search(s.words)]
    landing = [words for words in landing if not _GROWTH.search(words)]
    if any(_LATER.search(_NO_MOMENT.sub("", s)) or _ONLY_SOME.search(s) for s in landing):
        return False
    # An importer gathers every die of a description into one roll.
    dice, said = Counter(dice_of(use)), [Counter(_DICE.findall(words)) for words in landing]
    return dice.total() < 2 or not any(said) or any(dice <= each for each in said)


def provisos(text: str) -> str:
    """The sentences that say when an action can be taken, which no field does."""
    return " ".join(each.written for each in sentences_of(text) if _PROVISO.search(each.words))


def dice_of(use: Use) -> list[str]:
    return [dice for roll in use.rolls for dice in _DICE.findall(roll.written)]


def is_unsaid(use: Use, text: str) -> bool:
    """Whether it rolls other dice than the words do."""
    said = _DICE.findall(text)
    return bool(said and dice_of(use)) and dice_of(use)[0] not in said
