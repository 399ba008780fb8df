"""A character as it is stored: its player's choices and overrides, and nothing worked out."""

from dataclasses import dataclass, field
from typing import Literal

from rules.model import Ability, ClassLevel, Resource, Scores, Size, Speeds, Tag

MAX_LEVEL = 20

Points = Literal["dmg", "formula"]


@dataclass(frozen=True)
class Attack:
    """An attack whose numbers are final."""

    name: str
    bonus: int
    damage: str  # a dice expression, whose [labels] may name damage types
    range: int = 0  # 0 for a melee weapon
    long_range: int = 0
    reach: int = 0  # 0 for the usual, which a ranged weapon lacks
    type: str = ""  # of the damage; "" for the weapon's
    tags: frozenset[Tag] | None = None  # None for those of the weapon in its name


@dataclass(frozen=True)
class SpellGrant:
    """One way to cast a spell on the sheet. A spell that has any is cast in no other way."""

    spell: str
    ability: Ability | None = None  # None for the usual one
    free: bool = False  # it draws on the counter of its name, or with no counter on nothing
    level: int = 0  # of a free casting, if that is above the spell's own


@dataclass(frozen=True)
class SavedRoll:
    name: str
    dice: str  # as typed, so that a name in it keeps up with the sheet


@dataclass(frozen=True)
class Build:
    """A field that is None takes whatever suits the classes at their level."""

    name: str
    classes: tuple[ClassLevel, ...]  # the first is the one it started in
    concurrent: bool = False  # C2
    points: Points | None = None  # S4; None until it is chosen
    scores: Scores | None = None
    hp: int | None = None
    ac: int | None = None
    speed: int | None = None
    size: Size = Size.MEDIUM
    armor: str | None = None  # "" for none
    shield: bool | None = None
    weapons: tuple[str, ...] | None = None
    attacks: tuple[Attack, ...] = ()
    feats: tuple[str, ...] = ()  # and fighting styles, invocations and the like, in lower case
    saves: tuple[Ability, ...] | None = None
    skills: tuple[str, ...] | None = None
    expertise: tuple[str, ...] | None = None
    spells: tuple[str, ...] = ()
    usual_spells: bool = True  # whether it also knows the ones that its classes favour
    counters: tuple[Resource, ...] = ()
    resistances: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    # From magic items.
    save_bonus: int = 0
    spell_attack_bonus: int = 0
    spell_dc_bonus: int = 0
    grants: tuple[SpellGrant, ...] = ()
    usual_options: bool = True  # whether it has the usual metamagic and so on, if it names none
    species: str = ""  # the key of its entry, or else any name, in lower case
    own: str = ""  # the entries that its file brought: see `rules.characters.own`
    tools: tuple[str, ...] | None = None  # `expertise` may name them too
    rolls: tuple[SavedRoll, ...] = ()
    masteries: tuple[str, ...] | None = None  # kinds of weapon. Those that it carries fill up
    speeds: Speeds = field(default_factory=Speeds)  # other than walking, as its file has them

    @property
    def level(self) -> int:
        levels = [held.level for held in self.classes]
        return max(levels) if self.concurrent else sum(levels)
