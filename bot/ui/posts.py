"""The messages that the bot sends unasked: boards, reports, panels, prompts and notices."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.services import Seat
from bot.ui.fight import board as boards
from bot.ui.fight import screens, words
from bot.ui.fight import story as stories
from bot.ui.fight.drafts import Sketch
from bot.ui.messages import Message
from rules import views
from rules.model import Event, Kind
from rules.views.types import Phase

T = TypeVar("T")

# Not the loop's own threads, where a member's command would queue behind other fights' pictures.
_COMPOSER = ThreadPoolExecutor(1, "wego-composer")


async def board(seat: Seat, backdrop: bytes | None) -> Message:
    return await _composed(_board, seat, backdrop)


async def story(seat: Seat, events: Sequence[Event], backdrop: bytes | None) -> list[Message]:
    return await _composed(_story, seat, events, backdrop)


async def panel(seat: Seat, backdrop: bytes | None) -> Message | None:
    """A player's panel, if they have an order to give or a character at death's door."""
    return await _composed(_panel, seat, backdrop)


async def prompt(seat: Seat) -> Message | None:
    return await _composed(screens.pause, seat)


async def notice(seat: Seat, events: Sequence[Event]) -> list[Message]:
    return stories.tell(events)


async def _composed(job: Callable[..., T], *args: object) -> T:
    return await asyncio.get_running_loop().run_in_executor(_COMPOSER, job, *args)


def _board(seat: Seat, backdrop: bytes | None) -> Message:
    picture = screens.picture(views.map_view(seat.fight, None), backdrop)
    return boards.board(seat.id, views.fight_view(seat.fight, None), picture, seat.deadline)


def _story(seat: Seat, events: Sequence[Event], backdrop: bytes | None) -> list[Message]:
    marks = tuple(event.mark for event in events if event.mark)
    drawn = views.map_view(seat.fight, None, marks) if marks else None
    view = views.fight_view(seat.fight, None)
    paused = view.phase in (Phase.STEPPING, Phase.ASKING)
    if paused and all(event.kind is Kind.HEADING for event in events):
        return []
    # The board has scrolled away by now, so a call for orders brings its buttons along.
    calls = any(event.kind in (Kind.NEW_ROUND, Kind.LAST_CALL) for event in events)
    rows = [boards.openers(seat.id, view)] if calls and view.phase is not Phase.ENDED else []
    return stories.tell(events, screens.picture(drawn, backdrop, "round"), rows)


def _panel(seat: Seat, backdrop: bytes | None) -> Message | None:
    for creature in screens.own_creatures(seat, screens.view_from(seat)):
        if creature.status in words.MAY_ORDER or creature.death_chance:
            return screens.orders(seat, Sketch(creature.name), backdrop)
    return None
