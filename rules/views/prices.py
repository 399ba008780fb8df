"""What an action or a whole order uses up, in words."""

from collections.abc import Mapping
from contextlib import suppress

from rules.mechanics import repertoire
from rules.mechanics.scene import Scene
from rules.model import Action, Creature, Order
from rules.refusals import Refusal
from rules.rounds.orders.vetting import rehearsed

_UNITS = (" points", " slots", " charges")
_SINGULARS = {"Rages": "Rage"}


def in_words(creature: Creature, amounts: Mapping[str, int], action: str = "") -> str:
    """Such as "5 spell points". What is counted under the action's own name is "1 use"."""
    called = creature.ruleset.policies.counter_title
    return ", ".join(_so_many(n, called(name), action) for name, n in amounts.items() if n > 0)


def _so_many(amount: int, name: str, action: str) -> str:
    uses = f"{amount} use{'s' * (amount > 1)}"
    if action and action in (name, name.removesuffix("s")):
        return uses
    if name.endswith(_UNITS):
        unit = name.lower() if name == name.capitalize() else name
        return f"{amount} {unit if amount > 1 else unit[:-1]}"
    return f"{uses} of {_SINGULARS.get(name, name)}"


def of_action(scene: Scene, creature: Creature, action: Action) -> str:
    if action.uses:
        return in_words(creature, {action.uses: action.price}, action.name)
    if action.level and action.called in repertoire.castable(creature):
        with suppress(Refusal):  # a spell in force may be all that it can afford
            price = repertoire.spell(creature, action.called, action.level, scene.rules)[2]
            return in_words(creature, price, action.name)
    return ""


def of_order(scene: Scene, creature: Creature, order: Order) -> str:
    """What is paid as it goes off. A smite or the like is paid for only on a hit."""
    after = rehearsed(scene, creature, order)[0][creature.id].spent
    paid = {name: used - creature.spent.get(name, 0) for name, used in after.items()}
    return in_words(creature, paid)
