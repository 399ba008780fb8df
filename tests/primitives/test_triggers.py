"""Each cause of a trigger, each price and each thing that one can do, from a pack of a GM's."""

import pytest

from rules.grid import Space
from rules.packs.triggers import MAX_DEPTH, Cause
from tests.support.fight import open_ground


def strike(fight, who="Ana", target="Dummy", die=15, **draft):
    fight.d20(die)
    fight.declare(who, "slam", target, **draft)
    return fight.round()


def struck(fight, die=15):
    return strike(fight, "Dummy", "Ana", die)


def felling(fight):
    fight.hp("Dummy", "-197")
    return strike(fight)


def moving(fight):
    fight.declare("Ana", "wait", move="A6")
    return fight.round()


OCCASIONS = {
    Cause.HITS: (strike, lambda f: strike(f, die=2)),
    Cause.MISSES: (lambda f: strike(f, die=2), strike),
    Cause.ATTACKS: (lambda f: strike(f, die=2), struck),
    Cause.FELLS: (felling, strike),
    Cause.ACTS: (strike, struck),
    Cause.MOVES: (moving, strike),
    Cause.WOULD_BE_HIT: (struck, lambda f: struck(f, 2)),
    Cause.IS_HIT: (struck, lambda f: struck(f, 2)),
    Cause.IS_MISSED: (lambda f: struck(f, 2), struck),
    Cause.WOULD_TAKE_DAMAGE: (struck, strike),
    Cause.TAKES_DAMAGE: (lambda f: f.hp("Ana", "-3"), lambda f: f.hp("Bo", "-3")),
    Cause.WOULD_DROP: (lambda f: f.hp("Ana", "-200"), lambda f: f.hp("Ana", "-199")),
    Cause.DIES: (lambda f: f.hp("Ana", "-500"), lambda f: f.hp("Bo", "-500")),
    Cause.CHANGES: (lambda f: f.condition("Ana", "prone"), lambda f: f.condition("Bo", "prone")),
    Cause.ROLLS: (strike, struck),
    Cause.FAILS: (lambda f: strike(f, die=2), strike),
    Cause.ANOTHER_SUCCEEDS: (struck, strike),
    Cause.ANOTHER_ATTACKS: (lambda f: strike(f, "Dummy", "Bo"), struck),
    Cause.TURN_STARTS: (lambda f: f.round(), lambda f: f.hp("Ana", "-1")),
    Cause.TURN_ENDS: (lambda f: f.round(), lambda f: f.hp("Ana", "-1")),
}


@pytest.mark.parametrize("cause", OCCASIONS)
def test_a_trigger_goes_off_for_its_cause_and_not_otherwise(bout, cause):
    knack = f'triggers = {{ on = "{cause}", tell = "twitches" }}'
    sets_off, does_not = OCCASIONS[cause]
    assert "Ana twitches." in sets_off(bout(knack, ground=open_ground()))
    assert "twitches" not in does_not(bout(knack, ground=open_ground()))


def test_damage_with_no_save_joins_the_blow_and_a_critical_hit_doubles_it(bout):
    fight = bout('triggers = { on = "hits", damage = "1d6 fire", effects = "poisoned" }')
    fight.faces(6, 3)
    assert "5 damage + 6 fire" in strike(fight, die=20).replace("bludgeoning", "damage")
    assert (fight.wounds("Dummy"), fight.conditions("Dummy")) == (11, ("poisoned",))


def test_damage_with_a_save_lands_after_the_blow(bout):
    fight = bout(
        'triggers = { on = "hits", save = "con", dc = 15, half = true, damage = "8 cold" }'
    )
    strike(fight)
    assert fight.wounds("Dummy") == 5 + 4


def test_its_uses_pay_for_it_and_run_out(bout):
    fight = bout('uses.count = 2\ntriggers = { on = "hits", damage = "10 fire" }')
    for _ in range(3):
        strike(fight)
    assert (fight.wounds("Dummy"), fight["Ana"].spent) == (35, {"Knack": 2})


def test_an_option_waits_for_the_order_to_name_it(bout):
    fight = bout('option = true\nuses.count = 1\ntriggers = { on = "hits", damage = "10 fire" }')
    strike(fight)
    assert fight.wounds("Dummy") == 5
    strike(fight, using="knack")
    assert fight.wounds("Dummy") == 20
    assert "too few knack left" in fight.refused(strike, fight, using="knack")


