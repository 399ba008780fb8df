"""Private screens. Here a seat is turned into views, and only the views go on to be drawn.

Those that work out targets or draw a map take a while, and are called in a thread.
"""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from bot.render.map.recent import recent_map
from bot.services import Seat
from bot.ui.fight import board, exploring, pauses, words
from bot.ui.fight.drafts import Sketch
from bot.ui.fight.gm_panel import gm_panel
from bot.ui.fight.lookout import Lookout
from bot.ui.fight.panel import MAIN, Desk, order_panel
from bot.ui.messages import Message, Row, Upload
from bot.ui.replies import Offer
from bot.ui.routes import Moment
from rules import views
from rules.names import pick
from rules.refusals import Refusal
from rules.views.types import ActionView, CreatureView, FightView, MapView, Phase, TargetView


def view_from(seat: Seat) -> FightView:
    return views.fight_view(seat.fight, seat.actor)


def moment_of(seat: Seat) -> Moment:
    return Moment(seat.id, seat.fight.stamp)


def picture(
    view: MapView | None, backdrop: bytes | None, name: str = "map", *, whole: bool = False
) -> Upload | None:
    if view is None:
        return None
    return Upload(f"{name}.png", recent_map(view, backdrop, whole=whole))


def own_map(seat: Seat, backdrop: bytes | None) -> Upload | None:
    return picture(views.map_view(seat.fight, seat.actor), backdrop)


def plan(seat: Seat, who: str, backdrop: bytes | None) -> Upload | None:
    """An order's path or area. One that has neither needs no picture."""
    view = views.order_map(seat.fight, seat.actor, who)
    drawn = view and view.intention and (view.intention.path or view.intention.areas)
    return picture(view, backdrop, "order") if drawn else None


def own_creatures(seat: Seat, view: FightView) -> list[CreatureView]:
    """The member's own: first those that can be given an order, and a character before summons."""
    own = [creature for creature in view.creatures if creature.owner == seat.actor.member]
    return sorted(own, key=lambda each: (each.status not in words.MAY_ORDER, each.id))


def orders(
    seat: Seat, sketch: Sketch, backdrop: bytes | None, side: str = MAIN, page: int = 0
) -> Message:
    fight, viewer, who = seat.fight, seat.actor, sketch.who
    view, panel = view_from(seat), views.panel_view(fight, viewer, who)
    desk = Desk(
        moment=Moment(seat.id, view.stamp),
        fight=view,
        panel=panel,
        sketch=sketch,
        charges=view.creatures if viewer.gm else own_creatures(seat, view),
        lookout=Lookout(seat, who),
        rules=seat.campaign.rules,
        deadline=seat.deadline,
        gm=viewer.gm,
        dms=seat.dms,
    )
    upload = picture(views.order_map(fight, viewer, who), backdrop)
    # Named after its content, so that a tap can tell whether the picture needs sending again.
    uploads = [Upload(f"map-{crc32(upload.data):08x}.png", upload.data)] if upload else []
    return replace(order_panel(desk, side, page), uploads=uploads)


def pause(seat: Seat) -> Message | None:
    """The question or the plan that the round has stopped at, if it is this member's to see."""
    view = view_from(seat)
    moment = Moment(seat.id, view.stamp)
    if view.phase is Phase.ASKING and (question := views.prompt_view(seat.fight, seat.actor)):
        return pauses.prompt(moment, view, question, seat.actor.member, seat.deadline)
    if view.phase is Phase.STEPPING and seat.actor.gm:
        return pauses.plan(moment, view, views.plan_view(seat.fight, seat.actor))
    return None


def status(seat: Seat, backdrop: bytes | None) -> list[Message]:
    return board.status(seat.id, view_from(seat), own_map(seat, backdrop), seat.deadline)


def for_gm(seat: Seat, page: int = 0) -> Message:
    if not seat.actor.gm:
        raise Refusal("Only the GM can open that. Your own orders are behind Declare.")
    view = view_from(seat)
    moment = Moment(seat.id, view.stamp)
    edition = seat.fight.rules.edition if seat.fight.is_untouched else None
    return pause(seat) or gm_panel(
        moment, view, seat.deadline, page, preparing=seat.preparing, edition=edition
    )


def at_contact(seat: Seat) -> list[Row]:
    """What a GM can do about a meeting of the sides, to go under the news of it."""
    if not (seat.actor.gm and seat.fight.exploration and (view := view_from(seat)).contact):
        return []
    moment = Moment(seat.id, view.stamp)
    return [exploring.gm_buttons(moment, view), exploring.gm_menu(moment, view)]


def for_declaring(seat: Seat, backdrop: bytes | None, who: str = "") -> Message:
    """What the Declare button and a bare /declare open."""
    if waiting := pause(seat):
        return waiting
    if who:
        return orders(seat, Sketch(_as_known(seat, who)), backdrop)
    if own := own_creatures(seat, view_from(seat)):
        return orders(seat, Sketch(own[0].name), backdrop)
    if seat.actor.gm:
        return for_gm(seat)
    raise Offer(
        "You have nobody in this fight. Press Join to enter it.", board.join_button(seat.id)
    )


def _as_known(seat: Seat, who: str) -> str:
    """A typed name as the fight spells it. Anything else is for the rules to read or refuse."""
    names = views.known_names(seat.fight, seat.actor)
    try:
        return pick(who, dict(zip(names, names, strict=True)), "creature")
    except Refusal:
        return who


def targets(seat: Seat, who: str, action: ActionView | None) -> Sequence[TargetView]:
    return Lookout(seat, who).targets(action)
