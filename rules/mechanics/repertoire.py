"""What a creature can do, and the resources that pay for it."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace

from rules.characters.spell_points import bill, level_cast, pools
from rules.content.activities import spell_action
from rules.content.items import Gear
from rules.mechanics import belongings, precedents
from rules.mechanics.catalogue import entry, hooked
from rules.mechanics.hooks import Feature
from rules.mechanics.scene import Scene
from rules.model import (
    SPELL_POINTS,
    Action,
    Aim,
    Cost,
    Creature,
    Deed,
    HouseRules,
    Possession,
    Recharge,
    Resource,
    Sheet,
    Source,
    Spellcasting,
    Tag,
    frozen,
)
from rules.packs import Item
from rules.refusals import Prevented, Refusal

ANYONE = "anyone"  # the script that holds the actions that everyone has
_ANY_TIME = frozenset({"Stabilize", "Healer's Kit", "End Concentration"})
_MOST_STOCKS = 256
_MOST_CASTS = 512


Cast = tuple[Action, Spellcasting, Mapping[str, int]]
"""A spell as it would be cast, where its caster has it from, and what it would cost."""


@frozen
class _Stock:
    """A creature's actions, which depend on nothing but its sheet, its effects and the rules."""

    sheet: Sheet  # held, so that no other takes its id while this is remembered
    rules: HouseRules
    actions: Mapping[tuple[str, Cost], Action]
    melee_weapons: tuple[Action, ...]
    longest_weapon: Action | None


_stocks: dict[Hashable, _Stock] = {}
#: By all that they depend on. Each holds its sheet and rules, as a stock does.
_casts: dict[Hashable, tuple[Cast, Sheet, HouseRules]] = {}


def actions(creature: Creature, rules: HouseRules) -> list[Action]:
    """Everything but spells: its sheet's, its features', and everyone's."""
    return list(_stock(creature, rules).actions.values())


def features(creature: Creature, rules: HouseRules) -> list[Action]:
    """What it can use outside a fight too: no attack, and few of the ordinary actions."""
    ordinary = {a.name for a in entry(rules, ANYONE).actions(creature, rules)}
    return [
        action
        for action in actions(creature, rules)
        if not (action.is_strike or action.routines or action.name in ordinary - _ANY_TIME)
        and action.cost is not Cost.REACTION
        and not action.tags & {Tag.DASH, Tag.DISENGAGE}
    ]


def _stock(creature: Creature, rules: HouseRules) -> _Stock:
    stock: _Stock | None = creature.memo.stock
    if stock is None or stock.rules is not rules:
        stock = creature.memo.stock = _shared_stock(creature, rules)
    return stock


def _shared_stock(creature: Creature, rules: HouseRules) -> _Stock:
    key = (id(creature.sheet), id(rules), creature.effects, belongings.keys(creature))
    if (stock := _stocks.get(key)) is None:
        if len(_stocks) >= _MOST_STOCKS:
            _stocks.clear()
        found = _gather(creature, rules)
        weapons = tuple(filter(_is_melee_weapon, found.values()))
        longest = max(weapons, key=lambda weapon: weapon.reach, default=None)
        stock = _stocks[key] = _Stock(creature.sheet, rules, found, weapons, longest)
    return stock


def _gather(creature: Creature, rules: HouseRules) -> dict[tuple[str, Cost], Action]:
    found = {(a.name, a.cost): a for a in creature.sheet.actions}
    for feature in _granting(creature, "actions"):
        found.update({(a.name, a.cost): a for a in feature.actions(creature, rules)})
    for action in entry(rules, ANYONE).actions(creature, rules):
        found.setdefault((action.name, action.cost), action)
    return found


def _granting(creature: Creature, hook: str) -> tuple[Feature, ...]:
    own = hooked(creature, hook)
    learnt = precedents.giving_actions(creature.ruleset, creature.sheet)
    return (*(entry(creature, each.key) for each in learnt), *own) if learnt else own


def spell_names(creature: Creature) -> list[str]:
    return list(creature.sheet.spells)


def castable(creature: Creature) -> list[str]:
    """Its spells, and then its grants' and its items' by the names that order them."""
    names = (*spell_names(creature), *creature.sheet.granted, *belongings.sources(creature))
    return list(dict.fromkeys(names))


def grant_for(creature: Creature, name: str, cost: Cost | None = None) -> str:
    """The name that orders a spell through a grant: one of this cost, or its only way to it."""
    sheet = creature.sheet
    if not sheet.granted or (name in sheet.granted and cost is None):
        return name if sheet.granted else ""
    if cost is None and any(name in m.spells and not m.grant for m in sheet.spellcasting):
        return ""
    ways = ((key, magic.grant) for key, (spell, magic) in sheet.granted.items() if spell == name)
    return next((key for key, grant in ways if grant and cost in (None, grant.cost)), "")


