"""The tree of a dice expression. Each term has a slot, where a roll records its value."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.kernels import tape as t


class Selector(NamedTuple):
    kind: int
    number: int


class Step(NamedTuple):
    """One dice operator. It acts on whatever any of its selectors picks."""

    operation: int
    selectors: tuple[Selector, ...] = ()

    @property
    def is_ranked(self) -> bool:
        return any(selector.kind >= t.HIGHEST for selector in self.selectors)

    @property
    def is_die_by_die(self) -> bool:
        """Whether what happens to one die is independent of the others."""
        return self.operation != t.EXPLODE_ONCE and not self.is_ranked


@dataclass(slots=True, eq=False)
class _Term:
    slot: int
    labels: tuple[str, ...] = field(default=(), kw_only=True)


@dataclass(slots=True, eq=False)
class Number(_Term):
    """A literal. A decimal is `value / denominator`, and may only multiply or divide."""

    text: str
    value: int
    denominator: int = 1


@dataclass(slots=True, eq=False)
class Pool(_Term):
    """Dice of one size, with their operators as written and as steps."""

    count: int
    sides: int
    operators: str = ""
    steps: tuple[Step, ...] = ()


@dataclass(slots=True, eq=False)
class Group(_Term):
    """A comma list in brackets, or the repeats of `6#4d6kh3`. Its kept members are summed."""

    members: tuple["Term", ...]
    operators: str = ""
    steps: tuple[Step, ...] = ()


@dataclass(slots=True, eq=False)
class Brackets(_Term):
    """Shares its slot with the term inside, which also has the steps of any operators."""

    inner: "Term"
    operators: str = ""


@dataclass(slots=True, eq=False)
class Negation(_Term):
    inner: "Term"


@dataclass(slots=True, eq=False)
class Binary(_Term):
    symbol: str
    left: "Term"
    right: "Term"
    denominator: int = 1


Term = Number | Pool | Group | Brackets | Negation | Binary

OPERATIONS = {
    "+": t.ADD,
    "-": t.SUBTRACT,
    "*": t.MULTIPLY,
    "/": t.DIVIDE,
    "//": t.DIVIDE,
    "%": t.MODULO,
    "<": t.LESS,
    "<=": t.AT_MOST,
    "==": t.EQUAL,
    "!=": t.UNEQUAL,
    ">=": t.AT_LEAST,
    ">": t.MORE,
}


def children(term: Term) -> tuple[Term, ...]:
    match term:
        case Group():
            return term.members
        case Brackets() | Negation():
            return (term.inner,)
        case Binary():
            return term.left, term.right
    return ()


def walk(term: Term) -> Iterator[Term]:
    """Every term, in the order of evaluation."""
    for child in children(term):
        yield from walk(child)
    yield term


def unbracketed(term: Term) -> Term:
    while isinstance(term, Brackets):
        term = term.inner
    return term
