"""How a round is worded in its report, and how a fight is summed up."""

import json
import re
import zlib

import pytest

from bot.store import codec
from bot.ui.fight import story
from rules import views
from rules.model import Event, Kind, evolve
from rules.model.commands import End, Remove
from tests.support.fight import GM, Skirmish, open_ground


def lines_with(words, told):
    return [line for line in told.split("\n") if words in line]


def test_an_attack_is_one_line_that_names_all_that_bore_on_it():
    s = Skirmish(open_ground())
    s.hero("Ana", "rogue", at="A1")
    s.hero("Bo", at="C1")
    s.dummy(at="B1")
    s.condition("Dummy", add="prone")
    s.d20(14, 3)
    s.faces(8, 4)
    s.faces(6, 2)
    s.declare("Ana", "rapier", "Dummy")
    s.resolve()
    assert lines_with("Ana →", s.report) == [
        "Ana → Dummy: 14 + 5 + 2 flanking = 21 (advantage: target prone), "
        "hit: 11 piercing (Rapier, Sneak Attack)"
    ]
    assert "rolled 14, 3" in s.text
    assert "1d8 (4) + 3 + 2d6 (2, 2) Sneak Attack" in s.text


def test_no_dice_syntax_reaches_the_report_and_no_operator_the_log():
    s = Skirmish()
    s.hero(feats="savage attacker", attack=("Maul", 5, "2d6ro<3+3 bludgeoning"))
    s.dummy()
    s.d20(15)
    s.declare("Ana", "maul", "Dummy", bonus="second wind")
    s.resolve()
    assert "hit" in s.report
    assert not re.search(r"\dd\d", s.report)
    assert "2d6 (" in s.text
    assert not re.search(r"ro<|kh1", s.text)


def test_dice_that_no_line_of_the_report_shows_are_in_the_log():
    s = Skirmish()
    s.hero("Ana", "monk")
    s.add("scout")
    s.d20(18)
    s.faces(10, 6)
    s.declare("Scout", "longbow", "Ana")
    s.resolve()
    assert "Ana rolls for Deflect Missiles: 1d10 (6) + 6 = 12" in s.heard_by()
    assert "− 12 Deflect Missiles" in s.report
    assert "1d10" not in s.report
    assert "reacts" not in s.report


def test_a_move_that_is_interrupted_is_told_once():
    s = Skirmish(open_ground())
    s.hero(at="A2")
    s.dummy(at="C1")
    s.d20(2)
    s.declare("Ana", "dodge", move="G2")
    s.resolve()
    assert s.text.count("Ana moves") == 2
    assert lines_with("Ana moves", s.report) == ["Ana moves to G2."]


def blast(lurker=False):
    s = Skirmish(open_ground(20, 8))
    s.hero("Bo", "wizard", 5, at="A1", spells="fireball")
    s.dummy("Orc", count=3, at="N4, N5, O4")
    if lurker:
        s.dummy("Spy", at="O5", hidden=True)
    s.d20(3, 18, 4)
    s.faces(6, 3)
    s.declare("Bo", "fireball", "N4")
    s.resolve()
    return s


def test_an_areas_dice_are_told_once_with_its_victims_together():
    s = blast()
    assert lines_with("Orc 2", s.report)[0] == (
        "Fireball: 8d6 (3, 3, 3, 3, 3, 3, 3, 3) = 24 fire. Dexterity save, DC 15. "
        "Failed: Orc 1 (3) and Orc 3 (4) take 24 fire. Saved: Orc 2 (18) takes 12 fire (halved)."
    )
    assert s.text.count("8d6") == 1


def test_what_follows_a_blow_shares_its_line_only_if_it_befell_one_who_was_in_it():
    events = [
        Event(Kind.HIT, "Ana hits Orc", about=(1, 2)),
        Event(Kind.DEATH, "Orc dies.", about=(2,)),
        Event(Kind.CONDITION, "Spy is no longer hidden.", about=(3,)),
    ]
    assert story.report_lines(events) == [
        "⚔️ Ana hits Orc 💀 **Orc dies.**",
        "🌀 Spy is no longer hidden.",
    ]


