"""Running a command again, once its author has said which fight, or which reading, was meant."""

from typing import Any

from discord import app_commands

from bot.client import Wego
from bot.ui import outcomes, typed
from bot.ui.callers import take_seat
from bot.ui.choosing import FIGHT, PLAIN_WORDS
from bot.ui.controls import handles
from bot.ui.fight.plainly import plain_refusals
from bot.ui.messages import Message
from bot.ui.replies import Interaction, pages, reply, update
from bot.ui.routes import Route
from bot.ui.text import escape
from rules.model.commands import Say


@handles(Route.WHICH)
async def choose(interaction: Interaction, what: str, chosen: str, stamp: str = "") -> None:
    name, options = typed.read(interaction.message)
    if what == FIGHT:
        await take_seat(interaction, chosen, stamp)
    else:
        interaction.extras[what] = int(chosen)
    await update(interaction, Message(f"-# {escape(typed.write(name, options))}"))
    if name == PLAIN_WORDS:
        await outcomes.play_and_reply(interaction, Say(str(options["words"])))
    else:
        await _run(interaction, name, options)


@handles(Route.READING)
async def choose_reading(interaction: Interaction, fight: str, stamp: str, key: str) -> None:
    await take_seat(interaction, fight, stamp)
    said = Say(typed.footer_of(interaction.message), "", key)
    with plain_refusals():
        played = await outcomes.play(interaction, said)
    first, *rest = pages(outcomes.private_part(outcomes.in_plain_words(played)))
    await update(interaction, first)
    await reply(interaction, rest)


async def _run(interaction: Interaction, name: str, options: dict[str, typed.Value]) -> None:
    commands = {each.qualified_name: each for each in interaction.client.tree.walk_commands()}
    command = commands.get(name)
    if not isinstance(command, app_commands.Command):
        raise app_commands.CommandNotFound(name, [])
    kinds = {parameter.display_name: parameter.type.value for parameter in command.parameters}
    given: Any = [{"name": key, "type": kinds[key], "value": options[key]} for key in options]
    # discord.py has no public way to run a command with options that did not come from Discord.
    await command._invoke_with_namespace(
        interaction, app_commands.Namespace(interaction, {}, given)
    )


async def setup(bot: Wego) -> None:
    """Loading the module has registered its handler."""
