"""A round of a large fight, and what more creatures or darkness add to it."""

import random
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.harness import Budget, best_times
from rules import engine
from rules.characters import Options, create, sheet_of
from rules.content import monster
from rules.dice import Dice
from rules.grid import Grid, Space
from rules.grid.edges import Edge
from rules.model import Actor, Fight, HouseRules, evolve
from rules.model.commands import (
    AddMonsters,
    ChangeCondition,
    Command,
    FillIn,
    Join,
    Resolve,
    SetLight,
)

GM = Actor(1, gm=True)
RULES = HouseRules()
CLASSES = ("fighter", "cleric", "wizard", "rogue", "barbarian", "ranger")
SIDE = 30


def after(fight: Fight, command: Command, dice: Dice, actor: Actor = GM) -> Fight:
    return engine.apply(fight, actor, command, dice).fight


def ranks(count: int, front: int, step: int, height: int) -> list[str]:
    """Squares for a block of creatures, three times as wide as deep on a square map."""
    width = min(height, round((3 * count) ** 0.5 * height / SIDE))
    top = (height - width) // 2
    return [Space(front + step * (n // width), top + n % width).name for n in range(count)]


def battle(characters: int, orcs: int, mapped: bool = True, height: int = SIDE) -> Fight:
    """Level 3 characters and orcs, with 40 feet of open ground between them."""
    grid = Grid.parse("\n".join(["." * SIDE] * height)) if mapped else None
    fight, dice = engine.start("Benchmark", RULES, grid), Dice(seed=1)
    for number, at in enumerate(ranks(characters, 10, -1, height)):
        options = Options(name=f"Hero {number}", classes=CLASSES[number % len(CLASSES)], level=3)
        join = Join(number, 100 + number, sheet_of(create(options, RULES), RULES), at=at * mapped)
        fight = after(fight, join, dice, Actor(100 + number))
    for at in ranks(orcs, 18, 1, height):
        fight = after(fight, AddMonsters(monster("orc"), 1, "foes", at * mapped), dice)
    return fight


def first_round(characters: int, orcs: int, height: int = SIDE) -> Callable[[], Fight]:
    """Resolving the round in which everyone charges and strikes, from the orders to its end."""
    return resolving(after(battle(characters, orcs, height=height), FillIn("all"), Dice(seed=1)))


def resolving(declared: Fight) -> Callable[[], Fight]:
    def resolve() -> Fight:
        fight, dice = declared, Dice(seed=1)
        while fight.round == 1:
            fight = after(fight, Resolve(anyway=True), dice)
        return fight

    return resolve


def growth(height: int) -> float:
    small, large = best_times(first_round(6, 20), first_round(60, 200, height))
    return large / small


def darkness() -> float:
    """A round among pillars of thin walls by the light of ten torches, over the same by day."""
    rng, side = random.Random(1), 50
    edges = (
        Edge(rng.randrange(1, side), rng.randrange(1, side), rng.random() < 0.5) for _ in range(400)
    )
    grid = Grid.parse("\n".join(["." * side] * side)).with_edges(dict.fromkeys(edges, "#"))
    dice, fight = Dice(seed=1), evolve(battle(6, 20, height=side), grid=grid)
    for creature in fight.creatures[:10]:
        fight = after(fight, ChangeCondition(creature.name, "torchlit"), dice)
    # The orders are the same in both, so that only the light differs.
    by_day = after(fight, FillIn("all"), dice)
    by_night = after(by_day, SetLight("dark"), dice)
    day, night = best_times(resolving(by_day), resolving(by_night))
    return night / day


def rows() -> Iterator[Budget]:
    work = "Ten times the creatures, in ranks as deep, on 30×100"
    yield Budget(work, partial(growth, 100), limit=20, unit="×")
    work = "A round of 26 creatures with 10 lights on 50×50 with thin walls, over one by day"
    yield Budget(work, darkness, limit=1.5, unit="×")
