"""The choices that a campaign has, as people read and make them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.model import SWITCHES, HouseRules


@dataclass(frozen=True)
class Setting:
    """One yes-or-no field of `HouseRules`. Each is false by default."""

    field: str
    option: str  # its name in /campaign settings
    rule: str
    title: str
    usual: str
    changed: str
    departure: bool = False  # the default is ours, and the change restores the rule's letter

    def is_changed(self, rules: HouseRules) -> bool:
        return bool(getattr(rules, self.field))

    def value(self, rules: HouseRules) -> str:
        return self.changed if self.is_changed(rules) else self.usual


SETTINGS = {
    setting.option: setting
    for setting in (
        Setting(
            "alternating_diagonals", "diagonals", "G",
            "A diagonal step costs", "5 feet", "5 and 10 feet in turn",
        ),
        Setting(
            "flank_from_anywhere", "flanking", "G1",
            "A flanking partner stands", "next to the target", "anywhere", departure=True,
        ),
        Setting(
            "final_orders", "orders", "W1",
            "Orders are", "editable until /resolve", "final at once", departure=True,
        ),
        Setting(
            "allies_see_orders", "allies_see", "W1",
            "Allies see an order", "only if shared", "always",
        ),
        Setting(
            "gm_sees_orders_early", "gm_sees", "W1",
            "The GM sees players' orders", "at /resolve", "as they arrive",
        ),
        Setting(
            "always_last_call", "last_call", "W4",
            "A round has a last call", "when someone can still act", "always", departure=True,
        ),
        Setting(
            "quick_pace", "pace", "W9",
            "The pace is", "careful", "quick",
        ),
        Setting(
            "strike_the_downed", "strike_downed", "S9",
            "Monsters strike a downed character", "if the GM says so", "always",
        ),
        Setting(
            "monsters_go_negative", "monsters_die", "S14",
            "Monsters die", "at 0 HP unless important", "as characters do",
        ),
        Setting(
            "parry_only_higher", "parry", "S15",
            "A parry replaces AC", "even when lower", "only when higher",
        ),
        Setting(
            "only_gm_modifies", "modifiers", "",
            "An order's advantage or bonus is given", "by anyone", "by the GM only",
        ),
        Setting(
            "physical_dice", "dice", "",
            "Players' dice are rolled", "by the bot", "at the table",
        ),
    )
}  # fmt: skip


def with_choices(rules: HouseRules, choices: Mapping[str, bool]) -> HouseRules:
    """`choices` says whether settings are changed, by option, and whether rules are on, by ID."""
    fields: dict[str, Any] = {
        SETTINGS[key].field: changed for key, changed in choices.items() if key in SETTINGS
    }
    off = frozenset(rule for rule in SWITCHES if not choices.get(rule, rule not in rules.off))
    return replace(rules, off=off, **fields)
