"""Random fights whose players leave, come back and edit their sheets as they please."""

import random
from dataclasses import replace

import pytest

from rules import views
from rules.engine import vitals
from rules.engine.sheet_changes import as_saved
from rules.model import Actor
from rules.model import commands as c
from tests.properties.test_random_fights import ROUNDS, Referee
from tests.support.fight import GM


class Revolving(Referee):
    def meddle(self):
        super().meddle()
        for creature in self.fight.creatures:
            if creature.character and self.rng.random() < 0.3:
                sheet = replace(as_saved(creature), max_hp=self.rng.randint(1, 99))
                self.attempt(c.UpdateSheet(creature.character, sheet))
        self.come_and_go()

    def give_orders(self):
        super().give_orders()
        self.come_and_go()

    def come_and_go(self):
        for creature in self.fight.creatures:
            if creature.character and len(self.fight.creatures) > 2 and self.rng.random() < 0.4:
                self.attempt(c.Remove(creature.name), Actor(creature.owner))
        for gone in self.fight.departed:
            if self.rng.random() < 0.7:
                join = c.Join(gone.character, gone.owner, as_saved(gone), vitals(gone))
                self.attempt(join, Actor(gone.owner))


@pytest.mark.parametrize("seed", range(25))
def test_coming_and_going_at_any_moment_breaks_nothing(seed):
    referee = Revolving(random.Random(seed))
    referee.gather()
    for _ in range(ROUNDS):
        referee.play_round()
        views.fight_view(referee.fight, GM)
    referee.do(c.End(xp=60))
    paid = [award.character for award in referee.fight.awards]
    assert len(paid) == len(set(paid)) > 0