def test_a_hidden_victim_changes_nothing_in_the_report_or_the_recap():
    plain, haunted = blast(), blast(lurker=True)
    assert haunted.wounds("Spy")
    assert plain.report == haunted.report
    assert "Bo dealt 60," in plain.do(End())
    assert "Bo dealt 60," in haunted.do(End())


def test_a_blast_that_catches_only_the_hidden_shows_no_dice():
    s = Skirmish(open_ground(20, 8))
    s.hero("Bo", "wizard", 5, at="A1", spells="fireball")
    s.dummy("Spy", at="O5", hidden=True)
    s.declare("Bo", "fireball", "N4")
    s.resolve()
    assert "8d6" in s.text
    assert "8d6" not in s.heard_by()
    assert "catches no one in sight" in s.report


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"feats": "sentinel"}, "Bo → Dummy: 15 + 5 = 20, hit: 7 slashing (Longsword, Sentinel)"),
        ({"feats": "protection"}, "Bo reacts with Protection."),
    ],
)
def test_a_reaction_is_named_with_whoever_takes_it(options, told):
    s = Skirmish(open_ground(), off=["G1"])
    s.hero("Ana", at="A1")
    s.hero("Bo", at="A2", **options)
    s.dummy(at="B1")
    s.d20(15)
    s.faces(8, 4)
    s.declare("Dummy", "slam", "Ana")
    s.resolve()
    assert told in s.report
    assert len(lines_with("Sentinel", s.report) + lines_with("reacts", s.report)) == 1


def test_a_ruling_is_named_with_its_actor_and_keeps_the_players_words_private():
    s = Skirmish()
    s.hero()
    s.add("wolf")
    s.declare("Ana", note="I kick the brazier")
    s.resolve()
    s.answer("Damage", "Wolf", "3 fire")
    s.answer("Condition", "Wolf", "prone", "")
    told = "\n".join(event.text for event in views.report(views.heard_by(None, s.history)))
    assert told.endswith(
        "The GM rules on Ana's improvised action.\n"
        "Wolf takes 3 fire (Ana's improvised action).\nWolf is prone."
    )
    assert "brazier" not in told


def test_a_ruling_on_a_hidden_creature_does_not_name_it():
    s = Skirmish()
    s.hero()
    s.dummy("Spy", hidden=True)
    s.declare("Spy", note="drops a rock")
    s.resolve()
    s.answer("Damage", "Ana", "3")
    assert s.report == "The GM rules.\nAna takes 3 damage (the GM's ruling)."


def test_the_gm_is_not_told_of_an_unseen_attack_twice():
    s = Skirmish(open_ground())
    s.hero(at="A1")
    s.add("scout", at="H1")
    s.condition("Scout", add="hidden")
    scene = s.scene
    scene.tell(Kind.HIT, "Scout → Ana", s["Scout"].id, s["Ana"].id)
    assert [e.text for e in views.heard_by(GM, scene.events)] == ["Scout → Ana"]
    assert [e.text for e in views.heard_by(None, scene.events)] == ["Something unseen → Ana"]


@pytest.fixture
def won():
    s = Skirmish(reload=True)
    s.hero("Ana")
    s.hero("Bo", "cleric", spells="cure wounds")
    s.dummy(hp=10, attack="Slam +9 5")
    s.d20(15)
    s.faces(8, 4)
    s.declare("Ana", "longsword", "Dummy")
    s.declare("Dummy", "slam", "Ana")
    s.round()
    s.declare("Ana", "longsword", "Dummy")
    s.declare("Bo", "cure wounds", "Ana")
    s.resolve()
    return s


