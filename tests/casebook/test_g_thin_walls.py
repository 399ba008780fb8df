"""G1 to G3, movement and doors, among walls that lie on the edges between squares."""

import pytest

from rules import views
from rules.grid import Arrive, Cover, Crowd, Edge, Shape, Space
from rules.mechanics import geometry
from rules.model.commands import EditMap, FillIn
from tests.support.fight import Skirmish
from tests.support.maps import plan

LINES = {
    "a thin wall hides a neighbour": (
        Cover.TOTAL,
        """
        :.|.
        :
        :a|b
        :
        :.|.
        """,
    ),
    "a line may graze a thin wall's face": (
        Cover.NONE,
        """
        :. . . .
        :- - - -
        :a . . b
        """,
    ),
    "a line along a thin wall keeps to its own face": (
        Cover.TOTAL,
        """
        :. . . b
        :- - - -
        :a . . .
        """,
    ),
    "a line may graze a wall's end but not turn round it": (
        Cover.HALF,
        """
        :. .
        :
        :a|b
        :
        :.|.
        """,
    ),
    "a doorway is no cover from beside it": (
        Cover.NONE,
        """
        :./b
        :
        :a|.
        """,
    ),
    "the corner where two thin walls meet is sealed": (
        Cover.TOTAL,
        """
        :a|.
        :-
        :. b
        """,
    ),
    "so is the corner where a thin wall meets a wall square": (
        Cover.TOTAL,
        """
        :a #
        :-
        :. b
        """,
    ),
    "a line may graze the outside of a corner": (
        Cover.NONE,
        """
        :.|b
        :-
        :a .
        """,
    ),
    "a closed door is a wall": (Cover.TOTAL, ":a+b"),
    "a secret door is a wall": (Cover.TOTAL, ":aSb"),
    "a window gives no cover": (Cover.NONE, ":aob"),
    "a portcullis gives no cover": (Cover.NONE, ":a=b"),
}
HALL = """
    :. . .|. . .
    :
    :. . .+. . .
    :
    :. . .|. . .
"""
GATE = """
    :. . .|. . .
    :
    :. . .+. . .
    :
    :. . .+. . .
    :
    :. . .|. . .
"""
C2_EAST = Edge(3, 1, True)


def on(drawing, *edits, **options):
    table = Skirmish(plan(drawing)[0], **options)
    for at, mark in edits:
        table.do(EditMap(at, mark))
    return table


def marks(table):
    return "".join(table.fight.grid.partitions.values())


@pytest.mark.parametrize("ruling", LINES)
def test_g3(ruling):
    cover, drawing = LINES[ruling]
    grid, at = plan(drawing)
    assert grid.cover(at["a"], at["b"]) is grid.cover(at["b"], at["a"]) is cover


def test_g2_a_door_square_behind_a_thin_wall_is_not_seen():
    grid, at = plan(":a|+ .")
    assert grid.visible([at["a"]]) == 0b001


def test_g3_an_origin_on_a_thin_wall_is_on_its_targets_side():
    grid, at = plan(":. . . .\n:- - - -\n:a . b .\n:- - - -\n:. c . .")
    origin, caught = grid.area_at(at["b"], Shape.SPHERE, 20, at["a"])
    assert caught == {(x, 1) for x in range(4)}
    assert grid.area_cover(origin, at["c"]) is Cover.TOTAL


def test_no_step_cuts_the_end_of_a_thin_wall():
    crowd = Crowd(plan(":. .\n:\n:.|.")[0])
    crowd.put(0, Space(0, 1), team=0)
    route = crowd.route(0, Arrive(Space(1, 1)), budget=30)
    assert [stride[:2] for stride in route.strides] == [(0, 0), (1, 0), (1, 1)]


