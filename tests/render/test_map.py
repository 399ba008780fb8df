"""The map's picture: what it shows, what it hides, and what cannot break it."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.importers.maps.backdrop import read_backdrop
from bot.render.map import draw_map, palette
from bot.render.map.frame import frame_of
from bot.render.map.terrain import draw_terrain, flat_terrain
from bot.render.map.text import drawable
from bot.render.map.tokens import Cast, sprite
from bot.render.png import png_of
from rules.grid import Grid, Space, Tile
from rules.grid.presets import PRESETS
from rules.model import AreaMark, AttackMark, PathMark
from rules.views.types import CoverLines, CreatureView, Health, MapView, Status
from tests.support.maps import places, scattered

ROOM = Grid(("." * 6,) * 4)
A1, C2, F4 = Space(0, 0), Space(2, 1), Space(5, 3)


def token(name="Ana", space=C2, number=1, **facts):
    plain = CreatureView(number, name, name, "party", None, Health.HEALTHY, (), Status.NONE, space)
    return replace(plain, **facts)


def view(*tokens, grid=ROOM, **more):
    everything = (1 << grid.width * grid.height) - 1
    return replace(MapView(grid, everything, everything, tokens), **more)


def picture(shown, backdrop=None):
    return Image.open(io.BytesIO(draw_map(shown, backdrop)))


def plain_backdrop(colour):
    file = io.BytesIO()
    Image.new("RGB", (60, 40), colour).save(file, "PNG")
    return read_backdrop(file.getvalue())


def assert_told_apart_in_grey(views):
    """Each pair differs starkly in at least a few hundred pixels, in the map and not its key."""
    maps = [picture(shown).convert("L").crop((0, 0, 800, 580)) for shown in views]
    for (i, one), (j, other) in combinations(enumerate(maps), 2):
        assert sum(ImageChops.difference(one, other).histogram()[50:]) > 100, (i, j)


def test_every_tile_is_told_apart_without_colour():
    assert_told_apart_in_grey([view(grid=ROOM.with_tiles({(2, 1): tile})) for tile in Tile])


def test_health_sides_size_and_conditions_are_told_apart_without_colour():
    tokens = [token(health=health) for health in Health]
    tokens += [token(side=side) for side in ("foes", "wolves")]
    tokens += [token(conditions=(name,)) for name in ("prone", "hidden")]
    assert_told_apart_in_grey([view(one) for one in (*tokens, token(space=Space(2, 1, 2)))])


def test_marks_and_areas_are_told_apart_without_colour():
    area = AreaMark(frozenset({(1, 1), (2, 1), (1, 2), (2, 2)}), "Web")
    marks = [AttackMark(A1, F4, True), AttackMark(A1, F4, False), PathMark(((0, 0), (1, 1))), area]
    assert_told_apart_in_grey([view(), view(zones=(area,)), *(view(marks=(m,)) for m in marks)])


def test_cover_and_flanking_lines_are_told_apart_without_colour():
    asked = CoverLines(A1, F4, (), None)
    covers = [None, asked, replace(asked, enemies=(Space(2, 1, 2),)), replace(asked, partner=C2)]
    assert_told_apart_in_grey([view(cover=cover) for cover in covers])


def test_seen_remembered_and_unexplored_squares_are_told_apart():
    seen = view()
    dark = seen.visible & ~(1 << 8)
    assert_told_apart_in_grey([seen, view(visible=dark), view(visible=dark, explored=dark)])


def test_nothing_unexplored_shows_even_at_its_edge():
    grid = Grid.parse("..#...\n..+...\n..#...\n..#...")
    known = grid.visible([A1])
    beyond = grid.with_tiles({(3, 0): "#", (3, 1): "#", (4, 2): "~"})
    web = AreaMark(frozenset({(4, 1)}), "Web")
    one = view(token(space=A1), grid=grid, visible=known, explored=known)
    assert draw_map(one) == draw_map(replace(one, grid=beyond, zones=(web,)))


def test_a_backdrop_shows_under_the_grid_and_never_through_the_fog():
    red, green = plain_backdrop("red"), plain_backdrop("green")
    assert picture(view(), red).getpixel((350, 240)) == pytest.approx((250, 35, 35), abs=8)
    fogged = view(visible=0, explored=0)
    assert draw_map(fogged, red) == draw_map(fogged, green)


def test_a_large_map_is_cropped_to_the_action_unless_all_is_asked_for():
    grid = Grid(("." * 100,) * 100)
    shown = view(
        token(space=Space(60, 97)),
        token(space=Space(75, 90, 2)),
        token(space=A1, health=Health.DEAD),
        grid=grid,
        marks=(PathMark(((55, 97), (60, 97))),),
    )
    cropped, whole = frame_of(shown, whole=False), frame_of(shown, whole=True)
    assert (cropped.columns, cropped.rows) == (range(54, 78), range(89, 99)), "a round, closely"
    board = frame_of(replace(shown, marks=()), whole=False)
    assert (board.columns, board.rows) == (range(57, 80), range(87, 100))
    assert (whole.columns, whole.rows) == (range(100), range(100))


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Bjo\u0308rn  Þór", "Björn Þór"),
        ("Мира Ἑλένη Nguyễn", "Мира Ἑλένη Nguyễn"),
        ("李雷", "LiLei"),
        ("Ana 🐉\n\u202e", "Ana"),
        ("🐉", "dragon"),
        ("\u200b", "?"),
    ],
)
def test_names_are_drawn_in_letters_that_the_font_has(name, drawn):
    assert drawable(name) == drawn


def labels(names):
    tokens = [token(name, number=number) for number, name in enumerate(names)]
    cast = Cast(tokens)
    return [cast.look(one).label for one in tokens]


def test_tokens_get_short_names():
    names = [
        "Goblin 2",
        "Goblin 12",
        "Ghoul 2",
        "Dire Wolf",
        "Miranda",
        "Mirabel",
        "Adult Red Dragon",
    ]
    assert labels(names) == ["G2", "G12", "Gh2", "Wolf", "Mir", "Mia", "ARD"]


def test_no_two_tokens_share_a_short_name():
    names = ["A", "a.", "A!", "A?", "A1", "A 1", "A-1", "A 11", "A1 1", "12", "1 2", "?", "!", "A2"]
    assert len(set(labels(names))) == len(names)


@pytest.mark.parametrize(("width", "height"), [(1, 1), (100, 1), (2, 60), (25, 25), (100, 100)])
def test_any_fight_is_drawn_small_enough_to_send(width, height):
    random = Random(width)
    grid = scattered(random, width, height, (90, 5, 5))
    spots = places(grid) + places(grid, 4)
    names = ["", "Orc 7", "W" * 100, "مريم", "é\u0301" * 30, "**@everyone**", "\ud800"]
    tokens = [
        token(
            random.choice(names),
            random.choice([*spots[:: len(spots) // 300 + 1], None]),
            number,
            side=random.choice("abcdefg"),
            health=random.choice(list(Health)),
            conditions=tuple(random.sample(names, random.randrange(3))),
        )
        for number in range(min(300, 3 * width * height))
    ]
    a, b = random.choices(spots, k=2)
    marks = (AttackMark(a, b, True), AttackMark(a, a, False), PathMark(()), PathMark((a[:2],) * 2))
    zones = (AreaMark(frozenset(), ""), AreaMark(frozenset({a[:2]}), "W" * 100))
    shown = view(*tokens, grid=grid, marks=marks, zones=zones)
    for variant in (shown, replace(shown, cover=CoverLines(a, b, (), a))):
        png = draw_map(variant)
        assert max(Image.open(io.BytesIO(png)).size) < 4096
        assert len(png) < 2_000_000


def test_the_same_view_gives_the_same_bytes_in_any_thread():
    views = [view(token(f"Orc {n}", conditions=("prone",))) for n in range(4)] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw_map, views)) == [draw_map(shown) for shown in views]


def test_the_largest_map_on_the_grainiest_backdrop_fits_in_an_upload():
    file = io.BytesIO()
    Image.frombytes("RGB", (1500, 1500), Random(1).randbytes(3 * 1500**2)).save(file, "PNG")
    largest = view(token(), grid=Grid(("." * 100,) * 100))
    assert len(draw_map(largest, read_backdrop(file.getvalue()), whole=True)) < 10 * 2**20


def test_a_drawing_keeps_its_colours_in_a_palette():
    shown = picture(view(token()))
    assert shown.mode == "P"
    used = {colour for _, colour in shown.convert("RGB").getcolors()}
    assert {palette.PAGE, palette.FLOOR, palette.FLOOR_SHADE, palette.HEALTH[-1]} <= used
    assert picture(view(token()), plain_backdrop("red")).mode == "RGB"


@pytest.mark.parametrize("preset", PRESETS)
def test_the_fixed_palette_has_the_colours_of_all_ground_seen_or_remembered(preset):
    seen = view(grid=PRESETS[preset].grid)
    for shown in (seen, replace(seen, visible=0)):
        frame = frame_of(shown, whole=True)
        flat = flat_terrain(shown, frame).convert("RGB")
        errors = ImageChops.difference(flat, draw_terrain(shown, frame, None)).convert("L")
        assert sum(errors.histogram()[8:]) < 0.02 * flat.width * flat.height


def test_ground_that_is_kept_shows_nothing_of_an_earlier_picture():
    before = draw_map(view())
    draw_map(view(token()))
    assert draw_map(view()) == before


@pytest.mark.parametrize("mode", ["P", "RGB"])
def test_the_png_holds_the_pixels_that_were_drawn(mode):
    drawn = Image.frombytes("RGB", (37, 21), Random(1).randbytes(37 * 21 * 3)).convert(mode)
    read = Image.open(io.BytesIO(png_of(drawn)))
    assert read.convert("RGB").tobytes() == drawn.convert("RGB").tobytes()
    Image.open(io.BytesIO(png_of(drawn))).verify()


def colour_at(grid, x, y):
    shown = view(grid=grid)
    frame = frame_of(shown, whole=True)
    square = draw_terrain(shown, frame, None).crop(
        (*frame.corner(x, y), *frame.corner(x + 1, y + 1))
    )
    return square.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))


def test_a_forest_is_green_with_a_road_and_a_changed_square_loses_its_scenery():
    forest = PRESETS["forest"].grid
    tree, bush, road = (colour_at(forest, *square) for square in ((1, 0), (0, 0), (0, 6)))
    assert [max(each) for each in (tree, bush, road)] == [tree[1], bush[1], road[0]]
    assert sum(tree) < sum(bush) < sum(road)
    felled = forest.with_tiles({(1, 0): Tile.FLOOR})
    assert colour_at(felled, 1, 0) == colour_at(replace(felled, scenery=()), 1, 0)


def test_a_rider_covers_none_of_its_mounts_name():
    saddle = Space(1, 1, 2)
    cast = Cast([token("Steed", saddle), token("Ana", saddle, 2, mount="Steed")])
    (_, mount), (_, rider) = cast.stacked(cast.creatures)
    named, blank = (sprite(look, 128).convert("RGB") for look in (mount, mount._replace(label=" ")))
    assert ImageChops.difference(named, blank).getbbox()[1] >= sprite(rider, 128).getbbox()[3]
