"""The least and the most that a term can come to, which also proves that no roll overflows."""

from typing import NamedTuple

from rules.dice.operators import unmatched
from rules.dice.terms import OPERATIONS, Binary, Brackets, Group, Negation, Number, Pool, Step, Term
from rules.kernels import tape as t
from rules.refusals import Refusal

MAX_TOTAL = 10**15
DIVIDES_BY_ZERO = "That roll can divide by zero. Divide by something that is never 0."

Span = tuple[int, int]


class _Kept(NamedTuple):
    """How many dice of a pool are still kept, and what each can show."""

    fewest: int
    most: int
    low: int
    high: int


def span(term: Term) -> Span:
    """Never too narrow, and exact for ordinary rolls. Refuses what can overflow or never end."""
    match term:
        case Number():
            low, high = term.value, term.value
        case Pool():
            low, high = _pool(term)
        case Group():
            low, high = _group(term)
        case Brackets():
            low, high = span(term.inner)
        case Negation():
            high, low = (-end for end in span(term.inner))
        case Binary():
            low, high = _binary(term, span(term.left), span(term.right))
    return _checked(low), _checked(high)


def _checked(value: int) -> int:
    if abs(value) > MAX_TOTAL:
        raise Refusal(f"That roll's numbers could pass {MAX_TOTAL:,}. Use smaller ones.")
    return value


def _binary(term: Binary, left: Span, right: Span) -> Span:
    operation, scale = OPERATIONS[term.symbol], _checked(term.denominator)
    if operation == t.ADD:
        return left[0] + right[0], left[1] + right[1]
    if operation == t.SUBTRACT:
        return left[0] - right[1], left[1] - right[0]
    if operation > t.MODULO:
        return 0, 1
    if operation == t.MULTIPLY:
        ends = [_checked(a * b) // scale for a in left for b in right]
    elif right == (0, 0):
        raise Refusal(DIVIDES_BY_ZERO)
    elif operation == t.MODULO:
        ends = [0, min(0, right[0] + 1), max(0, right[1] - 1)]
    else:
        divisors = [b for b in (*right, -1, 1) if b and right[0] <= b <= right[1]]
        ends = [_checked(a * scale) // b for a in left for b in divisors]
    return min(ends), max(ends)


def _group(group: Group) -> Span:
    spans = [span(member) for member in group.members]
    lows, highs = sorted(low for low, _ in spans), sorted(high for _, high in spans)
    if not all(keeps_by_rank(step) for step in group.steps):
        return sum(min(0, low) for low in lows), sum(max(0, high) for high in highs)
    ranks = ranks_kept(len(spans), group.steps)
    return sum(lows[rank] for rank in ranks), sum(highs[rank] for rank in ranks)


def keeps_by_rank(step: Step) -> bool:
    return step.operation <= t.DROP and all(kind >= t.HIGHEST for kind, _ in step.selectors)


def _ends_named(step: Step) -> tuple[int, int]:
    """How many of the lowest and of the highest a step selects."""
    lowest = max((number for kind, number in step.selectors if kind == t.LOWEST), default=0)
    highest = max((number for kind, number in step.selectors if kind == t.HIGHEST), default=0)
    return lowest, highest


def ranks_kept(count: int, steps: tuple[Step, ...]) -> list[int]:
    """Which places, counted from the lowest, are left by steps that all keep or drop by rank."""
    ranks = list(range(count))
    for step in steps:
        lowest, highest = _ends_named(step)
        top = max(lowest, len(ranks) - highest)
        ranks = ranks[:lowest] + ranks[top:] if step.operation == t.KEEP else ranks[lowest:top]
    return ranks


def _pool(pool: Pool) -> Span:
    kept = _Kept(pool.count, pool.count, 1, pool.sides)
    for step in pool.steps:
        if step.operation in (t.REROLL, t.EXPLODE):
            _check_that_it_ends(pool, step)
        kept = (
            _thinned(kept, step) if step.operation <= t.DROP else _changed(kept, step, pool.sides)
        )
    ends = [count * value for count in kept[:2] for value in kept[2:]]
    return min(ends), max(ends)


def _check_that_it_ends(pool: Pool, step: Step) -> None:
    low, high = unmatched(step.selectors, 1, pool.sides)
    if low > high or (step.operation == t.REROLL and any(_ends_named(step))):
        verb = "reroll" if step.operation == t.REROLL else "explode"
        raise Refusal(f"That d{pool.sides} would {verb} for ever. Leave it a face to stop on.")


def _thinned(kept: _Kept, step: Step) -> _Kept:
    if not keeps_by_rank(step):
        return kept._replace(fewest=0)
    named = sum(_ends_named(step))
    if step.operation == t.KEEP:
        return kept._replace(fewest=min(kept.fewest, named), most=min(kept.most, named))
    return kept._replace(fewest=max(0, kept.fewest - named), most=max(0, kept.most - named))


def _changed(kept: _Kept, step: Step, sides: int) -> _Kept:
    fewest, most, low, high = kept
    if step.operation in (t.MINIMUM, t.MAXIMUM):
        clamp, limit = max if step.operation == t.MINIMUM else min, step.selectors[0].number
        return _Kept(fewest, most, clamp(low, limit), clamp(high, limit))
    if step.operation == t.CHAIN:
        reach = 10 * t.MAX_FACES
        return _Kept(fewest, most, -reach if low <= 1 else low, high + reach * (high >= 20))
    if not step.is_ranked and not _touches(step, low, high):
        return kept
    low, high = min(low, 1), max(high, sides)
    if step.operation == t.REROLL:
        low, high = unmatched(step.selectors, low, high)
    added = {t.EXPLODE: t.MAX_FACES, t.EXPLODE_ONCE: 1}.get(step.operation, 0)
    return _Kept(fewest, most + added if most else 0, low, high)


def _touches(step: Step, low: int, high: int) -> bool:
    return any(
        low < number
        if kind == t.BELOW
        else high > number
        if kind == t.ABOVE
        else low <= number <= high
        for kind, number in step.selectors
    )
