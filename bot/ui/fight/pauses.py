"""What is shown while a round is stopped: the GM's plan, or a question."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

import discord
from discord import ButtonStyle
from discord.utils import format_dt

from bot.services import Seat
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
from rules.model.commands import Answer
from rules.names import fold, pick
from rules.refusals import Refusal
from rules.views.types import FightView, Phase, PlanEntry, PromptView

REMEMBER = "Remember this"
_ASSENT = re.compile(r"\b(?:yes|yeah?|ye[sp]+|yup|sure|absolutely|definitely)\b")
_YES = re.compile(rf"(?:(?:oh|hell) )?{_ASSENT.pattern}|(?:ok|okay|👍|(?:do|cast|use|go for) it)$")
_NO = re.compile(r"(?:no|nah|nope)\b|(?:👎|pass|skip(?: it)?|dont|not now|(?:ill )?save it)$")
_DENIAL = re.compile(r"\b(?:no|nah|nope|not|dont|save|skip)\b")
_HEDGE = re.compile(r"\?|\b(?:wait|but|if|unless|actually|idea|maybe|always|never|round)\b")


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


def prompt(
    moment: Moment, view: FightView, question: PromptView, viewer: int, deadline: datetime | None
) -> Message:
    for_another = question.member is not None and question.member != viewer
    lines = [f"You can answer for {mention(question.member or 0)}."] * for_another
    lines += [escape(question.text), *(f"- {escape(fact)}" for fact in question.facts)]
    if deadline:
        fate = f"it is {bold(question.usual)}" if question.usual else "the round goes on"
        lines.append(f"With no answer {format_dt(deadline, 'R')}, {fate}.")
    embed = discord.Embed(
        title=f"Your call · {board.title(view)}",
        description=abridge("\n".join(lines), DESCRIPTION_LIMIT),
        colour=board.COLOURS[Phase.ASKING],
    )
    buttons = [
        Button(
            option.label + "…" * bool(option.blanks),
            moment.to(Route.ANSWER, question.id, number),
            ButtonStyle.secondary if number else ButtonStyle.primary,
        )
        for number, option in enumerate(question.options[: MOST_ROWS * MOST_IN_ROW])
    ]
    if question.begun:  # any sooner, it would be taken for a switch, and remember nothing
        buttons.insert(1, _remember(moment, question))
    return Message(embeds=[embed], rows=in_rows(buttons))


def answer(seat: Seat, question: PromptView, label: str, blanks: Sequence[str] = ()) -> Answer:
    unattended = seat.deadline is not None and not seat.actor.gm
    return Answer(question.id, label, tuple(blanks), unattended)


def meant(question: PromptView, words: str) -> str:
    """The answer that typed words mean. The plainest win, so that "n" is No and not Never."""
    labels = [option.label for option in question.options]
    plain = {label: label for label in labels if fold(label) in ("yes", "no")}
    with suppress(Refusal):
        return pick(_yes_or_no(words) or words, plain, "answer")
    return pick(words, dict(zip(labels, labels, strict=True)), "answer")


def _yes_or_no(words: str) -> str:
    """As people say them: "yeah, burn him", "nah". Nothing, for what could be either."""
    text = " ".join(re.findall(r"[\w?]+|👍|👎", words.lower().replace("'", "").replace("’", "")))
    if _HEDGE.search(text):
        return ""
    if _YES.match(text) and not _DENIAL.search(text):
        return "yes"
    return "no" if _NO.match(text) and not _ASSENT.search(text) else ""


def answered(seat: Seat, question: PromptView, label: str, blanks: Sequence[str] = ()) -> Message:
    """A ruling that is done can still be remembered."""
    answer = f"{label}: {', '.join(filter(None, blanks))}" if any(blanks) else label
    text = f"{escape(abridge(question.text, 300))}\n→ {bold(abridge(answer, 300))}"
    if question.usual is not None or blanks:
        return Message(text)
    hint = "" if question.begun else "\n-# Remember it, and nothing will come of this another time."
    return Message(text + hint, rows=[[_remember(Moment(seat.id, seat.fight.stamp), question)]])


def _remember(moment: Moment, question: PromptView) -> Button:
    return Button(REMEMBER, moment.to(Route.REMEMBER, question.id))


def _worded(pattern: str, items: Sequence[Item]) -> list[Item]:
    return [Item(pattern.format(item.label), item.value) for item in items]
