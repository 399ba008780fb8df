"""What every interaction gets: a timely acknowledgement, its handler, and the error handler."""

import discord
from discord import app_commands

from bot.client import Wego
from bot.ui.controls import Control, dispatch
from bot.ui.replies import Interaction, acknowledge_in_time, report_failure
from rules.refusals import Refusal


async def _watch(interaction: Interaction) -> None:
    if interaction.type is not discord.InteractionType.autocomplete:
        await acknowledge_in_time(interaction)


async def _take_form(interaction: Interaction) -> None:
    if interaction.type is discord.InteractionType.modal_submit:
        await dispatch(interaction)


async def _on_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    await report_failure(interaction, _cause(error))


def _cause(error: app_commands.AppCommandError) -> BaseException:
    match error:
        case app_commands.CommandInvokeError():
            return error.original
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return Refusal("That command has changed. Restart Discord to get the new one.")
        case app_commands.TransformerError():
            return Refusal("One of the options could not be read. Pick it from the list.")
    return error


async def setup(bot: Wego) -> None:
    bot.add_dynamic_items(Control)
    bot.add_listener(_watch, "on_interaction")
    bot.add_listener(_take_form, "on_interaction")
    bot.tree.error(_on_error)
