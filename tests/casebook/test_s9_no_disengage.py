"""S9: turning your back provokes, and backing away does not."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish

CORRIDOR = "." * 20


def engaged(ground=CORRIDOR, foe="", **settings):
    s = Skirmish(ground, **settings)
    s.hero(at="B1" if ground else "", hp=40)
    at = "A1" if ground else ""
    s.add(foe, name="Dummy", at=at) if foe else s.dummy(at=at, attack="Slam +20 5")
    if not ground:
        s.do(c.SetCreature("Ana", engaged="Dummy"))
    s.declare("Dummy", "wait")
    s.d20(10)
    return s


@pytest.mark.parametrize("ground", [None, CORRIDOR])
def test_s9_leaving_at_full_speed_provokes(ground):
    s = engaged(ground)
    s.declare("Ana", "wait", move="away from Dummy")
    assert "provokes an opportunity attack from Dummy" in s.warnings
    s.resolve()
    assert (s.wounds("Ana"), s.view("Ana").engaged) == (5, ())


@pytest.mark.parametrize("ground", [None, CORRIDOR])
def test_s9_backing_away_does_not(ground):
    s = engaged(ground)
    s.declare("Ana", "wait", move="back from Dummy")
    s.resolve()
    assert (s.wounds("Ana"), s.view("Ana").engaged) == (0, ())


@pytest.mark.parametrize(("action", "square"), [("wait", "E1"), ("dash", "H1")])
def test_s9_backward_steps_cost_double_so_a_dash_covers_15_and_15_feet(action, square):
    s = engaged()
    s.declare("Ana", action, move="back from Dummy")
    s.resolve()
    assert (s.square("Ana"), s.wounds("Ana")) == (square, 0)


def test_s9_there_is_no_disengage():
    s = engaged()
    assert "no Disengage" in s.refused(s.declare, "Ana", "disengage")


def test_s9_a_feature_that_grants_disengage_grants_a_backward_dash():
    s = Skirmish(CORRIDOR)
    s.hero(at="A1")
    s.add("goblin", at="B1")
    s.declare("Goblin", "wait", bonus="disengage", move="away from Ana")
    assert "opportunity" not in s.resolve()
    assert s.square("Goblin") == "H1"


@pytest.mark.parametrize("kind", ["gray ooze", "commoner"])
def test_s9_oozes_and_whatever_the_gm_makes_backless_leave_unharmed(kind):
    s = Skirmish(CORRIDOR)
    s.hero(at="A1")
    s.add(kind, name="It", at="B1")
    s.do(c.SetCreature("It", speed=30, backless=True if kind == "commoner" else None))
    s.declare("It", "wait", move="away from Ana")
    assert "opportunity" not in s.resolve()
    assert s.square("It") == "H1"


def test_s9_the_helpless_provoke_once_a_round_from_each_enemy_in_reach():
    s = engaged()
    s.dummy("Other", at="C1", attack="Slam +20 5")
    s.condition("Ana", "paralyzed")
    assert s.round().count("opportunity attack") == 2


@pytest.mark.parametrize(
    ("setting", "choice", "struck"), [(False, "", False), (False, "always", True), (True, "", True)]
)
def test_s9_monsters_strike_a_downed_character_only_if_the_gm_says_so(setting, choice, struck):
    s = engaged(strike_the_downed=setting)
    s.react("Ana", "stay conscious", "never")
    s.hp("Ana", "=0")
    if choice:
        s.react("Dummy", "strike the downed", choice)
    s.round()
    assert (s["Ana"].hp < 0) is struck


def test_s9_a_monster_stops_when_its_target_drops_unless_ordered_to_go_on():
    s = engaged(foe="bandit captain")
    s.react("Ana", "stay conscious", "never")
    s.hp("Ana", "=1")
    s.d20(18)
    s.declare("Dummy", "multiattack", "Ana")
    assert s.round().count("Dummy → Ana") == 1
    s.declare("Dummy", "dagger", "Ana")
    assert "critical hit" in s.round()


def test_s9_switched_off_there_is_disengage_and_no_backing_away():
    s = engaged(off={"S9"})
    s.declare("Ana", "disengage", move="away from Dummy")
    s.resolve()
    assert (s.square("Ana"), s.wounds("Ana")) == ("H1", 0)
    s = engaged(off={"S9"})
    s.declare("Ana", "wait", move="back from Dummy")
    s.resolve()
    assert s.wounds("Ana") == 5


@pytest.mark.parametrize("ground", [None, CORRIDOR])
@pytest.mark.parametrize("hers", ["away", "back"])
@pytest.mark.parametrize("its", ["away", "back"])
def test_s9_of_two_who_part_at_once_each_that_turns_its_back_provokes(ground, hers, its):
    s = Skirmish(ground)
    s.hero(at="J1" if ground else "", hp=40)
    s.dummy(at="K1" if ground else "", attack="Slam +20 5")
    if not ground:
        s.do(c.SetCreature("Ana", engaged="Dummy"))
    s.declare("Ana", "wait", move=f"{hers} from Dummy")
    s.declare("Dummy", "wait", move=f"{its} from Ana")
    s.d20(19)
    s.resolve()
    assert (s.wounds("Ana") > 0, s.wounds("Dummy") > 0) == (hers == "away", its == "away")
