"""The game's small vocabulary: abilities, skills, sizes, damage types and conditions."""

from enum import IntEnum, StrEnum

Scores = tuple[int, int, int, int, int, int]

SECONDS_PER_ROUND = 6
ROUNDS_PER_MINUTE = 10
ROUNDS_PER_HOUR = 60 * ROUNDS_PER_MINUTE
ROUNDS_PER_DAY = 24 * ROUNDS_PER_HOUR
MAX_HP = 100_000
MAX_SPELL_LEVEL = 9
PARTY = "party"
FOES = "foes"


class Ability(StrEnum):
    STR = "Strength"
    DEX = "Dexterity"
    CON = "Constitution"
    INT = "Intelligence"
    WIS = "Wisdom"
    CHA = "Charisma"


class Size(IntEnum):
    TINY_II = 0
    TINY = 1
    SMALL = 2
    MEDIUM = 3
    LARGE = 4
    HUGE = 5
    GARGANTUAN = 6

    @property
    def squares(self) -> int:
        """The side of the creature's space."""
        return max(1, self - Size.SMALL)

    @property
    def label(self) -> str:
        return "Tiny II" if self is Size.TINY_II else self.name.title()


SKILLS = {
    "Acrobatics": Ability.DEX,
    "Animal Handling": Ability.WIS,
    "Arcana": Ability.INT,
    "Athletics": Ability.STR,
    "Deception": Ability.CHA,
    "History": Ability.INT,
    "Insight": Ability.WIS,
    "Intimidation": Ability.CHA,
    "Investigation": Ability.INT,
    "Medicine": Ability.WIS,
    "Nature": Ability.INT,
    "Perception": Ability.WIS,
    "Performance": Ability.CHA,
    "Persuasion": Ability.CHA,
    "Religion": Ability.INT,
    "Sleight of Hand": Ability.DEX,
    "Stealth": Ability.DEX,
    "Survival": Ability.WIS,
}

DAMAGE_TYPES = (
    "acid",
    "bludgeoning",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "piercing",
    "poison",
    "psychic",
    "radiant",
    "slashing",
    "thunder",
)

# All but exhaustion, which has levels.
CONDITIONS = (
    "blinded",
    "charmed",
    "deafened",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
)


def modifier(score: int) -> int:
    return (score - 10) // 2
