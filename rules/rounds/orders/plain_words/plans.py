"""What the words say, before it is known what the creature can make of it."""

from dataclasses import dataclass, field
from typing import Any

from rules.model import Draft
from rules.rounds.orders.plain_words.referring import Reference

BLOWS = ("attack", "melee", "cut", "throw", "shoot", "blast")  # the verbs that mean harm


@dataclass(eq=False)
class Step:
    """One thing to do: "hit", "with my sword", "goblin 1"."""

    verb: str = ""
    actions: tuple[str, ...] = ()  # whichever of these was meant
    targets: list[Reference] = field(default_factory=list)
    square: str = ""
    slot: str = ""  # "bonus", "offhand", "legendary" or "lair", if it was said
    amount: int = 0  # a number that it may take: "heal Bo for 5"
    firm: bool = True  # and not a mere mention, as of a blade
    strange: bool = False  # it is done to or with something unknown
    unknown: str = ""  # the word for that
    ordinary: bool = False  # it was named by a word that is also plain English
    by_a_thing: bool = False  # "a cold hand claws at it"
    span: tuple[int, int] = (0, 0)  # of its clause

    @property
    def is_aimed(self) -> bool:
        return bool(self.targets or self.square)

    @property
    def is_legendary(self) -> bool:
        return self.slot in ("legendary", "lair")

    @property
    def is_bare(self) -> bool:
        return not (self.verb or self.actions)


@dataclass
class Going:
    way: str
    whom: list[Reference] = field(default_factory=list)
    square: str = ""
    after: int = 0  # how many steps were told before it
    whole: bool = False  # the way is all of it, as "take cover" is


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    going: Going | None = None
    using: list[str] = field(default_factory=list)
    fallback: list[Reference | Step | str] = field(default_factory=list)
    when: str = ""
    fields: dict[str, Any] = field(default_factory=dict)  # of the Draft
    charges: int | None = None
    base: Draft = field(default_factory=Draft)  # what it keeps of the order that it amends
    denied: set[str] = field(default_factory=set)  # actions and options
    spared: set[int] = field(default_factory=set)
    mentions: list[tuple[int, Reference]] = field(default_factory=list)  # each with its place
    strays: list[Reference] = field(
        default_factory=list
    )  # enemies to whom something unread is done
    hints: list[Step] = field(default_factory=list)  # what may have been meant, or was half read
    rest: list[tuple[int, int]] = field(default_factory=list)  # for the GM
    remarks: list[str] = field(default_factory=list)
    reactions: list[str] = field(default_factory=list)  # remarks that these need no order
    adds: bool = False  # "also"
    follows: bool = False  # "and then"
    again: bool = False
    only_once: bool = False  # "one claw"
    refers_back: bool = False  # it has an "it" or a "him"
    retaliates: bool = False  # "hit it back"
    unresolved: bool = False  # some unknown word stands where a target could
    doubtful: bool = False  # it is a guess at best
    attempted: bool = False  # something was meant to be done, whether or not it was read

    @property
    def does_something(self) -> bool:
        moves = self.going is not None or self.base.move
        return bool(self.steps or moves or self.fields.get("parry") or self.base.note)

    @property
    def says_something(self) -> bool:
        return bool(self.does_something or self.using or self.fields or self.fallback or self.when)
