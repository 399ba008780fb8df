"""The odds of an expression, and rolling it in bulk."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rules.dice.chances import Chances, OutOfReach
from rules.dice.exact import exact
from rules.dice.limits import span
from rules.dice.program import Expression, compiled, refusal_for
from rules.dice.source import key_of, whole_number, workspace
from rules.dice.terms import Binary, Brackets, Number, Pool, Term, children
from rules.kernels.distributions import draw
from rules.kernels.evaluate import Floats, run_many
from rules.kernels.faces import Ints
from rules.refusals import Refusal

MAX_ROLLS = 100_000_000
_SAMPLES = 200_000

# Allowances of work: about half a second, a hundredth twice, half a second, and ten seconds.
_EXACT_WORK = 500_000_000
_TABLE_WORK = 10_000_000
_ESTIMATING_WORK = 4_000_000
_SAMPLING_WORK = 200_000_000
_ROLLING_WORK = 4_000_000_000


@dataclass(frozen=True, slots=True, eq=False)
class Distribution:
    """Totals in rising order, and the chance of each."""

    totals: Ints
    chances: Floats
    samples: int = 0
    """How many rolls the chances were estimated from, or 0 if they are exact."""

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def mean(self) -> float:
        # Rounded, so that 2d6 averages 7 and not a hair under it.
        return round(float(f"{(self.totals * self.chances).sum():.13g}"), 12)

    @property
    def deviation(self) -> float:
        return math.sqrt(((self.totals - self.mean) ** 2 * self.chances).sum())

    def at_least(self, target: int) -> float:
        if target <= int(self.totals[0]):
            return 1.0
        return min(1.0, float(self.chances[self.totals >= target].sum()))

    def percentile(self, share: float) -> int:
        """The lowest total that at least this share of rolls do not exceed."""
        place = int(np.searchsorted(self.chances.cumsum(), share - 1e-12))
        return int(self.totals[min(place, len(self.totals) - 1)])


def odds(expression: str) -> dict[int, float]:
    """The exact chance of each total, but for a negligible tail. Refuses what is out of reach."""
    totals, chances = exact(compiled(expression), _EXACT_WORK)
    return dict(zip(totals.tolist(), chances.tolist(), strict=True))


def distribution(expression: str) -> Distribution:
    """Exact where that is within reach, and otherwise sampled."""
    found = compiled(expression)
    try:
        return Distribution(*exact(found, _EXACT_WORK))
    except OutOfReach:
        return sampled(found, _SAMPLES)


def sampled(expression: Expression, samples: int) -> Distribution:
    """From real rolls, always the same ones, and fewer than asked if they are slow."""
    rolls = _rolled(expression, np.empty(samples, np.int64), 0, _SAMPLING_WORK)
    totals, counts = np.unique(rolls, return_counts=True)
    return Distribution(totals, counts / len(rolls), len(rolls))


@lru_cache(maxsize=4096)
def mean(expression: str) -> float:
    """Always quick, since a sheet can hold many: exact if that comes cheaply, else estimated."""
    found = compiled(expression)
    if _is_plain_sum(found.term):
        return sum(span(found.term)) / 2
    if table := _cheap_table(found):
        return Distribution(*table).mean
    return float(_rolled(found, np.empty(_SAMPLES, np.int64), 0, _ESTIMATING_WORK).mean())


def _is_plain_sum(term: Term) -> bool:
    match term:
        case Number() | Pool(steps=()) | Brackets() | Binary(symbol="+" | "-"):
            return all(map(_is_plain_sum, children(term)))
    return False


def roll_many(expression: str, n: int, seed: int | None = None) -> Ints:
    """The totals of `n` rolls: drawn from the exact odds if those come cheaply, else rolled."""
    found = compiled(expression)
    totals = np.empty(whole_number(n, "The number of rolls", 0, MAX_ROLLS), np.int64)
    if table := _cheap_table(found):
        draw(*table, *key_of(seed), totals)
        return totals
    test = _rolled(found, totals[: 1 + n // 100], seed, _ROLLING_WORK // 100)
    if len(test) < n // 100 or len(_rolled(found, totals, seed, 2 * _ROLLING_WORK)) < n:
        raise Refusal(f"Rolling that {n:,} times would take too long. Ask for fewer rolls.")
    return totals


def _cheap_table(expression: Expression) -> Chances | None:
    try:
        return exact(expression, _TABLE_WORK)
    except OutOfReach:
        return None


def _rolled(expression: Expression, totals: Ints, seed: int | None, allowance: int) -> Ints:
    done = run_many(expression.program, workspace.tape, *key_of(seed), totals, allowance)
    if done < 0:
        raise refusal_for(done)
    return totals[:done]
