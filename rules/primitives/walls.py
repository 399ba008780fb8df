"""A spell's area that no creature can enter."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.grid import Grid, Partition, Point, Space, Tile, distance, squares_of
from rules.mechanics.areas import overlaps
from rules.mechanics.castings import casting_behind
from rules.mechanics.placement import arrived, set_engaged, settle
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Creature, Kind
from rules.names import listed
from rules.primitives.areas import Zone
from rules.refusals import Refusal
from rules.terms import Wall

_NEIGHBOURS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


class Barrier(Zone):
    """On a map, the rim of its area. Without one, it parts its targets from everyone else."""

    def vet(self, scene: Scene, use: Use) -> None:
        if not (use.targets or use.square):
            where = "a square or a creature" if scene.grid else "those whom it shuts off"
            raise Refusal(f"{use.action.name} needs a target: {where}.")

    def begin(self, scene: Scene, use: Use) -> None:
        raise_wall(scene, use, self.zone.wall, self.strike)

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        """Without a map, one that teleports to a creature is on that side from then on."""
        if mover.engaged and (casting := casting_behind(scene, me, self.name)):
            behind = set(casting.subjects) - {mover.id}
            behind |= {mover.id} if behind & mover.engaged else set()
            scene.put_casting(replace(casting, subjects=tuple(scene.in_order(behind))))


def raise_wall(
    scene: Scene, use: Use, kind: Wall | None, strike: Callable[[Scene, Use, Sequence[int]], None]
) -> None:
    """On the squares of the use, for its casting. `strike` is for those in its way."""
    squares = _rim(scene.grid, use.squares) if scene.grid else frozenset()
    cut = [c for c in scene if c.space and overlaps(c.space, squares) and not is_dead(c)]
    parted = () if scene.grid else use.targets
    if squares:
        ends = (Space(*end(squares)).name for end in (min, max))
        scene.tell(Kind.SPELL, f"{use.title} rises from {' to '.join(ends)}.", use.actor)
    elif scene.grid:
        scene.tell(Kind.MISS, f"There is no room there for {use.title}.", use.actor)
    strike(scene, use, [c.id for c in cut] or parted)
    if (casting := scene.castings.get(use.casting or 0)) is None:
        return
    scene.put_casting(replace(casting, squares=squares, subjects=parted, wall=kind))
    for creature in cut:
        _put_aside(scene, use, scene[creature.id])
    for key in parted:
        set_engaged(scene, key, scene[key].engaged.intersection(parted))
    if seen := [scene[key] for key in parted if scene.knowledge.is_public(scene[key])]:
        names = listed((creature.name for creature in seen), most=8)
        scene.tell(Kind.SPELL, f"{use.title} shuts {names} off.", *(c.id for c in seen))


def _rim(grid: Grid, area: frozenset[Point]) -> frozenset[Point]:
    """The squares from which the area could be left, were every door open."""
    ways = (edge for edge, mark in grid.partitions.items() if mark != Partition.WALL)
    walls = grid.with_edges(dict.fromkeys(ways, Partition.CLEAR))

    def leads_out(here: Space, x: int, y: int) -> bool:
        if (x, y) in area or not grid.contains(Space(x, y)):
            return False
        return grid.tile(x, y) != Tile.WALL and not walls.crosses(here, Space(x, y))

    return frozenset(
        (x, y) for x, y in area if any(leads_out(Space(x, y), x + i, y + j) for i, j in _NEIGHBOURS)
    )


def _put_aside(scene: Scene, use: Use, creature: Creature) -> None:
    """A friend goes to the caster's side of the wall, and an enemy to the other."""
    caster, grid, here = scene[use.actor], scene.crowd.grid, creature.space
    if here is None or caster.space is None or is_dead(creature):
        return
    (x, y, _), steps = caster.space, range(-here.side, here.side + 1)
    spots = (Space(here.x + i, here.y + j, here.side) for i in steps for j in steps)
    away = 1 if creature.side == caster.side else -1

    def rank(spot: Space) -> tuple[int, int]:
        aside = (spot.x - here.x) ** 2 + (spot.y - here.y) ** 2
        return away * distance(Space(x, y), spot), aside

    near = (spot for spot in spots if grid.fits(spot) and not grid.crosses(here, spot))
    spot = min(near, key=rank, default=here)
    if settle(scene, creature.id, spot[:2]):
        spot = scene[creature.id].space or spot
        scene.tell(Kind.MOVE, f"{creature.name} is pushed aside to {spot.name}.", creature.id)
        arrived(scene, creature.id)
    elif casting := scene.castings.get(use.casting or 0):  # there is no room, so it leaves a gap
        scene.put_casting(replace(casting, squares=casting.squares.difference(squares_of(here))))
