"""The GM changing the map, or where creatures stand on it."""

from itertools import product
from typing import NamedTuple

from rules.engine.entrances import standing_room
from rules.grid import Edge, Grid, Partition, Point, Space, Tile
from rules.grid.tiles import MAX_SIDE
from rules.mechanics import placement
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Actor, Kind, evolve
from rules.model.commands import EditMap, Place
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds import naming, waking

_MOST_SQUARES = 3 * MAX_SIDE**2  # blocks may overlap
_COMPASS = {"north": "top", "east": "right", "south": "bottom", "west": "left"}
_SIDE_NAMES = (*_COMPASS, "around", "inside")
_SIDES = {name: name for name in _SIDE_NAMES} | {
    word: name for name, plain in _COMPASS.items() for word in (name[0], plain)
}


class _Block(NamedTuple):
    xs: range
    ys: range
    side: str  # which of its edges are meant, or nothing for its squares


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
    if not scene.fight.begun:  # it had noticed someone only from where it was first put
        waking.lull(scene, (c for c in creatures if c.side not in scene.knowledge.player_sides))


def edit_map(scene: Scene, actor: Actor, command: EditMap) -> None:
    blocks, grid, mark = _blocks(scene, command.squares), scene.fight.grid, command.tile
    assert grid is not None
    squares = [square for xs, ys, side in blocks if not side for square in product(xs, ys)]
    edges = [edge for block in blocks if block.side for edge in _edges(grid, block)]
    if squares and mark == Partition.WINDOW:
        example = f"{Space(*squares[0]).name} east"
        raise Refusal(f"A window lies on an edge. Name a side, as in {example}.")
    if edges and mark == Tile.DIFFICULT:
        raise Refusal("Difficult ground fills whole squares. Leave out the side.")
    grid = grid.with_tiles(dict.fromkeys(squares, mark)).with_edges(dict.fromkeys(edges, mark))
    for creature in scene:
        if creature.space is not None and not is_dead(creature) and not grid.fits(creature.space):
            raise Refusal(f"{creature.name} is standing there. Move it first with /map place.")
    scene.set(grid=grid)
    for wall in scene.walls:  # this is how one is breached
        scene.put_casting(evolve(wall, squares=wall.squares.difference(squares)))
    if squares:
        _confirm(scene, actor, Tile(mark), [Space(*square).name for square in squares])
    if edges:
        _confirm(scene, actor, Partition(mark), [edge.name for edge in edges])


def _confirm(scene: Scene, actor: Actor, kind: Tile | Partition, places: list[str]) -> None:
    what, names = kind.name.lower().replace("_", " "), listed(dict.fromkeys(places), most=6)
    scene.whisper(Kind.REPLY, f"Now {what}: {names}.", actor.audience)


def squares_in(scene: Scene, typed: str) -> list[Point]:
    """A square, a block such as C4:F6, or a comma list of either."""
    blocks = _blocks(scene, typed)
    if any(block.side for block in blocks):
        raise Refusal("That takes whole squares. Leave out the side.")
    return [square for xs, ys, _ in blocks for square in product(xs, ys)]


def _blocks(scene: Scene, typed: str) -> list[_Block]:
    blocks = [_block(scene, part) for part in typed.strip(", ").split(",")]
    if (count := sum(len(xs) * len(ys) for xs, ys, _ in blocks)) > _MOST_SQUARES:
        raise Refusal(f"Those blocks add up to {count:,} squares. Use at most {_MOST_SQUARES:,}.")
    return blocks


def _block(scene: Scene, typed: str) -> _Block:
    *place, last = typed.split() or [""]
    side = _SIDES.get(last.lower(), "") if place else ""
    if place and place[-1][-1].isdigit() and not side and last.isalpha():
        raise Refusal(f"Only a side may follow the squares: {', '.join(_SIDE_NAMES)}.")
    ends = (" ".join(place) if side else typed).replace("-", ":").split(":", 1)
    xs, ys = zip(*(naming.find_square(scene, end) for end in ends), strict=True)
    return _Block(range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1), side)


def _edges(grid: Grid, block: _Block) -> list[Edge]:
    xs, ys, side = block
    rim = {
        "north": [Edge(x, ys.start, False) for x in xs],
        "east": [Edge(xs.stop, y, True) for y in ys],
        "south": [Edge(x, ys.stop, False) for x in xs],
        "west": [Edge(xs.start, y, True) for y in ys],
    }
    if side == "inside":
        named = [Edge(x, y, True) for y in ys for x in xs[1:]]
        named += [Edge(x, y, False) for y in ys[1:] for x in xs]
    else:
        named = [edge for name in rim if side in (name, "around") for edge in rim[name]]
    if not (edges := list(filter(grid.has_edge, named))):
        why = "One square has no edge inside it" if side == "inside" else "That is the map's rim"
        raise Refusal(f"{why}. A thin wall lies between two squares.")
    return edges
