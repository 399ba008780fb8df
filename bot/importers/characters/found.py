"""What a reader finds in another tool's file, before it is matched against our content."""

from collections import defaultdict
from dataclasses import dataclass, field

from rules.model import Ability, Armor, ClassLevel, Damage, Resource, Size


@dataclass(frozen=True)
class FoundWeapon:
    name: str
    dice: str
    damage_type: str
    kind: str = ""  # the plain weapon that it is a kind of
    ranged: bool = False
    range: int = 0
    long_range: int = 0
    properties: frozenset[str] = frozenset()  # the SRD's, in lower case
    proficient: bool = True
    ability: Ability | None = None  # None: the usual one for such a weapon
    adds_modifier: bool = True  # to its damage
    to_hit: int = 0
    fixed_to_hit: int | None = None
    extra_damage: tuple[Damage, ...] = ()  # with no type, it is the weapon's own
    magical: bool = False


@dataclass(frozen=True)
class FoundArmour:
    name: str
    kind: Armor


@dataclass
class Found:
    name: str
    classes: list[ClassLevel]
    scores: dict[Ability, int]
    hp: int = 0
    ac: int = 0
    speed: int = 30
    size: Size = Size.MEDIUM
    xp: int = 0
    armour: FoundArmour | None = None
    shield: bool = False
    saves: list[Ability] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    expertise: list[str] = field(default_factory=list)
    save_bonus: int = 0
    spell_attack_bonus: int = 0
    spell_dc_bonus: int = 0
    resistances: list[str] = field(default_factory=list)
    immunities: list[str] = field(default_factory=list)
    weapons: list[FoundWeapon] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    feats: list[str] = field(default_factory=list)  # and styles, invocations and other choices
    counters: list[Resource] = field(default_factory=list)
    left_out: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


# The headings of `left_out` that both readers use.
BONUSES = "Bonuses"
CLASS_FEATURES = "Class features"
ITEMS = "Magic items, apart from their bonuses"
TRAITS = "Racial traits"
VULNERABILITIES = "Vulnerabilities"
WOUNDS = "Damage taken before the import"