def test_a_reaction_is_spent_and_can_be_asked_about(bout):
    fight = bout('triggers = { on = "would take damage", cost = "reaction", reduce = 3 }')
    fight.react("Ana", "knack", "ask")
    struck(fight)
    assert fight.prompt.text == "Dummy hits Ana for 5. Use Knack?"
    fight.answer("Yes")
    assert (fight.wounds("Ana"), fight["Ana"].turn.reaction) == (2, True)


@pytest.mark.parametrize(("die", "wounds", "reacted"), [(12, 0, True), (13, 5, False)])
def test_a_bonus_to_ac_is_used_only_if_it_turns_the_hit(bout, die, wounds, reacted):
    fight = bout('triggers = { on = "would be hit", cost = "reaction", ac = 3 }')
    story = struck(fight, die)
    assert (fight.wounds("Ana"), "reacts with Knack" in story) == (wounds, reacted)


@pytest.mark.parametrize(("die", "wounds", "spent"), [(6, 5, {"Knack": 1}), (5, 0, {})])
def test_a_die_is_added_only_to_a_failure_that_it_could_turn(bout, die, wounds, spent):
    fight = bout('uses.count = 1\ntriggers = { on = "fails a roll", add = "1d4" }')
    fight.faces(4, 4)
    strike(fight, die=die)
    assert (fight.wounds("Dummy"), fight["Ana"].spent) == (wounds, spent)


def test_a_natural_1_is_rolled_again(bout):
    fight = bout('triggers = { on = "rolls", when.natural = 1, reroll = true }')
    fight.declare("Ana", "slam", "Dummy")
    fight.d20(1, 15)
    assert "Knack, first roll 1" in fight.round()
    assert fight.wounds("Dummy") == 5


@pytest.mark.parametrize(("again", "shown"), [(3, "3 + 0 = 3"), (20, "15 + 0 = 15")])
def test_another_that_is_made_to_roll_again_keeps_the_lower(bout, again, shown):
    fight = bout('triggers = { on = "another succeeds", cost = "reaction", reroll = true }')
    fight.declare("Dummy", "slam", "Bo")
    fight.d20(15, again)
    assert shown in fight.round()


def test_it_endures_once(bout):
    fight = bout('uses.count = 1\ntriggers = { on = "would drop", endures = true }')
    fight.hp("Ana", "-250")
    assert fight["Ana"].hp == 1
    fight.hp("Ana", "-1")
    assert fight.conditions("Ana") == ("dead",)


def test_it_strikes_back(bout):
    fight = bout('triggers = { on = "is hit", cost = "reaction", strikes = true }')
    assert "Ana → Dummy" in struck(fight)
    assert fight.wounds("Dummy") == 5


def test_a_condition_that_answers_damage_is_in_time_for_that_damage(bout):
    fight = bout(
        'triggers = { on = "would take damage", to = "self", effects = "braced" }',
        '[condition.braced]\nmodifiers = { on = "damage taken", grant = "resistance" }',
    )
    fight.hp("Ana", "-10", "fire")
    assert fight.wounds("Ana") == 5


def test_it_lands_on_those_near_who_fit(bout):
    knack = 'triggers = { on = "dies", within = 5, among.side = "enemy", damage = "7 fire" }'
    fight = bout(knack, ground=open_ground())
    fight.hp("Ana", "-500")
    assert (fight.wounds("Dummy"), fight.wounds("Bo")) == (7, 0)


def test_what_it_cannot_play_stops_the_round_at_its_moment(bout):
    fight = bout('triggers = { on = "hits", ruling = "Its shadow is torn off." }')
    strike(fight, die=2)
    assert fight.prompt is None
    strike(fight)
    assert "Its shadow is torn off." in fight.prompt.text


def test_two_triggers_that_set_each_other_off_end(bout):
    fight = bout('triggers = { on = "takes damage", damage = "1 fire" }', everyone=True)
    strike(fight)
    assert (fight.wounds("Dummy"), fight.wounds("Ana")) == (6, 1)


def test_a_chain_that_is_too_long_is_cut_and_the_gm_is_told(bout):
    fight = bout(
        'triggers = { on = "dies", within = 5, damage = "500 fire" }', ground=open_ground(40, 4)
    )
    for x in range(2 * MAX_DEPTH):
        fight.dummy(f"Keg {x}", sheet={"features": ("knack",)}, at=Space(x + 3, 3).name)
    assert "Keg 16's Knack is not played" in fight.hp("Keg 0", "-500")
    assert [fight[f"Keg {x}"].hp > 0 for x in (MAX_DEPTH, MAX_DEPTH + 1)] == [False, True]
