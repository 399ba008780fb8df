"""Orders while exploring, which take effect as they are given."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any

from rules.engine import at_leisure, downtime
from rules.features.traps import DISARM, nearest
from rules.grid import Goal, Reach, Space, doors
from rules.mechanics import geometry, repertoire
from rules.mechanics.belongings import casting_time
from rules.mechanics.effects import end_concentration
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_hidden
from rules.mechanics.status import is_able
from rules.mechanics.traps import avoided
from rules.model import (
    PARTY,
    SECONDS_PER_ROUND,
    Action,
    Actor,
    Agenda,
    Aim,
    Creature,
    Draft,
    Heading,
    Intent,
    Kind,
    Move,
    Order,
    Source,
    Stage,
    Step,
    Turn,
    evolve,
)
from rules.model import commands as c
from rules.names import fold, listed
from rules.packs.values import rounds_in
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.exploring import contact, trips, walking, ways
from rules.rounds.orders import declaring
from rules.rounds.orders.reading import read_order
from rules.rounds.resolution import narrating, running
from rules.rounds.resolution.wave import Wave

ORDERS = (c.Declare, c.Say, c.Cast, c.UseFeature, c.Repeat)
SEARCH_SECONDS = 60
_STAY = Move(Heading.STAY)


def obey(
    scene: Scene, actor: Actor, command: Any, give: Callable[[Scene, Actor, Any], None]
) -> None:
    """`give` is what a round would do with the command."""
    if isinstance(command, c.Say) and (square := trips.trap_named(command.words)) is not None:
        nearest(scene, naming.controlled(scene, actor, command.who)[0])  # or say that none is known
        command, give = c.Declare(Draft(DISARM.name, square), command.who), declaring.declare
    trip, rest = _trip_in(scene, command)
    if contact.state(scene).is_halted:
        if trip and (trip.together or not trip.square) and trip.goes:
            raise Refusal("The sides have met. The GM starts the round, or lets the party go on.")
        give(scene, actor, command)
        return
    if trip:
        went = _travel(scene, actor, trip, command.who)
        if not went or rest is None:
            return
        command = rest
    ritual = isinstance(command, c.Cast) and at_leisure.is_ritual(command.using)
    casters = naming.controlled(scene, actor, command.who)[:1] if ritual else []
    with at_leisure.free_of_charge(scene, casters[0].id) if casters else nullcontext():
        held = {creature.id: creature.order for creature in scene}
        give(scene, actor, command)
        for creature in scene:
            if creature.order is not None and creature.order is not held.get(creature.id):
                _carry_out(scene, actor, creature, creature.order, ritual)


def _trip_in(scene: Scene, command: c.Command) -> tuple[trips.Trip | None, c.Declare | None]:
    """The walk that it asks for, and what is to be done at the end of that."""
    if isinstance(command, c.Say):
        return trips.read(command.words), None
    if not isinstance(command, c.Declare):
        return None, None
    draft = command.draft
    if draft == Draft(draft.action):
        return trips.read(draft.action), None
    rest = evolve(draft, move="")
    trip = trips.read(draft.move) if draft.move else None
    if trip and rest != Draft() and trip == trips.Trip(square=trip.square):
        return None, None  # an ordinary order, which may have to be held for a round
    return trip, None if rest == Draft() else evolve(command, draft=rest)


def _travel(scene: Scene, actor: Actor, trip: trips.Trip, who: str) -> bool:
    """True if it got there with nothing met."""
    if fold(who) == PARTY or (actor.gm and not who and trip.together):
        trip, who = evolve(trip, together=True), ""
    own = [each for each in contact.party(scene) if actor.controls(each)]
    named = own if trip.together and own and not who else naming.controlled(scene, actor, who)
    leaders = dict(contact.state(scene).leaders)
    if trip.stays:
        contact.update(scene, leaders=leaders | {each.id: each.id for each in named})
        text = f"{naming.roll_call(named)} will stay, whoever else moves, until told to go."
        scene.whisper(Kind.REPLY, text, actor.audience)
        return True
    me = named[0]
    if trip.together:
        mine = {each.id for each in named if not actor.gm}
        side = (each for each in scene if each.side == me.side and not each.dormant)
        named = [each for each in side if each.id in mine or leaders.get(each.id) != each.id]
    if not (company := list(filter(walking.can_walk if trip.goes else is_able, named))):
        raise Refusal(f"{me.name} is in no state to do that. A friend can help, or the GM.")
    me = next((each for each in company if each.id == me.id), company[0])
    went = not trip.goes or _set_out(scene, actor, trip, me, company)
    if went and trip.searches:
        _all_do(scene, actor, company, "Search")
        _spend(scene, {each.id: SEARCH_SECONDS for each in company})
    return went


def _set_out(
    scene: Scene, actor: Actor, trip: trips.Trip, me: Creature, company: list[Creature]
) -> bool:
    leaders, ids = dict(contact.state(scene).leaders), {each.id for each in company}
    if not trip.together or leaders.get(me.id) == me.id:
        leaders = {key: leader for key, leader in leaders.items() if key not in ids}
    door = None
    if trip.follows:
        other = naming.find_one(scene, actor, trip.follows)
        company = [each for each in company if each.id != other.id]
        if not company or other.side != me.side or other.space is None:
            raise Refusal("Name a friend to follow.")
        leaders |= {each.id: other.id for each in company}
        text = f"{naming.roll_call(company)} will follow {other.name}, until told otherwise."
        scene.whisper(Kind.REPLY, text, actor.audience)
        goal: Goal = Reach(other.space, geometry.ENGAGED)
    else:
        square, door = _destination(scene, trip, me)
        goal = walking.door_goal(scene, me, square) if door else walking.goal_of(me, square)
    routes = {each.id: walking.plan(scene, each, goal) for each in company}
    if not (able := [each for each in company if routes[each.id] is not None]):
        trapped = " but over a trap. Disarm it, or name its square" * bool(avoided(scene, me))
        raise Refusal(f"No way there is known{trapped or '. Choose another square'}.")
    able.sort(key=lambda each: len(routes[each.id] or ()))
    if not (door or trip.follows or trip.searches or any(routes.values())):
        raise Refusal(f"{me.name} is there already.")
    contact.update(scene, leaders=leaders)
    for each in company:
        scene.change(each.id, dormant=False)
        if each not in able:
            but = ", but over a trap" * bool(avoided(scene, each))
            scene.tell(Kind.MOVE, f"{each.name} finds no way there{but}.", each.id)
    if trip.sneaks:
        _all_do(scene, actor, [each for each in able if not is_hidden(each)], "Hide")
    if not _walk(scene, able, goal):
        return False
    opener = scene[able[0].id]
    if door and scene.fight.grid and door in doors.closed(scene.fight.grid):
        walking.open_door(scene, opener, door)
    return not contact.look(scene)


def _destination(scene: Scene, trip: trips.Trip, me: Creature) -> tuple[Space, doors.Door | None]:
    """A square, and the closed door that is to be opened there."""
    if trip.square:
        square = Space(*naming.find_square(scene, trip.square))
        there = (w.door for w in ways.ways(scene, me) if w.door and square in w.door.squares)
        door = next(there, None) if trip.door else None
        if trip.door and door is None:
            raise Refusal(f"No closed door is known at {square.name}.")
        return square, door
    if trip.heading:
        way = ways.toward(scene, me, trip.heading, doors_only=trip.door)
    else:
        near = [each for each in ways.ways(scene, me) if each.door or not trip.door]
        if trip.secret and near[1:]:
            first, *others = (each.square.name for each in near[:4])
            raise Refusal(f"Which one? Say “open the door at {first}”, or {listed(others, 'or')}.")
        way = next(iter(near), None)
    if way is None:
        what = "closed door" if trip.door else "way on"
        where = f" to the {trip.heading}" if trip.heading else ""
        raise Refusal(f"No {what} is known{where}. Name a square, or search for a secret door.")
    return way.square, way.door


def _walk(scene: Scene, company: list[Creature], goal: Goal) -> bool:
    """With whoever follows any of them."""
    leaders, ids = contact.state(scene).leaders, [each.id for each in company]
    for key in ids:  # which grows, since a follower may have its own
        followers = (k for k in scene.in_order(leaders) if leaders[k] == key and k not in ids)
        ids += [k for k in followers if walking.can_walk(scene[k])]
    walk = walking.Walk(scene, [scene[key] for key in ids], goal)
    arrived = walk.take()
    _spend(scene, walk.seconds())
    return arrived


def _spend(scene: Scene, seconds: Mapping[int, int]) -> None:
    """What different creatures do goes on side by side, so the clock follows the busiest."""
    before = contact.state(scene).busy
    busy = {**before, **{key: before.get(key, 0) + more for key, more in seconds.items()}}
    contact.update(scene, busy=busy)
    if passed := max(busy.values(), default=0) - max(before.values(), default=0):
        downtime.advance(scene, list(scene), passed)


def _carry_out(scene: Scene, actor: Actor, me: Creature, order: Order, ritual: bool) -> None:
    actions = [repertoire.of_deed(me, deed, order.using, scene.rules) for deed in order.deeds]
    if contact.state(scene).is_halted or _starts_a_fight(scene, me, order, actions):
        text = f"{me.name}'s order is kept for the round, which the GM starts."
        scene.whisper(Kind.WARNING, text, actor.audience)
        return
    if order.trigger or order.draft.parry:
        raise Refusal("That needs a round. While exploring, orders take effect at once.")
    scene.change(me.id, order=None)
    goal = _goal(scene, me, order, actions)
    if order.draft.first == "act" and order.move:
        _act(scene, me.id, evolve(order, move=None), actions, ritual)
        order, actions = evolve(order, deeds=()), []
    if goal and walking.can_walk(scene[me.id]) and not _walk(scene, [scene[me.id]], goal):
        if order.deeds:
            text = f"{me.name} stopped on the way, so the rest of the order is not carried out."
            scene.whisper(Kind.WARNING, text, actor.audience)
        return
    _act(scene, me.id, order, actions, ritual)


def _starts_a_fight(scene: Scene, me: Creature, order: Order, actions: list[Action]) -> bool:
    """It would harm an enemy that is known, and so W6 must come first."""
    monsters, plays = contact.strangers(scene), me.side in scene.knowledge.player_sides
    known = [m for m in monsters if contact.is_seen(scene, m)] if plays else contact.party(scene)
    victims = {
        other.id
        for deed, action in zip(order.deeds, actions, strict=True)
        for other in known
        if action.aim is Aim.ENEMY and (other.id in deed.targets or action.area)
    }
    if victims:
        contact.look(scene, forced=victims if plays else [me.id], openly=plays)
    return bool(victims)


def _goal(scene: Scene, me: Creature, order: Order, actions: list[Action]) -> Goal | None:
    """Its move or, with none, as far as its first deed needs."""
    if move := order.journey:
        spaces = [Space(*move.square)] if move.square else []
        spaces += [space for key in move.targets if (space := scene[key].space)]
        if move.heading is Heading.TO:
            return walking.goal_of(me, spaces[0]) if spaces else None
        if move.heading is Heading.TOWARD:
            return Reach(spaces[0], geometry.ENGAGED, needs_sight=False)
        if move.heading is not Heading.STAND:
            raise Refusal("While exploring, say where to: a square, a direction or a friend.")
    for deed, action in zip(order.deeds[:1], actions, strict=False):
        if deed.square and action.script == "door":
            return walking.door_goal(scene, me, Space(*deed.square))
        if action.script == DISARM.script:
            return Reach(nearest(scene, me, deed.square)[1], geometry.ENGAGED)
        aimed = [scene[key].space for key in deed.targets if key != me.id]
        if spot := next(iter(aimed), deed.square and Space(*deed.square)):
            return Reach(spot, max(geometry.ENGAGED, geometry.farthest(action)))
    return None


def _act(scene: Scene, key: int, order: Order, actions: list[Action], ritual: bool) -> None:
    me = scene[key]
    spells = (action for action in actions if action.source is Source.SPELL)
    rounds = sum(rounds_in(casting_time(me, spell)) or 0 for spell in spells)
    if seconds := rounds * SECONDS_PER_ROUND + at_leisure.RITUAL_SECONDS * ritual:
        how = ", as a ritual and for no points" * ritual
        scene.tell(Kind.NOTE, f"{me.name} spends {downtime.spoken(seconds)} casting{how}.", key)
        end_concentration(scene, key)
        _spend(scene, {key: seconds})
    before = contact.strangers(scene) if me.side in scene.knowledge.player_sides else []
    _run(scene, {key: order})
    contact.note_struck(scene, before)
    if any(action.script == "search" for action in actions):
        _spend(scene, {key: SEARCH_SECONDS})


def _all_do(scene: Scene, actor: Actor, company: list[Creature], action: str) -> None:
    _run(scene, {me.id: read_order(scene, actor, scene[me.id], Draft(action)) for me in company})


def _run(scene: Scene, orders: Mapping[int, Order]) -> None:
    """A wave of its own for each, which asks no questions: a ruling goes to the GM as a notice."""
    scene.can_ask = False
    for key, order in orders.items():
        me = scene.change(key, turn=Turn(order=order, declared=True))
        narrating.narrate(scene, me, order)
        intent = Intent(evolve(order, move=_STAY), order.deeds, _on_the_spot(order.move))
        running.run(Wave(scene, Agenda((Step(Stage.MOMENT),), {key: intent})))
    scene.moments = None  # no round is under way, to have a replay
    for creature in scene:
        if creature.turn != Turn():
            scene.change(creature.id, turn=Turn())


def _on_the_spot(move: Move | None) -> Move | None:
    """What a walk leaves of a move: standing up, or a change of height."""
    if move is not None and move.height is not None:
        return Move(Heading.TO, height=move.height)
    return move if move is not None and move.heading is Heading.STAND else None
