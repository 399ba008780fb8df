"""The traits and actions of a pasted stat block, whose lines may be wrapped anywhere."""

import re

from bot.importers.monsters.pasted_lines import Line, unwrapped
from bot.importers.monsters.written import Written, check_entries
from rules.content.prose.actions import MAX_TEXT
from rules.content.prose.words import find
from rules.model import Trait
from rules.names import fold, quoted

_SECTIONS = {
    "traits": "traits",
    "specialtraits": "traits",
    "action": "actions",
    "actions": "actions",
    "bonusactions": "bonus_actions",
    "reaction": "reactions",
    "reactions": "reactions",
    "legendaryactions": "legendary_actions",
}
_NOT_READ = ("lairactions", "mythicactions", "villainactions", "regionaleffects", "description")
_TITLE = re.compile(r"([^\W\d_][^.:()]{0,60}?(?: ?\([^()]{1,80}\)){0,2}) ?([.:])(?: (.*)|$)")
_SMALL_WORD = re.compile("a|an|and|at|by|for|from|in|into|of|on|or|the|to|with")
_ATTACK = r"^(?:melee|ranged)\b[\w ]{1,30}:"
_PART_OF_AN_ENTRY = (
    r"^(?:hit|miss|failure|success|trigger|response|at will|cantrips)\b ?[:(]|^(?:hit|at will)$"
)
_ABOUT_PLAY = r"\d|\b(?:target|creature|damage|sav(?:e|ing)|spell|attack|effect|action)s?\b"


def starts_entries(line: Line) -> bool:
    return fold(line.text) in _SECTIONS or _title(line, Trait("", ".")) is not None


def read_entries(lines: list[Line], written: Written) -> None:
    section, count = "traits", 0
    entries = written.sections.setdefault(section, [])
    skipping = False
    for line in _mended(lines):
        current = entries[-1] if entries and not skipping else Trait("", ".")
        if _is_a_section(line, current):
            section = _SECTIONS.get(fold(line.text), "")
            entries, skipping = written.sections.setdefault(section, []) if section else [], False
            if not section:
                written.notes.append(f"{quoted(line.text)} was left out")
        elif not section or (line.text.isdigit() and current.text.endswith(".")):
            continue  # a lone number is the page's
        elif title := _title(line, current):
            check_entries(count := count + 1)
            entries.append(title)
            skipping = False
        elif not current.name:
            _read_preamble(line, section, written)
        elif line.after_gap and _is_story(line, current):
            written.notes.append(f"the text from {quoted(line.text)} was left out")
            skipping = True
        elif len(current.text) <= MAX_TEXT:
            entries[-1] = Trait(current.name, unwrapped(current.text, line.text))


def _mended(lines: list[Line]) -> list[Line]:
    """Joins a name that was wrapped inside its brackets."""
    mended: list[Line] = []
    for line in lines:
        last = mended[-1] if mended else None
        if last and re.fullmatch(r"[^.()]{1,60}\([^()]{0,60}", last.text):
            mended[-1] = Line(unwrapped(last.text, line.text), last.after_gap, last.bold)
        else:
            mended.append(line)
    return mended


def _is_a_section(line: Line, current: Trait) -> bool:
    # A wrapped sentence may end with the word "action." on a line of its own.
    named = fold(line.text) in (*_SECTIONS, *_NOT_READ) and line.text[0].isupper()
    ends_a_sentence = line.text.endswith((".", ").")) and not current.text.endswith(".")
    return (named and not ends_a_sentence) or (line.heading and not line.text.endswith("."))


def _read_preamble(line: Line, section: str, written: Written) -> None:
    uses = find(r"(?:can take|uses:) (\d)", line.text)
    if uses and section == "legendary_actions":
        written.lines.setdefault("legendary_uses", uses[1])


def _is_story(line: Line, current: Trait) -> bool:
    return current.text.endswith(".") and not find(_ABOUT_PLAY, line.text)


def _is_an_option_of(name: str, current: Trait) -> bool:
    """As Fire Breath is of Breath Weapons."""
    is_a_menu = "one of the following" in current.text or "detailed below" in current.text
    return is_a_menu and name.split()[-1] in current.name.split()


def _title(line: Line, current: Trait) -> Trait | None:
    """The entry that the line begins, unless it goes on with the current one."""
    if find(_PART_OF_AN_ENTRY, line.text) or find(_ATTACK, line.text):
        return None
    found = _TITLE.fullmatch(line.text)
    if found and _is_an_option_of(found[1], current):
        return None
    if line.bold[:1].isalpha() and line.text.startswith(line.bold):
        limits = re.match(r" ?\([^()]{1,80}\)", line.text[len(line.bold) :])
        name = line.bold + (limits[0] if limits else "")
        return Trait(name, line.text.removeprefix(name).lstrip(".: "))
    if not found or not found[1][0].isupper():
        return None
    name, mark, text = found[1], found[2], found[3] or ""
    if find(_ATTACK, text) and (current.text or not current.name):
        return Trait(name, text)
    words = name.partition("(")[0].split()
    capitalised = all(word[0].isupper() or _SMALL_WORD.fullmatch(word) for word in words)
    # A list of spells ends with no full stop.
    follows_an_end = current.text.endswith((".", ".)")) or find(
        r"(?:will|day|each|\)):[^.]*$", current.text[-300:]
    )
    stands_apart = line.after_gap and len(words) <= 3 and bool(text)
    if mark == "." and follows_an_end and (capitalised or stands_apart):
        return Trait(name, text)
    return None
