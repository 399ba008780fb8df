import math
import tracemalloc

import numpy as np
import pytest

from rules.dice import distribution, odds, roll_many
from rules.dice.distributions import sampled
from rules.dice.program import compiled
from rules.refusals import Refusal
from tests.support.brute_force import every_way

FINITE = [
    *("3d4", "0d4", "2d4-1d4", "1d4*1d4", "2d4/1d4", "-2d4/3", "2d4%3", "1d4>=1d4", "2d4*1.5"),
    *("1d4*1000000+1d4", "2#2d4kh1", "4d4kh3", "4d4kl2", "5d4dl1dh2", "4d4kh1kl1", "3d4kh5"),
    *("3d4kh0", "(4d4kh3)kl2", "3d4k>2", "3d4p1mi3", "3d4k5", "2d4ro<3", "3d4mi2ma3"),
    *("3d4ro1kh2", "3d4kh1ro1", "3d4kl1mi2", "3d4kh2mi3", "3d4p1kh1", "3d4ra4", "2d4p1ra>2"),
    *("2d4rah1", "3d4rol1", "3d4k1kh1", "()", "(1d4+1,3,2d4kl1)kh1", "(1d4,1d4,1d4)p2"),
    *("(1d4,2d4)", "()kh1"),
]
ENDLESS = [
    *("1d4!", "2d4!", "2d4e1", "1d4!mi2", "2d4!p4", "2d4!k4", "2d4rr1", "1d4ro1e4", "2d4p1e4"),
    *("2d4e4kh2", "2d4!kl2", "2d4!dl1", "2d4rr1kh1", "1d4e5", "2d4eh1", "1d4e1kh1"),
]


@pytest.mark.parametrize("expression", FINITE)
def test_exact_odds_are_those_of_trying_every_roll(expression):
    expected = {total: float(chance) for total, chance in every_way(expression, 4).items()}
    assert odds(expression) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("expression", "sides", "most_faces"),
    [
        *((expression, 4, 14) for expression in ENDLESS),
        *((f"1d20{rest} check", 20, 6) for rest in ("+2", " adv", " dis", "mi10", "ro1")),
    ],
)
def test_endless_rolls_match_every_roll_up_to_a_length(expression, sides, most_faces):
    found, tried = odds(expression), every_way(expression, sides, most_faces)
    assert float(1 - sum(tried.values())) < 1e-4
    assert all(found[total] >= chance - 1e-12 for total, chance in tried.items())
    assert math.fsum(found.values()) == pytest.approx(1, abs=1e-12)


def test_the_thinnest_tail_of_a_large_pool_is_right():
    assert odds("100d20")[2000] == pytest.approx(20.0**-100, rel=1e-9, abs=0)
    assert odds("20d10kh10")[10] == pytest.approx(10.0**-20, rel=1e-9, abs=0)


@pytest.mark.parametrize(("count", "sides"), [(10_000, 6), (100, 1000), (2, 100_000)])
def test_wide_sums_have_the_right_mean_and_spread(count, sides):
    found = distribution(f"{count}d{sides}")
    assert found.exact
    assert found.mean == pytest.approx(count * (sides + 1) / 2, rel=1e-9)
    assert found.deviation == pytest.approx(math.sqrt(count * (sides**2 - 1) / 12), rel=1e-9)


def test_what_is_out_of_reach_is_refused_by_odds_and_sampled_by_distribution():
    expression = "1d1000000*1d1000000"
    with pytest.raises(Refusal, match="too many outcomes"):
        odds(expression)
    found = distribution(expression)
    assert (found.exact, found.samples) == (False, 200_000)
    assert found.mean == pytest.approx(500_000.5**2, rel=0.01)


def test_many_wide_tables_are_refused_before_they_fill_the_memory():
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="too many outcomes"):
            odds(f"({','.join(['1d1000000'] * 40)})")
        assert tracemalloc.get_traced_memory()[1] < 200e6
    finally:
        tracemalloc.stop()


def test_odds_refuse_a_roll_that_can_divide_by_zero():
    with pytest.raises(Refusal, match="divide by zero"):
        distribution("6/(1d2-1)")


def test_the_chance_of_reaching_a_target():
    found = distribution("1d20+5")
    chances = [found.at_least(target) for target in (-(10**30), 6, 15, 26, 10**30)]
    assert chances == pytest.approx([1, 1, 0.55, 0, 0])
    assert found.percentile(0.5) == 15


def misfit(totals, counts, expression):
    """Pearson's chi-squared against the exact odds, in standard deviations. Rare totals pool."""
    exact, seen = odds(expression), dict(zip(totals.tolist(), counts.tolist(), strict=True))
    assert seen.keys() <= exact.keys()
    rolls = counts.sum()
    cells = [(seen.get(total, 0), p * rolls) for total, p in exact.items() if p * rolls >= 10]
    rare = rolls - np.sum(cells, axis=0)
    cells += [rare] if rare[1] > 1 else []
    statistic = sum((observed - expected) ** 2 / expected for observed, expected in cells)
    return (statistic - len(cells) + 1) / math.sqrt(2 * (len(cells) - 1))


FAIR = ["1d20", "d%", "1d7", "2d6", "4d6kh3", "8d6ro<3", "3d6!", "4d6e6kh3", "1d20 adv check"]


@pytest.mark.parametrize("expression", [*FAIR, "1d20-1d20", "20d10kh10", "8d6ra6"])
def test_the_dice_of_real_play_are_fair(expression):
    rolled = sampled(compiled(expression), 200_000)
    assert misfit(rolled.totals, np.rint(rolled.chances * rolled.samples), expression) < 4


@pytest.mark.parametrize("expression", FAIR)
def test_bulk_rolls_are_fair(expression):
    rolls = roll_many(expression, 500_000, seed=1)
    assert misfit(*np.unique(rolls, return_counts=True), expression) < 4
    assert abs(np.corrcoef(rolls[1:], rolls[:-1])[0, 1]) < 0.006


def test_the_fairness_test_notices_a_slightly_loaded_die():
    rolls = roll_many("1d20", 200_000, seed=1)
    rolls[:1000] = 20
    assert misfit(*np.unique(rolls, return_counts=True), "1d20") > 4


@pytest.mark.parametrize("expression", ["8d6", "12d6rol1"])
def test_bulk_rolls_follow_their_seed(expression):
    first = roll_many(expression, 1000, seed=1)
    assert first[:50].tolist() == roll_many(expression, 50, seed=1).tolist()
    assert first.tolist() != roll_many(expression, 1000, seed=2).tolist()
    assert roll_many(expression, 0).shape == (0,)


@pytest.mark.parametrize(("expression", "n"), [("1d6", -1), ("1d6", 10**12), ("9999d6rol1", 10**7)])
def test_too_many_bulk_rolls_are_refused(expression, n):
    with pytest.raises(Refusal, match="rolls"):
        roll_many(expression, n)