def test_a_large_creature_neither_stands_astride_a_wall_nor_fits_a_narrow_door():
    table = on(HALL, ("C2 east", "/"))
    assert "no room" in table.refused(table.add, "ogre", at="C1")
    table.add("ogre", at="A1")
    assert "no way through" in table.refused(table.declare, "Ogre", move="E1")
    table.do(EditMap("C1 east", "."))
    table.declare("Ogre", move="E1")
    table.round()
    assert table.square("Ogre") == "E1"


def test_a_window_stops_a_step_but_not_a_blow():
    table = on(":.o.")
    table.hero(at="A1", attack=("Pike", 20, "5"))
    table.dummy(at="B1")
    table.d20(10)
    table.declare("Ana", "Pike", "Dummy")
    table.round()
    assert (table.square("Ana"), table.wounds("Dummy")) == ("A1", 5)


@pytest.mark.parametrize("off", [(), ("G2", "G3")])
def test_neighbours_whom_a_wall_parts_are_out_of_reach_and_do_not_flank(off):
    table = on(":. .|.", off=off)
    table.hero(at="A1")
    table.dummy(at="B1")
    table.dummy("Bo", side="party", at="C1")
    scene = table.scene
    assert geometry.distance(scene, table["Bo"], table["Dummy"]) == 10
    assert geometry.flanker(scene, table["Ana"], table["Dummy"]) is None
    assert geometry.threats(scene, table["Bo"]) == []
    table.do(EditMap("B1 east", "."))
    assert geometry.flanker(table.scene, table["Ana"], table["Dummy"]).name == "Bo"


def test_a_push_stops_at_a_thin_wall():
    table = on(":. . .|. .")
    table.hero("Bo", "wizard", at="A1", spells="Thunderwave")
    table.dummy(at="B1")
    table.d20(2)
    table.declare("Bo", "Thunderwave", "Dummy")
    table.round()
    assert table.square("Dummy") == "C1"


def test_friends_do_not_swap_places_through_a_window():
    table = on(":. .\n:\n:. .\n:\n:. .\n:\n:. .\n:\n:. .", ("A1:A4 east", "o"))
    table.hero(at="A1")
    table.hero("Bo", at="B1")
    table.declare("Ana", move="B1")
    table.declare("Bo", move="A1")
    table.round()
    assert table.square("Ana") != "B1"


def test_a_wall_of_fire_and_its_heat_end_at_thin_walls():
    table = on(":. . . .|.\n:\n:. . . .|.\n:- - - -\n:. . . . .")
    table.hero("Bo", "wizard", 7, at="A1", spells="Wall of Fire")
    table.declare("Bo", "Wall of Fire", "D1")
    table.round()
    (casting,) = table.scene.castings.values()
    assert casting.squares == {(3, 0), (3, 1)}


@pytest.mark.parametrize(("start", "named"), [("C2", ""), ("C2", "D2"), ("A1", "C2"), ("A1", "D2")])
def test_a_door_is_named_by_the_square_on_either_side_or_by_none(start, named):
    table = on(HALL, reload=True)
    table.hero(at=start)
    for verb, mark in (("opens", "/"), ("closes", "+")):
        table.declare("Ana", "door", named)
        assert f"Ana {verb} the door between C2 and D2." in table.round()
        assert table.fight.grid.partitions[C2_EAST] == mark


def test_a_door_is_not_worked_through_the_wall_beside_it():
    table = on(":. . . .\n:  - -\n:. .+.|.\n:  - -\n:. . . .")
    table.hero(at="D2")
    table.declare("Ana", "door", "C2")
    assert "opens the door between B2 and C2" in table.round()
    assert table.square("Ana") == "B1"


def test_a_door_is_opened_and_walked_through_on_the_advice_given():
    table = on(HALL)
    table.hero(at="C2")
    table.declare("Ana", move="F2")
    assert 'between C2 and D2 is closed. To open it first: action:"door on D2"' in table.warnings
    table.declare("Ana", "door on D2", move="F2", first="act")
    table.round()
    assert table.square("Ana") == "F2"


