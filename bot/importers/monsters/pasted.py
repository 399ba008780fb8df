"""Stat blocks pasted from a book, a PDF, a web page or Homebrewery."""

import re
from functools import reduce

from bot.importers.monsters.pasted_entries import read_entries, starts_entries
from bot.importers.monsters.pasted_lines import Line, read_lines, unwrapped
from bot.importers.monsters.written import Written, check_count
from rules.content.prose.words import SIZE, find, named_in
from rules.model import CONDITIONS, Ability
from rules.names import quoted
from rules.refusals import Unreadable

_LABELS = {
    "ac": r"armou?r class|(?-i:AC)(?=:? \d)",
    "hp": r"hit points|(?-i:HP)(?=:? \d)",
    "speed": r"speeds?",
    "saves": r"saving throws|saves",
    "skills": r"skills",
    "condition_immunities": r"condition immunit(?:y|ies)",
    "vulnerabilities": r"(?:damage )?vulnerabilit(?:y|ies)",
    "resistances": r"(?:damage )?resistances?",
    "immunities": r"(?:damage )?immunit(?:y|ies)",
    "senses": r"senses",
    "cr": r"challenge(?: rating)?|(?-i:CR)",
    "unused": r"languages?|initiative|gear|proficiency bonus",
}
_LABEL = re.compile(
    "|".join(rf"\b(?=(?-i:[A-Z]))(?P<{key}>{words})\b:?" for key, words in _LABELS.items()), re.I
)
_ABILITY = "|".join(f"{ability}|{ability.name}" for ability in Ability)
_STARTS_WITH_AC = r"^(?:armou?r class\b|AC\b):?(?: \d|$)"
_LONGEST_HEADER = 120  # lines, when each number has one of its own
_LINES_ABOVE_AC = 4


def read_pasted(text: str) -> list[Written]:
    lines = read_lines(text)
    acs = [
        n for n, line in enumerate(lines) if find(_STARTS_WITH_AC, line.text) and _has_hp(lines, n)
    ]
    if not acs:
        raise Unreadable(
            "The file holds no stat block: it needs a name, then lines for Armor Class and "
            "Hit Points, and the six scores. 5etools homebrew JSON can be read too."
        )
    check_count(len(acs))
    starts = [_start(lines, ac, earlier) for earlier, ac in zip([-1, *acs], acs, strict=False)]
    ends = [*starts[1:], len(lines)]
    return [
        _block(lines[start:ac], lines[ac:end])
        for start, ac, end in zip(starts, acs, ends, strict=True)
    ]


def _has_hp(lines: list[Line], ac: int) -> bool:
    """Tells a stat block's AC from a wrapped sentence about an object's."""
    following = " ".join(line.text for line in lines[ac : ac + 7])
    return re.search(r"(?:Hit [Pp]oints|HIT POINTS|HP):? \(?\d", following) is not None


def _start(lines: list[Line], ac: int, earlier_ac: int) -> int:
    """The line with the name, which is above the size and type if they are there."""
    above = range(ac - 1, max(earlier_ac, ac - 1 - _LINES_ABOVE_AC), -1)
    kind = next((n for n in above if find(rf"^{SIZE}\b", lines[n].text)), ac)
    if kind - 1 <= earlier_ac:
        if kind == ac:
            raise Unreadable("A stat block has no name. Put it on the line above the others.")
        return kind
    return kind - 1


def _block(above: list[Line], lines: list[Line]) -> Written:
    name = above[0].text
    written = Written(name.title() if name.isupper() else name)
    candidates = lines[:_LONGEST_HEADER]
    length = next((n for n, line in enumerate(candidates) if _ends_header(line, n, lines)), None)
    header = reduce(unwrapped, (line.text for line in candidates[:length]))
    written.lines = _header(header, written.name)
    written.lines["kind"] = " ".join(line.text for line in above[1:])
    read_entries(lines[length or len(candidates) :], written)
    return written


def _ends_header(line: Line, number: int, lines: list[Line]) -> bool:
    label = _LABEL.match(line.text)
    # "Speed Burst. …" is a trait.
    is_labelled = label and not find(r"^ [A-Za-z ]{2,30}\. ", line.text[label.end() :])
    if not number or is_labelled:
        return False
    return starts_entries(line) or (line.after_gap and _is_the_last_label(lines[number - 1]))


def _is_the_last_label(line: Line) -> bool:
    return find(r"^(?:challenge|CR)\b.*\d", line.text) is not None


def _header(header: str, name: str) -> dict[str, str]:
    start = find(r"\b(?:mod save )*(?:strength|str)\b", header)
    if start is None:
        raise _no_scores(name)
    after = _LABEL.search(header, start.start())
    end = after.start() if after else len(header)
    lines = _scores(header[start.start() : end], name)
    rest = f"{header[: start.start()]} {header[end:]}"
    labels = list(_LABEL.finditer(rest))
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        value = rest[label.end() : following.start() if following else None]
        lines.setdefault(label.lastgroup or "unused", value.strip(" :;,—-"))
    if "condition_immunities" not in lines:
        # The 2024 books list both kinds on one line.
        clauses = lines.get("immunities", "").split(";")
        conditions = [c for c in clauses if named_in(c, (*CONDITIONS, "exhaustion"))]
        lines["condition_immunities"] = ",".join(conditions)
        lines["immunities"] = ";".join(c for c in clauses if c not in conditions)
    return lines


def _scores(table: str, name: str) -> dict[str, str]:
    """From a row of names and a row of scores, or from each name with its own numbers."""
    table = re.sub(r"\([^()]{0,10}\)|\b(?:mod|save)\b", " ", table, flags=re.IGNORECASE)
    _, *parts = re.split(rf"\b({_ABILITY})(?![a-z])", table, flags=re.IGNORECASE)
    names = [word[:3].upper() for word in parts[::2]]
    numbers = [re.findall(r"[+-]?\d{1,9}", part) for part in parts[1::2]]
    if not all(numbers):
        numbers = [[number] for row in numbers for number in row if number.isdigit()]
    if sorted(names) != sorted(ability.name for ability in Ability) or len(numbers) != len(names):
        raise _no_scores(name)
    rows = dict(zip(names, numbers, strict=True))
    found = {"scores": " ".join(rows[ability.name][0] for ability in Ability)}
    if all(len(row) == 3 for row in numbers):
        found["saves"] = ", ".join(f"{ability} {row[2]}" for ability, row in rows.items())
    return found


def _no_scores(name: str) -> Unreadable:
    return Unreadable(
        f"Nothing was imported. {quoted(name)} does not have six ability scores that can be read. "
        "Write them as STR 8 DEX 14 CON 10 INT 10 WIS 8 CHA 8."
    )
