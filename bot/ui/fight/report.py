"""A round's report, its dice, its replay, and each player's news of it. Call these in a thread."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from bot.render.map.replay import draw_replay
from bot.services import Seat
from bot.ui.controls import address
from bot.ui.fight import board, screens, story
from bot.ui.messages import CONTENT_LIMIT, Button, Message, Upload
from bot.ui.routes import Route
from bot.ui.text import bold, fit
from rules import views
from rules.model import FALLS, Event, Kind
from rules.names import listed
from rules.refusals import Refusal
from rules.views.types import FightView, Phase

#: The events of each command that took part in a round, whoever may see them.
Parts = Sequence[Sequence[Event]]

_CALLS = (Kind.NEW_ROUND, Kind.LAST_CALL)
_MOST_NEWS = 8  # lines


def report(seat: Seat, number: int, parts: Parts, backdrop: bytes | None) -> list[Message]:
    """All of the round so far. The picture waits until the round is not paused."""
    if not parts:
        return []
    heard = views.heard_by(None, chain.from_iterable(parts))
    view, title = views.fight_view(seat.fight, None), Event(Kind.HEADING, f"Round {number}")
    events = [e for e in views.report(heard) if (e.kind, e.text) != (title.kind, title.text)]
    marks = [event.mark for event in heard if event.mark]
    buttons = [Button("Dice", address(Route.DICE, seat.id, number))]
    if view.phase in (Phase.STEPPING, Phase.ASKING):
        events = [event for event in events if event.kind is not Kind.LAST_CALL]
        return story.paged([*story.report_lines([title, *events]), _waiting(view)], None, [buttons])
    if view.has_map:
        buttons.append(Button("Replay", address(Route.REPLAY, seat.id, number)))
    # The board has scrolled away by now, so a call for orders brings its button along.
    if view.phase is not Phase.ENDED and any(event.kind in _CALLS for event in events):
        buttons = [board.declare_button(seat.id), *buttons]
    drawn = views.map_view(seat.fight, None, marks) if marks else None
    picture = screens.picture(drawn, backdrop, "round")
    return story.paged(story.report_lines([title, *events]), picture, [buttons])


def dice(seat: Seat, number: int, parts: Parts) -> Message:
    heard = views.heard_by(seat.actor, chain.from_iterable(parts))
    return story.log(heard, f"Every die of round {number}", f"round-{number}.txt")


def replay(seat: Seat, number: int, parts: Parts, backdrop: bytes | None) -> Message:
    shots = views.replay_view(seat.fight, seat.actor, parts)
    if not shots:
        raise Refusal(f"Nothing was recorded of round {number} on the map. Dice has all of it.")
    return Message(
        bold(f"Round {number}"), uploads=[Upload("replay.gif", draw_replay(shots, backdrop))]
    )


def with_news(
    seat: Seat, number: int, parts: Parts, dm: Message | None, told: int = 0
) -> Message | None:
    """A player's DM, opening with what the round has done to them after the waves already `told`.

    One who has no DM coming, being down or dead, gets the news alone, and gets it once.
    """
    own = screens.own_creatures(seat, screens.view_from(seat))
    waves: list[list[Event]] = [[]]
    for event in views.heard_by(seat.actor, chain.from_iterable(parts)):
        waves[-1].append(event)
        if event.kind is Kind.LAST_CALL:
            waves.append([])
    ids = {creature.id for creature in own}
    news = [views.news(wave, ids) for wave in waves if any(e.audience.everyone for e in wave)]
    over = any(event.kind is Kind.NEW_ROUND for event in waves[-1])
    whole = list(chain.from_iterable(news))
    if dm is None:
        told = max([told, *(n + 1 for n, wave in enumerate(news[:-1]) if _has_fall(wave))])
    news = news[told:]
    if dm is None and not (any(news) and (over or _has_fall(news[-1]))):
        return None
    if not (own and (any(news) or (over and not told))):
        return dm
    events = list(chain.from_iterable(news))
    names = {creature.id: creature.name for creature in sorted(own, key=lambda c: c.id)}
    lines = [bold(f"Round {number}: {_toll(whole, names)}"), *_most_telling(events, ids)]
    dm = dm or Message()
    return replace(dm, text=f"{fit(lines, CONTENT_LIMIT // 2)}\n{dm.text}".strip())


def _waiting(view: FightView) -> str:
    if view.phase is Phase.STEPPING:
        return "⏸️ The GM is going a step at a time."
    return f"⏸️ Waiting for {board.waiting_on(view)}."


def _has_fall(events: Sequence[Event]) -> bool:
    return any(event.kind in FALLS for event in events)


def _toll(events: Sequence[Event], names: dict[int, str]) -> str:
    """The first line is all that a phone's notification shows."""
    taken = dict.fromkeys(names, 0)
    for event in events:
        if event.target in taken and event.kind is not Kind.HEALING:
            taken[event.target] += event.amount or 0
    hurt = [f"{names[key]} took {amount}" for key, amount in taken.items() if amount]
    return f"{listed(hurt, most=3) or f'{next(iter(names.values()))} took no'} damage."


def _most_telling(events: Sequence[Event], own: set[int]) -> list[str]:
    """If there are too many, misses go first, and then their own attacks. A fall never does."""

    def worth(place: int) -> tuple[bool, bool, bool, int]:
        event = events[place]
        return event.kind in FALLS, event.kind is not Kind.MISS, event.actor not in own, place

    kept = sorted(sorted(range(len(events)), key=worth)[-_MOST_NEWS:])
    left = len(events) - len(kept)
    more = [f"-# …and {left} more in the report"] if left else []
    return [*story.lines(events[place] for place in kept), *more]
