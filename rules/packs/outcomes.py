"""What an action, a spell or a trigger does to those whom it reaches."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.grid import Shape
from rules.packs.values import (
    AbilityName,
    Amount,
    Count,
    CreatureType,
    Damage,
    Data,
    Feet,
    Fixed,
    Name,
    Number,
    SizeName,
    Some,
    Text,
    Time,
    or_short,
)
from rules.terms import Aim, Tag, Until

MAX_AREA = 5280  # feet


class Given(Data):
    """A condition that is put on a creature. Its short form is only the condition's name."""

    id: Name
    until: Until | None = None
    lasts: Time | None = None
    """With neither this nor `until`: as long as its spell, or else until something ends it."""
    repeat_save: AbilityName | None = None
    """A save at the end of each of its turns ends it."""
    escape: bool = False
    """An action and a check against the DC end it."""
    ongoing: Damage | None = None
    """Taken at the start of each of its turns."""
    tied_to: Name | None = None
    """It holds only while this other condition does."""
    amount: Fixed | None = None
    """A number for the condition to read. Unless stated, the level of its spell."""
    choice: Name | None = None

    @model_validator(mode="before")
    @classmethod
    def _spelt_out(cls, given: object) -> object:
        return {"id": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _ends_one_way(self) -> Self:
        if self.until and self.lasts:
            raise ValueError("give `until` or `lasts`, and not both")
        return self


Givens = Some[Annotated[Given, or_short("string")]]


class Eligible(Data):
    """Which creatures can be affected."""

    largest: SizeName = "gargantuan"
    types: Some[CreatureType] = ()
    except_types: Some[CreatureType] = ()
    having: Some[Name] = ()
    """One of these conditions."""
    wounded: bool | None = None
    """It is below its maximum hit points."""
    most_hp: Count | None = None
    least_int: Count = 0
    most_int: Count | None = None
    not_immune: Name | None = None
    """To this condition, or damage of this type."""


class Outcome(Data):
    """With a save, all but its damage lands only on a failure."""

    to: Literal["target", "self"] = "target"
    only: Eligible | None = None
    save: AbilityName | None = None
    dc: Count | Literal["mastery"] | Some[AbilityName] | None = None
    """A number, or abilities: 8, proficiency and the best. Unless stated, the spell save DC.

    For `"mastery"`, the ability is that of an attack with a mastered weapon.
    """
    half: bool = False
    """A successful save halves the damage."""
    damage: Some[Damage] = ()
    drains: Annotated[float, Field(ge=0, le=1)] = 0
    """The share of the damage that the user regains."""
    healing: Amount | None = None
    temp_hp: Amount | None = None
    effects: Givens = ()
    severe: Givens = ()
    """These land too, if the save fails by 5 or more."""
    cures: Some[Name] = ()
    cures_one: bool = False
    """It ends only the first of `cures` that is there, beginning with any that is chosen."""
    stabilises: bool = False
    revives: Count | Literal["all"] = 0
    """The hit points with which the dead return, unless undead. Tag it `on the dead`."""
    slays: bool = False
    push: Number = 0
    """Feet away from the user. Less than 0 pulls."""
    flees: bool = False
    """It runs from the user with what movement it has left, and provokes."""
    inures: Literal["on a success", "either way"] | None = None
    """Whoever makes the save is then immune to it, from this creature, for a day."""
    ruling: Text = ""
    """What is put to the GM, for whom the round waits."""
    note: Text = ""
    """What the GM is told, with no wait."""
    rider: Name | None = None
    """Built-in packs only: the script that adds what data cannot say."""

    @model_validator(mode="after")
    def _has_its_save(self) -> Self:
        for field in ("half", "severe", "inures") if self.save is None else ():
            if getattr(self, field):
                raise ValueError(f"`{field}` needs a `save`")
        if self.inures and self.flees:
            raise ValueError("give `inures` or `flees`, and not both")
        return self

    @property
    def lands_something(self) -> bool:
        return any(getattr(self, name) for name in _LANDED)


_LANDED = (
    "damage", "healing", "temp_hp", "effects", "severe", "cures", "push", "flees", "ruling",
    "rider", "stabilises", "revives", "slays",
)  # fmt: skip


class Template(Data):
    shape: Shape
    size: Annotated[int, Field(ge=5, le=MAX_AREA)]
    """Feet: a radius, a side or a length."""
    width: Annotated[int, Field(ge=5, le=100)] = 5
    wider: Annotated[int, Field(ge=0, le=100)] = 0
    """Feet more, for each level above the spell's own."""


class Activity(Outcome):
    """Something that is aimed, and has outcomes."""

    aim: Aim | None = None
    """Unless stated, whatever suits what it does."""
    range: Feet | Literal["self", "touch"] = "self"
    area: Template | None = None
    targets: Fixed | None = None
    """At most. Unless stated, one, or all in its area."""
    attack: bool = False
    """It makes an attack roll, and its outcomes need a hit."""
    to_hit: Fixed | None = None
    """Unless stated, the spell attack bonus."""
    tags: Some[Tag] = ()
    choices: Some[Name] = ()
    """Words for `using`, the default first: damage types, conditions, or a condition's `choice`."""
    also: Some[Outcome] = ()
    """Further outcomes, in order."""

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return (self, *self.also)