def _granted(creature: Creature, ordered_as: str) -> tuple[Action, Spellcasting]:
    name, magic = creature.sheet.granted[ordered_as]
    action = spell_action(creature.ruleset, name, magic, creature.sheet, magic.cast_at or None)
    grant = magic.grant
    assert grant is not None
    return replace(
        action,
        cost=grant.cost,
        uses=grant.uses,
        legendary_price=grant.legendary_price,
        aim=Aim.SELF if grant.on_itself else action.aim,
        ordered_as=ordered_as,
    ), magic


def spell(creature: Creature, name: str, level: int | None, rules: HouseRules) -> Cast:
    """A spell as the creature would cast it now. It may refuse."""
    if creature.sheet.granted and (ordered_as := grant_for(creature, name)):
        return *_granted(creature, ordered_as), {}
    if creature.inventory.items and (ordered_as := _item_for(creature, name)):
        return _from_item(creature, ordered_as, level, rules)
    key = (id(creature.sheet), id(rules), name, level, *creature.spent.items())
    if (known := _casts.get(key)) is None:
        if len(_casts) >= _MOST_CASTS:
            _casts.clear()
        known = _casts[key] = _from_sheet(creature, name, level, rules), creature.sheet, rules
    return known[0]


def _from_sheet(creature: Creature, name: str, level: int | None, rules: HouseRules) -> Cast:
    sheet = creature.sheet
    refusal = Refusal(f"{creature.name} does not know {name}.")
    for magic in sorted(sheet.spellcasting, key=lambda m: bool(m.pool)):
        if name not in magic.spells or magic.grant:
            continue
        try:
            lowest = rules.ruleset.spell(name).lowest
            cast_at = level_cast(sheet, creature.spent, magic, lowest, level, rules)
            price = bill(sheet, creature.spent, magic, name, cast_at, rules)
        except Refusal as reason:
            refusal = reason
        else:
            return spell_action(rules.ruleset, name, magic, sheet, cast_at), magic, price
    raise refusal


def _item_for(creature: Creature, name: str) -> str:
    """An item is never spent on a spell that its bearer knows, unless it is named."""
    found = belongings.source_of(creature, name)
    return found if found and name not in creature.sheet.spells else ""


def _from_item(creature: Creature, name: str, level: int | None, rules: HouseRules) -> Cast:
    action, magic = belongings.spell_from(creature, name, level)
    source = belongings.sources(creature)[name]
    if not (price := source.price(action.level)):
        return action, magic, {}
    pool = resources(creature, rules).get(source.pool)
    held = max(0, pool.most - creature.spent.get(pool.name, 0)) if pool else 0
    if held < price:
        raise Refusal(
            f"{action.name} at level {action.level} takes {price} charge{'s' * (price > 1)}, and "
            f"the {source.item.name} has {held} left."
        )
    return action, magic, {source.pool: price}


def usual_spell(creature: Creature, name: str) -> Action:
    """One of its spells at its lowest level, whether or not it could pay."""
    if ordered_as := grant_for(creature, name):
        return _granted(creature, ordered_as)[0]
    if ordered_as := _item_for(creature, name):
        return belongings.usual_spell(creature, ordered_as)
    magic = next(each for each in creature.sheet.spellcasting if name in each.spells)
    return spell_action(creature.ruleset, name, magic, creature.sheet)


def find(
    creature: Creature, name: str, cost: Cost, rules: HouseRules, level: int | None = None
) -> Action | None:
    """The action of exactly this name, preferably the one with this cost. A spell may refuse."""
    held = _stock(creature, rules).actions
    if exact := held.get((name, cost)):
        return exact
    sheet = creature.sheet
    if name in sheet.spells or name in sheet.granted or name in belongings.sources(creature):
        return spell(creature, name, level, rules)[0]
    return next((action for action in held.values() if action.name == name), None)


def melee_weapons(creature: Creature, rules: HouseRules) -> tuple[Action, ...]:
    return _stock(creature, rules).melee_weapons


def longest_weapon(creature: Creature, rules: HouseRules) -> Action | None:
    return _stock(creature, rules).longest_weapon


def _is_melee_weapon(action: Action) -> bool:
    return (
        action.source is Source.WEAPON
        and action.reach > 0
        and action.cost is Cost.ACTION
        and action.attack_bonus is not None
        and not action.uses
    )


def resources(creature: Creature, rules: HouseRules) -> dict[str, Resource]:
    found = _own_counters(creature, rules)
    if creature.inventory.items:
        found |= _pooled(creature, rules, belongings.carried(creature))
    return found


