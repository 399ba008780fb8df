"""S2: a Ready holds movement and an action, for as long as it takes."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def waiting(when, ground=None, action="longsword", off=(), **draft):
    s = Skirmish(ground or open_ground(), off=off)
    s.hero(at="A1", attack=("Bow", 9, "3", 150))
    s.dummy(at="F1")
    s.d20(15)
    s.declare("Ana", action, when=when, **draft)
    s.declare("Dummy", "wait")
    s.resolve()
    return s


def test_s2_a_ready_is_kept_from_round_to_round_and_its_holder_owes_no_order():
    s = waiting("an enemy comes within reach")
    s.declare("Dummy", "wait")
    s.resolve(anyway=False)
    s.declare("Dummy", "slam", "Ana")
    story = s.resolve(anyway=False)
    assert story.index("Ana → Dummy") < story.index("Dummy → Ana")
    assert (s.fight.round, s["Ana"].readied) == (4, None)


def test_s2_it_holds_movement_and_an_action_together():
    s = waiting("the door bursts open", target="Dummy", move="E2")
    s.do(c.SetCreature("Ana", fire_ready=True))
    assert (s.square("Ana"), s.wounds("Dummy") > 0) == ("E2", True)


def test_s2_setting_it_off_spends_the_reaction():
    s = waiting("comes within reach")
    s.declare("Dummy", "slam", "Ana", move="F1", first="act")
    assert s.resolve().count("Ana → Dummy") == 1


def test_s2_comes_into_sight_fires_by_itself():
    s = waiting("an enemy comes into sight", "..#...\n..#...\n......\n......", "bow")
    s.declare("Dummy", "wait", move="B4")
    s.resolve()
    assert s.wounds("Dummy") == 3


def test_s2_attacks_fires_by_itself_after_the_attack():
    s = waiting("Dummy attacks", action="bow")
    s.declare("Dummy", "slam", "Ana")
    story = s.resolve()
    assert story.index("Dummy → Ana") < story.index("Ana → Dummy")


@pytest.mark.parametrize(("order", "fired"), [("fire bolt", True), ("dagger", False)])
def test_s2_casts_fires_by_itself(order, fired):
    s = waiting("anyone casts a spell", action="bow")
    s.add("mage", at="D3")
    s.declare("Mage", order, "Ana")
    s.resolve()
    assert (s["Ana"].readied is None) is fired


def test_s2_the_gm_fires_the_rest():
    s = waiting("the bell rings", action="bow", target="Dummy")
    s.declare("Dummy", "slam", "Ana")
    s.resolve()
    assert s.wounds("Dummy") == 0
    s.do(c.SetCreature("Ana", fire_ready=True))
    assert s["Ana"].turn.reaction
    assert s.wounds("Dummy") == 3


def test_s2_a_new_action_lets_the_ready_go():
    s = waiting("comes within reach")
    s.declare("Ana", "dodge")
    s.declare("Dummy", "slam", "Ana")
    assert "Ana → Dummy" not in s.resolve()


def test_s2_switched_off_a_ready_lapses_and_holds_one_thing():
    s = waiting("comes within reach", off={"S2"})
    assert s["Ana"].readied is None
    assert "not both" in s.refused(s.declare, "Ana", "longsword", when="attacks", move="B2")


def test_s2_one_whose_ready_has_gone_off_owes_no_order_in_that_round():
    s = waiting("the bell rings", action="bow", target="Dummy")
    s.do(c.SetCreature("Ana", fire_ready=True))
    s.declare("Dummy", "wait")
    s.resolve(anyway=False)
    assert s.fight.round == 3


@pytest.mark.parametrize(
    "when", ["he casts a spell", "an enemy comes within 5 feet", "I see Dummy"]
)
def test_s2_the_bot_watches_for_a_trigger_however_it_is_put(when):
    assert waiting(when, target="Dummy")["Ana"].readied.trigger.cue != "other"


@pytest.mark.parametrize("move", ["later", "stay"])
def test_s2_a_ready_that_goes_nowhere_goes_off_without_a_map_too(move):
    s = Skirmish()
    s.hero()
    s.dummy()
    s.declare("Ana", "longsword", when="an enemy attacks", move=move)
    s.declare("Dummy", "slam", "Ana")
    assert "Ana → Dummy:" in s.resolve()
    assert "would not end" not in s.text
