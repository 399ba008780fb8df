"""A roll's result, and a roll's odds."""

import discord

from bot.render.chart import chance_of, odds_chart
from bot.ui.messages import CONTENT_LIMIT, TITLE_LIMIT, Message, Upload
from bot.ui.text import abridge, escape, length
from rules.dice import Roll, Style, distribution

_STYLE = Style(dropped="~~{}~~", total="**{}**", escape=escape)
_MOST_COMMENT = 600
_CHART = "odds.png"


def result(roll: Roll, title: str = "") -> Message:
    words = f"{title} {roll.comment}" if roll.comment else title.removesuffix(": ")
    comment = abridge(escape(" ".join(words.split())), _MOST_COMMENT)
    heading = f"🎲 {comment}\n" if comment or len(roll.totals) > 1 else "🎲 "
    room = CONTENT_LIMIT - length(heading)
    breakdown = roll.render(_STYLE, room)
    if length(breakdown) > room:  # emoji in its labels count double
        breakdown = roll.render(_STYLE, room // 2)
    return Message(heading + breakdown)


def odds(expression: str, target: int | None) -> Message:
    """This can take a second, so call it in a thread."""
    found = distribution(expression)
    lines = [] if target is None else [f"**{target:,} or more: {chance_of(found, target)}**"]
    lines += [
        f"Average {round(found.mean, 2):,.15g}, median {found.percentile(0.5):,}.",
        f"Nine rolls in ten fall from {found.percentile(0.05):,} to {found.percentile(0.95):,}.",
    ]
    method = (
        "These odds are exact."
        if found.exact
        else f"Too complex to work out exactly, so sampled from {found.samples:,} rolls."
    )
    title = abridge(f"Odds of {escape(' '.join(expression.split()))}", TITLE_LIMIT)
    embed = discord.Embed(title=title, description="\n".join(lines))
    embed.set_footer(text=method).set_image(url=f"attachment://{_CHART}")
    return Message(embeds=[embed], uploads=[Upload(_CHART, odds_chart(found, expression, target))])
