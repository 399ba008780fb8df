"""A round under way, as plain data that can be stored between any two steps."""

from collections.abc import Mapping
from dataclasses import field
from enum import StrEnum
from typing import Literal

from rules.grid import Point, Space, Stride
from rules.model.actions import Action
from rules.model.frozen import frozen
from rules.model.orders import Deed, Move, Order
from rules.model.roll_modifiers import RollModifier
from rules.terms import Cost


@frozen
class Override:
    """The GM's word on a creature's next action."""

    d20: int | None = None
    damage: int | None = None
    result: Literal["hit", "miss", "crit", "saved", "failed"] | None = None


@frozen
class Intent:
    """What is left of one creature's order in the wave being resolved."""

    order: Order
    deeds: tuple[Deed, ...]
    move: Move | None  # None: it goes only where its deeds take it
    paid: frozenset[int] = frozenset()  # the groups of deeds already paid for
    clock: int = 0  # the moment of its last step
    waited: int = 0  # steps that it has missed since then, for want of a way
    route: tuple[Stride, ...] = ()
    quarry: int | None = None  # whom the route leads to
    quarry_at: Space | None = None  # and where they stood when it was planned
    planned_under: int = 0  # and how many effects it had itself
    trail: tuple[Point, ...] = ()  # squares passed and not yet reported
    after: frozenset[int] = frozenset()  # the GM holds it until these have acted
    stalled: bool = False  # W8: it acts once an effect that has cost it a turn is over
    waiting: bool = False  # W8: it could act, and has let others move for the sake of a set-up
    wary: bool = False  # W9: the bot chose its target, so it takes no step that provokes
    at_risk: frozenset[int] = frozenset()  # W8: the friends whom its areas may catch
    reacting: bool = False  # S2: it is a Ready that has been set off
    override: Override | None = None


@frozen
class RuledStep:
    """What one of a ruling's buttons did. With no payload, the action's text was narrated."""

    action: Action
    targets: tuple[int, ...] = ()


@frozen
class Ruling:
    """Something that the bot cannot settle, waiting for the GM."""

    creature: int
    title: str
    text: str
    targets: tuple[int, ...] = ()
    dc: int | None = None
    casting: int | None = None
    modifiers: tuple[RollModifier, ...] = ()  # of its order, for an attack that the GM calls for
    improvised: Cost | None = None  # it is an order's free text, which took this
    level: int | None = None  # it is about a spell, cast at this level
    area: bool = False  # its targets are all whom an area caught, if that is no one
    steps: tuple[RuledStep, ...] = ()  # the GM's answer so far


@frozen
class RuledAttack:
    """An attack that the GM has called for, or any step of a ruling that is remembered."""

    action: Action
    targets: tuple[int, ...]
    rulings: tuple[Ruling, ...]  # its own, and those behind that, set aside until it is made


class Stage(StrEnum):
    MOMENT = "moment"  # look at the wave, and put what happens next on the agenda
    ACT = "act"  # more than one creature: a tie
    STRIDE = "stride"  # all who are moving take their next step
    ESCAPE = "escape"  # W3: the winner of a contest finishes its move
    READIES = "readies"  # S2: those that have been set off go before all else
    RULED_ATTACK = "ruled attack"
    REMEMBERED = "remembered"  # one step of such a ruling
    END_WAVE = "end wave"
    CLOSE = "close"  # one creature's end of the round
    END_ROUND = "end round"
    OPEN = "open"  # one creature's start of the round
    BEGIN_ROUND = "begin round"


@frozen
class Step:
    stage: Stage
    creatures: tuple[int, ...] = ()
    whole: bool = False  # W8: an ACT that goes on to the rest of the order
    attack: RuledAttack | None = None


class Names(StrEnum):
    """What a blank names, so that it can be a menu."""

    CREATURES = "creatures"
    ABILITY = "ability"
    CONDITION = "condition"
    ATTACK = "kind of attack"
    COST = "cost"


@frozen
class Blank:
    """A field to fill in with an answer."""

    label: str
    default: str = ""
    required: bool = True
    names: Names | None = None


@frozen
class Option:
    label: str
    blanks: tuple[Blank, ...] = ()


@frozen
class Prompt:
    """A question that the round is waiting on. The GM may answer any."""

    id: int
    text: str
    options: tuple[Option, ...]
    member: int | None = None  # None: only the GM
    key: str = ""  # where the answer goes on the tape; "" for a Ruling
    gist: int = 0  # as in `Taped`
    facts: tuple[str, ...] = ()  # what it would cost, and what bears on the choice
    creature: int | None = None  # whose question it is
    choice: str = ""  # the standing choice that it is asked under, if any


@frozen
class Taped:
    """A roll made or an answer given in a step that is paused, to be used when it runs again."""

    value: int = 0
    natural: int = 0
    text: str = ""
    faces: tuple[int, ...] = ()
    by_label: Mapping[str, int] = field(default_factory=dict)
    gist: int = 0  # a checksum of the question, so that an answer is never put to another


@frozen
class Agenda:
    steps: tuple[Step, ...]
    intents: Mapping[int, Intent] = field(default_factory=dict)
    now: int = 0
    stepping: bool = False  # stop for the GM after each thing that happens
    rulings: tuple[Ruling, ...] = ()
    prompt: Prompt | None = None  # the question that the next step needs
    ahead: tuple[Prompt, ...] = ()  # those that are sure to follow, and so are asked with it
    tape: Mapping[str, Taped] = field(default_factory=dict)
    counts: Mapping[str, int] = field(default_factory=dict)  # of the tape's topics, in steps taken
    salt: int | None = None  # for the dice, from the wave's first question on

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return (self.prompt, *self.ahead) if self.prompt else ()
