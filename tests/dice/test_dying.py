import pytest

from rules.dice import death_odds, death_save
from rules.refusals import Refusal


@pytest.mark.parametrize(
    ("hp", "chance"),
    [(-10, 0.45**4), (-1, 0.45**5), (-32, 0.45), (0, 0), (5, 0), (-40, 1), (-99, 1)],
)
def test_s14_the_chance_of_dying_if_left_alone(hp, chance):
    assert death_odds(hp=hp, max_hp=40) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("hp", "max_hp", "total", "after"),
    [
        (-10, 40, 10, (-10, True, False)),
        (-10, 40, 9, (-18, False, False)),
        (-10, 41, 9, (-19, False, False)),
        (-10, 40, -16, (-18, False, False)),
        (-10, 40, 30, (-10, True, False)),
        (-32, 40, 9, (-40, False, True)),
        (-40, 40, 20, (-40, False, True)),
        (0, 40, 1, (0, True, False)),
    ],
)
def test_s14_a_success_stabilises_and_a_failure_costs_a_fifth_rounded_up(hp, max_hp, total, after):
    assert death_save(hp, max_hp, total) == after


def test_the_odds_count_the_failures_that_real_saves_need():
    for max_hp in range(2, 30):
        for start in range(1 - max_hp, 0):
            hp, dead, failures = start, False, 0
            while not dead:
                hp, _, dead = death_save(hp, max_hp, 9)
                failures += 1
            assert death_odds(start, max_hp) == pytest.approx(0.45**failures)


@pytest.mark.parametrize(("hp", "max_hp"), [(-1, 0), (-1, -5), (-(10**30), 40), (-1.5, 40)])
def test_impossible_hit_points_are_refused(hp, max_hp):
    with pytest.raises(Refusal, match="HP"):
        death_odds(hp, max_hp)
