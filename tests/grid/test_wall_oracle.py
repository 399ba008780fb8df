"""The kernels on random maps of thin walls and wall squares, against exact geometry."""

from itertools import product
from random import Random

import pytest

from rules.grid import Arrive, Cover, Crowd, Shape, Space
from tests.support.exact_walls import Exact
from tests.support.maps import partitioned, places, scattered

WIDTH, HEIGHT = 7, 6
SQUARES = [Space(x, y) for y, x in product(range(HEIGHT), range(WIDTH))]
pytestmark = pytest.mark.parametrize("seed", range(8))


def drawn(seed, width=WIDTH, height=HEIGHT):
    random = Random(seed)
    ground = scattered(random, width, height, random.choice([(1, 0, 0), (88, 12, 0)]))
    grid = partitioned(random, ground, random.choice((0.08, 0.2, 0.35)))
    return random, grid, places(grid) + places(grid, 2) + places(grid, 3)


def test_sight_cover_and_the_fog_of_war(seed):
    random, grid, spaces = drawn(seed)
    exact = Exact(grid)
    for viewer in random.sample(spaces, 2):
        for target in SQUARES + spaces[-3:]:
            cover = exact.cover(viewer, target)
            assert grid.cover(viewer, target) is cover, (viewer, target)
            assert grid.sees(viewer, target) == (cover is not Cover.TOTAL)
        seen = [exact.cover(viewer, square) is not Cover.TOTAL for square in SQUARES]
        assert grid.visible([viewer]) == sum(bit << place for place, bit in enumerate(seen))


def test_on_a_large_map_the_fog_lifts_from_just_what_is_seen_and_sight_is_mutual(seed):
    random, grid, spaces = drawn(seed, 23, 19)
    squares = [Space(x, y) for y, x in product(range(19), range(23))]
    for viewer in random.sample(spaces, 25):
        seen = [grid.sees(viewer, square) for square in squares]
        assert grid.visible([viewer]) == sum(bit << place for place, bit in enumerate(seen))
        assert viewer.side > 1 or seen == [grid.sees(square, viewer) for square in squares]


def test_an_area_catches_what_its_origin_has_a_line_to(seed):
    random, grid, spaces = drawn(seed)
    exact = Exact(grid)
    for _ in range(3):
        target, caster = random.sample(spaces, 2)
        origin, caught = grid.area_at(target, Shape.SPHERE, 100, caster)
        covers = {square: exact.cover_from((*origin, 0, 0)[:4], square) for square in places(grid)}
        assert caught == {each[:2] for each, cover in covers.items() if cover is not Cover.TOTAL}
        assert all(grid.area_cover(origin, each) is cover for each, cover in covers.items())


def test_no_line_leaves_a_closed_room(seed):
    """Whatever the rulings on corners, what cannot be walked to cannot be seen or caught."""
    random, grid, _ = drawn(seed, 12, 10)
    grid = partitioned(random, grid, 0.4)
    grid = grid.with_edges({edge: "#" for edge, mark in grid.partitions.items() if mark in "o="})
    exact, floor = Exact(grid), places(grid)
    for start in random.sample(floor, 6):
        room = [start]
        for here in room:
            around = (Space(here.x + i, here.y + j) for i, j in ((1, 0), (0, 1), (-1, 0), (0, -1)))
            room += [there for there in around if there not in room and exact.can_step(here, there)]
        assert {each for each in floor if grid.sees(start, each)} <= set(room)
        for shape in Shape:
            _, caught = grid.area_from(start, shape, 60, random.choice(floor))
            assert caught <= {each[:2] for each in room}
        assert grid.area_at(start, Shape.SPHERE, 60, floor[0])[1] <= {each[:2] for each in room}


def test_standing_and_stepping(seed):
    _, grid, spaces = drawn(seed)
    exact = Exact(grid)
    everywhere = [square._replace(side=side) for side in (1, 2, 3) for square in SQUARES]
    assert spaces == [space for space in everywhere if exact.can_step(space, space)]
    for here in spaces:
        alone = Crowd(grid)
        alone.put(0, here, team=0)
        for i, j in set(product((-1, 0, 1), repeat=2)) - {(0, 0)}:
            there = Space(here.x + i, here.y + j, here.side)
            allowed = exact.can_step(here, there)
            assert grid.can_step(here, there) == allowed
            if grid.contains(there):
                assert alone.route(0, Arrive(there), budget=5).arrives == allowed, (here, there)
