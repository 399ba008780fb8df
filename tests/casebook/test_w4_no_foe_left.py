"""W4: there is no last call once the fight is won, unless someone is dying."""

import pytest

from tests.support.fight import Skirmish


@pytest.mark.parametrize(
    ("goblins", "dying", "last_call"), [(1, False, False), (2, False, True), (1, True, True)]
)
def test_a_kept_action_holds_the_round_open_only_if_it_has_a_use(goblins, dying, last_call):
    fight = Skirmish()
    for name in ("Ana", "Bo", "Cy"):
        fight.hero(name, attack=("Bow", 20, "30", 100))
    fight.add("goblin", goblins)
    victim, *others = (each.name for each in fight.fight.creatures if each.owner is None)
    fight.d20(2)
    if dying:
        fight.hp("Cy", str(-fight["Cy"].hp - 1))
    for name in ("Ana", "Bo"):
        fight.declare(name, "bow", victim)
    for name in (*others, *["Cy"] * (not dying)):
        fight.declare(name, "wait")
    fight.declare(victim, "wait")
    assert ("Last call" in fight.resolve()) == last_call
