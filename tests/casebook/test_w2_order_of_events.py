"""W2: everyone moves together, and an action happens at the first moment that it can."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def before(story, first, second):
    return story.index(first) < story.index(second)


@pytest.mark.parametrize("ground", [None, open_ground()])
def test_w2_an_arrow_lands_before_someone_who_must_run_up(ground):
    s = Skirmish(ground)
    s.hero("Zed", at="A1" if ground else "", attack=("Bow", 9, "200", 150))
    s.dummy(at="D1" if ground else "")
    s.d20(10)
    s.declare("Dummy", "slam", "Zed")
    s.declare("Zed", "bow", "Dummy")
    story = s.resolve()
    assert "Dummy dies" in story
    assert "Dummy → Zed" not in story
    assert "Initiative" not in story


def test_w2_movement_advances_in_proportion_to_speed():
    s = Skirmish("." * 11)
    s.hero(at="A1", speed=60)
    s.dummy(at="K1")
    s.declare("Ana", "longsword", "Dummy")
    s.declare("Dummy", "slam", "Ana")
    s.resolve()
    assert (s.square("Ana"), s.square("Dummy")) == ("G1", "H1")


def test_w2_a_creature_told_to_reach_another_follows_it():
    s = Skirmish(open_ground(12, 12))
    s.hero(at="A1", speed=60)
    s.dummy(at="H1")
    s.d20(15)
    s.declare("Dummy", move="H7")
    s.declare("Ana", "longsword", "Dummy")
    s.resolve()
    assert s["Ana"].space.y > 0
    assert s.wounds("Dummy") > 0


def archer(**draft):
    s = Skirmish(open_ground())
    s.hero(at="C2", attack=("Bow", 5, "1", 150))
    s.dummy(at="H2")
    s.declare("Ana", "bow", "Dummy", **draft)
    return s.resolve()


def test_w2_a_creature_sent_to_a_square_moves_first():
    assert before(archer(move="C5"), "Ana moves to C5", "Ana → Dummy")


def test_w2_a_retreating_creature_acts_first():
    assert before(archer(move="away from Dummy"), "Ana → Dummy", "Ana moves to")


def test_w2_the_order_may_say_otherwise():
    assert before(archer(move="C5", first="act"), "Ana → Dummy", "Ana moves to C5")
    assert before(archer(move="away from Dummy", first="move"), "Ana moves to", "Ana → Dummy")


def test_w2_paths_go_round_walls_and_difficult_ground_costs_double():
    s = Skirmish(".#.....\n.~~....")
    s.hero(at="A1")
    s.declare("Ana", move="G1")
    assert "as far as it can" in s.warnings
    s.resolve()
    assert s["Ana"].space.x == 3


def test_w2_a_big_creature_needs_room_for_its_whole_space():
    s = Skirmish("...#...\n.......\n...#...")
    s.add("ogre", at="A1")
    assert "no way through" in s.refused(s.declare, "Ogre", move="F1")


def two_runners(ground, ana, bo):
    s = Skirmish(ground)
    s.hero(at=ana[0])
    s.hero("Bo", at=bo[0])
    s.declare("Ana", move=ana[1])
    s.declare("Bo", move=bo[1])
    return s


@pytest.mark.parametrize(("faces", "winner"), [((5, 15), "Bo"), ((15, 5), "Ana")])
def test_w2_two_sent_to_one_square_contest_it(faces, winner):
    s = two_runners(".....", ("A1", "C1"), ("E1", "C1"))
    s.d20(*faces)
    assert "Initiative contest" in s.resolve()
    assert s.square(winner) == "C1"
    assert s.square("Ana") != s.square("Bo")


def test_w2_friends_swap_places():
    s = two_runners("..", ("A1", "B1"), ("B1", "A1"))
    s.resolve()
    assert (s.square("Ana"), s.square("Bo")) == ("B1", "A1")


def test_w2_friends_pass_in_a_corridor():
    s = two_runners(".....", ("A1", "E1"), ("E1", "A1"))
    s.resolve()
    assert (s.square("Ana"), s.square("Bo")) == ("E1", "A1")


def test_w2_enemies_who_meet_in_a_corridor_stop_face_to_face():
    s = Skirmish("......")
    s.hero(at="A1")
    s.dummy(at="F1")
    s.declare("Ana", move="F1")
    s.declare("Dummy", move="A1")
    s.resolve()
    assert (s.square("Ana"), s.square("Dummy")) == ("C1", "D1")


def test_w2_a_column_moves_as_one():
    s = Skirmish("." * 12)
    s.dummy("Orc", count=3, at="A1, B1, C1")
    s.hero(at="L1")
    s.declare("orcs", "wait", move="toward Ana")
    s.resolve()
    assert [s.square(f"Orc {n}") for n in (1, 2, 3)] == ["G1", "H1", "I1"]


def test_w2_walking_into_a_hidden_creature_finds_it():
    s = Skirmish(".....")
    s.hero(at="A1")
    s.dummy(at="C1", hidden=True)
    s.declare("Ana", move="E1")
    assert s.warnings == ""
    s.resolve()
    assert (s.square("Ana"), s.conditions("Dummy")) == ("B1", ())


def test_w2_a_creature_opens_a_door_and_goes_through():
    s = Skirmish("..+..")
    s.hero(at="A1")
    s.declare("Ana", "door on C1", move="E1", first="act")
    s.resolve()
    assert (s.square("Ana"), s.fight.grid.rows) == ("E1", ("../..",))


def test_w2_without_a_map_one_move_engages():
    s = Skirmish()
    s.hero()
    s.dummy()
    s.declare("Ana", "longsword", "Dummy")
    assert before(s.resolve(), "Ana engages Dummy", "Ana → Dummy")
    assert s.view("Dummy").engaged == ("Ana",)


def test_w2_the_gm_may_reorder_anything():
    s = Skirmish(open_ground())
    s.hero(at="A1", attack=("Bow", 9, "200", 150))
    s.dummy(at="D1")
    s.d20(19)
    s.declare("Ana", "bow", "Dummy")
    s.declare("Dummy", "slam", "Ana")
    s.resolve(step=True)
    s.do(c.Reorder("Dummy", "first"))
    assert before(s.resolve(), "Dummy → Ana", "Ana → Dummy")


def test_w2_no_one_gives_up_while_a_dash_may_yet_bring_its_target_to_it():
    s = Skirmish(open_ground(20, 3))
    s.hero(at="B2")
    s.dummy(at="T2")
    s.declare("Ana", "longsword", "Dummy")
    s.declare("Dummy", "slam", "Ana", fallback="dash")
    assert "Ana → Dummy:" in s.resolve()


def test_w2_the_table_is_told_of_one_who_leaves_its_sight_but_not_where_to():
    s = Skirmish(".......\n#####..\n.......")
    s.hero(at="A1")
    s.dummy(at="F1")
    s.declare("Dummy", "wait", move="C3")
    s.resolve()
    assert "Dummy moves out of sight." in s.heard_by()
    assert "C3" not in s.heard_by()


def test_w2_a_hidden_creature_closes_in_unremarked():
    s = Skirmish()
    s.hero()
    s.dummy(hidden=True)
    s.declare("Dummy", "wait", move="toward Ana")
    s.resolve()
    assert "engages" not in s.heard_by("Ana")


def test_w2_a_horde_that_does_one_thing_takes_one_line():
    s = Skirmish(open_ground(20, 4))
    s.hero(at="A1")
    s.dummy("Orc", count=4, at="N1, N2, N3, N4")
    s.declare("orcs", "slam", "Ana")
    s.resolve()
    assert "Orc 1 moves to H1, 2 to " in s.report
    assert "Orc 1, 2, 3 and 4 cannot reach with Slam." in s.report
    assert sum(event.mark is not None for event in s.events) == 4


def test_w2_a_closed_door_in_the_way_gets_a_warning():
    s = Skirmish("..+..")
    s.hero(at="A1")
    s.declare("Ana", move="E1")
    assert "door at C1 is closed" in s.warnings
