"""The labelled lines and the table of scores at the head of a pasted stat block."""

import re
from functools import reduce

from bot.importers.monsters.numbers import ALL_CONDITIONS
from bot.importers.monsters.pasted_entries import starts_entries
from bot.importers.monsters.pasted_lines import Line, unwrapped
from bot.importers.monsters.written import Written
from rules.content.prose.words import find, named_in
from rules.model import Ability, modifier
from rules.refusals import Unreadable

_LABELS = {
    "ac": r"armou?r class|(?-i:AC)(?=:? \d)",
    "hp": r"hit points|(?-i:HP)(?=:? \d)",
    "speed": r"speeds?",
    "saves": r"saving throws?|saves",
    "skills": r"skills?",
    "condition_immunities": r"condition immunit(?:y|ies)",
    "vulnerabilities": r"(?:damage )?vulnerabilit(?:y|ies)",
    "resistances": r"(?:damage )?resistances?",
    "immunities": r"(?:damage )?immunit(?:y|ies)",
    "senses": r"senses",
    "cr": r"challenge(?: rating)?|(?-i:CR)",
    "initiative": r"initiative",
    "pb": r"proficiency(?: bonus)?|(?-i:PB)(?= \+\d)",
    "languages": r"languages?",
    "unused": r"gear|habitat|treasure",
}
_LABEL = re.compile(
    "|".join(rf"\b(?=(?-i:[A-Z]))(?P<{key}>{words})\b:?" for key, words in _LABELS.items()), re.I
)
_ABILITY = "|".join(f"{ability}|{ability.name}" for ability in Ability)
_COLUMNS = r"\b(?:stat|ability|score|mod|save)\b"
_LONGEST_HEADER = 120  # lines, when each number has one of its own
_SENTENCE = re.compile(r"[A-Z](?=[^.]{0,80}(?: [a-z]+){3}).*(?<!ft)[.!?]")


def header_length(lines: list[Line], start: int) -> int:
    last = min(len(lines), start + _LONGEST_HEADER)
    ends = (n for n in range(start + 1, last) if _ends_header(lines[n], lines[n - 1]))
    return next(ends, last) - start


def _ends_header(line: Line, before: Line) -> bool:
    if before.framed and not line.framed:
        return True
    label = _LABEL.match(line.text)
    # "Speed Burst. …" is a trait.
    if label and not find(r"^ [A-Za-z ]{2,30}[.(](?<!ft\.)(?: |\d+/)", line.text[label.end() :]):
        return False
    if find(rf"^(?:{_ABILITY}|{_COLUMNS})\b(?![a-z ]*\. )", line.text):
        return False
    follows_the_last = find(r"^(?:challenge|CR)\b.*\d", before.text) is not None
    is_prose = line.heading or (line.after_gap and _SENTENCE.fullmatch(line.text) is not None)
    return starts_entries(line) or is_prose or (line.after_gap and follows_the_last)


def read_header(header: list[Line], written: Written) -> None:
    text = reduce(unwrapped, (line.text for line in header))
    start = find(rf"(?:{_COLUMNS} )*\b(?:strength|str)\b(?=.{{0,40}}\bdex)(?!:? [+-]\d+,)", text)
    if start is None:
        raise _no_scores()
    after = _LABEL.search(text, start.start())
    end = after.start() if after else len(text)
    lines = written.lines
    _read_scores(text[start.start() : end], written)
    rest = f"{text[: start.start()]} {text[end:]}"
    labels = list(_LABEL.finditer(rest))
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        key = label.lastgroup or "unused"
        value = rest[label.end() : following.start() if following else None]
        value = re.sub(r"^[\s:=]+|^[—-](?!\d)|[\s:;,(—-]+$|^\W*none\W*$", "", value, flags=re.I)
        lines[key] = "; ".join(filter(None, [lines.get(key), value]))
    if "condition_immunities" not in lines:
        # The 2024 books list both kinds on one line.
        items = re.split(r"(?<=[,;])(?![^()]*\))", lines.get("immunities", ""))
        conditions = [item for item in items if named_in(item.partition("(")[0], ALL_CONDITIONS)]
        lines["condition_immunities"] = "".join(conditions)
        lines["immunities"] = "".join(item for item in items if item not in conditions)


def _read_scores(table: str, written: Written) -> None:
    """From a row of names and a row of scores, or from each name with its own numbers."""
    _, *parts = re.split(rf"\b({_ABILITY})(?![a-z])", table, flags=re.IGNORECASE)
    names = [word[:3].upper() for word in parts[::2]]
    rows = [re.findall(r"[+-]?\d{1,9}", part) for part in parts[1::2]]
    if not all(rows):
        numbers = " ".join(parts[1::2])
        pairs = re.findall(r"(?<![\d+-])(\d{1,9})\b(?: ?\(([^()]{0,10})\))?", numbers)
        rows = [[score, *re.findall(r"[+-]?\d\d?", mod)[:1]] for score, mod in pairs]
    if sorted(names) != sorted(ability.name for ability in Ability) or len(rows) != len(names):
        raise _no_scores()
    by_name = dict(zip(names, rows, strict=True))
    written.lines["scores"] = " ".join(by_name[ability.name][0] for ability in Ability)
    written.lines["saves"] = ", ".join(f"{n} {row[2]}" for n, row in by_name.items() if row[2:])
    for name, (score, *others) in by_name.items():
        if others and int(others[0]) != modifier(int(score)):
            written.notes.append(
                f"its {name} of {score} gives {modifier(int(score)):+}, not the {others[0]} shown"
            )
        if others[1:] and others[0][0] == "-" and others[1][0] in "123456789":
            written.notes.append(f"its {name} save has no sign, so +{others[1]} is used")
        if others[2:]:
            written.notes.append(f"the numbers after its {name} save are not applied")


def _no_scores() -> Unreadable:
    return Unreadable(
        "It does not have six ability scores that can be read. "
        "Write them as STR 8 DEX 14 CON 10 INT 10 WIS 8 CHA 8."
    )
