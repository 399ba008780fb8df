"""A walk of any length, a step at a time, by a route that only known ground decides."""

from collections import deque
from dataclasses import dataclass, field
from math import ceil

from rules.grid import Arrive, Crowd, Goal, Grid, Reach, Space, Tile, distance, doors, squares_of
from rules.grid.routes import Route
from rules.grid.space import FEET_PER_SQUARE
from rules.mechanics import placement, traps
from rules.mechanics.catalogue import has
from rules.mechanics.effects import remove_effects
from rules.mechanics.flight import carrier
from rules.mechanics.knowledge import controller
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_hidden
from rules.mechanics.status import is_able, speed
from rules.model import SECONDS_PER_ROUND, Creature, Event, Kind, PathMark, evolve
from rules.names import listed
from rules.rounds import fog
from rules.rounds.exploring import contact

_ANY_DISTANCE = 10**6  # feet
_MOST_STEPS = 400  # in one order, so that a hopeless search of a maze holds no one up
_FAR_ENOUGH = "That is far enough for one order. Give it again to go on."


@dataclass
class _Walker:
    id: int
    trail: list[Space]
    route: deque[Space] = field(default_factory=deque)
    told: int = 0  # how much of the trail has been reported


def can_walk(creature: Creature) -> bool:
    return creature.space is not None and is_able(creature) and speed(creature) > 0


def _in_the_way(scene: Scene, me: Creature, space: Space) -> list[Creature]:
    there = (scene[key] for key in scene.crowd_for(me).at(space))
    return [other for other in there if other.id != me.id and not other.saddle]


def door_goal(scene: Scene, me: Creature, square: Space) -> Goal:
    """Where to stand to work the door that a square names."""
    assert me.space is not None
    grid = chart(scene, me, Tile.FLOOR, Tile.DOOR)
    if not grid.edges or grid.tile(square.x, square.y) in (Tile.DOOR, Tile.OPEN_DOOR):
        return Reach(square, FEET_PER_SQUARE)
    return Reach(Space(*doors.near_side(grid, me.space, square[:2])), 0, needs_sight=False)


def chart(scene: Scene, me: Creature, unknown: Tile, door: Tile = Tile.OPEN_DOOR) -> Grid:
    """A monster knows its own home."""
    assert scene.grid is not None
    explores = me.side in scene.knowledge.player_sides
    known = fog.explored(scene, me.side) if explores else fog.everything(scene.grid)
    return fog.masked(scene.grid, known, unknown, door)


def plan(scene: Scene, me: Creature, goal: Goal, tidily: bool = True) -> list[Space] | None:
    """By known ground if that will do, and else in hope. None if there is no way.

    `tidily` ends it on a square where no friend stands, if there is one.
    """
    me = carrier(scene, me)
    assert me.space is not None
    known = scene.knowledge.side_knows
    foes = [c for c in scene if c.side != me.side and not is_dead(c) and known(me.side, c)]
    for unknown in (Tile.WALL, Tile.FLOOR):
        crowd = Crowd(chart(scene, me, unknown))
        crowd.put(me.id, me.space, team=0)
        for foe in foes:
            crowd.put(foe.id, foe.space or me.space, team=1)
        route = crowd.route(me.id, goal, budget=_ANY_DISTANCE, barred=traps.avoided(scene, me))
        if tidily and route.arrives and route.strides and isinstance(goal, Reach):
            route = _to_a_free_square(scene, crowd, me, goal) or route
        if route.arrives:
            return [Space(stride.x, stride.y, me.space.side) for stride in route.strides]
    return None


