"""The GM's panel: who is missing, the monsters' orders, and the way to resolve."""

from collections.abc import Sequence
from datetime import datetime

import discord
from discord import ButtonStyle

from bot.ui.controls import address
from bot.ui.fight import board, exploring, panel_menus, words
from bot.ui.messages import DESCRIPTION_LIMIT, Button, Item, Menu, Message, Row
from bot.ui.routes import Moment, Route
from bot.ui.text import abridge, bold, escape, fit
from rules.grid.presets import PRESETS
from rules.model import PARTY
from rules.terms import Edition
from rules.views.types import CreatureView, FightView, Health, Phase, Status

_LONGEST_ORDER = 160
NO_MAP = "no map"
OWN_MAP = "own map"
SAVED_FIGHT = "saved fight"


def gm_panel(
    moment: Moment,
    view: FightView,
    deadline: datetime | None,
    page: int = 0,
    *,
    preparing: bool = False,
    edition: Edition | None = None,
) -> Message:
    """`edition` is the campaign's, while there is still time to change it."""
    if preparing:
        return _for_preparing(moment, view)
    living = [creature for creature in view.creatures if creature.health is not Health.DEAD]
    players = [creature for creature in living if creature.owner is not None]
    monsters = [creature for creature in living if creature.owner is None]
    lines = [*_headline(view, players, monsters), *_fled(view), board.due(deadline)]
    lines = [*filter(None, lines), "", *_orders(monsters), *_orders(_with_orders(players))]
    embed = discord.Embed(
        title=f"GM · {board.title(view)}",
        description=fit(lines, DESCRIPTION_LIMIT),
        colour=board.COLOURS[view.phase],
    )
    items = [*panel_menus.charges(monsters), *panel_menus.charges(players)]
    return Message(
        embeds=[embed],
        rows=[
            Menu("Give orders to…", moment.to(Route.GROUP, page), panel_menus.paged(items, page)),
            _maps(moment.fight, view) or exploring.gm_menu(moment, view),
            [*_preparing(moment, view, players, monsters), *_other_editions(moment, edition)],
            _going_on(moment, view),
            [*_looking(moment.fight, view), *_last_word(moment)],
        ],
    )


def _for_preparing(moment: Moment, view: FightView) -> Message:
    first = "Look at the **Map**" if view.has_map else "Pick a map"
    lines = [
        f"Only you can see this. {first}, add monsters, and press **Save**. "
        "`/fight add`, `/fight set`, `/map` and `/condition` work here too.",
        "",
        *[f"The party comes in at {view.entrance}."] * bool(view.entrance),
    ]
    for members in words.by_group(view.creatures).values():
        squares = ", ".join(each.space.name for each in members if each.space)
        names = bold(words.names(members, members))
        lines.append(f"{names}: {abridge(squares, _LONGEST_ORDER)}" if squares else names)
    embed = discord.Embed(
        title=f"Preparing · {escape(view.name)}", description=fit(lines, DESCRIPTION_LIMIT)
    )
    fight = moment.fight
    return Message(
        embeds=[embed],
        rows=[
            _maps(fight, view),
            [
                Button("Add monsters", address(Route.MONSTERS, fight), ButtonStyle.primary),
                Button("Save", address(Route.SAVE, fight), ButtonStyle.success),
            ],
            [
                *_looking(fight, view),
                Button("Undo", moment.to(Route.UNDO)),
                Button("Put it away", address(Route.PUT_AWAY, fight)),
            ],
        ],
    )


def resolve_button(
    label: str, moment: Moment, *, anyway: bool = False, step: bool = False, main: bool = True
) -> Button:
    style = ButtonStyle.success if main else ButtonStyle.secondary
    return Button(label, moment.to(Route.RESOLVE, int(anyway), int(step)), style)


def _going_on(moment: Moment, view: FightView) -> list[Button]:
    if view.phase in (Phase.EXPLORING, Phase.CONTACT):
        return exploring.gm_buttons(moment, view)
    steps = resolve_button("Step by step", moment, step=True, main=False)
    explore = Button("Explore", moment.to(Route.EXPLORE), ButtonStyle.primary)
    buttons = [resolve_button("Resolve", moment), steps, *[explore] * view.can_explore]
    return buttons if view.creatures else []


def _owing(creatures: Sequence[CreatureView]) -> list[CreatureView]:
    return [creature for creature in creatures if creature.status in words.OWING]


def _with_orders(creatures: Sequence[CreatureView]) -> list[CreatureView]:
    return [creature for creature in creatures if creature.order]


