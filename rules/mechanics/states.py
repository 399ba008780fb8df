"""What a creature's own marks say of it, whatever entries it has."""

from rules.model import Creature

_BEATEN = ("dead", "surrendered")


def is_dead(creature: Creature) -> bool:
    return bool(creature.effects) and creature.effect("dead") is not None


def is_defeated(creature: Creature) -> bool:
    """Down, dead or surrendered."""
    if creature.hp <= 0:
        return True
    return bool(creature.effects) and any(e.name in _BEATEN for e in creature.effects)


def is_hidden(creature: Creature) -> bool:
    return bool(creature.effects) and creature.effect("hidden") is not None
