"""W6: the two kinds of surprise."""

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def ambush(state):
    s = Skirmish(open_ground())
    s.hero(at="B2")
    s.dummy(at="C2", hidden=True, attack="Slam +20 5")
    s.do(c.Surprise("Ana", state))
    s.d20(10)
    return s


def test_w6_a_wary_target_declares_after_the_attackers_action():
    s = ambush("wary")
    s.declare("Dummy", "slam", "Ana")
    s.resolve(anyway=False)
    assert (s.wounds("Ana"), s.fight.round) == (5, 1)
    s.declare("Ana", "longsword", "Dummy")
    s.resolve()
    assert s.wounds("Dummy") > 0


def test_w6_a_wary_targets_early_order_still_comes_late():
    s = ambush("wary")
    s.declare("Ana", "dodge")
    s.declare("Dummy", "slam", "Ana")
    assert "dodging" not in s.resolve()
    assert "Ana is dodging" in s.resolve()


def test_w6_the_unwary_have_no_action_movement_or_reaction_in_that_round():
    s = ambush("unwary")
    assert "unwary" in s.refused(s.declare, "Ana", move="A1")
    s.declare("Dummy", "slam", "Ana", move="away from Ana")
    assert "opportunity" not in s.resolve(anyway=False)
    assert (s.fight.round, s.conditions("Ana")) == (2, ())
