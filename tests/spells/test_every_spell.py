"""All the spells, cast through the engine."""

from pathlib import Path

import pytest

from benchmarks.spell_counts import table
from rules.content import spell_names
from rules.mechanics import repertoire
from rules.model import Aim, Kind
from rules.model import commands as c
from rules.packs import Spell, built_in
from tests.support.content import as_action
from tests.support.fight import Skirmish, open_ground
from tests.support.spells import caster
from tests.support.turns import SLAM

NAMES = list(built_in().offered(Spell))
ONLY_IN_ANSWER = ("Absorb Elements", "Counterspell", "Hellish Rebuke", "Silvery Barbs")


def stage(name, ground, **settings):
    fight = Skirmish(ground, seed=len(name), **settings)
    caster(fight, name, at="C4" if ground else "", actions=(SLAM,))
    fight.dummy("Friend", side="party", at="C5" if ground else "")
    kind = "beast" if name in ("Animal Friendship", "Dominate Beast") else "humanoid"
    fight.dummy(at="E4" if ground else "", sheet={"type": kind})
    fight.hp("Friend", "-20")
    fight.react("Dummy", "opportunity attack", "never")
    return fight


def play_out(fight):
    """To the round's end. Returns how many rulings the GM was asked for."""
    rulings, number = 0, fight.fight.round
    while fight.fight.round == number:
        fight.resolve()
        while fight.prompt:
            rulings += not fight.prompt.key
            fight.answer(fight.prompt.options[0].label)
    return rulings


def aim(action, ground):
    if action.aim is Aim.SQUARE and ground and action.range > 5:
        return "D6"
    return {Aim.SELF: "", Aim.ALLY: "Friend"}.get(action.aim, "Dummy")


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
            story = [event.text for event in fight.history if event.kind is Kind.SPELL]
            assert any(line.startswith(f"Ana casts {name}") for line in story)
            assert action.needs_ruling or not rulings
            assert action.is_automatic or rulings
            if name in [a.name for a in repertoire.actions(fight["Ana"], fight.rules)]:
                fight.declare("Ana", name, "Dummy")
            fight.do(c.FillIn("Friend"))
            assert not play_out(fight)


def test_the_manuals_count_is_current():
    manual = Path(__file__).parents[2] / "docs" / "spells.md"
    assert table() in manual.read_text(encoding="utf-8")
