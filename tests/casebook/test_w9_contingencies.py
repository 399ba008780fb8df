"""W9: at the quick pace, standing contingencies are part of every order."""

import pytest

from rules.model import Effect
from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def target_gone(action="longsword", classes="fighter", other="F3", quick=True, **draft):
    """Ana's target dies before she acts. Other is there still."""
    s = Skirmish(open_ground(20, 10) if other else None, reload=True, quick_pace=quick)
    s.hero(
        "Ana", classes, at=other and "C3", spells="fire bolt, magic missile" * (classes == "wizard")
    )
    s.dummy(at=other and "D3")
    s.dummy("Other", at=other)
    s.d20(15)
    s.echo = s.declare("Ana", action, "Dummy", **draft)
    s.declare("Other", "wait")
    s.hp("Dummy", "-200")
    return s


@pytest.mark.parametrize("other", ["F3", ""])
@pytest.mark.parametrize(("action", "classes"), [("longsword", "fighter"), ("fire bolt", "wizard")])
def test_w9_a_weapon_or_cantrip_goes_to_the_nearest_enemy_and_its_echo_says_so(
    action, classes, other
):
    s = target_gone(action, classes, other)
    s.dummy("Remote", at=other and "H3")
    s.declare("Remote", "wait")
    assert "the nearest enemy" in s.echo
    assert "Ana → Other" in s.resolve()
    assert s.fight.round == 2


def test_w9_the_careful_pace_keeps_the_action():
    s = target_gone(quick=False)
    assert "nearest" not in s.echo
    assert "The action is kept" in s.resolve()
    assert s.fight.round == 1


@pytest.mark.parametrize("draft", [{"using": "only"}, {"fallback": "dodge"}])
def test_w9_not_if_the_order_says_only_or_gives_a_fallback(draft):
    s = target_gone(**draft)
    assert "nearest" not in s.echo
    story = s.resolve()
    assert ("Ana →" in story, "dodging" in story, s.fight.round) == (False, "fallback" in draft, 2)


@pytest.mark.parametrize("state", ["hidden", "unconscious", "surrendered"])
def test_w9_never_to_one_who_is_hidden_asleep_or_has_surrendered(state):
    s = target_gone()
    s.condition("Other", state)
    assert "Ana →" not in s.resolve()


def test_w9_nor_to_one_that_it_cannot_reach():
    s = target_gone(other="P3")
    s.resolve()
    assert s.square("Ana") == "C3"


@pytest.mark.parametrize(("charmer_at", "square"), [("B3", "C3"), ("A3", "G3")])
def test_w9_nor_by_a_move_that_provokes(charmer_at, square):
    """She may not attack the charmer, and it would strike if she left its side."""
    s = target_gone(other="H3")
    s.dummy("Charmer", at=charmer_at)
    scene = s.scene
    scene.change(s["Ana"].id, effects=(Effect("charmed", s["Charmer"].id),))
    s.fight = scene.freeze()
    assert "opportunity attack" not in s.resolve()
    assert s.square("Ana") == square


def test_w9_the_rest_of_an_attack_action_goes_on_to_the_next_enemy():
    s = Skirmish(open_ground(), quick_pace=True)
    s.hero(level=5, at="C3")
    s.dummy(at="D3", hp=1)
    s.dummy("Other", at="F3")
    s.d20(15)
    s.declare("Ana", "longsword", "Dummy")
    assert "Ana → Other" in s.resolve()


def test_w9_a_spell_that_came_to_nothing_gets_one_last_call():
    s = target_gone("magic missile", "wizard")
    assert "nearest" not in s.echo
    assert "Last call: Ana" in s.resolve()
    s.declare("Ana", "magic missile", "Other")
    s.resolve()
    assert (s.fight.round, s.wounds("Other") > 0) == (2, True)


def test_w9_there_is_no_last_call_once_the_fight_is_decided():
    s = target_gone("magic missile", "wizard")
    s.hp("Other", "-200")
    s.dummy("Lurker", at="P9", hidden=True)
    assert "Last call" not in s.resolve()


def face_off(**settings):
    s = Skirmish(open_ground(), reload=True, quick_pace=True, **settings)
    s.hero(at="C3", scores="20 10 10 10 10 10")
    s.dummy(at="D3")
    s.d20(10)
    s.declare("Dummy", "wait")
    return s


@pytest.mark.parametrize(
    ("draft", "last_call"),
    [
        ({"action": "delay"}, True),
        ({"action": "dodge", "move": "later"}, True),
        ({"move": "C4"}, False),
        (None, False),
    ],
)
def test_w9_a_last_call_is_only_for_one_who_chose_to_delay_or_keep_its_move(draft, last_call):
    s = face_off()
    if draft:
        s.declare("Ana", **draft)
    assert ("Last call" in s.resolve()) is last_call


def test_w9_and_for_the_ambushed():
    s = face_off()
    s.do(c.Surprise("Ana", "wary"))
    assert "Last call: Ana" in s.resolve()


def test_w9_whoever_was_knocked_prone_stands_as_the_wave_ends():
    s = face_off()
    s.hero("Bo", at="C4")
    s.declare("Ana", "shove", "Dummy")
    s.declare("Bo", "longsword", "Dummy")
    story = s.resolve()
    assert story.index("advantage: target prone") < story.index("Dummy stands up")
    assert (s.fight.round, s.conditions("Dummy")) == (2, ())


def test_w9_unless_something_holds_it_down():
    s = face_off()
    s.condition("Dummy", "grappled")
    s.declare("Ana", "shove", "Dummy")
    s.resolve()
    assert (s.fight.round, "prone" in s.conditions("Dummy")) == (2, True)


@pytest.mark.parametrize("third", [True, False])
def test_w9_nor_to_one_who_falls_asleep_after_it_was_chosen(third):
    s = target_gone(other="H3")
    s.hero("Wiz", "wizard", at="T10", spells="sleep")
    s.hp("Other", "-195")
    if third:
        s.dummy("Third", at="C9")
    s.declare("Wiz", "sleep", "Other", move="S10")
    story = s.resolve()
    assert "Other is asleep" in story
    assert "Ana → Other" not in story
    assert ("Ana → Third" in story) == third


@pytest.mark.parametrize(("move", "lying"), [("", False), ("stay", True)])
def test_w9_one_that_starts_the_wave_prone_gets_up_before_it_attacks(move, lying):
    s = face_off()
    s.condition("Ana", "prone")
    s.declare("Ana", "longsword", "Dummy", move=move)
    assert ("disadvantage: prone" in s.resolve()) is lying
