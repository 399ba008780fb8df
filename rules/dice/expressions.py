"""Questions about an expression that need no roll."""

from functools import lru_cache

from rules.dice.limits import DIVIDES_BY_ZERO, span
from rules.dice.program import compiled
from rules.dice.terms import Binary, Brackets, Group, Negation, Number, Pool, Term, children, walk
from rules.kernels import tape as t
from rules.refusals import Refusal


def bounds(expression: str) -> tuple[int, int]:
    """The least and the most that it can roll; a large number where there is no end."""
    return compiled(expression).span


def comment_on(expression: str) -> str:
    """The words after the dice, which a roll passes over."""
    return compiled(expression).comment


@lru_cache(maxsize=512)
def check_expression(expression: str) -> str:
    """Refuse what is not fit to store and roll later. Gives it back tidied, with no comment."""
    found = compiled(expression)
    if found.repeated:
        raise Refusal("Give one roll here, such as 2d6+3, with no repeats.")
    for term in walk(found.term):
        if isinstance(term, Binary) and term.symbol in ("/", "//", "%"):
            low, high = span(term.right)
            if low <= 0 <= high:
                raise Refusal(DIVIDES_BY_ZERO)
    tidied = _source(found.term, double=False) + _open_ended(found.term)
    compiled(doubled(tidied))  # so that a critical hit cannot be refused in the middle of a round
    return tidied


@lru_cache(maxsize=512)
def doubled(expression: str) -> str:
    """The expression with its dice rolled twice, for a critical hit.

    Where that would pass the limits of a roll, its total is doubled instead.
    """
    found = compiled(expression)
    term = children(found.term)[0] if found.repeated else found.term
    repeats = f"{len(children(found.term))}#" if found.repeated else ""
    text = repeats + _source(term, double=True) + _open_ended(term)
    try:
        compiled(text)
    except Refusal:
        return f"{repeats}({_source(term, double=False)})*2{_open_ended(term)}"
    return text


def _open_ended(term: Term) -> str:
    steps = (step for pool in walk(term) if isinstance(pool, Pool) for step in pool.steps)
    return " check" if any(step.operation == t.CHAIN for step in steps) else ""


def _source(term: Term, *, double: bool) -> str:
    labels = "".join(f"[{label}]" for label in term.labels)
    if double and _is_rolled_whole(term):
        once = _source(term, double=False)
        return f"({once}+{once})"
    parts = [_source(child, double=double) for child in children(term)]
    match term:
        case Number():
            return term.text + labels
        case Pool():
            return f"{term.count * (1 + double)}d{term.sides}{term.operators}{labels}"
        case Negation():
            return f"-{parts[0]}"
        case Binary():
            return term.symbol.join(parts)
        case Brackets():
            return f"({parts[0]}){term.operators}{labels}"
        case Group():
            return f"({','.join(parts)}{',' * (len(parts) == 1)}){term.operators}{labels}"


def _is_rolled_whole(term: Term) -> bool:
    """Twice `4d6kh3` is not `8d6kh3`."""
    if isinstance(term, Brackets) and term.operators:
        return _is_rolled_whole(term.inner)
    return isinstance(term, Pool) and not all(step.is_die_by_die for step in term.steps)
