"""What an action or a whole order uses up, in words."""

from collections.abc import Mapping

from rules.mechanics.scene import Scene
from rules.model import Creature, Order
from rules.rounds.orders.vetting import rehearsed


def in_words(amounts: Mapping[str, int], action: str = "") -> str:
    """Such as "5 spell points". What is counted under the action's own name is "1 use"."""
    return ", ".join(
        f"{amount} use{'s' * (amount > 1)}" if name == action else f"{amount} {_unit(name)}"
        for name, amount in amounts.items()
        if amount > 0
    )


def _unit(name: str) -> str:
    """A feature's name keeps its capitals."""
    return name.lower() if name == name.capitalize() and " " in name else name


def of_order(scene: Scene, creature: Creature, order: Order) -> str:
    """What is paid as it goes off. A smite or the like is paid for only on a hit."""
    after = rehearsed(scene, creature, order)[0][creature.id].spent
    return in_words({name: used - creature.spent.get(name, 0) for name, used in after.items()})
