"""The exact distribution of one pool of dice, by the quickest method that its operators allow."""

import math
from itertools import count, takewhile

import numpy as np
from numpy.typing import NDArray

from rules.dice.chances import MAX_CELLS, Calculator, Chances, OutOfReach, certain
from rules.dice.limits import keeps_by_rank, ranks_kept
from rules.dice.program import assemble
from rules.dice.source import workspace
from rules.dice.terms import Pool, Step
from rules.kernels import tape as t
from rules.kernels.evaluate import every_roll

_TAIL = 1e-17  # where a chain or a run of explosions is no longer followed
_MAX_LOST = 1e-12
_CHAIN_LINKS = 13  # 20 ** -13 is about _TAIL
EVALUATOR_WORK = 3  # one unit of the evaluator's work, in the calculator's

_Steps = tuple[Step, ...]


def _changes_in_place(step: Step) -> bool:
    """Whether each die becomes one die or none, whatever the others show."""
    return step.is_die_by_die and step.operation != t.EXPLODE


def _selected(die: Chances, step: Step) -> NDArray[np.bool_]:
    tests = {t.EXACTLY: np.equal, t.BELOW: np.less, t.ABOVE: np.greater}
    chosen = np.zeros(len(die.values), np.bool_)
    for kind, number in step.selectors:
        chosen |= tests[kind](die.values, number)
    return chosen


def _chain(trigger: int) -> Chances:
    """Where C1 takes a natural 20 or 1: each link stands unless the next face beats it."""
    step, best = (10, max) if trigger == 20 else (-10, min)
    links = [
        (link, face) for link in range(_CHAIN_LINKS) for face in range(1, 21) if face != trigger
    ]
    values = [best(trigger + step * link, face + step * (link + 1)) for link, face in links]
    return Chances(np.array(values, np.int64), np.array([20.0 ** -(link + 1) for link, _ in links]))


