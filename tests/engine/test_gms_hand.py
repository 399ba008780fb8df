"""Stepping through a round, overruling it, typing in dice, and undoing."""

from dataclasses import replace

import pytest

from rules import views
from rules.model import Override
from rules.model import commands as c
from tests.support.fight import GM, Skirmish, open_ground


def declared(**settings):
    s = Skirmish(open_ground(), reload=True, **settings)
    s.hero(at="A1", attack=("Bow", 5, "1d8", 150))
    s.dummy(at="E1")
    s.declare("Ana", "bow", "Dummy")
    s.declare("Dummy", "slam", "Ana")
    return s


def plan(s):
    return [f"{entry.creature}: {entry.text}" for entry in views.plan_view(s.fight, GM)]


def test_the_plan_is_shown_before_anything_happens_and_only_to_the_gm():
    s = declared()
    s.resolve(step=True)
    assert plan(s) == ["Ana: Bow → Dummy — at once", "Dummy: Slam → Ana — after 15 feet"]
    assert views.plan_view(s.fight, s.player("Ana")) == ()


def test_a_step_is_one_action_and_stepping_ends_as_resolving_would():
    whole, stepped = declared(), declared()
    whole.resolve()
    stepped.resolve(step=True)
    assert "Dummy → Ana" not in stepped.resolve(step=True)
    while stepped.fight.agenda:
        stepped.resolve(step=True)
    assert stepped.fight.creatures == whole.fight.creatures


def test_a_skipped_creature_does_nothing():
    s = declared()
    s.resolve(step=True)
    s.do(c.Skip("Dummy"))
    s.resolve()
    assert (s.square("Dummy"), s.fight.round) == ("E1", 2)


@pytest.mark.parametrize(
    ("override", "told"),
    [
        (Override(d20=3), "3 + 5 = 8 (die set by the GM), miss"),
        (Override(result="crit"), "(ruled by the GM), critical hit"),
        (Override(result="miss"), "(ruled by the GM), miss"),
        (Override(damage=42), "hit: 42 "),
    ],
)
def test_the_gm_overrides_a_roll_or_a_result(override, told):
    s = declared()
    s.d20(15)
    s.resolve(step=True)
    s.do(c.Overrule("Ana", override))
    assert told in s.resolve()


def test_holds_that_contradict_each_other_still_let_the_round_end():
    s = declared()
    s.hero("Bo", at="A3")
    s.declare("Bo", "dodge")
    s.resolve(step=True)
    for who, other in (("Ana", "Bo"), ("Bo", "Dummy"), ("Dummy", "Ana")):
        s.do(c.Reorder(who, "before", other))
    s.resolve()
    assert s.fight.round == 2


def test_a_table_types_in_its_physical_dice():
    s = declared(physical_dice=True)
    s.resolve()
    assert (s.prompt.text, s.prompt.member) == ("Ana: roll a d20 for Bow.", s["Ana"].owner)
    assert "does not fit" in s.refused(s.answer, "Enter my dice", "21")
    assert "not a list of faces" in s.refused(s.answer, "Enter my dice", "high")
    s.answer("Enter my dice", "17", actor=s.player("Ana"))
    assert "17 + 5 = 22, hit: 6 " in s.answer("Enter my dice", "6")


def test_resolve_anyway_takes_the_usual_answer_to_an_open_question():
    s = declared(physical_dice=True)
    s.resolve()
    assert "waiting for an answer" in s.resolve(anyway=False)
    s.round()
    while s.prompt:
        s.resolve()
    assert s.fight.round == 2


def test_removing_the_creature_that_a_question_is_about_lets_the_round_go_on():
    s = declared(physical_dice=True)
    s.resolve()
    s.do(c.Remove("Ana"))
    assert s.fight.agenda is None


def test_undo_restores_the_orders_and_the_same_orders_give_the_same_rolls():
    s = declared()
    before = s.fight
    story = s.resolve()
    s.undo()
    assert (s.fight.creatures, s.fight.seconds) == (before.creatures, 0)
    assert s.resolve() == story


def test_undo_withdraws_orders_for_the_round_that_it_unmakes_and_tells_their_owners():
    s = declared()
    s.resolve()
    stamp = s.fight.stamp
    s.declare("Ana", "dodge")
    s.undo()
    assert "Ana's order for round 2 is withdrawn" in s.heard_by("Ana")
    assert s["Ana"].order.draft.action == "bow"
    s.resolve()
    assert "moved on" in s.refused(s.do, c.Repeat("Ana", stamp=stamp))


def test_undoing_a_change_keeps_the_orders_joins_and_sheet_edits_made_since():
    s = declared()
    s.hp("Dummy", "-999")
    s.declare("Ana", "dodge")
    s.hero("Bo", at="E1")
    s.do(c.UpdateSheet(s["Ana"].character, replace(s["Ana"].sheet, ac=21)))
    s.undo()
    assert (s.wounds("Dummy"), s["Dummy"].order.draft.action) == (0, "slam")
    assert (s["Ana"].order.draft.action, s.view("Ana").ac) == ("dodge", 21)
    assert s.square("Bo") != s.square("Dummy")


def test_undoing_an_arrival_withdraws_orders_aimed_at_it():
    s = declared()
    s.add("orc", at="H4")
    s.declare("Ana", "bow", "Orc")
    assert "withdrawn" in s.undo()
    assert s["Ana"].order is None
