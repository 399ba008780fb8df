"""Things in the middle of happening. Catalogue entries read these, and change them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.grid import Cover, Origin, Point
from rules.model import (
    Ability,
    Action,
    Cue,
    Damage,
    Effect,
    Payload,
    RollModifier,
    Source,
    Spellcasting,
    Tag,
)

# The labels of d20 tests that entries look for.
INITIATIVE = "initiative"
CONCENTRATION = "concentration"
DEATH_SAVE = "death save"
# The reasons for advantage or disadvantage that entries look for.
UNSEEN = "unseen"
UNSEEN_TARGET = "unseen target"
LONG_RANGE = "long range"
ENEMY_CLOSE = "enemy close"
TURNED_AWAY = "turned away"  # the note on an attack that is lost before it is rolled


class Doing(NamedTuple):
    """S2: something that could set off a Ready."""

    cue: Cue
    who: int
    other: int | None = None  # whom it attacks, or who has hurt it


@dataclass(slots=True)
class Chain:
    """The triggers that one cause has set off, so that they cannot set each other off for ever."""

    fired: set[tuple[int, int]] = field(default_factory=set)  # by creature and trigger
    depth: int = 0
    #: Creatures reached, from every cause. By round, as a forecast plays many in one scene.
    landed: Counter[int] = field(default_factory=Counter)


@dataclass(slots=True)
class Witnesses:
    """An index of who has an entry that watches others. `witnessing` keeps it."""

    stale: set[int]  # those whose entries may have changed since it was last read
    anyone: set[int] = field(default_factory=set)
    by_hook: dict[str, list[int]] = field(default_factory=dict)


@dataclass(slots=True)
class Use:
    """One use of an action."""

    actor: int
    action: Action
    targets: tuple[int, ...] = ()
    square: Point | None = None
    using: tuple[str, ...] = ()  # the options that the order names, in lower case
    vital: bool = False  # S6
    cover: Cover | None = None  # as stated
    flanking: bool = False  # as stated
    level: int | None = None  # as stated, for what spends a spell level without being a spell
    fallback: tuple[int, ...] = ()  # whom it would aim at instead, if it were turned away
    part_of: str = ""  # the routine that it belongs to
    nonlethal: bool = False  # W8
    modifiers: tuple[RollModifier, ...] = ()  # those of its order
    reaction: bool = False
    opportunity: bool = False
    triggered: bool = False  # no one ordered it, so the story has yet to name it
    cause: str = ""  # the feature that grants it as a reaction, for the story
    label: str = ""  # what the story calls it, if not by its action's name
    provoked_by: int | None = None  # S7: the Casting that drew this attack
    feet_declared: int = 0  # S8
    # Filled in as it goes off.
    spellcasting: Spellcasting | None = None
    casting: int | None = None
    paid: Mapping[str, int] = field(default_factory=dict)  # for a spell
    origin: Origin | None = None
    squares: frozenset[Point] = frozenset()
    attack: "Attack | None" = None  # the latest that it made
    harm: "IncomingDamage | None" = None  # the latest that it dealt with no attack roll

    @property
    def title(self) -> str:
        return self.label or self.action.name

    @property
    def is_spell(self) -> bool:
        return self.action.source is Source.SPELL

    @property
    def is_weapon(self) -> bool:
        return self.action.source is Source.WEAPON

    def payload_of(self, script: str) -> Payload:
        """The one that names this script, and has its numbers."""
        return next((each for each in self.action.payloads if each.script == script), Payload())


@dataclass(kw_only=True, slots=True)
class D20Test:
    """A d20 roll: a check, a save or an attack."""

    creature: int
    kind: Literal["check", "save", "attack"]
    label: str  # "Athletics", "Constitution save", or one of the labels above
    ability: Ability | None = None
    skill: str = ""
    dc: int | None = None
    against: Use | None = None  # what a save is made against
    averts: tuple[str, ...] = ()  # the effects that a save would keep off
    parts: list[tuple[int, str]] = field(default_factory=list)  # each bonus, and its name
    advantages: list[str] = field(default_factory=list)  # reasons
    disadvantages: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    passive: bool = False  # no die is rolled, for it or for any bonus
    reliable: bool = False
    no_advantage: bool = False
    forced: bool | None = None  # the outcome, whatever the total; say why in `notes`
    moot: bool = False  # a save whose failure would do nothing, so that nothing is spent on it
    evasive: bool = False  # on a save for half: none on a success, and half on a failure
    die: int = 0  # after any C1 chain; 0 until it is rolled
    natural: int = 0
    faces: tuple[int, ...] = ()

    @property
    def advantage(self) -> int:
        return bool(self.advantages) - bool(self.disadvantages)

    @property
    def total(self) -> int:
        total = self.die
        for bonus, _ in self.parts:
            total += bonus
        return total

    @property
    def success(self) -> bool:
        if self.forced is not None:
            return self.forced
        return self.dc is not None and self.total >= self.dc


@dataclass(kw_only=True, slots=True)
class Attack(D20Test):
    """An attack roll. Its `dc` is the target's AC, with cover."""

    use: Use
    target: int
    melee: bool
    close: bool  # the attacker is within 5 feet
    unseen: bool = False  # S5: the target cannot see the attacker
    crit_from: int = 20
    always_crits: bool = False  # if it hits
    never_crits: bool = False
    doubles_total: bool = False  # S3: a crit doubles the total, and not the dice
    vital_damage: int = 5  # S6
    # Dice that a crit doubles, and their name. A part with no type takes the weapon's.
    damage: list[tuple[Damage, str]] = field(default_factory=list)
    crit_damage: list[tuple[Damage, str]] = field(default_factory=list)  # added to a crit only
    tags: set[Tag] = field(default_factory=set)
    damage_times: float = 1
    manners: set[str] = field(default_factory=set)  # how it is made, for `when.manner`
    # The triggers that have paid to ride on it, and the effect by which the attacker has each.
    riders: list[tuple[object, Effect | None]] = field(default_factory=list)
    dealt: int = 0
    dealt_by_type: dict[str, int] = field(default_factory=dict)

    @property
    def success(self) -> bool:
        if self.forced is not None:
            return self.forced
        if self.natural >= self.crit_from:
            return True
        return self.natural > 1 and self.dc is not None and self.total >= self.dc

    @property
    def is_melee_weapon(self) -> bool:
        return self.melee and self.use.is_weapon

    @property
    def crit(self) -> bool:
        rolled = self.always_crits or self.natural >= self.crit_from
        return rolled and self.success and not self.never_crits


@dataclass(slots=True)
class IncomingDamage:
    """Damage on its way to one creature."""

    target: int
    amounts: dict[str, int]  # by type
    source: int | None = None
    use: Use | None = None
    attack: Attack | None = None
    tags: frozenset[Tag] = frozenset()
    falling: bool = False
    save: D20Test | None = None  # the one that was made against it
    resisted: set[str] = field(default_factory=set)  # types, on top of the sheet's
    ignored: set[str] = field(default_factory=set)
    doubled: set[str] = field(default_factory=set)
    means: str = ""  # what deals it, for the story
    dice: str = ""  # how it was rolled
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(self.amounts.values())

    def halve(self, why: str) -> None:
        self._lose(self.total - self.total // 2)
        self.notes.append(why)

    def reduce(self, amount: int, why: str) -> None:
        self._lose(amount)
        self.notes.append(f"− {amount} {why}")

    def _lose(self, amount: int) -> None:
        # Spread over the types, so that none escapes a resistance that applies afterwards.
        total = self.total
        for kind, part in self.amounts.items():
            share = min(part, amount * part // total) if total else 0
            self.amounts[kind] = part - share
            amount, total = amount - share, total - part
