"""Seeded fights in which everyone knows a random handful of the spells that the bot plays."""

import random
from dataclasses import replace

import pytest

from rules.model import Ability, Spellcasting
from rules.packs import built_in
from tests.properties.test_random_fights import Referee
from tests.support.content import PLAYED
from tests.support.spells import caster

DUELS, ROUNDS, KNOWN = 40, 4, 8


class Duel(Referee):
    def gather(self):
        for name in ("Ana", "Bo"):
            caster(self, ",".join(self.handful()), name)
        for kind in ("mage", "vrock", "bandit"):
            magic = Spellcasting(Ability.INT, 15, 7, 20, 9, self.handful(), pool="")
            self.add(kind, sheet={"spellcasting": (magic,)})

    def handful(self):
        ruleset = self.rules.ruleset
        if ruleset is built_in():
            return tuple(self.rng.sample(PLAYED, KNOWN))
        revised = (s for s in ruleset.spells.values() if s is not built_in().spells.get(s.key))
        return tuple(self.rng.sample(sorted(s.name for s in revised if s.is_played), KNOWN))

    def random_draft(self, name):
        draft = super().random_draft(name)
        spells = [spell for magic in self[name].sheet.spellcasting for spell in magic.spells]
        if not spells or self.rng.random() < 0.25:
            return draft
        return replace(draft, action=self.rng.choice(spells), bonus="", parry=0, vital=False)


@pytest.mark.parametrize("seed", range(DUELS))
@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_random_spells_never_crash_or_stall_a_fight(edition, seed):
    duel = Duel(random.Random(seed), edition)
    duel.gather()
    for _ in range(ROUNDS):
        duel.play_round()
    assert any(" casts " in event.text for event in duel.history)
