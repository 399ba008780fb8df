"""/check and /save: rolls from a sheet, in a fight or out of one."""

import asyncio
import logging
from dataclasses import replace
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.cogs._names import controlled, fixed
from bot.services import Kept, Rolled
from bot.ui import checks
from bot.ui.callers import caller_of
from bot.ui.completion import completer
from bot.ui.controls import Field, address, filled, handles, open_form
from bot.ui.messages import Message
from bot.ui.outcomes import private_part, reply_played
from bot.ui.replies import Interaction, reply, update
from bot.ui.routes import Route
from rules.content.tools import tools
from rules.model import SKILLS, Ability
from rules.model.commands import Roll
from rules.names import pick
from rules.refusals import Refusal

log = logging.getLogger(__name__)

_MODES = {"advantage": 1, "disadvantage": -1, "normal": 0}
_modes = fixed(_MODES)
_describe = app_commands.describe(
    dc="The total to reach",
    mode="With advantage or disadvantage",
    who="Who rolls, if not your own character. The GM can name monsters and groups",
    private="Show the result only to you",
    bonus="A number or dice to add, such as 2, -1 or 1d4",
    ask="GM: give each player a button to roll with. The DC stays secret",
    show_dc="GM: with ask, tell them the DC",
)
# By request, so that an older list of results never overwrites a newer.
_editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def _subjects(interaction: Interaction) -> list[str]:
    """The character's own tools come before the others."""
    try:
        character = await interaction.client.services.characters.get(caller_of(interaction))
    except Refusal:
        return [*SKILLS, *Ability, *tools()]
    return [*SKILLS, *character.sheet.skills, *Ability, *tools()]


async def _roll(interaction: Interaction, command: Roll, ask: bool, show_dc: bool) -> None:
    service, caller = interaction.client.services.checks, caller_of(interaction)
    if not ask:
        rolled = await service.roll(caller, command)
        if rolled.played:
            await reply_played(interaction, rolled.played)
        elif rolled.kept:
            await reply(interaction, checks.question(rolled.campaign, rolled.kept))
        return
    if command.private or command.passive:
        raise Refusal("A private or passive roll needs no buttons. Use who:party in place of ask:.")
    if interaction.guild_id is None:
        raise Refusal("Ask for a roll in the channel, where the players can see it.")
    campaign, rolls = await service.ask(caller, replace(command, secret_dc=not show_dc))
    await reply(interaction, checks.request(campaign, rolls, fresh=True), public=True)


class Checks(commands.Cog):
    @app_commands.command(description="Roll a skill, ability or tool check from a sheet")
    @_describe
    @app_commands.describe(
        what="A skill, an ability or a tool. For another ability, as in Intimidation (str)",
        passive="Give the passive score, with no roll",
    )
    @app_commands.autocomplete(what=completer(_subjects), mode=_modes, who=controlled)
    async def check(
        self, interaction: Interaction, what: str, dc: int | None = None, mode: str = "normal",
        who: str = "", private: bool = False, bonus: str = "", passive: bool = False,
        ask: bool = False, show_dc: bool = False,
    ) -> None:  # fmt: skip
        command = Roll("check", what, dc, pick(mode, _MODES, "mode"), who, bonus, private, passive)
        await _roll(interaction, command, ask, show_dc)

    @app_commands.command(description="Roll a saving throw from a sheet")
    @_describe
    @app_commands.describe(what="An ability")
    @app_commands.autocomplete(what=fixed(Ability), mode=_modes, who=controlled)
    async def save(
        self, interaction: Interaction, what: str, dc: int | None = None, mode: str = "normal",
        who: str = "", private: bool = False, bonus: str = "", ask: bool = False,
        show_dc: bool = False,
    ) -> None:  # fmt: skip
        command = Roll("save", what, dc, pick(mode, _MODES, "mode"), who, bonus, private)
        await _roll(interaction, command, ask, show_dc)


@handles(Route.ROLL)
async def roll_as_asked(interaction: Interaction, campaign: str, key: str) -> None:
    assert interaction.message is not None
    caller = caller_of(interaction, campaign=int(campaign))
    rolled = await interaction.client.services.checks.press(
        caller, int(key), interaction.message.id
    )
    assert rolled.kept is not None
    if rolled.played is None:
        await reply(interaction, checks.question(rolled.campaign, rolled.kept))
        return
    await _collect(interaction, rolled, rolled.kept)
    await reply(interaction, private_part(rolled.played))


@handles(Route.ROLL_FORM)
async def ask_for_faces(interaction: Interaction, *place: str) -> None:
    faces = Field("The faces, in order", required=True, hint="14 3")
    await open_form(interaction, "Enter my dice", address(Route.ROLL_ANSWER, *place), [faces])


@handles(Route.ROLL_ANSWER)
async def answer(interaction: Interaction, campaign: str, key: str, step: str, option: str) -> None:
    caller, typed = caller_of(interaction, campaign=int(campaign)), filled(interaction)[0]
    service = interaction.client.services.checks
    rolled = await service.answer(caller, int(key), int(step), int(option), typed)
    if rolled.played is None:
        assert rolled.kept is not None
        await update(interaction, checks.question(rolled.campaign, rolled.kept))
        return
    await update(interaction, Message("Rolled."))
    if rolled.kept and await _collect(interaction, rolled, rolled.kept):
        await reply(interaction, private_part(rolled.played))
    else:
        await reply_played(interaction, rolled.played, done="")


async def _collect(interaction: Interaction, rolled: Rolled, kept: Kept) -> bool:
    """Bring the GM's request up to date. False if its message cannot be edited."""
    caller = caller_of(interaction, campaign=rolled.campaign)
    async with _editing.setdefault(kept.request, asyncio.Lock()):
        rolls = await interaction.client.services.checks.request(caller, kept.request)
        message = checks.request(rolled.campaign, rolls)
        if interaction.message and interaction.message.id == kept.asked.message:
            await update(interaction, message)
            return True
        channel = interaction.client.get_partial_messageable(caller.channel)
        try:
            await channel.get_partial_message(kept.asked.message or 0).edit(**message.to_edit())
        except discord.HTTPException as error:
            log.warning("Could not add a roll to its request (code %d).", error.code)
            return False
    return True


async def setup(bot: Wego) -> None:
    await bot.add_cog(Checks())
