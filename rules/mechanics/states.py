"""What a creature's own marks say of it, whatever entries it has."""

from rules.grid import squares_of
from rules.mechanics.heights import is_in_band
from rules.model import Casting, Creature

OUT_OF_REACH = frozenset({"banished", "enclosed", "ethereal", "mazed"})
_BEATEN = ("dead", "knocked out", "surrendered")


def is_dead(creature: Creature) -> bool:
    return bool(creature.effects) and creature.effect("dead") is not None


def is_defeated(creature: Creature) -> bool:
    """Down, dead or surrendered."""
    if creature.hp <= 0:
        return True
    return bool(creature.effects) and any(e.name in _BEATEN for e in creature.effects)


def is_hidden(creature: Creature) -> bool:
    return bool(creature.effects) and creature.effect("hidden") is not None


def is_within(casting: Casting, creature: Creature) -> bool:
    """Any part of it is in the casting's lasting area."""
    if casting.heights and not is_in_band(creature, casting.heights):
        return False
    if creature.space is None:
        return creature.id in casting.subjects
    return not casting.squares.isdisjoint(squares_of(creature.space))
