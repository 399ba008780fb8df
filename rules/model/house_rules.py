"""A campaign's choices about the rules, as one value that is handed down."""

from dataclasses import field
from typing import Annotated

from pydantic import Field, InstanceOf
from pydantic.json_schema import SkipJsonSchema

from rules.model.frozen import frozen
from rules.packs import Ruleset, built_in
from rules.packs.policies import Policies
from rules.terms import Edition, Rule

SWITCHES = tuple(rule.value for rule in Rule)

#: A campaign's content is stored once, and not with each value that it is handed down in.
Handed = Annotated[InstanceOf[Ruleset], SkipJsonSchema(), Field(exclude=True)]


@frozen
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
    edition: Edition = Edition.E2014  # stored, so that its ruleset can be made again
    ruleset: Handed = field(default_factory=built_in, repr=False)

    def __post_init__(self) -> None:
        """A ruleset that was given says the edition. Otherwise the edition says the ruleset."""
        if self.ruleset.edition == self.edition:
            return
        if self.ruleset is built_in():
            object.__setattr__(self, "ruleset", built_in(self.edition))
        else:
            object.__setattr__(self, "edition", self.ruleset.edition)

    @property
    def policies(self) -> Policies:
        return self.ruleset.policies

    def on(self, rule: Rule) -> bool:
        return rule not in self.off
