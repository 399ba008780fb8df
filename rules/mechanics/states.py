"""What a creature's own marks say of it, whatever entries it has."""

from rules.grid import squares_of
from rules.mechanics.heights import is_in_band
from rules.model import Casting, Creature

OUT_OF_REACH = frozenset({"banished", "enclosed", "ethereal", "mazed"})
_BEATEN = frozenset({"dead", "knocked out", "surrendered"})


# Plain loops, since these are the engine's commonest questions.


def is_dead(creature: Creature) -> bool:
    for effect in creature.effects:  # noqa: SIM110
        if effect.name == "dead":
            return True
    return False


def is_defeated(creature: Creature) -> bool:
    """Down, dead or surrendered."""
    for effect in creature.effects:
        if effect.name in _BEATEN:
            return True
    return creature.hp <= 0


def is_hidden(creature: Creature) -> bool:
    for effect in creature.effects:  # noqa: SIM110
        if effect.name == "hidden":
            return True
    return False


def is_within(casting: Casting, creature: Creature) -> bool:
    """Any part of it is in the casting's lasting area."""
    if casting.heights and not is_in_band(creature, casting.heights):
        return False
    if creature.space is None:
        return creature.id in casting.subjects
    return not casting.squares.isdisjoint(squares_of(creature.space))
