"""Playing a fight to its end, again and again, with no one at the table."""

from collections import Counter

import rules.engine  # noqa: F401  (registers the catalogue)
from rules.dice import Dice
from rules.forecast.tally import Tally
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead
from rules.model import Actor, Fight, evolve
from rules.refusals import Refusal
from rules.rounds.orders import autopilot
from rules.rounds.orders.reading import read_order
from rules.rounds.resolution import running, waves
from rules.rounds.standing import holds_round_open, is_missing

MOST_ROUNDS = 30


def forecast(fight: Fight, fights: int, seed: int) -> Tally:
    sides = _standing(Scene(fight))
    if len(sides) < 2:
        raise Refusal("A forecast needs two sides that are still standing.")
    creatures = tuple(c if c.owner is None else evolve(c, order=None) for c in fight.creatures)
    fight = evolve(fight, creatures=creatures)
    total = Tally(tuple(sorted(sides)), tuple(c.name for c in creatures if c.owner is not None))
    for number in range(fights):
        total += _play(fight, Dice(seed + number))
    return total


def _standing(scene: Scene) -> set[str]:
    return {c.side for c in scene if c.hp > 0 and not is_dead(c)}


def _play(fight: Fight, dice: Dice) -> Tally:
    scene = Scene(fight, dice, attended=False)
    if fight.agenda:
        running.run(running.resume(scene, fight.agenda))
    while len(sides := _standing(scene)) > 1:
        if scene.fight.round - fight.round >= MOST_ROUNDS:
            return Tally(fights=1, stalemates=1)
        for c in scene:
            if c.order is None and (is_missing(scene, c) or holds_round_open(c)):
                draft = autopilot.suggest(scene, c)
                scene.change(c.id, order=read_order(scene, Actor(0, gm=True), c, draft))
        running.run(waves.begin(scene))
    return Tally(
        fights=1,
        victories=Counter(sides),
        lengths=Counter([scene.fight.round - fight.round]),
        deaths=Counter(c.name for c in scene if is_dead(c)),
    )
