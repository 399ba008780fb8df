"""Everything that can be asked of the engine. Names are as typed, and may name groups."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from rules.grid import Grid, Point
from rules.grid.light import Lighting
from rules.model.agenda import Override, Taped
from rules.model.coins import Coins
from rules.model.creatures import Vitals
from rules.model.house_rules import HouseRules
from rules.model.inventory import Inventory
from rules.model.orders import Draft
from rules.model.sheets import Sheet
from rules.terms import FOES, Choice, Scores

RITUAL = "ritual"  # in the `using` of a Cast
SOMEONE_ELSE = "someone else"  # between fights, a target that is none of the characters


@dataclass(frozen=True, kw_only=True)
class Command:
    stamp: int | None = None  # a button's: refused unless the fight still has this stamp

    gm_only: ClassVar[bool] = False
    undoable: ClassVar[bool] = False  # /undo goes back to just before it
    fight_dice: ClassVar[bool] = True  # otherwise it must be given dice that undo cannot rewind


class Change(Command):
    undoable = True


class GmChange(Change):
    gm_only = True


# Who is in the fight.


@dataclass(frozen=True)
class Join(Command):
    character: int
    owner: int
    sheet: Sheet
    vitals: Vitals = field(default_factory=Vitals)
    at: str = ""


@dataclass(frozen=True)
class UpdateSheet(Command):
    character: int
    sheet: Sheet
    refitted: bool = False  # only its gear has changed, which the table has been told of


@dataclass(frozen=True)
class UpdateRules(Command):
    rules: HouseRules


@dataclass(frozen=True)
class AddMonsters(GmChange):
    sheet: Sheet
    count: int = 1
    side: str = FOES
    at: str = ""
    hidden: bool = False


@dataclass(frozen=True)
class Remove(Change):
    who: str


@dataclass(frozen=True)
class Rout(GmChange):
    """Take those who have fled out of the fight, as defeated."""


@dataclass(frozen=True)
class End(GmChange):
    xp: int | None = None
    deleted: frozenset[int] = frozenset()  # characters that took part, and no longer exist


@dataclass(frozen=True)
class Explore(GmChange):
    """Award the XP so far, and stop the rounds."""

    deleted: frozenset[int] = frozenset()  # as for End


@dataclass(frozen=True)
class StartRound(GmChange):
    surprised: tuple[str, ...] | None = None  # None: as proposed


@dataclass(frozen=True)
class GoOn(GmChange):
    """Let the party explore on past those whom it has met."""


# Orders. An empty `who` is the member's own character.


@dataclass(frozen=True)
class Declare(Command):
    draft: Draft
    who: str = ""


@dataclass(frozen=True)
class Cast(Command):
    """In a fight it goes into the order, and in a camp it happens at once. So for UseFeature."""

    spell: str
    target: str = ""
    level: int | None = None
    using: str = ""
    who: str = ""


@dataclass(frozen=True)
class UseFeature(Command):
    what: str  # a feature or an item, and then any options, as a comma list
    target: str = ""
    who: str = ""


@dataclass(frozen=True)
class Say(Command):
    """An order in plain words."""

    words: str
    who: str = ""
    reading: str = ""  # the key of one that these words were answered with


@dataclass(frozen=True)
class Repeat(Command):
    """Last round's orders again. For the GM, an empty `who` is every monster that lacks one."""

    who: str = ""


@dataclass(frozen=True)
class FillIn(Command):
    """Sensible orders. An empty `who` is every monster that lacks one."""

    who: str = ""
    gm_only = True


@dataclass(frozen=True)
class Withdraw(Command):
    """Takes back an order, or lets go of a Ready."""

    who: str = ""


@dataclass(frozen=True)
class Observe(Command):
    penalty: int
    who: str = ""


@dataclass(frozen=True)
class SetReaction(Command):
    reaction: str
    choice: Choice
    who: str = ""


# Resolving.


@dataclass(frozen=True)
class Resolve(GmChange):
    """Starts a wave or, if one is stopped for the GM, takes one step of it or all the rest."""

    anyway: bool = False
    step: bool = False
    unattended: bool = False  # a deadline is in force, and no GM is at the table


@dataclass(frozen=True)
class Answer(Command):
    prompt: int
    option: str
    blanks: tuple[str, ...] = ()
    unattended: bool = False  # as for Resolve


