"""A Foundry spell, feature or magic item as an entry, for a character or for a campaign."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.importers.characters import foundry_formulas as formulas
from bot.importers.characters.found import FoundEntry, Table
from bot.importers.characters.foundry_activities import Activities, duration_of, range_of
from bot.importers.characters.foundry_amounts import Scope, Unworkable, number
from bot.importers.characters.foundry_changes import (
    IN_THE_TOTALS,
    WORDS_FOR_TOTALS,
    benefit_of,
    is_cosmetic,
    modifier_of,
    words_for,
)
from bot.importers.characters.foundry_details import Details, Use, details_of
from bot.importers.characters.foundry_effects import is_passing
from bot.importers.characters.foundry_file import Change, Item, Limited
from bot.importers.characters.foundry_text import as_chosen, linked_name, words_of
from bot.importers.characters.foundry_vetting import is_plain, is_unsaid, provisos
from bot.importers.characters.matching import feature_key, spell_title, srd_weapon
from rules.content.prose.homebrew.wording import spelt
from rules.model import Recharge, Resource
from rules.names import MAX_NAME, fold, listed
from rules.packs import built_in
from rules.packs.gear import ARMORS, MAX_BONUS
from rules.packs.values import INSTANT
from rules.terms import MAX_SPELL_LEVEL

_COSTS = {"action": "action", "bonus": "bonus action", "reaction": "reaction"}
_SCHOOLS = {
    **{"abj": "abjuration", "con": "conjuration", "div": "divination", "enc": "enchantment"},
    **{"evo": "evocation", "ill": "illusion", "nec": "necromancy", "trs": "transmutation"},
}
_COMES_BACK = re.compile(r"(?i)(?:regains?|again)\b[^.]*\b(?:dawn|dusk|long rest|short rest)")
_POOLS = {"ki": "Ki points", "fontofmagic": "Sorcery points", "channeldivinity": "Channel Divinity"}


@dataclass(frozen=True)
class Owner:
    """What an item's formulas and prices can refer to. One that is exported alone has none."""

    known: formulas.References = field(default_factory=dict)
    items: tuple[Item, ...] = ()
    switched_off: frozenset[tuple[str, str]] = frozenset()  # item and effect, in old files
    totalled: bool = False  # its sheet's numbers hold what its features always add


def entry_of(item: Item, owner: Owner) -> FoundEntry:
    details = details_of(item) or Details()
    description = item.system.description
    description = as_chosen(description, item.name) if item.type == "feat" else description
    text = words_of(description, details.activities, owner.known)
    if item.type == "spell":
        return _spell(item, details, text, owner)
    activities = Activities(item, text, Scope(owner.known))
    uses = [u for u in details.activities if not (item.type == "weapon" and u.type == "attack")]
    limit = _limit(details, uses)
    costs = {_COSTS[use.takes] for use in uses if use.takes in _COSTS and use.type != "cast"}
    entry = FoundEntry(
        "item" if item.is_gear else "feature",
        item.name,
        text,
        rolls=_actions(uses, limit, activities, owner),
        conditions=activities.conditions,
        settles=tuple(activities.settles),
        cost=costs.pop() if len(costs) == 1 and _is_used(item, uses) else "",
        uses=_counter(item.name, limit, owner, text),
        pool=_pool(uses, limit, item, owner),
    )
    return _standing(_gear(entry, item, details, owner) if item.is_gear else entry, item, owner)


def item_name(item: Item) -> str:
    """Without what importers add to tell one edition's from the other's."""
    name = item.name.removesuffix(" (Legacy)")
    return re.sub(r"^Spell Scroll: (.+)", r"Spell Scroll (\1)", name)


def lasting_changes(item: Item, owner: Owner) -> Iterator[Change]:
    for effect in item.effects:
        is_on = not effect.disabled and (item.id, effect.name) not in owner.switched_off
        if is_on and effect.transfer and not is_passing(effect, item):
            yield from effect.changes if effect.type != "enchantment" else ()


