"""A stat block as it is written, whether it comes from the SRD or from someone's file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.model import Ability, Scores, Size, Trait
from rules.terms import Edition


@dataclass(frozen=True)
class StatBlock:
    name: str
    scores: Scores
    hp: int
    ac: int
    cr: float = 0
    size: Size = Size.MEDIUM
    type: str = "humanoid"
    armour: str = ""  # what the AC comes from: "chain mail, shield"
    speed: str = "30 ft."
    initiative: int | None = None  # the whole bonus, if one is printed
    saves: Mapping[Ability, int] = field(default_factory=dict)  # whole bonuses, as printed
    skills: Mapping[str, int] = field(default_factory=dict)  # likewise
    # In these three, a semicolon ends the reach of "from nonmagical attacks".
    resistances: str = ""
    immunities: str = ""
    vulnerabilities: str = ""
    condition_immunities: str = ""
    senses: str = ""
    # An entry's name carries its limits: "Fire Breath (Recharge 5-6)".
    traits: tuple[Trait, ...] = ()
    actions: tuple[Trait, ...] = ()
    bonus_actions: tuple[Trait, ...] = ()
    reactions: tuple[Trait, ...] = ()
    legendary_actions: tuple[Trait, ...] = ()
    legendary_uses: int = 3
    lair_actions: tuple[Trait, ...] = ()
    edition: Edition = Edition.E2014  # whose spells it can name