def _to_a_free_square(scene: Scene, crowd: Crowd, me: Creature, goal: Goal) -> Route | None:
    """A step at a time, though a route among friends hops over them."""
    friends = [
        c for c in scene.knowledge.eyes(me.side) if c.id != me.id and c.space and not c.saddle
    ]
    for friend in friends:
        crowd.put(friend.id, friend.space or Space(0, 0), team=0)
    among = crowd.route(me.id, goal, budget=_ANY_DISTANCE, barred=traps.avoided(scene, me))
    for friend in friends:
        crowd.lift(friend.id)
    if not (among.arrives and among.strides):
        return None
    end = Arrive(Space(*among.strides[-1][:2]))
    return crowd.route(me.id, end, budget=_ANY_DISTANCE, barred=traps.avoided(scene, me))


class Walk:
    """The first of the company leads, and the rest keep in file behind it."""

    def __init__(self, scene: Scene, company: list[Creature], goal: Goal) -> None:
        self._scene, self._goal = scene, goal
        bearers = {each.id: each for each in (carrier(scene, c) for c in company)}
        self._walkers = [_Walker(c.id, [c.space]) for c in bearers.values() if c.space]
        self._stopped = False
        self._sights: list[Event] = []

    def take(self) -> bool:
        """True if the leader got there, and nothing was met on the way."""
        scene, (leader, *followers) = self._scene, self._walkers
        contact.move_on(scene)
        for walker in self._walkers:
            self._plan(walker)
        for _ in range(_MOST_STEPS):
            here = leader.trail[-1]
            moved = self._step(leader)
            for walker in sorted(followers, key=lambda each: len(each.route)):
                if leader.trail[-1] != here:
                    self._plan(walker)
                if walker.route and not self._stopped:
                    moved |= self._step(walker)
            self._look()
            if self._stopped or not moved:
                break
        else:
            self._stopped = True
            self._sights.append(Event(Kind.WARNING, _FAR_ENOUGH, controller(scene[leader.id])))
        arrived = not self._stopped and plan(scene, scene[leader.id], self._goal) == []
        if arrived:
            self._make_room(leader)
        self._spread_out()
        self._report()
        if not (arrived or self._stopped):
            scene.tell(Kind.MOVE, f"{scene[leader.id].name} finds no way on.", leader.id)
        return arrived

    def seconds(self) -> dict[int, int]:
        """How long each was on its way. One that sneaks goes at half speed."""
        times = {}
        for walker in self._walkers:
            me, feet = self._scene[walker.id], FEET_PER_SQUARE * (len(walker.trail) - 1)
            pace = max(FEET_PER_SQUARE, speed(me) // (1 + is_hidden(me)))
            times[me.id] = SECONDS_PER_ROUND * ceil(feet / pace)
        return times

    def _plan(self, walker: _Walker) -> None:
        """Only the leader guesses at unknown ground. The rest make for the leader."""
        leader = self._walkers[0]
        goal = self._goal if walker is leader else Reach(leader.trail[-1], FEET_PER_SQUARE)
        walker.route = deque(
            plan(self._scene, self._scene[walker.id], goal, tidily=walker is leader) or ()
        )

    def _step(self, walker: _Walker) -> bool:
        scene = self._scene
        me = scene[walker.id]
        if not walker.route or not can_walk(me) or me.space is None:
            return False
        ahead, grid = walker.route[0], scene.crowd.grid
        if distance(me.space, ahead) > FEET_PER_SQUARE or not grid.can_step(me.space, ahead):
            if not self._opens_door(me, ahead):
                self._plan(walker)
                return bool(walker.route) and walker.route[0] != ahead
            return True
        others = _in_the_way(scene, me, ahead)
        if lurkers := [other for other in others if other.side != me.side]:
            self._report()
            for lurker in lurkers:
                remove_effects(scene, lurker.id, "hidden")
            self._stopped = True
            return False
        company = {each.id for each in self._walkers}
        if walker is not self._walkers[0] and any(other.id in company for other in others):
            return False
        if has(me, "prone"):
            remove_effects(scene, me.id, "prone", quietly=True)
        walker.trail.append(walker.route.popleft())
        self._arrive(scene.change(me.id, space=ahead))
        return True

    def _arrive(self, me: Creature) -> None:
        """Whatever befalls it there is told after the walk that led to it, and ends that."""
        scene, told = self._scene, len(self._scene.events)
        placement.arrived(scene, me.id)
        if befell := scene.events[told:]:
            del scene.events[told:]
            self._report()
            scene.events += befell
            self._stopped |= any(event.audience.everyone for event in befell)

    def _look(self) -> None:
        scene, told = self._scene, len(self._scene.events)
        for walker in self._walkers:  # a friend's torch may have come up since its own step
            traps.glance(scene, scene[walker.id])
        self._stopped |= len(scene.events) > told
        self._stopped |= contact.look(scene)
        fog.remember(scene)
        self._sights += scene.events[told:]
        del scene.events[told:]

    def _opens_door(self, me: Creature, ahead: Space) -> bool:
        """One that stands between it and its next step."""
        scene, bare = self._scene, self._scene.fight.grid
        assert bare is not None
        assert me.space is not None
        (left, right), (top, bottom) = sorted((me.space.x, ahead.x)), sorted((me.space.y, ahead.y))
        corners = (Space(x, y, ahead.side) for x in (left, right) for y in (top, bottom))
        swept = {square for corner in corners for square in squares_of(corner)}
        for door in doors.at_hand(bare, me.space, None):
            if door.closed and all(square[:2] in swept for square in door.squares):
                open_door(scene, me, door)
                if any(each.trail[each.told + 1 :] for each in self._walkers):  # told after those
                    opened = scene.events.pop()
                    self._sights.append(evolve(opened, text=f"On the way, {opened.text}"))
                return True
        return False

    def _make_room(self, leader: _Walker) -> None:
        """Where a friend stands on the only place that will do, the two change places."""
        scene, here = self._scene, leader.trail[-1]
        for friend in _in_the_way(scene, scene[leader.id], here) if leader.trail[1:] else ():
            if can_walk(friend):
                placement.settle(scene, friend.id, leader.trail[-2][:2])
                spot = scene[friend.id].space or here
                text = f"{friend.name} makes room, and is at {spot.name}."
                scene.tell(Kind.MOVE, text, friend.id)

    def _spread_out(self) -> None:
        """One that was passing a friend when it stopped steps back, or aside."""
        scene = self._scene
        for walker in reversed(self._walkers):
            while _in_the_way(scene, me := scene[walker.id], me.space or walker.trail[0]):
                if len(walker.trail) <= walker.told + 1:
                    placement.settle(scene, walker.id)
                    break
                walker.trail.pop()
                scene.change(walker.id, space=walker.trail[-1])

    def _report(self) -> None:
        """One line, with the leader's path, and then what was seen on the way."""
        scene = self._scene
        moved = [walker for walker in self._walkers if len(walker.trail) > walker.told + 1]
        as_one = all(scene.knowledge.is_public(scene[walker.id]) for walker in moved)
        for first, *rest in [moved] if moved and as_one else ([each] for each in moved):
            me, trail = scene[first.id], first.trail[first.told :]
            mark = PathMark(tuple(space[:2] for space in trail), trail[0].side, me.side)
            others = [f"{scene[each.id].name} to {each.trail[-1].name}" for each in rest]
            text = listed([f"{me.name} moves to {trail[-1].name}", *others])
            scene.tell(Kind.MOVE, f"{text}.", me.id, mark=mark, actor=me.id)
        for walker in moved:
            walker.told = len(walker.trail) - 1
        scene.events += self._sights
        self._sights = []


def open_door(scene: Scene, me: Creature, door: doors.Door) -> None:
    assert scene.fight.grid is not None
    scene.set(grid=doors.swung(scene.fight.grid, door))
    scene.tell(Kind.NOTE, f"{me.name} opens the door {door.where}.", me.id)


def goal_of(me: Creature, square: Space) -> Goal:
    return Arrive(Space(square.x, square.y, me.space.side if me.space else 1))
