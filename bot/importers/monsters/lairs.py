"""Lair actions, which most books print as a list of paragraphs with no names."""

import re
from collections.abc import Iterable

from bot.importers.monsters.pasted_lines import Line, unwrapped
from bot.importers.monsters.written import MAX_ENTRIES
from rules.content.prose.actions import MAX_TEXT
from rules.content.prose.words import find
from rules.model import Trait

_PREAMBLE = (
    r"initiative count|following (?:\w+ )?(?:effects|lair actions|options)|takes? a lair action"
)
_IS_A_RULE = r"\bDC ?\d|\dd\d|\d[ -]f(?:ee|oo)?t\b"
_TITLED = re.compile(
    r"((?:[A-Z][\w'’-]{0,20} ?|(?:an?|of|the|and) ){1,5}(?:\([^()]{1,40}\))?)[.:] (.+)"
)
_SMALL_WORD = re.compile(
    "an?|and|as|at|by|for|from|in|into|its?|of|on|one|or|that|the|to|with(in)?"
)
_WORDS_IN_A_NAME = 2


def lair_actions(paragraphs: Iterable[str]) -> list[Trait]:
    """Less the words that introduce them. One with no name is called by its first words."""
    found: list[Trait] = []
    for paragraph in filter(None, (each[: MAX_TEXT + 1].strip() for each in paragraphs)):
        if titled := _TITLED.fullmatch(paragraph):
            found.append(Trait(titled[1], titled[2]))
        elif found or not find(_PREAMBLE, paragraph) or find(_IS_A_RULE, paragraph):
            found.append(Trait(_name_for(paragraph), paragraph))
        if len(found) > MAX_ENTRIES:
            break
    return found


def _name_for(paragraph: str) -> str:
    rest = re.sub(
        r"^The (?:\w+ ){1,2}?(?:magically )?(?=\w+s\b)", "", paragraph[:200]
    )  # "The dragon creates fog"
    words = [w for w in re.findall(r"[^\W\d_]{2,18}", rest) if not _SMALL_WORD.fullmatch(w.lower())]
    return " ".join(words[:_WORDS_IN_A_NAME]).title() or "Lair Action"


def paragraphs_in(lines: list[Line]) -> tuple[list[str], list[Line]]:
    """Pasted lines, which may be wrapped; and whatever follows a list of bullets."""
    paragraphs: list[str] = []
    listing = False
    for at, line in enumerate(lines):
        ended = not paragraphs or paragraphs[-1].endswith((".", ":"))
        titled = _TITLED.fullmatch(line.text[:MAX_TEXT])
        if listing and ended and line.after_gap and not line.bullet:
            return paragraphs, lines[at:]
        if not paragraphs or line.bullet or (ended and not listing and (line.after_gap or titled)):
            paragraphs.append(line.text)
        elif len(paragraphs[-1]) <= MAX_TEXT:
            paragraphs[-1] = unwrapped(paragraphs[-1], line.text)
        listing = listing or line.bullet
    return paragraphs, []