RECAP = (
    "Ana dealt 14, took 5 and healed 0.\n"
    "Bo dealt 0, took 0 and healed 5.\n"
    "The deciding blow, in round 2: Ana felled Dummy with Longsword, for 7 damage."
)


def test_the_end_says_what_each_dealt_took_and_healed_and_the_deciding_blow(won):
    assert RECAP in won.do(End())


def test_the_recap_forgets_what_was_undone(won):
    won.undo()
    told = won.do(End())
    assert "Ana dealt 7, took 5 and healed 0.\nBo dealt 0, took 0 and healed 0." in told
    assert "deciding" not in told
    won.undo()
    won.resolve()
    assert RECAP in won.do(End())


def test_the_deciding_blow_is_the_one_that_beat_a_side_even_if_its_body_is_removed(won):
    won.do(Remove("Dummy"))
    won.hp("Bo", "-30")
    assert "Ana felled Dummy" in won.do(End())


def test_a_fight_whose_first_rounds_kept_no_score_has_no_recap(won):
    won.fight = evolve(won.fight, recap=None)
    won.hp("Ana", "-1")
    assert "dealt" not in won.do(End())


def test_the_first_releases_events_are_still_told():
    audience = {"everyone": True, "gm": False, "members": []}
    old = [{"kind": "hit", "text": "Ana → Orc: 9, hit", "audience": audience, "mark": None}]
    events = codec.unpack_events(zlib.compress(b"1\n" + json.dumps(old).encode()))
    assert (
        story.lines(events) == story.report_lines(views.report(events)) == ["⚔️ Ana → Orc: 9, hit"]
    )


@pytest.mark.parametrize(
    ("ground", "told"),
    [(open_ground(20, 3), "Ana moves to N1 (Dash)."), ("", "Ana runs away from Dummy (Dash).")],
)
def test_a_dash_is_told_with_its_move(ground, told):
    s = Skirmish(ground)
    s.hero(at=ground and "C1")
    s.dummy(at=ground and "A1")
    s.declare("Ana", "dash", move="N1" if ground else "away from Dummy")
    s.resolve()
    assert lines_with("Ana", s.report) == [told]


def test_damage_from_a_save_says_who_takes_it_and_darts_are_counted():
    s = Skirmish(open_ground())
    s.hero("Ana", "cleric", at="A1", spells="sacred flame")
    s.hero("Bo", "wizard", at="A2", spells="magic missile")
    s.dummy(at="H1")
    s.d20(2)
    s.faces(8, 5)
    s.faces(4, 3)
    s.declare("Ana", "sacred flame", "Dummy")
    s.declare("Bo", "magic missile", "Dummy")
    s.resolve()
    assert "Dummy takes 5 radiant (Sacred Flame)." in s.report
    assert "Dummy takes 3 × 4 force." in s.report


def test_evasion_is_named_where_it_spares_someone():
    s = Skirmish(open_ground(20, 3))
    s.hero("Ana", "rogue", 7, at="A1")
    s.add("mage", at="N1")
    s.d20(15)
    s.declare("Mage", "fireball", "Ana")
    s.resolve()
    assert "Saved: Ana (22, Evasion)." in s.report


def test_a_repeated_save_is_worded_to_suit_its_effect():
    s = Skirmish()
    s.hero("Ana", "bard", spells="hideous laughter")
    s.dummy()
    s.d20(2)
    s.declare("Ana", "hideous laughter", "Dummy")
    assert "Wisdom save to stop laughing" in s.round()


@pytest.mark.parametrize("answers", [[], [("Narrate", "It flinches.")], [("Damage", "Wolf", "3")]])
def test_an_improvised_action_is_named_once_however_it_is_ruled(answers):
    s = Skirmish()
    s.hero()
    s.add("wolf")
    s.declare("Ana", note="I roar")
    s.resolve()
    for answer in (*answers, ("Done",)):
        s.answer(*answer)
    assert sum("The GM rules on Ana's" in event.text for event in s.history) == 1
