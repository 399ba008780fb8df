"""Inventories and purses, as they are shown."""

from collections.abc import Iterable, Sequence

import discord

from bot.ui import statistics
from bot.ui.messages import Message
from bot.ui.statistics import labelled
from bot.ui.text import bold, escape
from rules.model.coins import Coins
from rules.names import listed
from rules.views.inventories import InventoryView, ItemView

_MOST_ON_A_SHEET = 12


def cards(views: Iterable[InventoryView]) -> list[Message]:
    return [message for view in views for message in _card(view)]


def _card(view: InventoryView) -> list[Message]:
    lines = [f"- {escape(line_of(item))}" for item in view.items]
    lines = lines or ["*No items yet. Add one with `/item add`.*"]
    rest = [labelled("Kit", ", ".join(map(line_of, view.kit))), labelled("Purse", str(view.coins))]
    title = f"What {view.name} carries"
    return statistics.card(title, [*lines, "", *filter(None, rest)], discord.Colour.gold())


def summary(view: InventoryView) -> list[str]:
    """For a sheet, where what is worn or charged comes first."""
    items = sorted(view.items, key=lambda item: not (item.state or item.charges))
    return [
        labelled("Items", listed(map(line_of, items), most=_MOST_ON_A_SHEET)),
        labelled("Purse", str(view.coins) * any(view.coins)),
    ]


def line_of(item: ItemView) -> str:
    left, most = (sum(pool[at] for pool in item.charges) for at in (0, 1))
    notes = [item.state, f"{left}/{most} charges" * bool(item.charges)]
    said = ", ".join(filter(None, notes))
    return item.name + f" ×{item.count:,}" * (item.count > 1) + f" ({said})" * bool(said)


def purses(held: Sequence[tuple[str, Coins]]) -> str:
    return "\n".join(f"{bold(name)} has {coins}{_worth(coins)}." for name, coins in held)


def _worth(coins: Coins) -> str:
    if coins.copper == coins.gp * 100:
        return ""
    return f", worth {coins.gold:,.2f}".rstrip("0").rstrip(".") + " gp"
