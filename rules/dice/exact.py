"""The exact distribution of a whole expression."""

import math
from functools import reduce

import numpy as np

from rules.dice.chances import Calculator, Chances, OutOfReach, certain
from rules.dice.exact_pools import EVALUATOR_WORK, PoolOdds
from rules.dice.program import Expression, assemble, refusal_for
from rules.dice.source import workspace
from rules.dice.terms import Binary, Brackets, Group, Negation, Number, Pool, Term, children
from rules.kernels import tape as t
from rules.kernels.evaluate import tabulate


def exact(expression: Expression, allowance: int) -> Chances:
    """Raises OutOfReach rather than do more than about `allowance` nanoseconds of work."""
    calculator, term = Calculator(allowance), expression.term
    rolls = children(term) if expression.repeated else (term,)
    totals, chances = calculator.times(len(rolls), _chances(rolls[0], expression.slots, calculator))
    return Chances(totals, np.minimum(chances, 1))  # rounding can lift a certainty a hair over


def _chances(term: Term, slots: int, calculator: Calculator) -> Chances:
    parts = [calculator.hold(_chances(child, slots, calculator)) for child in children(term)]
    match term:
        case Number():
            return certain(term.value)
        case Pool():
            return PoolOdds(term, slots, calculator).total()
        case Brackets():
            return parts[0]
        case Negation():
            return parts[0].negated()
        case Binary(symbol="+") | Group(steps=()):
            return reduce(calculator.add, parts) if parts else certain(0)
        case Binary(symbol="-"):
            return calculator.add(parts[0], parts[1].negated())
    return _by_trying_every_case(term, parts, slots, calculator)


def _by_trying_every_case(
    term: Term, parts: list[Chances], slots: int, calculator: Calculator
) -> Chances:
    cases = math.prod(len(part.values) for part in parts)
    calculator.spend(0, cases * len(parts))
    inputs, chances, stride = np.empty((len(parts), cases), np.int64), np.ones(cases), 1
    for row, part in zip(inputs, parts, strict=True):
        places = np.arange(cases) // stride % len(part.values)
        row[:] = part.values[places]
        chances *= part.chances[places]
        stride *= len(part.values)
    read = np.array([child.slot for child in children(term)], np.int64)
    totals, allowance = np.empty(cases, np.int64), calculator.allowance // EVALUATOR_WORK
    left = tabulate(assemble([term], slots), workspace.tape, read, inputs, totals, allowance)
    if left < 0:
        raise OutOfReach if left == t.TOO_LONG else refusal_for(left)
    calculator.allowance = left * EVALUATOR_WORK
    return calculator.gather(totals, chances)
