"""The GM changing the map, or where creatures stand on it."""

from itertools import product

from rules.engine.roster import standing_room
from rules.grid import Point, Space, Tile
from rules.mechanics import placement
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead
from rules.model import Actor, Kind
from rules.model.commands import EditMap, Place
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds import naming


def place(scene: Scene, actor: Actor, command: Place) -> None:
    first, *others = creatures = naming.find_each(scene, actor, command.who)
    square = naming.find_square(scene, command.at)
    for creature in others:  # a group gathers round the square, so none of them is in the way
        scene.change(creature.id, space=None)
    space = standing_room(scene, actor, command.at, first.sheet.size.squares, first.id)
    scene.change(first.id, space=space)
    for creature in others:
        spot = scene.crowd.free_spot(Space(*square, creature.sheet.size.squares))
        if spot is None:
            raise Refusal(f"The map has no room near {space.name} for {creature.name}.")
        scene.change(creature.id, space=spot)
    for creature in creatures:
        spot = scene[creature.id].space or space
        scene.tell(Kind.MOVE, f"{creature.name} is placed at {spot.name}.", creature.id)
        placement.arrived(scene, creature.id)


def edit_map(scene: Scene, actor: Actor, command: EditMap) -> None:
    squares = [point for part in command.squares.split(",") for point in _rectangle(scene, part)]
    grid = scene.crowd.grid.with_tiles(dict.fromkeys(squares, command.tile))
    for creature in scene:
        if creature.space is not None and not is_dead(creature) and not grid.fits(creature.space):
            raise Refusal(f"{creature.name} is standing there. Move it first with /map place.")
    scene.set(grid=grid)
    what = Tile(command.tile).name.lower().replace("_", " ")
    names = listed((Space(*square).name for square in dict.fromkeys(squares)), most=6)
    scene.whisper(Kind.REPLY, f"Now {what}: {names}.", actor.audience)


def _rectangle(scene: Scene, typed: str) -> list[Point]:
    corners = [naming.find_square(scene, c) for c in typed.replace("-", ":").split(":", 1)]
    xs, ys = zip(*corners, strict=True)
    return list(product(range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)))
