"""The game's vocabulary, which packs and the state of a fight share."""

from enum import IntEnum, StrEnum

Scores = tuple[int, int, int, int, int, int]

SECONDS_PER_ROUND = 6
ROUNDS_PER_MINUTE = 10
ROUNDS_PER_HOUR = 60 * ROUNDS_PER_MINUTE
ROUNDS_PER_DAY = 24 * ROUNDS_PER_HOUR
ROUNDS_IN = {
    "round": 1,
    "minute": ROUNDS_PER_MINUTE,
    "hour": ROUNDS_PER_HOUR,
    "day": ROUNDS_PER_DAY,
}
MAX_HP = 100_000
MAX_SPELL_LEVEL = 9
PARTY = "party"
FOES = "foes"


class Edition(StrEnum):
    """Which rules lie under the house rules: SRD 5.1's, or SRD 5.2's over those."""

    E2014 = "2014"
    E2024 = "2024"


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
        return _SQUARES[self]

    @property
    def label(self) -> str:
        return "Tiny II" if self is Size.TINY_II else self.name.title()


_SQUARES = tuple(max(1, size - Size.SMALL) for size in Size)


class Source(StrEnum):
    WEAPON = "weapon"
    SPELL = "spell"
    FEATURE = "feature"  # a class feature, or a monster's special action
    BASIC = "basic"  # anyone's: Dash, Dodge, Help…


class Cost(StrEnum):
    ACTION = "action"
    BONUS = "bonus action"
    REACTION = "reaction"
    FREE = "free"
    LEGENDARY = "legendary action"
    EXTRA = "extra action"  # only in an order: the action that Action Surge or Haste grants


class Aim(StrEnum):
    ENEMY = "enemy"
    ALLY = "ally"  # the user itself, if no one is named
    SELF = "self"  # takes no target
    SQUARE = "square"  # a place, such as where to teleport


class Tag(StrEnum):
    FINESSE = "finesse"
    LIGHT = "light"
    HEAVY = "heavy"
    TWO_HANDED = "two-handed"
    THROWN = "thrown"
    UNARMED = "unarmed"
    MONK = "monk"
    STRENGTH = "strength"  # the attack is made with Strength
    MAGICAL = "magical"
    SILVERED = "silvered"
    ADAMANTINE = "adamantine"
    STRIKE = "strike"  # no weapon, but takes the place of one attack: a grapple or a shove
    STANCE = "stance"  # W7: takes hold before anything else in its wave, as Dodge and Rage do
    REPEATS = "repeats"  # each of its `targets` is a separate ray or dart, and may be one creature
    SELECTIVE = "selective"  # its area passes over those whom the user would spare
    SPREAD = "spread"  # no two attacks of its routine have the same target
    ON_THE_DEAD = "on the dead"  # it can target a dead creature
    UNSEEN = "unseen"  # it needs no line to its target
    OFF_HAND = "off hand"  # it must follow an attack with another light weapon
    AFTER_ATTACK = "after attack"  # it must follow the Attack action
    AFTER_ACTION = "after action"  # it waits until the order's action is done
    GROUND = "ground"  # its area misses whoever is off the ground
    LAIR = "lair"  # a lair action: one in a round, and not the same twice running
    BOOST = "boost"  # automatic orders take it with an attack that its condition would help
    DASH = "dash"  # it grants the user's speed again
    DISENGAGE = "disengage"  # S9: it grants a backward Dash
    NEEDS_SIGHT = "needs sight"  # its user must see where it is aimed
    MUST_BE_SEEN = "must be seen"  # it passes over whoever cannot see
    MUST_BE_HEARD = "must be heard"
    WILLING = "willing"  # its user's friends do not try to save
    WORDED = "worded"  # its order's note is what its user says, and needs no ruling
    IN_ANSWER = "in answer"  # it is never declared: the bot offers it when its moment comes


class Until(StrEnum):
    """The next turn that an effect waits for, as the book words it. "You" are its source."""

    ITS_TURN_STARTS = "bearer.next_turn.start"
    ITS_TURN_ENDS = "bearer.next_turn.end"
    YOUR_TURN_STARTS = "source.next_turn.start"
    YOUR_TURN_ENDS = "source.next_turn.end"


class Wall(StrEnum):
    """What a spell's wall stops, besides creatures."""

    OPAQUE = "opaque"  # attacks, spells and sight
    CLEAR = "clear"  # attacks and spells
    BARS = "bars"  # nothing


class Murk(StrEnum):
    """What fills an area that cannot be seen into."""

    FOG = "fog"
    DARKNESS = "darkness"  # magical: darkvision cannot pierce it, but truesight can


class Recharge(StrEnum):
    ROUND = "round"
    ROLL = "roll"  # a d6 as each round starts
    SHORT_REST = "short rest"
    LONG_REST = "long rest"
    NEVER = "never"


class Armor(StrEnum):
    NONE = "none"
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


class Choice(StrEnum):
    """A standing choice about a reaction (W7)."""

    ALWAYS = "always"
    ASK = "ask"
    NEVER = "never"


class Rule(StrEnum):
    """The house rules that can be switched off. Each is stored, and shown, by its number."""

    FLANKING = "G1"
    SIGHT = "G2"
    COVER = "G3"
    ODD_SCORES = "S1"
    LASTING_READY = "S2"
    CLASS_CHANGES = "S3"
    SPELL_POINTS = "S4"
    UNSEEN_IN_MELEE_ONLY = "S5"
    VITAL_STRIKE = "S6"
    CASTING_PROVOKES = "S7"
    CASTING_ON_THE_MOVE = "S8"
    NO_DISENGAGE = "S9"
    FALLING_BY_SIZE = "S10"
    FIVE_MINUTE_RECHARGE = "S11"
    HELPLESS_DEXTERITY = "S12"
    SLOW_RESTS = "S13"
    NEGATIVE_HP = "S14"
    PARRY = "S15"
    HALF_SIMULACRUM = "S16"
    OPEN_ENDED_D20 = "C1"
    CONCURRENT_MULTICLASSING = "C2"
    XP_SHARES = "C3"
    MAGIC_RESISTANCE = "C5"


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

PHYSICAL_DAMAGE = ("bludgeoning", "piercing", "slashing")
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

# A book may have a type of its own, such as void. Before "damage", these words are never one.
_NO_TYPE = (
    "strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha|ability"
    "|extra|additional|bonus|more|less|half|double|full|total|maximum|max|normal|usual|reduced"
    "|ongoing|persistent|automatic|critical|permanent|nonlethal|subdual|untyped|random|chosen"
    "|magic|magical|nonmagical|mundane|physical|elemental|energy|weapons?|spells?|attacks?|melee"
    "|ranged|fall|falling|traps?|area|points?|dice|hit|the|that|this|such|its|their|your|all|any"
    "|each|same|other|and|for|from|none|silver|silvered|adamantine|disease|sleep|exhaustion"
)
OWN_DAMAGE_TYPE = rf"\b(?!(?:{_NO_TYPE}|{'|'.join(DAMAGE_TYPES)})\b)[a-z]{{3,20}}\b"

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
