"""What a word or a phrase can stand for."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from rules.rounds.orders.plain_words.referring import Reference


class Role(StrEnum):
    # What joins clauses.
    STOP = auto()
    COMMA = auto()
    AND = auto()
    THEN = auto()
    AFTER = auto()
    BUT = auto()
    OR = auto()
    ELSE = auto()
    IF = auto()
    NOT = auto()
    FIX = auto()  # what follows corrects what came before
    # What a clause is.
    MUSING = auto()  # it is about another time, or only a wish
    CHAT = auto()
    BE = auto()
    ALSO = auto()
    AGAIN = auto()
    READY = auto()
    # Small words.
    SELF = auto()  # as a subject
    DET = auto()
    PREP = auto()
    PRONOUN = auto()
    FILLER = auto()
    # What is done.
    CAST = auto()
    VERB = auto()
    ACTION = auto()
    OPTION = auto()
    MANNER = auto()
    MODIFIER = auto()
    FIELD = auto()  # of the Draft, and its value
    SLOT = auto()
    PRICE = auto()
    COUNTED = auto()  # a level, charges or parries, which a number goes with
    WAY = auto()  # a move that goes somewhere
    MOVE = auto()  # one that is whole as it is
    # To whom, and where.
    NAME = auto()
    SOMEONE = auto()
    TRAIT = auto()
    REFERENCE = auto()
    SQUARE = auto()
    NUMBER = auto()
    ORDINAL = auto()
    TIMES = auto()  # "x2"
    # The rest.
    COLOUR = auto()  # known to change nothing: a grin, a shoulder
    STUNT = auto()  # known to need the GM
    LACKED = auto()  # a spell, weapon or item that the creature does not have
    WORD = auto()  # unknown


class Meaning(NamedTuple):
    role: Role
    value: str = ""
    names: tuple[str, ...] = ()  # of the actions, options or creatures that it could be
    weak: bool = False  # it may be an ordinary word, and counts only where a name would stand


@dataclass(frozen=True)
class Token:
    role: Role
    key: str  # its words, folded and run together
    start: int
    end: int
    value: str = ""
    names: tuple[str, ...] = ()
    weak: bool = False
    ending: str = ""  # "s", "ing", "ed" or "'s"
    reference: "Reference | None" = None


UNREAD = (Role.WORD, Role.COLOUR, Role.STUNT, Role.LACKED)
PLACES = (Role.REFERENCE, Role.SQUARE)
HEADS = (Role.VERB, Role.ACTION, Role.OPTION, Role.WAY, Role.MOVE, Role.CAST)
