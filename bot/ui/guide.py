"""The pages of /help."""

from dataclasses import replace

import discord

from bot.manual.guide import GUIDE
from bot.ui.controls import address
from bot.ui.messages import Button, Message, in_rows
from bot.ui.statistics import card
from rules.names import fold, pick

TURN_PAGE = "help"


def page(topic: str) -> Message:
    labelled = (each for each in GUIDE.values() if fold(each.label) == fold(topic))
    shown = next(labelled, None) or pick(topic, GUIDE, "help page")
    buttons = (
        Button(each.label, address(TURN_PAGE, key), disabled=each is shown)
        for key, each in GUIDE.items()
    )
    (message,) = card(shown.title, shown.text.split("\n"), discord.Colour.blurple())
    return replace(message, rows=in_rows(buttons))
