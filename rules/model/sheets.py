"""A creature's lasting numbers, whether from a stat block or from a character's build."""

from collections.abc import KeysView, Mapping
from dataclasses import field
from functools import cached_property
from typing import NamedTuple

from rules.grid.light import Glow
from rules.model.actions import Action
from rules.model.frozen import Caching, frozen
from rules.model.powers import Heads
from rules.names import bare
from rules.terms import Ability, Armor, Cost, Recharge, Scores, Size, Tag, modifier

HIT_DICE = "Hit Dice"  # the key in `Creature.spent`
SPELL_POINTS = "Spell points"
PACT_POINTS = "Pact points"
KNOWS = "knows "  # before a spell's name, the feature of whoever knows it
UNPLAYED = "unplayed "  # before a trait's name: a campaign's feature of that name plays it

_ALSO_CHARACTERS = ("grappler", "relentless", "sneak attack")  # whose features work differently
_POSITION = {ability: position for position, ability in enumerate(Ability)}


@frozen
class Resource:
    """Anything counted: spell points, ki, a breath weapon."""

    name: str
    most: int
    recharge: Recharge = Recharge.LONG_REST
    roll: int = 6  # the lowest face that recharges it
    regains: str = ""  # the dice of how many return, if not all


@frozen
class Defence:
    """A damage type that is resisted or ignored, unless the blow has one of some qualities."""

    type: str
    unless: frozenset[Tag] = frozenset()


@frozen
class Trait:
    name: str
    text: str

    @property
    def key(self) -> str:
        """The name of the feature that plays it."""
        name = bare(self.name)
        return f"monster {name}" if name in _ALSO_CHARACTERS else name


@frozen
class ClassLevel:
    name: str  # lower case, as are subclasses
    level: int
    subclass: str = ""


@frozen
class Grant:
    """An entry of a stat block that casts spells at a cost of its own, such as Divine Aid."""

    title: str
    cost: Cost
    uses: str = ""  # the Resource that pays for it
    legendary_price: int = 1
    on_itself: bool = False


@frozen
class Spellcasting:
    """One source of spells: a class, or a monster's spellcasting or innate magic."""

    ability: Ability
    dc: int
    attack_bonus: int
    caster_level: int  # what cantrips scale with
    highest_level: int
    spells: tuple[str, ...] = ()
    pool: str = SPELL_POINTS  # "" if innate: a spell then draws on the Resource of its name, if any
    cast_at: int = 0  # for innate spells, if they go off above their own level
    grant: Grant | None = None


class Senses(NamedTuple):
    """How far each reaches, in feet."""

    darkvision: int = 0
    truesight: int = 0
    tremorsense: int = 0
    devils_sight: int = 0
    umbral: bool = False  # in darkness, others' darkvision misses it

    @property
    def through_darkness(self) -> int:
        """Even if that is magical."""
        return max(self.truesight, self.devils_sight)

    def best_of(self, other: "Senses") -> "Senses":
        return Senses._make(map(max, self, other))


class Speeds(NamedTuple):
    """Each way of moving, in feet. It is left blank if `Sheet.speed` and `flies` say it all."""

    walk: int = 0
    fly: int = 0
    swim: int = 0
    climb: int = 0
    burrow: int = 0
    hover: bool = False


@frozen
class Sheet(Caching):
    name: str
    scores: Scores
    max_hp: int
    ac: int  # final, with armour, shield and Dexterity
    speed: int = 30  # over open ground: the better of walking and flying
    flies: bool = False
    size: Size = Size.MEDIUM
    type: str = "humanoid"
    armor: Armor = Armor.NONE
    shield: bool = False
    level: int = 0  # 0 for a monster
    cr: float = 0
    proficiency: int = 2
    classes: tuple[ClassLevel, ...] = ()
    hit_dice: tuple[int, ...] = ()  # the sides of each
    saves: Mapping[Ability, int] = field(default_factory=dict)  # on top of the ability's modifier
    skills: Mapping[str, int] = field(default_factory=dict)  # likewise
    resistances: tuple[Defence, ...] = ()
    immunities: tuple[Defence, ...] = ()
    vulnerabilities: tuple[Defence, ...] = ()
    condition_immunities: tuple[str, ...] = ()
    blindsight: int = 0  # feet within which it needs no eyes
    backless: bool = False  # S9
    actions: tuple[Action, ...] = ()
    attacks: int = 1  # per Attack action
    legendary_actions: int = 0
    initiative: int = 0  # on top of its Dexterity, from a stat block that prints it
    heads: Heads | None = None
    spellcasting: tuple[Spellcasting, ...] = ()
    resources: tuple[Resource, ...] = ()
    features: tuple[str, ...] = ()  # lower case; those in the catalogue take effect
    traits: tuple[Trait, ...] = ()  # as written, for the GM
    own: str = ""  # its own layer of entries: see `rules.packs.own`
    senses: Senses = field(default_factory=Senses)  # its others
    speeds: Speeds = field(default_factory=Speeds)
    glow: Glow | None = None  # the light that its body sheds
    # The weapons and armour that a character's build gives it, as against its inventory.
    kit: tuple[str, ...] = field(default=(), compare=False)
    renamed_from: str = field(default="", compare=False)  # its stat block's own name

    @property
    def kind(self) -> str:
        """A character's name, or what kind of monster it is."""
        return self.renamed_from or self.name

    @property
    def walk(self) -> int:
        return self.speeds.walk if any(self.speeds) else self.speed

    @cached_property
    def keys(self) -> frozenset[str]:
        """Its names in the catalogue: its features, and "knows shield" for each spell."""
        known = (KNOWS + spell.lower() for magic in self.spellcasting for spell in magic.spells)
        unplayed = (UNPLAYED + t.key for t in self.traits if t.key not in self.features)
        return frozenset((*self.features, *known, *unplayed))

    @cached_property
    def spells(self) -> KeysView[str]:
        """The names of all that it knows, in order."""
        return dict.fromkeys(s for magic in self.spellcasting for s in magic.spells).keys()

    @cached_property
    def granted(self) -> Mapping[str, tuple[str, Spellcasting]]:
        """The spells of its grants, by the names that order them."""
        found = {}
        for magic in self.spellcasting:
            for spell in magic.spells if magic.grant else ():
                title = magic.grant.title if magic.grant else ""
                shared = sum(len(m.spells) for m in self.spellcasting if m.grant == magic.grant) > 1
                found[f"{spell} ({title})" if shared else title] = (spell, magic)
        return found

    @cached_property
    def reach(self) -> int:
        return max((action.reach for action in self.actions), default=0)

    def score(self, ability: Ability) -> int:
        return self.scores[_POSITION[ability]]

    def modifier(self, ability: Ability) -> int:
        return modifier(self.scores[_POSITION[ability]])

    def level_in(self, class_name: str) -> int:
        return sum(held.level for held in self.classes if held.name == class_name)
