"""Random wandering through a stocked dungeon, stored and loaded after every command."""

from contextlib import suppress
from random import Random

import pytest

from rules.grid import Space, squares_of
from rules.grid.presets import PRESETS
from rules.mechanics.states import is_dead
from rules.model import commands as c
from rules.refusals import Refusal
from tests.support.fight import Skirmish

WORDS = (
    *(f"we go {way}" for way in ("north", "south", "east", "west", "on", "on", "on")),
    *("we sneak east", "open the door", "we search", "disarm it", "follow Ana", "stay", "dodge"),
    *("party to {square}", "party to {square}", "{square}", "attack the nearest", "help Bo"),
    *("cast cure wounds on Bo", "I sing a song", "close the door", "hide"),
)


def stocked(seed):
    fight = Skirmish(PRESETS["dungeon"].grid, seed=seed, reload=True, quick_pace=True)
    fight.do(c.SetLight("dim"))
    for name, classes, at in (("Ana", "fighter", "C11"), ("Bo", "rogue", "D11")):
        fight.hero(name, classes, 8, at=at)
    fight.hero("Cy", "cleric", 8, at="C10")
    fight.add("goblin", at="M9", hidden=True)
    fight.add("ogre", at="X3")
    fight.add("commoner", side="party", at="C2")
    fight.do(c.SetTrap("H9", "10-foot pit. It resets."))
    fight.do(c.SetTrap("L11:M11", "DC 13 Con save or be restrained for 1 minute. Find DC 10."))
    fight.do(c.Explore())
    return fight


@pytest.mark.parametrize("seed", range(2))
def test_no_one_ends_in_a_wall_or_on_another(seed):
    fight, random, moves = stocked(seed), Random(seed), 0
    for _ in range(50):
        who, exploration = random.choice(("Ana", "Bo", "Cy")), fight.fight.exploration
        square = Space(random.randrange(26), random.randrange(17)).name
        with suppress(Refusal):
            if exploration is None:
                fight.do(c.FillIn("all"))
                fight.round()
                fight.do(c.Explore())
            elif exploration.is_halted:
                fight.do(random.choice((c.GoOn(), c.GoOn(), c.StartRound())))
            elif random.random() < 0.1:
                fight.undo()
                fight.do(c.Explore())
            else:
                fight.say(who, random.choice(WORDS).format(square=square))
                moves += "moves to" in fight.text
        spaces = [each.space for each in fight.fight.creatures if not is_dead(each)]
        taken = [square for space in spaces for square in squares_of(space)]
        assert len(taken) == len(set(taken))
        assert all(map(fight.fight.grid.fits, spaces))
    assert moves > 5
