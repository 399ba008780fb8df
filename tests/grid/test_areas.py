"""The squares that each shape catches. In a drawing, o marks them."""

from random import Random

import pytest

from rules.grid import Cover, Grid, Shape, Space, distance
from rules.refusals import Refusal
from tests.support.maps import places, scattered, scene

OPEN = Grid(("." * 30,) * 30)
CASTER = Space(14, 14)


def caught(drawing):
    rows = drawing.split()
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in "oT"}


@pytest.mark.parametrize(
    ("shape", "feet", "drawing"),
    [
        (Shape.CONE, 15, "...o. cooT. ...o."),
        (Shape.CONE, 15, "c.... .oo.. .oTo. ..oo. ....."),
        (Shape.LINE, 20, "...... coToo. ......"),
        (Shape.LINE, 20, "c..... .oo... ...oT. ......"),
        (Shape.CUBE, 15, "..... .ooo. cToo. .ooo. ....."),
        (Shape.CUBE, 10, ".... .... .oT. .oo. .c.."),
        (Shape.SPHERE, 5, "..... .ooo. .ocT. .ooo. ....."),
        (Shape.LINE, 30, "cTo#..."),
    ],
)
def test_an_area_from_a_caster(shape, feet, drawing):
    grid, at = scene(drawing.replace("o", ".").replace(" ", "\n"))
    assert grid.area_from(at["c"], shape, feet, at["T"])[1] == caught(drawing)


@pytest.mark.parametrize(("feet", "count"), [(5, 4), (10, 12), (20, 52), (30, 112)])
def test_a_sphere_catches_the_squares_whose_centres_it_holds(feet, count):
    assert len(OPEN.area(Shape.SPHERE, feet, (15, 15))) == count
    assert OPEN.area(Shape.CYLINDER, feet, (15, 15)) == OPEN.area(Shape.SPHERE, feet, (15, 15))


@pytest.mark.parametrize("toward", [None, (20, 15), (9, 9), (15, 3)])
@pytest.mark.parametrize("side", [1, 2, 3, 4])
def test_a_cube_keeps_its_size_and_touches_its_origin(side, toward):
    squares = OPEN.area(Shape.CUBE, 5 * side, (15, 15), toward)
    assert len(squares) == side * side
    assert squares & {(14, 14), (15, 14), (14, 15), (15, 15)}


@pytest.mark.parametrize(("width", "count"), [(5, 6), (10, 12)])
def test_a_line_keeps_its_width(width, count):
    assert len(OPEN.area_from(CASTER, Shape.LINE, 30, Space(20, 14), width)[1]) == count


@pytest.mark.parametrize("shape", Shape)
@pytest.mark.parametrize("side", [1, 2, 3])
def test_an_area_catches_any_target_within_its_length_and_never_its_caster(shape, side):
    caster = Space(14, 14, side)
    for target in places(OPEN):
        if 0 < distance(caster, target) <= 15:
            _, squares = OPEN.area_from(caster, shape, 15, target)
            assert target[:2] in squares, target
            assert all(0 < distance(caster, Space(*square)) <= 15 for square in squares)


@pytest.mark.parametrize("shape", [Shape.SPHERE, Shape.CUBE])
def test_an_area_at_a_target_in_sight_catches_it_and_nothing_with_total_cover(shape):
    random = Random(1)
    for _ in range(150):
        grid = scattered(random, 9, 9)
        caster, target = random.sample(places(grid), 2)
        origin, squares = grid.area_at(target, shape, random.choice((5, 10, 15)), caster)
        assert target[:2] in squares
        for square in squares:
            assert grid.fits(Space(*square))
            assert grid.area_cover(origin, Space(*square)) is not Cover.TOTAL


def test_an_area_at_a_target_starts_at_a_corner_that_the_caster_sees():
    grid, at = scene("c#.\n.#.\n..t")
    assert grid.area_at(at["t"], Shape.SPHERE, 5, at["c"])[0] == (2, 3)


def test_an_odd_cube_is_centred_on_its_target():
    _, squares = OPEN.area_at(Space(5, 5), Shape.CUBE, 15, CASTER)
    assert squares == {(x, y) for x in (4, 5, 6) for y in (4, 5, 6)}


def test_an_area_does_not_start_where_it_would_leak_between_touching_walls():
    grid, at = scene("..#..\n.c#..\n##...\n.....")
    for _, squares in (
        grid.area_from(at["c"], Shape.SPHERE, 10, Space(2, 2)),
        grid.area_at(at["c"], Shape.SPHERE, 10, Space(0, 0)),
    ):
        assert squares <= {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_a_vast_area_fills_the_map():
    assert len(OPEN.area(Shape.SPHERE, 10**30, (0, 0))) == 900


@pytest.mark.parametrize(
    ("shape", "feet", "toward"),
    [
        ("blob", 5, None),
        ("cube", 0, None),
        ("cube", 2.5, None),
        ("cone", 5, None),
        ("line", 5, (30, 0)),
    ],
)
def test_an_impossible_area_is_refused(shape, feet, toward):
    with pytest.raises(Refusal):
        OPEN.area(shape, feet, (1, 1), toward)
