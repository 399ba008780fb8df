"""What starting a fight has in common, by command or by button."""

from dataclasses import replace
from functools import partial

import discord

from bot.importers.maps import check_map_size, read_map
from bot.importers.maps.map_file import MapFile
from bot.services import PaceOffer, Played, Seat
from bot.ui import pace
from bot.ui.attachments import read_attachment
from bot.ui.callers import in_turn
from bot.ui.fight import screens
from bot.ui.messages import Message
from bot.ui.outcomes import reply_played
from bot.ui.permissions import shortfall
from bot.ui.replies import Interaction, reply
from rules import views
from rules.grid.presets import Preset
from rules.model import FOES, PARTY


def ready_map(preset: Preset) -> MapFile:
    entrances = {PARTY: preset.party[:2], FOES: preset.foes[:2]}
    return MapFile(preset.grid, preset.lighting, entrances=entrances)


async def read_map_file(interaction: Interaction, file: discord.Attachment) -> MapFile:
    check_map_size(file.size, file.filename)
    return await read_attachment(interaction, file, partial(read_map, name=file.filename))


async def show_import(interaction: Interaction, seat: Seat, read: MapFile) -> None:
    """Walls that were drawn freely have been moved onto the grid, so the GM should look."""
    if read.notes:
        view = await in_turn(interaction, views.map_view, seat.fight, seat.actor)
        backdrop = await interaction.client.services.fights.backdrop(seat.id)
        upload = await in_turn(interaction, screens.picture, view, backdrop, whole=True)
        await reply(interaction, Message("\n".join(read.notes), uploads=[upload] if upload else []))


async def welcome_gm(interaction: Interaction, played: Played) -> None:
    if played.seat.preparing:
        await reply(interaction, screens.for_gm(played.seat))
        return
    await reply_played(interaction, played, done="")
    await reply(interaction, replace(screens.for_gm(played.seat), text="You are the GM."))
    if warning := await shortfall(interaction):
        await reply(interaction, warning)
    await pace.offer(interaction, played.seat.campaign, PaceOffer.START)
