"""A campaign's choices about the rules, as one value that is handed down."""

from dataclasses import dataclass
from enum import StrEnum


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


SWITCHES = tuple(rule.value for rule in Rule)


@dataclass(frozen=True)
class HouseRules:
    off: frozenset[str] = frozenset()  # the rules of SWITCHES that are played the SRD's way
    alternating_diagonals: bool = False  # G
    flank_from_anywhere: bool = False  # G1
    final_orders: bool = False  # W1
    allies_see_orders: bool = False  # W1
    gm_sees_orders_early: bool = False  # W1
    only_gm_modifies: bool = False  # players may not claim advantage or a bonus in an order
    always_last_call: bool = False  # W4
    strike_the_downed: bool = False  # S9
    monsters_go_negative: bool = False  # S14
    parry_only_higher: bool = False  # S15
    physical_dice: bool = False  # players type in the dice that they roll at the table
    quick_pace: bool = False  # W9

    def on(self, rule: Rule) -> bool:
        return rule not in self.off
