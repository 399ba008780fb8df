"""The order panel."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import discord
from discord import ButtonStyle

from bot.ui.controls import address
from bot.ui.fight import board, drafts, exploring, panel_menus, tactics, words
from bot.ui.fight.drafts import Sketch
from bot.ui.fight.extras import extras
from bot.ui.fight.lookout import MOST_SUGGESTED, Lookout
from bot.ui.messages import (
    DESCRIPTION_LIMIT,
    MOST_IN_ROW,
    MOST_ROWS,
    Button,
    Item,
    Menu,
    Message,
    Row,
)
from bot.ui.routes import Moment, Route
from bot.ui.text import abridge, bold, escape, fit
from rules.model import Aim, Draft, HouseRules, Source
from rules.names import listed
from rules.views.types import (
    TAKING_ORDERS,
    TORCH,
    ActionView,
    CreatureView,
    FightView,
    Health,
    PanelView,
    Phase,
    Suggestion,
)

MAIN, OPTIONS, ODDS = "main", "options", "odds"
_LONGEST_ORDER = 1500


@dataclass(frozen=True)
class Desk:
    """All that one panel is drawn from."""

    moment: Moment
    fight: FightView
    panel: PanelView
    sketch: Sketch
    charges: Sequence[CreatureView]  # all whom the viewer gives orders to
    lookout: Lookout
    rules: HouseRules
    deadline: datetime | None
    gm: bool
    dms: bool

    @property
    def draft(self) -> Draft:
        return self.sketch.draft(self.panel)

    @property
    def takes_orders(self) -> bool:
        in_time = self.fight.phase in TAKING_ORDERS
        return in_time and self.panel.creature.health not in (Health.DOWN, Health.DEAD)

    @property
    def is_group(self) -> bool:
        return self.sketch.who != self.panel.creature.name

    @cached_property
    def suggestions(self) -> Sequence[Suggestion]:
        """Until something is chosen. Same again counts as one of them."""
        busy = self.panel.creature.order or self.sketch.unsent
        if self.is_group or busy or self.fight.phase is Phase.EXPLORING:
            return ()
        return self.lookout.suggestions(MOST_SUGGESTED - bool(self.panel.same_again))


def order_panel(desk: Desk, side: str = MAIN, page: int = 0) -> Message:
    """`side` is MAIN, OPTIONS or ODDS, and `page` turns the pages of its long menus."""
    embed = discord.Embed(
        title=board.title(desk.fight),
        description=fit(_description(desk, side), DESCRIPTION_LIMIT),
        colour=discord.Colour.green() if _is_settled(desk) else board.COLOURS[desk.fight.phase],
    ).set_footer(text=desk.sketch.footer())
    if not desk.takes_orders:
        return Message(embeds=[embed], rows=[_charges(desk, page), [_way_out(desk)]])
    if side == ODDS:
        return Message(embeds=[embed], rows=[[Button("Back", desk.moment.to(Route.PAGE, OPTIONS))]])
    if side == MAIN and desk.fight.phase is Phase.EXPLORING:
        return Message(embeds=[embed], rows=_exploring(desk, page))
    return Message(embeds=[embed], rows=_main(desk, page) if side == MAIN else _options(desk, page))


def _is_settled(desk: Desk) -> bool:
    return desk.panel.creature.order is not None and desk.sketch.unsent is None


def _description(desk: Desk, side: str) -> list[str]:
    panel, creature = desk.panel, desk.panel.creature
    name = f"{bold(desk.sketch.who.capitalize())}, all at once, such as " * desk.is_group + bold(
        creature.name
    )
    # A pack's torches and oil would fill a phone's screen, and the menus have them.
    counts = [
        f"{what} ×{left}" if what in panel.supplies else f"{what} {left}/{most}"
        for what, (left, most) in panel.resources.items()
        if what not in panel.supplies or what.startswith("Potion")
    ]
    lines = [f"{name} · {words.facts(creature)}", escape(" · ".join(counts))]
    if creature.death_chance is not None:
        lines.append(
            f"🔻 Chance of death if nobody helps: **{words.chance(creature.death_chance)}**"
        )
    if desk.gm and panel.traits:
        lines.append(f"Yours to run: {escape(listed(panel.traits, most=words.MOST_NAMED))}")
    lines = [*filter(None, lines), "", *_order_lines(desk)]
    owing = [each for each in desk.charges if each.status in words.OWING and each != creature]
    if owing and creature.order:
        lines.append(f"⏳ Still to declare: {escape(words.names(owing, desk.fight.creatures))}.")
    if desk.takes_orders and side == MAIN:
        prices = dict.fromkeys(price for each in desk.suggestions for price in each.prices)
        lines += [f"*{escape(' · '.join(prices))}*"] if prices else []
    if side == ODDS:
        lines += map(_odds_line, desk.lookout.odds(drafts.aimed_action(panel, desk.draft)))
    return lines


def _odds_line(line: str) -> str:
    return f"\n{bold(line)}" if line.endswith(":") else escape(line)


def _order_lines(desk: Desk) -> list[str]:
    order, again = desk.panel.creature.order, desk.panel.same_again
    lines = [f"✅ **Order:** {escape(abridge(order, _LONGEST_ORDER))}"] if order else []
    if order and desk.panel.price:
        lines.append(f"Costs {escape(desk.panel.price)}.")
    if desk.panel.hopeful and not order:
        return ["You are down. `/declare` an order anyway, and you act on it if you are healed."]
    if not desk.takes_orders:
        return lines or ["There is nothing to declare just now."]
    if desk.sketch.unsent:
        return [*lines, f"✏️ **Not sent yet:** {_next_step(desk)}"]
    if order:
        return lines
    if desk.fight.phase is Phase.EXPLORING:
        return ["Orders take effect at once. Pick a way, or say it: “we go north”."]
    last_call = desk.fight.phase is Phase.LAST_CALL
    lines.append(
        "**Last call:** use what is left, or lose it." if last_call else "⏳ No order yet."
    )
    if again:
        lines.append(f"Same again: {escape(abridge(again, _LONGEST_ORDER))}")
    return [*lines, board.due(desk.deadline)] if desk.deadline else lines


def _next_step(desk: Desk) -> str:
    if action := drafts.lacks_target(desk.panel, desk.draft):
        return f"pick a target for {escape(action)}."
    if desk.draft.action:
        return "press Confirm. Orders are final at this table."
    return "pick an action or a target, or press Confirm to send it as it is."


def _main(desk: Desk, page: int) -> list[Row]:
    to, panel, draft = desk.moment.to, desk.panel, desk.draft
    chosen = drafts.action_named(panel, draft.action)
    actions = panel_menus.paged(panel_menus.action_items(drafts.main_actions(panel), chosen), page)
    what = f"Action: {draft.action}" if draft.action else "Action"
    target = _main_target(desk)
    move = panel_menus.moves(
        to(Route.MOVE), panel, draft, desk.fight.creatures, desk.lookout.flanks()
    )
    wanted = (Menu(what, to(Route.ACTION, page), actions), target, move, _charges(desk, page))
    menus = [menu for menu in wanted if menu and menu.items]
    if len(menus) < MOST_ROWS - 1 and (more := _extras(desk, page)).items:
        menus.insert(menus.index(move), more)
    leading, rest = _whole_orders(desk), [Button("Options", to(Route.PAGE, OPTIONS))]
    if panel.creature.order:
        rest.append(Button("Withdraw", to(Route.WITHDRAW)))
    rest = [*_confirm(desk), *rest, _way_out(desk)]
    if leading and len(menus) == MOST_ROWS - 1:  # there is only one row for buttons
        return [[*leading[: MOST_IN_ROW - len(rest)], *rest], *menus]
    return [leading, *menus, rest]


def _exploring(desk: Desk, page: int) -> list[Row]:
    to, panel = desk.moment.to, desk.panel
    chosen = drafts.action_named(panel, desk.draft.action)
    actions = panel_menus.paged(panel_menus.action_items(drafts.main_actions(panel), chosen), page)
    what = f"Action: {desk.draft.action}" if chosen else "Action"
    wanted = (
        *exploring.way_menus(desk.moment, *desk.lookout.ways()),
        Menu(what, to(Route.ACTION, page), actions),
        _main_target(desk) if chosen else _charges(desk, page),
    )
    buttons = [
        Button("Search", to(Route.SEARCH_HERE), ButtonStyle.primary),
        Button("Go to…", to(Route.TYPE, "trip")),
        Button("Options", to(Route.PAGE, OPTIONS)),
    ]
    menus = (menu for menu in wanted if menu and menu.items)
    return [*menus, [*(_confirm(desk) or _light(desk)), *buttons, _way_out(desk)]]


def _whole_orders(desk: Desk) -> list[Button]:
    to = desk.moment.to
    buttons = [
        Button(each.label, to(Route.SUGGESTION, drafts.key_of(each.draft)), ButtonStyle.primary)
        for each in desk.suggestions
    ]
    if desk.panel.same_again and not desk.panel.creature.order:
        buttons.insert(0, Button("Same again", to(Route.SAME_AGAIN), ButtonStyle.success))
    return [*buttons, *_light(desk)]


def _light(desk: Desk) -> list[Button]:
    name = desk.panel.light
    if not name or desk.is_group or desk.panel.creature.order or desk.sketch.unsent:
        return []
    label = "Light a torch" if name == TORCH else f"Cast {name}"
    return [Button(label, desk.moment.to(Route.LIGHT), ButtonStyle.success)]


def _main_target(desk: Desk) -> Menu | None:
    aimed = drafts.aimed_action(desk.panel, desk.draft)
    chosen = drafts.action_named(desk.panel, desk.draft.action)
    if not chosen and not any(each.hostile for each in desk.lookout.targets(aimed)):
        return None
    return _targets(desk, Route.TARGET, aimed, desk.draft.target)


def _targets(desk: Desk, route: Route, action: ActionView | None, chosen: str) -> Menu | None:
    if action is None or action.aim is Aim.SELF:
        return None
    candidates, spots = desk.lookout.targets(action), desk.lookout.spots(action)
    where = desk.moment.to(route)
    return panel_menus.targets(where, action, candidates, spots, chosen, desk.fight.has_map)


def _extras(desk: Desk, page: int) -> Menu:
    items = [
        Item(each.label, drafts.key_of(each.draft), each.detail)
        for each in extras(desk.panel, desk.draft, desk.lookout)
    ]
    side = desk.draft.bonus or desk.draft.legendary
    what = f"Also: {side}" if side else "Bonus action and extras"
    return Menu(what, desk.moment.to(Route.EXTRA, page), panel_menus.paged(items, page))


def _options(desk: Desk, page: int) -> list[Row]:
    to, panel, draft, on_map = desk.moment.to, desk.panel, desk.draft, desk.fight.has_map
    side, target = drafts.side_action(panel, draft)
    sides = panel_menus.action_items(drafts.side_actions(panel), side)
    if side:
        sides.insert(0, Item("None", panel_menus.NOTHING))
    what = "Bonus or legendary action" if desk.gm else "Bonus action"
    switches = tactics.items(panel, draft, desk.rules, on_map=on_map)
    aimed = drafts.aimed_action(panel, draft)
    armed = aimed is not None and aimed.source is Source.WEAPON
    return [
        Menu(what, to(Route.SIDE_ACTION, page), panel_menus.paged(sides, page)),
        _targets(desk, Route.SIDE_TARGET, side, target) or [],
        Menu("Tactics", to(Route.TACTICS), switches, most=len(switches), fewest=0),
        panel_menus.levels(to(Route.LEVEL), drafts.levelled_spell(panel, draft), draft),
        [
            *_confirm(desk),
            Button("Back", to(Route.PAGE, MAIN), ButtonStyle.primary),
            Button("Ready or note…", to(Route.TYPE, "more")),
            Button("Observe…", to(Route.TYPE, "observe"), disabled=bool(panel.creature.order)),
            *[Button("Odds", to(Route.PAGE, ODDS))] * bool(armed and desk.lookout.odds(aimed)),
        ],
    ]


def _confirm(desk: Desk) -> list[Button]:
    ready = desk.sketch.unsent and not drafts.lacks_target(desk.panel, desk.draft)
    return [Button("Confirm", desk.moment.to(Route.CONFIRM), ButtonStyle.success)] if ready else []


def _charges(desk: Desk, page: int) -> Menu:
    items = panel_menus.charges(desk.charges)
    shown = panel_menus.paged(items, page) if len(items) > 1 else []
    return Menu("Give orders to…", desk.moment.to(Route.WHO, page), shown)


def _way_out(desk: Desk) -> Button:
    if desk.gm:
        return Button("GM panel", address(Route.GM, desk.moment.fight), ButtonStyle.primary)
    return dm_switch(desk.moment.fight, on=not desk.dms)


def with_way_out(rows: Sequence[Row], way_out: Button) -> list[Row]:
    """A panel's rows, with this in the place of its last button."""
    last = max(n for n, row in enumerate(rows) if row and not isinstance(row, Menu))
    return [
        row if n != last or isinstance(row, Menu) else [*row[:-1], way_out]
        for n, row in enumerate(rows)
    ]


def dm_switch(fight: int, *, on: bool) -> Button:
    return Button("Turn DMs on" if on else "Turn DMs off", address(Route.DMS, fight, int(on)))