def unplayed_changes(item: Item, owner: Owner) -> Iterator[Change]:
    scope = Scope(owner.known)
    for change in lasting_changes(item, owner):
        if not (modifier_of(change, scope) or _benefit(change, item, owner) or is_cosmetic(change)):
            yield change


def _benefit(change: Change, item: Item, owner: Owner) -> Table:
    """A feature's is in its owner's totals, but for a sense that comes with no owner."""
    is_its_own = item.is_gear or (not owner.totalled and ".senses." in change.path)
    return benefit_of(change, Scope(owner.known)) if is_its_own else {}


def unexplained(item: Item, entry: FoundEntry) -> list[str]:
    """The further activities of which its words say nothing."""
    uses = (details_of(item) or Details()).activities
    others = uses[1:] if item.type != "weapon" else [u for u in uses if u.type != "attack"]
    return [
        f"{item.name} ({use.name or use.type})"
        for use in others
        if is_unsaid(use, entry.text)
        or (use.rolls and item.type == "weapon" and use.name not in entry.text)
    ]


def _is_used(item: Item, uses: list[Use]) -> bool:
    """Importers give an action to items that are only worn."""
    return not item.is_gear or any(u.prices or u.rolls or u.applies for u in uses)


def _limit(details: Details, uses: list[Use]) -> Limited:
    return uses[0] if len(uses) == 1 and not details.most_uses else details


def _counter(name: str, limit: Limited, owner: Owner, text: str = "") -> Resource | None:
    most = math.floor(formulas.value(limit.most_uses, owner.known) or 0)
    recharge = limit.recharge
    if recharge is Recharge.NEVER and (said := _COMES_BACK.search(text)):
        recharge = Recharge.SHORT_REST if "short" in said[0].lower() else Recharge.LONG_REST
    return Resource(name, most, recharge) if most > 0 else None


def _pool(uses: list[Use], limit: Limited, item: Item, owner: Owner) -> Table:
    with suppress(Unworkable):
        prices = [_price(use, limit, item, owner) for use in uses if use.prices]
        return prices[0] if len(prices) == 1 and "pool" in prices[0] else {}
    return {}


def _spell(item: Item, details: Details, text: str, owner: Owner) -> FoundEntry:
    scope = Scope(owner.known, max(0, min(item.system.level, MAX_SPELL_LEVEL)))
    known: Table = {"level": scope.level, "school": _SCHOOLS.get(details.school)}
    if details.components:
        marks = {"verbal": "vocal", "concentration": "concentration", "ritual": "ritual"}
        known |= {name: mark in details.components for name, mark in marks.items()}
    with suppress(Unworkable):
        known["time"] = _COSTS.get(details.takes)
        if details.takes in ("minute", "hour", "day"):
            known["time"] = f"{max(1, number(details.takes_count, scope))} {details.takes}"
        known["duration"] = duration_of(details, scope)
        known["range"] = range_of(details, scope)
    known = {name: value for name, value in known.items() if value is not None}
    activities = Activities(item, text, scope)
    rolls: Table = {}
    if not details.moment and details.takes != "reaction":
        rolls = _casting(details.activities, activities)
    if "damage" in rolls and "ruling" not in rolls and is_unsaid(details.activities[0], text):
        known["damage"] = rolls["damage"]  # Foundry rolls the fields, whatever the words say
    if details.moment and details.takes in _COSTS:
        moment = re.sub(r"(?i)^(?:bonus action|reaction), ", "", details.moment[:300])
        text = f"Casting Time: 1 {_COSTS[details.takes]}, {moment}\n{text}"
    conditions, settles = (activities.conditions, activities.settles) if rolls else ({}, [])
    return FoundEntry("spell", item.name, text, known, rolls, conditions, settles=tuple(settles))


