"""W4: Delay, late waves and the last call."""

import pytest

from rules.engine import OrdersMissing
from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def pair(**settings):
    s = Skirmish(open_ground(), **settings)
    s.hero(at="B2")
    s.dummy(at="C2")
    s.declare("Dummy", "wait")
    s.d20(15)
    return s


def place(s):
    return s.fight.round, s.fight.wave


def test_w4_missing_orders_are_named_and_anyway_makes_them_delay():
    s = pair()
    with pytest.raises(OrdersMissing, match="missing from Ana") as refusal:
        s.resolve(anyway=False)
    assert (refusal.value.members, refusal.value.monsters) == ({s["Ana"].owner}, False)
    assert "Last call: Ana may still declare" in s.resolve()


def test_w4_one_who_delays_may_declare_late():
    s = pair()
    s.declare("Ana", "delay")
    s.resolve(anyway=False)
    s.declare("Ana", "longsword", "Dummy")
    s.resolve(anyway=False)
    assert s.wounds("Dummy") > 0
    assert place(s) == (2, 1)


def test_w4_an_action_is_used_only_once():
    s = pair()
    s.resolve()
    assert "already used its action" in s.refused(s.declare, "Dummy", "slam", "Ana")
    assert "move to E2" in s.declare("Dummy", move="E2")


def test_w4_in_a_standoff_the_next_resolve_ends_the_round():
    s = pair()
    s.declare("Dummy", "delay")
    s.resolve()
    assert place(s) == (1, 2)
    s.resolve(anyway=False)
    assert place(s) == (2, 1)


def test_w4_otherwise_the_round_ends_with_the_wave():
    s = pair()
    s.declare("Ana", "dodge")
    assert "Last call" not in s.resolve()
    assert place(s) == (2, 1)


def test_w4_the_last_call_can_be_set_always_to_be_made():
    s = pair(always_last_call=True)
    s.declare("Ana", "dodge")
    s.resolve()
    assert place(s) == (1, 2)
    s.resolve()
    assert place(s) == (2, 1)


def test_w4_movement_kept_for_later_holds_the_round_open():
    s = pair()
    s.declare("Ana", "dodge", move="later")
    s.resolve()
    s.declare("Ana", move="back to A2")
    s.resolve()
    assert (s.square("Ana"), place(s)) == ("A2", (2, 1))


def test_w4_one_knocked_prone_may_stand_before_the_round_ends():
    s = pair()
    s.declare("Ana", "shove", "Dummy")
    s.resolve()
    assert (s.conditions("Dummy"), place(s)) == (("prone",), (1, 2))
    s.declare("Dummy", move="stand")
    s.resolve()
    assert (s.conditions("Dummy"), place(s)) == ((), (2, 1))


def test_w4_but_not_without_the_movement_to_stand():
    s = pair()
    s.do(c.Place("Dummy", "H2"))
    s.do(c.SetCreature("Ana", speed=5))
    s.declare("Dummy", "wait", move="toward Ana")
    s.declare("Ana", "shove", "Dummy", move="stay")
    s.resolve()
    assert (s.conditions("Dummy"), place(s)) == (("prone",), (2, 1))


def test_w4_a_ready_or_an_unused_bonus_action_never_holds_the_round_open():
    s = pair()
    s.declare("Ana", "longsword", when="Dummy attacks")
    s.resolve()
    assert place(s) == (2, 1)


def test_w4_a_late_order_loses_every_contest_against_an_earlier_one():
    s = Skirmish(open_ground())
    for name, at in (("Ana", "A1"), ("Bo", "A3")):
        s.hero(name, at=at, attack=("Club", 10, "200"))
    s.dummy(at="F2")
    s.declare("Bo", "club", when="an enemy comes within reach")
    s.resolve()
    s.declare("Ana", "club", when="an enemy comes within reach")
    s.declare("Dummy", "wait", move="B2")
    s.d20(19, 2, 10)
    story = s.resolve()
    assert "Bo → Dummy" in story
    assert "Ana → Dummy" not in story
