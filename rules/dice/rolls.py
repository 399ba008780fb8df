"""Rolling an expression, or the d20 of an attack, a check or a save."""

from functools import lru_cache
from typing import NamedTuple

from rules.dice.labels import shares
from rules.dice.program import Expression, compiled
from rules.dice.source import Dice
from rules.dice.terms import children
from rules.dice.text import PLAIN, Style, writer
from rules.kernels.tape import FACE_MASK, FLAG_BITS, MAX_FACES

_BRIEF_DICE = 40
_FACES = Style(operators=False)
_ABRIDGEMENTS = (MAX_FACES, 300, 100, 30, 10, 3)


class Roll:
    """The result of a roll. `str()` gives its breakdown and total as plain text."""

    __slots__ = ("_cells", "_expression", "total")

    def __init__(self, expression: Expression, cells: list[int]) -> None:
        self._expression = expression
        self._cells = cells
        self.total = cells[expression.term.slot]

    def __str__(self) -> str:
        expression = self._expression
        if expression.repeated:
            return self.render()
        return f"{expression.write(self._cells, MAX_FACES)} = {self.total}"

    def __repr__(self) -> str:
        return f"<Roll {self.render(limit=200)}>"

    @property
    def comment(self) -> str:
        return self._expression.comment

    @property
    def totals(self) -> tuple[int, ...]:
        """The total of each repeat of `6#4d6kh3`. `total` is their sum."""
        if not self._expression.repeated:
            return (self.total,)
        return tuple(self._cells[member.slot] for member in children(self._expression.term))

    @property
    def brief(self) -> str:
        """The breakdown without the total: `2d6 (3, 4) + 3`."""
        return self._expression.write(self._cells, _BRIEF_DICE)

    def by_label(self) -> dict[str, int]:
        """The total shared among its `[labels]`, in lower case. What has none is under ""."""
        return shares(self._expression.term, self._cells)

    def render(self, style: Style = PLAIN, limit: int | None = None) -> str:
        """The breakdown, abridged to `limit` characters. The total shows whatever the limit."""
        term, repeated = self._expression.term, self._expression.repeated
        write, total = writer(term, repeated, style), style.total.format(self.total)
        ending = f"\nTotal: {total}" if repeated else f" = {total}"
        for shown in _ABRIDGEMENTS:
            text = write(self._cells, shown) + ending
            if limit is None or len(text) <= limit:
                return text
        totals = ", ".join(map(str, self.totals)) + ending
        return totals if repeated and len(totals) <= (limit or 0) else f"…{ending}"


def faces_of(result: Roll) -> str:
    """As `brief`, for readers who never typed the expression: `2d6 (1 dropped, 4, 5) + 3`."""
    expression = result._expression
    return writer(expression.term, expression.repeated, _FACES)(result._cells, _BRIEF_DICE)


def roll(expression: str, dice: Dice | None = None) -> Roll:
    found = compiled(expression)
    return Roll(found, (dice or Dice()).run(found.program))


class D20(NamedTuple):
    value: int
    """After any open-ended chain (C1) and Reliable Talent's floor."""
    natural: int
    """The face that advantage or disadvantage kept."""
    faces: tuple[int, ...]
    """Every face rolled, in order."""


# Reliable Talent's floor comes before the chain, which is how it removes the downward one.
_D20S = {
    (lean, open_ended, reliable): compiled(f"1d20{'mi10' * reliable} {word}{' check' * open_ended}")
    for lean, word in ((-1, "dis"), (0, ""), (1, "adv"))
    for open_ended in (False, True)
    for reliable in (False, True)
}


def d20(dice: Dice, *, advantage: int = 0, open_ended: bool = False, reliable: bool = False) -> D20:
    """One d20, with advantage if `advantage` is above 0 and disadvantage if it is below."""
    lean = (advantage > 0) - (advantage < 0)
    expression = _D20S[lean, open_ended, reliable]
    cells = dice.run(expression.program)
    return _d20_of(lean, cells[expression.term.slot], *cells[expression.slots :])


@lru_cache(maxsize=4096)
def _d20_of(lean: int, value: int, *records: int) -> D20:
    faces = tuple(record >> FLAG_BITS & FACE_MASK for record in records)
    return D20(value, (max if lean > 0 else min)(faces[:2]) if lean else faces[0], faces)