def _headline(
    view: FightView, players: Sequence[CreatureView], monsters: Sequence[CreatureView]
) -> list[str]:
    if view.contact:
        return [f"⚔️ {escape(view.contact.text)}"]
    if view.phase is Phase.EXPLORING:
        return ["The party is exploring. You will be told when the sides meet."]
    foes = [each for each in view.creatures if each.side != PARTY]
    if foes and all(each.health is Health.DEAD for each in foes):
        dying = any(each.death_chance is not None for each in players)
        how = "Play on while anyone is dying." if dying else "Press **End fight**, or play on."
        return [f"🏁 **No foe is left.** {how}"]
    if view.phase is Phase.LAST_CALL:
        late = [each for each in (*players, *monsters) if each.status is Status.MAY_DECLARE]
        who = f" for {escape(words.names(late, view.creatures))}" if late else ""
        return [f"**Last call**{who}. Resolving with no new order ends the round."]
    if not view.creatures:
        first = "Pick a map or play without one, and press" if view.preset == "" else "Press"
        return [f"{first} **Add monsters**. Players press **Join** on the board."]
    if not players:
        return ["No player has joined yet. They press **Join** on the board."]
    if not foes and view.round == 1 and _owing(players) == players:
        joined = escape(words.names(players, view.creatures))
        return [f"Joined: {joined}. Press **Add monsters**."]
    if missing := _owing(players):
        return [f"⏳ Waiting for {escape(words.names(missing, view.creatures))}."]
    return ["✅ Every player has declared."]


def _fled(view: FightView) -> list[str]:
    gone = [creature for creature in view.creatures if creature.got_away]
    names = escape(words.names(gone, view.creatures)) if gone else ""
    return [f"🏃 Got away: {names}. Taken out, they count as defeated."] if gone else []


def _orders(creatures: Sequence[CreatureView]) -> list[str]:
    """A line for each group, or for each part of one that has the same order."""
    lines = []
    for members in words.by_group(creatures).values():
        alike: dict[str, list[CreatureView]] = {}
        for member in members:
            alike.setdefault(member.order or member.status or "nothing to declare", []).append(
                member
            )
        lines += [
            f"{words.mark(some[0])} {bold(words.names(some, members))}: "
            + escape(abridge(order, _LONGEST_ORDER))
            for order, some in alike.items()
        ]
    return lines


def _preparing(
    moment: Moment,
    view: FightView,
    players: Sequence[CreatureView],
    monsters: Sequence[CreatureView],
) -> list[Button]:
    buttons = []
    idle = (*words.MAY_ORDER, *[Status.DORMANT] * (view.phase is Phase.DECLARING))
    if any(monster.status in idle for monster in monsters):
        buttons.append(Button("Fill in", moment.to(Route.FILL_IN), ButtonStyle.primary))
    if _owing(monsters) and view.round > 1:
        buttons.append(Button("Repeat", moment.to(Route.REPEAT), ButtonStyle.primary))
    if _owing(players):
        buttons.append(Button("Remind", moment.to(Route.REMIND)))
    if any(creature.got_away for creature in view.creatures):
        buttons.append(Button("Take out those who fled", moment.to(Route.ROUT)))
    style = ButtonStyle.secondary if monsters else ButtonStyle.primary
    return [*buttons, Button("Add monsters", address(Route.MONSTERS, moment.fight), style)]


def _other_editions(moment: Moment, edition: Edition | None) -> list[Button]:
    others = [each for each in Edition if edition and each != edition]
    return [Button(f"Use {n} rules", address(Route.EDITION, moment.fight, n)) for n in others]


def _maps(fight: int, view: FightView) -> Row:
    if view.preset is None:
        return []
    ready = [
        Item(f"{name.capitalize()} map", name, preset.description, name == view.preset)
        for name, preset in PRESETS.items()
    ]
    own = Item("Upload a map…", OWN_MAP, "A text map, or a map maker's export")
    saved = Item("A saved fight…", SAVED_FIGHT, "A map that you prepared, with its monsters")
    none = [Item("No map", NO_MAP, "Theatre of the mind")] * view.has_map
    return Menu("Pick a map…", address(Route.PRESET, fight), [*ready, own, saved, *none])


def _last_word(moment: Moment) -> list[Button]:
    return [Button("Undo", moment.to(Route.UNDO)), Button("End fight", moment.to(Route.END, 0))]


def _looking(fight: int, view: FightView) -> list[Button]:
    refresh = Button("Refresh", address(Route.GM, fight))
    return [refresh, Button("Map", address(Route.MAP, fight))] if view.has_map else [refresh]
