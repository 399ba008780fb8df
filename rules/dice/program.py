"""Turning an expression into the program that the evaluator runs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rules.dice.limits import DIVIDES_BY_ZERO, Span, span
from rules.dice.parser import parse
from rules.dice.terms import OPERATIONS, Binary, Group, Negation, Number, Pool, Term, walk
from rules.dice.text import PLAIN, Writer, writer
from rules.kernels import tape as t
from rules.kernels.faces import Ints
from rules.refusals import Refusal

_Row = tuple[int, int, int, int, int]


@dataclass(frozen=True, slots=True, eq=False)
class Expression:
    term: Term
    comment: str
    repeated: bool
    slots: int
    program: Ints
    span: Span
    write: Writer


@lru_cache(maxsize=512)
def compiled(text: str) -> Expression:
    term, comment, repeated, slots = parse(text)
    terms = list(walk(term))
    if sum(pool.count for pool in terms if isinstance(pool, Pool)) > t.MAX_DICE:
        raise Refusal(f"A roll can have at most {t.MAX_DICE:,} dice. Roll fewer.")
    reach = span(term)
    program = assemble(terms, slots)
    return Expression(term, comment, repeated, slots, program, reach, writer(term, repeated, PLAIN))


def assemble(terms: list[Term], slots: int) -> Ints:
    """A program that evaluates the terms in order, and whose total is the last of them."""
    rows = [(0, terms[-1].slot, slots, 0, 0), *(row for term in terms for row in _rows(term))]
    return np.array(rows, np.int64)


def _rows(term: Term) -> Iterable[_Row]:
    match term:
        case Number():
            return [(t.NUMBER, term.slot, term.value, 0, 0)]
        case Negation():
            return [(t.NEGATE, term.slot, term.inner.slot, 0, 0)]
        case Binary():
            left, right = term.left.slot, term.right.slot
            return [(OPERATIONS[term.symbol], term.slot, left, right, term.denominator)]
        case Pool():
            return [(t.POOL, 0, term.count, term.sides, 0), *_steps(term)]
        case Group():
            members = ((t.MEMBER, 0, member.slot, 0, 0) for member in term.members)
            return [(t.GROUP, 0, 0, 0, 0), *members, *_steps(term)]
    return []


def _steps(term: Pool | Group) -> Iterator[_Row]:
    for operation, selectors in term.steps:
        yield operation, 0, len(selectors), 0, 0
        yield from ((kind, 0, number, 0, 0) for kind, number in selectors)
    yield t.CLOSE, term.slot, 0, 0, 0


def refusal_for(fault: int) -> Refusal:
    if fault == t.DIVIDED_BY_ZERO:
        return Refusal(DIVIDES_BY_ZERO)
    return Refusal("That roll rerolls or explodes too often to finish. Use fewer dice or faces.")
