"""Ready maps, so that a fight can have one with no file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from rules.grid.grid import Grid
from rules.grid.light import Glow, Lamp, Light, Lighting
from rules.grid.scenery import UNDRESSED
from rules.grid.space import Space


@dataclass(frozen=True)
class Preset:
    grid: Grid
    description: str
    party: Space
    foes: Space
    lighting: Lighting | None = None


def _preset(description: str, drawing: str, lighting: Lighting | None = None) -> Preset:
    """The drawing has tiles and scenery. P and F are where the party and the foes start."""
    rows = drawing.split()
    starts = {mark: Space(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row)}
    scenery = tuple(re.sub("(.)[PF]", r"\1\1", row) for row in rows)
    grid = Grid(tuple(row.translate(UNDRESSED) for row in scenery), scenery=scenery)
    return Preset(grid, description, starts["P"], starts["F"], lighting)


PRESETS: Mapping[str, Preset] = MappingProxyType(
    {
        "bridge": _preset(
            "A stone bridge over a river that can be waded, with boulders on both banks.",
            """
            OO''''wwww'''OOO
            O'''''wwww'''''O
            ''O''wwwww''O'''
            '''''wwwww''O'''
            '''''#www#''''''
            :::P:.....:F::::
            :::::.....::::::
            '''''#www#''''''
            ''''''wwww'''O''
            'OO'''wwwww'''''
            'O'''''wwww''''O
            '''''''wwww''OOO
            """,
        ),
        "arena": _preset(
            "A fighting pit with four pillars and a barred gate at each end.",
            """
            #####,,,,,,#####
            ###,,,,,,,,,,###
            ##,,,,,,,,,,,,##
            ##,,,#,,,,#,,,##
            ##,,,,,,,,,,,,##
            ,=,,P,,,,,,F,,=,
            ,=,,,,,,,,,,,,=,
            ##,,,,,,,,,,,,##
            ##,,,#,,,,#,,,##
            ##,,,,,,,,,,,,##
            ###,,,,,,,,,,###
            #####,,,,,,#####
            """,
        ),
        "tavern": _preset(
            "A common room with tables to climb over, a bar, a kitchen and a hidden cellar.",
            """
            ################
            #_________#____#
            #_tt__tt__+__t_#
            #_tt__tt__#__t_#
            #_________##/###
            #____#_____t___#
            /_P______F_t___#
            #____#_____t___#
            #__________ttt_#
            #_tt__tt_______#
            #_tt__tt__###S##
            #_________#____#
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
            #..P...........=.r.#
            #...#..#..#..#.#...#
            #...#r.......rr#####
            ######+###/#########
            #####...#..r########
            #####...#.rr########
            ####################
            """,
        ),
        "cave": _preset(
            "Winding caverns around a pool, with three ways from one end to the other.",
            """
            RRRRRRRRRRRRRRRRRRRR
            RRRRRRR;;;;;RRRRRRRR
            RRR;;;;;;RR;;;;RRRRR
            RR;;;;;RRRRR;;;;;RRR
            R;;;;;RRRwwRR;;;;;RR
            R;;;;;;wwwww;;;R;;;R
            ;;;P;;;;www;;;F;;;;R
            ;;;;;;;;wwww;;;;;;;R
            R;;;;R;;;wwRR;;;;;RR
            RR;;;RR;;RRRR;;w;;RR
            RRR;;;RRRRRR;;www;;R
            RRRR;;;;RR;;;;Rww;;R
            RRRRRR;;;;;;RRRR;;RR
            RRRRRRRRRRRRRRRRRRRR
            """,
        ),
        "forest": _preset(
            "A road through trees and undergrowth, made for an ambush.",
            """
            bT''bbT'''Tbb''Tbb
            b'''bbb''''bb''''T
            ''T'''b'T''''T''bb
            T''''T'''''b''''b'
            bb''''''b'bbT'''''
            ::::::::::::::::::
            :::P::::::::F:::::
            ::::::::::::::::::
            'b''T''bb'''''T''b
            bb'''''bTb''b''''b
            T''bT'''b'''bbT'''
            b'bbb''T'''Tbbb''T
            """,
        ),
        "dungeon": _preset(
            "Seven dark rooms to explore, with doors, a flooded hall and a secret way round.",
            """
            ##########################
            #.....####.....###.......#
            #.....####..r..+.+.......#
            #.....+..+.....###..#.#..#
            #..r..#.##.....###.......#
            ###S###.####+#####...F...#
            ###.###.####.#####.......#
            ###.###.##.....###..#.#..#
            #.....#.##.www.###.......#
            #.....#.##.www..=........#
            /.P......+.www.###.....r.#
            #.....####.....#######S###
            #r....######+#########.###
            ##########....r#####.....#
            ##########.....S.........#
            ##########r....#####.r...#
            ##########################
            """,
            Lighting.all(Light.DARK, (Lamp((0, 10), Glow(10, 10)), Lamp((21, 2), Glow(10, 10)))),
        ),
        "field": _preset(
            "Open ground, 100 feet by 70, with nothing in the way.",
            "\n".join(["'" * 20] * 6 + ["''''''P''''''F''''''"] + ["'" * 20] * 7),
        ),
    }
)


def preset_name(grid: Grid | None) -> str | None:
    """Which ready map this is, unchanged: "" for no map, and None for one of a GM's own."""
    if grid is None:
        return ""
    return next((name for name, preset in PRESETS.items() if _same(preset.grid, grid)), None)


def _same(a: Grid, b: Grid) -> bool:
    return (a.rows, a.edges) == (b.rows, b.edges)  # the first release's have no scenery
