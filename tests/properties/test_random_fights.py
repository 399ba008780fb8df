"""Hundreds of seeded fights with random orders and meddling, stored and reloaded throughout."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from rules import views
from rules.characters import CLASS_NAMES
from rules.content import monster_names
from rules.grid import Space
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_able
from rules.model import SWITCHES, Choice, Draft, HouseRules, Override, values_of
from rules.model import commands as c
from rules.refusals import Refusal
from rules.rounds.resolution.running import STUCK
from tests.support.fight import GM, Skirmish

FIGHTS, ROUNDS, MOST_COMMANDS = 240, 3, 400
SETTINGS = [name for name, value in values_of(HouseRules()).items() if value is False]
MOVES = ("toward {who}", "away from {who}", "back from {who}", "{square}", "stand", "stay", "later")
MOVES += ("scatter", "take cover", "flee")
TRIGGERS = ("comes within reach", "comes into sight", "anyone attacks", "anyone casts", "it rains")
TRIGGERS += ("comes within 20 feet", "anyone moves", "a friend is hurt", "a friend drops")


class Referee(Skirmish):
    """Checks after every command what must always hold."""

    def __init__(self, rng, edition="2014"):
        self.rng = rng
        self.reactions = Counter()
        rows = ["".join(rng.choices(".#~+", (40, 4, 3, 1), k=12)) for _ in range(10)]
        super().__init__(
            "\n".join(rows) if rng.random() < 0.7 else None,
            off=[rule for rule in SWITCHES if rng.random() < 0.1],
            seed=rng.getrandbits(32),
            reload=True,
            edition=edition,
            **{name: rng.random() < 0.1 for name in SETTINGS},
        )

    def do(self, command, actor=GM):
        number = self.fight.round
        told = super().do(command, actor)
        assert STUCK not in told
        self.check_no_overlap()
        for event in self.events:
            number += event.text.endswith(" begins")
            if event.audience.gm or event.audience.everyone:
                self.count_reaction(number, event.text)
        return told

    def attempt(self, command, actor=GM):
        with suppress(Refusal):
            self.do(command, actor)

    def check_no_overlap(self):
        taken = Counter()
        for creature in self.fight.creatures:
            if creature.space is not None and not is_dead(creature):
                x, y, side = creature.space
                assert self.fight.grid.fits(creature.space)
                taken.update((x + i, y + j) for i in range(side) for j in range(side))
        assert max(taken.values(), default=1) == 1

    def count_reaction(self, number, text):
        if ", opportunity attack" in text or text.endswith("readied action goes off."):
            who = text.partition(" → ")[0].removesuffix("'s readied action goes off.")
            self.reactions[number, who] += not who.startswith(("Something unseen", "Hydra"))
            assert self.reactions[number, who] <= 1

    def anyone(self):
        return self.rng.choice(self.fight.creatures).name

    def anywhere(self):
        return Space(self.rng.randrange(12), self.rng.randrange(10)).name

    def sometimes(self, chance, *choices, otherwise=""):
        return self.rng.choice(choices) if choices and self.rng.random() < chance else otherwise

    def gather(self):
        rng = self.rng
        for name in ("Ana", "Bo", "Cy")[: rng.randint(1, 3)]:
            self.hero(name, rng.choice(CLASS_NAMES), rng.randint(1, 20))
        for _ in range(rng.randint(1, 3)):
            with suppress(Refusal):  # the map may have no room for a giant
                kind, side = rng.choice(monster_names()), self.sometimes(0.15, "rivals", "party")
                self.add(kind, rng.randint(1, 2), side=side, hidden=rng.random() < 0.1)
        for creature in self.fight.creatures:
            self.attempt(c.Place(creature.name, self.anywhere()))
            for reaction in views.reaction_views(self.fight, GM, creature.name):
                if rng.random() < 0.1:
                    self.react(creature.name, reaction.name, rng.choice(list(Choice)))

    def random_draft(self, name):
        panel = views.panel_view(self.fight, self.player(name), name)
        by_cost = {
            cost: [a.name for a in panel.actions if a.cost == cost]
            for cost in ("action", "bonus action", "legendary action")
        }
        move = self.sometimes(0.5, *MOVES).format(who=self.anyone(), square=self.anywhere())
        return Draft(
            action=self.sometimes(0.9, *by_cost["action"][:3] * 4, *by_cost["action"]),
            bonus=self.sometimes(0.4, *by_cost["bonus action"]),
            legendary=self.sometimes(0.7, *by_cost["legendary action"]),
            using=self.sometimes(0.3, *panel.using),
            target=self.sometimes(0.3, "any", "party", self.anywhere(), otherwise=self.anyone()),
            move=move,
            fallback=self.sometimes(0.4, "any", "dash", "any, dodge", self.anyone()),
            first=self.sometimes(0.15, "move", "act", otherwise=None),
            when=self.sometimes(0.1, *TRIGGERS),
            parry=self.sometimes(0.08, 1, otherwise=0),
            vital=self.rng.random() < 0.1,
        )

    def give_orders(self):
        for creature in filter(is_able, self.fight.creatures):
            player = self.player(creature.name)
            if self.rng.random() < 0.05:
                self.attempt(c.Observe(self.rng.randrange(10), creature.name), player)
            self.attempt(c.Declare(self.random_draft(creature.name), creature.name), player)
            if self[creature.name].order is None:
                self.attempt(c.FillIn(creature.name))
            if creature.owner is not None and self.fight.wave == 1:
                self.take_advice(creature.name, player)

    def take_advice(self, name, player):
        """Whatever state a creature is in, its panel's views must not fail."""
        about = self.fight, player, name
        views.order_map(*about)
        views.flanking_spots(*about)
        for suggestion in views.suggestions(*about):
            assert suggestion.label
        for action in views.panel_view(*about).actions[self.fight.round :: 8]:
            views.ruled_out_by(*about, action.name)
            if action.has_area or action.aim == "square":
                views.aim_spots(*about, action.name)

    def meddle(self):
        who, rng = self.anyone(), self.rng
        self.attempt(
            rng.choice(
                [
                    c.ChangeHp(who, rng.choice(["-4d10", "+3d8", "=1", "temp 5"])),
                    c.ChangeCondition(who, rng.choice(views.condition_names()), rounds=2),
                    c.Place(who, self.anywhere()),
                    c.EditMap(self.anywhere(), rng.choice(".#~+")),
                    c.SetCreature(who, size=rng.choice(["small", "large"])),
                    c.SetCreature(who, fire_ready=True),
                    c.Surprise(who, rng.choice(["wary", "unwary"])),
                    c.Reorder(who, rng.choice(["first", "last", "before"]), self.anyone()),
                    c.CallContest(f"{who}, {self.anyone()}"),
                    c.Overrule(who, Override(result="crit")),
                    c.Skip(who),
                    c.Rout(),
                    c.Remove(who) if len(self.fight.creatures) > 2 else c.Fall(who, 30),
                ]
            )
        )
        if rng.random() < 0.2 and self._before[-1][0].creatures:
            self.undo()
            self.reactions.clear()
            self.check_no_overlap()

    def play_round(self):
        number = self.fight.round
        for commands in range(MOST_COMMANDS):
            if self.fight.round > number and self.fight.agenda is None:
                return
            if commands < 20 and self.rng.random() < 0.15:
                self.meddle()
            if self.prompt:
                self.answer(self.rng.choice([o.label for o in self.prompt.options if not o.blanks]))
                continue
            if self.fight.agenda is None and self.fight.wave < 3 and commands < 20:
                self.give_orders()
            self.resolve(step=self.rng.random() < 0.2)
            views.plan_view(self.fight, GM)
        pytest.fail(f"Round {number} does not end")


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_a_random_fight_never_crashes_overlaps_reacts_twice_or_stalls(seed):
    referee = Referee(random.Random(seed))
    referee.gather()
    for _ in range(ROUNDS):
        referee.play_round()
        for viewer in (None, GM):
            views.fight_view(referee.fight, viewer)
            views.map_view(referee.fight, viewer, [e.mark for e in referee.events if e.mark])
    referee.do(c.End())
    assert referee.fight.ended


