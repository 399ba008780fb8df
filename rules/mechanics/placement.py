"""Creatures being put somewhere, other than by their own steps.

Where one ends up must not betray another that is a secret. So its place is chosen as if they were
not there, and any of them that is in the way steps aside.
"""

from collections.abc import Iterable

from rules.grid import Arrive, Crowd, Grid, Point, Space
from rules.mechanics import geometry, heights
from rules.mechanics.areas import feel_areas
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_hidden
from rules.mechanics.witnessing import witnesses
from rules.model import FOES, PARTY, Creature, Footing, Kind, PathMark

JOLTED = "jolted"  # in `Turn.once`: it was moved against its will, and its rider has yet to save
_ANY_DISTANCE = 10**6  # feet


def set_engaged(scene: Scene, creature_id: int, others: Iterable[int]) -> None:
    """Without a map: make exactly these the creatures that it is next to."""
    if not scene.layered:
        _engage(scene, creature_id, frozenset(others))
        return
    pairs = (_with_partner(scene, key) for key in (creature_id, *others))
    everyone = frozenset[int]().union(*pairs)
    for key in _with_partner(scene, creature_id):
        _engage(scene, key, everyone)


def _with_partner(scene: Scene, key: int) -> set[int]:
    """Whoever is next to a rider is next to its mount."""
    partner = scene[key].partner
    return {key, partner} if partner and partner in scene.creatures else {key}


def _engage(scene: Scene, creature_id: int, others: frozenset[int]) -> None:
    before, after = scene[creature_id].engaged, others - {creature_id}
    for other in before - after:
        scene.change(other, engaged=scene[other].engaged - {creature_id})
    for other in after - before:
        scene.change(other, engaged=scene[other].engaged | {creature_id})
    if after != before:
        scene.change(creature_id, engaged=after)


def arrived(scene: Scene, creature_id: int, forced: bool = False) -> None:
    """Let traps, areas and onlookers answer a creature's change of place."""
    if scene.fight.traps or scene.fight.exploration:
        from rules.mechanics import traps  # a fall puts creatures in places too

        traps.step_on(scene, creature_id, forced)
    if scene.castings:
        feel_areas(scene, creature_id)
    for witness, feature in witnesses(scene, "witness_move"):
        feature.witness_move(scene, witness, scene[creature_id])
    if scene.layered and creature_id in scene.creatures:
        rider = scene.creatures.get(scene[creature_id].ridden_by or 0)
        if rider and rider.saddle:
            arrived(scene, rider.id)


def is_secret(scene: Scene, other: Creature, mover: Creature) -> bool:
    """Whether those who see what becomes of the mover must not learn of the other by it."""
    if mover.owner is not None and not scene.knowledge.side_knows(mover.side, other):
        return True
    return is_hidden(other) and not is_hidden(mover) and not scene.knowledge.is_public(other)


def known_crowd(scene: Scene, mover: Creature, near: Point) -> Crowd:
    """Everyone else who is no secret, or who would be seen on arriving at that square."""
    crowd = Crowd(scene.crowd.grid)
    for other in scene:
        if other.space is not None and other.id != mover.id and not is_dead(other):
            if scene.layered and not heights.is_in_the_way(other, mover):
                continue
            secret = is_secret(scene, other, mover)
            if not secret or (not is_hidden(other) and crowd.grid.sees(Space(*near), other.space)):
                crowd.put(other.id, other.space, team=0)
    return crowd


def can_walk(grid: Grid, start: Point, end: Point) -> bool:
    """Whether open ground joins two squares, with no door to open."""
    if not (grid.fits(Space(*start)) and grid.fits(Space(*end))):
        return False
    alone = Crowd(grid)
    alone.put(0, Space(*start), team=0)
    return start == end or alone.route(0, Arrive(Space(*end)), budget=_ANY_DISTANCE).arrives


def open_square(grid: Grid, near: Point) -> Point:
    """That square or, if it is in a wall, the nearest that is not."""
    return (Crowd(grid).free_spot(Space(*near)) or near)[:2]


