"""Writing a roll's breakdown. The fixed text is laid out once, and each roll fills in its dice."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.dice.terms import Binary, Brackets, Group, Negation, Number, Pool, Term
from rules.kernels import tape as t

Writer = Callable[[list[int], int], str]
"""Given a roll's cells and how many dice to show of each pool, some text."""


class Style(NamedTuple):
    """How to mark up a breakdown."""

    dropped: str = "{} dropped"
    """A template for a die, or a member of a list, that does not count: `~~{}~~`."""
    total: str = "{}"
    """A template for a total: `**{}**`."""
    escape: Callable[[str], str] = str
    """Applied to labels and to the signs of arithmetic."""
    operators: bool = True
    """Whether to write `kh3` and the like. What they did shows in the dice either way."""


PLAIN = Style()


@lru_cache(maxsize=64)
def writer(term: Term, repeated: bool, style: Style) -> Writer:
    """Writes the breakdown without the grand total. Repeats take a line each, with their own."""
    if repeated and isinstance(term, Group):
        return _joined(_repeats(term, style))
    return _joined(_pieces(term, style))


def _joined(pieces: Iterator[str | Writer]) -> Writer:
    fields: list[tuple[str, Writer]] = []
    tail = ""
    for piece in pieces:
        if isinstance(piece, str):
            tail += piece
        else:
            fields.append((tail, piece))
            tail = ""

    if len(fields) == 1:  # most rolls, and worth sparing the loop
        head, only = fields[0]
        return lambda cells, shown: f"{head}{only(cells, shown)}{tail}"

    def write(cells: list[int], shown: int) -> str:
        text = ""
        for before, field in fields:
            text = f"{text}{before}{field(cells, shown)}"
        return text + tail

    return write


def _repeats(group: Group, style: Style) -> Iterator[str | Writer]:
    for place, member in enumerate(group.members):
        yield "\n" if place else ""
        yield from _pieces(member, style)
        yield _total(member.slot, style)


def _total(slot: int, style: Style) -> Writer:
    return lambda cells, _: f" = {style.total.format(cells[slot])}"


def _pieces(term: Term, style: Style) -> Iterator[str | Writer]:
    operators = getattr(term, "operators", "") if style.operators else ""
    match term:
        case Number():
            yield term.text
        case Pool():
            yield from (f"{term.count}d{term.sides}{operators} (", _dice(term, style), ")")
        case Negation():
            yield style.escape("-")
            yield from _pieces(term.inner, style)
        case Binary():
            yield from _pieces(term.left, style)
            yield style.escape(f" {term.symbol} ")
            yield from _pieces(term.right, style)
        case Brackets():
            yield from ("(", *_pieces(term.inner, style), f"){operators}")
        case Group():
            yield from ("(", _members(term, style), f"){operators}")
    for label in term.labels:
        yield style.escape(f" [{label}]")


def _dice(pool: Pool, style: Style) -> Writer:
    first, last, die = pool.slot + 1, pool.slot + 2, _die_writer(style.dropped)

    def write(cells: list[int], shown: int) -> str:
        start, end = cells[first], cells[last]
        if end - start == 1:
            return die(cells[start])
        if end - start <= shown:
            return ", ".join(map(die, cells[start:end]))
        return ", ".join([*map(die, cells[start : start + shown]), f"… {end - start - shown} more"])

    return write


@lru_cache(maxsize=16)
def _die_writer(dropped: str) -> Callable[[int], str]:
    @lru_cache(maxsize=4096)
    def write(record: int) -> str:
        face, value = record >> t.FLAG_BITS & t.FACE_MASK, record >> t.DIE_BITS
        text = str(face) if face == value else f"{face}→{value}"
        text += "!" if record & t.EXPLODED else ""
        return dropped.format(text) if record & t.DROPPED else text

    return write


def _members(group: Group, style: Style) -> Writer:
    # Marks do not nest, so a dropped member is written with none inside it.
    unmarked = style._replace(dropped="{}")
    kept = [_joined(_pieces(member, style)) for member in group.members]

    def write(cells: list[int], shown: int) -> str:
        records = cells[cells[group.slot + 1] : cells[group.slot + 2]]
        return ", ".join(
            style.dropped.format(writer(member, False, unmarked)(cells, shown))
            if record & t.DROPPED
            else write_kept(cells, shown)
            for member, write_kept, record in zip(group.members, kept, records, strict=True)
        )

    return write
