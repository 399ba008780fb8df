"""The words of a modifier, and what it then bears on."""

import pytest

from rules.content import spell_names
from rules.content.prose.modifiers import read_modifiers
from rules.refusals import Refusal
from tests.support.any_spell import ONLY_IN_ANSWER, aim, play_out, stage
from tests.support.content import SPELLS, as_action


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("With Advantage", ["advantage"]),
        ("−1 to hit", ["-1 to hit"]),
        ("+ 2 to attack rolls", ["+2 to hit"]),
        ("d4 hit", ["+1d4 to hit"]),
        ("+3 dmg", ["+3 damage"]),
        ("+3 to damage", ["+3 damage"]),
        ("2D6 + 1 Fire damage", ["+2d6+1 fire"]),
        ("+1d6 necro", ["+1d6 necrotic"]),
        ("+20d100+100 cold", ["+20d100+100 cold"]),
        ("+1 to hit and damage", ["+1 to hit", "+1 damage"]),
        ("dire wolf", []),
    ],
)
def test_words(typed, meant):
    assert [modifier.words for modifier in read_modifiers(typed, "test")] == meant


@pytest.mark.parametrize(
    "typed", ["+", "+d", "+2 ac", "+1d6 sonic", "+2 to hit +3 damage", "+2 to"]
)
def test_nothing_is_guessed(typed):
    with pytest.raises(Refusal):
        read_modifiers(typed, "test")


def test_each_harmful_spell_takes_extra_damage_or_warns_that_it_will_not():
    wrong = []
    for name in spell_names():
        # Forbiddance passes over the dummy, which is a humanoid.
        if name in (*ONLY_IN_ANSWER, "Forbiddance") or not SPELLS[name].damage:
            continue
        fight = stage(name, None)
        action = as_action(name)
        fight.d20(18 if action.attack_bonus else 2)
        fight.declare("Ana", name, aim(action, None), using="+7 psychic")
        warned = "+7 psychic makes no difference" in fight.warnings
        play_out(fight)
        if warned == any("7 claimed +7 psychic" in event.text for event in fight.history):
            wrong.append((name, warned))
    assert not wrong, wrong
