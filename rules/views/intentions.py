"""A standing order drawn on the map: what it would do if no one else moved."""

from collections.abc import Iterator

from rules.grid import Space
from rules.mechanics import area_aim, areas, geometry
from rules.mechanics.catalogue import entry
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import (
    OPEN_HEADINGS,
    Action,
    Actor,
    AreaMark,
    Creature,
    Deed,
    Fight,
    Heading,
    Move,
    Order,
    evolve,
)
from rules.refusals import Refusal
from rules.rounds.orders.vetting import rehearsed
from rules.rounds.orders.vetting_moves import MOVING
from rules.rounds.resolution.movement import destinations, routing
from rules.views.board import Eyes
from rules.views.guesswork import as_guessed
from rules.views.maps import map_view
from rules.views.panels import subject
from rules.views.types import Intention, MapView


def order_map(fight: Fight, viewer: Actor, who: str = "") -> MapView | None:
    """The viewer's map, with the creature's order on it if they may read that."""
    view, eyes = map_view(fight, viewer), Eyes(fight, viewer)
    me = subject(eyes.scene, viewer, who)
    if view is None or me.order is None or me.space is None or not eyes.reads_order(me):
        return view
    try:
        scene, actions = rehearsed(as_guessed(fight, viewer, me), me, me.order)
    except Refusal:  # things have changed since it was given, and the round will say so
        return view
    intention = _walk_through(scene, me, me.order, actions)
    drawn = intention.path or intention.areas or intention.aims
    return evolve(view, intention=intention) if drawn else view


def _walk_through(scene: Scene, me: Creature, order: Order, actions: list[Action]) -> Intention:
    """It acts from where it stands if it can, unless it is to move first."""
    assert me.space is not None
    path: list[Space] = []
    laid: list[AreaMark] = []
    aims: list[tuple[Space, Space]] = []
    move = order.move if order.move and order.move.heading in MOVING else None

    def here() -> Space:
        return scene[me.id].space or Space(0, 0)

    def walk(way: Move | None, reach: int = geometry.ENGAGED) -> None:
        if way and way.heading in OPEN_HEADINGS:
            way = destinations.foreseen(scene, scene[me.id], way.heading)
        strides = routing.foreseen(scene, scene[me.id], routing.Bearing(way, reach)) if way else ()
        if strides and not path:
            path.extend([here(), *(Space(step.x, step.y, here().side) for step in strides)])
            scene.change(me.id, space=path[-1])

    if move and _moves_first(order, move):
        walk(move)
    for deed, action in zip(order.deeds, actions, strict=True):
        targets = list(_standing(scene, deed, me))
        if targets and not any(geometry.can_reach(scene, scene[me.id], action, t) for t in targets):
            closes = order.move is None and action.reach and not action.range
            toward = Move(Heading.TOWARD, targets=tuple(target.id for target in targets))
            walk(toward if closes else move, action.reach or geometry.ENGAGED)
        if action.area:
            laid += _area(scene, Use(me.id, action, (), deed.square, order.using), targets)
        elif deed.square:
            spot = Space(*deed.square, here().side)
            aims.append((here(), spot))
            if entry(scene, action.script).teleports and scene.grid and scene.grid.fits(spot):
                scene.change(me.id, space=spot)
        else:
            targets.sort(key=lambda target: geometry.distance(scene, scene[me.id], target))
            aims += [(here(), t.space) for t in targets[: action.targets] if t.space]
    walk(move)
    return Intention(me.space, tuple(path), tuple(laid), tuple(dict.fromkeys(aims)))


def _moves_first(order: Order, move: Move) -> bool:
    if order.draft.first:
        return order.draft.first == "move"
    hides = bool(order.deeds) and order.deeds[0].action == "Hide"
    return move.heading is Heading.TO or hides


def _standing(scene: Scene, deed: Deed, me: Creature) -> Iterator[Creature]:
    others = (scene.creatures.get(key) for key in deed.targets if key != me.id)
    return (other for other in others if other and other.space and not is_dead(other))


def _area(scene: Scene, use: Use, targets: list[Creature]) -> list[AreaMark]:
    me = scene[use.actor]
    if targets and use.square is None:
        use.targets = tuple(target.id for target in targets)
        at_risk = frozenset(friend.id for friend in areas.friends_caught(scene, use))
        reached = [each for each in targets if geometry.can_reach(scene, me, use.action, each)]
        area_aim.take_aim(scene, use, targets, reached or targets, at_risk)
    squares = areas.footprint(scene, use)[1]
    return [AreaMark(squares, use.action.name)] if squares else []
