"""What each side has seen of the map, and of those on it (G2)."""

from functools import lru_cache

from rules.grid import Grid, Tile
from rules.grid.light import Lit
from rules.mechanics.scene import Scene
from rules.model import Actor, Rule


def everything(grid: Grid) -> int:
    return (1 << grid.width * grid.height) - 1


def sight(scene: Scene, side: str) -> Lit:
    """The squares that a side sees well, and all that it sees now, as bit y * width + x."""
    assert scene.grid is not None
    eyes = scene.knowledge.eyes(side)
    if not scene.rules.on(Rule.SIGHT):
        seen = everything(scene.grid)
    elif scene.lights.matter:
        return scene.lights.seen_by(eyes)
    else:
        seen = scene.grid.visible(c.space for c in eyes if c.space is not None)
    return Lit(seen, seen)


def visible(scene: Scene, side: str) -> int:
    return sight(scene, side).any


def explored(scene: Scene, side: str) -> int:
    return int(scene.fight.explored.get(side, "0"), 16) | visible(scene, side)


def remember(scene: Scene) -> None:
    """Note what the players' sides can see at this moment."""
    if scene.grid is None:
        return
    maps, met = dict(scene.fight.explored), dict(scene.fight.met)
    for side in sorted(scene.knowledge.player_sides):
        if scene.rules.on(Rule.SIGHT):
            maps[side] = f"{explored(scene, side):x}"
        before = met.get(side, frozenset())
        new = (c.id for c in scene if c.id not in before and scene.knowledge.side_knows(side, c))
        met[side] = before.union(new)
    scene.set(explored=maps, met=met)


@lru_cache(maxsize=32)  # Each attack of each order in a horde asks for the same one.
def masked(grid: Grid, known: int, unknown: Tile, door: Tile = Tile.DOOR) -> Grid:
    """The map with secret doors as wall, and one tile standing for all that is not known."""
    swaps = str.maketrans({Tile.SECRET_DOOR.value: Tile.WALL.value, Tile.DOOR.value: door.value})
    rows = []
    for y, row in enumerate(grid.rows):
        bits = known >> y * grid.width
        rows.append(
            "".join(t if bits >> x & 1 else unknown for x, t in enumerate(row.translate(swaps)))
        )
    edges = {edge: mark.translate(swaps) for edge, mark in grid.edges_beside(known).items()}
    return Grid(tuple(rows), scenery=grid.scenery).with_edges(edges)


def as_hoped(scene: Scene, actor: Actor, side: str, door: Tile = Tile.OPEN_DOOR) -> Grid:
    """The map at its most helpful: doors open, and floor wherever the member has not looked."""
    assert scene.grid is not None
    known = everything(scene.grid) if actor.gm else explored(scene, side)
    return masked(scene.grid, known, Tile.FLOOR, door)
