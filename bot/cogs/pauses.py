"""A round that has stopped: steering it a step at a time, and answering its questions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.client import Wego
from bot.services import Played, Seat
from bot.ui import outcomes, pace, teaching
from bot.ui.callers import caller_of, in_turn, moved_on, take_seat
from bot.ui.controls import Field, filled, handles, open_form, picked, whole_number
from bot.ui.fight import pauses, screens, story
from bot.ui.messages import Message
from bot.ui.replies import Interaction, reply, update
from bot.ui.routes import Route
from rules import views
from rules.engine.remembering import blanks_for
from rules.model import Blank, Names, Override
from rules.model.commands import CallContest, Command, Overrule, Reorder, Skip
from rules.names import pick
from rules.refusals import Refusal
from rules.views.types import PromptView

_PLACES: dict[str, Literal["first", "last", "before", "after"]] = {
    "first": "first",
    "last": "last",
    "before": "before",
    "after": "after",
}
_RESULTS: dict[str, Literal["hit", "miss", "crit", "saved", "failed"]] = {
    "hit": "hit",
    "miss": "miss",
    "crit": "crit",
    "saved": "saved",
    "failed": "failed",
}
_FORMS: dict[str, tuple[str, list[Field]]] = {
    Route.REORDERED: (
        "Reorder",
        [Field("Place", required=True, hint="first, last, before Ana, or after Goblin 2")],
    ),
    Route.OVERRULED: (
        "Override its next action",
        [
            Field("d20", hint="The face that its die shows"),
            Field("Damage", hint="In place of the damage roll"),
            Field("Result", hint="hit, miss, crit, saved or failed"),
        ],
    ),
}


async def _steer(interaction: Interaction, fight: str, stamp: str, command: Command) -> None:
    await take_seat(interaction, fight, stamp)
    played = await outcomes.play(interaction, replace(command, stamp=int(stamp)))
    said = "\n".join(story.lines(outcomes.private_events(played)))
    await update(interaction, replace(screens.for_gm(played.seat), text=said))


@handles(Route.FIRST)
async def go_first(interaction: Interaction, fight: str, stamp: str) -> None:
    await _steer(interaction, fight, stamp, Reorder(picked(interaction)[0], "first"))


@handles(Route.SKIP)
async def skip(interaction: Interaction, fight: str, stamp: str) -> None:
    await _steer(interaction, fight, stamp, Skip(picked(interaction)[0]))


@handles(Route.CONTEST)
async def call_contest(interaction: Interaction, fight: str, stamp: str) -> None:
    await _steer(interaction, fight, stamp, CallContest(", ".join(picked(interaction))))


@handles(Route.STEER)
async def ask_how(interaction: Interaction, fight: str, stamp: str, route: str) -> None:
    seat = await take_seat(interaction, fight, stamp)
    plan = views.plan_view(seat.fight, seat.actor)
    who = Field("Who", default=plan[0].creature if plan else "", required=True)
    title, fields = _FORMS[route]
    await open_form(interaction, title, screens.moment_of(seat).to(Route(route)), [who, *fields])


@handles(Route.REORDERED)
async def reorder(interaction: Interaction, fight: str, stamp: str) -> None:
    who, where, *_ = filled(interaction)
    place, _, other = where.partition(" ")
    await _steer(interaction, fight, stamp, Reorder(who, pick(place, _PLACES, "place"), other))


@handles(Route.OVERRULED)
async def overrule(interaction: Interaction, fight: str, stamp: str) -> None:
    who, d20, damage, result, *_ = filled(interaction)
    override = Override(
        d20=whole_number(d20, "d20") if d20 else None,
        damage=whole_number(damage, "damage") if damage else None,
        result=pick(result, _RESULTS, "result") if result else None,
    )
    await _steer(interaction, fight, stamp, Overrule(who, override))


async def _open_question(
    interaction: Interaction, fight: str, prompt: str
) -> tuple[Seat, PromptView]:
    """Its ID is its stamp, since another's answer moves the fight on and leaves this one open."""
    seat = await take_seat(interaction, fight)
    for question in views.prompt_views(seat.fight, seat.actor):
        if question.id == int(prompt):
            return seat, question
    raise moved_on(seat, "That question has been answered already, or is no longer needed.")


def _fields(seat: Seat, blanks: Sequence[Blank]) -> list[Field]:
    return [
        Field(
            blank.label,
            blank.default,
            blank.required,
            choices=views.menu_for(seat.fight, seat.actor, blank),
            many=blank.names is Names.CREATURES,
        )
        for blank in blanks
    ]


@handles(Route.ANSWER)
async def choose(
    interaction: Interaction, fight: str, stamp: str, prompt: str, number: str
) -> None:
    seat, question = await _open_question(interaction, fight, prompt)
    option = question.options[int(number)]
    if not option.blanks:
        await answer(interaction, fight, stamp, prompt, number)
        return
    form_address = screens.moment_of(seat).to(Route.ANSWERED, prompt, number)
    await open_form(interaction, option.label, form_address, _fields(seat, option.blanks))


@handles(Route.ANSWERED)
async def answer(
    interaction: Interaction, fight: str, stamp: str, prompt: str, number: str
) -> None:
    seat, question = await _open_question(interaction, fight, prompt)
    option = question.options[int(number)]
    blanks = tuple(filled(interaction)[: len(option.blanks)])
    played = await outcomes.play(interaction, pauses.answer(seat, question, option.label, blanks))
    said = pauses.answered(seat, question, option.label, blanks)
    await _go_on(interaction, said, played)


@handles(Route.REMEMBER)
async def offer_to_remember(interaction: Interaction, fight: str, stamp: str, prompt: str) -> None:
    seat = await take_seat(interaction, fight)
    if not seat.actor.gm:
        raise Refusal("Only the GM can have a ruling remembered.")
    ruleset = seat.campaign.rules.ruleset
    blanks = await in_turn(interaction, blanks_for, seat.fight, ruleset, int(prompt))
    if not blanks:
        await remember(interaction, fight, stamp, prompt)
        return
    form_address = screens.moment_of(seat).to(Route.REMEMBERED, prompt)
    await open_form(interaction, pauses.REMEMBER, form_address, _fields(seat, blanks))


@handles(Route.REMEMBERED)
async def remember(interaction: Interaction, fight: str, stamp: str, prompt: str) -> None:
    await take_seat(interaction, fight)
    service, caller = interaction.client.services.teaching, caller_of(interaction)
    lesson, taught, played = await service.remember(caller, int(prompt), filled(interaction))
    said = await in_turn(interaction, teaching.remembered, lesson, taught)
    await _go_on(interaction, said, played if lesson.goes_on else None)


async def _go_on(interaction: Interaction, said: Message, played: Played | None) -> None:
    await update(interaction, said)
    if played:
        await reply(interaction, outcomes.after_answer(played))
        await pace.offer_at_last_call(interaction, played)


async def setup(bot: Wego) -> None:
    """Loading the module has registered its handlers."""
