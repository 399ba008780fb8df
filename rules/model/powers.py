"""The numbers of a stat block's special moves, which its scripts play."""

from dataclasses import dataclass
from enum import StrEnum

from rules.model.effects import Damage, Save, Thing
from rules.terms import Size


class Blame(StrEnum):
    """Whose blows give a charmed creature another save. "Its" is the charmer's."""

    ANYONE = "anyone"
    ITS_SIDE = "its side"
    OTHERS = "others"


@dataclass(frozen=True)
class Summons:
    """One choice of whom an action calls."""

    creature: str = ""  # an SRD monster; if empty, a mindless copy of the user
    count: str = "1"  # dice
    name: str = ""  # of a copy
    attack: str = ""  # the one action that a copy has, if not all but this
    body: Thing | None = None  # a copy that is an object, and cannot move
    chance: int = 100  # percent
    delay: str = ""  # dice of rounds until they come
    most: int = 0  # at one time, if there is a limit
    bound: bool = True  # they go when the user dies
    at_random: bool = False  # a die makes the choice


@dataclass(frozen=True)
class Guise:
    """A shape that changes little."""

    name: str
    size: Size | None = None  # None, as for speed: its own
    speed: int | None = None
    flies: bool = False
    lacks: tuple[str, ...] = ()  # the actions that are for other forms only
    misty: bool = False  # it resists all damage, and can only change back


@dataclass(frozen=True)
class Forms:
    """The shapes that an action can give its user, who keeps its own hit points."""

    named: tuple[str, ...] = ()  # SRD monsters, each a whole stat block of the same creature
    types: tuple[str, ...] = ()  # any SRD monster of these types, up to its own challenge rating
    sizes: tuple[Size, ...] = ()  # itself, at another size
    guises: tuple[Guise, ...] = ()
    keeps_statistics: bool = False  # it borrows only a body: AC, speed, Strength and Dexterity
    keeps_actions: bool = False
    keeps_attack: str = ""  # its own, in a form that has one of that name


@dataclass(frozen=True)
class Throw:
    """A creature is hurled away, and hurt if something stops it."""

    feet: int
    damage: Damage | None = None  # for each 10 feet that it flew
    save: Save | None = None  # of a creature in its way, against the same damage and a fall


@dataclass(frozen=True)
class Cloud:
    """An action's area lasts, and its payloads land on whoever enters it or starts there."""

    obscures: bool = False
    dark: bool = False  # it does so by magical darkness
    spares_user: bool = False  # it sees through it
    at_once: bool = False  # they land as it appears, too
    wall: bool = False  # nothing gets into it, so they land only as it appears
    follows: bool = False  # it moves with the user


@dataclass(frozen=True)
class Heads:
    count: int
    damage: int  # in one turn, that kills one
    regrown: int  # for each that died
    unless: str  # the damage type that stops that
    healing: int  # for each regrown
    attack: str = ""  # its Multiattack has one of these for each head
    reactive: bool = False  # each has an opportunity attack
