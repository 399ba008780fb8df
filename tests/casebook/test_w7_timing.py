"""W7: when things happen in a round that has no turns."""

import pytest

from rules import views
from rules.model import Ability, Action, Cost, Damage, Effect, Payload, Save, Source, Until
from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def melee(**dummy):
    s = Skirmish(open_ground())
    s.hero(at="B2", hp=200)
    s.dummy(at="C2", **dummy)
    s.d20(10)
    return s


def with_glare(effect):
    glare = Action("Glare", Source.FEATURE, range=60, payloads=(Payload(effects=(effect,)),))
    return melee(sheet={"actions": (glare,)})


def test_w7_each_creature_has_one_reaction_which_returns_as_the_round_starts():
    s = melee()
    s.hero("Bo", at="D2")
    s.declare("party", "wait", move="away from Dummy")
    assert s.resolve().count("opportunity attack") == 1
    s.resolve()
    assert not s["Dummy"].turn.reaction


@pytest.mark.parametrize(("face", "recharged"), [(4, False), (5, True)])
def test_w7_recharge_is_rolled_as_the_round_starts(face, recharged):
    s = Skirmish()
    s.hero(hp=200)
    s.add("red dragon wyrmling", name="Wyrm")
    s.faces(6, face)
    s.declare("Wyrm", "fire breath", "Ana")
    s.round()
    assert (not s["Wyrm"].spent) is recharged
    assert "recharge" not in s.heard_by("Ana")


def test_w7_ongoing_damage_falls_as_the_round_starts():
    s = with_glare(Effect("smouldering", ongoing=Damage("4", "fire")))
    s.declare("Dummy", "glare", "Ana")
    story = s.round()
    assert story.index("Round 2 begins") < story.index("Ana, smouldering: 4 fire")


def test_w7_dodge_on_time_covers_the_whole_round():
    s = melee()
    s.hero("Zed", at="D2")
    s.declare("Zed", "dodge")
    s.declare("Dummy", "slam", "Zed")
    assert "disadvantage: target dodging" in s.round()
    assert s.conditions("Zed") == ()


def test_w7_dodge_declared_late_covers_the_rest_of_it():
    s = melee()
    s.dummy("Late", at="A1")
    s.declare("Dummy", "slam", "Ana")
    assert "dodging" not in s.resolve()
    s.declare("Ana", "dodge")
    s.declare("Late", "slam", "Ana")
    assert "disadvantage: target dodging" in s.resolve()


def dragon():
    s = Skirmish(open_ground())
    s.hero("Zed", at="A2", hp=500)
    s.add("adult red dragon", name="Dragon", at="B1")
    s.d20(10)
    return s


def test_w7_legendary_actions_follow_the_waves_actions():
    s = dragon()
    s.declare("Dragon", legendary="tail attack")
    s.declare("Zed", "longsword", "Dragon")
    story = s.resolve()
    assert story.index("Zed → Dragon") < story.index("Dragon → Zed")


def test_w7_legendary_actions_may_come_in_a_later_wave_and_return_with_the_round():
    s = dragon()
    s.declare("Dragon", "wait", legendary="tail attack, tail attack")
    s.resolve()
    assert "1 left" in s.refused(s.declare, "Dragon", legendary="wing attack")
    s.declare("Dragon", legendary="tail attack")
    assert "Dragon → Zed" in s.round()
    assert "Wing Attack" in s.declare("Dragon", legendary="wing attack, tail attack")


def test_w7_durations_count_down_as_the_round_ends():
    s = melee()
    s.condition("Ana", "poisoned", rounds=2)
    s.round()
    assert s.conditions("Ana") == ("poisoned",)
    s.round()
    assert s.conditions("Ana") == ()


@pytest.mark.parametrize(
    "effect",
    [
        Effect("poisoned", lasts=Until.ITS_TURN_ENDS),
        Effect("poisoned", repeat_save=Save(Ability.CON, 2)),
    ],
)
@pytest.mark.parametrize("acted_first", [False, True])
def test_w7_an_effect_wears_off_only_after_it_has_cost_a_turn(effect, acted_first):
    s = with_glare(effect)
    if acted_first:
        s.declare("Ana", "dodge")
    s.declare("Dummy", "glare", "Ana")
    s.round()
    assert s.conditions("Ana") == (("poisoned",) if acted_first else ())
    s.round()
    assert s.conditions("Ana") == ()


def runs_from_ana(choice):
    s = melee()
    s.react("Ana", "opportunity attack", choice)
    s.declare("Ana", "wait")
    s.declare("Dummy", "wait", move="away from Ana")
    s.resolve()
    return s


@pytest.mark.parametrize(("choice", "struck"), [("always", True), ("never", False)])
def test_w7_reactions_follow_standing_choices(choice, struck):
    assert (runs_from_ana(choice).wounds("Dummy") > 0) is struck


@pytest.mark.parametrize(("answer", "struck"), [("Yes", True), ("No", False)])
def test_w7_ask_pauses_the_round_for_its_owner_or_the_gm(answer, struck):
    s = runs_from_ana("ask")
    assert (s.prompt.member, s.square("Dummy"), s.heard_by()) == (s["Ana"].owner, "C2", "Round 1")
    stale = c.Answer(s.prompt.id, answer)
    s.answer(answer, actor=s.player("Ana"))
    assert (s.wounds("Dummy") > 0, s.fight.round) == (struck, 2)
    assert "answered already" in s.refused(s.do, stale)


def test_w7_the_defaults_are_always_and_ask_for_reaction_spells():
    s = Skirmish()
    s.add("archmage")
    choices = {v.name: v.choice for v in views.reaction_views(s.fight, s.player(""), "Archmage")}
    always = ("Opportunity attack", "Parry", "Magic Resistance", "Stay conscious")
    assert {choices[name] for name in always} == {"always"}
    assert choices["Counterspell"] == "ask"


def test_w7_a_bonus_action_is_had_once_a_round():
    jab = Action("Jab", cost=Cost.BONUS, attack_bonus=0, reach=5)
    s = melee(sheet={"actions": (jab,)})
    s.declare("Dummy", bonus="jab", target="Ana")
    s.resolve()
    assert "already used its bonus" in s.refused(s.declare, "Dummy", bonus="jab", target="Ana")
