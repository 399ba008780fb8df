"""What a viewer may know, as plain data. Renderers see these, and never a Fight."""

from collections.abc import Mapping
from dataclasses import field
from enum import StrEnum
from typing import NamedTuple

from rules.grid import Cover, Grid, Space
from rules.model import Aim, AreaMark, Choice, Cost, Draft, Mark, Option, Source, frozen


class Health(StrEnum):
    HEALTHY = "healthy"
    HURT = "hurt"
    BLOODIED = "bloodied"
    NEAR_DEATH = "near death"
    DOWN = "down"
    DEAD = "dead"


class Status(StrEnum):
    MISSING = "to declare"
    DECLARED = "declared"
    OBSERVING = "observing"
    READIED = "readied"
    MAY_DECLARE = "may still declare"
    DORMANT = "dormant"  # for the GM
    NONE = ""


class Phase(StrEnum):
    DECLARING = "declaring"
    LAST_CALL = "last call"
    STEPPING = "stepping"  # the GM is going a step at a time
    ASKING = "asking"  # a prompt is open
    EXPLORING = "exploring"
    CONTACT = "contact"  # the party has met someone, and waits for the GM
    ENDED = "ended"


TORCH = "Torch"
TAKING_ORDERS = (Phase.DECLARING, Phase.LAST_CALL, Phase.EXPLORING, Phase.CONTACT)


@frozen
class CreatureView:
    id: int
    name: str
    group: str  # the plural that names it and its fellows, or else its own name
    side: str
    owner: int | None
    health: Health
    conditions: tuple[str, ...]
    status: Status
    space: Space | None = None
    engaged: tuple[str, ...] = ()
    # None where the viewer may not know.
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int | None = None
    ac: int | None = None
    order: str | None = None
    death_chance: float | None = None
    ending: tuple[str, ...] = ()  # W8: the conditions that end in this round, in time for it to act
    height: int = 0
    mount: str = ""  # what it rides, whose space it has
    got_away: bool = False  # W8, for the GM: it has fled, and can be taken out of the fight


@frozen
class CoverLines:
    """Why an attack has the cover and flanking that it has."""

    attacker: Space
    target: Space
    enemies: tuple[Space, ...]  # the creatures that count, for `Grid.cover_lines`
    partner: Space | None  # whoever flanks with the attacker


@frozen
class Intention:
    """What an order would do if no one else moved."""

    start: Space
    path: tuple[Space, ...]  # from where it sets out
    areas: tuple[AreaMark, ...]
    aims: tuple[tuple[Space, Space], ...]  # from where, and at what


@frozen
class MapView:
    grid: Grid  # secret doors and all that is unexplored are wall, except for the GM
    visible: int  # bit y * width + x: in sight now
    explored: int  # likewise: ever seen
    tokens: tuple[CreatureView, ...]
    zones: tuple[AreaMark, ...] = ()
    marks: tuple[Mark, ...] = ()
    cover: CoverLines | None = None
    dim: int = 0  # of those in sight, the squares that are seen only dimly
    dark: int = 0  # and those with no light at all, which only the GM sees
    intention: Intention | None = None


class Figures(NamedTuple):
    harm: int = 0
    healing: int = 0


@frozen
class Shot:
    """One stretch of a replay in which nobody is seen to move. The next shows its outcome."""

    map: MapView
    marks: tuple[Mark, ...] = ()  # its attacks and areas
    figures: Mapping[int, Figures] = field(default_factory=dict)  # by creature


@frozen
class ContactView:
    text: str
    candidates: tuple[str, ...]  # who might be surprised
    surprised: tuple[str, ...]


@frozen
class FightView:
    name: str
    round: int
    stamp: int
    phase: Phase
    creatures: tuple[CreatureView, ...]
    out_of_sight: tuple[str, ...]  # seen before, and not now
    asking: tuple[int | None, ...]  # the members whom prompts wait on; None for the GM
    has_map: bool
    preset: str | None = None  # for a GM who can still pick a map: the one it has, or ""
    contact: ContactView | None = None  # for the GM
    can_explore: bool = False  # for the GM: no one is fighting
    entrance: str = ""  # for the GM, until a player has come: the square where they will


@frozen
class ActionView:
    name: str
    summary: str  # "+5, 1d8+3 slashing"
    source: Source
    cost: Cost
    aim: Aim
    most_targets: int
    levels: tuple[int, ...] = ()  # at which a spell can be paid for now
    using: tuple[str, ...] = ()  # those of the panel's options that go with it
    price: str = ""  # "5 spell points"
    level_prices: tuple[str, ...] = ()
    riders: tuple[str, ...] = ()  # those of `using` that are the creature's own
    has_area: bool = False
    needs_attack: bool = False  # it can only follow the Attack action
    comes_last: bool = False  # as a bonus action, unless the order says otherwise


@frozen
class PanelView:
    """What one creature can be told to do now."""

    creature: CreatureView
    actions: tuple[ActionView, ...]  # most likely first
    using: tuple[str, ...]
    attacks: int
    feet_left: int
    resources: Mapping[str, tuple[int, int]]  # left, and most
    supplies: frozenset[str]  # those of them that are things to use up
    draft: Draft | None  # of its current order
    same_again: str | None  # last round's order, if it can be given again
    traits: tuple[str, ...]  # those that the bot leaves to the GM
    surges: tuple[str, ...] = ()  # what could pay for an extra action now
    price: str = ""  # of its current order
    rise: int = 0  # the feet that it could go up
    light: str = ""  # if it cannot see, the action that would make a light
    hopeful: bool = False  # it is down, and may give an order in case it is healed (W9)


@frozen
class Suggestion:
    label: str  # "Fireball: 5 foes, no friends"
    prices: tuple[str, ...]  # "Fireball: 5 spell points"
    draft: Draft


@frozen
class SpotView:
    label: str
    detail: str
    typed: str  # a square, or the creatures that an area is to follow


@frozen
class TargetView:
    name: str
    health: Health
    hostile: bool
    feet: int | None  # None without a map
    engaged: bool
    cover: Cover
    flanking: bool
    provokes: bool
    is_self: bool = False


@frozen
class PlanEntry:
    creature: str
    text: str


@frozen
class PromptView:
    id: int
    text: str
    options: tuple[Option, ...]
    member: int | None
    facts: tuple[str, ...]
    usual: str | None  # the answer that a deadline gives; None for a ruling
    begun: bool = False  # it is a ruling, and the GM has made something of it


@frozen
class ReactionView:
    name: str
    choice: Choice
