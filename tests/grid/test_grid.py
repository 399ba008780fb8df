"""Squares, distances, parsing, fog, and the refusal of whatever is not on the map."""

import pickle
from itertools import product
from random import Random

import pytest
from pydantic import TypeAdapter

from rules.grid import Cover, Grid, Shape, Space, distance, flanks, square
from rules.grid.presets import PRESETS
from rules.refusals import Refusal
from tests.support.maps import places, scattered, scene

ROOM = Grid.parse("....\n.#..\n....")
A1 = Space(0, 0)


def test_every_square_is_read_back_from_its_name():
    assert [Space(x, 9).name for x in (0, 25, 26, 99)] == ["A10", "Z10", "AA10", "CV10"]
    assert all(square(Space(x, x).name) == (x, x) for x in range(100))


@pytest.mark.parametrize("text", ["c4", " C4 ", "c 4", "C04", "Ｃ４"])
def test_a_square_is_read_however_it_is_typed(text):
    assert square(text) == (2, 3)


@pytest.mark.parametrize("text", ["", "C", "4", "4C", "orc1", "C4x", "C-4", "C" + "9" * 5000])
def test_other_words_are_not_squares(text):
    assert square(text) is None


def test_distance_is_between_the_nearest_squares():
    for x, y, a_side, b_side in product(range(9), range(9), (1, 3), (1, 2, 4)):
        a, b = Space(3, 3, a_side), Space(x, y, b_side)
        gaps = [
            sorted((abs(3 + ax - x - bx), abs(3 + ay - y - by)))
            for ax, ay, bx, by in product(
                range(a_side), range(a_side), range(b_side), range(b_side)
            )
        ]
        assert distance(a, b) == 5 * min(long for _, long in gaps)
        assert distance(a, b, True) == 5 * min(long + short // 2 for short, long in gaps)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n ", "empty"),
        ("...\n..\n...", "row 2 is 2 wide and row 1 is 3"),
        ("...\n\n...", "row 2 is 0 wide"),
        ("...\n.é.", "'é' at B2"),
        ("." * 101, "101 squares wide"),
        (".\n" * 101, "over 100 rows"),
        ("Notes\n" * 500, "'N' at A1"),
        (b"...", "is text"),
    ],
)
def test_a_bad_map_is_refused_with_the_place(text, cause):
    with pytest.raises(Refusal, match=cause):
        Grid.parse(text)


def test_blank_lines_indents_and_line_ends_make_no_difference():
    assert Grid.parse("\ufeff\r\n  ....  \r\n  .#..\r\n  ....\r\n\r\n") == ROOM


def test_a_grid_is_stored_without_what_is_worked_out():
    assert ROOM.sees(A1, Space(3, 2))
    adapter = TypeAdapter(Grid)
    assert adapter.dump_python(ROOM, mode="json") == {
        "rows": [*ROOM.rows],
        "edges": [],
        "scenery": [],
    }
    assert adapter.validate_python({"rows": ["....", ".#..", "...."]}) == ROOM
    for copy in (adapter.validate_json(adapter.dump_json(ROOM)), pickle.loads(pickle.dumps(ROOM))):
        assert copy == ROOM
        assert copy.cover(Space(0, 1), Space(2, 1)) is Cover.HALF


def test_changing_tiles_leaves_the_old_grid_alone():
    opened = ROOM.with_tiles({(1, 1): "/"})
    assert (opened.tile(1, 1), ROOM.tile(1, 1)) == ("/", "#")
    for changes in ({(4, 0): "#"}, {(-1, 0): "#"}, {(0, 0): "x"}, {(0, 0): "##"}):
        with pytest.raises(Refusal):
            ROOM.with_tiles(changes)


def test_a_space_fits_only_on_open_ground():
    assert [Grid.parse(tile).fits(A1) for tile in ".~/#+S="] == [True] * 3 + [False] * 4
    assert [space.name for space in places(ROOM, 2)] == ["C1", "C2"]


@pytest.mark.parametrize(
    "bad",
    [
        Space(4, 0),
        Space(0, -1),
        Space(3, 2, 2),
        Space(0, 0, 0),
        Space(255, 255, 255),
        Space(10**30, 0),
        Space(0.5, 0),
        Space("A", 1),
        (0, 0),
        None,
    ],
)
def test_a_space_that_is_not_on_the_map_is_refused_everywhere(bad):
    for question in (
        lambda: ROOM.sees(A1, bad),
        lambda: ROOM.cover(bad, A1),
        lambda: ROOM.cover(A1, Space(2, 0), [bad]),
        lambda: ROOM.cover_lines(A1, bad),
        lambda: ROOM.area_cover((0, 0), bad),
        lambda: ROOM.visible([bad]),
        lambda: ROOM.area_from(bad, Shape.CONE, 15, A1),
        lambda: ROOM.area_at(bad, Shape.SPHERE, 15, A1),
    ):
        with pytest.raises(Refusal):
            question()


def test_a_refusal_names_the_square_and_the_maps_extent():
    with pytest.raises(Refusal, match="Z9 is off the map, which runs from A1 to D3"):
        ROOM.sees(A1, Space(25, 8))


@pytest.mark.parametrize("origin", [(5, 0), (0, 4), (-1, 0), (0.5, 0), (1,), 2, None])
def test_an_origin_is_an_intersection_on_the_map(origin):
    with pytest.raises(Refusal, match="intersection"):
        ROOM.area_cover(origin, A1)


@pytest.mark.parametrize("bad", [Space(0, 0, 0), Space(-1, 0), Space(0.5, 0), (1, 1), None])
def test_flanking_refuses_what_is_not_a_space(bad):
    with pytest.raises(Refusal):
        flanks(A1, Space(1, 0), bad)


@pytest.mark.parametrize("walls", [2, 12, 30, 60])
def test_the_fog_lifts_from_exactly_the_squares_that_are_seen(walls):
    random = Random(walls)
    for size in [3, 6, 9, 14] * 10 + [100]:
        grid = scattered(random, size, random.randint(2, size), (100 - walls, walls, 0))
        squares = [Space(x, y) for y in range(grid.height) for x in range(grid.width)]
        for viewer in random.choices(squares + places(grid, 2), k=3):
            seen = sum(grid.sees(viewer, other) << bit for bit, other in enumerate(squares))
            assert grid.visible([viewer]) == seen, (grid.rows, viewer)


def test_a_side_sees_what_any_of_it_sees_and_the_near_walls():
    grid, at = scene("a.##.b")
    assert grid.visible([]) == 0
    assert grid.visible([at["a"]]) == 0b000111
    assert grid.visible(at.values()) == 0b111111


def test_the_dungeon_is_dark_and_keeps_its_foes_out_of_sight():
    preset = PRESETS["dungeon"]
    assert not preset.lighting.is_bright
    assert (preset.grid.fits(preset.party), preset.grid.fits(preset.foes)) == (True, True)
    assert not preset.grid.sees(preset.party, preset.foes)


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "dungeon"])
def test_a_ready_map_starts_the_sides_in_sight_and_out_of_reach(name):
    preset = PRESETS[name]
    assert preset.grid.fits(preset.party)
    assert preset.grid.fits(preset.foes)
    assert preset.grid.sees(preset.party, preset.foes)
    assert 30 < distance(preset.party, preset.foes) <= 60
