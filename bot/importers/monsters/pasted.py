"""Stat blocks pasted from a book, a PDF, a web page or Homebrewery: where each is, and its name."""

import re
from collections.abc import Iterator
from itertools import takewhile

from bot.importers.formats import refuse_known_text
from bot.importers.monsters.pasted_entries import is_a_section_title, read_entries, starts_entries
from bot.importers.monsters.pasted_header import header_length, read_header
from bot.importers.monsters.pasted_lines import Line, read_lines
from bot.importers.monsters.written import Written, check_count
from rules.content.prose.words import CREATURE_TYPES, SIZE, find, named_in
from rules.refusals import Refusal, Unreadable

_NUMBER = r"\b(?: ?[:=])?(?: \(?[\d-]|$)"
_AC = re.compile(rf"(?:(?i:armou?r class)|AC){_NUMBER}")
_HP = re.compile(rf"(?:Hit [Pp]oints|HIT POINTS|HP){_NUMBER}")
_SCORES = re.compile(r"\bstr(?:ength)?\b[^a-z]{1,40}dex(?:terity)?\b[^a-z]{1,40}con", re.IGNORECASE)
_STARTS_SCORES = re.compile(r"(?i:(?:mod save )*str(?:ength)?)\b")
_LINES_OF_NUMBERS = 24  # in which a block shows what it is, when each number has a line of its own
_ENOUGH_OF_A_LINE = 200
_LINES_ABOVE = 6
_ALIGNMENT = r"\b(?:lawful|chaotic|neutral|unaligned|alignment)\b"


def read_pasted(text: str) -> list[Written]:
    refuse_known_text(text)
    lines = read_lines(text)
    headers = list(_headers(lines))
    if not headers:
        raise Unreadable(
            "The file holds no stat block: it needs a name, then lines for Armor Class and "
            "Hit Points, and the six scores. 5etools homebrew JSON can be read too."
        )
    floors = [0, *(header.stop for header in headers)]
    starts = [_name_line(lines, floor, h.start) for floor, h in zip(floors, headers, strict=False)]
    return [
        _block(number, lines[start : header.start], lines[header], lines[header.stop : end])
        for number, (start, header, end) in enumerate(
            zip(starts, headers, [*starts[1:], len(lines)], strict=True), 1
        )
    ]


def _headers(lines: list[Line]) -> Iterator[slice]:
    """A block is found even if a part is missing, or its actions would join the one before."""
    at = count = 0
    while at < len(lines):
        if _opens_a_block(lines, at):
            check_count(count := count + 1)
            start, at = at, at + header_length(lines, at)
            later = (n for n in range(start + 1, at) if _is_the_next_block(lines, start, n))
            if (following := next(later, None)) is not None:
                at = _name_line(lines, start + 1, following)
            yield slice(start, at)
        else:
            at += 1


def _opens_a_block(lines: list[Line], at: int) -> bool:
    first = lines[at].text
    if lines[at].heading or not any(start.match(first) for start in (_AC, _HP, _STARTS_SCORES)):
        return False
    near = [line.text[:_ENOUGH_OF_A_LINE] for line in lines[at : at + _LINES_OF_NUMBERS]]
    # A summary such as "HP 20; str 12" may stand above the real lines.
    later = next((n for n, text in enumerate(near[1:4], 1) if _AC.match(text)), None)
    if later and not _AC.match(first) and any(map(_HP.search, near[later : later + 4])):
        return False
    top = " ".join(near)
    has_scores, follows_a_kind = _SCORES.search(top), at and _is_a_kind(lines[at - 1])
    if _STARTS_SCORES.match(first):
        return bool(_SCORES.match(top) and (follows_a_kind or any(map(_AC.match, near[:16]))))
    # A wrapped sentence about an object has its AC and hit points, but ends in a full stop.
    has_both = _AC.match(first) and find(r"(?-i:Hit [Pp]oints|HIT POINTS|HP):? \(?\d", top[:200])
    is_prose = find(r"\)[.,]|[a-z]{3}\.", first)
    return bool(follows_a_kind or (not is_prose and (has_both or has_scores)))


def _is_the_next_block(lines: list[Line], start: int, at: int) -> bool:
    """After one with no traits or actions to end it."""
    return bool(_AC.match(lines[at].text) and _SCORES.search(_joined(lines[start:at]))) and any(
        _AC.match(line.text) for line in lines[start:at]
    )


def _joined(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines)


def _is_a_kind(line: Line) -> bool:
    """As `Large plant, neutral` is."""
    is_sized = find(rf"^{SIZE}\b", line.text) and (
        named_in(line.text, CREATURE_TYPES) or find(r"^\w+ (?-i:[a-z])|,|^\w+$", line.text)
    )
    is_aligned = find(rf"(?:^|, ).{{0,12}}{_ALIGNMENT}", line.text)
    is_typed = find(rf"^(?:\w+ )?(?:{'|'.join(CREATURE_TYPES)})(?: \(.*\))?,(?: any|$)", line.text)
    return (
        bool(is_sized or is_aligned or is_typed)
        and not line.heading
        and not line.text.endswith(".")
    )


def _could_be_a_name(line: Line) -> bool:
    is_a_sentence = find(r"(?-i:[a-z]{3})[.!?] .*\.$|(?-i: [a-z]\w+)\.$|;|^speed\b", line.text)
    return line.heading or not (is_a_sentence or line.text.isdigit() or len(line.text) > 100)


def _ends_the_last_block(line: Line) -> bool:
    return is_a_section_title(line) or (line.text.endswith(".") and starts_entries(line))


def _name_line(lines: list[Line], floor: int, header: int) -> int:
    """The line above the size and type, unless markup shows another. `header`, if there is none."""
    above = range(header - 1, max(floor, header - _LINES_ABOVE) - 1, -1)
    own = takewhile(lambda n: not _ends_the_last_block(lines[n]), above)
    names = [n for n in own if _could_be_a_name(lines[n])]
    if not names:
        return header
    kind = next((n for n in names if _is_a_kind(lines[n]) or lines[n].italic), None)
    heading = next((n for n in names if lines[n].heading), None)
    if heading is not None and (lines[heading].framed or heading == names[0]):
        return heading
    if kind is not None:
        # "Large Fire Elemental" is a name if nothing above it can be.
        is_a_name = lines[kind].text.istitle() and "," not in lines[kind].text
        return next((n for n in names if n < kind), kind if is_a_name else header)
    nearest = lines[names[0]]
    describes = find(r"^\w+ (?-i:[a-z]{4})|,.*\d", nearest.text)  # as "Gnome cook" does
    return names[1] if describes and names[1:] and not nearest.after_gap else names[0]


def _block(number: int, above: list[Line], header: list[Line], rest: list[Line]) -> Written:
    if not above:
        return Written(f"Block {number}", fault="It has no name. Put one on the line above it.")
    name = above[0].text
    written = Written(name.title() if name.isupper() else name)
    try:
        read_header(header, written)
        written.lines["kind"] = _joined(sorted(above[1:], key=lambda line: not _is_a_kind(line)))
        read_entries(rest, written, framed=header[0].framed)
    except Refusal as fault:
        return Written(written.name, fault=str(fault))
    return written
