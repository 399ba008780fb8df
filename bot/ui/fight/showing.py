"""Putting an order panel in front of a player, and noting it so that it never goes stale."""

from contextlib import suppress
from dataclasses import replace
from zlib import crc32

import aiohttp
import discord

from bot.services import Seat
from bot.services.panels import Opened
from bot.store.panels import Shown
from bot.store.troubles import Unavailable
from bot.ui.callers import in_turn
from bot.ui.fight import screens
from bot.ui.fight.drafts import Sketch
from bot.ui.fight.panel import MAIN, with_way_out
from bot.ui.messages import Button, Message
from bot.ui.replies import Interaction, Offer, failure_message, reply, show_privately, update
from rules.views.types import TAKING_ORDERS, Phase

_NEW_MESSAGES = (
    discord.InteractionResponseType.channel_message,
    discord.InteractionResponseType.deferred_channel_message,
)
_RENEWED = "⚠️ The fight had moved on, so nothing was done. This is how things stand now."


def shown_by(seat: Seat, panel: Message, side: str = MAIN, page: int = 0) -> Shown:
    (embed,) = panel.embeds
    return Shown(
        revision=seat.revision,
        stamp=seat.fight.stamp,
        digest=_digest((embed.to_dict(), panel.rows)),
        picture="".join(upload.name for upload in panel.uploads),
        footer=embed.footer.text or "",
        side=side,
        page=page,
        orders=_orders(seat),
    )


def again(seat: Seat, shown: Shown, backdrop: bytes | None) -> tuple[Message, Shown] | None:
    """That panel as it should be now, or None if it has no more use. Call it in a thread."""
    view = screens.view_from(seat)
    own, current = screens.own_creatures(seat, view), shown.stamp == view.stamp
    wanted = (
        own
        if current or view.phase is Phase.EXPLORING
        else [each for each in own if each.status or each.death_chance]
    )
    if not wanted or view.phase not in TAKING_ORDERS:
        return None
    sketch, side, page = Sketch.read(shown.footer), shown.side, shown.page
    if not (current and _is_own(seat, sketch)):
        sketch, side, page = Sketch(wanted[0].name), MAIN, 0
    elif sketch.unsent and _orders(seat) != shown.orders:
        sketch = Sketch(sketch.who)  # an order given another way takes its place
    panel = screens.orders(seat, sketch, backdrop, side, page)
    now = shown_by(seat, panel, side, page)
    # The round's news stays above it, but not the warnings of an order that may have changed.
    keeps_text = current and not shown.tapped
    return replace(panel, keeps_text=keeps_text, keeps_uploads=now.picture == shown.picture), now


async def open_panel(interaction: Interaction, seat: Seat, who: str = "") -> None:
    """What the Declare button and a bare /declare do."""
    backdrop = await interaction.client.services.fights.backdrop(seat.id)
    screen = await in_turn(interaction, screens.for_declaring, seat, backdrop, who)
    await reply(interaction, screen)
    # After any other response, the "original" would be the public message that was clicked.
    if interaction.response.type in _NEW_MESSAGES and _is_a_players(seat, screen):
        opened, key = interaction.client.services.panels.opened, (seat.id, seat.actor.member)
        older = opened.pop(key, None)
        opened[key] = Opened(interaction.edit_original_response, shown_by(seat, screen))
        if older:
            await try_edit(older, content=None, view=None)


async def renew(interaction: Interaction, seat: Seat, stale: Offer) -> None:
    """A player's panel that was too old to be edited comes up to date at its first tap."""
    view = screens.view_from(seat)
    own = [] if seat.actor.gm else screens.own_creatures(seat, view)
    if own and view.phase in (Phase.DECLARING, Phase.LAST_CALL):
        await redraw(interaction, seat, Sketch(own[0].name), MAIN, 0, _RENEWED, stale.ways_out[0])
    else:
        await show_privately(interaction, failure_message(stale))


async def redraw(
    interaction: Interaction,
    seat: Seat,
    sketch: Sketch,
    side: str,
    page: int = 0,
    said: str = "",
    way_out: Button | None = None,
) -> None:
    """Replace the panel that was tapped."""
    services, clicked = interaction.client.services, interaction.message
    backdrop = await services.fights.backdrop(seat.id)
    panel = await in_turn(interaction, screens.orders, seat, sketch, backdrop, side, page)
    there = [file.filename for file in clicked.attachments] if clicked else []
    unchanged = there == [upload.name for upload in panel.uploads]
    rows = with_way_out(panel.rows, way_out) if way_out else panel.rows
    await update(interaction, replace(panel, text=said, rows=rows, keeps_uploads=unchanged))
    if clicked is None or not _is_own(seat, sketch):
        return
    shown, key = (
        replace(shown_by(seat, panel, side, page), tapped=True),
        (seat.id, seat.actor.member),
    )
    with suppress(Unavailable):  # At worst the panel is drawn once more than it need be.
        by_dm = not interaction.guild_id and await services.panels.note_tap(*key, clicked.id, shown)
        if not by_dm and not seat.actor.gm:
            services.panels.opened[key] = Opened(interaction.edit_original_response, shown)


async def try_edit(opened: Opened, **changes: object) -> bool:
    """Its reader may have dismissed it, and a tap on it would still be checked."""
    with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        await opened.edit(**changes)
        return True
    return False


def _is_own(seat: Seat, sketch: Sketch) -> bool:
    own = screens.own_creatures(seat, screens.view_from(seat))
    return any(sketch.who.lower() in (each.name.lower(), each.group.lower()) for each in own)


def _is_a_players(seat: Seat, screen: Message) -> bool:
    """A GM's shares its message with the GM's other screens, so it is left alone."""
    footer = screen.embeds[-1].footer.text if screen.embeds and not seat.actor.gm else None
    return footer is not None and Sketch.is_in(footer) and _is_own(seat, Sketch.read(footer))


def _orders(seat: Seat) -> str:
    own = (each for each in seat.fight.creatures if each.owner == seat.actor.member)
    return _digest([each.order and each.order.draft for each in own])


def _digest(value: object) -> str:
    return f"{crc32(repr(value).encode()):08x}"
