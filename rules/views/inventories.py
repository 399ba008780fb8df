"""What a creature carries, as its player or the GM may see it."""

from dataclasses import dataclass, replace

from rules.content.items import common
from rules.mechanics import belongings, repertoire
from rules.mechanics.scene import Scene
from rules.model import PARTY, Actor, Creature, Fight, HouseRules, Sheet, Vitals
from rules.model.coins import Coins
from rules.rounds import naming


@dataclass(frozen=True)
class ItemView:
    name: str
    count: int
    state: str  # such as "attuned" or "not worn", if it needs equipping
    charges: tuple[tuple[int, int], ...] = ()  # of each counter: how many are left, and the most


@dataclass(frozen=True)
class InventoryView:
    name: str
    items: tuple[ItemView, ...]
    kit: tuple[ItemView, ...]  # what it has from its build
    coins: Coins


def inventory_views(fight: Fight, viewer: Actor, who: str = "") -> list[InventoryView]:
    creatures = naming.controlled(Scene(fight), viewer, who)
    return [_view(creature, fight.rules) for creature in creatures]


def inventory_of(sheet: Sheet, vitals: Vitals, rules: HouseRules) -> InventoryView:
    """A character's, whether or not it is in a fight."""
    bare = Creature(0, sheet.name, sheet, PARTY, sheet.max_hp, ruleset=rules.ruleset)
    return _view(replace(bare, spent=vitals.spent, inventory=vitals.inventory), rules)


def _view(creature: Creature, rules: HouseRules) -> InventoryView:
    pools = repertoire.resources(creature, rules)
    items = []
    for held, gear in belongings.carried(creature):
        state = ("attuned" if gear.needs_attunement else "worn") * gear.needs_equipping
        counted = (
            repertoire.charges(creature, gear.entry, rules)
            if gear.entry and gear.entry.uses
            else ()
        )
        most = {pool.name: pools[pool.name].most for pool in counted}
        charges = tuple((max(0, n - creature.spent.get(name, 0)), n) for name, n in most.items())
        state = state if held.equipped or not state else f"not {state}"
        items.append(ItemView(held.name, held.count, state, charges))
    kit = (ItemView(n, 1, "worn" * common(n).needs_equipping) for n in belongings.kit(creature))
    return InventoryView(creature.name, tuple(items), tuple(kit), creature.inventory.coins)
