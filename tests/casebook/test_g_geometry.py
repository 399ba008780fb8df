"""The geometry of G1 to G3. In each drawing a attacks t, p is a partner and e an enemy."""

import pytest

from rules.grid import Cover, Crowd, Space, distance, flanks
from tests.support.maps import scene


def drawn(drawing):
    return scene(drawing.replace(" ", "\n"))


def flanking(drawing):
    _, at = drawn(drawing)
    return flanks(at["a"], at["t"], at["p"])


def sight(drawing):
    grid, at = drawn(drawing)
    return grid.sees(at["a"], at["t"])


def cover(drawing):
    grid, at = drawn(drawing)
    return grid.cover(at["a"], at["t"], [at[letter] for letter in "efg" if letter in at])


def test_g_a_diagonal_is_five_feet_or_five_and_ten_in_turn():
    steps = [Space(n, n) for n in (1, 2, 3, 4)]
    assert [distance(Space(0, 0), step) for step in steps] == [5, 10, 15, 20]
    assert [distance(Space(0, 0), step, alternate=True) for step in steps] == [5, 15, 20, 30]


def test_g1_opposite_sides_flank():
    assert flanking("atp")


def test_g1_opposite_corners_flank():
    assert flanking("a.. .t. ..p")


def test_g1_neighbouring_sides_do_not_flank():
    assert not flanking("at. ..p")


def test_g1_a_large_target_is_flanked_from_any_squares_on_opposite_sides():
    assert flanking("att. .ttp")
    assert not flanking("att .tt ..p")


def test_g1_a_corner_belongs_to_both_its_sides():
    assert flanking("aa... aa... ..t.. ...pp ...pp")
    assert flanking("a... .t.. .... ...p")
    assert flanking("at.. ...p")


def test_g1_the_attacker_must_be_within_five_feet():
    assert not flanking("a.tp")


def test_g2_one_clear_line_is_sight():
    assert sight("a#. .#. ..t")
    assert not sight("a#. .#t ...")


def test_g2_creatures_never_block_sight():
    assert sight("aet")


@pytest.mark.parametrize(("tile", "seen"), [("+", False), ("S", False), ("/", True), ("=", True)])
def test_g2_closed_doors_block_sight_and_bars_do_not(tile, seen):
    assert sight(f"a{tile}t") is seen


def test_g3_no_blocked_line_is_no_cover():
    assert cover("a..t") is Cover.NONE


def test_g3_one_or_two_lines_blocked_by_walls_is_half_cover():
    assert cover(".... a.#t ....") is Cover.HALF
    assert Cover.HALF.bonus == 2


def test_g3_three_lines_blocked_by_walls_is_three_quarters_cover():
    assert cover("a... .#.. ..#. ...t") is Cover.THREE_QUARTERS
    assert Cover.THREE_QUARTERS.bonus == 5


def test_g3_four_lines_blocked_for_every_choice_is_total_cover():
    assert cover(".#. a#t .#.") is Cover.TOTAL


def test_g3_enemies_never_give_more_than_half_cover():
    assert cover(".eee. aeeet .eee.") is Cover.HALF


def test_g3_the_attacker_gets_the_best_corner_and_square():
    assert cover("a... #... #..t") is Cover.NONE
    assert cover("a..tt ..#tt") is Cover.NONE


def test_g3_a_line_may_graze_a_wall():
    assert cover("#### a..t ####") is Cover.NONE


def test_g3_the_seam_between_two_walls_blocks():
    assert not sight("a#. .#t")


def test_g3_beyond_the_edge_is_wall():
    assert not sight("a#t")


def test_g3_no_line_passes_where_two_walls_touch():
    assert not sight("a.## ..## ##.. ##.t")


def test_g3_touching_walls_do_not_join_the_squares_that_meet_there():
    assert not sight("a# #t")


def test_g3_no_line_leaves_touching_walls_on_the_far_side():
    assert not sight("a#. #.. ..t")
    assert not sight("t#. #.. ..a")


def test_g3_a_creature_blocks_only_lines_that_enter_its_space():
    assert cover(".e. a.t .f.") is Cover.NONE
    assert cover("aet") is Cover.HALF


def test_g3_an_area_counts_walls_from_its_origin():
    grid, at = drawn(".#. .#t ...")
    assert grid.area_cover((1, 1), at["t"]) is Cover.TOTAL
    assert grid.area_cover((2, 1), at["t"]) is Cover.NONE


@pytest.mark.parametrize(
    ("team", "hidden", "degree"),
    [(1, False, Cover.HALF), (0, False, Cover.NONE), (1, True, Cover.NONE)],
)
def test_g3_allies_and_hidden_creatures_in_the_way_give_no_cover(team, hidden, degree):
    grid, at = drawn("aet")
    crowd = Crowd(grid)
    crowd.put(1, at["a"], team=0)
    crowd.put(2, at["t"], team=1)
    crowd.put(3, at["e"], team, hidden)
    assert crowd.cover(1, 2) is degree
