"""`python -m benchmarks.waits` counts how often a table waits, at each pace. Exits 1 on a miss."""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice, product, starmap
from statistics import fmean
from typing import NamedTuple

from benchmarks.rows.fights import GM
from rules import content, engine
from rules.characters import Options, create, sheet_of
from rules.dice import Dice
from rules.grid import Grid
from rules.mechanics import repertoire
from rules.mechanics.reactions import NO, YES, choice_title
from rules.mechanics.scene import Scene
from rules.model import FOES, Actor, Creature, Fight, HouseRules, Prompt, Sheet, Source
from rules.model import commands as c
from rules.rounds.orders.autopilot import is_standing
from rules.rounds.standing import holds_round_open, is_missing

LEAST_AT_ONCE = 0.95
MOST_STOPS = 1.3
LAST_CALL = "a last call"

PARTIES = (
    ("fighter", "rogue", "cleric", "wizard"),
    ("barbarian", "ranger", "druid", "sorcerer"),
    ("paladin", "monk", "bard", "warlock"),
    ("fighter", "cleric", "sorcerer", "wizard"),
)
ENCOUNTERS: tuple[tuple[int, dict[str, int]], ...] = (  # the party's level, and its foes
    (1, {"goblin": 4}),
    (3, {"orc": 5}),
    (3, {"wolf": 4, "dire wolf": 1}),
    (3, {"cult fanatic": 1, "cultist": 5}),
    (5, {"ogre": 2, "hobgoblin": 5}),
    (5, {"mage": 1, "thug": 4}),
)
_GROUND = Grid.parse("\n".join(["." * 20] * 14))
_MOST_ROUNDS = 20


class Setup(NamedTuple):
    party: tuple[str, ...]
    encounter: tuple[int, dict[str, int]]
    mapped: bool


class Round(NamedTuple):
    plain: bool  # no one was ordered to cast a spell of 1st level or more
    further: list[str]  # the cause of each stop after the first


def _sheet(kind: str, level: int, rules: HouseRules, thrifty: bool) -> Sheet:
    """A thrifty caster keeps only its cantrips and its reactions."""
    sheet = sheet_of(create(Options(name=kind.title(), classes=kind, level=level), rules), rules)

    def kept(spell: str) -> bool:
        entry = rules.ruleset.spell(spell)
        return not thrifty or not entry.level or entry.time == "reaction"

    magic = (replace(each, spells=tuple(filter(kept, each.spells))) for each in sheet.spellcasting)
    return replace(sheet, spellcasting=tuple(magic))


