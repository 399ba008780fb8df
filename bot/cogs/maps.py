"""/map: looking at the battle map, and changing it."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.cogs import _names
from bot.importers.maps.backdrop import read_backdrop
from bot.services import Seat
from bot.ui.attachments import read_attachment
from bot.ui.callers import caller_of, in_turn, seat_of, take_seat
from bot.ui.controls import handles
from bot.ui.fight import screens
from bot.ui.messages import Message
from bot.ui.outcomes import play_and_reply
from bot.ui.replies import Interaction, reply
from bot.ui.routes import Route
from bot.ui.text import escape
from rules import views
from rules.grid import Partition, Tile
from rules.model.commands import EditMap, ListTraps, Place, RemoveTrap, SetLight, SetTrap
from rules.refusals import Refusal
from rules.views.types import MapView

_KINDS = [
    app_commands.Choice(name=kind.name.lower().replace("_", " "), value=kind.value)
    for kind in (*Tile, Partition.WINDOW)
]


class Maps(commands.GroupCog, name="map", description="Look at the battle map, or change it"):
    @app_commands.command(description="The whole map, as far as you have seen it")
    @app_commands.describe(public="Show the channel the table's map instead")
    async def show(self, interaction: Interaction, public: bool = False) -> None:
        await _show(interaction, await seat_of(interaction), public=public)

    @app_commands.command(description="GM: put a creature on a square")
    @app_commands.describe(who="A creature, or a group to gather there", at="A square, such as C4")
    @app_commands.autocomplete(who=_names.creatures)
    async def place(self, interaction: Interaction, who: str, at: str) -> None:
        await play_and_reply(interaction, Place(who, at))

    @app_commands.command(description="GM: build or clear walls, doors and difficult ground")
    @app_commands.describe(
        at="A square, a block (C4:F6) or a comma list. For a thin wall add a side: C4:C9 east",
        kind="What they become (default: wall). Floor clears an edge, and open door opens a door",
    )
    @app_commands.choices(kind=_KINDS)
    async def wall(self, interaction: Interaction, at: str, kind: str = Tile.WALL.value) -> None:
        await play_and_reply(interaction, EditMap(at, kind))

    @app_commands.command(description="GM: make it bright, dim or dark")
    @app_commands.describe(
        level="The place's own light, before any torch or spell",
        at="A square, a block such as C4:F6, or a comma list (default: everywhere)",
    )
    async def light(
        self, interaction: Interaction, level: Literal["bright", "dim", "dark"], at: str = ""
    ) -> None:
        await play_and_reply(interaction, SetLight(level, at))

    @app_commands.command(description="GM: lay a hidden trap, remove one, or list them")
    @app_commands.describe(
        at="A square, a block such as C4:F6, or a comma list",
        text="Such as: Darts: DC 13 Dex save or 2d6 piercing damage. Find DC 14. Disarm DC 12",
        remove="Take away the trap that is there",
    )
    async def trap(
        self, interaction: Interaction, at: str = "", text: str = "", remove: bool = False
    ) -> None:
        if (text or remove) and not at:
            raise Refusal("Say where, with at: and a square such as C4.")
        if at and remove == bool(text.strip()):
            raise Refusal("Give either text:, for what the trap does, or remove:true.")
        change = RemoveTrap(at) if remove else SetTrap(at, text)
        await play_and_reply(interaction, change if at else ListTraps())

    @app_commands.command(description="Explain one attack's cover and flanking with a picture")
    @app_commands.describe(attacker="Who attacks", target="Whom they attack")
    @app_commands.autocomplete(attacker=_names.creatures, target=_names.creatures)
    async def cover(self, interaction: Interaction, attacker: str, target: str) -> None:
        seat = await seat_of(interaction)
        text, view = views.cover_view(seat.fight, seat.actor, attacker, target)
        await reply(interaction, await _drawn(interaction, seat, view, escape(text)))

    @app_commands.command(description="GM: lay your own picture under the grid")
    @app_commands.describe(file="A picture of the whole map. Leave it out to take the picture away")
    async def picture(
        self, interaction: Interaction, file: discord.Attachment | None = None
    ) -> None:
        backdrop = await read_attachment(interaction, file, read_backdrop) if file else None
        await interaction.client.services.fights.set_backdrop(caller_of(interaction), backdrop)
        await _show(interaction, await seat_of(interaction))


@handles(Route.MAP)
async def open_map(interaction: Interaction, fight: str) -> None:
    await _show(interaction, await take_seat(interaction, fight))


async def _show(interaction: Interaction, seat: Seat, *, public: bool = False) -> None:
    view = await in_turn(interaction, views.map_view, seat.fight, None if public else seat.actor)
    if view is None:
        raise Refusal("This fight has no map. The GM can give the next one a map or a preset.")
    whose = (
        "as the table sees it"
        if public
        else "with everything"
        if seat.actor.gm
        else "as you know it"
    )
    message = await _drawn(interaction, seat, view, f"The map, {whose}.")
    await reply(interaction, message, public=public)


async def _drawn(interaction: Interaction, seat: Seat, view: MapView, text: str) -> Message:
    services = interaction.client.services
    services.limits.spend(interaction.user.id)
    backdrop = await services.fights.backdrop(seat.id)
    upload = await in_turn(interaction, screens.picture, view, backdrop, whole=view.cover is None)
    return Message(text, uploads=[upload] if upload else [])


async def setup(bot: Wego) -> None:
    await bot.add_cog(Maps())
