"""What a creature carries: its items and its coins."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

MAX_ITEMS = 300  # kinds, in one inventory
MAX_COUNT = 9999  # of one kind
MAX_COINS = 999_999_999  # of one metal
MAX_ATTUNED = 3


class Coins(NamedTuple):
    pp: int = 0
    gp: int = 0
    ep: int = 0
    sp: int = 0
    cp: int = 0

    @property
    def copper(self) -> int:
        """What they are worth."""
        return sum(held * worth for held, worth in zip(self, WORTH, strict=True))


NO_COINS = Coins()
WORTH = Coins(1000, 100, 50, 10, 1)


@dataclass(frozen=True)
class Possession:
    """So many of one thing. What it does follows from its name: see `rules.content.items`."""

    name: str
    count: int = 1
    equipped: bool = False  # and attuned, if it asks for that
    own: str = ""  # the layer that defines it, if it came from a character's file


@dataclass(frozen=True)
class Inventory:
    """Charges that are spent are in `Creature.spent`, as any counter's are."""

    items: tuple[Possession, ...] = ()
    coins: Coins = NO_COINS
    unpacked: tuple[str, ...] = ()  # what is no longer part of its sheet's `kit`

    @cached_property
    def layers(self) -> tuple[str, ...]:
        return tuple(each.own for each in self.items if each.own)

    @cached_property
    def loadout(self) -> frozenset[tuple[str, bool]]:
        """All of it that can change what a creature has by name."""
        return frozenset((each.name, each.equipped) for each in self.items)


EMPTY = Inventory()