def _casting(uses: list[Use], activities: Activities) -> Table:
    """A spell is one activity. Whatever else it can roll is put to the GM as it is cast."""
    first = next((use for use in uses if use.type != "forward"), None)
    if first is None or not is_plain(first, activities.text):
        return {}
    try:
        casting = activities.read(first)
    except Unworkable:
        return {}
    lasting = first.rolls and first.lasts != "inst" and "damage" not in activities.words
    if casting and lasting and duration_of(first, activities.scope) not in (None, INSTANT):
        casting["note"] = "The file does not say whether its dice are rolled again while it lasts."
    return casting and casting | _others([use for use in uses if use is not first])


def _actions(uses: list[Use], limit: Limited, activities: Activities, owner: Owner) -> Table:
    actions, others = [], []
    for use in uses:
        action: Table = {}
        is_declared = use.takes in ("action", "bonus") and not use.moment
        if is_declared and is_plain(use, activities.text):
            with suppress(Unworkable):
                price = _price(use, limit, activities.item, owner)
                action = activities.read(use)
        if action:
            name = {"name": use.name[:MAX_NAME]} if use.name and len(uses) > 1 else {}
            actions.append(name | {"cost": _COSTS[use.takes]} | price | action)
        else:
            others.append(use)
    if len({action.get("name") for action in actions}) < len(actions):
        actions, others = [], uses  # they could not be told apart in an order
    if not actions:
        activities.conditions.clear()
        activities.settles.clear()
        return {}
    told = {"note": said} if (said := provisos(activities.text)) else {}
    rolls: Table = {"actions": [told | action | _others(others) for action in actions]}
    if counter := _counter(activities.item.name, limit, owner, activities.text):
        rolls["uses"] = {"count": counter.most, "recharge": counter.recharge.value}
    return rolls


def _others(uses: list[Use]) -> Table:
    named = [
        f"{use.name or use.type} ({', '.join(' '.join((r.written, *r.types)) for r in use.rolls)})"
        for use in uses
        if use.rolls
    ]
    return {"ruling": f"The file also gives it: {listed(named, most=5)}."} if named else {}


def _price(use: Use, limit: Limited, item: Item, owner: Owner) -> Table:
    if use.most_uses and limit is not use:
        raise Unworkable("it has uses of its own, besides its item's")
    if limit.most_uses and _counter(item.name, limit, owner) is None:
        raise Unworkable("its uses cannot be counted")
    if not use.prices:
        return {"price": 0} if limit.most_uses and item.type != "consumable" else {}
    price, *more = use.prices
    count = number(price.value, Scope(owner.known))
    if more or count < 1 or price.type not in ("itemUses", "activityUses"):
        raise Unworkable("it is paid for in some other way")
    if price.item in ("", item.id):
        return {"price": count} if count > 1 else {}
    payer = next((each for each in owner.items if each.is_called(price.item)), None)
    if payer is None or payer.is_gear:
        raise Unworkable("what pays for it is not in the file")
    return {"pool": _POOLS.get(feature_key(payer.name), payer.name[:MAX_NAME]), "price": count}


def _standing(entry: FoundEntry, item: Item, owner: Owner) -> FoundEntry:
    """With what its effects always do. An item's must go with it, if it is given away."""
    scope, modifiers, benefits = Scope(owner.known), [], []
    settles, counted = [*entry.settles], {*entry.counted}
    for change in lasting_changes(item, owner):
        modifier = modifier_of(change, scope)
        is_held = owner.totalled and IN_THE_TOTALS.fullmatch(change.path)
        if benefit := _benefit(change, item, owner):
            benefits.append(benefit)
        elif modifier and (not is_held or (item.is_gear and modifier["on"] == "save")):
            modifiers.append(modifier)
        if owner.totalled:
            settles += [
                said for key, said in WORDS_FOR_TOTALS.items() if change.path.startswith(key)
            ]
        if modifier:
            settles.append(words_for(modifier))
            counted |= {modifier["on"]} if is_held else set()
    known = entry.known | ({"sheet": benefits} if benefits else {})
    return replace(
        entry,
        known=known,
        modifiers=tuple(modifiers),
        counted=frozenset(counted),
        settles=tuple(settles),
    )