class PoolOdds:
    def __init__(self, pool: Pool, slots: int, calculator: Calculator) -> None:
        self.pool, self.slots, self.calculator = pool, slots, calculator
        self.fresh = calculator.die(pool.sides)

    def total(self) -> Chances:
        first = tuple(takewhile(_changes_in_place, self.pool.steps))
        rest = self.pool.steps[len(first) :]
        die, dropped = self._after(self.fresh, first)
        if not rest:
            return self.calculator.times(self.pool.count, self._or_zero(die, dropped))
        found = None
        if rest[0].operation == t.EXPLODE and not rest[0].is_ranked:
            if all(map(_changes_in_place, rest[1:])):
                found = self._exploding(die, dropped, rest[0], rest[1:])
            elif not first and all(map(keeps_by_rank, rest[1:])):
                found = self._exploding_then_ranked(rest[0], rest[1:])
        elif len(rest) == 1 and rest[0].operation == t.EXPLODE_ONCE and not rest[0].is_ranked:
            found = self._adding_one(die, dropped, rest[0])
        elif not dropped:
            found = self._ranked(die, rest)
        return found or self._by_trying_every_roll()

    def _split(self, die: Chances, step: Step) -> tuple[Chances, Chances]:
        self.calculator.spend(len(die.values) * len(step.selectors), len(die.values))
        chosen = _selected(die, step)
        return die.where(chosen), die.where(~chosen)

    def _after(self, die: Chances, steps: _Steps) -> tuple[Chances, float]:
        """One die after steps that change it in place, and the chance that they drop it."""
        either, dropped = self.calculator.either, 0.0
        for step in steps:
            hit, miss = self._split(die, step)
            if step.operation in (t.KEEP, t.DROP):
                die, lost = (hit, miss) if step.operation == t.KEEP else (miss, hit)
                dropped += lost.mass
            elif step.operation in (t.REROLL, t.REROLL_ONCE):
                new = self._split(self.fresh, step)[1] if step.operation == t.REROLL else self.fresh
                die = either([miss, new.scaled(hit.mass / new.mass)])
            elif step.operation == t.CHAIN:
                chains = [_chain(end).scaled(die.where(die.values == end).mass) for end in (1, 20)]
                die = either([die.where((die.values != 1) & (die.values != 20)), *chains])
            else:
                clamp = np.maximum if step.operation == t.MINIMUM else np.minimum
                die = self.calculator.gather(
                    clamp(die.values, step.selectors[0].number), die.chances
                )
        return die, dropped

    def _or_zero(self, die: Chances, dropped: float) -> Chances:
        return self.calculator.either([die, certain(0).scaled(dropped)]) if dropped else die

    def _exploding(self, die: Chances, dropped: float, explode: Step, later: _Steps) -> Chances:
        """Each die starts a run: any number of faces that explode, then one that does not."""
        add, either = self.calculator.add, self.calculator.either
        hit, miss, again, stop = (
            self._or_zero(*self._after(part, later))
            for part in (*self._split(die, explode), *self._split(self.fresh, explode))
        )
        run = stop
        while again.mass > _TAIL:  # doubles the longest run that is counted
            run, again = either([run, add(again, run)]), add(again, again)
        run = run.where(run.chances[::-1].cumsum()[::-1] > _TAIL)
        each = self._or_zero(either([miss, add(hit, run)]), dropped)
        return self.calculator.times(self.pool.count, each)

    def _exploding_then_ranked(self, explode: Step, keeps: _Steps) -> Chances | None:
        """The pool ends as its own number of dice that stopped, below some that exploded."""
        hit, miss = self._split(self.fresh, explode)
        dice, calculator = self.pool.count, self.calculator
        if not dice or not len(hit.values) or hit.values[0] < miss.values[-1]:
            return None
        parts, log_chance = [], dice * math.log(miss.mass)
        for extra in count():
            if extra > dice * hit.mass / miss.mass and log_chance < math.log(_TAIL):
                break
            calculator.spend(0, (dice + extra) * (len(keeps) + 10))
            ranks = ranks_kept(dice + extra, keeps)
            low = calculator.ranked(
                dice, miss.scaled(1 / miss.mass), [r for r in ranks if r < dice]
            )
            above = [rank - dice for rank in ranks if rank >= dice]
            high = calculator.ranked(extra, hit.scaled(1 / hit.mass), above)
            parts.append(calculator.add(low, high).scaled(math.exp(log_chance)))
            log_chance += math.log(hit.mass * (dice + extra) / (extra + 1))
        return calculator.either(parts)

    def _adding_one(self, die: Chances, dropped: float, step: Step) -> Chances:
        add, either = self.calculator.add, self.calculator.either
        hit, miss = self._split(die, step)
        miss, whole = self._or_zero(miss, dropped), self._or_zero(die, dropped)
        none_yet, some = certain(0), certain(0).scaled(0)
        for _ in range(self.pool.count):
            none_yet, some = add(none_yet, miss), either([add(some, whole), add(none_yet, hit)])
        return either([none_yet, add(some, self.fresh)])

    def _ranked(self, die: Chances, steps: _Steps) -> Chances | None:
        keeps = tuple(takewhile(keeps_by_rank, steps))
        later, ranks = steps[len(keeps) :], ranks_kept(self.pool.count, keeps)
        if later and not (len(ranks) == 1 and all(map(_changes_in_place, later))):
            return None
        kept = self.calculator.ranked(self.pool.count, die, ranks)
        return self._or_zero(*self._after(kept, later))

    def _by_trying_every_roll(self) -> Chances:
        pool, calculator = self.pool, self.calculator
        if pool.count * math.log(pool.sides) > math.log(MAX_CELLS):
            raise OutOfReach
        longest = pool.count + math.ceil(-math.log(_TAIL) / math.log(max(2, pool.sides)))
        totals, chances = np.empty(MAX_CELLS, np.int64), np.empty(MAX_CELLS)
        program, script = assemble([pool], self.slots), np.zeros(longest + 1, np.int64)
        allowance = calculator.allowance // EVALUATOR_WORK
        found, left = every_roll(
            program, workspace.tape, script, pool.sides, totals, chances, allowance
        )
        calculator.allowance = left * EVALUATOR_WORK
        if found < 0 or chances[:found].sum() < 1 - _MAX_LOST:
            raise OutOfReach
        return calculator.gather(totals[:found], chances[:found])
