"""When a character gains an entry, and what that does to its sheet."""

import re
from collections.abc import Collection
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from rules.names import MAX_NAME
from rules.packs.values import (
    STATS,
    AbilityName,
    DamageType,
    Data,
    Feet,
    Fixed,
    Name,
    SizeName,
    Some,
    Title,
    one_of,
)
from rules.terms import MAX_SPELL_LEVEL, SKILLS, Armor, Tag

_MILESTONE = re.compile(r"([a-z]+) (?:\( ?([^()]*[^() ]) ?\) )?([1-9]|1[0-9]|20)")
_ANY_CLASS = "level"


class Milestone(NamedTuple):
    class_name: str  # "" for the character's whole level
    subclass: str
    level: int


def milestone(text: str) -> Milestone:
    found = _MILESTONE.fullmatch(text)
    if not found or not (f"{found[1]} level" in STATS or (found[1] == _ANY_CLASS and not found[2])):
        raise ValueError('must be such as "monk 7", "fighter (champion) 3" or "level 5"')
    return Milestone("" if found[1] == _ANY_CLASS else found[1], found[2] or "", int(found[3]))


def _checked(text: str) -> str:
    text = " ".join(text.lower().split())
    if milestone(text).class_name == "spell" or not text.isprintable():
        raise ValueError("must name a class")
    return text


Reached = Annotated[str, StringConstraints(max_length=2 * MAX_NAME), AfterValidator(_checked)]
Skill = Annotated[Name, *one_of(tuple(map(str.lower, SKILLS)))]


class Weapons(Data):
    """Which of its bearer's weapons. All must hold, and of a list any one."""

    melee: bool | None = None
    having: Some[Tag] = ()
    lacking: Some[Tag] = ()
    """It has none of these."""
    named: Some[Name] = ()
    """Its name holds this word."""

    def cover(self, name: str, melee: bool, tags: Collection[str]) -> bool:
        return (
            self.melee in (None, melee)
            and (not self.having or any(tag in tags for tag in self.having))
            and not any(tag in tags for tag in self.lacking)
            and (not self.named or any(word in name.lower() for word in self.named))
        )


class WeaponSkill(Weapons):
    """What changes about those weapons. An attack whose numbers were given gains only `tags`."""

    to_hit: Fixed | None = None
    damage: Fixed | None = None
    die: Fixed | None = None
    """The sides of a die that it deals, if its own is smaller."""
    reroll: Annotated[int, Field(ge=0, le=3)] = 0
    """A damage die that shows this or less is rolled again, once."""
    least: Annotated[int, Field(ge=0, le=3)] = 0
    """A damage die counts as showing at least this."""
    finesse: bool = False
    """It takes the better of Strength and Dexterity."""
    ability: AbilityName | None = None
    """It takes this ability, if that is better."""
    tags: Some[Tag] = ()
    """It gains these."""


class Mastered(Weapons):
    """The kinds of weapon whose mastery properties it can use."""

    count: Fixed


class Pick(Data):
    """One spell of the player's choice, from among those that are added to the sheet."""

    level: Annotated[int, Field(ge=0, le=MAX_SPELL_LEVEL)]
    classes: Some[Name] = ()
    schools: Some[Name] = ()


class Benefit(Data):
    """A part of a character's sheet. Its HP, AC, speed or scores, if given, are taken to hold it.

    What must count on top of a given number is a modifier.
    """

    at: Reached | None = None
    """It waits for this level."""
    armor: Some[Armor] = ()
    """Only in one of these."""
    shield: bool | None = None
    """Only with one, or only without."""
    scores: dict[AbilityName, Annotated[int, Field(ge=1, le=10)]] = {}
    """Increases."""
    least_scores: dict[AbilityName, Annotated[int, Field(ge=1, le=30)]] = {}
    """For an item: a lower score becomes this."""
    spell_attack: Fixed | None = None
    spell_dc: Fixed | None = None
    hp: Fixed | None = None
    ac: Fixed | None = None
    unarmored: Fixed | None = None
    """Added to AC with no armour. Only the best counts."""
    speed: Fixed | None = None
    """Added to 30 feet."""
    unburdened: bool = False
    """Armour that is too heavy for it does not slow it."""
    flies: bool = False
    """At its walking speed."""
    fly: Feet = 0
    """A flying speed of its own."""
    swims: bool = False
    swim: Feet = 0
    climbs: bool = False
    climb: Feet = 0
    size: SizeName | None = None
    """Of a species."""
    attacks: Annotated[int, Field(ge=1, le=8)] = 1
    """In the Attack action. Only the best counts."""
    saves: Some[AbilityName] = ()
    skills: Some[Skill] = ()
    expertise: Some[Skill] = ()
    trained: Some[Name] = ()
    """The weapons that it is proficient with: by name, `simple` or `martial`."""
    resistances: Some[DamageType] = ()
    immunities: Some[DamageType] = ()
    condition_immunities: Some[Name] = ()
    blindsight: Feet = 0
    darkvision: Feet = 0
    or_farther: Feet = 0
    """Darkvision that it has already grows by so much instead."""
    weapons: WeaponSkill | None = None
    masteries: Mastered | None = None
    spells: Some[Title] = ()
    """It knows these, and pays for them as usual."""
    innate: Some[Title] = ()
    """It casts each for free once between long rests, or a cantrip at will."""
    castings: Fixed | None = None
    """Of each `innate` spell, if more than one."""
    at_will: Some[Title] = ()
    """It casts each for free, as often as it likes."""
    picks: Some[Pick] = ()
    """Each makes one of its added spells `innate`: if it can, one that its classes do not have."""
    cast_at: Annotated[int, Field(ge=0, le=MAX_SPELL_LEVEL)] = 0
    """The level of those free castings, if it is above their own."""
    ability: AbilityName | None = None
    """For those spells, if not its class's."""
    caster: Literal[1, 2, 3] | None = None
    """The class that gains it casts spells, and so many of its levels make one caster level."""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.stated.keys() - {"at", "armor", "shield", "ability", "cast_at", "castings"}:
            raise ValueError("it changes nothing: give `hp`, `speed`, `skills` or the like")
        return self


class Kit(Data):
    """Built-in packs only: what a class starts with when its player chooses nothing."""

    abilities: Some[AbilityName] = ()
    """The most useful first."""
    armor: Some[Title] = ()
    """The first that it is strong enough to wear."""
    shield: bool = False
    weapons: Some[Title] = ()
    skills: Some[Title] = ()
    tools: Some[Title] = ()
    expertise: Some[int] = ()
    """The levels at which it becomes expert in two skills."""
    lone_expertise: Some[int] = ()
    """Likewise, in one."""
    teaches_a_skill: bool = False
    """To whoever takes it as a second class."""
    caster: Literal[1, 2, 3] | None = None
    """So many of its levels make one caster level."""
    rounds_up: bool = False
    """It casts from level 1, and its caster level is rounded up beside another class too."""
    cantrips: Some[Title] = ()
    spells: Some[Title] = ()
    """Each is learnt when the class can cast its level."""
