"""S1: an odd score is worth +1 on checks."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish


def rolled(kind, score, **settings):
    s = Skirmish(**settings)
    s.hero(classes="wizard", scores=f"{score} 10 10 10 10 10")
    s.d20(10)
    return s.do(c.Roll(kind, "strength", who="Ana"))


def test_s1_strength_19_is_plus_5_to_checks():
    assert rolled("check", 19).endswith("10 + 4 + 1 odd score = 15")


def test_s1_and_plus_4_to_saves():
    assert rolled("save", 19).endswith("10 + 4 = 14")


def test_s1_and_plus_4_to_attacks():
    s = Skirmish()
    s.hero(scores="19 10 10 10 10 10")
    s.dummy()
    s.d20(10)
    s.declare("Ana", "longsword", "Dummy")
    assert "10 + 6 = 16" in s.resolve()


def test_s1_a_score_of_9_checks_at_plus_0():
    assert rolled("check", 9).endswith("= 10")


@pytest.mark.parametrize(("score", "off"), [(18, ()), (19, {"S1"})])
def test_s1_gives_nothing_to_even_scores_or_when_switched_off(score, off):
    assert rolled("check", score, off=off).endswith("10 + 4 = 14")


@pytest.mark.parametrize(("off", "total"), [((), "= 25"), ({"C1"}, "= 20")])
@pytest.mark.parametrize("kind", ["check", "save"])
def test_c1_applies_to_rolls_from_the_sheet_unless_switched_off(kind, off, total):
    s = Skirmish(off=off)
    s.dummy()
    s.d20(20, 15)
    assert total in s.do(c.Roll(kind, "wisdom", who="Dummy"))
