"""What lasts: conditions, other effects, and the spells that hold them in place."""

import re
from collections.abc import Mapping
from dataclasses import field

from rules.grid import Point
from rules.grid.light import Glow
from rules.model.frozen import frozen
from rules.terms import Ability, Murk, Until, Wall


@frozen
class Damage:
    dice: str  # any dice expression
    type: str = ""

    @property
    def in_words(self) -> str:
        """Such as `1d6+4 piercing + 1d8 radiant`, where the dice bear labels of their own."""
        if f"[{self.type}]" not in self.dice:
            return f"{self.dice} {self.type}".strip()
        return re.sub(
            r" ?\[(\w+)\](?: ?(\+) ?)?", lambda m: f" {m[1]}{' + ' * bool(m[2])}", self.dice
        )


@frozen
class Save:
    ability: Ability
    dc: int
    half: bool = False  # a success halves the damage, rather than avoiding it
    or_ability: Ability | None = None  # the target uses whichever is better

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (self.ability, self.or_ability) if self.or_ability else (self.ability,)


@frozen
class Thing:
    """An object that can be broken, such as webbing."""

    ac: int
    hp: int
    resistances: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()

    def takes(self, amounts: Mapping[str, int]) -> int:
        """Of some damage, by type."""
        return sum(
            amount // (1 + (kind in self.resistances)) * (1 + (kind in self.vulnerabilities))
            for kind, amount in amounts.items()
            if kind not in self.immunities
        )


#: How long something lasts: until a turn, or for so many more ends of a round.
Expiry = Until | int


@frozen
class Landing:
    """When an effect took hold. `rounds.durations` works out from this when it ends."""

    round: int
    acted: frozenset[int]  # those who had had their turn by then


@frozen
class Effect:
    """Something on a creature. `name` is its entry in the catalogue, or else a plain label."""

    name: str
    source: int | None = None  # the creature behind it
    lasts: Expiry | None = None  # None: until something removes it
    repeat_save: Save | None = None
    escape_dc: int | None = None  # an action and a check against this end it
    ongoing: Damage | None = None  # taken as each round starts
    save: Save | None = None  # against the ongoing damage, or else whenever its entry says
    thing: Thing | None = None  # breaking it ends the effect
    casting: int | None = None  # it ends when this Casting does
    tied_to: str = ""  # it lasts only while the same source's effect of this name does
    landed: Landing | None = None  # noted only where it matters
    own: str = ""  # the layer that defines it, if that is a sheet's: it outlasts its giver
    item_numbers: tuple[int, int] | None = None  # the DC and attack bonus of an item that cast it
    # What these three mean is up to the entry.
    amount: int = 0
    detail: str = ""
    subjects: tuple[int, ...] = ()

    @property
    def rounds(self) -> int | None:
        """The time that it has left, if that is how it ends."""
        return self.lasts if isinstance(self.lasts, int) else None


@frozen
class Casting:
    """One casting of a spell, from its release until it ends."""

    id: int
    spell: str
    caster: int
    level: int
    dc: int = 0
    concentration: bool = False
    rounds: int | None = None
    squares: frozenset[Point] = frozenset()  # its lasting area, on a map
    subjects: tuple[int, ...] = ()  # who is in its area, without a map
    heights: tuple[int, int] | None = None  # of its area's bottom and top, if it has those
    difficult: bool = False  # its area is difficult ground
    wall: Wall | None = None  # on its squares or, without a map, in front of its subjects
    murk: Murk | None = None  # what fills its area
    spares_caster: bool = False  # who sees through that
    glow: Glow | None = None  # shed from the middle of its area or, with none, by its caster
    kept: bool = False  # it lasts although no effect, area or summons shows for it
    # C5: the die of each creature that tried to resist it, or two if one had (dis)advantage.
    attempts: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    is_spell: bool = True  # False for a monster's summons or cloud, which is no spell
    # Of one that was cast between fights: what it and its caster are known by in any scene.
    key: int = 0
    character: int | None = None
