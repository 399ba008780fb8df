"""Exact distributions beside icepool, with nothing remembered between runs on either side."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import icepool

from benchmarks.harness import Comparison
from rules.dice import odds
from rules.dice.program import compiled


def _ours(expression: str) -> dict[int, float]:
    compiled.cache_clear()
    return odds(expression)


def _sum_of_100d20() -> icepool.Die:
    return 100 @ icepool.Die(range(1, 21))  # a new die has no sums cached


def _best_of_20d10() -> icepool.Die:
    evaluator = icepool.evaluator.SumEvaluator()  # the shared one keeps its answers
    return evaluator.evaluate(icepool.Die(range(1, 11)).pool(20).highest(10))


def _agree(expression: str, peer: Callable[[], icepool.Die]) -> bool:
    ours, theirs = _ours(expression), peer()
    return list(ours) == list(theirs.outcomes()) and all(
        math.isclose(chance, theirs.probability(total), rel_tol=1e-9)
        for total, chance in ours.items()
    )


def rows() -> Iterator[Comparison]:
    for text, peer, target in (("100d20", _sum_of_100d20, 100), ("20d10kh10", _best_of_20d10, 10)):
        ours, agree = partial(_ours, text), partial(_agree, text, peer)
        yield Comparison(f"Exact odds of `{text}`", ours, "icepool", peer, agree, target)
