"""Something that bears on a roll, and where it comes from."""

from dataclasses import dataclass
from enum import StrEnum


class Rolled(StrEnum):
    ATTACK = "attack"  # a grapple and a shove count
    CHECK = "check"
    DAMAGE = "damage"


class Edge(StrEnum):
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


@dataclass(frozen=True)
class RollModifier:
    on: Rolled
    source: str  # as the story names it
    edge: Edge | None = None
    dice: str = ""  # what it adds, with its sign: +2, -1d4
    damage_type: str = ""  # none: that of the damage to which it is added

    @property
    def words(self) -> str:
        """As a player would say it: advantage, +2 to hit, +1d8 fire."""
        what = {Rolled.ATTACK: "to hit", Rolled.CHECK: "to the check"}.get(self.on, "damage")
        return self.edge or f"{self.dice} {self.damage_type or what}"
