"""The few messages that are about delivery itself."""

from collections.abc import Iterable

from discord import ButtonStyle
from discord.utils import format_dt

from bot.services import Seat
from bot.ui.controls import address
from bot.ui.fight.gm_panel import resolve_button
from bot.ui.fight.panel import dm_switch
from bot.ui.messages import Button, Message
from bot.ui.routes import Moment, Route
from bot.ui.text import bold, escape, mention
from rules.refusals import Refusal
from rules.views import prompt_view

NOTICE_ROUTE = "notice"
_MOST_PINGS = 50


def prompt_waiting(seat: Seat) -> Message:
    route = Route.GM if seat.actor.gm and not _asks(seat) else Route.DECLARE
    return _knock(seat, "the round is waiting for you", address(route, seat.id))


def notice_waiting(seat: Seat, revision: int) -> Message:
    opener = address(NOTICE_ROUTE, seat.id, revision)
    return _knock(seat, "there is a private message for you", opener)


def all_declared(seat: Seat) -> Message:
    fight = seat.fight
    resolve = resolve_button("Resolve now", Moment(seat.id, fight.stamp))
    look = Button("Look first", address(Route.GM, seat.id))
    return Message(
        f"✅ Every player has declared for round {fight.round} of {bold(fight.name)}, "
        f"in <#{seat.channel}>.",
        rows=[[resolve, look, dm_switch(seat.id, on=False)]],
    )


def gm_awaited(seat: Seat) -> Message:
    return _knock(seat, "every player has declared", address(Route.GM, seat.id), "Look first")


def reminder(seat: Seat, missing: Iterable[int]) -> Message:
    pinged = sorted(missing)[:_MOST_PINGS]
    when = f" The round resolves {format_dt(seat.deadline, 'R')}." if seat.deadline else ""
    return Message(
        f"{' '.join(map(mention, pinged))}: round {seat.fight.round} needs your orders.{when}",
        rows=[[Button("Declare", address(Route.DECLARE, seat.id), ButtonStyle.primary)]],
        pings=frozenset(pinged),
    )


def cannot_post(seat: Seat) -> Message:
    return Message(
        f"I cannot post in <#{seat.channel}>, where {bold(seat.fight.name)} is running. Give me "
        "View Channel, Send Messages, Send Messages in Threads, Embed Links and Attach Files "
        "there. A thread must be unlocked, and if it is private, mention me in it. "
        "Nothing is lost: /fight log has all that happened."
    )


def damaged(channel: int, damage: Refusal) -> Message:
    return Message(f"About the fight in <#{channel}>: {escape(str(damage))}")


def _asks(seat: Seat) -> bool:
    question = prompt_view(seat.fight, seat.actor)
    return question is not None and question.member == seat.actor.member


def _knock(seat: Seat, words: str, opener: str, label: str = "Open") -> Message:
    return Message(
        f"{mention(seat.actor.member)}, {words}.",
        rows=[[Button(label, opener, ButtonStyle.primary)]],
        pings=frozenset({seat.actor.member}),
    )
