"""Text, donjon and Watabou maps, and the GM's own picture."""

import io
import json

import pytest
from PIL import Image

from bot.importers.maps import read_map
from bot.importers.maps.backdrop import read_backdrop
from rules.refusals import Refusal

TEXT = "...#\n.~.+\n#...\n"
DONJON = "\t\t\t\t\n\tF\tDL\tSU\t\n\tDST\t\tDPB\t\n\tSDD\tF\tF\t\n\t\t\t\t\n"
DONJON_ROWS = ("#####", "#.+.#", "#S#=#", "#...#", "#####")


def spots(*squares, **more):
    return [{"x": x, "y": y, **more} for x, y in squares]


def watabou(*rects, **more):
    rooms = [dict(zip(("x", "y", "w", "h", "rotunda"), rect, strict=False)) for rect in rects]
    return json.dumps({"version": "1.2", "title": "Forêt", "rects": rooms, **more}, indent=1)


WATABOU = watabou(
    (-3, -1, 3, 3),
    *((0, y, 1, 1) for y in (-1, 0, 1)),
    (1, -1, 1, 3),
    (-2, 2, 1, 1),
    doors=spots((0, -1), type=1) + spots((0, 0), type=4) + spots((0, 1), type=6)
    + spots((-2, 2), type=3),
    water=spots((-4, 0), (-3, 0), (0, 0), (50, 900)),
)  # fmt: skip
WATABOU_ROWS = ("#######", "#...+.#", "#~..=.#", "#...S.#", "##.####", "#######")


def read(text):
    return read_map(text.encode()).grid.rows


@pytest.mark.parametrize(
    ("text", "rows"), [(TEXT, tuple(TEXT.split())), (DONJON, DONJON_ROWS), (WATABOU, WATABOU_ROWS)]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "  \n"])
def test_a_map_reads_the_same_however_it_was_saved(text, rows, encoding, line_end):
    assert read_map(text.replace("\n", line_end).encode(encoding)).grid.rows == rows


@pytest.mark.parametrize("text", [f"```text\n{TEXT}```\n", TEXT.replace("...", "…"), TEXT + "\n\n"])
def test_a_text_map_survives_a_chat_and_autocorrect(text):
    assert read(text) == read(TEXT)


@pytest.mark.parametrize(
    "text", [DONJON.replace("\t", ","), DONJON.replace("F", '"F"'), DONJON[:-1], DONJON + "\n\n"]
)
def test_a_donjon_map_survives_a_spreadsheet(text):
    assert read(text) == DONJON_ROWS


def test_blank_lines_among_a_donjon_maps_rows_are_not_rock():
    assert read(DONJON.replace("\n", "\n \n")) == DONJON_ROWS


@pytest.mark.parametrize("text", [DONJON, WATABOU], ids=["donjon", "watabou"])
def test_a_code_fence_changes_nothing(text):
    assert read(f"```\n{text}\n```\n") == read(text)


def test_a_donjon_map_keeps_its_squares_when_an_editor_trims_its_tabs():
    trimmed = "\n".join(line.rstrip() for line in DONJON.split("\n"))
    assert read(trimmed) == tuple(row[:4] for row in DONJON_ROWS[:4])


def test_a_rotunda_is_round():
    assert read(watabou((0, 0, 5, 5, True)))[1:4] == ("##...##", "#.....#", "#.....#")


def test_columns_never_close_a_way_or_join_into_a_wall():
    hall = watabou((0, 0, 7, 3), columns=spots(*((x, 1) for x in range(1, 6))))
    assert read(hall)[2] == "#.#.#.#.#"
    assert read(watabou((0, 0, 3, 1), columns=spots((1, 0))))[1] == "#...#"


def test_a_dungeon_as_large_as_the_limit_does_without_its_rim():
    assert read(watabou((-50, 0, 100, 1))) == ("#" * 100, "." * 100, "#" * 100)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("###\n###", "no floor"),
        ("Dear players,", "'D' at A1"),
        ("...\n..", "ragged"),
        ("F\tF\nF\tXX", "'XX' at B2"),
        ("F\t" * 101, "100 columns"),
        ("F\tF\n" * 101, "over 100 rows"),
        ('{"squares": []}', "not a map"),
        ("[1]", "not a map"),
        (WATABOU[:-30], "not valid JSON"),
        (watabou(), "damaged at rects"),
        (watabou((0, 0, 1, 1), (0, "north", 1, 1)), "rects 2 y"),
        (watabou((0, 0, 0, 1)), "rects 1 w"),
        (watabou((0, 0, 1, 1), (0, 999_999, 1, 1)), "1,000,000 squares tall"),
        (watabou(*[(0, 0, 100, 100)] * 5), "on top of each other"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_map_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def stored(data):
    return Image.open(io.BytesIO(read_backdrop(data)))


@pytest.mark.parametrize(
    ("mode", "grey", "kind"),
    [
        *(("RGB", (128,) * 3, kind) for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP")),
        ("L", 128, "PNG"),
        ("I;16", 128 * 257, "PNG"),
        ("CMYK", (0, 0, 0, 127), "JPEG"),
        ("RGBA", (0, 0, 0, 127), "PNG"),
    ],
)
def test_a_backdrop_keeps_its_colour_and_is_bounded(mode, grey, kind):
    picture = stored(saved(Image.new(mode, (4096, 64), grey), kind))
    assert picture.size == (2048, 32)
    assert picture.getpixel((9, 9)) == pytest.approx((128, 128, 128), abs=3)


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112] = 6  # the orientation of a phone held upright
    picture = stored(saved(Image.new("RGB", (40, 20)), "JPEG", exif=exif))
    assert (picture.size, dict(picture.getexif())) == ((20, 40), {})


@pytest.mark.parametrize("side", [5001, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    header = bytearray(saved(Image.new("RGB", (1, 1)), "BMP"))
    header[18:26] = side.to_bytes(4, "little") * 2
    with pytest.raises(Refusal, match="25 million pixels"):
        read_backdrop(bytes(header))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "TIFF"])
def test_a_broken_or_unknown_picture_is_refused(kind):
    data = saved(Image.radial_gradient("L"), kind)
    with pytest.raises(Refusal, match="damaged"):
        read_backdrop(data if kind == "TIFF" else data[: len(data) // 2])


def donjon_json(cells, **more):
    return json.dumps({"cell_bit": {"room": 2, "corridor": 4}, "cells": cells, **more}).encode()


def test_donjons_json_gives_each_kind_of_cell():
    doors = [4 | 1 << bit for bit in range(16, 24)]
    labelled_room = 2 | 3 << 6 | ord("3") << 24
    grid = read_map(donjon_json([doors, [0, 1, 16, 2, 4, labelled_room, 16 | 32, 2 | 32]])).grid
    assert str(grid).split() == [".+++S=..", "###...#."]


def test_donjons_json_states_its_own_bits():
    assert str(read_map(donjon_json([["8", "2"]], cell_bit={"room": "8"})).grid).strip() == ".#"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ([[2, 2], [2]], "row 2 is cut short"),
        ([[]], "row 1 is cut short"),
        ([[2, "x"]], "damaged at cells 1 2"),
        ([], "damaged at cells"),
        ([[2] * 101], "101 by 1"),
        ([[0, 16]], "no floor"),
    ],
)
def test_bad_donjon_json_is_refused_with_the_cause(cells, cause):
    with pytest.raises(Refusal, match=cause):
        read_map(donjon_json(cells))
