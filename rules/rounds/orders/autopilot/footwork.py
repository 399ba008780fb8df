"""The movement that goes with a plan."""

import math
from functools import partial

from rules.grid import Reach, Route, Space, distance, doors, square
from rules.grid.doors import Door
from rules.mechanics import flight, geometry
from rules.mechanics.states import is_defeated
from rules.mechanics.status import speed
from rules.model import Ability, Cost, Creature, Rule
from rules.rounds.orders.autopilot.care import LEAST_WITS
from rules.rounds.orders.autopilot.offence import Pick
from rules.rounds.orders.autopilot.plans import Aimed, Plan
from rules.rounds.orders.autopilot.position import Position

_DOORS_TRIED = 12
_ALOFT = 15  # feet: over a glaive, and under most ceilings


def go_with(at: Position, plan: Plan, pick: Pick) -> None:
    """Close in, hold or give ground, as suits the attack."""
    tactic, target = pick.tactic, pick.deed.targets[0]
    if tactic.lead.area:
        return
    plan.any_enemy = True
    if not at.stride:
        return
    if not tactic.range:
        plan.or_dash = True  # and it closes in by itself
    elif at.kit.brawler:
        shuns = at.dreads(target) or at.is_beyond(target, at.kit.reach)
        if not at.pressed and not shuns and not tactic.action.level:
            plan.go_toward(target)
    elif at.pressed and at.scene.rules.on(Rule.NO_DISENGAGE) and not at.me.effect("prone"):
        plan.back_from(at.enemies[0])
    elif _takes_off(at, pick):
        plan.go_up(_ALOFT)


def _takes_off(at: Position, pick: Pick) -> bool:
    """A monster that flies, and would rather shoot, does so from above those who walk."""
    me = at.me
    if me.owner is not None or me.height or me.ridden_by or at.pressed or not flight.flies(me):
        return False
    roomy = at.stride >= 2 * _ALOFT and pick.tactic.range >= 2 * _ALOFT
    return roomy and not flight.can_fly(at.scene, at.enemies[0])


def hold_off(at: Position, plan: Plan) -> None:
    """It cannot get at anyone, so it looks for a shot or else gets out of the line of fire."""
    armed = any(tactic.range and not tactic.price for tactic in at.kit.attacks[Cost.ACTION])
    if not (armed and approach(at, plan)) and at.marks and at.stride:
        plan.take_cover()


def track(at: Position, plan: Plan) -> bool:
    """A monster goes to where the nearest enemy was as it hid, and searches. False if none did."""
    me = at.me
    if me.owner is not None or me.space is None or me.dormant:
        return False
    hidings = (c.effect("hidden") for c in at.scene if c.side != me.side and not is_defeated(c))
    spots = [Space(*spot) for each in hidings if each and (spot := square(each.detail))]
    if not spots:
        return False
    strides = at.route(Reach(min(spots, key=partial(distance, me.space)), geometry.ENGAGED)).strides
    is_far = at.stride and sum(stride.feet for stride in strides) > at.stride
    action = at.kit.named.get("Dash" if is_far else "Search")
    if action is None or not at.allows(action):
        return False
    plan.add(Cost.ACTION, Aimed(action))
    if strides and at.stride:
        plan.go_to(strides[-1][:2])
    return True


def approach(at: Position, plan: Plan) -> bool:
    """With no attack to make from here, go to where there will be one. False if it cannot."""
    target, tactics = at.quarry, at.kit.attacks[Cost.ACTION]
    if not at.stride or not tactics or at.pressed or at.dreads(target) or at.me.space is None:
        return False
    shots = [tactic for tactic in tactics if tactic.range and not tactic.price]
    shot = max(shots, key=lambda tactic: tactic.damage, default=None)
    if at.is_beyond(target, shot.farthest if shot else at.kit.reach):
        return False  # so it Dodges, and waits for the other to come down
    if shot and not shot.lead.area and target.space and at.allows(shot.action, (target,)):
        route = at.route(Reach(target.space, shot.range), at.stride)
        if route.arrives and route.strides:
            plan.add(Cost.ACTION, Aimed(shot.action, (target,)))
            plan.go_to(route.strides[-1][:2])
            plan.any_enemy = True
            return True
    near = geometry.has_line(at.scene, at.me, target) and at.feet[target.id] <= speed(at.me)
    if not near or geometry.is_walled_off(at.scene, at.me, target):
        plan.add(Cost.ACTION, Aimed(at.kit.named["Dash"]))
        plan.go_toward(target)
    return bool(plan.move)


def open_door(at: Position, plan: Plan, target: Creature) -> bool:
    """If only a door leads to the target, make for the nearest. False if none is needed."""
    grid, here = at.scene.grid, at.me.space
    if grid is None or here is None or target.space is None or not at.stride:
        return False
    closed = doors.closed(grid)
    if not closed or at.me.sheet.score(Ability.INT) < LEAST_WITS:
        return False
    if at.route(Reach(target.space, geometry.ENGAGED)).arrives:
        return False
    for door in dict.fromkeys([*_nearest(closed, target.space), *_nearest(closed, here)]):
        for near, far in zip(door.squares, reversed(door.squares), strict=True):
            route = at.route(Reach(near, geometry.ENGAGED, needs_sight=False))
            if route.arrives:
                _make_for(at, plan, tuple(doors.span(grid, door)), far, route)
                return True
    return False


def _nearest(closed: list[Door], to: Space) -> list[Door]:
    """Trying a door searches the whole map, and a map can have thousands."""
    return sorted(closed, key=lambda door: math.dist(door.squares[0][:2], to[:2]))[:_DOORS_TRIED]


def _make_for(
    at: Position, plan: Plan, door: tuple[Space, ...], named: Space, route: Route
) -> None:
    feet = sum(stride.feet for stride in route.strides)
    if feet > at.stride:
        plan.add(Cost.ACTION, Aimed(at.kit.named["Dash"]))
        plan.go_to(route.strides[-1][:2])
    elif door not in at.outlook.opened:  # a second hand would shut it again
        at.outlook.opened.add(door)
        plan.add(Cost.FREE, Aimed(at.kit.named["Door"], square=named[:2]))
    plan.waits = feet <= at.stride
