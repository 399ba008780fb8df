"""Who is asking, and about which fight."""

from collections.abc import Callable
from dataclasses import replace
from typing import ParamSpec, TypeVar

import discord
from discord import ButtonStyle

from bot.services import Caller, Seat
from bot.ui.controls import address
from bot.ui.messages import Button
from bot.ui.replies import Interaction, Offer
from bot.ui.routes import Route
from rules.refusals import Refusal

P = ParamSpec("P")
T = TypeVar("T")


def caller_of(
    interaction: Interaction, fight: int | None = None, campaign: int | None = None
) -> Caller:
    """The member behind an interaction, with the fight or campaign that they chose, if any."""
    channel = interaction.channel
    assert interaction.channel_id is not None
    return Caller(
        member=interaction.user.id,
        channel=interaction.channel_id,
        guild=interaction.guild_id,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        interaction=interaction.id,
        manages_server=interaction.permissions.manage_guild,
        fight=fight or interaction.extras.get("fight"),
        campaign=campaign or interaction.extras.get("campaign"),
    )


def caller_again(interaction: Interaction) -> Caller:
    """For a second change. The one receipt, which stops repeats, went on the first."""
    return replace(caller_of(interaction), interaction=None)


async def in_turn(
    interaction: Interaction, job: Callable[P, T], *args: P.args, **options: P.kwargs
) -> T:
    """Do slow work in a thread, after any other that this member has asked for."""
    limits = interaction.client.services.limits
    return await limits.in_turn(interaction.user.id, lambda: job(*args, **options))


async def seat_of(interaction: Interaction) -> Seat:
    return await interaction.client.services.fights.find(caller_of(interaction))


async def take_seat(interaction: Interaction, fight: str, stamp: str | None = None) -> Seat:
    """The seat at a control's fight, which the rest of the interaction is then about."""
    interaction.extras["fight"] = int(fight)
    seat = await seat_of(interaction)
    if stamp is not None and int(stamp) != seat.fight.stamp:
        raise moved_on(seat)
    return seat


async def take_gm_seat(interaction: Interaction, fight: str, stamp: str | None = None) -> Seat:
    seat = await take_seat(interaction, fight, stamp)
    if not seat.actor.gm:
        raise Refusal("Only the GM can do that.")
    return seat


def moved_on(seat: Seat, why: str = "") -> Offer:
    route = Route.GM if seat.actor.gm else Route.DECLARE
    stale = "The fight has moved on since that message, so nothing was done."
    return Offer(
        f"{stale} {why or 'Use a new panel.'}",
        Button("New panel", address(route, seat.id), ButtonStyle.primary),
    )
