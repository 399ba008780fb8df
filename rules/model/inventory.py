"""What a creature carries: its items and its coins."""

from collections.abc import Hashable
from functools import cached_property

from rules.model.coins import NO_COINS, Coins
from rules.model.frozen import Caching, frozen

MAX_ITEMS = 300  # kinds, in one inventory
MAX_COUNT = 9999  # of one kind
MAX_ATTUNED = 3


@frozen
class Possession:
    """So many of one thing. What it does follows from its name: see `rules.content.items`."""

    name: str
    count: int = 1
    equipped: bool = False  # and attuned, if it asks for that
    own: str = ""  # the layer that defines it, if it came from a character's file


@frozen
class Inventory(Caching):
    """Charges that are spent are in `Creature.spent`, as any counter's are."""

    items: tuple[Possession, ...] = ()
    coins: Coins = NO_COINS
    unpacked: tuple[str, ...] = ()  # what is no longer part of its sheet's `kit`
    # So that a character's file, imported again, copies nothing:
    given: tuple[str, ...] = ()  # the latest kinds that it has handed to others
    drawn_on: bool = False  # if it is empty, that is not for want of ever being filled

    @property
    def goods(self) -> Hashable:
        """How much it has of everything, whatever is worn."""
        return frozenset((each.name, each.count) for each in self.items), self.coins, self.unpacked

    @cached_property
    def layers(self) -> tuple[str, ...]:
        return tuple(each.own for each in self.items if each.own)

    @property
    def outfit(self) -> Hashable:
        """All of it that can change a character's sheet."""
        return self.loadout, self.layers, self.unpacked

    @cached_property
    def loadout(self) -> frozenset[tuple[str, bool]]:
        """All of it that can change what a creature has by name."""
        return frozenset((each.name, each.equipped) for each in self.items)


EMPTY = Inventory()
