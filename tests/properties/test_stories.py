"""What is told of seeded random fights agrees with what happened."""

import random
import re

import pytest

from rules import views
from tests.properties.test_random_fights import Referee


class Storyteller(Referee):
    def do(self, *command, **how):
        told = super().do(*command, **how)
        heard = views.heard_by(None, self.events)
        report = views.report(heard)
        assert [e.mark for e in report if "→" in e.text] == [e.mark for e in heard if "→" in e.text]
        assert not [e.text for e in report if re.search(r"\dd\d", e.text) and not e.share]
        if shots := views.replay_view(self.fight, None, [self.events]):
            assert tokens(shots[-1].map) == tokens(views.map_view(self.fight, None))
        return told


def tokens(view):
    return {token.name: (token.space, token.health) for token in view.tokens}


@pytest.mark.parametrize("seed", range(30))
def test_a_report_has_every_attack_and_only_an_areas_dice_and_a_replay_ends_as_the_map_is(seed):
    referee = Storyteller(random.Random(seed))
    referee.gather()
    for _ in range(3):
        referee.play_round()
