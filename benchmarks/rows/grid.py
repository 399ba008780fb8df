"""A cover query beside shapely, and the board's picture."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random

import numpy as np
import shapely

from benchmarks.harness import Budget, Comparison, best_time
from bot.render.map import draw_map
from rules.grid import Cover, Grid, Space
from rules.views.types import CreatureView, Health, MapView, Status

QUERIES = 1000
CORNERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
SIXTEEN_LINES = np.array([(start, end) for start in CORNERS for end in CORNERS], float)


def cluttered(side: int, random: Random) -> tuple[Grid, list[Space]]:
    """A map and its open squares. No walls touch only at a corner, which shapely cannot seal."""
    walls: set[tuple[int, int]] = set()
    for y, x in product(range(side), repeat=2):
        pinches = any((x + dx, y - 1) in walls for dx in (-1, 1)) and (x, y - 1) not in walls
        if random.random() < 0.08 and not pinches:
            walls.add((x, y))
    rows = ("".join(".#"[(x, y) in walls] for x in range(side)) for y in range(side))
    floor = [Space(x, y) for y, x in product(range(side), repeat=2) if (x, y) not in walls]
    return Grid(tuple(rows)), floor


def prepared_walls(grid: Grid) -> shapely.Geometry:
    """The walls and the map's rim, shrunk a hair so that a line may graze them."""
    squares = product(range(-1, grid.width + 1), range(-1, grid.height + 1))
    boxes = [shapely.box(x, y, x + 1, y + 1) for x, y in squares if not grid.fits(Space(x, y))]
    walls = shapely.union_all(boxes).buffer(-1e-6, join_style="mitre")
    shapely.prepare(walls)
    return walls


def shapely_cover(walls: shapely.Geometry, a: Space, b: Space) -> int:
    lines = shapely.linestrings(SIXTEEN_LINES + np.array([a[:2], b[:2]]))
    blocked = shapely.intersects(walls, lines).reshape(4, 4).sum(axis=1).min()
    return (Cover.NONE, Cover.HALF, Cover.HALF, Cover.THREE_QUARTERS, Cover.TOTAL)[blocked]


def board() -> MapView:
    """Six characters and twenty orcs, so scattered that none of the map is cropped away."""
    random = Random(2)
    grid, floor = cluttered(30, random)
    spaces = [floor[0], floor[-1], *random.sample(floor[1:-1], 24)]
    tokens = []
    for number, space in enumerate(spaces):
        name, side = ("Hero", "party") if number < 6 else ("Orc", "foes")
        health = random.choice(list(Health)[:4])
        facts = (f"{name} {number + 1}", f"{name}s", side, None, health, (), Status.NONE)
        tokens.append(CreatureView(number, *facts, space))
    everything = (1 << 900) - 1
    return MapView(grid, everything, everything, tuple(tokens))


def rows() -> Iterator[Comparison | Budget]:
    random = Random(1)
    grid, floor = cluttered(50, random)
    walls, pairs = prepared_walls(grid), [random.sample(floor, 2) for _ in range(QUERIES)]

    def ours() -> list[int]:
        return [grid.cover(a, b) for a, b in pairs]

    def theirs() -> list[int]:
        return [shapely_cover(walls, a, b) for a, b in pairs]

    yield Comparison(
        "One cover query on a 50×50 map",
        ours,
        "shapely, prepared",
        theirs,
        lambda: ours() == theirs(),
        target=20,
        per=QUERIES,
    )
    yield Budget("The board's picture, 30×30", partial(best_time, partial(draw_map, board())), 0.1)
