"""The order in which a fight's letters go, and which of them newer ones make needless."""

from collections.abc import Iterable
from itertools import groupby

from bot.store.outbox import TIMED, Errand, Letter

BOARDS = (Errand.BOARD, Errand.NEW_BOARD)
# These show the fight as it is when they are sent, so one does for any number.
_COALESCED = (*BOARDS, Errand.PANEL, Errand.PROMPT, Errand.REMINDER)

Batch = list[Letter]


def in_lanes(letters: Iterable[Letter]) -> list[list[Batch]]:
    """A lane goes in order, and waits for its first batch. No lane waits for another."""
    ordered = sorted(letters, key=lambda letter: (_lane(letter), letter.id))
    return [_batches(lane) for _, lane in groupby(ordered, key=_lane)]


def _lane(letter: Letter) -> tuple[int, int]:
    if letter.errand in TIMED:
        return 3, letter.id
    if letter.member is not None:
        return 2, letter.member
    return (1 if letter.errand in BOARDS else 0), 0


def _batches(lane: Iterable[Letter]) -> list[Batch]:
    batches: dict[object, Batch] = {}
    for letter in lane:
        errand = Errand.BOARD if letter.errand in BOARDS else letter.errand
        key = errand if errand in _COALESCED else letter.id
        batches[key] = [*batches.pop(key, ()), letter]  # it takes the place of the newest
    return list(batches.values())
