"""Universal VTT: walls that were drawn freely, with doors, lights and a picture."""

import io
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest
from PIL import Image

from bot.importers.maps import check_map_size, read_map
from rules.grid import Edge, Space
from rules.grid.light import Glow, Lamp, Light, Lighting
from rules.refusals import Refusal
from tests.support.exact_walls import touch
from tests.support.maps import plan
from tests.support.vtt import encoded, light, points, portal, two_rooms, vtt

HALVED = ":. .|. .\n:\n:. .{}. .\n:\n:. .|. ."


def grid_of(*walls, name="", **more):
    return read_map(vtt(*walls, **more), name).grid


def drawn(drawing):
    return plan(drawing)[0]


@pytest.mark.parametrize("seed", range(6))
def test_an_edge_is_a_wall_if_a_line_crosses_between_the_two_centres(seed):
    """Quarter squares, so that many lines end on such a segment or pass through a centre."""
    random, east, south = Random(seed), Fraction(1, 10**4), Fraction(1, 10**8)
    for _ in range(20):
        line = [(random.randint(-8, 28) / 4, random.randint(-8, 24) / 4) for _ in range(3)]
        exact = [tuple(map(Fraction, point)) for point in line]
        grid, crossed = grid_of(line, size=(5, 4)), set()
        for edge in filter(grid.has_edge, map(Edge._make, product(range(5), range(4), (0, 1)))):
            half = Fraction(1, 2)
            centres = [(x + half + east, y + half + south) for x, y, _ in edge.squares]
            if any(touch(*centres, *segment) for segment in pairwise(exact)):
                crossed.add(edge)
        assert grid.partitions.keys() == crossed, line


@pytest.mark.parametrize("x", [1.51, 1.8, 2, 2.5])
def test_a_wall_off_the_grid_moves_to_the_nearest_edge(x):
    assert grid_of([(x, -1), (x, 9)]) == drawn(HALVED.format("|"))


def test_a_wall_through_centres_is_whole_and_shuts_no_square_in():
    grid = grid_of([(0, 0), (3, 3)], size=(3, 3))
    assert grid == drawn(":. . .\n:-\n:.|. .\n:  -\n:. .|.")


def test_a_cropped_export_is_moved_by_its_origin_and_clipped():
    read = read_map(
        vtt(
            [(12, 0), (12, 21)],
            [(12, 22), (12, 90)],
            [(0, 0), (5, 5)],
            origin=(10, 20),
            portals=[portal((12, 21), (12, 22)), portal((1, 1), (2, 1))],
            lights=[light(13.5, 20.5), light(2, 2)],
        )
    )
    assert read.grid == drawn(HALVED.format("+"))
    assert read.lighting.lamps == (Lamp((3, 0), Glow(10, 10)),)
    assert not any("Left out" in note for note in read.notes)


def test_objects_block_as_walls_do():
    assert grid_of(objects_line_of_sight=[points((2, 0), (2, 3))]) == drawn(HALVED.format("|"))


@pytest.mark.parametrize(
    ("name", "mark", "said"),
    [("a.dd2vtt", "o", "windows"), ("a.df2vtt", "o", "windows"), ("A.UVTT", "/", "open doors")],
)
def test_what_a_portal_that_is_not_closed_is_depends_on_the_tool(name, mark, said):
    read = read_map(vtt([(2, 0), (2, 3)], portals=[portal((2, 1), (2, 2), False)]), name)
    assert read.grid == drawn(HALVED.format(mark))
    assert any(note.endswith(f"are {said}.") for note in read.notes)


def test_a_door_too_narrow_to_cross_between_centres_takes_the_nearest_wall_or_is_named():
    walls = [(2, 0), (2, 1.55)], [(2, 2.3), (2, 3)]
    read = read_map(vtt(*walls, portals=[portal((2, 1.55), (2, 2.3)), portal((0.6, 1), (0.9, 1))]))
    assert read.grid == drawn(HALVED.format("+"))
    assert any("Left out" in note and "A2" in note for note in read.notes)