def _own_counters(creature: Creature, rules: HouseRules) -> dict[str, Resource]:
    found = {resource.name: resource for resource in creature.sheet.resources}
    if creature.true_form is not None:
        found = {resource.name: resource for resource in creature.true_form.resources} | found
    if not creature.sheet.level:  # a stat block's pool follows the campaign's setting for S4
        for magic in creature.sheet.spellcasting:
            if magic.pool == SPELL_POINTS:
                found.pop(SPELL_POINTS, None)
                found |= {resource.name: resource for resource in pools(magic.caster_level, rules)}
    for feature in _granting(creature, "resources"):
        for resource in feature.resources(creature, rules):
            found[resource.name] = resource
    return found


def _pooled(
    creature: Creature, rules: HouseRules, carried: Iterable[tuple[Possession, Gear]]
) -> dict[str, Resource]:
    counted: dict[str, Resource] = {}
    for held, gear in carried:  # two wands make one pool
        for pool in charges(creature, gear.entry, rules) if gear.entry else ():
            others = counted[pool.name].most if pool.name in counted else 0
            counted[pool.name] = replace(pool, most=others + pool.most * held.count)
    return counted


def charges(creature: Creature, item: Item, rules: HouseRules) -> list[Resource]:
    """The counters of one such item, whether or not it is equipped."""
    if not item.uses:
        return [Resource(item.name, 1, Recharge.NEVER)] * item.consumed
    feature = entry(replace(rules, ruleset=belongings.ruleset_of(creature)), item.key)
    return list(feature.resources(creature, rules))


def left(scene: Scene, creature: Creature, name: str) -> int:
    items = belongings.with_counter(creature, name)
    resource = _pooled(creature, scene.rules, items).get(name) if items else None
    resource = resource or _own_counters(creature, scene.rules).get(name)
    return max(0, resource.most - creature.spent.get(name, 0)) if resource else 0


def spend(scene: Scene, creature_id: int, amounts: Mapping[str, int]) -> None:
    """Use up resources, or with negative amounts regain them."""
    spent = dict(scene[creature_id].spent)
    for name, amount in amounts.items():
        spent[name] = spent.get(name, 0) + amount
    scene.change(creature_id, spent={name: used for name, used in spent.items() if used > 0})
    if scene[creature_id].inventory.items:
        _use_up(scene, creature_id)
    for feature in hooked(scene[creature_id], "after_spending"):
        for name in (name for name, amount in amounts.items() if amount > 0):
            feature.after_spending(scene, scene[creature_id], name)


def _use_up(scene: Scene, creature_id: int) -> None:
    """Whatever is consumed goes with its last use."""
    for held, gear in belongings.carried(scene[creature_id]):
        creature, item = scene[creature_id], gear.entry
        if item and item.consumed and (spent := creature.spent.get(item.own_pool, 0)):
            each = next((pool.most for pool in charges(creature, item, scene.rules)), 1)
            discard(scene, creature_id, held, min(held.count, spent // each), {item.own_pool: each})


def discard(
    scene: Scene, creature_id: int, held: Possession, count: int, each: Mapping[str, int]
) -> None:
    """So many of an item are gone, and with each of them so much of what was spent."""
    creature = scene[creature_id]
    spent = {name: used - count * each.get(name, 0) for name, used in creature.spent.items()}
    scene.change(
        creature_id,
        inventory=belongings.with_count(creature.inventory, held, held.count - count),
        spent={name: used for name, used in spent.items() if used > 0},
    )


def require(scene: Scene, creature: Creature, action: Action) -> None:
    """Refuse an action that the creature cannot pay for."""
    if action.uses and (held := left(scene, creature, action.uses)) < action.price:
        if action.uses == action.name:
            why = f"{creature.name}'s {action.name} is spent, and has yet to recharge."
        else:
            price = f"{action.price} of {scene.rules.policies.counter_title(action.uses)}"
            why = f"{action.name} costs {price}, and {creature.name} has {held}."
        raise _cannot_pay(creature, why)


def _cannot_pay(creature: Creature, why: str) -> Refusal:
    """What a monster has left is the GM's secret."""
    return Refusal(why) if creature.player is None else Prevented(why)


def of_deed(creature: Creature, deed: Deed, using: tuple[str, ...], rules: HouseRules) -> Action:
    """The action behind one part of an order. Refused if the creature has since lost it."""
    cost = Cost.ACTION if deed.part_of or deed.cost is Cost.EXTRA else deed.cost
    try:
        action = find(creature, deed.action, cost, rules, deed.level)
    except Refusal as reason:
        raise _cannot_pay(creature, str(reason)) from None
    if action is None:
        raise Prevented(f"{creature.name} no longer has {deed.action}.")
    if deed.free and (action.uses or action.source is Source.SPELL):  # W8: never more than ordered
        raise Prevented(f"{creature.name}'s {deed.action} has ended.")
    return shaped(creature, action, using)


def shaped(creature: Creature, action: Action, using: tuple[str, ...]) -> Action:
    for feature in hooked(creature, "shape"):
        action = feature.shape(creature, action, using)
    return action
