"""Something that happens when something else does, at a price or for free."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.packs.outcomes import Outcome
from rules.packs.predicates import Conditional, Other
from rules.packs.values import AbilityName, Amount, Feet, Fixed, Name, Some, Text, Title

MAX_DEPTH = 16  # of triggers that set each other off
#: How often triggers can land in one command: so many times, and more for each creature.
MAX_LANDINGS, LANDINGS_EACH = 1000, 50


class Cause(StrEnum):
    """What its bearer does, or what befalls it. The other creature is the trigger's target."""

    WOULD_ATTACK = "would attack"
    HITS = "hits"
    MISSES = "misses"
    ATTACKS = "attacks"
    FELLS = "fells"
    ACTS = "acts"
    MOVES = "moves"
    WOULD_BE_HIT = "would be hit"
    IS_HIT = "is hit"
    IS_MISSED = "is missed"
    WOULD_TAKE_DAMAGE = "would take damage"
    TAKES_DAMAGE = "takes damage"
    WOULD_DROP = "would drop"
    DIES = "dies"
    CHANGES = "gains a condition"
    ROLLS = "rolls"
    FAILS = "fails a roll"
    ANOTHER_SUCCEEDS = "another succeeds"
    ANOTHER_FAILS = "another fails"
    FORCES_SAVE = "forces a save"
    ANOTHER_WOULD_ATTACK = "another would attack"
    ANOTHER_ATTACKS = "another attacks"
    TURN_STARTS = "turn starts"
    TURN_ENDS = "turn ends"
    ENDS = "ends"
    JOINS = "joins a fight"
    RESTS = "rests"
    LONG_RESTS = "takes a long rest"


_ROLLED = {Cause.ROLLS, Cause.FAILS, Cause.ANOTHER_SUCCEEDS, Cause.ANOTHER_FAILS}
_NEEDS = {
    "ac": {Cause.WOULD_BE_HIT},
    "edge": {Cause.WOULD_ATTACK, Cause.ANOTHER_WOULD_ATTACK, Cause.FORCES_SAVE},
    "add": _ROLLED,
    "reroll": _ROLLED,
    "becomes": {Cause.FAILS},
    "refunded": {Cause.FAILS},
    "succeeds": {Cause.FAILS, Cause.ANOTHER_FAILS},
    "repeats": {Cause.ATTACKS, Cause.MISSES},
    "halve": {Cause.WOULD_TAKE_DAMAGE},
    "reduce": {Cause.WOULD_TAKE_DAMAGE},
    "endures": {Cause.WOULD_DROP},
}
_DEEDS = (
    *_NEEDS,
    "also",
    "ends",
    "save_ends",
    "strikes",
    "casts",
    "loses",
    "regains",
    "note",
    "tell",
)


class Paid(Conditional):
    pool: Title | None = None
    """The counter that pays for it. Unless stated, its entry's own `uses`."""
    price: Fixed | None = None
    """Of that counter. Unless stated, one."""


class Trigger(Paid, Outcome):
    on: Cause
    cost: Literal["free", "reaction", "bonus action"] = "free"
    once: bool = False
    """Once a turn."""
    d20: Annotated[int, Field(ge=2, le=20)] | None = None
    """It goes off only if a d20 shows this or more."""
    group: Name | None = None
    """Only one trigger of a group is used on one attack or, with `once`, in one turn."""
    each_time: bool = False
    """An order that names its entry uses it each time, and not only the first."""
    within: Feet | None = None
    """Its outcome lands on everyone else so near to its bearer, and not on the other creature."""
    around: Literal["self", "other", "leaps"] = "self"
    """With `other`, on that creature and all so near to it. If it `leaps`, on one of the rest."""
    among: Other | None = None
    """Which of those."""
    edge: Literal["advantage", "disadvantage"] | None = None
    """On the roll that is about to be made."""
    ac: Fixed | None = None
    """Added against this attack. It is offered only if that would turn the hit."""
    add: Amount | None = None
    """Added to the roll. On a failure or a success, it is offered only if that could matter."""
    reroll: bool | Literal["one die", "advantage"] = False
    """As it was first rolled, or else in this way."""
    succeeds: bool = False
    """A miss hits or a save succeeds. The die of a check becomes a 20."""
    becomes: Annotated[int, Field(ge=1, le=20)] | None = None
    """The d20 counts as showing this."""
    refunded: bool = False
    """If the roll still fails, its price comes back."""
    halve: bool = False
    reduce: Amount | None = None
    endures: bool = False
    """Its bearer stays at 1 HP: with a `save`, only if that succeeds."""
    plus_damage: bool = False
    """The damage is added to the DC of that save."""
    strikes: bool | Name = False
    """Its bearer makes a melee attack on the other, its best or this one, and adds `damage`."""
    repeats: bool = False
    """Its bearer makes the same attack again, at another if that one is down, and adds `damage`."""
    casts: bool = False
    """In a spell: its bearer casts it, as a reaction."""
    loses: Literal["turn", "action"] | None = None
    """What its bearer loses."""
    regains: Fixed | None = None
    """So much of `pool` comes back. A `price`, if stated, is paid from its entry's own `uses`."""
    ends: bool = False
    """Its condition ends."""
    save_ends: AbilityName | None = None
    """Its condition ends on another save. The outcome lands only if that fails."""
    advantage: bool = False
    """On that save."""
    also: Some[Outcome] = ()
    """Further outcomes, in order."""
    tell: Text = ""
    """For the story, after its bearer's name: "explodes"."""
    label: Title | None = None
    """What the story calls it, if not by its entry's title."""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for field, causes in _NEEDS.items():
            if getattr(self, field) and self.on not in causes:
                raise ValueError(f"`{field}` does not go with “{self.on}”")
        if not self.lands_something and not any(getattr(self, name) for name in _DEEDS):
            raise ValueError("it does nothing: give `damage`, `effects`, `ruling` or the like")
        if (self.among or self.around != "self") and self.within is None:
            raise ValueError(f"`{'among' if self.among else 'around'}` needs `within`")
        return self
