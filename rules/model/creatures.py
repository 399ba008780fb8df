"""A creature in a fight."""

from collections.abc import Mapping
from dataclasses import field
from enum import StrEnum
from typing import ClassVar

from rules.grid import Space
from rules.model.effects import Casting, Effect
from rules.model.frozen import Memoised, frozen
from rules.model.house_rules import Handed
from rules.model.inventory import EMPTY, Inventory
from rules.model.orders import Draft, Order
from rules.model.sheets import Sheet
from rules.packs import built_in
from rules.packs.own import lent_by
from rules.terms import Choice, Scores, Size


@frozen
class Turn:
    """What a creature has used and learnt in this round."""

    action: bool = False
    bonus: bool = False
    reaction: bool = False
    legendary: int = 0
    feet: int = 0  # movement spent
    travelled: int = 0  # feet covered, whatever they cost
    diagonals: int = 0
    dashes: int = 0
    backward_dashes: int = 0
    keeps_movement: bool = False  # W4: move:later
    knocked_prone: bool = False
    declared: bool = False  # an order of its own has gone into a wave
    order: Order | None = None  # the latest of them
    initiative: int | None = None
    observing: int | None = None  # W5: the penalty accepted
    parries: int = 0
    parry_weapon: str = ""
    once: frozenset[str] = frozenset()  # keys of what may happen only once a round
    declined: Mapping[str, int] = field(default_factory=dict)  # W9: the worst threat, by reaction


@frozen
class Double:
    """A character's simulacrum (S16) or summons, while it is in no fight."""

    sheet: Sheet
    hp: int
    spent: Mapping[str, int] = field(default_factory=dict)


@frozen
class CarriedSpell:
    """A spell that was cast between fights. Its ID, here and in effects, is its key."""

    casting: Casting
    summons: tuple[Double, ...] = ()  # only its caster carries these


@frozen
class Vitals:
    """What a character carries from one fight to the next."""

    wounds: int = 0  # maximum HP less current HP
    temp_hp: int = 0
    spent: Mapping[str, int] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    choices: Mapping[str, Choice] = field(default_factory=dict)
    double: Double | None = None
    inventory: Inventory = EMPTY
    spells: tuple[CarriedSpell, ...] = ()  # those that it has cast, or is under


@frozen
class FixedNumbers:
    """What the GM has set on a character for one fight, whatever its sheet comes to say."""

    max_hp: int | None = None
    ac: int | None = None
    speed: int | None = None
    scores: Scores | None = None
    size: Size | None = None
    cr: float | None = None
    backless: bool | None = None


@frozen
class Absence:
    """How a character stood as it left a fight, which is how it stands if it comes back."""

    round: int
    wave: int
    seconds: int
    effects: tuple[Effect, ...] = ()
    engaged: frozenset[int] = frozenset()
    shape: Sheet | None = None
    shape_hp: int = 0  # 0 if the shape has no hit points of its own
    space: Space | None = None


@frozen
class Allegiance:
    side: str
    owner: int | None = None


class Footing(StrEnum):
    """What bears a creature, which decides the speed that it uses and what makes it fall."""

    GROUND = "ground"
    WATER = "water"  # only for one that has a swimming speed
    AIR = "air"
    WALL = "wall"  # it has climbed
    LEDGE = "ledge"  # the GM has put it on something high


@frozen
class Saddle:
    """A rider's mount, and what that can do for it. `riding.refresh` keeps this true."""

    mount: int
    speed: int = 0
    feet_left: int = 0  # with a Dash, if the mount has nothing else to do


@frozen
class Creature(Memoised):
    MEMO_SOURCES: ClassVar = frozenset({"sheet", "true_form", "effects", "inventory", "ruleset"})

    id: int
    name: str
    sheet: Sheet
    side: str
    hp: int
    owner: int | None = None  # the member who plays it; None for the GM's
    character: int | None = None  # its ID in the campaign, if it is a character
    summoned_by: int | None = None  # the Casting that keeps it here
    space: Space | None = None
    engaged: frozenset[int] = frozenset()  # who is next to it, without a map
    height: int = 0  # feet above the ground
    footing: Footing = Footing.GROUND
    saddle: Saddle | None = None  # a rider has its mount's space and height
    ridden_by: int | None = None
    temp_hp: int = 0
    spent: Mapping[str, int] = field(default_factory=dict)  # by Resource
    effects: tuple[Effect, ...] = ()
    choices: Mapping[str, Choice] = field(default_factory=dict)
    double: Double | None = None
    inventory: Inventory = EMPTY
    important: bool = False  # S14
    riding: bool = False  # S8
    aboard: bool = False  # S8
    dormant: bool = False  # it has noticed no enemy or, on a side of players, is yet to be found
    lair: bool = True  # it is in its lair, if it has lair actions
    past_sides: frozenset[str] = frozenset()  # C3
    home: Allegiance | None = None  # its own side and player, while another gives its orders
    true_form: Sheet | None = None  # its own sheet, while `sheet` is a shape that it has taken
    true_hp: int = 0  # 0 if the shape has no hit points of its own
    sheet_version: int = 0  # changes with each edit to its sheet, which undo must not lose
    restocked: int = 0  # changes when it rejoins with other items or coins than it left with
    fixed: FixedNumbers = FixedNumbers()
    saved_sheet: Sheet | None = None  # as its player has it, if the one in play may differ
    spare_wounds: int = 0  # those for which an edit that lowered its maximum left no room
    leaving: bool = False  # its player has taken it out, as of the end of the wave
    absence: Absence | None = None  # once it is among the departed
    turn: Turn = Turn()
    order: Order | None = None  # for the next wave
    readied: Order | None = None
    last_draft: Draft | None = None  # for "same again"
    ruleset: Handed = field(default_factory=built_in, repr=False)  # always that of its fight

    @property
    def lends(self) -> list[str]:
        """The layers of spells and conditions that it brings to its fight's ruleset."""
        sheets = filter(None, (self.sheet, self.true_form))
        effects = (*self.effects, *(self.absence.effects if self.absence else ()))
        return [*filter(None, (*(lent_by(s.own) for s in sheets), *(e.own for e in effects)))]

    @property
    def player(self) -> int | None:
        """The member whose it is, whoever gives its orders for now."""
        return self.home.owner if self.home else self.owner

    @property
    def partner(self) -> int | None:
        """Its mount, or whoever rides it."""
        return self.saddle.mount if self.saddle else self.ridden_by

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None
