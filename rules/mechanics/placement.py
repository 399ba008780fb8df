"""Creatures being put somewhere, other than by their own steps."""

from collections.abc import Iterable

from rules.grid import Point, Space
from rules.mechanics.areas import feel_areas
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead
from rules.model import Creature, Kind, PathMark


def set_engaged(scene: Scene, creature_id: int, others: Iterable[int]) -> None:
    """Without a map: make exactly these the creatures that it is next to."""
    before, after = scene[creature_id].engaged, frozenset(others) - {creature_id}
    for other in before - after:
        scene.change(other, engaged=scene[other].engaged - {creature_id})
    for other in after - before:
        scene.change(other, engaged=scene[other].engaged | {creature_id})
    scene.change(creature_id, engaged=after)


def arrived(scene: Scene, creature_id: int) -> None:
    """Let areas and onlookers answer a creature's change of place."""
    if scene.castings:
        feel_areas(scene, creature_id)
    for witness, feature in scene.witnesses("witness_move"):
        feature.witness_move(scene, witness, scene[creature_id])


def is_free(scene: Scene, creature: Creature, space: Space) -> bool:
    grid = scene.grid
    return grid is not None and grid.fits(space) and set(scene.crowd.at(space)) <= {creature.id}


def settle(scene: Scene, creature_id: int, near: Point | None = None) -> bool:
    """Stand it on the nearest ground that its present size fits. False if there is none."""
    creature = scene[creature_id]
    if creature.space is None:
        return True
    scene.change(creature_id, space=None)
    space = scene.crowd.free_spot(Space(*(near or creature.space[:2]), creature.sheet.size.squares))
    scene.change(creature_id, space=space or creature.space)
    return space is not None


def teleport(scene: Scene, creature_id: int, square: Point | None) -> None:
    """To the free ground nearest a square or, without a map, out of every melee."""
    creature = scene[creature_id]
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
    if creature.space is None or source.space is None:
        set_engaged(scene, creature_id, () if feet > 0 else {*creature.engaged, source.id})
        verb = "pushed back" if feet > 0 else "pulled in"
        scene.tell(Kind.MOVE, f"{creature.name} is {verb}.", creature_id)
    else:
        path = _slide(scene, creature, creature.space, source.space, feet)
        moved = f"is moved to {path[-1].name}" if len(path) > 1 else "has nowhere to be pushed"
        mark = PathMark(tuple(space[:2] for space in path), creature.space.side, creature.side)
        scene.tell(Kind.MOVE, f"{creature.name} {moved}.", creature_id, mark=mark)
        scene.change(creature_id, space=path[-1])
    arrived(scene, creature_id)


def _slide(scene: Scene, creature: Creature, start: Space, source: Space, feet: int) -> list[Space]:
    across = 2 * (start.x - source.x) + start.side - source.side
    down = 2 * (start.y - source.y) + start.side - source.side
    longer = max(abs(across), abs(down), 1) * (1 if feet > 0 else -1)
    path = [start]
    for step in range(1, abs(feet) // 5 + 1):
        x, y = start.x + round(across * step / longer), start.y + round(down * step / longer)
        last, ahead = path[-1], Space(x, y, start.side)
        corners = (last._replace(x=x), last._replace(y=y))
        if not is_free(scene, creature, ahead) or not all(map(scene.crowd.grid.fits, corners)):
            break
        path.append(ahead)
    return path
