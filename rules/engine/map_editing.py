"""The GM changing the map, or where creatures stand on it."""

from rules.engine.entrances import standing_room
from rules.grid import Point, Space, Tile
from rules.grid.tiles import MAX_SIDE
from rules.mechanics import placement
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Actor, Kind, evolve
from rules.model.commands import EditMap, Place
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds import naming

_MOST_SQUARES = 3 * MAX_SIDE**2  # blocks may overlap


def place(scene: Scene, actor: Actor, command: Place) -> None:
    first, *others = creatures = naming.find_each(scene, actor, command.who)
    square = naming.find_square(scene, command.at)
    for creature in others:  # a group gathers round the square, so none of them is in the way
        scene.change(creature.id, space=None)
    space = standing_room(scene, actor, command.at, first.sheet.size.squares, first.id)
    scene.change(first.id, space=space)
    for creature in others:
        spot = placement.room_for(scene, creature, square, by_gm=True)
        if spot is None:
            raise Refusal(f"The map has no room near {space.name} for {creature.name}.")
        scene.change(creature.id, space=spot)
    for creature in others:
        placement.make_way(scene, scene[creature.id])
    for creature in creatures:
        spot = scene[creature.id].space or space
        scene.tell(Kind.MOVE, f"{creature.name} is placed at {spot.name}.", creature.id)
        placement.arrived(scene, creature.id)


def edit_map(scene: Scene, actor: Actor, command: EditMap) -> None:
    squares = squares_in(scene, command.squares)
    assert scene.fight.grid is not None
    grid = scene.fight.grid.with_tiles(dict.fromkeys(squares, command.tile))
    for creature in scene:
        if creature.space is not None and not is_dead(creature) and not grid.fits(creature.space):
            raise Refusal(f"{creature.name} is standing there. Move it first with /map place.")
    scene.set(grid=grid)
    for wall in scene.walls:  # this is how one is breached
        scene.put_casting(evolve(wall, squares=wall.squares.difference(squares)))
    what = Tile(command.tile).name.lower().replace("_", " ")
    names = listed((Space(*square).name for square in dict.fromkeys(squares)), most=6)
    scene.whisper(Kind.REPLY, f"Now {what}: {names}.", actor.audience)


def squares_in(scene: Scene, typed: str) -> list[Point]:
    """A square, a block such as C4:F6, or a comma list of either."""
    blocks = [_rectangle(scene, part) for part in typed.split(",")]
    if (count := sum(len(xs) * len(ys) for xs, ys in blocks)) > _MOST_SQUARES:
        raise Refusal(f"Those blocks add up to {count:,} squares. Use at most {_MOST_SQUARES:,}.")
    return [(x, y) for xs, ys in blocks for x in xs for y in ys]


def _rectangle(scene: Scene, typed: str) -> tuple[range, range]:
    corners = [naming.find_square(scene, c) for c in typed.replace("-", ":").split(":", 1)]
    xs, ys = zip(*corners, strict=True)
    return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
