"""Seeded fights full of flyers, climbers and riders, with random orders and meddling."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import pytest

from rules import views
from rules.grid import distance
from rules.mechanics import flight, heights
from rules.mechanics.states import is_dead
from rules.model import commands as c
from rules.refusals import Refusal
from tests.properties.test_random_fights import Referee
from tests.support.fight import GM

KINDS = (
    "griffon",
    "young red dragon",
    "ghost",
    "harpy",
    "giant spider",
    "giant eagle",
    "orc",
    "roc",
)
MOVES = ("up 20", "down 10", "land", "{} up 15", "back up 10", "{} down 30")


class Falconer(Referee):
    def check_no_overlap(self):
        scene = self.scene
        living = [each for each in scene if not is_dead(each)]
        for each in living:
            assert each.space is None or self.fight.grid.fits(each.space)
            if each.saddle:
                mount = scene[each.saddle.mount]
                assert (mount.ridden_by, mount.space, mount.height) == (
                    each.id,
                    each.space,
                    each.height,
                )
            else:
                assert not each.height or flight.stays_up(scene, each)
        for a, b in combinations((each for each in living if each.space and not each.saddle), 2):
            assert distance(a.space, b.space) or heights.rise(a, b), (a.name, b.name)

    def gather(self):
        rng = self.rng
        self.hero("Ana", "paladin", 9)
        self.hero("Bo", "wizard", 9, spells="fly, levitate, feather fall, thunderwave")
        self.add(rng.choice(("warhorse", "griffon")), name="Steed", side="party")
        for kind in rng.sample(KINDS, 2):
            with suppress(Refusal):  # the map may have no room for a roc
                self.add(kind)
        self.attempt(c.SetCreature(rng.choice(("Ana", "Bo")), riding=True))
        for _ in range(3):
            self.attempt(c.SetCreature(self.anyone(), height=rng.choice((5, 15, 40))))

    def random_draft(self, name):
        draft = super().random_draft(name)
        move = self.sometimes(0.35, *MOVES, otherwise=draft.move).format(self.anywhere())
        action = self.sometimes(0.2, "mount", "dismount", "levitate", "fly", otherwise=draft.action)
        return replace(
            draft, move=move, action=action, target="" if action != draft.action else draft.target
        )


@pytest.mark.parametrize("seed", range(24))
def test_no_one_hangs_in_the_air_shares_a_place_or_is_parted_from_its_mount(seed):
    referee = Falconer(random.Random(seed))
    referee.gather()
    for _ in range(3):
        referee.play_round()
        for viewer in (None, GM):
            views.fight_view(referee.fight, viewer)
    referee.do(c.End())
    assert referee.fight.ended
