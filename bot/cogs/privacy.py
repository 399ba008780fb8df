"""/privacy, and erasing the data of servers that have removed the bot."""

import asyncio
import json
import logging
from typing import Literal

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.client import Wego
from bot.services.privacy import SERVER_KEPT
from bot.store.troubles import Unavailable
from bot.ui.controls import address, handles
from bot.ui.messages import Button, Message, Upload
from bot.ui.replies import Interaction, reply, show_privately

log = logging.getLogger(__name__)

_ROUTE = "privacy"
_TIDY_EVERY_SECONDS = 6 * 3600
_SUMMARY = (
    "**Your data**\n"
    "This bot keeps your Discord ID, your characters, your orders and what happened in your "
    "fights, so as to run them. It reads no messages but the DMs that you send it, and shares "
    f"nothing. A server's data is erased {SERVER_KEPT.days} days after it removes the bot.\n"
    "Correct a character with `/character edit`."
)
_WARNING = (
    "This erases your characters, their XP and your place in every campaign, on every server, "
    "and takes you out of running fights. **It cannot be undone.** Lines that were shown to a "
    "whole table stay in its channel and its log."
)


class Privacy(commands.Cog):
    def __init__(self, bot: Wego) -> None:
        self._bot = bot
        self._privacy = bot.services.privacy
        self._tidying: asyncio.Task[None] | None = None

    async def cog_unload(self) -> None:
        if self._tidying:
            self._tidying.cancel()
            await asyncio.wait([self._tidying])

    @app_commands.command(description="See, export or delete what the bot keeps about you")
    @app_commands.describe(action="Get a copy of your data, or erase it")
    async def privacy(
        self, interaction: Interaction, action: Literal["export", "delete"] | None = None
    ) -> None:
        if action:
            await _act(interaction, action)
            return
        policy = self._bot.application and self._bot.application.privacy_policy_url
        buttons = [
            Button("Export my data", address(_ROUTE, "export")),
            Button("Delete my data", address(_ROUTE, "delete"), ButtonStyle.danger),
        ]
        link = f"\nThe full privacy policy: <{policy}>" if policy else ""
        await reply(interaction, Message(_SUMMARY + link, rows=[buttons]))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if self._tidying is None:
            self._tidying = asyncio.create_task(self._keep_tidy(), name="wego: tidying")

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._privacy.note_presence([guild.id], present=True)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._privacy.note_presence([guild.id], present=False)

    async def _keep_tidy(self) -> None:
        while True:
            try:
                await self._privacy.tidy(await self._absent_servers())
            except Unavailable as trouble:
                log.warning("Old data was not erased, because the database %s.", trouble.cause)
            except Exception:
                log.exception("Old data could not be erased.")
            await self._bot.host.idle(asyncio.sleep(_TIDY_EVERY_SECONDS))

    async def _absent_servers(self) -> set[int]:
        """Catch up with servers that came or went while the bot was not running."""
        bot = self._bot
        if not bot.host.throttled:  # the local table may be given a real store
            return set()
        present = {guild.id for guild in bot.guilds}  # those in an outage are among them
        await self._privacy.note_presence(present, present=True)
        return {
            guild
            for guild in await self._privacy.servers()
            if guild not in present and (guild >> 22) % (bot.shard_count or 1) in bot.shards
        }


@handles(_ROUTE)
async def _act(interaction: Interaction, action: str) -> None:
    privacy, member = interaction.client.services.privacy, interaction.user.id
    if action == "export":
        data = await privacy.export(member)
        text = await asyncio.to_thread(json.dumps, data, indent=2, ensure_ascii=False)
        upload = await asyncio.to_thread(Upload.of_text, "my-wego-data.json", text)
        await reply(interaction, Message("All that this bot keeps about you.", uploads=[upload]))
    elif action == "delete":
        confirm = Button("Delete everything", address(_ROUTE, "erase"), ButtonStyle.danger)
        await show_privately(interaction, Message(_WARNING, rows=[[confirm]]))
    else:
        found = await privacy.delete(member)
        done = "Your data has been deleted." if found else "The bot keeps nothing about you."
        await show_privately(interaction, Message(done))


async def setup(bot: Wego) -> None:
    await bot.add_cog(Privacy(bot))
