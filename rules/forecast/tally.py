"""What came of some fights, in counts that add up."""

from collections import Counter
from dataclasses import dataclass, field

from rules.forecast.omissions import Item


@dataclass(frozen=True)
class Tally:
    sides: tuple[str, ...] = ()  # the players' first
    characters: tuple[str, ...] = ()
    fights: int = 0
    victories: Counter[str] = field(default_factory=Counter)  # by side
    wipeouts: int = 0  # no one was left standing
    stalemates: int = 0
    lengths: Counter[int] = field(default_factory=Counter)  # of the decided fights, in rounds
    drops: Counter[str] = field(default_factory=Counter)  # by character
    deaths: Counter[str] = field(default_factory=Counter)
    unautomated: frozenset[Item] = frozenset()  # what the engine leaves to the GM
    unruled: frozenset[str] = frozenset()  # what came up that the GM would have ruled on
    options: frozenset[Item] = frozenset()  # what the creatures could have been told to do
    used: frozenset[Item] = frozenset()  # and which of those they were

    def __add__(self, other: "Tally") -> "Tally":
        """Both together. They must be of one fight, with different seeds."""
        return Tally(
            self.sides or other.sides,
            self.characters or other.characters,
            self.fights + other.fights,
            self.victories + other.victories,
            self.wipeouts + other.wipeouts,
            self.stalemates + other.stalemates,
            self.lengths + other.lengths,
            self.drops + other.drops,
            self.deaths + other.deaths,
            self.unautomated | other.unautomated,
            self.unruled | other.unruled,
            self.options | other.options,
            self.used | other.used,
        )
