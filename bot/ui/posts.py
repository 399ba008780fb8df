"""The messages that the bot sends unasked: boards, reports and panels. Call them in a thread."""

from collections.abc import Sequence

from bot.services import Seat
from bot.ui.fight import board as boards
from bot.ui.fight import screens, words
from bot.ui.fight import story as stories
from bot.ui.fight.drafts import Sketch
from bot.ui.messages import Message
from rules import views
from rules.model import Event, Kind
from rules.views.types import Phase


def board(seat: Seat, backdrop: bytes | None) -> Message:
    picture = screens.picture(views.map_view(seat.fight, None), backdrop)
    return boards.board(seat.id, views.fight_view(seat.fight, None), picture, seat.deadline)


def story(seat: Seat, events: Sequence[Event], backdrop: bytes | None) -> list[Message]:
    """What happened outside a round's own report."""
    marks = tuple(event.mark for event in events if event.mark)
    view = views.fight_view(seat.fight, None)
    shown = marks or any(event.kind in (Kind.CONTACT, Kind.FIND) for event in events)
    drawn = views.map_view(seat.fight, None, marks) if shown else None
    paused = view.phase in (Phase.STEPPING, Phase.ASKING)
    if paused and all(event.kind is Kind.HEADING for event in events):
        return []
    # The board has scrolled away by now, so a call for orders brings its buttons along.
    calls = any(event.kind in (Kind.NEW_ROUND, Kind.LAST_CALL, Kind.CONTACT) for event in events)
    rows = [boards.openers(seat.id, view)] if calls and view.phase is not Phase.ENDED else []
    return stories.tell(events, screens.picture(drawn, backdrop, "round"), rows)


def panel(seat: Seat, backdrop: bytes | None) -> Message | None:
    """A player's panel, if they have an order to give or a character at death's door."""
    view = screens.view_from(seat)
    for creature in screens.own_creatures(seat, view):
        if (
            view.phase is Phase.EXPLORING
            or creature.status in words.MAY_ORDER
            or creature.death_chance
        ):
            return screens.orders(seat, Sketch(creature.name), backdrop)
    return None
