"""Telling a member what their command did."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.services import Played, Services
from bot.services.advances import REPLIES
from bot.ui import readings
from bot.ui.callers import caller_of
from bot.ui.fight import screens, story
from bot.ui.fight.plainly import plainly
from bot.ui.messages import CONTENT_LIMIT, Message, Row
from bot.ui.replies import Interaction, reply, update
from bot.ui.text import fit
from rules.model import Event, Kind
from rules.model.commands import Command

# Delivery sends notices itself, and a pause is shown as the plan or the prompt.
_TOLD_ELSEWHERE = (Kind.NOTICE, Kind.PAUSED)


async def play(interaction: Interaction, *commands: Command) -> Played:
    return await interaction.client.services.fights.play(caller_of(interaction), *commands)


async def play_and_reply(interaction: Interaction, command: Command, done: str = "Done.") -> None:
    await reply_played(interaction, await play(interaction, command), done)


async def play_on_panel(interaction: Interaction, command: Command) -> None:
    await show_on_panel(interaction, await play(interaction, command))


async def show_on_panel(interaction: Interaction, played: Played, only: Kind | None = None) -> None:
    """The GM's panel afresh, in place of what was tapped, under what the tap has done."""
    events = [
        replace(event, text=plainly(event.text)) if event.kind is Kind.WARNING else event
        for event in private_events(played)
        if only in (None, event.kind)
    ]
    said = fit(story.lines(events), CONTENT_LIMIT)
    panel = screens.for_gm(played.seat)
    await update(interaction, replace(panel, text="\n".join(filter(None, (said, panel.text)))))


def public_events(played: Played) -> list[Event]:
    return list(filter(_is_public, played.events))


def private_events(played: Played) -> list[Event]:
    return [
        event
        for event in played.events
        if not _is_public(event) and event.kind not in _TOLD_ELSEWHERE
    ]


def private_part(played: Played, rows: Sequence[Row] = ()) -> list[Message]:
    """The replies, and whatever happened that the channel is not told."""
    events = private_events(played)
    told = story.tell([e for e in events if e.kind is not Kind.READING], rows=rows)
    if told and any(event.kind not in REPLIES for event in events):
        told[0] = replace(told[0], text=f"-# 🔒 Not shown to the table\n{told[0].text}")
    return readings.with_offers(told, played.seat, [e for e in events if e.kind is Kind.READING])


def in_plain_words(played: Played) -> Played:
    """For one who taps or talks, and so knows no option of /declare and no rule's code."""
    events = (
        replace(e, text=plainly(e.text)) if e.kind is Kind.WARNING else e for e in played.events
    )
    return replace(played, events=tuple(events))


async def with_plan(services: Services, played: Played, told: list[Message]) -> list[Message]:
    """The reply to a player's order, with its path or its area drawn."""
    seat = played.seat
    echoes = [event.text for event in played.events if event.kind is Kind.REPLY]
    own = (c.name for c in seat.fight.creatures if c.order and c.owner == seat.actor.member)
    who = next((name for name in own if any(f", {name}: " in echo for echo in echoes)), None)
    if who is None or seat.fight.grid is None or not told:
        return told
    backdrop = await services.fights.backdrop(seat.id)
    drawn = await asyncio.to_thread(screens.plan, seat, who, backdrop)
    return [*told[:-1], replace(told[-1], uploads=[drawn])] if drawn else told


def after_answer(played: Played) -> list[Message]:
    """What follows the answer to a prompt: the next question or, for the GM, the next screen."""
    seat = played.seat
    following = screens.for_gm(seat) if seat.actor.gm else screens.pause(seat)
    return [*private_part(played), *filter(None, [following])]


async def reply_played(interaction: Interaction, played: Played, done: str = "Done.") -> None:
    """Show a command's result. `done` is the reply if all of it is left to the channel's report."""
    seen_anyway = played.announced and interaction.guild_id is not None
    public = [] if seen_anyway else story.tell(public_events(played))
    private = await with_plan(interaction.client.services, played, private_part(played))
    if paused_for(played) and (waiting := screens.pause(played.seat)):
        private.append(waiting)
    await reply(interaction, public, public=True)
    await reply(interaction, private or ([] if public or not done else done))


def paused_for(played: Played) -> bool:
    return any(event.kind is Kind.PAUSED for event in played.events)


def _is_public(event: Event) -> bool:
    return event.audience.everyone and event.kind not in REPLIES
