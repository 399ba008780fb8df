"""Stored values that cannot be read, and who can put each kind right."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pydantic import ValidationError

from rules.refusals import Refusal

# The last two come of a time that is out of range.
_GARBLED = (
    *(zlib.error, ValueError, LookupError, TypeError, AttributeError),
    *(ArithmeticError, OSError),
)


class Thing(NamedTuple):
    subject: str  # {} is its name
    remedy: str
    name: str = ""

    def called(self, name: str) -> "Thing":
        return Thing(self.subject.replace("{}", name), self.remedy.replace("{}", name), name)


ANYTHING = Thing("Something that this needs", "Tell whoever runs the bot.")
FIGHT = Thing(
    "The fight's saved state",
    "In its channel, the GM can go back a step with /undo, or free its characters with /fight end.",
)
ENDED_FIGHT = Thing("The record of a fight that is over", "Nothing else depends on it.")
SETTINGS = Thing(
    "The record of the campaign's settings",
    "A GM can go back to the usual ones with /campaign settings on:all, and then choose again.",
)
BUILD = Thing(
    "The sheet of {}",
    "Its player or the GM can use /character delete, and then make or import it again.",
)
VITALS = Thing(
    "The record of {}'s wounds and what is spent",
    'Its player or the GM can start it afresh with /rest kind:long who:"{}".',
)
ENTRY = Thing("The homebrew entry {}", "The GM can replace it with /homebrew add or import.")
MONSTER = Thing("The homebrew monster {}", "The GM can replace it with /fight import.")
SAVED_FIGHT = Thing(
    "The saved fight {}", "The GM can replace it with /fight save, or use /fight delete."
)
BACKDROP = Thing("The map's picture", "The map is drawn without it until the GM uses /map picture.")
UNDO_STEP = Thing("A step that was kept for /undo", "It is passed over.")
LOG_ENTRY = Thing("A part of the fight's log", "The rest can be read.")
LETTER = Thing("A message that was still to be sent", "/fight log has what happened.")
AWARD = Thing("The record of an XP award", "The character's total is kept apart from it.")


class Damaged(Refusal):
    """A stored value cannot be read. `cause` may name a secret, so it is for the admin alone."""

    def __init__(self, cause: str, thing: Thing = ANYTHING, *, newer: bool = False) -> None:
        super().__init__(
            f"{thing.subject} was saved by a newer release of WEGO. "
            "Ask whoever runs the bot to upgrade."
            if newer
            else f"{thing.subject} is damaged. {thing.remedy}"
        )
        self.cause = cause
        self.thing = thing
        self.newer = newer


@contextmanager
def noticing(thing: Thing = ANYTHING) -> Iterator[None]:
    """Whatever goes wrong while stored bytes are read is put down to the bytes."""
    try:
        yield
    except Damaged as damage:
        if damage.thing is not ANYTHING:
            raise
        raise Damaged(damage.cause, thing, newer=damage.newer) from damage.__cause__
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = ".".join(map(str, fault["loc"])) or "its JSON"
        unknown = fault["type"].startswith(("extra", "unexpected"))
        problem = "is a field that this release does not know" if unknown else "is not valid"
        raise Damaged(f"{place} {problem}", thing) from error
    except Refusal as refusal:
        raise Damaged(str(refusal).rstrip("."), thing) from refusal
    except _GARBLED as error:
        raise Damaged("it is garbled or cut short", thing) from error
