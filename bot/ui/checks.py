"""A roll that the GM has asked for, and a question that a roll has stopped for."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.services import Kept
from bot.ui.controls import address
from bot.ui.messages import DESCRIPTION_LIMIT, Button, Message, in_rows
from bot.ui.routes import Route
from bot.ui.text import abridge, escape, mention

_MODES = {1: "with advantage", -1: "with disadvantage"}


def request(campaign: int, rolls: Sequence[Kept], *, fresh: bool = False) -> Message:
    """Only a fresh one pings."""
    first = rolls[0].asked
    roll = first.roll
    terms = (
        "" if roll.dc is None or roll.secret_dc else f"DC {roll.dc}",
        _MODES.get(roll.advantage, ""),
        f"bonus {roll.bonus}" if roll.bonus else "",
    )
    heading = escape(", ".join(filter(None, (first.title, *terms))))
    waiting = dict.fromkeys(each.member for each in rolls if each.asked.result is None)
    call = (
        f"Press your button: {' '.join(map(mention, waiting))}" if waiting else "All have rolled."
    )
    room = DESCRIPTION_LIMIT // len(rolls) - 1
    lines = "\n".join(abridge(_line(each), room) for each in rolls)
    buttons = (
        Button(each.asked.roll.who, address(Route.ROLL, campaign, each.id), ButtonStyle.primary)
        for each in rolls
        if each.asked.result is None
    )
    return Message(
        f"🎲 The GM asks for: **{heading}**\n{call}",
        [discord.Embed(description=lines, colour=discord.Colour.teal())],
        in_rows(buttons),
        pings=frozenset(waiting if fresh else ()),
    )


def _line(kept: Kept) -> str:
    name, result = kept.asked.roll.who, kept.asked.result
    if result is None:
        return f"⏳ {escape(name)}"
    last = result[-1] if result else f"{name} has rolled."
    sign = "✅" if last.endswith(", success") else "❌" if last.endswith(", failure") else "🎲"
    return f"{sign} {escape(' '.join(result or [last]))}"


def question(campaign: int, kept: Kept) -> Message:
    prompt, step = kept.asked.prompt, len(kept.asked.roll.tape or ())
    assert prompt is not None
    buttons = (
        Button(
            option.label,
            address(
                Route.ROLL_FORM if option.blanks else Route.ROLL_ANSWER,
                campaign,
                kept.id,
                step,
                number,
            ),
            ButtonStyle.secondary if number else ButtonStyle.primary,
        )
        for number, option in enumerate(prompt.options)
    )
    text = "\n".join(map(escape, (prompt.text, *prompt.facts)))
    return Message(f"🎲 {text}", rows=in_rows(buttons))
