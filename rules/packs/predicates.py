"""The closed set of things that an entry can ask before it applies."""

from typing import Annotated, Literal

from pydantic import Field

from rules.packs.values import (
    ABILITIES,
    Count,
    CreatureType,
    DamageType,
    Data,
    Feet,
    Name,
    Number,
    SizeName,
    Some,
    Stat,
    Title,
    one_of,
)
from rules.terms import SKILLS, Armor, Cost, Rule, Tag

#: The d20 rolls that can be named. `check` takes in skills and initiative, and `save` the last two.
ROLLS = (
    "attack",
    "check",
    *(f"check.{name}" for name in (*ABILITIES, *map(str.lower, SKILLS))),
    "initiative",
    "save",
    *(f"save.{name}" for name in ABILITIES),
    "concentration",
    "death save",
)
Roll = Annotated[Name, *one_of(ROLLS)]

Measure = Stat | Literal["hp", "temp hp", "cr", "str score", "dex score", "int score", "blindsight"]
Bounds = Annotated[dict[Measure, Number], Field(max_length=8)]


class Who(Data):
    """Facts about a creature. All must hold, and of a list any one."""

    has: Some[Name] = ()
    """A condition or a feature."""
    lacks: Some[Name] = ()
    """It has none of these."""
    type: Some[CreatureType] = ()
    trait: Some[Name] = ()
    """Its stat block has a trait whose name starts so."""
    named: Some[Name] = ()
    """Its stat block's name has this in it."""
    flies: bool | None = None
    light: Some[Literal["bright", "dim", "dark"]] = ()
    """Where it stands."""
    immune: Some[Name] = ()
    """Its sheet makes it immune to this condition."""
    largest: SizeName | None = None
    armor: Some[Armor] = ()
    shield: bool | None = None
    wounded: bool | None = None
    """It is below its maximum hit points."""
    bloodied: bool | None = None
    """It is at half its maximum, or below."""
    able: bool | None = None
    """It is alive, and neither incapacitated nor unwary."""
    mobile: bool | None = None
    """It has some speed."""
    acted: bool | None = None
    """It has used its action in this round."""
    moved: Feet | None = None
    """It has come at least so far in this round."""
    spent: Some[Title] = ()
    """It has used some of this counter."""
    out_of: Some[Title] = ()
    """It has none of this counter left."""
    at_least: Bounds = {}
    at_most: Bounds = {}


class Other(Who):
    """Facts about the other creature: a target, an attacker, or whoever forces a save."""

    side: Literal["ally", "enemy"] | None = None
    is_me: bool | None = None
    within: Feet | None = None
    seen: bool | None = None
    sees_me: bool | None = None
    hears_me: bool | None = None
    fooled: bool | None = None
    """It has no blindsight or truesight with which to see through an illusion."""
    source: bool | None = None
    """It is behind this condition."""
    source_side: bool | None = None
    """It is on the side of whoever is behind this condition."""
    marked: Some[Name] = ()
    """It has this condition, and from me."""
    behind: Some[Name] = ()
    """I have this condition, and from it."""
    beside_ally: bool | None = None
    """An able ally of mine is within 5 feet of it."""


class When(Data):
    """Facts about the moment. All must hold, and of a list any one."""

    me: Who | None = None
    other: Other | None = None
    target: Other | None = None
    """Whoever the attack in hand is aimed at."""
    choice: Some[Name] = ()
    """What was chosen as this condition was put on."""
    from_spell: Some[Name] = ()
    """The spell behind this condition."""
    rule: Rule | None = None
    """This house rule is on."""
    first_round: bool | None = None
    walking: bool | None = None
    """It moves by its own steps, and is not pushed or driven."""
    # The attack, spell or other action in hand.
    action: Some[Name] = ()
    """Its name."""
    chosen_action: bool | None = None
    """It is the one that was chosen for this condition."""
    routine: bool | None = None
    """It is made of other actions, as Multiattack is."""
    weapon: bool | None = None
    this_item: bool | None = None
    """It is made with the item that asks."""
    ranged_weapon: bool | None = None
    """A thrown melee weapon is not one."""
    spell: bool | None = None
    cantrip: bool | None = None
    verbal: bool | None = None
    """It is a spell that is spoken."""
    school: Some[Name] = ()
    hostile: bool | None = None
    """It is aimed at enemies."""
    heals: bool | None = None
    """It gives hit points to another creature."""
    alone: bool | None = None
    """It is aimed at its bearer and no one else, and has no area."""
    single: bool | None = None
    """It is aimed at one creature, and has no area."""
    cost: Some[Cost] = ()
    tags: Some[Tag] = ()
    using: Some[Name] = ()
    """Its order names this option."""
    mastery: Some[Name] = ()
    """It is made with this weapon mastery."""
    manner: Some[Name] = ()
    """The attack is made in this way: as a `reckless attack`, or with a Cunning Strike's `trip`."""
    reaction: bool | None = None
    opportunity: bool | None = None
    attack: bool | None = None
    """It makes an attack roll."""
    melee: bool | None = None
    hit: bool | None = None
    critical: bool | None = None
    # The d20 roll in hand.
    roll: Some[Roll] = ()
    edge: Some[Literal["advantage", "disadvantage", "none"]] = ()
    strength: bool | None = None
    """It is made with Strength."""
    chosen_ability: bool | None = None
    """It is made with the ability or skill that was chosen for this condition."""
    succeeded: bool | None = None
    natural: Count | None = None
    """The die shows this, or less."""
    passive: bool | None = None
    """A passive score, and not a roll."""
    proficient: bool | None = None
    """In the skill."""
    against: Some[Name] = ()
    """A save would keep off this condition, or damage of this type."""
    # The damage in hand.
    damage: Some[DamageType] = ()
    magical: bool | None = None
    falling: bool | None = None
    outright: bool | None = None
    """It is enough to kill its bearer at once."""


class Conditional(Data):
    when: Some[When] = ()
    """It applies only if this holds or, of a list, any one."""
    unless: Some[When] = ()

    @property
    def clauses(self) -> tuple[When, ...]:
        return (*self.when, *self.unless)

    def require_only_bearer(self) -> None:
        """For what is worked out from a creature alone, with nothing going on."""
        for clause in self.clauses:
            if others := clause.stated.keys() - {"me", "choice"}:
                raise ValueError(f"only `me` and `choice` can be asked here, not `{min(others)}`")
            # Each of these reads a number that this could be part of.
            if clause.me and (own := clause.me.stated.keys() & {"wounded", "bloodied", "mobile"}):
                raise ValueError(f"`me.{min(own)}` cannot be asked here")
