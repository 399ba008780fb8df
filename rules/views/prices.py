"""What an action or a whole order uses up, in words."""

from collections.abc import Mapping
from contextlib import suppress

from rules.mechanics import repertoire
from rules.mechanics.scene import Scene
from rules.model import Action, Creature, Order
from rules.refusals import Refusal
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


def of_action(scene: Scene, creature: Creature, action: Action) -> str:
    if action.uses:
        return in_words({action.uses: action.price}, action.name)
    if action.level and action.called in repertoire.castable(creature):
        with suppress(Refusal):  # a spell in force may be all that it can afford
            price = repertoire.spell(creature, action.called, action.level, scene.rules)[2]
            return in_words(price, action.name)
    return ""


def of_order(scene: Scene, creature: Creature, order: Order) -> str:
    """What is paid as it goes off. A smite or the like is paid for only on a hit."""
    after = rehearsed(scene, creature, order)[0][creature.id].spent
    return in_words({name: used - creature.spent.get(name, 0) for name, used in after.items()})
