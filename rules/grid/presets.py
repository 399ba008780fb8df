"""Ready maps, so that a fight can have one with no file."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from rules.grid.grid import Grid
from rules.grid.space import Space


@dataclass(frozen=True)
class Preset:
    grid: Grid
    description: str
    party: Space
    foes: Space


def _preset(description: str, drawing: str) -> Preset:
    """In the drawing, P and F mark the floor where the party and the foes start."""
    rows = drawing.split()
    starts = {mark: Space(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row)}
    grid = Grid.parse(drawing.replace("P", ".").replace("F", "."))
    return Preset(grid, description, starts["P"], starts["F"])


PRESETS: Mapping[str, Preset] = MappingProxyType(
    {
        "bridge": _preset(
            "A stone bridge over a river that can be waded, with boulders on both banks.",
            """
            ##....~~~~...###
            #.....~~~~.....#
            ..#..~~~~~..#...
            .....~~~~~..#...
            .....#~~~#......
            ...P.......F....
            ................
            .....#~~~#......
            ......~~~~...#..
            .##...~~~~~.....
            .#.....~~~~....#
            .......~~~~..###
            """,
        ),
        "arena": _preset(
            "A fighting pit with four pillars and a barred gate at each end.",
            """
            #####......#####
            ###..........###
            ##............##
            ##...#....#...##
            ##............##
            .=..P......F..=.
            .=............=.
            ##............##
            ##...#....#...##
            ##............##
            ###..........###
            #####......#####
            """,
        ),
        "tavern": _preset(
            "A common room with tables to climb over, a bar, a kitchen and a hidden cellar.",
            """
            ################
            #.........#....#
            #.~~..~~..+..~.#
            #.~~..~~..#..~.#
            #.........##/###
            #....#.....~...#
            /.P......F.~...#
            #....#.....~...#
            #..........~~~.#
            #.~~..~~.......#
            #.~~..~~..###S##
            #.........#....#
            ################
            """,
        ),
        "crypt": _preset(
            "A pillared tomb with side chambers, a portcullis and a secret passage.",
            """
            ####################
            #####...#...########
            #####...#...S......#
            ######+###+#######.#
            #...#..........###S#
            #...#..#..#..#.#...#
            #...........F..=...#
            #..P...........=.~.#
            #...#..#..#..#.#...#
            #...#~.......~~#####
            ######+###/#########
            #####...#..~########
            #####...#.~~########
            ####################
            """,
        ),
        "cave": _preset(
            "Winding caverns around a pool, with three ways from one end to the other.",
            """
            ####################
            #######.....########
            ###......##....#####
            ##.....#####.....###
            #.....###~~##.....##
            #......~~~~~...#...#
            ...P....~~~...F....#
            ........~~~~.......#
            #....#...~~##.....##
            ##...##..####..~..##
            ###...######..~~~..#
            ####....##....#~~..#
            ######......####..##
            ####################
            """,
        ),
        "forest": _preset(
            "A road through trees and undergrowth, made for an ambush.",
            """
            ~#..~~#...#~~..#~~
            ~...~~~....~~....#
            ..#...~.#....#..~~
            #....#.....~....~.
            ~~......~.~~#.....
            ..................
            ...P........F.....
            ..................
            .~..#..~~.....#..~
            ~~.....~#~..~....~
            #..~#...~...~~#...
            ~.~~~..#...#~~~..#
            """,
        ),
        "field": _preset(
            "Open ground, 100 feet by 70, with nothing in the way.",
            "\n".join(["." * 20] * 6 + ["......P......F......"] + ["." * 20] * 7),
        ),
    }
)


def preset_name(grid: Grid | None) -> str | None:
    """Which ready map this is, unchanged: "" for no map, and None for one of a GM's own."""
    if grid is None:
        return ""
    return next((name for name, preset in PRESETS.items() if preset.grid == grid), None)
