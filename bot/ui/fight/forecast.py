"""A forecast's progress and its result."""

from collections.abc import Sequence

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
    return Message(f"🔮 {bar} {progress.played:,} of {progress.asked:,} fights played")


def result(progress: Progress, lines: Sequence[str]) -> list[Message]:
    told = [escape(line) for line in lines]
    if progress.played < progress.asked:
        told.append(f"It stopped at {progress.played:,} fights, after {WORK_SECONDS} s of work.")
    return [
        Message(embeds=[discord.Embed(title="🔮 Forecast", description=page)])
        for page in split(told, DESCRIPTION_LIMIT)
    ]
