"""The menus of the order panel."""

from collections.abc import Sequence
from dataclasses import replace

from bot.ui.fight import words
from bot.ui.messages import MOST_OPTIONS, Item, Menu
from rules.model import Aim, Draft
from rules.names import comma_list, fold
from rules.views.types import ActionView, CreatureView, Health, PanelView, SpotView, TargetView

# No name has two spaces running, so these values are nobody's. Discord may trim either end.
TYPE_IT = "menu  type"
NOTHING = "menu  none"
MORE = "menu  more"
SPOT = "at  "  # and what the spot would be typed as

_MOST_TO_APPROACH = 8
_OUT_OF_REACH = 15  # feet up, for most that walk
_MOST_TO_FLEE = 3


def paged(items: Sequence[Item], page: int) -> list[Item]:
    """One page of a long menu, ending in the way to the next."""
    if len(items) <= MOST_OPTIONS:
        return list(items)
    size = MOST_OPTIONS - 1
    count = -(-len(items) // size)
    page %= count
    more = Item("More…", MORE, f"This is page {page + 1} of {count}")
    return [*items[page * size : (page + 1) * size], more]


def action_items(actions: Sequence[ActionView], chosen: ActionView | None) -> list[Item]:
    return [
        Item(each.name, each.name, words.joined(each.price, each.summary), each == chosen)
        for each in actions
    ]


def targets(
    address: str,
    action: ActionView,
    candidates: Sequence[TargetView],
    spots: Sequence[SpotView],
    chosen: str,
    on_map: bool,
) -> Menu:
    named = sorted(map(fold, comma_list(chosen)))
    places = [
        Item(s.label, SPOT + s.typed, s.detail, sorted(map(fold, comma_list(s.typed))) == named)
        for s in spots
    ]
    fits = len(named) <= action.most_targets and not any(place.chosen for place in places)
    wanted = named if fits else []
    items = [
        Item(target.name, target.name, words.prospects(target), fold(target.name) in wanted)
        for target in candidates[: MOST_OPTIONS - 1 - len(places)]
    ]
    typing = Item(
        "Type a target…", TYPE_IT, "A square, a group or a list" if on_map else "A group or a list"
    )
    items = [*places, *([] if action.aim is Aim.SQUARE and on_map else items), typing]
    noun = "Targets" if action.most_targets > 1 else "Target"
    return Menu(f"{noun} for {action.name}", address, items, most=max(1, action.most_targets))


def moves(
    address: str,
    panel: PanelView,
    draft: Draft,
    others: Sequence[CreatureView],
    flanks: Sequence[SpotView],
) -> Menu:
    me = panel.creature
    living = [other for other in others if other.id != me.id and other.health is not Health.DEAD]
    living.sort(key=lambda other: (other.side == me.side, words.gap(me, other)))
    items = [Item("Move as needed", NOTHING, "Closes in for a melee attack")]
    items += [Item(spot.label, spot.typed, spot.detail) for spot in flanks]
    if "prone" in me.conditions:
        items.append(Item("Stand up", "stand", "Costs half your speed"))
    items += _climbs(me.height, panel.rise)
    for foe in [other for other in living if other.side != me.side][:_MOST_TO_FLEE]:
        items += _retreats(foe, adjacent=words.gap(me, foe) <= words.ADJACENT)
    items += [
        Item(f"Toward {other.name}", f"toward {other.name}") for other in living[:_MOST_TO_APPROACH]
    ]
    if me.space:
        items += [
            Item("Take cover", "take cover", "The nearest square with the best cover"),
            Item("To a square…", TYPE_IT),
            Item("Scatter", "scatter", "As far from your friends as you can get"),
        ]
    items += [
        Item("Flee", "flee", "From every enemy, at full speed: ❗ may provoke"),
        Item("Stay put", "stay", "Do not move, even to reach the target"),
        Item("Move later", "later", "Keep your movement for the last call"),
    ]
    marked = [replace(item, chosen=fold(item.value) == fold(draft.move)) for item in items]
    placeholder = f"Move: {draft.move}" if draft.move else f"Move ({panel.feet_left} ft left)"
    return Menu(placeholder, address, marked)


def levels(address: str, spell: ActionView | None, draft: Draft) -> Menu:
    priced = zip(spell.levels, spell.level_prices, strict=True) if spell else ()
    items = [Item(f"Level {n}", str(n), price, draft.level == n) for n, price in priced]
    return Menu("Cast at a higher level", address, items if len(items) > 1 else [])


def charges(creatures: Sequence[CreatureView]) -> list[Item]:
    """Those whom one member gives orders to: each group, and then their members one by one."""
    groups = words.by_group(each for each in creatures if each.health is not Health.DEAD)
    whole = [
        _charge(members[0]) if len(members) == 1 else _group(name, members)
        for name, members in groups.items()
    ]
    singly = [_charge(each) for members in groups.values() if len(members) > 1 for each in members]
    return [*whole, *singly]


def _charge(creature: CreatureView) -> Item:
    return Item(creature.name, creature.name, creature.order or creature.status)


def _group(name: str, members: Sequence[CreatureView]) -> Item:
    owing = sum(member.status in words.MAY_ORDER for member in members)
    return Item(name.capitalize(), name, f"All {len(members)} at once · {owing} to declare")


def _climbs(height: int, most: int) -> list[Item]:
    steps = sorted({min(_OUT_OF_REACH, most), most} - {0})
    items = [Item(f"Up {feet} ft", f"up {feet}", f"To {height + feet} ft up") for feet in steps]
    if height:
        items.append(Item("Down to the ground", f"down {height}", f"From {height} ft up"))
    return items


def _retreats(foe: CreatureView, *, adjacent: bool) -> list[Item]:
    away = Item(f"Away from {foe.name}", f"away from {foe.name}", "Full speed")
    if not adjacent:
        return [away]
    return [
        Item(f"Back from {foe.name}", f"back from {foe.name}", "Half speed, and safe"),
        replace(away, description="Full speed, turning your back: ❗ may provoke"),
    ]
