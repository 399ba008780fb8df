"""Play is the same in whatever order prompts are answered, and if they are put one at a time."""

import random
from operator import itemgetter

from rules.mechanics.reactions import standing_choices
from rules.model import Choice
from rules.model import commands as c
from rules.rounds.resolution import foresight
from tests.support.fight import Skirmish, open_ground

CLASSES = ("wizard", "sorcerer", "warlock", "rogue", "monk", "paladin", "barbarian", "fighter")
FOES = ("orc", "wolf", "mage", "knight", "scout", "cult fanatic", "hell hound")
SEEDS = range(6)


def asking_about_everything(seed):
    rng = random.Random(seed)
    ground = open_ground(10, 8) if seed % 2 else None
    s = Skirmish(ground, seed=seed, quick_pace=rng.random() < 0.5, physical_dice=seed % 4 > 1)
    for kind in rng.sample(CLASSES, 4):
        s.hero(kind.title(), kind, 5)
    for kind in rng.sample(FOES, 2):
        s.add(kind, 2)
    for creature in s.fight.creatures:
        for name in standing_choices(creature, s.rules):
            s.do(c.SetReaction(name.removeprefix("knows "), Choice.ASK, creature.name))
    return s


def played(seed, which):
    """Two waves, in which an answer depends on its question alone. Also the most open at once."""
    s, most = asking_about_everything(seed), 0
    for _ in range(2):
        s.do(c.FillIn(", ".join(x.name for x in s.fight.creatures if s.view(x.name).status)))
        s.resolve()
        while s.prompt:
            most = max(most, len(s.fight.agenda.prompts))
            prompt = which(s.fight.agenda.prompts)
            plain = [option.label for option in prompt.options if not option.blanks]
            labels = [
                label for label in plain if label not in ("Not this round", "Always", "Never")
            ]
            s.do(c.Answer(prompt.id, random.Random(prompt.text).choice(labels)))
    story = [event.text for event in s.history if event.audience.everyone]
    return (story, [(x.name, x.hp, x.spent, x.space) for x in s.fight.creatures]), most


def test_the_round_is_the_same_in_any_order_of_answers(monkeypatch):
    last_first, most = zip(*(played(seed, itemgetter(-1)) for seed in SEEDS), strict=True)
    assert sum(count > 1 for count in most) >= len(SEEDS) / 2
    assert tuple(played(seed, random.Random(seed).choice)[0] for seed in SEEDS) == last_first
    monkeypatch.setattr(foresight, "MOST_ASKED", 0)
    assert tuple(played(seed, itemgetter(0))[0] for seed in SEEDS) == last_first
