"""Reading the operators that follow dice, such as `kh3`, `ro<3`, `!` and `adv`."""

import re
from collections.abc import Iterable

from rules.dice.terms import Selector, Step
from rules.kernels import tape as t
from rules.refusals import Refusal

MAX_SIDES = 1_000_000
WORDS = ("adv", "dis", "check", "save")

_NUMBER = r"(?:[0-9]++| ++[0-9]++(?!st|nd|rd|th))"  # not the 2 of "2nd attack"
OPERATOR = re.compile(
    rf" *+(?:(?:{'|'.join(WORDS)})(?!!)"
    rf"|[kpd] *[hl]{_NUMBER}?"
    rf"|(?:rr|ro|ra|e|k|p) *[hl<>]?{_NUMBER}"
    rf"|m[ia]{_NUMBER}"
    r"|!(?!=[^=])(?:(?: *[<>] *)?[0-9]+)?)"
)
_PARTS = re.compile(r"(rr|ro|ra|mi|ma|[ekpd!])([hl<>]?)([0-9]*)")
_OPERATIONS = {
    "k": t.KEEP,
    "p": t.DROP,
    "d": t.DROP,
    "rr": t.REROLL,
    "ro": t.REROLL_ONCE,
    "ra": t.EXPLODE_ONCE,
    "e": t.EXPLODE,
    "!": t.EXPLODE,
    "mi": t.MINIMUM,
    "ma": t.MAXIMUM,
}
_KINDS = {"": t.EXACTLY, "<": t.BELOW, ">": t.ABOVE, "h": t.HIGHEST, "l": t.LOWEST}
_MAX_NUMBER = 10**9


def steps_of(operators: str, sides: int) -> tuple[Step, ...]:
    """The steps of operators written with no spaces. Like ones in a row are one: `kh1kl1`."""
    steps: list[Step] = []
    for name, kind, digits in _PARTS.findall(operators):
        number = int(digits) if digits else sides if name == "!" else 1
        if number > _MAX_NUMBER:
            raise Refusal(f"The number after {name}{kind} can be at most {_MAX_NUMBER:,}.")
        operation, selector = _OPERATIONS[name], Selector(_KINDS[kind], number)
        if steps and steps[-1].operation == operation < t.MINIMUM:
            steps[-1] = Step(operation, (*steps[-1].selectors, selector))
        else:
            steps.append(Step(operation, (selector,)))
    return tuple(steps)


def unmatched(selectors: Iterable[Selector], low: int, high: int) -> tuple[int, int]:
    """The least and greatest value of a range that no selector names; crossed if there is none."""
    named = set()
    for kind, number in selectors:
        if kind == t.BELOW:
            low = max(low, number)
        elif kind == t.ABOVE:
            high = min(high, number)
        elif kind == t.EXACTLY:
            named.add(number)
    while low in named:
        low += 1
    while high in named:
        high -= 1
    return low, high
