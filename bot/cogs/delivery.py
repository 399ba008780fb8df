"""Runs the outbox's worker, and opens privately what a DM could not deliver."""

import discord
from discord.ext import commands

from bot.client import Wego
from bot.delivery.tokens import Tokens
from bot.delivery.wording import NOTICE_ROUTE
from bot.delivery.worker import Worker
from bot.ui.callers import caller_of
from bot.ui.controls import handles
from bot.ui.fight import story
from bot.ui.replies import Interaction, reply


class Delivery(commands.Cog):
    def __init__(self, bot: Wego) -> None:
        self._fights = bot.services.fights
        self._tokens = Tokens(bot.host)
        self._worker = Worker(bot, self._tokens)

    async def cog_unload(self) -> None:
        await self._worker.stop()

    @commands.Cog.listener()
    async def on_connect(self) -> None:
        self._worker.start()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        self._tokens.keep(interaction)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        if thread.is_private():  # Until now, a fight there could have no board.
            await self._fights.refresh_board(thread.guild.id, thread.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._fights.abandon(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._fights.abandon(thread.guild_id, thread.thread_id)


@handles(NOTICE_ROUTE)
async def open_notice(interaction: Interaction, fight: str, revision: str) -> None:
    caller = caller_of(interaction, int(fight))
    events = await interaction.client.services.fights.notices(caller, int(revision))
    await reply(interaction, story.tell(events))


async def setup(bot: Wego) -> None:
    await bot.add_cog(Delivery(bot))
