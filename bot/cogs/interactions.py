"""What every interaction gets: a timely acknowledgement, its handler, and the error handler."""

import discord

from bot import lengths
from bot.client import Wego
from bot.services import WhichCampaign, WhichFight
from bot.ui import typed
from bot.ui.callers import caller_of
from bot.ui.choosing import question
from bot.ui.controls import Control, dispatch
from bot.ui.replies import Interaction, acknowledge_in_time, reply, report_failure
from rules.refusals import Refusal


async def _watch(interaction: Interaction) -> None:
    # The local table has no deadline to meet, and what it prints must not depend on its speed.
    hurried = interaction.client.host.throttled
    if hurried and interaction.type is not discord.InteractionType.autocomplete:
        with interaction.client.priority.member_waiting():
            await acknowledge_in_time(interaction)


async def _may_run(interaction: Interaction) -> bool:
    """Before any command or autocomplete starts on its work."""
    try:
        lengths.check_options(interaction)
    except Refusal as too_long:
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await report_failure(interaction, too_long)
        return False
    await interaction.client.services.limits.queue(interaction.user.id)
    return True


async def _take_form(interaction: Interaction) -> None:
    if interaction.type is discord.InteractionType.modal_submit:
        await dispatch(interaction)


async def _on_error(interaction: Interaction, error: BaseException) -> None:
    doubt, command = error.__cause__, interaction.command
    options = dict(iter(interaction.namespace))
    can_wait = all(isinstance(value, typed.Value) for value in options.values())
    if command and can_wait and isinstance(doubt, WhichFight | WhichCampaign):
        asking = interaction.client.services, caller_of(interaction), doubt
        try:
            await reply(interaction, await question(*asking, command.qualified_name, options))
        except Exception as failure:
            await report_failure(interaction, failure)
    else:
        await report_failure(interaction, error)


async def setup(bot: Wego) -> None:
    bot.add_dynamic_items(Control)
    bot.add_listener(_watch, "on_interaction")
    bot.add_listener(_take_form, "on_interaction")
    bot.tree.error(_on_error)
    vars(bot.tree)["interaction_check"] = _may_run  # the tree has no decorator for this hook
