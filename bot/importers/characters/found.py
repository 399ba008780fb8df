"""What a reader finds in another tool's file, before it is matched against our content."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from rules.characters import MAX_LEVEL, SpellGrant
from rules.model import Ability, Armor, ClassLevel, Coins, Damage, Possession, Resource, Size
from rules.model.coins import NO_COINS
from rules.packs import Ruleset, built_in

MOST_WEAPONS = 200  # that are read: the rest are named
MOST_DAMAGE_PARTS = 20

Table = dict[str, Any]  # of a pack's fields


@dataclass(frozen=True)
class FoundEntry:
    """A spell, a feature or an item. A spell is cast only if it is in `Found.spells` too."""

    kind: Literal["spell", "feature", "item"]
    name: str
    text: str = ""  # plain, or HTML
    known: Table = field(default_factory=dict)  # which outranks the text. A spell needs `level`.
    #: What it does, for when its words are not read: a spell's save and dice, or `actions`.
    rolls: Table = field(default_factory=dict)
    conditions: Table = field(default_factory=dict)  # by name, those that `rolls` give
    modifiers: tuple[Table, ...] = ()  # standing ones, which no total of the file holds
    #: What its bonuses are already in, such as "attack" or "save", and "hits" for a weapon's
    #: extra damage. AC, HP and speed always hold them.
    counted: frozenset[str] = frozenset()
    settles: tuple[str, ...] = ()  # patterns of the sentences that those two see to, as spelt
    cost: str = ""  # "action", "bonus action" or "reaction", if it is used
    uses: Resource | None = None
    level: int = MAX_LEVEL  # its bearer's, which a reader need not give
    pool: Table = field(default_factory=dict)  # and `price`, if another's counter pays for it


@dataclass(frozen=True)
class FoundWeapon:
    name: str
    dice: str
    damage_type: str
    kind: str = ""  # the plain weapon that it is a kind of
    two_handed_dice: str = ""  # if it is versatile, and the file says
    ranged: bool = False
    range: int = 0
    long_range: int = 0
    properties: frozenset[str] = frozenset()  # the SRD's, in lower case
    proficient: bool | None = None  # None: only if its class is
    ability: Ability | None = None  # None: the usual one for such a weapon
    modifiers: int = 1  # how many times the ability's modifier is added to its damage
    to_hit: int = 0
    fixed_to_hit: int | None = None
    extra_damage: tuple[Damage, ...] = ()  # with no type, it is the weapon's own
    magical: bool = False


@dataclass(frozen=True)
class FoundArmour:
    name: str
    kind: Armor
    noisy: bool | None = None  # it gives disadvantage on Stealth; None if the file does not say


@dataclass
class Found:
    name: str
    classes: list[ClassLevel]
    scores: dict[Ability, int]
    hp: int = 0
    ac: int = 0
    speed: int = 30
    speeds: dict[str, int] = field(default_factory=dict)  # fly, swim, climb and burrow
    darkvision: int = 0  # its own, without what an item or an effect gives
    species: str = ""
    size: Size = Size.MEDIUM
    xp: int = 0
    armour: FoundArmour | None = None
    shield: bool = False
    saves: list[Ability] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    expertise: list[str] = field(default_factory=list)
    tools: list[str] = field(default_factory=list)
    save_bonus: int = 0
    spell_attack_bonus: int = 0
    spell_dc_bonus: int = 0
    resistances: list[str] = field(default_factory=list)
    immunities: list[str] = field(default_factory=list)
    weapons: list[FoundWeapon] = field(default_factory=list)
    spells: list[SpellGrant] = field(default_factory=list)  # under the file's names
    masteries: list[str] = field(default_factory=list)  # weapons, as the file names them
    feats: list[str] = field(default_factory=list)  # and styles, invocations and other choices
    entries: list[FoundEntry] = field(default_factory=list)
    items: list[Possession] = field(default_factory=list)  # under the file's names
    coins: Coins = NO_COINS
    counters: list[Resource] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    base: Ruleset = field(default_factory=built_in)  # of the edition that it will be played by
    revised: bool = False  # it was made under the 2024 rules
    left_out: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def note(self, heading: str, *names: str) -> None:
        self.left_out[heading] += names

    def doubt(self, *remarks: str) -> None:
        """Say that something arrived, but perhaps not as the player expects."""
        self.doubts += remarks

    def note_effects(self, effects: Iterable[tuple[str, str]]) -> None:
        """Name each source once, with the things that it does."""
        by_source: dict[str, dict[str, None]] = {}
        for source, words in effects:
            by_source.setdefault(source, {})[words] = None
        for source, each in by_source.items():
            details = ", ".join(filter(None, each))
            self.note(EFFECTS, f"{source} ({details})" if details else source)


# The headings of `left_out`, with whatever bears on a number first.
PASSING = "Running when the file was saved"
BONUSES = "Bonuses"
EFFECTS = "Effects"
FORMULAS = "Formulas"
FIELDS = "Other fields"
ATTACKS = "Attacks"
VULNERABILITIES = "Vulnerabilities"
IMMUNITIES = "Other immunities"
SPEEDS = "Other speeds"
WOUNDS = "Damage taken before the import"
TRAITS = "Racial traits"
CLASS_FEATURES = "Class features"
ITEMS = "Magic items, apart from their bonuses"
ITEM_SPELLS = "Spells cast from items"
OTHER_SPELLS = "Spells outside the SRD"
TOO_MUCH = "Unsound, or past the limits on a character's own entries"
HEADINGS = (
    *(PASSING, BONUSES, EFFECTS, FORMULAS, FIELDS, ATTACKS, VULNERABILITIES, IMMUNITIES),
    *(SPEEDS, WOUNDS, TRAITS, CLASS_FEATURES, ITEMS, ITEM_SPELLS, OTHER_SPELLS),
)
