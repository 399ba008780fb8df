"""The order in which a fight's letters go, and which of them newer ones make needless."""

from collections.abc import Iterable
from itertools import groupby

from bot.store.outbox import PATIENT, TIMED, Errand, Letter

BOARDS = (Errand.BOARD, Errand.NEW_BOARD, Errand.TICK)
PANELS = (Errand.PANEL, Errand.REFRESH, Errand.ECHO)
# These show the fight as it is when they are sent, so one of a kind does for any number.
_KINDS = (BOARDS, PANELS, (Errand.PROMPT,), (Errand.REMINDER,))

#: Letters that are carried out as one. The first says what is done, and when.
Batch = list[Letter]
Lane = tuple[int, ...]


def in_lanes(letters: Iterable[Letter]) -> dict[Lane, list[Batch]]:
    """A lane goes in order, and waits for its first batch. No lane waits for another."""
    ordered = sorted(letters, key=lambda letter: (_lane(letter), letter.id))
    return {lane: _batches(letters) for lane, letters in groupby(ordered, key=_lane)}


def may_wait(batch: Batch) -> float:
    """At Discord's limit, for how many seconds it lets later requests go ahead."""
    if batch[0].errand is Errand.PANEL:
        return 5
    return 30 if batch[0].errand in (*BOARDS, *PANELS) else 0


def _lane(letter: Letter) -> Lane:
    if letter.errand in TIMED:
        return 3, letter.id
    if letter.member is not None:
        # A panel may be tried again for hours, and the round must not wait behind it.
        return 2, letter.member, letter.errand in PANELS
    return (1 if letter.errand in BOARDS else 0,)


def _batches(lane: Iterable[Letter]) -> list[Batch]:
    batches: dict[object, Batch] = {}
    for letter in lane:
        key = next((kind for kind in _KINDS if letter.errand in kind), letter.id)
        batches[key] = [*batches.pop(key, ()), letter]  # it takes the place of the newest
    return [sorted(batch, key=_precedence) for batch in batches.values()]


def _precedence(letter: Letter) -> tuple[int, int]:
    """The oldest leads, since it may have been tried. But each patient one starts the wait anew."""
    if letter.errand in PATIENT:
        return 2, -letter.id
    return letter.errand is Errand.REFRESH, letter.id
