"""A command written out in an embed's footer, where it waits for a click.

A footer is never read as Markdown and comes back with every click, so a half-made order or a
command that lacks its fight needs no storage, and outlives a restart.
"""

import json
import re
from collections.abc import Mapping

import discord

from bot.ui.text import length
from rules.refusals import Refusal

Value = str | int | float | bool

_FOOTER_LIMIT = 1600  # what a full description and a title leave of an embed's 6,000
_OPTION = re.compile(r' (\w+):("(?:[^"\\]|\\.)*"|\S+)')


def write(command: str, options: Mapping[str, Value]) -> str:
    written = (
        f" {name}:{json.dumps(value, ensure_ascii=False)}" for name, value in options.items()
    )
    return fitting(f"/{command}{''.join(written)}")


def fitting(text: str) -> str:
    if length(text) > _FOOTER_LIMIT:
        raise Refusal("That is too long to hold here. Give the command in the fight's channel.")
    return text


def footer_of(message: discord.Message | None) -> str:
    text = message.embeds[-1].footer.text if message and message.embeds else None
    if not text:
        raise Refusal("That message has lost its details. Use the command again.")
    return text


def read(message: discord.Message | None) -> tuple[str, dict[str, Value]]:
    """The command and the options in a message's footer."""
    text = footer_of(message)
    first = _OPTION.search(text)
    command = text[1 : first.start() if first else None]
    return command, {name: json.loads(value) for name, value in _OPTION.findall(text)}
