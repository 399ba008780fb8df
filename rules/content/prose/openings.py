"""Actions whose first sentences say whom they reach in words of their own.

Each opening is read into the action's aim, and gives back plain words for the scanner to read.
"""

import re
from collections.abc import Callable

from rules.content.prose.aims import IN_A_SPACE, only_in
from rules.content.prose.reading import Reading
from rules.content.prose.words import FEET, SIZE, find
from rules.model import Tag

Opening = Callable[[Reading, re.Match[str]], str]

_TOUCH = 5
_ANYWHERE = 5280  # feet
_OPENINGS: list[tuple[str, Opening]] = []


def read_opening(reading: Reading, text: str) -> str | None:
    for pattern, read in _OPENINGS:
        if said := find(f"^{pattern}", text):
            return read(reading, said) + text[said.end() :]
    return None


def _opening(pattern: str) -> Callable[[Opening], Opening]:
    def register(read: Opening) -> Opening:
        _OPENINGS.append((pattern, read))
        return read

    return register


@_opening(r"one creature charmed by [\w ]{1,30}? (?=takes )")
def _one_it_has_charmed(reading: Reading, said: re.Match[str]) -> str:
    reading.set(range=_ANYWHERE, only=only_in(said[0]), tags=frozenset({Tag.UNSEEN}))
    return "The target "


@_opening(
    rf"one (?:{SIZE} or smaller )?(?:object held or )?creature grappled by [\w ]{{1,30}}? is "
)
def _one_it_holds(reading: Reading, said: re.Match[str]) -> str:
    reading.set(reach=_TOUCH, only=only_in(said[0]))
    return "The target is "


@_opening(
    rf"(?:an?|one) (?:{SIZE} or smaller )?creature (?:that(?:'s| is) (?:already )?)?grappled by "
    r"[\w ]{1,30}? (?=takes |must )"
)
def _hurts_one_it_holds(reading: Reading, said: re.Match[str]) -> str:
    reading.set(reach=_TOUCH, only=only_in(said[0]))
    return "The target "


@_opening(rf"[\w ]{{1,30}} engulfs an? (?:{SIZE} or smaller )?creature grappled by it\. ")
def _engulfs_one_it_holds(reading: Reading, said: re.Match[str]) -> str:
    reading.set(reach=_TOUCH, only=only_in(said[0]))
    return "The target is engulfed. "


@_opening(
    rf"[\w ]{{1,30}} swallows an? (?:{SIZE} or smaller )?(?:target|creature) it is grappling\. "
)
def _swallows_one_it_holds(reading: Reading, said: re.Match[str]) -> str:
    reading.set(reach=_TOUCH, only=only_in(said[0]))
    return "The target is swallowed. "


@_opening(
    rf"[\w ]{{1,30}} moves up to its speed\. while doing so, it can enter ({SIZE} or smaller) "
    r"creatures' spaces\. whenever [\w ]{1,30} enters a creature's space, "
    r"(the creature [^.]{1,60})\. on a successful save, [^.]{1,100} (?:pushed|sidestep) "
    r"[^.]{1,60}\. "
    r"a creature that chooses not [^.]{1,80}\. "
    r"on a failed save, [\w ]{1,30} enters the creature's space, and "
)
def _flows_over(reading: Reading, said: re.Match[str]) -> str:
    tags = frozenset({Tag.DASH})
    reading.set(reach=_TOUCH, targets=IN_A_SPACE, only=only_in(said[1]), tags=tags)
    return f"{said[2]}. On a failed save, "


@_opening(
    rf"if [\w ]{{1,30}} jumps at least {FEET} as part of its movement, it can then use this action "
    r"to land on its feet in a space that contains one or more other creatures\. each of those "
    r"creatures "
)
def _lands_on(reading: Reading, said: re.Match[str]) -> str:
    reading.set(reach=_TOUCH, targets=IN_A_SPACE, run_up=int(said[1]), script="leap")
    return "The target "


@_opening(
    rf"(?:[^.\d]{{1,140}}\. )?[\w' -]{{1,40}}? (?:moves|flies|swims) up to (?:{FEET}|its speed) "
    r"in (?:a )?straight "
    r"line and can move through (?:the )?"
    rf"space of any (?P<who>(?:{SIZE} or smaller )?creature)(?: without provoking opportunity "
    r"attacks)?\. "
    r"(?:this movement doesn't provoke opportunity attacks\. )?(?:the )?first time [\w -]{1,40} "
    r"enters a "
    r"creature's space "
    r"during this move,? (?:that |the )?(?:creature|target) "
)
def _barrels_through(reading: Reading, said: re.Match[str]) -> str:
    tags = frozenset({Tag.DASH})
    reading.set(reach=_TOUCH, targets=IN_A_SPACE, only=only_in(said["who"]), tags=tags)
    return "The target "
