"""Whether the move of an order is possible, and whom it would provoke."""

from rules.grid import Arrive, Crowd, Goal, Grid, Space, Tile, distance, doors
from rules.mechanics import flight, geometry, heights, opportunity
from rules.mechanics.catalogue import has
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_hidden
from rules.mechanics.status import feet_left, speed
from rules.model import OPEN_HEADINGS, Actor, Creature, Heading, Move, Order, Rule, evolve
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds import fog

_UNLIMITED = 100_000
MOVING = (Heading.TO, Heading.TOWARD, Heading.AWAY, *OPEN_HEADINGS)


def provoked(scene: Scene, creature: Creature) -> list[Creature]:
    """The enemies, as far as its side knows, whose reach it would leave by turning its back."""
    if (
        creature.sheet.backless
        if scene.rules.on(Rule.NO_DISENGAGE)
        else "disengaged" in creature.turn.once
    ):
        return []
    return [
        enemy
        for enemy in opportunity.watchers(scene, creature)
        if not is_hidden(enemy)
        and not any(e.name == "grappled" and e.source == creature.id for e in enemy.effects)
    ]


def vet_move(scene: Scene, actor: Actor, creature: Creature, order: Order) -> list[str]:
    move = order.move
    if move is not None and move.heading is Heading.STAND and not has(creature, "prone"):
        return [f"{creature.name} is not prone."]
    if move is None or move.heading not in (*MOVING, Heading.STAND):
        return []
    if move.height is not None and has(creature, flight.LEVITATING):
        return []
    needed = max(1, speed(creature) // 2) if move.heading is Heading.STAND else 1
    if feet_left(creature) < needed:
        held = next((name for name in ("grappled", "restrained") if has(creature, name)), "")
        cause = f"is {held}, and has" if held else "has"
        problem = f"{creature.name} {cause} too little movement left for that."
        if not order.deeds:
            raise Refusal(problem)
        return [problem]
    warnings = _vet_height(scene, creature, order, move)
    if move.heading is Heading.TO and move.square and creature.space is not None:
        there = Space(*move.square, creature.space.side)
        warnings += _vet_destination(
            scene,
            actor,
            evolve(creature, height=move.height) if move.height is not None else creature,
            there,
            move.backward,
        )
        if not any(deed.action == "Door" for deed in order.deeds):
            warnings += _doors_in_the_way(scene, actor, creature, there)
    leaving = move.heading in MOVING and not (move.backward and scene.rules.on(Rule.NO_DISENGAGE))
    if leaving and (
        enemies := [e for e in provoked(scene, creature) if _leaves(creature, order, e)]
    ):
        names = listed((enemy.name for enemy in enemies), most=4)
        safely = (
            " Backing away (back from …, back to …) is safe."
            if scene.rules.on(Rule.NO_DISENGAGE)
            else ""
        )
        warnings.append(f"That move provokes an opportunity attack from {names}.{safely}")
    return warnings


def _vet_height(scene: Scene, creature: Creature, order: Order, move: Move) -> list[str]:
    if move.height is None:
        return []
    feet, bearer = abs(move.height - creature.height), flight.carrier(scene, creature)
    if not feet and not (move.square or move.targets):
        raise Refusal(f"{creature.name} is on the ground already.")
    if move.height > creature.height and not flight.can_fly(scene, creature):
        there = Space(*move.square, creature.space.side) if move.square and creature.space else None
        barred = bearer.ridden_by and not flight.climbs_freely(bearer)
        if barred or not flight.has_handhold(scene, bearer, there):
            problem = f"{bearer.name} cannot fly, and " + (
                "cannot climb with a rider."
                if barred
                else "has no wall or tree beside it to climb."
            )
            if not order.deeds:  # one of which may give it wings
                raise Refusal(problem)
            return [f"{problem} If this order lets it fly, add first:act."] * (
                order.draft.first != "act"
            )
    if not (flight.can_fly(scene, creature) or flight.climbs_freely(bearer)):
        feet *= 2
    if feet > feet_left(creature):
        return [
            f"That height takes {feet} feet of movement, and {creature.name} has "
            f"{feet_left(creature)}: it will get as far as it can."
        ]
    return []


def _leaves(creature: Creature, order: Order, enemy: Creature) -> bool:
    move = order.move
    if move is not None and move.height is not None:
        gap = heights.rise(evolve(creature, height=move.height), enemy)
        if gap > max(enemy.sheet.reach, geometry.ENGAGED):
            return True
        if move.square is None and not move.targets:
            return False
    if move is None or (move.heading is Heading.TOWARD and enemy.id in move.targets):
        return False
    if move.heading is Heading.TO and move.square and enemy.space is not None:
        return distance(Space(*move.square), enemy.space) > max(enemy.sheet.reach, geometry.ENGAGED)
    return True


def _vet_destination(
    scene: Scene, actor: Actor, creature: Creature, there: Space, backward: bool
) -> list[str]:
    grid = fog.as_hoped(scene, actor, creature.side)
    if not grid.fits(there):
        what = "is a wall" if there.side == 1 else f"has too little room for {creature.name}"
        raise Refusal(f"{there.name} {what}. Choose another square.")
    feet = walk(scene, grid, creature, Arrive(there), backward)
    if feet is None:
        raise Refusal(f"There is no way through to {there.name}. Choose another square.")
    warnings = []
    if feet > feet_left(creature):
        warnings.append(
            f"{there.name} takes {feet} feet of movement, and {creature.name} has "
            f"{feet_left(creature)}: it will get as far as it can."
        )
    others = [scene[key] for key in scene.crowd_for(creature).at(there) if key != creature.id]
    if seen := [c for c in others if actor.gm or scene.knowledge.side_knows(creature.side, c)]:
        warnings.append(f"{seen[0].name} is standing on {there.name} now.")
    return warnings


def _doors_in_the_way(scene: Scene, actor: Actor, creature: Creature, there: Space) -> list[str]:
    shut = fog.as_hoped(scene, actor, creature.side, Tile.DOOR)
    closed = doors.closed(shut)
    if not closed or creature.space is None:
        return []
    maps = (shut, fog.as_hoped(scene, actor, creature.side))
    if len({walk(scene, grid, creature, Arrive(there), backward=False) for grid in maps}) == 1:
        return []
    here = creature.space
    door = min(closed, key=lambda d: max(distance(here, s) + distance(s, there) for s in d.squares))
    order = f'action:"door on {door.beyond(here).name}" first:act'
    return [f"The door {door.where} is closed. To open it first: {order}."]


def walk(scene: Scene, grid: Grid, creature: Creature, goal: Goal, backward: bool) -> int | None:
    """The feet that it takes with no one in the way. None if there is no way."""
    assert creature.space is not None
    alone = Crowd(grid)
    alone.put(creature.id, creature.space, team=0)
    route = alone.route(
        creature.id,
        goal,
        budget=_UNLIMITED,
        backward=backward and scene.rules.on(Rule.NO_DISENGAGE),
        flying=flight.can_fly(scene, creature),
        alternate=scene.rules.alternating_diagonals,
    )
    return sum(stride.feet for stride in route.strides) if route.arrives else None
