"""One shape for everything a creature can do: weapons, spells, features and plain actions."""

from operator import attrgetter

from rules.grid import Shape
from rules.model.effects import Damage, Effect, Save
from rules.model.frozen import frozen
from rules.model.powers import Cloud, Forms, Summons, Throw
from rules.terms import Ability, Aim, Cost, Size, Source, Tag

_ruling = attrgetter("ruling")


@frozen
class Area:
    shape: Shape
    size: int  # feet
    width: int = 5  # of a line


@frozen
class Only:
    """Which creatures something can affect."""

    largest: Size = Size.GARGANTUAN
    types: tuple[str, ...] = ()  # any, if empty
    except_types: tuple[str, ...] = ()
    having: tuple[str, ...] = ()  # one of these conditions, if any are listed
    held: bool = False  # the user must be behind it, if that condition is grappled or charmed
    smallest: Size = Size.TINY_II
    most_hp: int | None = None
    least_hp: int | None = None
    # For a payload alone, since a refusal to aim would give these away.
    wounded: bool | None = None
    intelligence: tuple[int, int] | None = None  # the least and the most
    not_immune: str = ""  # to this condition or damage type


@frozen
class Payload:
    """What lands on a target. With a save, the effects land only on a failure."""

    damage: tuple[Damage, ...] = ()
    healing: str = ""
    effects: tuple[Effect, ...] = ()
    save: Save | None = None
    push: int = 0  # feet away from the user, when the effects land; less than 0 pulls
    severe: tuple[Effect, ...] = ()  # these land too, if the save fails by 5 or more
    only: Only | None = None  # it passes over any other target
    script: str = ""  # a script whose `land` adds what data cannot say
    ruling: str = ""  # text to put to the GM, when the effects land
    note: str = ""  # likewise, but the round does not wait for an answer
    temp_hp: str = ""
    cures: tuple[str, ...] = ()  # the effects that it ends
    cures_one: bool = False  # only the first of those that is there
    stabilises: bool = False
    revives: int = 0  # the most hit points with which the dead return
    slays: bool = False
    drains: float = 0  # the share of its damage that the user regains
    on_user: bool = False  # it lands once on the user, in place of the targets
    amount: str = ""  # the dice or the feet that its script works with
    counts: str = ""  # the one type of damage that its script counts, if not all
    harder_for: Only | None = None  # these make its save with disadvantage


@frozen
class Combo:
    """What follows when so many attacks of a Multiattack hit one target."""

    hits: int
    attacks: tuple[str, ...] = ()  # only these count, if any are listed
    payloads: tuple[Payload, ...] = ()
    then: str = ""  # an action that is used on it at once


@frozen
class Variant:
    """What an attack does instead, while its user is in some state."""

    label: str
    payloads: tuple[Payload, ...]


@frozen
class Circumstance(Only):
    """What must hold of an attack, as well as of its target."""

    advantage: bool = False
    run_up: int = 0  # feet
    first_round: bool = False
    bloodied: bool = False  # its target
    user_bloodied: bool = False
    critical: bool = False
    splash: int = 0  # no condition: it lands on all within so many feet of the target, too


@frozen
class Rider:
    """What an attack does only in some circumstance."""

    given: Circumstance
    payload: Payload = Payload()
    instead: bool = False  # its damage takes the place of the attack's first
    advantage: bool = False  # on the roll


@frozen
class Mastery:
    """A weapon's mastery property, in hands that can use it."""

    name: str  # in lower case
    ability: Ability  # that its attacks are made with


@frozen
class Action:
    name: str
    source: Source = Source.WEAPON
    cost: Cost = Cost.ACTION
    aim: Aim = Aim.ENEMY
    attack_bonus: int | None = None  # None: no attack roll
    reach: int = 0  # feet, in melee or by touch
    range: int = 0  # feet; an area with no range starts at its user
    long_range: int = 0
    area: Area | None = None
    targets: int = 1  # at most; in an area, 1 is no limit
    only: Only | None = None  # no other creature can be its target
    payloads: tuple[Payload, ...] = ()  # on a hit, if there is an attack roll
    routines: tuple[tuple[str, ...], ...] = ()  # a Multiattack's choices, as lists of actions
    combo: Combo | None = None
    summons: tuple[Summons, ...] = ()  # its choices
    forms: Forms | None = None
    throw: Throw | None = None
    cloud: Cloud | None = None
    run_up: int = 0  # feet of movement that it needs
    tags: frozenset[Tag] = frozenset()
    choices: tuple[str, ...] = ()  # words for `using`, with the default first
    uses: str = ""  # the Resource that pays for it
    price: int = 1  # of that resource
    legendary_price: int = 1
    level: int = 0  # a spell's, as cast
    concentration: bool = False
    rounds: int | None = 0  # how long a spell lasts; None is until dispelled
    script: str = ""  # the name of what performs it, if data does not
    text: str = ""  # put to the GM if it has no payload, routine or script
    variants: tuple[Variant, ...] = ()
    riders: tuple[Rider, ...] = ()
    item: str = ""  # the key of the item's entry, if it is made with one
    ordered_as: str = ""  # for an item's spell, the name that tells it from its bearer's own
    mastery: Mastery | None = None

    @property
    def called(self) -> str:
        """Its name in an order."""
        return self.ordered_as or self.name

    @property
    def is_strike(self) -> bool:
        """Whether it can be one of the attacks of the Attack action."""
        return self.source is Source.WEAPON or Tag.STRIKE in self.tags

    @property
    def is_ranged_weapon(self) -> bool:
        """A thrown melee weapon is not one."""
        return self.source is Source.WEAPON and not self.reach

    @property
    def is_automatic(self) -> bool:
        return bool(self.payloads or self.routines or self.script)

    @property
    def needs_ruling(self) -> bool:
        """Whether some or all of it is put to the GM."""
        payloads = self.payloads + self.combo.payloads if self.combo else self.payloads
        if self.riders:
            payloads += tuple(rider.payload for rider in self.riders)
        return not self.is_automatic or any(map(_ruling, payloads))
