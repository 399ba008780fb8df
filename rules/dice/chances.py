"""Arithmetic on tables of chances, within an allowance of work."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.kernels.distributions import NEGLIGIBLE, convolve, keep_ranked
from rules.kernels.evaluate import Floats
from rules.kernels.faces import Ints
from rules.refusals import Refusal

MAX_CELLS = 2_100_000  # of any one table, which bounds memory

# Work is counted in roughly nanoseconds, but by sizes alone, so every machine answers alike.
_CALL_WORK = 20_000
_CELL_WORK = 10
_SORT_WORK = 100
_FFT_WORK = 100
_HOLDING_WORK = 100
_BINOMIAL_WORK = 30
_PRODUCTS_PER_WORK = 3
_MAX_DIRECT_PRODUCTS = 200_000_000
_FFT_NOISE = 1e-14


class OutOfReach(Refusal):
    def __init__(self) -> None:
        super().__init__("That roll has too many outcomes to work out exactly. Try fewer dice.")


class Chances(NamedTuple):
    """Totals in rising order, with a chance for each. Part of a distribution sums to under 1."""

    values: Ints
    chances: Floats

    @property
    def mass(self) -> float:
        return float(self.chances.sum())

    @property
    def width(self) -> int:
        return int(self.values[-1] - self.values[0]) + 1

    def scaled(self, factor: float) -> "Chances":
        return Chances(self.values, self.chances * factor).without_negligible()

    def where(self, chosen: NDArray[np.bool_]) -> "Chances":
        return Chances(self.values[chosen], self.chances[chosen])

    def without_negligible(self) -> "Chances":
        return self.where(self.chances > NEGLIGIBLE)

    def negated(self) -> "Chances":
        return Chances(-self.values[::-1], self.chances[::-1].copy())

    def dense(self) -> Floats:
        chances = np.zeros(self.width)
        chances[self.values - self.values[0]] = self.chances
        return chances


def certain(value: int) -> Chances:
    return Chances(np.array([value], np.int64), np.ones(1))


def _from_dense(first: int, chances: Floats) -> Chances:
    places = np.flatnonzero(chances > NEGLIGIBLE)
    return Chances(places + first, chances[places])


class Calculator:
    """Every operation is paid for before it is done, so a refusal comes quickly."""

    def __init__(self, allowance: int) -> None:
        self.allowance = allowance

    def spend(self, work: int, cells: int = 0) -> None:
        self.allowance -= _CALL_WORK + work + _CELL_WORK * cells
        if self.allowance < 0 or cells > MAX_CELLS:
            raise OutOfReach

    def hold(self, table: Chances) -> Chances:
        """Charge for a table that waits while others are worked out, so that few can pile up."""
        self.spend(_HOLDING_WORK * len(table.values))
        return table

    def die(self, sides: int) -> Chances:
        self.spend(0, sides)
        return Chances(np.arange(1, sides + 1, dtype=np.int64), np.full(sides, 1 / sides))

    def gather(self, values: Ints, chances: Floats) -> Chances:
        """The table of totals that come in any order, and any number of times."""
        if not len(values):
            return Chances(values, chances)
        first = int(values.min())
        if values.max() - first < 4 * len(values):
            self.spend(0, len(values))
            return _from_dense(first, np.bincount(values - first, chances).astype(np.float64))
        self.spend(_SORT_WORK * len(values), len(values))
        distinct, places = np.unique(values, return_inverse=True)
        sums = np.bincount(places, chances).astype(np.float64)
        return Chances(distinct, sums).without_negligible()

    def either(self, parts: Iterable[Chances]) -> Chances:
        values, chances = zip(*parts, strict=True)
        return self.gather(np.concatenate(values), np.concatenate(chances))

    def add(self, a: Chances, b: Chances) -> Chances:
        """The sum of two independent totals."""
        a, b = sorted((a, b), key=lambda table: len(table.values))
        pairs = len(a.values) * len(b.values)
        if not pairs:
            return a
        width, first = a.width + b.width - 1, int(a.values[0] + b.values[0])
        if width > min(pairs, MAX_CELLS):
            self.spend(0, pairs)
            sums = np.add.outer(a.values, b.values).ravel()
            return self.gather(sums, np.outer(a.chances, b.chances).ravel())
        products = len(a.values) * b.width
        if products > _MAX_DIRECT_PRODUCTS:
            return _from_dense(first, self._convolve_by_fft(a, b, width))
        self.spend(products // _PRODUCTS_PER_WORK, width)
        chances = np.zeros(width)
        convolve(a.dense(), b.dense(), chances)
        return _from_dense(first, chances)

    def _convolve_by_fft(self, a: Chances, b: Chances, width: int) -> Floats:
        """Far quicker for wide tables, but the thinnest tails are lost in its rounding."""
        size = 1 << (width - 1).bit_length()
        self.spend(_FFT_WORK * size, width)
        sums = np.fft.irfft(np.fft.rfft(a.dense(), size) * np.fft.rfft(b.dense(), size))[:width]
        return np.where(sums > _FFT_NOISE * sums.max(), sums, 0.0)

    def times(self, count: int, each: Chances) -> Chances:
        """The sum of `count` independent totals."""
        if count <= 1:
            return each if count else certain(0)
        half = self.times(count // 2, each)
        even = self.add(half, half)
        return self.add(even, each) if count % 2 else even

    def ranked(self, count: int, die: Chances, ranks: list[int]) -> Chances:
        """The sum of some places, counted from the lowest, among `count` such dice."""
        if len(ranks) in (0, count):
            return self.times(len(ranks), die)
        if count - ranks[0] < ranks[-1] + 1:  # deal from the end that is done sooner
            mirrored = [count - 1 - rank for rank in reversed(ranks)]
            return self.ranked(count, die.negated(), mirrored).negated()
        kept = np.zeros(count + 1, np.int64)
        kept[np.array(ranks) + 1] = 1
        kept_before, rows, top = kept.cumsum(), ranks[-1] + 1, die.width - 1
        cells = int(kept_before[:rows] @ np.arange(rows, 0, -1)) * top + rows * rows
        work = len(die.values) * (cells // 2 + _BINOMIAL_WORK * rows * (count + 1))
        self.spend(work, (rows + 1) * (len(ranks) * top + 1))
        table = np.zeros((rows + 1, len(ranks) * top + 1))
        keep_ranked(die.values - die.values[0], die.chances, kept_before, table)
        return _from_dense(len(ranks) * int(die.values[0]), table[-1] / table[-1].sum())
