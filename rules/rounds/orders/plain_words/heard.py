"""What goes into the reader and what comes out, which can be used without loading it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple
from zlib import crc32

from rules.mechanics.scene import Scene
from rules.model import Creature, Draft
from rules.rounds.orders.describing import Describer


class Part(NamedTuple):
    """As much of a message as is for one creature or group."""

    who: str
    words: str
    subject: tuple[int, int] = (0, 0)  # where in the words it is named

    @property
    def is_for_the_rest(self) -> bool:
        """As "the other goblins" and "everyone else" are: for those who have no order yet."""
        named = self.words[: self.subject[1] + len(" else")] if self.subject[1] else ""
        return not {"other", "remaining", "rest", "else"}.isdisjoint(named.lower().split()[-6:])

    @property
    def predicate(self) -> str:
        """The words, less any name that they begin with."""
        start, end = self.subject
        return (self.words if self.words[:start].strip() else self.words[end:]).strip()


class Reading(NamedTuple):
    draft: Draft
    words: str  # as an echo has it

    @property
    def key(self) -> str:
        """Short enough for a button, and changed if the message comes to mean another thing."""
        return f"{crc32(self.words.encode()):08x}"


class Gist(Enum):
    ORDER = auto()  # the one reading is sure
    CHOICE = auto()  # the words were read, but fit several orders or need a yes
    UNREAD = auto()  # any readings are guesses
    ANSWER = auto()
    CHATTER = auto()
    REPEAT = auto()
    WITHDRAW = auto()


@dataclass
class Heard:
    gist: Gist
    readings: list[Reading] = field(default_factory=list)
    text: str = ""  # the answer, or what needs a yes
    remarks: list[str] = field(default_factory=list)


def standing_order(scene: Scene, creature: Creature) -> str:
    if order := creature.order or creature.readied:
        return f"{creature.name}'s order still stands: {Describer(scene).order(creature, order)}"
    return f"{creature.name} has no order yet."
