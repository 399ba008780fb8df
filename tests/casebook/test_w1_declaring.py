"""W1: secret orders."""

from rules import views
from rules.model import Draft
from rules.model import commands as c
from tests.support.fight import GM, Skirmish, open_ground


def table(ground=None, **settings):
    s = Skirmish(ground, **settings)
    s.hero()
    s.hero("Bo")
    s.dummy("Thug", count=2)
    s.d20(15)
    return s


def order_as_seen(s, viewer, name):
    return next(v.order for v in views.fight_view(s.fight, viewer).creatures if v.name == name)


def test_w1_an_order_is_secret_from_other_players_and_the_gm():
    s = table()
    s.declare("Ana", "longsword", "Thug 1")
    assert s.heard_by("Bo") == s.heard_by("Thug 1") == s.heard_by() == ""
    assert order_as_seen(s, s.player("Ana"), "Ana") == "Longsword → Thug 1"
    assert [order_as_seen(s, viewer, "Ana") for viewer in (s.player("Bo"), GM, None)] == [None] * 3


def test_w1_the_gm_sees_orders_at_resolve():
    s = table()
    s.declare("Ana", "dodge", note="whistling")
    s.resolve()
    assert "Ana: Dodge; “whistling”" in s.heard_by("Thug 1")
    assert "whistling" not in s.heard_by("Bo")


def test_w1_the_gm_can_be_set_to_see_orders_as_they_arrive():
    s = table(gm_sees_orders_early=True)
    s.declare("Ana", "dodge")
    assert s.heard_by("Thug 1") == "Ana declares: Dodge"


def test_w1_an_owner_may_share_an_order():
    s = table()
    s.declare("Ana", "dodge", share=True)
    assert s.heard_by() == "Ana declares: Dodge"


def test_w1_allies_can_be_set_to_see_orders():
    s = table(allies_see_orders=True)
    s.declare("Ana", "dodge")
    assert (s.heard_by("Bo"), s.heard_by(), s.heard_by("Thug 1")) == ("Ana declares: Dodge", "", "")


def test_w1_orders_can_be_edited_until_resolve():
    s = table()
    s.declare("Ana", "longsword", "Thug 1")
    s.declare("Ana", "longsword", "Thug 2")
    s.resolve()
    assert s.wounds("Thug 1") == 0 < s.wounds("Thug 2")


def test_w1_orders_can_be_set_to_be_final_at_once():
    s = table(final_orders=True)
    s.declare("Ana", "dodge")
    assert "final" in s.refused(s.declare, "Ana", "dash")
    assert "final" in s.refused(s.do, c.Withdraw("Ana"), s.player("Ana"))


def test_w1_a_player_acts_only_for_their_own():
    s = table()
    for other in ("Bo", "Thug 1"):
        assert "not yours" in s.refused(s.do, c.Declare(Draft("dodge"), other), s.player("Ana"))


def gone_target(**draft):
    s = table()
    s.declare("Ana", "longsword", "Thug 1", **draft)
    s.declare("Bo", "wait")
    s.declare("Thug 2", "wait")
    s.hp("Thug 1", "-999")
    s.resolve()
    return s


def test_w1_with_its_target_gone_the_action_is_kept_for_a_late_declaration():
    s = gone_target()
    assert (s.fight.round, s.fight.wave) == (1, 2)
    s.declare("Ana", "longsword", "Thug 2")
    s.resolve()
    assert s.wounds("Thug 2") > 0
    assert s.fight.round == 2


def test_w1_a_fallback_takes_the_place_of_a_target_that_is_gone():
    assert gone_target(fallback="Thug 2").wounds("Thug 2") > 0


def charge(distance):
    s = Skirmish(open_ground(20, 3))
    s.hero(at="A2")
    s.dummy("Thug", count=2, at=f"{distance}1, T3")
    s.d20(15)
    s.say("Ana", "Charge the thugs, Dash if I must, and otherwise hit whichever I reach")
    s.declare("thugs", "wait")
    s.resolve()
    return s


def test_w1_one_order_holds_its_contingencies():
    near, far = charge("F"), charge("Q")
    assert near.wounds("Thug 1") > 0
    assert (far.wounds("Thug 1"), far["Ana"].space.x, far.fight.round) == (0, 12, 2)


def test_w1_attacks_can_be_split_among_targets():
    s = Skirmish(open_ground())
    s.hero(level=5, at="B2", attack=("Club", 9, "3"))
    s.dummy("Thug", count=2, at="C2, F2")
    s.react("Thug 1", "opportunity attack", "never")
    s.d20(15)
    s.declare("Ana", "club", "Thug 1, Thug 2")
    s.resolve()
    assert (s.wounds("Thug 1"), s.wounds("Thug 2")) == (3, 3)


def test_w1_the_gm_orders_a_group_and_repeats_last_rounds_orders():
    s = table()
    s.d20(19)
    s.declare("thugs", "slam", "Ana")
    s.round()
    assert s.do(c.Repeat()) == "Round 2, Thug 1 and Thug 2: Slam → Ana"
    s.round()
    assert s.wounds("Ana") == 20


def test_w1_free_text_goes_to_the_gm_when_its_moment_comes():
    s = table(open_ground())
    s.say("Ana", "I swing from the chandelier")
    assert "goes to the GM" in s.warnings
    s.resolve()
    assert "I swing from the chandelier" in s.prompt.text
    assert views.prompt_view(s.fight, s.player("Ana")) is None
    s.answer("Damage", "thugs", "7 bludgeoning")
    s.answer("Condition", "Thug 1", "prone", "")
    s.answer("Done")
    assert (s.wounds("Thug 2"), s.conditions("Thug 1"), s.prompt) == (7, ("prone",), None)
    assert s["Ana"].turn.action


def archer_with_a_note(**order):
    s = Skirmish(open_ground())
    s.hero("Ana", at="A1", attack=("Bow", 5, "4", 80))
    s.dummy(at="H1")
    s.d20(15)
    s.declare("Ana", **({"action": "bow", "target": "Dummy", "note": "a flaming arrow"} | order))
    return s


def test_w1_a_note_beside_an_action_is_ruled_on_after_the_action():
    s = archer_with_a_note()
    s.declare("Dummy", "wait")
    s.resolve()
    assert s.prompt.text == "Your ruling on Ana's order → Dummy: a flaming arrow"
    assert s.wounds("Dummy") == 4
    s.answer("Damage", "Dummy", "3 fire")
    s.answer("Done")
    assert (s.wounds("Dummy"), s.fight.round, s.prompt) == (7, 2, None)


def test_w1_a_note_is_ruled_on_even_if_its_action_comes_to_nothing():
    s = archer_with_a_note()
    s.hp("Dummy", "-200")
    s.resolve()
    assert "a flaming arrow" in s.prompt.text
    assert not s["Ana"].turn.action


def test_w1_a_note_beside_a_ready_waits_for_the_trigger():
    s = archer_with_a_note(when="Dummy attacks")
    s.declare("Dummy", "wait")
    s.resolve()
    assert (s.fight.round, s.prompt) == (2, None)
    s.do(c.Place("Dummy", "B1"))
    s.declare("Dummy", "slam", "Ana")
    s.resolve()
    assert "a flaming arrow" in s.prompt.text
    assert s.wounds("Dummy") == 4


def test_w1_a_note_in_a_late_order_is_ruled_on_though_the_action_is_spent():
    s = archer_with_a_note(note="", move="later")
    s.declare("Dummy", "wait")
    s.resolve()
    s.declare("Ana", note="I wave the others on")
    s.resolve()
    assert "I wave the others on" in s.prompt.text
