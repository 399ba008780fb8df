"""S11: what recharged on rolling initiative recharges after five minutes."""

import pytest

from rules import engine
from rules.model.commands import End, Join
from tests.support.duel import Duel

FEATURES = [
    ("fighter", 15, "battle master", "Superiority dice", 1),
    ("monk", 20, None, "Ki points", 4),
    ("bard", 20, None, "Bardic Inspiration", 1),
]
each_feature = pytest.mark.parametrize(("classes", "level", "subclass", "pool", "back"), FEATURES)


def drained(classes, level, subclass, pool, off=()):
    duel = Duel(classes, level, subclass=subclass, off=off)
    duel.spend(pool, duel.left(pool))
    return duel


def in_the_next_fight(duel):
    duel.do(End())
    ana = duel["Ana"]
    duel.fight = engine.start("Next", duel.rules)
    duel.do(Join(ana.character, ana.owner, ana.sheet, engine.vitals(ana)))


@each_feature
def test_s11_it_returns_five_minutes_after_the_last_was_spent(classes, level, subclass, pool, back):
    duel = drained(classes, level, subclass, pool)
    duel.wait(294)
    assert duel.left(pool) == 0
    duel.wait(6)
    assert duel.left(pool) == back
    duel.wait(600)
    assert duel.left(pool) == back


def test_s11_perfect_self_tops_up_only_after_five_minutes_with_none_spent():
    duel = Duel("monk", 20)
    duel.spend("Ki points", 17)
    duel.wait(240)
    duel.act("", "", bonus="patient defense")
    duel.wait(240)
    assert duel.left("Ki points") == 2
    duel.wait(60)
    assert duel.left("Ki points") == 4


def test_s11_rounds_count_and_the_time_carries_into_the_next_fight():
    duel = drained("bard", 20, None, "Bardic Inspiration")
    duel.wait(288)
    duel.act("dodge", "")
    in_the_next_fight(duel)
    assert duel.left("Bardic Inspiration") == 0
    duel.act("dodge", "")
    assert duel.left("Bardic Inspiration") == 1


@each_feature
def test_s11_switched_off_it_returns_as_a_fight_begins(classes, level, subclass, pool, back):
    duel = drained(classes, level, subclass, pool, off=["S11"])
    duel.wait(600)
    assert duel.left(pool) == 0
    in_the_next_fight(duel)
    assert duel.left(pool) == back
