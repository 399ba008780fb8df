"""Forecasts: what they count, what they start from, and what they keep to themselves."""

import pickle

import pytest

from rules.dice import death_odds
from rules.forecast import Tally, forecast, playing, summary
from rules.forecast.playing import MOST_CREATURES
from rules.model.commands import Surprise
from tests.support.fight import Skirmish, open_ground


def ambush(ground=None, **options):
    table = Skirmish(ground, **options)
    table.hero("Ana")
    table.hero("Bo", "cleric")
    table.add("orc", 3)
    return table


def duel(**options):
    """Two equals, either of whom any hit kills."""
    table = Skirmish()
    table.dummy("Red", side="red", hp=1, **options)
    table.dummy("Blue", side="blue", hp=1, **options)
    return table


def told(table, fights=10):
    return "\n".join(summary(forecast(table.fight, fights, 1)))


def test_batches_add_up_to_the_whole_and_survive_pickling():
    fight = ambush(open_ground()).fight
    first, second = pickle.loads(pickle.dumps([forecast(fight, 4, 7), forecast(fight, 6, 11)]))
    assert first + second == forecast(fight, 10, 7)
    assert first + second != forecast(fight, 10, 100)


def test_equals_win_equally_often_and_sometimes_kill_each_other():
    tally = forecast(duel().fight, 600, 1)
    assert tally.victories["red"] == pytest.approx(tally.victories["blue"], abs=70)
    assert 0 < tally.wipeouts < 40
    assert tally.victories.total() + tally.wipeouts == 600
    # Each hits on a 10, so a round goes by without a death once in 1 / 0.45² times.
    assert tally.lengths[1] / 600 == pytest.approx(1 - 0.45**2, abs=0.05)


def test_the_dying_of_a_beaten_party_die_as_often_as_the_odds_say():
    table = Skirmish()
    table.hero("Ana", hp=40)
    table.dummy("Ally", side="party", hp=1, scores="1 1 1 1 1 1")
    table.dummy("Giant", attack="Slam +30 5")
    table.hp("Ana", "=-32")
    tally = forecast(table.fight, 300, 1)
    assert tally.drops["Ana"] == 300
    assert tally.deaths["Ana"] / 300 == pytest.approx(death_odds(-32, 40), abs=0.08)


def test_dropping_counts_although_the_party_wins():
    table = ambush()
    table.hp("Ana", "=1")
    table.hp("Orc 1, Orc 2", "=0")
    tally = forecast(table.fight, 40, 1)
    assert tally.victories["party"] >= 36
    assert 5 < tally.drops["Ana"] < 40


def test_players_secret_orders_change_nothing():
    table = ambush()
    before = forecast(table.fight, 10, 1)
    table.declare("Ana", "dodge")
    table.declare("Bo", "bless", "Ana")
    assert forecast(table.fight, 10, 1) == before


def test_the_monsters_orders_stand_for_this_round():
    table = duel(attack="Slam +30 5")
    table.declare("Red", "wait")
    assert forecast(table.fight, 40, 1).victories["blue"] >= 36


def test_the_unwary_lose_their_first_round():
    table = duel(attack="Slam +30 5")
    table.do(Surprise("Blue", "unwary"))
    assert forecast(table.fight, 40, 1).victories["red"] >= 36


def test_it_goes_on_from_a_paused_wave():
    table = duel(attack="Slam +30 5")
    table.declare("Red", "slam", "Blue")
    table.declare("Blue", "wait")
    table.resolve(step=True)
    tally = forecast(table.fight, 40, 1)
    assert tally.victories["red"] >= 36
    assert tally.lengths[1] >= 36


def test_a_ruling_that_is_waiting_is_passed_over_and_named():
    table = ambush()
    table.declare("Ana", note="swing from the chandelier")
    table.resolve()
    assert table.prompt is not None
    assert "Rulings passed over: Improvise." in told(table)


def test_a_ready_whose_trigger_never_comes_is_given_up():
    table = duel()
    for name, other in (("Red", "Blue"), ("Blue", "Red")):
        table.declare(name, "slam", other, when="the bell rings")
    table.round()
    assert forecast(table.fight, 10, 1).stalemates == 0


def test_the_party_finds_the_hidden_and_those_behind_doors():
    table = Skirmish(".....#.....\n.....+.....\n.....#.....")
    table.hero(level=10, at="A1")
    table.add("goblin", at="K1", hidden=True)
    table.add("goblin", name="Guard", at="K3")
    assert forecast(table.fight, 10, 1).victories["party"] == 10


def test_three_sides_each_have_their_chance_with_the_players_first():
    table = ambush()
    table.add("wolf", 5, side="beasts")
    tally = forecast(table.fight, 30, 1)
    assert tally.sides == ("party", "beasts", "foes")
    assert tally.victories.total() + tally.wipeouts + tally.stalemates == 30
    assert len(tally.victories) > 1


def test_a_stalemate_is_cut_short_and_counted():
    table = Skirmish("..#..")
    table.hero(at="A1")
    table.add("orc", at="E1")
    assert "Undecided after 30 rounds: 100%" in told(table, 2)


def test_it_says_what_it_left_out():
    table = ambush()
    table.add("rust monster")
    text = told(table)
    assert "Antennae" in text.partition("Not automated")[2].splitlines()[0]
    unused = text.partition("Never chosen: ")[2]
    assert "Bless" in unused
    assert "Healing Word" not in unused


@pytest.mark.parametrize(
    ("wins", "fights", "expected"),
    [(250, 500, "50% ± 4"), (0, 500, "0.0% ± 0.8"), (10, 10, "100% ± 28")],
)
def test_a_margin_is_never_nothing(wins, fights, expected):
    tally = Tally(("party",), fights=fights)
    tally.victories["party"] = wins
    assert summary(tally)[1] == f"Victory for party: {expected}"


def test_it_refuses_what_it_cannot_play():
    table = Skirmish()
    table.hero()
    assert "two sides" in table.refused(forecast, table.fight, 10, 1)
    table.add("rat", MOST_CREATURES)
    assert f"at most {MOST_CREATURES} living" in table.refused(forecast, table.fight, 10, 1)
    assert "at least one" in table.refused(forecast, table.fight, 0, 1)


@pytest.mark.parametrize("ground", [None, open_ground()])
def test_leaving_out_the_story_changes_no_result(monkeypatch, ground):
    fight = ambush(ground).fight
    silent = forecast(fight, 10, seed=3)
    monkeypatch.setattr(playing._EmptyTable, "heard", True)
    assert forecast(fight, 10, seed=3) == silent