@dataclass(frozen=True)
class TimeUp(GmChange):
    """Go on without those who have not answered by the deadline."""


@dataclass(frozen=True)
class Reorder(GmChange):
    who: str
    place: Literal["first", "last", "before", "after"]
    other: str = ""


@dataclass(frozen=True)
class Skip(GmChange):
    who: str


@dataclass(frozen=True)
class CallContest(GmChange):
    who: str  # two creatures or more


@dataclass(frozen=True)
class Overrule(GmChange):
    who: str
    override: Override


# The GM's hand, and bookkeeping.


@dataclass(frozen=True)
class SetCreature(GmChange):
    who: str
    name: str | None = None
    hp: int | None = None
    max_hp: int | None = None
    ac: int | None = None
    speed: int | None = None
    scores: Scores | None = None
    cr: float | None = None
    size: str | None = None
    side: str | None = None
    owner: int | None = None  # hands a monster to a player, as a hireling
    initiative: int | None = None
    hidden: bool | None = None
    riding: bool | None = None
    aboard: bool | None = None
    backless: bool | None = None
    important: bool | None = None
    engaged: str | None = None  # without a map: whom it is next to, or "none"
    fire_ready: bool = False
    height: int | None = None
    awake: bool | None = None
    lair: bool | None = None


@dataclass(frozen=True)
class Surprise(GmChange):
    who: str
    state: Literal["wary", "unwary"]


@dataclass(frozen=True)
class Place(GmChange):
    who: str
    at: str


@dataclass(frozen=True)
class SetMap(GmChange):
    """Before the fight has begun. Everyone is placed afresh."""

    grid: Grid | None
    entrances: Mapping[str, Point] = field(default_factory=dict)
    lighting: Lighting | None = None  # the map's own, if it has any


@dataclass(frozen=True)
class EditMap(GmChange):
    squares: str  # "C4", "C4:F4" or a comma list of either
    tile: str = "#"


@dataclass(frozen=True)
class SetLight(GmChange):
    level: str  # "bright", "dim" or "dark"
    squares: str = ""  # as for EditMap. With none, everywhere


@dataclass(frozen=True)
class SetTrap(GmChange):
    squares: str  # as for EditMap
    text: str


@dataclass(frozen=True)
class RemoveTrap(GmChange):
    squares: str


@dataclass(frozen=True)
class ListTraps(Command):
    gm_only = True


@dataclass(frozen=True)
class ChangeHp(Change):
    target: str
    change: str
    type: str = ""


@dataclass(frozen=True)
class ChangeCondition(GmChange):
    target: str
    add: str = ""
    remove: str = ""
    rounds: int | None = None


@dataclass(frozen=True)
class ChangeCounter(Change):
    name: str
    change: str  # "-1", "+2" or "=3"
    who: str = ""


@dataclass(frozen=True)
class AddItem(Change):
    name: str
    count: int = 1
    who: str = ""


@dataclass(frozen=True)
class RemoveItem(Change):
    name: str
    count: int = 1
    who: str = ""


@dataclass(frozen=True)
class GiveItem(Change):
    what: str | Coins
    to: str
    count: int = 1
    who: str = ""


@dataclass(frozen=True)
class EquipItem(Change):
    name: str
    off: bool = False
    who: str = ""


@dataclass(frozen=True)
class Restock(Change):
    """What a character's file holds, as it is imported again."""

    inventory: Inventory
    who: str = ""


@dataclass(frozen=True)
class ChangeCoins(Change):
    by: Coins
    who: str = ""


@dataclass(frozen=True)
class Fall(GmChange):
    target: str
    feet: int


@dataclass(frozen=True)
class PassTime(GmChange):
    seconds: int


@dataclass(frozen=True)
class Rest(Change):
    kind: Literal["short", "long"]
    spend: int = 0
    who: str = ""  # for the GM, an empty one is every character


@dataclass(frozen=True)
class Roll(Command):
    """A check or a save from the sheet."""

    kind: Literal["check", "save"]
    what: str
    dc: int | None = None
    advantage: int = 0
    who: str = ""
    bonus: str = ""  # dice
    private: bool = False
    passive: bool = False
    secret_dc: bool = False
    tape: Mapping[str, Taped] | None = None  # its rolls and answers so far; None asks nothing
    fight_dice = False