def side_entrance(scene: Scene, side: str) -> Point:
    grid = scene.crowd.grid
    across = {PARTY: 0, FOES: grid.width - 1}.get(side, grid.width // 2)
    return scene.fight.entrances.get(side, (across, grid.height // 2))


def way_in(scene: Scene) -> Space:
    """Where the first of the party will stand."""
    return Space(*open_square(scene.crowd.grid, side_entrance(scene, PARTY)))


def room_for(scene: Scene, creature: Creature, near: Point, by_gm: bool = False) -> Space | None:
    """The nearest ground that it fits. Only the GM's placing may spill over beyond a wall."""
    grid = scene.crowd.grid
    near = open_square(grid, near)
    space = known_crowd(scene, creature, near).free_spot(Space(*near, creature.sheet.size.squares))
    return space if space and (by_gm or can_walk(grid, near, space[:2])) else None


def make_way(scene: Scene, mover: Creature, space: Space | None = None) -> None:
    """Move the others out of its space, or another. With nowhere to go, they stay and squeeze."""
    if (space := space or mover.space) is None:
        return
    for other in [scene[key] for key in scene.in_order(scene.crowd.at(space)) if key != mover.id]:
        assert other.space is not None
        if scene.layered and not heights.is_in_the_way(other, mover):
            continue
        scene.crowd.put(other.id, space, team=0)  # so that it does not pick the same place again
        aside = scene.crowd.free_spot(other.space) or other.space
        scene.change(other.id, space=aside)
        text = f"{other.name}, unseen, makes way for {mover.name} and is at {aside.name}."
        scene.whisper(Kind.NOTICE, text)


def settle(scene: Scene, creature_id: int, near: Point | None = None) -> bool:
    """Stand it on the nearest ground that its present size fits. False if there is none."""
    creature = scene[creature_id]
    if creature.space is None:
        return True
    space = room_for(scene, creature, near or creature.space[:2])
    if space is None:
        return False
    make_way(scene, scene.change(creature_id, space=space))
    return True


def bring_along(scene: Scene, creature_id: int, mover: Creature) -> None:
    """Keep it next to one that carries it, or that it clings to."""
    if geometry.distance(scene, scene[creature_id], mover) <= geometry.ENGAGED:
        return
    if scene[creature_id].height != mover.height:
        scene.change(creature_id, height=mover.height, footing=Footing.AIR)
    if mover.space is None:
        set_engaged(scene, creature_id, [mover.id])
    else:
        settle(scene, creature_id, mover.space[:2])


def teleport(scene: Scene, creature_id: int, square: Point | None) -> None:
    """To the free ground nearest a square or, without a map, out of every melee."""
    creature = scene[creature_id]
    if creature.ridden_by or creature.saddle:  # the other stays behind
        mount = creature.saddle.mount if creature.saddle else creature_id
        scene.change(mount, ridden_by=None)
    if creature.footing in (Footing.WALL, Footing.LEDGE):
        scene.change(creature_id, height=0, footing=Footing.GROUND)
    if creature.space is None:
        set_engaged(scene, creature_id, ())
        scene.tell(Kind.MOVE, f"{creature.name} teleports clear.", creature_id)
    else:
        scene.tell(Kind.MOVE, f"{creature.name} vanishes.", creature_id)
        settle(scene, creature_id, square)
        space = scene[creature_id].space or creature.space
        scene.tell(Kind.MOVE, f"{creature.name} appears at {space.name}.", creature_id)
    arrived(scene, creature_id)


def push(scene: Scene, creature_id: int, source: Creature, feet: int) -> None:
    """Straight away from the source (or toward it, for negative feet) until something stops it."""
    creature = scene[creature_id]
    if is_dead(creature):
        return
    if creature.saddle:  # out of the saddle
        scene.change(creature.saddle.mount, ridden_by=None)
    if creature.ridden_by:
        scene.first_time(creature_id, JOLTED)
    if creature.footing in (Footing.WALL, Footing.LEDGE):
        scene.change(creature_id, footing=Footing.AIR)
    if creature.space is None or source.space is None:
        set_engaged(scene, creature_id, () if feet > 0 else {*creature.engaged, source.id})
        verb = "pushed back" if feet > 0 else "pulled in"
        scene.tell(Kind.MOVE, f"{creature.name} is {verb}.", creature_id)
    else:
        path = _slide(scene, creature, creature.space, source.space, feet)
        moved = f"is moved to {path[-1].name}" if len(path) > 1 else "has nowhere to be pushed"
        mark = PathMark(tuple(space[:2] for space in path), creature.space.side, creature.side)
        scene.tell(Kind.MOVE, f"{creature.name} {moved}.", creature_id, mark=mark)
        make_way(scene, scene.change(creature_id, space=path[-1]))
    arrived(scene, creature_id, forced=True)


def _slide(scene: Scene, creature: Creature, start: Space, source: Space, feet: int) -> list[Space]:
    across = 2 * (start.x - source.x) + start.side - source.side
    down = 2 * (start.y - source.y) + start.side - source.side
    longer = max(abs(across), abs(down), 1) * (1 if feet > 0 else -1)
    path, crowd = [start], known_crowd(scene, creature, start[:2])
    for step in range(1, abs(feet) // 5 + 1):
        x, y = start.x + round(across * step / longer), start.y + round(down * step / longer)
        ahead = Space(x, y, start.side)
        if not crowd.grid.can_step(path[-1], ahead) or crowd.at(ahead):
            break
        path.append(ahead)
    return path
