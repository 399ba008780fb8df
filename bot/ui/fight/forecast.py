"""A forecast's figures, as they come in and at its end."""

import discord

from bot.services.forecasts import MOST_QUEUED, WORK_SECONDS, Progress
from bot.ui.messages import DESCRIPTION_LIMIT, Message
from bot.ui.text import escape, split

_BAR = 10


def under_way(progress: Progress) -> Message:
    if progress.ahead:
        return Message(
            f"🔮 In the queue behind {progress.ahead}. It holds {MOST_QUEUED} forecasts."
        )
    full = _BAR * progress.played // progress.asked
    bar = "▰" * full + "▱" * (_BAR - full)
    return Message(
        f"🔮 {bar} {progress.played:,} of {progress.asked:,} fights played",
        embeds=_pages("So far", *progress.figures)[:1] if progress.figures else [],
    )


def result(progress: Progress) -> list[Message]:
    lines = list(progress.figures)
    if progress.played < progress.asked:
        lines.append(f"It stopped at {progress.played:,} fights, after {WORK_SECONDS} s of work.")
    return [Message(embeds=[page]) for page in _pages("🔮 Forecast", *lines)]


def _pages(title: str, *lines: str) -> list[discord.Embed]:
    pages = split(map(_headed, lines), DESCRIPTION_LIMIT)
    return [discord.Embed(title=title, description=page) for page in pages]


def _headed(line: str) -> str:
    """On a phone most lines wrap, so each needs a start that the eye can find."""
    heading, colon, rest = line.partition(": ")
    return f"**{escape(heading)}:** {escape(rest)}" if colon else escape(line)
