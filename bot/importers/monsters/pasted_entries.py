"""The traits and actions of a pasted stat block, whose lines may be wrapped anywhere."""

import re
from dataclasses import replace

from bot.importers.monsters.lairs import lair_actions, paragraphs_in
from bot.importers.monsters.pasted_lines import Line, unwrapped
from bot.importers.monsters.written import Written, check_entries
from rules.content.prose.actions import MAX_TEXT
from rules.content.prose.headings import is_multiattack
from rules.content.prose.words import CONDITION, COUNT, count_of, find
from rules.model import Trait
from rules.names import fold, quoted

_SECTIONS = {
    "traits": "traits",
    "specialtraits": "traits",
    "action": "actions",
    "actions": "actions",
    "bonusaction": "bonus_actions",
    "bonusactions": "bonus_actions",
    "reaction": "reactions",
    "reactions": "reactions",
    "legendaryaction": "legendary_actions",
    "legendaryactions": "legendary_actions",
}
_LAIR = "lairactions"
_NOT_READ = ("mythicactions", "villainactions", "regionaleffects", "description")
_TITLE = re.compile(r"([^\W\d_][^.:()]{0,60}?(?: ?\([^()]{1,80}\)){0,2}) ?([.:])(?: (.*)|$)")
_SMALL_WORD = re.compile("a|an|and|at|by|for|from|in|into|of|on|or|the|to|with")
_ATTACK = r"^(?:melee|ranged)\b[\w ]{1,30}:"
_PART_OF_AN_ENTRY = (
    r"^(?:hit|miss|failure|success|trigger|response|at will|cantrips)\b ?[:(]|^(?:hit|at will)$"
)
_ABOUT_PLAY = (
    rf"\dd\d|\bDC ?\d|\d[ -]f(?:ee|oo)?t\b|\d ?/ ?day|\b(?:{CONDITION}|(?:the|a) target|damage"
    r"|saving throws?|hit points|(?:dis)?advantage|to hit|(?:its|each|next) turns?|(?:re)?actions?"
    r"|on a (?:success|fail)\w*|failure|success|at will|cantrips|level"
    r"|makes? \w+ [\w ]{0,40}attacks?"
    r"|(?:this|the) (?:effect|grapple|curse|spell))\b"
)
_HAS_NUMBERS = r"\dd\d|\bDC ?\d|to hit|attack roll|\b(?:lair|mythic|villain) actions"
_NAMED_ATTACK = re.compile(
    r"([\w+][^.:]{0,60}?)[ .:—-]+((?:Melee|Ranged) [\w ]{0,25}Attack\b.*\d.*)"
)
_LONGEST_SENTENCE = 1_000
_LINES_IN_A_SENTENCE = 12


def is_a_section_title(line: Line) -> bool:
    return fold(line.text) in (*_SECTIONS, _LAIR, *_NOT_READ)


def starts_entries(line: Line) -> bool:
    return is_a_section_title(line) or _title(line, Trait("", ".")) is not None


def read_entries(lines: list[Line], written: Written, framed: bool) -> None:
    """`framed`: the block has a frame, and so whatever stands outside one is not part of it."""
    lines = _without_lair(_mended(lines), written)
    section, count = "traits", 0
    entries = written.sections.setdefault(section, [])
    skipping = False
    beyond: list[Line] = []  # since the block's end, or under a heading that is not one of its own
    for at, line in enumerate(lines):
        current = entries[-1] if entries and not skipping else Trait("", ".")
        is_outside = framed and not line.framed
        if is_outside or _is_a_section(line, current):
            section = "" if is_outside else _SECTIONS.get(fold(line.text), "")
            entries, skipping = written.sections.setdefault(section, []) if section else [], False
        if not section:
            beyond.append(line)
        elif _is_a_section(line, current) or (line.text.isdigit() and current.text.endswith(".")):
            continue  # a lone number is the page's
        elif (title := _title(line, current)) and not (skipping and _is_story(lines, at)):
            check_entries(count := count + 1)
            entries.append(title)
            skipping = False
        elif not current.name and section == "legendary_actions" and not entries:
            _read_preamble(_sentence_at(lines, at), written)
        elif not current.name or (current.text.endswith(".") and _is_story(lines, at, apart=True)):
            if not skipping:
                written.notes.append(f"the text from {quoted(line.text)} was left out")
            skipping = True
        elif len(current.text) <= MAX_TEXT:
            entries[-1] = Trait(current.name, unwrapped(current.text, line.text))
    _note_rules_in(beyond, written)
    _find_unheaded_actions(written)