@pytest.mark.parametrize("seed", range(30))
def test_the_result_does_not_depend_on_who_joined_or_declared_first(seed):
    rng = random.Random(seed)
    squares = rng.sample([Space(x, y).name for x in range(7) for y in range(7)], 8)
    cast = list(zip(("Ana", "Bo", "Cy", "Di", "Ek", "Fang", "Gor", "Hub"), squares, strict=True))

    def play(order):
        s = Skirmish("\n".join(["." * 7] * 7) if seed % 3 else None, seed=seed)
        for name, square in order:
            at = square if s.fight.grid else ""
            s.hero(name, at=at) if name < "E" else s.add("orc", name=name, at=at)
        story = []
        for _ in range(3):
            for name, _ in order:
                with suppress(Refusal):
                    s.declare(name, "melee", "any", fallback="dash")
            story.append(s.round())
        return story, [(x.name, x.hp, x.space) for x in s.fight.creatures]

    assert play(cast) == play(rng.sample(cast, len(cast)))


TEAM = {
    "Ana": ("monk", Draft("unarmed strike", "any", using="stunning strike")),
    "Bo": ("rogue", Draft("shortbow", "any", move="take cover")),
    "Cy": ("fighter", Draft("shove, longsword", "any", fallback="dash")),
    "Di": ("wizard", Draft("fireball", "any", move="scatter")),
    "Ed": ("barbarian", Draft("greataxe", "any", using="reckless attack")),
}


@pytest.mark.parametrize("seed", range(20))
def test_nor_does_it_when_everyone_waits_for_someone(seed):
    rng = random.Random(seed)
    squares = rng.sample([Space(x, y).name for x in range(12) for y in range(10)], 10)
    cast = list(zip((*TEAM, "Fang", "Gor", "Hub", "Ik", "Jag"), squares, strict=True))

    def play(order):
        s = Skirmish("\n".join(["." * 12] * 10), seed=seed, quick_pace=seed % 2 == 0)
        for name, at in order:
            if name in TEAM:
                s.hero(name, TEAM[name][0], 5, at=at, spells="fireball" * (name == "Di"))
            else:
                s.add("wolf", name=name, at=at, hp=60)
        s.react("Di", "shield", "always")
        story = []
        for _ in range(3):
            for name, _ in order:
                with suppress(Refusal):
                    draft = TEAM[name][1] if name in TEAM else Draft("bite", "any")
                    s.do(c.Declare(draft, name), s.player(name))
            story.append(s.round())
        return story, [(x.name, x.hp, x.space) for x in s.fight.creatures]

    assert play(cast) == play(rng.sample(cast, len(cast)))
