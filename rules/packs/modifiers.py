"""A standing change to a number, a roll or what a creature can do."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.packs.predicates import ROLLS, Conditional
from rules.packs.values import (
    Amount,
    DamageType,
    Factor,
    Fixed,
    Name,
    Some,
    Title,
    damage_type,
    one_of,
)

NUMBERS = ("ac", "speed", "max hp", "attacks")
ATTACKED, FORCED_SAVE = "attacked", "forced save"
CHOSEN, ALL = "chosen", "all"

Grant = Literal[
    "advantage", "disadvantage", "no advantage", "failure", "success", "critical", "evasion",
    "reliable", "magical", "unseen", "resistance", "immunity", "vulnerability", "absorption",
    "no critical", "doubled total", "forbidden", "maximum", "half on a success", "retyped",
]  # fmt: skip

_EDGES = {"advantage", "disadvantage", "no advantage", "failure", "success"}
_ON_A_ROLL = {"add", "aura", "spent"}
#: What each kind of modifier can say: its fields, and what it can grant.
_TAKES: dict[str, set[str]] = {
    **{name: {"base", "add", "times", "floor", "cap"} for name in NUMBERS},
    **{name: _EDGES | _ON_A_ROLL | {"reliable", "evasion"} for name in ROLLS},
    "attack": _EDGES
    | _ON_A_ROLL
    | {"critical", "doubled total", "magical", "critical_from", "ignores", "once"},
    ATTACKED: _EDGES | {"add", "spent", "critical", "no critical", "unseen", "ignores"},
    FORCED_SAVE: _EDGES | {"add", "evasion", "ignores"},
    "damage": {
        "add",
        "times",
        "type",
        "advantage",
        "or_types",
        "retyped",
        "critical_dice",
        "one_roll",
        "half on a success",
        "maximum",
        "of",
        "once",
        "spent",
    },
    "hits on it": {"add", "type"},
    "healing": {"add", "maximum"},
    "damage taken": {
        "resistance",
        "immunity",
        "vulnerability",
        "absorption",
        "add",
        "times",
        "of",
        "once",
        "spent",
    },
    "spell": {"immunity", "cap"},
    "condition": {"immunity", "aura", "of"},
    "action": {"forbidden"},
    "opportunity attack": {"immunity"},
}
Target = Annotated[Name, *one_of(tuple(_TAKES))]


class Modifier(Conditional):
    on: Some[Target]
    """A number, one of its bearer's rolls, attacks on its bearer, damage, and so on."""
    grant: Some[Grant] = ()
    base: Fixed | None = None
    """In place of the sheet's number, if it is higher. Numbers fold from this down to `cap`."""
    add: Amount | None = None
    times: Factor | None = None
    floor: Fixed | None = None
    cap: Fixed | None = None
    """On `spell`: the highest spell that it stops, by that spell's own level."""
    type: DamageType | None = None
    """Of the damage that it adds or, if it grants `retyped`, of the weapon's own."""
    or_types: Some[DamageType] = ()
    """An order can name one of these instead, in `using`."""
    of: Some[Name] = ()
    """The damage types or conditions that it is about: by name, `all`, or the one `chosen`."""
    critical_from: Annotated[int, Field(ge=2, le=20)] | None = None
    critical_dice: Fixed | None = None
    """So many more of the weapon's own dice, on a critical hit."""
    ignores: Some[
        Literal["cover", "half cover", "long range", "enemy close", "unseen", "unseen target"]
    ] = ()
    aura: Fixed | None = None
    """It serves its bearer's allies too, within so many feet."""
    once: bool = False
    """Once a turn."""
    one_roll: bool = False
    """Once for each spell that is cast."""
    spent: bool = False
    """Its condition ends when it has applied. In a feature, the other's mark does."""
    label: Title | None = None
    """What the story calls it, if not by its entry's title. For a ban, the reason."""

    @property
    def spent_marks(self) -> tuple[str, ...]:
        others = (clause.other for clause in self.when if clause.other and self.spent)
        return tuple(name for other in others for name in other.marked)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        said = (self.stated.keys() - {"on", "grant", "when", "unless", "label"}) | {*self.grant}
        if not self.on or not said - {
            "aura",
            "once",
            "one_roll",
            "spent",
            "type",
            "or_types",
            "of",
        }:
            raise ValueError("it changes nothing: give `on`, and `grant`, `add` or the like")
        for target in self.on:
            if idle := said - _TAKES[target]:
                raise ValueError(f"`{min(idle)}` does not apply to “{target}”")
            if target in NUMBERS:
                self.require_only_bearer()
                if self.add and self.add.is_rolled:
                    raise ValueError(f"“{target}” takes a number, and not dice")
        if "condition" in self.on and not self.of:
            raise ValueError("name the conditions in `of`")
        if "damage" in self.on and self.of and "maximum" not in self.grant:
            raise ValueError("on “damage”, `of` goes only with `maximum`. Use `when.damage`")
        if {"damage", "damage taken"} & {*self.on}:
            for name in sorted({*self.of} - {ALL, CHOSEN}):
                damage_type(name)
        if self.times is not None and self.times < 0:
            raise ValueError("`times` cannot be below 0")
        return self