def test_a_secret_door_does_not_answer_to_an_order():
    table = on(HALL, ("C2 east", "S"))
    table.hero(at="C2")
    table.declare("Ana", "door", "D2")
    table.round()
    assert marks(table) == "#S#"


def test_a_double_door_swings_as_one_and_two_doors_side_by_side_do_not():
    for edits, after in (((), "#//#"), ((("D2 south", "#"),), "#/#+#")):
        table = on(GATE, *edits)
        table.hero(at="C2")
        table.declare("Ana", "door")
        table.round()
        assert marks(table) == after


@pytest.mark.parametrize("hidden", [False, True])
def test_a_door_does_not_close_on_a_large_creature_unless_that_would_betray_it(hidden):
    table = on(GATE, ("C2:C3 east", "/"))
    table.hero(at="B2")
    table.add("ogre", at="C2", hidden=hidden)
    table.declare("Ana", "door", "C2")
    table.round()
    assert marks(table) == ("#++#" if hidden else "#//#")
    assert table.fight.grid.fits(table["Ogre"].space)


def test_a_door_that_is_shut_in_a_runners_face_stops_it():
    table = on(HALL, ("C2 east", "/"))
    table.hero(at="B2")
    table.add("orc", at="F2")
    table.declare("Orc", move="A2")
    table.declare("Ana", "door", "D2", move="C1")
    table.round()
    assert (marks(table), table["Orc"].space.x) == ("#+#", 3)


@pytest.mark.parametrize("drawing", [HALL, GATE])
def test_automatic_orders_open_a_door_once_and_come_through(drawing):
    table = on(drawing)
    table.dummy(side="party", at="A1")
    table.add("orc", 2, at="F2")
    table.hp("orcs", "-1")
    table.d20(15)
    told = ""
    for _ in range(3):
        table.do(FillIn(""))
        told += table.round()
    assert told.count("the door between") == 1
    assert table.wounds("Dummy") > 0


def test_players_know_only_the_edges_beside_what_they_have_seen_and_no_secret_door():
    table = on(HALL, ("C1 east", "S"), ("E2 east", "+"))
    table.hero(at="A1")
    seen = views.map_view(table.fight, table.player("Ana")).grid
    assert seen.partitions == {Edge(3, y, True): mark for y, mark in enumerate("#+#")}


@pytest.mark.parametrize(
    ("at", "edges"),
    [
        ("b2 East", ["B2 C2"]),
        ("B2 top, B2 w", ["B1 B2", "A2 B2"]),
        ("A1:B1 south", ["A1 A2", "B1 B2"]),
        ("A1-B1 around", ["B1 C1", "A1 A2", "B1 B2"]),
        ("A1:A3 inside", ["A1 A2", "A2 A3"]),
    ],
)
def test_the_gm_names_edges_by_a_side_of_some_squares(at, edges):
    table = Skirmish("...\n...\n...")
    table.do(EditMap(at, "#"))
    built = [" ".join(s.name for s in edge.squares) for edge in table.fight.grid.partitions]
    assert built == edges
    table.do(EditMap("A1:C3 inside", "."))
    assert table.fight.grid.edges == ()


@pytest.mark.parametrize(
    ("at", "mark", "cause"),
    [
        ("A1 north", "#", "rim"),
        ("A1 inside", "#", "no edge inside"),
        ("A1 upward", "#", "north, east"),
        ("A1", "o", "A1 east"),
        ("A1 east", "~", "whole squares"),
        ("Z9 east", "#", "off the map"),
        ("B2 east", "#", "Ogre is standing there"),
    ],
)
def test_an_edge_that_cannot_be_built_is_refused_with_the_cause(at, mark, cause):
    table = Skirmish("...\n...\n...")
    table.add("ogre", at="B2")
    assert cause in table.refused(table.do, EditMap(at, mark))
