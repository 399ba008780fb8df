"""The order panel."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import discord
from discord import ButtonStyle

from bot.ui.controls import address
from bot.ui.fight import board, drafts, panel_menus, tactics, words
from bot.ui.fight.drafts import Sketch
from bot.ui.messages import DESCRIPTION_LIMIT, Button, Item, Menu, Message, Row
from bot.ui.routes import Moment, Route
from bot.ui.text import abridge, bold, escape, fit
from rules.model import Aim, Draft, HouseRules
from rules.names import listed
from rules.views.types import CreatureView, FightView, Health, PanelView, Phase, TargetView

MAIN, OPTIONS = "main", "options"
_LONGEST_ORDER = 1500


@dataclass(frozen=True)
class Desk:
    """All that one panel is drawn from."""

    moment: Moment
    fight: FightView
    panel: PanelView
    sketch: Sketch
    charges: Sequence[CreatureView]  # all whom the viewer gives orders to
    targets: Sequence[TargetView]
    side_targets: Sequence[TargetView]
    odds: Sequence[str]
    rules: HouseRules
    deadline: datetime | None
    gm: bool
    dms: bool

    @property
    def draft(self) -> Draft:
        return self.sketch.draft(self.panel)

    @property
    def takes_orders(self) -> bool:
        in_time = self.fight.phase in (Phase.DECLARING, Phase.LAST_CALL)
        return in_time and self.panel.creature.health not in (Health.DOWN, Health.DEAD)


def order_panel(desk: Desk, side: str = MAIN, page: int = 0) -> Message:
    """`side` is MAIN or OPTIONS, and `page` turns the pages of its long menus."""
    embed = discord.Embed(
        title=board.title(desk.fight),
        description=fit(_description(desk), DESCRIPTION_LIMIT),
        colour=discord.Colour.green() if _is_settled(desk) else board.COLOURS[desk.fight.phase],
    ).set_footer(text=desk.sketch.footer())
    if not desk.takes_orders:
        return Message(embeds=[embed], rows=[_charges(desk, page), [_way_out(desk)]])
    return Message(embeds=[embed], rows=_main(desk, page) if side == MAIN else _options(desk, page))


def _is_settled(desk: Desk) -> bool:
    return desk.panel.creature.order is not None and desk.sketch.unsent is None


def _description(desk: Desk) -> list[str]:
    panel, creature = desk.panel, desk.panel.creature
    is_group = desk.sketch.who != creature.name
    name = f"{bold(desk.sketch.who.capitalize())}, all at once, such as " * is_group + bold(
        creature.name
    )
    counts = [f"{what} {left}/{most}" for what, (left, most) in panel.resources.items()]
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
    busy_elsewhere = desk.draft.bonus and not desk.draft.action
    return lines if busy_elsewhere else [*lines, *map(_odds_line, desk.odds)]


def _odds_line(line: str) -> str:
    return f"\n{bold(line)}" if line.endswith(":") else escape(line)


def _order_lines(desk: Desk) -> list[str]:
    order, again = desk.panel.creature.order, desk.panel.same_again
    lines = [f"✅ **Order:** {escape(abridge(order, _LONGEST_ORDER))}"] if order else []
    if not desk.takes_orders:
        return lines or ["There is nothing to declare just now."]
    if desk.sketch.unsent:
        return [*lines, f"✏️ **Not sent yet:** {_next_step(desk)}"]
    if order:
        return lines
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
    rows: list[Row] = [
        Menu(
            f"Action: {draft.action}" if draft.action else "Action", to(Route.ACTION, page), actions
        )
    ]
    aimed = drafts.aimed_action(panel, draft)
    if (
        aimed
        and aimed.aim is not Aim.SELF
        and (chosen or any(each.hostile for each in desk.targets))
    ):
        on_map = desk.fight.has_map
        rows.append(
            panel_menus.targets(to(Route.TARGET), aimed, desk.targets, draft.target, on_map)
        )
    buttons = _confirm(desk)
    if panel.same_again and not panel.creature.order:
        buttons.append(Button("Same again", to(Route.SAME_AGAIN), ButtonStyle.success))
    buttons.append(Button("Options", to(Route.PAGE, OPTIONS)))
    if panel.creature.order:
        buttons.append(Button("Withdraw", to(Route.WITHDRAW)))
    return [
        *rows,
        panel_menus.moves(to(Route.MOVE), panel, draft, desk.fight.creatures),
        _charges(desk, page),
        [*buttons, _way_out(desk)],
    ]


def _options(desk: Desk, page: int) -> list[Row]:
    to, panel, draft, on_map = desk.moment.to, desk.panel, desk.draft, desk.fight.has_map
    side, target = drafts.side_action(panel, draft)
    sides = panel_menus.action_items(drafts.side_actions(panel), side)
    if side:
        sides.insert(0, Item("None", panel_menus.NOTHING))
    what = "Bonus or legendary action" if desk.gm else "Bonus action"
    rows: list[Row] = [Menu(what, to(Route.SIDE_ACTION, page), panel_menus.paged(sides, page))]
    if side and side.aim is not Aim.SELF:
        aim = to(Route.SIDE_TARGET)
        rows.append(panel_menus.targets(aim, side, desk.side_targets, target, on_map))
    switches = tactics.items(panel, draft, desk.rules, on_map=on_map)
    return [
        *rows,
        Menu("Tactics", to(Route.TACTICS), switches, most=len(switches), fewest=0),
        panel_menus.levels(
            to(Route.LEVEL), drafts.action_named(panel, draft.action) or side, draft
        ),
        [
            *_confirm(desk),
            Button("Back", to(Route.PAGE, MAIN), ButtonStyle.primary),
            Button("Ready or note…", to(Route.TYPE, "more")),
            Button("Observe…", to(Route.TYPE, "observe"), disabled=bool(panel.creature.order)),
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


def dm_switch(fight: int, *, on: bool) -> Button:
    return Button("Turn DMs on" if on else "Turn DMs off", address(Route.DMS, fight, int(on)))