def _gear(entry: FoundEntry, item: Item, details: Details, owner: Owner) -> FoundEntry:
    data, settles, counted = item.system, [*entry.settles], set[str]()
    known: Table = {"attunement": data.attunement in ("required", "1", "2"), **_form(item)}
    known["consumed"] = details.used_up or data.category in ("potion", "scroll")
    known["worn"] = item.type == "equipment" and data.category not in ("wand", "rod")
    bonus = math.floor(formulas.value(data.magical_bonus, {}) or 0)
    if known.keys() & {"weapon", "armor"} and 0 < abs(bonus) <= MAX_BONUS:
        known["bonus"] = bonus
        counted |= {"ac"} if "armor" in known else {"attack", "damage"}
        settles.append(
            r"^(?!.*\b(?:when|if|against)\b).*bonus to (?:ac|attack (?:rolls )?and damage)"
        )
    attack = next((use for use in details.activities if use.type == "attack"), None)
    if item.type == "weapon" and attack and owner.totalled:
        riders = [part for part in attack.parts[data.base is None :] if not part.base]
        counted |= {"attack"} if attack.bonus else set()
        counted |= {"damage", "hits"} if riders else set()
        settles += [f"extra .*{re.escape(kind)} damage" for part in riders for kind in part.types]
    if casts := [c for use in details.activities if (c := _cast(use, item, details, owner))]:
        known["casts"] = casts
        settles += [re.escape(spelt(cast["spell"])) for cast in casts]
        settles.append(r"\bcharges?\b(?!.*\b(?:damage|save|hp)\b)")
    if (uses := entry.uses) and not known["consumed"]:
        regains = next((each.formula for each in details.recoveries if each.formula), "")
        if re.fullmatch(r"\d*d\d+( ?\+ ?\d+)?|\d+", regains) and (casts or entry.rolls):
            counter = {"count": uses.most, "recharge": uses.recharge.value, "regains": regains}
            known["uses"] = counter
    elif uses and uses.most == 1 and uses.recharge is Recharge.NEVER:
        rolls = {name: value for name, value in entry.rolls.items() if name != "uses"}
        entry = replace(entry, uses=None, rolls=rolls)
    return replace(entry, known=known, counted=frozenset(counted), settles=tuple(settles))


def _form(item: Item) -> Table:
    data = item.system
    if item.type == "weapon":
        weapon = srd_weapon(data.base_item)
        return {"weapon": weapon.name.lower()} if weapon else {}
    base = "shield" if data.category == "shield" else data.base_item
    suits = (suit for suit in ARMORS[4:] if base and fold(suit).startswith(fold(base)))
    return {"armor": suit} if (suit := next(suits, "")) else {}


def _cast(use: Use, item: Item, details: Details, owner: Owner) -> Table:
    """An item can be given away, so it casts only what every character can look up."""
    if use.type != "cast":
        return {}
    mark = f"Item.{item.id}.Activity.{use.id}"
    copies = (each.name for each in owner.items if each.cast_by.endswith(mark))
    names = (*copies, linked_name(item.system.description, use.spell), use.name)
    title = next(filter(None, (spell_title(name, built_in()) for name in names if name)), "")
    if not title:
        return {}
    try:
        price = _price(use, _limit(details, details.activities), item, owner)
    except Unworkable:
        return {}
    cast: Table = {"spell": title} | price
    if level := built_in().spell(title).lowest:
        cast["level"] = level = min(max(level, use.spell_level), MAX_SPELL_LEVEL)
        charges = formulas.value(details.most_uses, owner.known) or 1
        held = dict.fromkeys(("item.uses.value", "item.uses.max"), charges)
        steps = formulas.value(use.most_steps or str(charges), held) if use.upcasts else None
        if steps and steps > 1:
            cast["up_to"] = min(level + int(steps) - 1, MAX_SPELL_LEVEL)
    if use.own_numbers:
        cast |= {"dc": use.spell_dc} if use.spell_dc else {}
        cast |= {} if use.spell_attack is None else {"to_hit": use.spell_attack}
    return cast
