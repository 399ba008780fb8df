"""Orders: as typed (a Draft), and as understood (an Order)."""

from enum import StrEnum
from typing import Literal

from rules.grid import Cover, Point
from rules.model.frozen import frozen
from rules.model.roll_modifiers import RollModifier
from rules.terms import Cost


@frozen
class Draft:
    """The options of /declare, with every name as it was typed."""

    action: str = ""  # a comma list mixes the attacks of one Attack action
    target: str = ""  # a creature, a square, a group (whichever is reached) or a list (split)
    move: str = ""
    bonus: str = ""  # "healing word on Ana" gives it a target of its own; so for the next two
    extra: str = ""  # the action that Action Surge or Haste grants
    legendary: str = ""
    using: str = ""  # a comma list of options: a smite, a manoeuvre, the beast to conjure
    fallback: str = ""  # other targets, "any", "dash", "dodge" or "javelin on Ogre", as a list
    level: int | None = None
    parry: int = 0
    vital: bool = False
    first: Literal["move", "act"] | None = None
    when: str = ""
    cover: str = ""
    flanking: bool = False
    note: str = ""
    share: bool = False
    flavour: str = ""  # what it says and how it acts, which is told and never played


@frozen
class Deed:
    """One action of an order, or one attack of an Attack action."""

    action: str
    cost: Cost
    targets: tuple[int, ...] = ()  # for one attack: whichever of these it reaches
    square: Point | None = None
    level: int | None = None
    group: int = 0  # the deeds of one action share a group, which is paid for once
    part_of: str = ""  # the Multiattack or other routine that it belongs to
    regardless: bool = False  # its target was already down or hidden when it was ordered
    free: bool = False  # W8: it was no spell and spent nothing when it was ordered, so it never may


class Heading(StrEnum):
    TO = "to"
    TOWARD = "toward"
    AWAY = "away from"
    STAND = "stand"
    STAY = "stay"
    LATER = "later"
    SCATTER = "scatter"
    COVER = "take cover"
    FLEE = "flee"


@frozen
class Move:
    heading: Heading
    square: Point | None = None
    targets: tuple[int, ...] = ()
    backward: bool = False  # S9
    height: int | None = None  # to end at. With TO and no square, it goes straight up or down.


#: W8: the moves whose way the bot chooses.
OPEN_HEADINGS = (Heading.SCATTER, Heading.COVER, Heading.FLEE)


class Cue(StrEnum):
    REACH = "comes within reach"
    SIGHT = "comes into sight"
    ATTACKS = "attacks"
    CASTS = "casts"
    MOVES = "moves"
    HURT = "is hurt"
    DROPS = "drops"
    OTHER = "other"  # the GM fires it


FRIENDLY_CUES = (Cue.HURT, Cue.DROPS)


@frozen
class Trigger:
    cue: Cue
    words: str
    subjects: tuple[int, ...] = ()  # if empty, any enemy or, for FRIENDLY_CUES, any friend
    already: frozenset[int] = frozenset()  # those in reach or in sight when last it looked
    feet: int | None = None  # for REACH, in place of the reach of the action
    victims: tuple[int, ...] = ()  # for ATTACKS: only an attack on one of these


@frozen
class Order:
    draft: Draft
    deeds: tuple[Deed, ...] = ()
    move: Move | None = None
    fallback: tuple[int, ...] = ()
    any_enemy: bool = False  # the fallback is whichever enemy it can reach
    otherwise: str = ""  # the action to take if no target can be reached, such as Dash
    instead: tuple[Deed, ...] = ()  # the deeds of `otherwise`, if it is aimed
    using: tuple[str, ...] = ()
    trigger: Trigger | None = None
    cover: Cover | None = None  # as stated
    parry_weapon: str = ""
    gives_up_action: bool = False  # "wait"
    delays: bool = False  # W9: it chose to keep its action
    at_once: bool = False  # W8: it waits for no set-up
    only: bool = False  # W9: it turns on no other target
    nonlethal: bool = False  # W8
    modifiers: tuple[RollModifier, ...] = ()
    filled_in: bool = False  # W9: the GM left it to the bot
    wave: int = 1
    final: bool = False  # W5: it has been read

    @property
    def journey(self) -> Move | None:
        """Its move, unless that is only to stay put."""
        still = self.move is not None and self.move.heading in (Heading.STAY, Heading.LATER)
        return None if still else self.move