def test_a_light_stays_on_its_side_of_a_wall_that_has_moved():
    read = read_map(vtt([(1.6, 0), (1.6, 3)], lights=[light(1.7, 1.5), light(1.55, 1.5)]))
    assert [lamp.square for lamp in read.lighting.lamps] == [(2, 1), (1, 1)]


@pytest.mark.parametrize(
    ("ambient", "level"),
    [
        ("ffffffff", Light.BRIGHT),
        ("ff708090", Light.DIM),
        ("#101020", Light.DARK),
        ("00000000", Light.BRIGHT),
        ("dusk", Light.BRIGHT),
    ],
)
def test_the_ambient_colour_sets_the_light(ambient, level):
    read = read_map(vtt(environment={"ambient_light": ambient}))
    assert read.lighting == Lighting.all(level)
    assert any("could not be read" in note for note in read.notes) == (ambient == "dusk")


@pytest.mark.parametrize(("kind", "prefix"), [("PNG", ""), ("WEBP", "data:image/webp;base64,")])
def test_the_picture_is_cut_to_whole_squares(kind, prefix):
    image = prefix + encoded(Image.new("RGB", (43, 26), "white"), kind).rstrip("=")
    read = read_map(vtt(size=(4.3, 2.6), image=image))
    assert (read.grid.width, read.grid.height) == (4, 3)
    assert Image.open(io.BytesIO(read.picture)).size == (40, 30)


def test_null_stands_for_nothing():
    nothing = dict.fromkeys(("portals", "lights", "environment", "image", "objects_line_of_sight"))
    assert read_map(vtt(**nothing)) == read_map(vtt())


def test_the_sides_come_in_among_the_rooms_and_not_in_the_rock_around_them():
    room = [(2, 3), (6, 3), (6, 5), (2, 5), (2, 3)]
    read = read_map(vtt(room, [(4, 3), (4, 5)], size=(9, 9), portals=[portal((4, 3), (4, 4))]))
    assert [Space(*square).name for square in read.entrances.values()] == ["C5", "F5"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    assert read_map(two_rooms().decode().encode(encoding)) == read_map(two_rooms())


REFUSED = {
    "101×3, and the limit is 100×100": lambda: vtt(size=(101, 3)),
    "size is 0×3": lambda: vtt(size=(0, 3)),
    "damaged at resolution map_size": lambda: vtt(resolution={}),
    "damaged at resolution: field required": lambda: b'{"line_of_sight": []}',
    "damaged at line_of_sight 1 2 x": lambda: vtt([(0, 0), ("west", 1)]),
    "damaged at line_of_sight 1 1 y.*100000": lambda: vtt([(0, 1e300), (1, 1)]),
    "damaged at portals 1 bounds": lambda: vtt(portals=[{"bounds": []}]),
    "damaged at lights 1 range": lambda: vtt(lights=[light(1, 1, -2)]),
    "100,001 points": lambda: vtt(line_of_sight=[[0] * 100_001]),
    "100,200 squares' length": lambda: vtt([(0, 0), (100, 100)] * 251, size=(100, 100)),
    "2,001 doors and windows": lambda: vtt(portals=[0] * 2001),
    "501 lights": lambda: vtt(lights=[0] * 501),
    "picture inside the map is damaged": lambda: vtt(image="bm90IGEgcGljdHVyZQ=="),
    "inside the map is damaged": lambda: vtt(image="é"),
    "25,000,000 pixels.*50 pixels a square": lambda: vtt(
        image=encoded(Image.new("1", (5001, 5000)))
    ),
    "not valid JSON": lambda: two_rooms()[:-40],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_malformed_or_oversized_map_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_map(REFUSED[cause]())


def test_a_file_too_big_for_discord_is_told_what_to_export():
    with pytest.raises(Refusal, match=r"10 MB.*50 pixels a square"):
        check_map_size(11 * 2**20, "Keep.DD2VTT")
