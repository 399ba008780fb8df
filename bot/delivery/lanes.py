"""The order in which a fight's letters go, and which of them newer ones make needless."""

from collections.abc import Iterable
from itertools import groupby

from bot.store.outbox import TIMED, Errand, Letter

BOARDS = (Errand.BOARD, Errand.NEW_BOARD)
# These show the fight as it is when they are sent, so one does for any number.
_COALESCED = (*BOARDS, Errand.PANEL, Errand.REFRESH, Errand.PROMPT, Errand.REMINDER)

Batch = list[Letter]
Lane = tuple[int, ...]


def in_lanes(letters: Iterable[Letter]) -> dict[Lane, list[Batch]]:
    """A lane goes in order, and waits for its first batch. No lane waits for another."""
    ordered = sorted(letters, key=lambda letter: (_lane(letter), letter.id))
    return {lane: _batches(letters) for lane, letters in groupby(ordered, key=_lane)}


def _lane(letter: Letter) -> Lane:
    if letter.errand in TIMED:
        return 3, letter.id
    if letter.member is not None:
        # A panel may be tried again for hours, and the round must not wait behind it.
        return 2, letter.member, letter.errand in (Errand.PANEL, Errand.REFRESH)
    return (1 if letter.errand in BOARDS else 0,)


def _batches(lane: Iterable[Letter]) -> list[Batch]:
    batches: dict[object, Batch] = {}
    for letter in lane:
        errand = Errand.BOARD if letter.errand in BOARDS else letter.errand
        key = errand if errand in _COALESCED else letter.id
        batches[key] = [*batches.pop(key, ()), letter]  # it takes the place of the newest
    return list(batches.values())
