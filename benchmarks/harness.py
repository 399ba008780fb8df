"""The kinds of row in the benchmark table, and how they are timed."""

import math
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

Work = Callable[[], object]

_BATCH_SECONDS = 0.02
_MEASURING_SECONDS = 2.0
_FEWEST_BATCHES = 3


class Disagreement(Exception):
    """Our answer is not the peer's, so a timing would mean nothing."""


class Result(NamedTuple):
    work: str
    ours: str
    peer: str
    speed: str
    target: str
    met: bool


def best_times(*works: Work) -> list[float]:
    """The seconds that each takes at its quickest. They take turns, so noise falls on all alike."""
    timers = [timeit.Timer(work) for work in works]
    sizes = [_batch_size(timer) for timer in timers]
    batches: list[list[float]] = []
    while len(batches) < _FEWEST_BATCHES or sum(map(sum, batches)) < _MEASURING_SECONDS:
        batches.append([timer.timeit(size) for timer, size in zip(timers, sizes, strict=True)])
    return [min(times) / size for *times, size in zip(*batches, sizes, strict=True)]


def best_time(work: Work) -> float:
    return best_times(work)[0]


def _batch_size(timer: timeit.Timer) -> int:
    timer.timeit(1)  # the first call may compile
    size = 1
    while timer.timeit(size) < _BATCH_SECONDS:
        size *= 2
    return size


def _figure(value: float, unit: str = "s") -> str:
    if unit == "s":
        for smaller in ("ms", "µs", "ns"):
            if value < 1:
                value, unit = value * 1000, smaller
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{digits}×" if unit == "×" else f"{digits} {unit}"


def _speed(ratio: float) -> str:
    return f"{_figure(ratio, '×')} faster" if ratio >= 1 else f"{_figure(1 / ratio, '×')} slower"


@dataclass(frozen=True)
class Comparison:
    """The same work, done by us and by a peer."""

    work: str
    ours: Work
    peer_name: str
    peer: Work
    agree: Callable[[], bool]
    target: float
    """The peer's time over ours, at the least: 3 is three times faster, 1/4 is within four."""
    per: int = 1
    """How many pieces of work one call does. Times are shown for one."""

    def result(self) -> Result:
        if not self.agree():
            raise Disagreement(f"{self.work}: our answers and {self.peer_name}'s differ.")
        ours, peer = (time / self.per for time in best_times(self.ours, self.peer))
        return Result(
            self.work,
            _figure(ours),
            f"{self.peer_name}: {_figure(peer)}",
            _speed(peer / ours),
            _speed(self.target),
            peer / ours >= self.target,
        )


@dataclass(frozen=True)
class Budget:
    """A figure with no peer, such as a time, a ratio ("×") or memory ("MB"), and its limit."""

    work: str
    measure: Callable[[], float]
    limit: float
    unit: str = "s"

    def result(self) -> Result:
        value = self.measure()
        ours, target = _figure(value, self.unit), _figure(self.limit, self.unit)
        return Result(self.work, ours, "", "", target, value <= self.limit)


@dataclass(frozen=True)
class Beside:
    """A figure of ours and the first release's, from one run. One of the limits is its target."""

    work: str
    ours: float
    theirs: float
    ratio: float = math.inf
    """Ours over theirs, at the most."""
    most: float = math.inf
    least: float = 0
    unit: str = "s"

    def result(self) -> Result:
        ratio = self.ours / self.theirs if self.theirs else math.inf
        if self.ratio < math.inf:
            target = f"{_figure(self.ratio, '×')} of it"
        else:
            target = _figure(self.least or self.most, self.unit)
        return Result(
            self.work,
            _figure(self.ours, self.unit),
            f"1.0.0: {_figure(self.theirs, self.unit)}",
            f"{_figure(ratio, '×')} of it",
            target,
            ratio <= self.ratio and self.least <= self.ours <= self.most,
        )
