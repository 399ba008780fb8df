"""What is shown while a round is stopped: the GM's plan, or a question."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.ui.fight import board
from bot.ui.fight.gm_panel import resolve_button
from bot.ui.messages import (
    DESCRIPTION_LIMIT,
    MOST_IN_ROW,
    MOST_OPTIONS,
    MOST_ROWS,
    Button,
    Item,
    Menu,
    Message,
    in_rows,
)
from bot.ui.routes import Moment, Route
from bot.ui.text import abridge, bold, escape, fit, mention
from rules.views.types import FightView, Phase, PlanEntry, PromptView


def plan(moment: Moment, view: FightView, entries: Sequence[PlanEntry]) -> Message:
    lines = [
        f"{number}. {bold(entry.creature)}: {escape(entry.text)}"
        for number, entry in enumerate(entries, 1)
    ]
    embed = discord.Embed(
        title=f"Plan · {board.title(view)}",
        description=fit(lines or ["Only the end of the round is left."], DESCRIPTION_LIMIT),
        colour=board.COLOURS[Phase.STEPPING],
    )
    actors = [Item(name, name) for name in dict.fromkeys(entry.creature for entry in entries)]
    rivals = actors if len(actors) > 1 else []
    buttons = [
        resolve_button("Next step", moment, step=True),
        resolve_button("Run the rest", moment, main=False),
        Button("Reorder…", moment.to(Route.STEER, Route.REORDERED), disabled=not rivals),
        Button("Override…", moment.to(Route.STEER, Route.OVERRULED), disabled=not actors),
    ]
    return Message(
        embeds=[embed],
        rows=[
            buttons,
            Menu("Let one go first", moment.to(Route.FIRST), _worded("First: {}", rivals)),
            Menu("Skip one", moment.to(Route.SKIP), _worded("Skip {}", actors)),
            Menu("Call a contest", moment.to(Route.CONTEST), rivals, most=MOST_OPTIONS, fewest=2),
        ],
    )


def prompt(moment: Moment, view: FightView, question: PromptView, viewer: int) -> Message:
    for_another = question.member is not None and question.member != viewer
    lead = f"You can answer for {mention(question.member or 0)}.\n" if for_another else ""
    embed = discord.Embed(
        title=f"Your call · {board.title(view)}",
        description=abridge(lead + escape(question.text), DESCRIPTION_LIMIT),
        colour=board.COLOURS[Phase.ASKING],
    )
    buttons = (
        Button(
            option.label + "…" * bool(option.blanks),
            moment.to(Route.ANSWER, question.id, number),
            ButtonStyle.secondary if number else ButtonStyle.primary,
        )
        for number, option in enumerate(question.options[: MOST_ROWS * MOST_IN_ROW])
    )
    return Message(embeds=[embed], rows=in_rows(buttons))


def answered(question: PromptView, label: str, blanks: Sequence[str]) -> Message:
    answer = f"{label}: {', '.join(filter(None, blanks))}" if any(blanks) else label
    return Message(f"{escape(abridge(question.text, 300))}\n→ {bold(abridge(answer, 300))}")


def _worded(pattern: str, items: Sequence[Item]) -> list[Item]:
    return [Item(pattern.format(item.label), item.value) for item in items]
