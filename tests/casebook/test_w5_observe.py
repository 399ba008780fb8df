"""W5: reading others' orders."""

from rules.model import commands as c
from tests.support.fight import Skirmish


def watchers(ground=None):
    s = Skirmish(ground)
    s.hero(scores="10 10 10 17 10 10", at="A1" if ground else "", hp=5, attack=("Club", 9, "999"))
    s.dummy("Dull", scores="10 10 10 11 10 10", at="C1" if ground else "")
    s.dummy("Sharp", scores="10 10 10 12 10 10", at="C2" if ground else "")
    return s


def observe(s, who="Ana", penalty=4):
    return s.do(c.Observe(penalty, who), s.player(who))


def test_w5_with_int_17_observe_4_reads_int_11_and_below():
    s = watchers()
    s.declare("Dull", "slam", "Ana")
    s.declare("Sharp", "dodge")
    told = observe(s)
    assert "Dull: Slam → Ana" in told
    assert "Sharp" not in told
    assert s.heard_by() == ""


def test_w5_and_contests_at_minus_4():
    s = watchers()
    observe(s)
    s.declare("Ana", "club", "Dull")
    s.declare("Dull", "slam", "Ana")
    s.d20(10)
    assert "Ana: 10 + 0 − 4 Observe = 6" in s.resolve()


def test_w5_what_it_learns_may_be_delay():
    s = watchers()
    s.declare("Dull", "delay")
    assert "Dull: Delay" in observe(s)


def test_w5_monsters_can_observe_characters():
    s = watchers()
    s.declare("Ana", "dodge")
    assert "Ana: Dodge" in observe(s, "Sharp", 15)
    assert s.heard_by("Ana") == ""


def test_w5_the_penalty_is_zero_or_more_and_chosen_once_before_declaring():
    s = watchers()
    assert "from 0" in s.refused(observe, s, penalty=-1)
    observe(s, penalty=0)
    assert "once a round" in s.refused(observe, s)
    s.declare("Dull", "dodge")
    s.do(c.Withdraw("Dull"))
    assert "already declared" in s.refused(observe, s, "Dull")


def test_w5_it_reads_only_creatures_that_it_can_see():
    s = watchers(".#.\n.#.")
    s.declare("Dull", "dodge")
    assert "Dull" not in observe(s)


def test_w5_orders_not_yet_given_arrive_as_they_come():
    s = watchers()
    observe(s)
    s.declare("Dull", "dodge")
    assert s.heard_by("Ana") == "Ana observes. Dull: Dodge"


def test_w5_an_observer_that_has_not_declared_reads_as_observing():
    s = watchers()
    observe(s, "Dull", 0)
    assert "Dull: Observing" in observe(s)


def test_w5_resolve_anyway_fixes_the_others_and_stops_and_a_second_makes_it_delay():
    s = watchers()
    observe(s)
    s.resolve()
    assert (s.heard_by("Ana"), s.fight.wave) == ("Ana observes. Dull: Delay", 1)
    assert "final" in s.refused(s.declare, "Sharp", "dodge")
    s.resolve()
    assert s.fight.wave == 2


def test_w5_the_observers_own_order_is_on_time():
    s = watchers()
    s.declare("Dull", "slam", "Ana")
    observe(s)
    s.resolve()
    s.declare("Ana", "dodge")
    assert "disadvantage: target dodging" in s.resolve(anyway=False)


def test_w5_an_order_that_a_visible_enemy_has_read_is_final():
    s = watchers()
    s.declare("Dull", "dodge")
    observe(s)
    assert "an enemy has read it" in s.refused(s.declare, "Dull", "wait")


def test_w5_a_hidden_observer_makes_no_order_final():
    s = watchers()
    s.condition("Sharp", "hidden")
    s.declare("Ana", "dodge")
    observe(s, "Sharp", 15)
    s.declare("Ana", "wait")
    assert s.heard_by("Sharp") == "Sharp observes. Ana: wait"
