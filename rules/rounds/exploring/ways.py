"""Where there is to go, by what a side knows of the map and nothing else."""

from collections import deque
from itertools import product
from math import atan2, pi
from typing import NamedTuple

from rules.grid import Grid, Point, Space, Tile, distance, doors
from rules.grid.space import FEET_PER_SQUARE
from rules.mechanics.scene import Scene
from rules.model import Creature
from rules.rounds import fog

COMPASS = ("east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast")
_STRAIGHT = ((0, -1), (1, 0), (0, 1), (-1, 0))
_AROUND = (*_STRAIGHT, (1, -1), (1, 1), (-1, 1), (-1, -1))
_SAME_WAY = 20  # feet: unexplored ground this near to another way is part of it


class Way(NamedTuple):
    square: Space
    feet: int
    bearing: str
    door: doors.Door | None = None  # otherwise it is where the known ground ends


def bearing(start: Space, end: Space) -> str:
    return COMPASS[round(atan2(end.y - start.y, end.x - start.x) / (pi / 4)) % len(COMPASS)]


def ways(scene: Scene, me: Creature) -> list[Way]:
    """Closed doors and unexplored ground, nearest first."""
    assert scene.grid is not None
    assert me.space is not None
    known, here = fog.explored(scene, me.side), Space(*me.space[:2])
    shut = fog.masked(scene.grid, known, Tile.WALL)
    hoped = fog.masked(scene.grid, known, Tile.FLOOR)
    walks = _walks(fog.masked(scene.grid, known, Tile.WALL, Tile.OPEN_DOOR), here)
    found: list[Way] = []
    for door in doors.closed(shut):
        spanned = any(way.door and door.squares[0] in doors.span(shut, way.door) for way in found)
        if (near := [walks[s[:2]] for s in door.squares if s[:2] in walks]) and not spanned:
            square = door.beyond(here)
            found.append(Way(square, min(near), bearing(here, square), door))

    def leads_on(square: Space) -> bool:
        beside = ((square.x + across, square.y + down) for across, down in _STRAIGHT)
        return any(hoped.can_step(square, Space(*s)) for s in beside if s not in walks)

    open_ends: list[Space] = []
    for point, feet in walks.items():
        square = Space(*point)
        if square == here or not (leads_on(square) and shut.fits(square)):
            continue
        if all(distance(square, s) > _SAME_WAY or not shut.sees(square, s) for s in open_ends):
            open_ends.append(square)
            found.append(Way(square, feet, bearing(here, square)))
    return sorted(found, key=lambda way: (way.feet, way.square))


def toward(scene: Scene, me: Creature, heading: str, doors_only: bool = False) -> Way | None:
    """The nearest way that lies in that direction or, with none, as far as the ground goes."""
    assert scene.grid is not None
    assert me.space is not None
    here, aim = Space(*me.space[:2]), COMPASS.index(heading)

    def is_off(name: str) -> int:
        return min((COMPASS.index(name) - aim) % 8, (aim - COMPASS.index(name)) % 8)

    fitting = [w for w in ways(scene, me) if is_off(w.bearing) <= 1 and (w.door or not doors_only)]
    if fitting or doors_only:
        return min(fitting, key=lambda way: way.feet * (1 + is_off(way.bearing)), default=None)
    known = fog.masked(scene.grid, fog.explored(scene, me.side), Tile.WALL, Tile.OPEN_DOOR)
    across, down = _AROUND[(1, 5, 2, 6, 3, 7, 0, 4)[aim]]
    gains = {
        point: 2 * ((point[0] - here.x) * across + (point[1] - here.y) * down) * FEET_PER_SQUARE
        - feet
        for point, feet in _walks(known, here).items()
    }
    best = Space(*max(gains, key=gains.__getitem__))
    return Way(best, distance(here, best), heading) if best != here else None


def _walks(grid: Grid, start: Space) -> dict[Point, int]:
    """The feet to each square that can be reached, nearest first."""
    feet, waiting = {start[:2]: 0}, deque([start[:2]])
    squares = product(range(grid.width), range(grid.height))
    ground = {square for square in squares if grid.fits(Space(*square))}
    while waiting:
        x, y = here = waiting.popleft()
        for across, down in _AROUND:
            there = x + across, y + down
            if there in feet or not ground.issuperset((there, (x + across, y), (x, y + down))):
                continue
            if not grid.crosses(Space(*here), Space(*there)):
                feet[there] = feet[here] + FEET_PER_SQUARE
                waiting.append(there)
    return feet
