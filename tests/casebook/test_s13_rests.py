"""S13: a night's sleep heals nothing by itself."""

import pytest

from rules.mechanics.clock import hit_dice_left
from rules.model import commands as c
from tests.support.fight import Skirmish


def wounded(level=5, **settings):
    s = Skirmish(**settings)
    s.hero(level=level, hp=100, scores="16 10 14 10 10 10")
    s.hp("Ana", "=10")
    s.faces(10, 5)
    return s


def rest(s, kind, spend=0):
    s.do(c.Rest(kind, spend, "Ana"), s.player("Ana"))
    return s["Ana"].hp, hit_dice_left(s["Ana"])


def test_s13_a_long_rest_does_not_heal_by_itself():
    assert rest(wounded(), "long") == (10, 5)


def test_s13_each_long_rest_spends_hit_dice_or_regains_half_the_total():
    s = wounded()
    assert rest(s, "long", 4) == (38, 1)
    assert rest(s, "long", 1) == (45, 0)
    assert rest(s, "long") == (45, 2)


def test_s13_at_least_one_is_regained():
    s = wounded(level=1)
    rest(s, "long", 1)
    assert rest(s, "long") == (17, 1)


@pytest.mark.parametrize(
    ("kind", "spend", "cause"), [("short", 1, "long rest"), ("long", 6, "5 left")]
)
def test_s13_hit_dice_are_spent_only_on_a_long_rest_and_only_if_held(kind, spend, cause):
    s = wounded()
    assert cause in s.refused(rest, s, kind, spend)


def test_s13_song_of_rest_lets_each_listener_spend_one_on_a_short_rest():
    s = wounded()
    s.hero("Lute", "bard", 2)
    assert "one Hit Die" in s.refused(rest, s, "short", 2)
    assert rest(s, "short", 1) == (17, 4)


def test_s13_switched_off():
    s = wounded(off={"S13"})
    assert rest(s, "short", 2) == (24, 3)
    assert rest(s, "long") == (100, 5)