def _without_lair(lines: list[Line], written: Written) -> list[Line]:
    """Read the lair actions, wherever they stand: most books have them outside the block."""
    start = next((at for at, line in enumerate(lines) if fold(line.text) == _LAIR), None)
    if start is None:
        return lines
    after = enumerate(lines[start + 1 :], start + 1)
    end = next((at for at, line in after if line.heading or is_a_section_title(line)), len(lines))
    paragraphs, rest = paragraphs_in(lines[start + 1 : end])
    written.sections["lair_actions"] = lair_actions(paragraphs)
    if rest:
        written.notes.append(f"the text from {quoted(rest[0].text)} was left out")
    return [*lines[:start], *lines[end:]]


def _note_rules_in(beyond: list[Line], written: Written) -> None:
    """Under each heading that has any. A story, or the next chapter's title, is not missed."""
    heading = ""
    for at, line in enumerate(beyond):
        if not at or line.heading or fold(line.text) in _NOT_READ:
            heading = line.text
        if heading and find(_HAS_NUMBERS, line.text):
            written.notes.append(f"{quoted(heading)} was left out")
            heading = ""


def _find_unheaded_actions(written: Written) -> None:
    """With no Actions heading, they begin at the first attack."""
    traits = written.sections["traits"]
    attacks = (n for n, t in enumerate(traits) if is_multiattack(t.name) or find(_ATTACK, t.text))
    if "actions" not in written.sections and (first := next(attacks, None)) is not None:
        written.sections |= {"traits": traits[:first], "actions": traits[first:]}


def _mended(lines: list[Line]) -> list[Line]:
    """Joins a name that was wrapped inside its brackets."""
    mended: list[Line] = []
    for line in lines:
        last = mended[-1] if mended else None
        if last and not line.heading and re.fullmatch(r"[^.()]{1,60}\([^()]{0,60}", last.text):
            mended[-1] = replace(last, text=unwrapped(last.text, line.text))
        else:
            mended.append(line)
    return mended


def _is_a_section(line: Line, current: Trait) -> bool:
    # A wrapped sentence may end with the word "action." on a line of its own.
    named = is_a_section_title(line) and line.text[0].isupper()
    ends_a_sentence = line.text.endswith((".", ").")) and not current.text.endswith(".")
    return (named and not ends_a_sentence) or (line.heading and not line.text.endswith("."))


def _read_preamble(sentence: str, written: Written) -> None:
    said = rf"(?:can take|uses:|has) (?:up to )?({COUNT})( \(\d[^()]*\))?"
    if uses := find(said, sentence):
        written.lines.setdefault("legendary_uses", f"{count_of(uses[1])}{uses[2] or ''}")


def _sentence_at(lines: list[Line], at: int) -> str:
    """With the lines that it is wrapped on to."""
    near = lines[at : at + _LINES_IN_A_SENTENCE]
    last = next((n for n, line in enumerate(near) if line.text.endswith(".")), len(near))
    return " ".join(line.text for line in near[: last + 1])[:_LONGEST_SENTENCE]


def _is_story(lines: list[Line], at: int, apart: bool = False) -> bool:
    """`apart`: only if a gap sets it off from the entry before."""
    line = lines[at]
    is_a_title = re.fullmatch(rf"(?:(?:[A-Z][a-z']+|{_SMALL_WORD.pattern})\b ?){{1,6}}", line.text)
    about_play = find(_ABOUT_PLAY, line.text if is_a_title else _sentence_at(lines, at))
    return not about_play and (line.after_gap or not apart)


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
    if re.match(r"[^\W\d]|\+?\d+[ -][^\W\d]{4}", line.bold) and line.text.startswith(line.bold):
        limits = re.match(r" ?\([^()]{1,80}\)", line.text[len(line.bold) :])
        name = line.bold + (limits[0] if limits else "")
        return Trait(name, line.text.removeprefix(name).lstrip(".: "))
    is_between_entries = current.text.endswith(".")
    if is_between_entries and (attack := _NAMED_ATTACK.fullmatch(line.text)):
        return Trait(attack[1], attack[2])
    if not found or not (found[1][0].isupper() or is_multiattack(found[1])):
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
    is_marked = mark == "." or is_multiattack(name) or find(r"\((?:recharge|costs|\d/day)", name)
    if is_marked and follows_an_end and (capitalised or stands_apart or is_multiattack(name)):
        return Trait(name, text)
    return None
