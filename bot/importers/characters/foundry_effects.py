"""Which of a Foundry actor's effects are part of the character, and which are only passing."""

import copy
import re
from collections.abc import Iterator
from typing import Any

from bot.importers.characters.foundry_file import Actor, Change, Effect, Item
from bot.importers.characters.foundry_formulas import value
from bot.importers.characters.matching import spell_title
from bot.importers.characters.shapes import as_number
from rules.model import CONDITIONS
from rules.names import fold
from rules.packs import built_in

_STATES = {*CONDITIONS, "exhaustion", "rage", "raging", "dodge", "dodging"}
_TIMES = ("turn", "round", "minute", "hour", "day")
_ACTIVITIES = re.compile(r"activities\[(\w+)\]\.(.+)")


def in_force(actor: Actor) -> Iterator[tuple[Effect, Item | None]]:
    """Each effect that is switched on, passing or not, with the item that it comes from."""
    items = {item.id: item for item in actor.items if item.id}
    owners = {e.name: item for item in actor.items for e in item.effects if e.transfer and e.name}
    copied = set()  # old versions copy an item's effects to its owner, and use only the copies
    for effect in actor.effects:
        source = items.get(effect.origin_item)
        if source is None and effect.origin.startswith("Compendium."):
            source = owners.get(effect.name)
        if source:
            copied.add((source.id, effect.name))
        if not effect.disabled and (source is None or source.is_in_use):
            yield effect, source
    for item in actor.items:
        for effect in item.effects:
            if effect.type == "enchantment":
                if _is_cast_on(effect, item):
                    yield effect, item
            elif (item.id, effect.name) in copied:
                continue
            elif effect.transfer and not effect.disabled and item.is_in_use:
                yield effect, item


def is_passing(effect: Effect, source: Item | None) -> bool:
    """A condition, a spell, a rage or a friend's aura: no part of the character."""
    timed = any(
        as_number(effect.lasts.get(unit)) for unit in ("seconds", "rounds", "turns", "value")
    )
    if timed or effect.statuses or effect.status or fold(effect.name) in _STATES:
        return True
    if source is None or effect.type == "enchantment":
        foreign = effect.type != "enchantment" and bool(effect.origin_item)
        return foreign or bool(spell_title(effect.name, built_in()))
    on_use = any(each.name == effect.name and not each.transfer for each in source.effects)
    return (
        (on_use and effect not in source.effects)
        or source.type in ("spell", "consumable")
        or (source.type == "feat" and source.system.lasts in _TIMES)
    )


def enchanted(raw: dict[str, Any], item: Item) -> dict[str, Any]:
    """An item's JSON as its lasting enchantments leave it. Foundry saves it without them."""
    lasting = [e for e in item.effects if _is_cast_on(e, item) and not is_passing(e, item)]
    raw = copy.deepcopy(raw) if lasting else raw
    for change in (change for effect in lasting for change in effect.changes):
        roots, path = [raw], change.key
        if aimed := _ACTIVITIES.fullmatch(change.key):
            held = raw.get("system", {}).get("activities", {})
            every = held.values() if isinstance(held, dict) else held
            roots, path = [each for each in every if each.get("type") == aimed[1]], aimed[2]
        for root in roots:
            _change(root, path, change)
    return raw


def _is_cast_on(effect: Effect, item: Item) -> bool:
    """An item also holds the enchantments that it can put on others."""
    applied = bool(effect.origin) and effect.origin_item != item.id
    return effect.type == "enchantment" and applied and not effect.disabled


def _change(node: Any, path: str, change: Change) -> None:
    *parents, last = path.replace("system.armor.magicalBonus", "system.magicalBonus").split(".")
    for key in parents:
        node = node.setdefault(key, {}) if isinstance(node, dict) else None
    if isinstance(node, dict):
        old = node.get(last, [] if last in ("properties", "types") else "")
        node[last] = _changed(old, change)


def _changed(old: Any, change: Change) -> Any:
    new = change.text
    if isinstance(old, list):
        kept = [each for each in old if f"-{each}" != new and change.way == "add"]
        return kept if new.startswith("-") else [*kept, new]
    if change.way == "override" or not old:
        return new.replace("{}", str(old)[:100])
    joined = {"add": "{} + {}", "subtract": "{} - ({})", "multiply": "({}) * ({})"}
    joined |= {"upgrade": "max({}, {})", "downgrade": "min({}, {})"}
    formula = joined.get(change.way, "{}").format(str(old)[:1000], new)
    worth = value(formula, {})
    return formula if worth is None else worth
