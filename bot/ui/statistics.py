"""The layout that sheets, stat blocks and other reference pages share."""

from collections.abc import Iterable, Mapping

import discord

from bot.ui.messages import DESCRIPTION_LIMIT, TITLE_LIMIT, Message
from bot.ui.text import abridge, bold, escape, split
from rules.model import Ability, Scores, modifier


def card(title: str, lines: Iterable[str], colour: discord.Colour) -> list[Message]:
    """Lines of Markdown under a plain title, in as many embeds as they need."""
    embeds = [
        discord.Embed(description=page, colour=colour) for page in split(lines, DESCRIPTION_LIMIT)
    ]
    embeds[0].title = abridge(escape(title), TITLE_LIMIT)
    return [Message(embeds=[embed]) for embed in embeds]


def labelled(label: str, text: str) -> str:
    """Plain text after a bold label, or nothing if there is no text."""
    return f"{bold(label)} {escape(text)}" if text else ""


def score_lines(scores: Scores) -> list[str]:
    """Three to a line, which is what fits a phone."""
    each = [
        f"**{ability[:3]}** {score} ({modifier(score):+})"
        for ability, score in zip(Ability, scores, strict=True)
    ]
    return [" ".join(each[:3]), " ".join(each[3:])]


def save_list(saves: Mapping[Ability, int]) -> str:
    return ", ".join(f"{ability[:3]} {bonus:+}" for ability, bonus in saves.items())
