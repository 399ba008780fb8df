"""A tally in words."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator

from rules.forecast.omissions import Item
from rules.forecast.playing import MOST_ROUNDS
from rules.forecast.tally import Tally
from rules.names import listed

_Z = statistics.NormalDist().inv_cdf(0.975)
_MOST_LISTED = 8


def summary(tally: Tally) -> list[str]:
    """Lines, with an empty one between paragraphs."""
    fights = "1 fight" if tally.fights == 1 else f"{tally.fights:,} fights"
    return [
        f"From {fights} with automatic orders. Each ± is a margin of error, at 95% confidence.",
        *_outcomes(tally),
        *_length(tally.lengths),
        *[""] * bool(tally.characters),
        *(
            f"{name}: dies {_share(tally.deaths[name], tally.fights)}, "
            f"drops {_share(tally.drops[name], tally.fights)}"
            for name in tally.characters
        ),
        *(line for caveat in _left_out(tally) for line in ("", caveat)),
    ]


def _outcomes(tally: Tally) -> Iterator[str]:
    for side in tally.sides:
        yield f"Victory for {side}: {_share(tally.victories[side], tally.fights)}"
    if tally.wipeouts:
        yield f"No one left standing: {_share(tally.wipeouts, tally.fights)}"
    if tally.stalemates:
        yield f"Undecided after {MOST_ROUNDS} rounds: {_share(tally.stalemates, tally.fights)}"


def _share(count: int, total: int) -> str:
    """To the far end of Wilson's interval, which stays honest at none and at all."""
    seen, weight = count / total, _Z**2 / total
    middle = (seen + weight / 2) / (1 + weight)
    spread = math.sqrt(weight * (seen * (1 - seen) + weight / 4)) / (1 + weight)
    margin = abs(middle - seen) + spread
    places = 1 if margin < 0.02 else 0
    return f"{seen:.{places}%} ± {100 * margin:.{places}f}"


def _length(lengths: Counter[int]) -> Iterator[str]:
    rounds = sorted(lengths.elements())
    if len(rounds) == 1:
        yield f"Rounds, counting this one: {rounds[0]}"
    elif rounds:
        margin = max(0.1, _Z * statistics.stdev(rounds) / math.sqrt(len(rounds)))
        tail = len(rounds) // 20
        yield (
            f"Rounds, counting this one: {statistics.fmean(rounds):.1f} ± {margin:.1f} on average, "
            f"and {rounds[tail]} to {rounds[-1 - tail]} in nine fights out of ten"
        )


def _left_out(tally: Tally) -> Iterator[str]:
    yield (
        "Left out: players' secret orders, and tactics such as fleeing, hiding, flanking on "
        "purpose, Ready, Parry, vital strikes and casting at a higher level."
    )
    if tally.unautomated:
        yield f"Not automated, so ignored: {_by_creature(tally.unautomated)}."
    if tally.unruled:
        yield f"Rulings passed over: {listed(sorted(tally.unruled), most=_MOST_LISTED)}."
    if unused := tally.options - tally.used:
        yield f"Never chosen: {_by_creature(unused)}."


def _by_creature(items: Iterable[Item]) -> str:
    names: dict[str, list[str]] = {}
    for creature, name in sorted(items):
        names.setdefault(creature, []).append(name)
    return "; ".join(f"{who}'s {listed(what, most=_MOST_LISTED)}" for who, what in names.items())
