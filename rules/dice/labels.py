"""Sharing a roll's total among its labels, for damage of several types."""

from rules.dice.terms import Binary, Brackets, Group, Negation, Number, Pool, Term, walk
from rules.kernels import tape as t

Shares = dict[str, int]


def shares(term: Term, cells: list[int], label: str = "") -> Shares:
    """Totals by label, which add up to the term's value. The innermost label wins."""
    label = _label(term) or label
    match term:
        case Brackets():
            return shares(term.inner, cells, label)
        case Negation():
            return _summed([(-1, shares(term.inner, cells, label))])
        case Group():
            records = cells[cells[term.slot + 1] : cells[term.slot + 2]]
            kept = [m for m, r in zip(term.members, records, strict=True) if not r & t.DROPPED]
            return _summed([(1, shares(member, cells, label)) for member in kept]) or {label: 0}
        case Binary(symbol="+" | "-"):
            return _of_sum(term, cells, label)
        case Binary(symbol="*" | "/" | "//"):
            return _scaled(term, cells, label)
    return {label: cells[term.slot]}


def _label(term: Term) -> str:
    return term.labels[0].casefold() if term.labels else ""


def _summed(parts: list[tuple[int, Shares]]) -> Shares:
    totals: Shares = {}
    for sign, part in parts:
        for label, value in part.items():
            totals[label] = totals.get(label, 0) + sign * value
    return totals


def _of_sum(term: Term, cells: list[int], label: str) -> Shares:
    """In `2d6+3[fire]`, the label on the modifier reaches back to its dice."""
    addends = []
    while isinstance(term, Binary) and term.symbol in ("+", "-"):
        addends.append((1 if term.symbol == "+" else -1, term.right))
        term = term.left
    parts, reaching = [], ""
    for sign, addend in [*addends, (1, term)]:
        parts.append((sign, shares(addend, cells, reaching or label)))
        reaching = (_label(addend) or reaching) if isinstance(addend, Number) else ""
    return _summed(parts[::-1])


def _scaled(term: Binary, cells: list[int], label: str) -> Shares:
    """Each share is scaled alike, and the first takes what rounding leaves over."""
    scaled, factor = term.left, term.right
    if term.symbol == "*" and _weight(factor) > _weight(scaled):
        scaled, factor = factor, scaled
    by, over = cells[factor.slot], term.denominator
    if term.symbol != "*":
        by, over = over, by
    unscaled = shares(scaled, cells, _label(factor) or label)
    totals = {name: value * by // over for name, value in unscaled.items()}
    totals[next(iter(totals))] += cells[term.slot] - sum(totals.values())
    return totals


def _weight(term: Term) -> tuple[bool, bool]:
    terms = list(walk(term))
    return any(each.labels for each in terms), any(isinstance(each, Pool) for each in terms)
