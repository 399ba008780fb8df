"""Sums of money are read, paid and shared with nothing lost."""

import random

import pytest

from rules.model.coins import Coins, changed, read_coins, shared
from rules.refusals import Refusal


@pytest.mark.parametrize(
    ("typed", "coins"),
    [
        ("+25 gp 3 sp", Coins(gp=25, sp=3)),
        ("−2gp, 5 SP", Coins(gp=-2, sp=-5)),
        ("+1 pp -4 gp", Coins(pp=1, gp=-4)),
        ("1,200 gold pieces and 3 copper", Coins(gp=1200, cp=3)),
        ("2.55 gp", Coins(gp=2, sp=5, cp=5)),
        ("0.125 pp", Coins(gp=1, sp=2, cp=5)),
        ("3 ep 3ep", Coins(ep=6)),
    ],
)
def test_a_sum_is_read_as_it_is_commonly_written(typed, coins):
    assert read_coins(typed) == coins


@pytest.mark.parametrize("typed", ["", "25", "5 gems", "1,5 gp", "0.5 cp", "5 gp or so", "9" * 40])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal):
        read_coins(typed)


@pytest.mark.parametrize("typed", ["1.000 gp", "-12.500 gp", "2.500 pp"])
def test_a_dot_that_may_mark_thousands_is_not_guessed_at(typed):
    with pytest.raises(Refusal, match="thousands or a fraction"):
        read_coins(typed)


@pytest.mark.parametrize(
    ("purse", "cost", "left"),
    [
        (Coins(gp=1), Coins(cp=7), Coins(sp=9, cp=3)),
        (Coins(pp=1, gp=2), Coins(gp=5), Coins(gp=7)),
        (Coins(sp=25), Coins(gp=2), Coins(sp=5)),
        (Coins(gp=5, sp=30), Coins(gp=2), Coins(gp=3, sp=30)),
    ],
)
def test_change_is_made_only_when_the_metal_runs_short(purse, cost, left):
    assert changed(purse, -cost) == left


def test_odd_coins_are_broken_to_share_them():
    assert shared(Coins(gp=10), 3) == [Coins(gp=3, sp=3, cp=4), *[Coins(gp=3, sp=3, cp=3)] * 2]


def test_paying_and_sharing_never_lose_a_copper():
    draw = random.Random(1)
    for _ in range(2000):
        purse = Coins(*(draw.choice((0, draw.randrange(40))) for _ in range(5)))
        by = Coins(*(draw.choice((0, draw.randrange(-20, 20))) for _ in range(5)))
        worths = [share.copper for share in shared(by, draw.randint(1, 9))]
        assert sum(worths) == by.copper
        assert max(worths) - min(worths) <= 2
        if purse.copper + by.copper >= 0:
            after = changed(purse, by)
            assert (after.copper, min(after) >= 0) == (purse.copper + by.copper, True)
