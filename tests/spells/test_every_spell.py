"""All the spells, cast through the engine."""

from pathlib import Path

import pytest

from benchmarks.spell_counts import table
from rules.content import spell_names
from rules.model import commands as c
from rules.packs import Spell, built_in
from tests.support.any_spell import ONLY_IN_ANSWER, aim, assert_it_was_cast, play_out, stage
from tests.support.content import as_action
from tests.support.fight import open_ground

NAMES = list(built_in().offered(Spell))


def test_all_319_of_the_srd_are_offered():
    assert len(spell_names()) == 319
    assert set(NAMES) >= {*spell_names(), "Hex"}


@pytest.mark.parametrize("name", [name for name in NAMES if name not in ONLY_IN_ANSWER])
def test_it_is_cast_at_its_lowest_and_highest_level_with_a_map_and_without(name):
    lowest = built_in().spell(name).lowest
    for ground in (None, open_ground()):
        for level in {lowest, 9} if lowest else {None}:
            fight = stage(name, ground)
            action = as_action(name, level)
            fight.d20(18 if action.attack_bonus else 2)
            if ground and action.area and (action.area.size, action.range) == (5, 0):
                fight.do(c.Place("Dummy", "D4"))
            close = "toward Dummy" if ground and action.range == 5 else ""
            fight.declare("Ana", name, aim(action, ground), level=level, move=close)
            rulings = play_out(fight)
            assert_it_was_cast(fight, name, action, rulings)


def test_the_manuals_count_is_current():
    manual = Path(__file__).parents[2] / "docs" / "spells.md"
    assert table() in manual.read_text(encoding="utf-8")
