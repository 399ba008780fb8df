"""The first minute: hello on being invited, and Join, which makes or imports a character."""

import logging
from dataclasses import replace
from statistics import median_low

import aiohttp
import discord
from discord.ext import commands

from bot.client import Wego
from bot.cogs import _arrivals
from bot.services import Character, NoCharacter
from bot.ui import newcomers, sheets
from bot.ui.callers import caller_again, caller_of, in_turn, take_seat
from bot.ui.controls import Field, address, filled, handles, open_form, picked, uploaded
from bot.ui.fight.panel_menus import MORE
from bot.ui.newcomers import Recruit
from bot.ui.replies import Interaction, reply, show_privately, update
from bot.ui.routes import Route
from bot.ui.text import bold
from rules import characters
from rules.characters import Options
from rules.names import MAX_NAME, clean

log = logging.getLogger(__name__)

_FILE = Field(
    "Character file", required=True, hint="JSON from D&D Beyond, Foundry or this bot", file=True
)


class Hello(commands.Cog):
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if channel := _doorstep(guild):
            try:
                await channel.send(**newcomers.hello().to_send())
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("Could not say hello to a new server (%s).", type(error).__name__)


def _doorstep(guild: discord.Guild) -> discord.TextChannel | None:
    """Where the bot may post and, if there is a choice, where members can use its commands."""
    channels = [each for each in (guild.system_channel, *guild.text_channels) if each]
    allowed = [each for each in channels if guild.me and _may_post(each, guild.me)]
    return min(allowed, key=lambda each: not _may_post(each, guild.default_role), default=None)


def _may_post(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
    allowed = channel.permissions_for(who)
    return allowed.view_channel and allowed.send_messages


async def _show(interaction: Interaction, fight: str, recruit: Recruit, page: int = 0) -> None:
    seat = await take_seat(interaction, fight)
    await update(interaction, newcomers.maker(seat.id, recruit, seat.campaign.rules.ruleset, page))


async def _then_join(interaction: Interaction, character: Character) -> None:
    await _arrivals.join(interaction, caller_again(interaction), character.name)


@handles(Route.JOIN)
async def join(interaction: Interaction, fight: str) -> None:
    try:
        await _arrivals.join(interaction, caller_of(interaction, int(fight)))
    except NoCharacter:
        seat = await take_seat(interaction, fight)
        service = interaction.client.services.characters
        party = await service.list(caller_of(interaction), everyone=True)
        level = median_low([each.sheet.level for each in party if each.active] or [1])
        recruit = Recruit(interaction.user.display_name, str(level))
        ruleset = seat.campaign.rules.ruleset
        await show_privately(interaction, newcomers.maker(seat.id, recruit, ruleset))


@handles(Route.HERO)
async def choose(interaction: Interaction, fight: str, part: str, page: str) -> None:
    recruit, (value,) = Recruit.on(interaction.message), picked(interaction)
    if value == MORE:
        await _show(interaction, fight, replace(recruit, species=""), int(page) + 1)
    else:
        await _show(interaction, fight, replace(recruit, **{part: value}), int(page))


@handles(Route.RENAME)
async def ask_for_name(interaction: Interaction, fight: str) -> None:
    name = Field("Name", Recruit.on(interaction.message).name, required=True, most=MAX_NAME)
    await open_form(interaction, "Your character", address(Route.RENAMED, fight), [name])


@handles(Route.RENAMED)
async def rename(interaction: Interaction, fight: str) -> None:
    name = clean(filled(interaction)[0])
    await _show(interaction, fight, replace(Recruit.on(interaction.message), name=name))


@handles(Route.ENTER)
async def make_and_join(interaction: Interaction, fight: str) -> None:
    recruit, rules = (
        Recruit.on(interaction.message),
        (await take_seat(interaction, fight)).campaign.rules,
    )
    options = Options(
        name=recruit.name,
        classes=recruit.calling,
        level=int(recruit.level),
        species=recruit.species or None,
    )
    build = await in_turn(interaction, characters.create, options, rules)
    made = await interaction.client.services.characters.create(caller_of(interaction), build)
    first, *rest = sheets.whole(made, rules)
    await update(interaction, replace(first, text=f"{bold(made.name)} is ready."))
    await reply(interaction, rest)
    await _then_join(interaction, made)


@handles(Route.IMPORT)
async def ask_for_file(interaction: Interaction, fight: str) -> None:
    await open_form(interaction, "Import a character", address(Route.IMPORTED, fight), [_FILE])


@handles(Route.IMPORTED)
async def import_and_join(interaction: Interaction, fight: str) -> None:
    await take_seat(interaction, fight)
    character = await _arrivals.import_character(interaction, uploaded(interaction))
    await _then_join(interaction, character)


async def setup(bot: Wego) -> None:
    await bot.add_cog(Hello())
