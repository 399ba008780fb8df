"""The inner loops of exact distributions, and of drawing from one."""

import math

import numpy as np

from rules.kernels._jit import kernel, lean_kernel
from rules.kernels.evaluate import Floats
from rules.kernels.faces import Ints, siphash

NEGLIGIBLE = 1e-150  # the product of two chances above this is still a normal float


@lean_kernel
def _add_scaled(target: Floats, source: Floats, scale: float) -> None:
    for at in range(len(source)):
        target[at] += scale * source[at]


@lean_kernel
def convolve(short: Floats, long: Floats, sums: Floats) -> None:
    """Add to `sums` the chances of each sum of two independent totals."""
    for at in range(len(short)):
        if short[at]:
            _add_scaled(sums[at:], long, short[at])


@lean_kernel
def _binomial(log_factorials: Floats, trials: int, hits: int, hit: float, miss: float) -> float:
    if miss == 0:
        return 1.0 if hits == trials else 0.0
    ways = log_factorials[trials] - log_factorials[hits] - log_factorials[trials - hits]
    return math.exp(ways + hits * math.log(hit) + (trials - hits) * math.log(miss))


@kernel
def keep_ranked(values: Ints, chances: Floats, kept_before: Ints, table: Floats) -> None:
    """The sum of some ranks of a pool, into the last row of `table`, which is zeros to begin with.

    `values` count from 0, in order of rank, and `kept_before[n]` is how many of the first n ranks
    are kept. Dice are dealt out to the values in turn: `table[n, s]` is the chance that n have been
    dealt and the kept ones sum to s. The last row stands for every n past the last rank kept.
    """
    count, last, top = len(kept_before) - 1, len(table) - 1, max(values[0], values[-1])
    log_factorials, later = np.empty(count + 1), np.zeros(len(values))
    for n in range(count + 1):
        log_factorials[n] = math.lgamma(n + 1)
    for at in range(len(values) - 1, 0, -1):
        later[at - 1] = later[at] + chances[at]
    table[0, 0] = 1
    for at in range(len(values)):
        hit, miss = chances[at] / (chances[at] + later[at]), later[at] / (chances[at] + later[at])
        for dealt in range(last - 1, -1, -1):
            sums = table[dealt, : kept_before[dealt] * top + 1]
            left, gathered = count - dealt, 0.0
            for hits in range(left, 0, -1):
                gathered += _binomial(log_factorials, left, hits, hit, miss)
                if dealt + hits <= last:
                    gain = values[at] * (kept_before[dealt + hits] - kept_before[dealt])
                    if gathered > NEGLIGIBLE:
                        _add_scaled(table[dealt + hits, gain:], sums, gathered)
                    gathered = 0.0
            none = _binomial(log_factorials, left, 0, hit, miss)
            for total in range(len(sums)):
                sums[total] = sums[total] * none if sums[total] * none > NEGLIGIBLE else 0.0


@kernel
def _alias_table(chances: Floats, size: int) -> tuple[Floats, Ints]:
    """Walker's table: each column keeps its own outcome for a share, and gives the rest to one."""
    shares, aliases = np.zeros(size), np.zeros(size, np.int64)
    queue = np.empty(size, np.int64)  # short columns from the front, full ones from the back
    short, full = 0, size
    for column in range(size):
        shares[column] = chances[column] * size if column < len(chances) else 0.0
        if shares[column] < 1:
            queue[short] = column
            short += 1
        else:
            full -= 1
            queue[full] = column
            aliases[column] = column
    for turn in range(size):
        column = queue[turn]
        if turn < full < size:
            aliases[column] = queue[full]
            shares[queue[full]] -= 1 - shares[column]
            full += shares[queue[full]] < 1
        elif column < len(chances):
            aliases[column] = column
    return shares, aliases


@kernel
def draw(values: Ints, chances: Floats, key_low: int, key_high: int, totals: Ints) -> None:
    """Fill `totals` from a distribution. Nothing here is secret, so SplitMix64 gives the bits."""
    bits = 1
    while 1 << bits < len(values):
        bits += 1
    shares, aliases = _alias_table(chances, 1 << bits)
    cuts, outcomes = np.empty(1 << bits, np.int64), np.empty(2 << bits, np.int64)
    for column in range(1 << bits):
        cuts[column] = int(min(shares[column], 1.0) * 2.0 ** (63 - bits))
        outcomes[2 * column] = values[min(column, len(values) - 1)]
        outcomes[2 * column + 1] = values[aliases[column]]
    state = siphash(key_low, key_high, -1)
    for at in range(len(totals)):
        state += np.uint64(0x9E3779B97F4A7C15)
        word = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
        word ^= word >> np.uint64(31)
        chosen = word & np.uint64((1 << bits) - 1)
        aliased = np.int64(word >> np.uint64(bits + 1)) >= cuts[chosen]
        totals[at] = outcomes[chosen + chosen + np.uint64(aliased)]


def warm_up() -> None:
    certain, zero = np.ones(1), np.zeros(1, np.int64)
    convolve(certain, certain, np.zeros(1))
    keep_ranked(zero, certain, np.arange(2, dtype=np.int64), np.zeros((2, 1)))
    draw(zero, certain, 0, 0, zero)