class Table:
    """One fight. Players name a target and no fallback, and answer prompts by a coin's toss."""

    def __init__(self, setup: Setup, rules: HouseRules, seed: int, thrifty: bool) -> None:
        party, (level, foes), mapped = setup
        self.fight: Fight = engine.start("Waits", rules, _GROUND if mapped else None)
        self.dice, self.coin = Dice(seed), random.Random(seed)
        for number, kind in enumerate(party):
            sheet, at = _sheet(kind, level, rules, thrifty), f"F{5 + number}" * mapped
            self.do(c.Join(number, 100 + number, sheet, at=at), Actor(100 + number))
        for (kind, count), at in zip(foes.items(), ("M7", "Q7"), strict=False):
            self.do(c.AddMonsters(content.monster(kind), count, FOES, at * mapped))

    def do(self, command: c.Command, actor: Actor = GM) -> None:
        self.fight = engine.apply(self.fight, actor, command, self.dice).fight

    def rounds(self) -> Iterator[Round]:
        while not self._decided() and self.fight.round <= _MOST_ROUNDS:
            number = self.fight.round
            self._declare()
            played = Round(all(map(self._is_plain, self.fight.creatures)), [])
            self.do(c.Resolve(anyway=True))
            while self.fight.agenda or self.fight.round == number:
                played.further.append(self._answer() if self.fight.agenda else self._last_call())
            yield played

    def _decided(self) -> bool:
        return len({each.side for each in self.fight.creatures if is_standing(each)}) < 2

    def _declare(self) -> None:
        scene, late = Scene(self.fight), self.fight.wave > 1
        owing = [
            each
            for each in scene
            if each.order is None
            and (holds_round_open(scene, each) if late else is_missing(scene, each))
        ]
        if owing:
            self.do(c.FillIn(", ".join(each.name for each in owing)))
        for each in self.fight.creatures:
            if each.owner is not None and each.order is not None and each.order.draft.fallback:
                self.do(c.Declare(replace(each.order.draft, fallback=""), each.name))

    def _is_plain(self, creature: Creature) -> bool:
        deeds = creature.order.deeds if creature.order else ()
        actions = (repertoire.find(creature, d.action, d.cost, self.fight.rules) for d in deeds)
        return not any(a and a.source is Source.SPELL and a.level for a in actions)

    def _last_call(self) -> str:
        """The first is answered, and any further one is not."""
        if self.fight.wave == 2 and not self._decided():
            self._declare()
        self.do(c.Resolve(anyway=True))
        return LAST_CALL

    def _answer(self) -> str:
        """Only the prompts that are open now, so that a follow-up counts as another stop."""
        prompts = self._prompts()
        for prompt in prompts:
            if prompt.id in {each.id for each in self._prompts()}:
                label = self.coin.choice((YES, NO)) if prompt.choice else prompt.options[0].label
                self.do(c.Answer(prompt.id, label))
        whose = "a monster's " if prompts[0].member is None else ""
        return (
            whose + choice_title(HouseRules(), prompts[0].choice)
            if prompts[0].choice
            else "a ruling"
        )

    def _prompts(self) -> tuple[Prompt, ...]:
        return self.fight.agenda.prompts if self.fight.agenda else ()


def play(fights: int, quick: bool, thrifty: bool) -> list[Round]:
    rules = HouseRules(quick_pace=quick)
    setups = islice(cycle(starmap(Setup, product(PARTIES, ENCOUNTERS, (True, False)))), fights)
    tables = (Table(setup, rules, seed, thrifty) for seed, setup in enumerate(setups))
    return [played for table in tables for played in table.rounds()]


class Count:
    def __init__(self, fights: int, quick: bool) -> None:
        self.rounds = play(fights, quick, thrifty=False)
        self.plain = [played for played in play(fights, quick, thrifty=True) if played.plain]
        self.causes = Counter(cause for played in self.rounds for cause in played.further)
        self.stops = 1 + self.causes.total() / len(self.rounds)
        self.at_once = fmean(LAST_CALL not in played.further for played in self.plain)
        self.unbroken = fmean(not played.further for played in self.plain)


def table(careful: Count, quick: Count) -> str:
    both = (careful, quick)
    rows = [
        ("Rounds of weapons and cantrips", *(f"{len(n.plain)}" for n in both), ""),
        ("… that need one `/resolve`", *(f"{n.at_once:.1%}" for n in both), f"{LEAST_AT_ONCE:.0%}"),
        ("… and have no prompt either", *(f"{n.unbroken:.1%}" for n in both), ""),
        ("Rounds of whole fights", *(f"{len(n.rounds)}" for n in both), ""),
        ("Stops a round, prompts included", *(f"{n.stops:.2f}" for n in both), f"{MOST_STOPS}"),
    ]
    for cause, _ in (careful.causes + quick.causes).most_common():
        shares = (f"{n.causes[cause] / len(n.rounds):.3f}" for n in both)
        rows.append((f"… for {cause}", *shares, ""))
    lines = [("", "Careful", "Quick", "Target, quick"), ("---", "--:", "--:", "--:"), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.waits")
    parser.add_argument(
        "--fights", type=int, default=240, help="of each kind, at each pace (default: 240)"
    )
    fights = parser.parse_args().fights
    careful, quick = Count(fights, quick=False), Count(fights, quick=True)
    print(table(careful, quick))
    return int(quick.at_once < LEAST_AT_ONCE or quick.stops > MOST_STOPS)


if __name__ == "__main__":
    sys.exit(main())
