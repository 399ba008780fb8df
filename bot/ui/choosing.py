"""Asking, in a DM, which fight or campaign a command was meant for."""

from collections.abc import Mapping
from dataclasses import replace

import discord

from bot.services import Caller, Services, WhichCampaign, WhichFight
from bot.ui import typed
from bot.ui.controls import address
from bot.ui.fight.screens import moment_of
from bot.ui.messages import MOST_IN_ROW, MOST_ROWS, Button, Message, in_rows
from bot.ui.routes import Route
from bot.ui.text import bold

PLAIN_WORDS = "say"  # stands for a command's name, when the order came as a message
FIGHT, CAMPAIGN = "fight", "campaign"


async def question(
    services: Services,
    caller: Caller,
    doubt: WhichFight | WhichCampaign,
    command: str,
    options: Mapping[str, typed.Value],
) -> Message:
    """A button for each, with the command kept in the footer until one is pressed."""
    what = FIGHT if isinstance(doubt, WhichFight) else CAMPAIGN
    choices = doubt.choices[: MOST_ROWS * MOST_IN_ROW]
    names = [choice.name for choice in choices]
    lines, buttons = [], []
    for number, choice in enumerate(choices, 1):
        label = choice.name if names.count(choice.name) == 1 else f"{choice.name} ({number})"
        lines.append(bold(label) + (f" in <#{choice.channel}>" if choice.channel else ""))
        stamp = []
        if what == FIGHT:
            stamp = [moment_of(await services.fights.find(replace(caller, fight=choice.id))).stamp]
        buttons.append(Button(label, address(Route.WHICH, what, choice.id, *stamp)))
    embed = discord.Embed(title=f"Which {what} do you mean?", description="\n".join(lines))
    embed.set_footer(text=typed.write(command, options))
    return Message(embeds=[embed], rows=in_rows(buttons))
