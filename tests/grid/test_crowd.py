"""Who stands where, and how they get about. Capitals are one team and small letters another."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.grid import Arrive, Crowd, Flee, Grid, Reach, Space, Stride
from rules.refusals import Refusal
from tests.support.maps import scene

A = ord("A")


def crowded(drawing, hidden=""):
    grid, at = scene(drawing.replace(" ", "\n"))
    crowd = Crowd(grid)
    for letter, space in at.items():
        crowd.put(ord(letter), space, letter.isupper(), letter in hidden)
    return crowd, at


def way(route):
    return " ".join(Space(stride.x, stride.y).name for stride in route.strides)


def test_creatures_are_found_moved_and_lifted():
    crowd, at = crowded("A.bb.c ..bb..", hidden="c")
    assert crowd.at(Space(3, 1)) == [ord("b")]
    assert crowd.near(at["b"], 10) == [A, ord("b"), ord("c")]
    crowd.lift(A)
    crowd.lift(A)
    crowd.put(ord("c"), Space(0, 1), 0)
    assert crowd.near(at["A"], 5) == [ord("c")]


def test_a_crowd_grows_to_any_size():
    crowd = Crowd(Grid(("." * 30,) * 30))
    for number in range(900):
        crowd.put(number, Space(*divmod(number, 30)), number)
    assert crowd.near(Space(0, 0), 1000) == list(range(900))
    assert crowd.cover(0, 899).bonus == 2


def test_nobody_is_put_or_sent_off_the_map():
    crowd, _ = crowded("A..")
    with pytest.raises(Refusal, match="D1 is off"):
        crowd.put(1, Space(3, 0), 0)
    with pytest.raises(Refusal, match="A2 is off"):
        crowd.route(A, Arrive(Space(0, 1)), budget=30)


def test_an_open_route_is_a_straight_line():
    crowd, _ = crowded("A...... ....... .......")
    assert way(crowd.route(A, Arrive(Space(6, 0)), budget=30)) == "B1 C1 D1 E1 F1 G1"
    assert way(crowd.route(A, Arrive(Space(6, 2)), budget=30)) == "B1 C2 D2 E2 F3 G3"


def test_passing_a_friend_is_one_long_stride():
    crowd, _ = crowded("AB..")
    goal = Arrive(Space(3, 0))
    assert crowd.route(A, goal, budget=30).strides == (Stride(2, 0, 15, 0), Stride(3, 0, 5, 0))
    assert crowd.route(A, goal, budget=10) == ((), False)


def test_a_column_queues_in_a_corridor():
    crowd, at = crowded("A....CBx.")
    route = crowd.route(A, Reach(at["x"], 5), budget=60)
    assert (way(route), route.arrives) == ("B1 C1 D1 E1", False)


def test_a_hidden_enemy_does_not_bend_a_route():
    goal = Arrive(Space(3, 0))
    assert way(crowded("A.x.", hidden="x")[0].route(A, goal, budget=30)) == "B1 C1 D1"
    assert way(crowded("A.x.")[0].route(A, goal, budget=30)) == "B1"


def test_nobody_cuts_a_corner_or_slips_between_touching_walls():
    assert way(crowded("A# ..")[0].route(A, Arrive(Space(1, 1)), budget=30)) == "A2 B2"
    assert crowded("A# #.")[0].route(A, Arrive(Space(1, 1)), budget=30) == ((), False)


@pytest.mark.parametrize(
    ("tile", "passes"), list(zip("/+S=", [True, False, False, False], strict=True))
)
def test_only_an_open_door_can_be_walked_through(tile, passes):
    assert crowded(f"A{tile}.")[0].route(A, Arrive(Space(2, 0)), budget=30).arrives == passes


def test_a_spells_difficult_ground_belongs_to_that_crowd_alone():
    slowed, plain = crowded("A~.")[0], crowded("A~.")[0]
    slowed.slow([(1, 0), (2, 0)])
    goal = Arrive(Space(2, 0))
    assert [stride.feet for stride in slowed.route(A, goal, budget=30).strides] == [10, 10]
    assert [stride.feet for stride in plain.route(A, goal, budget=30).strides] == [10, 5]


def test_flight_is_straight_away():
    crowd, at = crowded("...... xA.... ......")
    assert way(crowd.route(A, Flee([at["x"]]), budget=15)) == "C2 D2 E2"
    assert crowd.route(A, Flee([]), budget=15) == ((), True)


def test_a_creature_can_walk_out_of_one_that_it_overlaps():
    crowd, _ = crowded("xxx. xxx. xxx.")
    crowd.put(A, Space(1, 1), 1)
    assert way(crowd.route(A, Arrive(Space(3, 1)), budget=30)) == "D2"


@pytest.mark.parametrize(
    ("drawing", "side", "name"),
    [
        (".#Ab.", 1, "E1"),
        (".#A#b", 1, "A1"),
        ("..A... ......", 2, "D1"),
        ("bcA", 1, None),
    ],
)
def test_a_free_spot_is_the_nearest_by_walking_or_failing_that_anywhere(drawing, side, name):
    crowd, _ = crowded(drawing, hidden="b")
    spot = crowd.free_spot(Space(2, 0, side))
    assert (spot and spot.name) == name


def test_the_longest_maze_is_walked_by_several_threads_at_once():
    walls = ["#" * 99 + ".", "." + "#" * 99]
    grid = Grid(tuple(walls[y // 2 % 2] if y % 2 else "." * 100 for y in range(99)))

    def feet(x):
        crowd = Crowd(grid)
        crowd.put(A, Space(x, 0), 0)
        route = crowd.route(A, Arrive(Space(0, 98)), budget=10**9, backward=True, crawling=True)
        return sum(stride.feet for stride in route.strides)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(feet, range(12))) == [20 * (50 * 99 + 98 - x) for x in range(12)]
