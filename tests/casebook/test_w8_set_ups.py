"""W8: set-ups go first, and the winner of a contest carries out its whole order."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def field(ground=True, face=15, **settings):
    s = Skirmish(open_ground(20, 10) if ground else None, reload=True, **settings)
    s.d20(face)
    return s


def quick(s, name, initiative):
    s.do(c.SetCreature(name, initiative=initiative))


def lines(story, start):
    return [line for line in story.splitlines() if line.startswith(start)]


def before(story, first, second):
    return story.index(first) < story.index(second)


def hold_person(**zoes):
    s = field(face=5)
    s.hero("Cle", "cleric", 5, at="A3", spells="hold person")
    s.hero("Zoe", level=5, at="E4", hp=300)
    s.add("thug", at="D3", hp=300)
    s.declare("Cle", "hold person", "Thug")
    s.declare("Zoe", "longsword", "Thug", **zoes)
    s.declare("Thug", "multiattack", "Zoe")
    return s


@pytest.mark.parametrize("initiative", [25, -5])
def test_w8_an_attack_waits_for_a_friends_condition_whoever_wins_the_contest(initiative):
    s = hold_person()
    quick(s, "Cle", initiative)
    assert all("critical hit" in line for line in lines(s.resolve(), "Zoe → Thug")[:2])
    assert s.wounds("Thug")


def test_w8_at_once_never_waits():
    s = hold_person(using="at once")
    quick(s, "Cle", 25)
    assert before(s.resolve(), "Zoe → Thug", "Cle casts")


@pytest.mark.parametrize("ground", [True, False])
@pytest.mark.parametrize("setup", ["shove", "help"])
def test_w8_an_attack_waits_for_a_shove_or_help_that_is_still_on_its_way(ground, setup):
    s = field(ground)
    s.hero("Ana", at="C3" * ground)
    s.hero("Zed", at="H3" * ground, scores="20 10 10 10 10 10")
    s.dummy(at="D3" * ground)
    s.declare("Ana", "longsword", "Dummy")
    s.declare("Zed", setup, "Dummy")
    assert "advantage" in lines(s.resolve(), "Ana → Dummy")[0]


def test_w8_a_shove_lets_a_friend_shoot_first():
    s = field()
    s.hero("Ana", at="C3", scores="20 10 10 10 10 10")
    s.hero("Zed", at="K3", attack=("Bow", 5, "3", 150))
    s.dummy(at="D3")
    s.declare("Ana", "shove", "Dummy")
    s.declare("Zed", "bow", "Dummy")
    assert "disadvantage" not in s.resolve()
    assert (s.wounds("Dummy"), s.conditions("Dummy")) == (3, ("prone",))


@pytest.mark.parametrize("ground", [True, False])
@pytest.mark.parametrize("weapon", ["rapier", "shortbow"])
def test_w8_a_rogue_waits_for_the_friend_who_gives_sneak_attack(ground, weapon):
    s = field(ground)
    s.hero("Ari", "rogue", 5, at="G3" * ground)
    s.hero("Zed", at="E5" * ground)
    s.dummy(at="J3" * ground)
    s.declare("Ari", weapon, "Dummy")
    s.declare("Zed", "longsword", "Dummy")
    assert "Sneak Attack" in lines(s.resolve(), "Ari → Dummy")[0]


def test_w8_a_rogue_waits_for_a_friend_who_meets_the_enemy_halfway():
    s = field()
    s.hero("Ari", "rogue", 5, at="A8")
    s.hero("Zed", at="A3", hp=200)
    s.dummy(at="L3")
    s.declare("Ari", "shortbow", "Dummy")
    s.declare("Zed", "longsword", "Dummy")
    s.declare("Dummy", "slam", "Zed")
    assert "Sneak Attack" in lines(s.resolve(), "Ari → Dummy")[0]


def test_w8_an_attack_waits_for_a_flank():
    s = field()
    s.hero("Ana", at="C3")
    s.hero("Zed", at="H6")
    s.dummy(at="D3")
    s.declare("Ana", "longsword", "Dummy")
    s.declare("Zed", "dodge", move="E3")
    assert "flanking" in lines(s.resolve(), "Ana → Dummy")[0]


def test_w8_monsters_wait_for_each_other_too():
    s = field()
    s.hero("Ana", at="C3", hp=200)
    s.add("kobold", name="Near", at="D3")
    s.add("kobold", name="Tardy", at="H3")
    s.declare("foes", "dagger", "Ana", move="toward Ana")
    assert "Pack Tactics" in lines(s.resolve(), "Near → Ana")[0]


def rogue_beside(foe_hp=200, rogue_hp=200):
    s = field()
    s.hero("Ari", "rogue", 5, at="C3", hp=rogue_hp)
    s.hero("Zed", at="I3")
    s.dummy(at="D3", hp=foe_hp)
    s.declare("Ari", "rapier", "Dummy")
    s.declare("Zed", "longsword", "Dummy")
    return s


@pytest.mark.parametrize("frail", [{"foe_hp": 5}, {"rogue_hp": 5}])
def test_w8_waiting_stops_for_what_it_could_prevent_or_be_prevented_by(frail):
    s = rogue_beside(**frail)
    quick(s, "Ari", 25)
    s.declare("Dummy", "slam", "Ari")
    story = s.resolve()
    assert lines(story, ("Ari →", "Dummy →", "Zed →"))[0].startswith("Ari")


def test_w8_waiting_goes_on_through_a_blow_that_changes_nothing():
    s = rogue_beside()
    s.declare("Dummy", "slam", "Ari")
    assert "Sneak Attack" in s.resolve()


def test_w8_one_that_has_waited_goes_before_a_newcomer_with_no_contest():
    s = rogue_beside(rogue_hp=5)
    s.dummy("Lunger", at="A1")
    quick(s, "Ari", -5)
    s.declare("Lunger", "slam", "Ari")
    story = s.resolve()
    assert before(story, "Ari → Dummy", "Lunger → Ari")
    assert "Initiative" not in story


def test_w8_waiting_stops_when_the_target_would_get_away():
    s = rogue_beside()
    quick(s, "Ari", 25)
    s.declare("Dummy", "wait", move="D9")
    assert before(s.resolve(), "Ari → Dummy", "Dummy moves")


def test_w8_an_archer_shoots_before_an_enemy_closes_with_it():
    s = field()
    s.hero("Ari", "rogue", 5, at="A3", hp=200)
    s.hero("Zed", at="J9")
    s.dummy(at="P9")
    s.dummy("Lunger", at="D3")
    s.declare("Ari", "shortbow", "Dummy")
    s.declare("Zed", "longsword", "Dummy")
    s.declare("Lunger", "slam", "Ari")
    assert "disadvantage" not in lines(s.resolve(), "Ari → Dummy")[0]


def test_w8_none_waits_for_a_set_up_that_cannot_come():
    s = field()
    s.hero("Ari", "rogue", 5, at="C3")
    s.hero("Zed", at="P3")
    s.dummy(at="D3")
    s.declare("Ari", "rapier", "Dummy")
    s.declare("Zed", "shove", "Dummy")
    assert before(s.resolve(), "Ari → Dummy", "Zed moves")


@pytest.mark.parametrize(("first", "second"), [("Ana", "Bo"), ("Bo", "Ana")])
def test_w8_those_who_wait_on_each_other_go_by_initiative(first, second):
    s = field()
    s.dummy(at="D3")
    for name, at in (("Ana", "C3"), ("Bo", "C4")):
        s.hero(name, "monk", 5, at=at)
        s.declare(name, "unarmed strike", "Dummy", using="stunning strike")
    quick(s, first, 30)
    assert before(s.resolve(), f"{first} → Dummy", f"{second} → Dummy")


def test_w8_a_winner_waits_for_the_set_up_and_still_beats_its_rival():
    s = field(face=5)
    s.hero("Cle", "cleric", 5, at="A3", spells="hold person")
    s.hero("Zoe", level=5, at="E4", hp=5)
    s.add("thug", at="D3", hp=300)
    for name, initiative in (("Zoe", 30), ("Cle", 20)):
        quick(s, name, initiative)
    s.declare("Cle", "hold person", "Thug")
    s.declare("Zoe", "longsword", "Thug")
    s.declare("Thug", "multiattack", "Zoe")
    assert "critical hit" in lines(s.resolve(), "Zoe → Thug")[0]


def test_w8_a_hidden_enemy_does_not_make_anyone_stop_waiting():
    s = rogue_beside(rogue_hp=200)
    s.dummy("Lurker", at="C8", hidden=True, attack="Bow -20 500 range 150")
    s.declare("Lurker", "bow", "Ari")
    assert "Sneak Attack" in s.resolve()


@pytest.mark.parametrize("bonus", ["hunter's mark on Goblin", ""])
def test_w8_a_bonus_spell_does_not_forfeit_a_won_contest(bonus):
    s = field(ground=False)
    s.hero("Thia", "ranger", 4, hp=3, spells="hunter's mark")
    s.add("goblin", hp=1)
    s.declare("Thia", "longbow", "Goblin", bonus=bonus)
    s.declare("Goblin", "shortbow", "Thia")
    s.resolve()
    assert (s.conditions("Goblin"), s.wounds("Thia")) == (("dead",), 0)


def test_w8_a_blow_behind_a_bonus_action_is_still_a_close_call():
    s = field()
    s.hero("Zed", at="C3", hp=200)
    s.dummy(at="D3", hp=1)
    s.hp("Zed", "-20")
    quick(s, "Zed", 25)
    s.declare("Zed", "longsword", "Dummy", bonus="second wind")
    s.declare("Dummy", "slam", "Zed")
    assert "Dummy → Zed" not in s.resolve()


@pytest.mark.parametrize("ground", [True, False])
@pytest.mark.parametrize(("initiative", "slams"), [(30, 0), (-5, 1)])
def test_w8_the_winner_strikes_and_leaves_before_the_loser_acts(ground, initiative, slams):
    s = field(ground)
    s.hero("Ana", at="L3" * ground, hp=200, speed=40, feats="mobile")
    s.dummy(at="M3" * ground)
    if not ground:
        s.do(c.SetCreature("Ana", engaged="Dummy"))
    quick(s, "Ana", initiative)
    s.declare("Ana", "longsword", "Dummy", move="away from Dummy")
    s.declare("Dummy", "slam", "Ana")
    story = s.resolve()
    assert (len(lines(story, "Ana → Dummy")), len(lines(story, "Dummy → Ana"))) == (1, slams)


def test_w8_an_opportunity_attack_still_interrupts_the_winner_and_the_loser_may_give_chase():
    s = field()
    s.hero("Ana", at="C3", hp=200)
    s.dummy(at="D3")
    quick(s, "Ana", 30)
    s.declare("Ana", "longsword", "Dummy", move="away from Dummy")
    s.declare("Dummy", "slam", "Ana")
    story = s.resolve()
    opportunity, chase = lines(story, "Dummy → Ana")
    assert "opportunity attack" in opportunity
    assert before(story, "Ana moves", "Dummy moves")
    assert "opportunity attack" not in chase


@pytest.mark.parametrize(("weapon", "at"), [("longsword", "C3"), ("longbow", "D9")])
@pytest.mark.parametrize("helper_at", ["E3", "H3"])
def test_w8_help_is_no_rescue_of_an_enemy_that_the_attack_could_drop(weapon, at, helper_at):
    s = field()
    s.hero("Ana", at=at)
    s.hero("Zed", at=helper_at)
    s.dummy(at="D3", hp=3)
    s.declare("Ana", weapon, "Dummy")
    s.declare("Zed", "help", "Dummy")
    story = s.resolve()
    assert "advantage: Help" in lines(story, "Ana → Dummy")[0]
    assert "contest" not in story


def charge_through_a_fireball(hidden=False):
    s = field()
    s.hero("Wiz", "wizard", 5, at="A9", spells="fireball")
    s.dummy("Left", at="K2")
    s.dummy("Right", at="K4")
    quick(s, "Wiz", -5)
    s.declare("Wiz", "fireball", "Left, Right")
    s.declare("Left", "dash", move="A1")
    s.declare("Right", "dash", move="A4")
    if hidden:
        s.dummy("Lurker", at="L3", hidden=True)
        s.declare("Lurker", "dash", move="T10")
    return s


@pytest.mark.parametrize("racing", [True, False])
def test_w8_an_archer_stops_waiting_for_one_who_will_end_its_move_beside_her(racing):
    s = charge_through_a_fireball()
    s.hero("Rog", "rogue", at="B3")
    s.hero("Zed", at="T8")
    s.do(c.SetCreature("Zed", speed=20))
    s.dummy(at="O8")
    s.declare("Rog", "shortbow", "Dummy")
    s.declare("Zed", "longsword", "Dummy")
    if not racing:
        s.declare("Wiz", "dodge")
        s.do(c.SetCreature("Right", speed=90))
    assert "enemy close" not in lines(s.resolve(), "Rog → Dummy")[0]


def test_w3_those_who_beat_one_blast_move_together():
    s = charge_through_a_fireball()
    s.resolve()
    stills = [still for event in s.events for still in event.film][1:]
    moved = [key for still in stills for key in still.spaces]
    assert set(moved[:2]) == {s["Left"].id, s["Right"].id}


def test_w3_a_hidden_contestant_neither_shows_nor_hides_the_contest():
    alone, watched = charge_through_a_fireball(), charge_through_a_fireball(hidden=True)
    alone.resolve()
    assert "Lurker" in lines(watched.resolve(), "Initiative")[0]
    assert lines(watched.report, "Initiative") == lines(alone.report, "Initiative") != []


@pytest.mark.parametrize(("at", "waits"), [("L3", True), ("Q3", False)])
def test_w8_sneak_attack_waits_for_a_friend_who_must_dash_to_get_there(at, waits):
    s = field()
    s.hero("Rog", "rogue", at="B3")
    s.hero("Zed", at="C3")
    s.dummy(at=at)
    s.declare("Rog", "shortbow", "Dummy")
    s.declare("Zed", "longsword", "Dummy", fallback="dash")
    story = s.resolve()
    assert ("Sneak Attack" in story) == before(story, "Zed moves", "Rog →") == waits


@pytest.mark.parametrize("initiative", [30, -5])
def test_w8_a_wait_is_not_given_up_for_an_effect_that_hinders_no_one(initiative):
    s = field()
    s.hero("Rog", "rogue", at="A3", hp=200)
    s.hero("Zed", at="C3")
    s.add("priest", at="H3", hp=200)
    quick(s, "Rog", initiative)
    s.declare("Rog", "shortbow", "Priest")
    s.declare("Zed", "longsword", "Priest")
    s.declare("Priest", "guiding bolt", "Rog")
    story = s.resolve()
    assert "Sneak Attack" in story
    assert "contest" not in story
