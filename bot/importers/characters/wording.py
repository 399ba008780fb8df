"""Another tool's description as plain text, and which of its sentences bear on a fight."""

import html
import re

from rules.content.prose.homebrew.wording import sentences_of, spelt, unmarked
from rules.content.prose.words import CONDITION
from rules.packs.values import MAX_TEXT

_MARKUP = (
    (r"\s+(?=<)|(?<=>)\s+", " "),
    (r"(?i)</?(?:p|div|li|ul|ol|tr|table|h\d|br|hr|section|blockquote)\b[^<>]*>", "\n"),
    (r"(?i)</t[dh]>", "; "),
    (r"<[^<>]*>", ""),
    (r"\[(\w{1,20})\](?:[^\[\];]{1,80};)?([^\[\]]{1,200})\[/\1\]", r"\2"),  # D&D Beyond's links
)
_OF_A_FIGHT = re.compile(
    rf"\b(?:damage|hp|ac|attacks?|saves?|initiative|speed|{CONDITION}|bonus action|reaction"
    r"|resistan\w+|immun\w+|critical|teleport\w*|concentration|d20|(?:half|quarters) cover"
    r"|difficult terrain|blindsight|truesight|dash|disengage|dodge)\b"
)
#: What the file's proficiencies, spells and counters hold.
_LISTED = re.compile(
    r"^(?:(?!\bwhen\b).)*\b(?:(?:gain|have) proficiency|(?:are|become) proficient)\b"
    r"|spellcasting ability|spell save dc ?=|spell attack (?:modifier|bonus) ?="
    r"|^you (?:also )?(?:know|learn) [^,]*\b(?:cantrips?|spells?)\b|\bcan (?:also )?cast\b"
    r"|^you have chosen\b|your base ac equals|your speed increases to \d"
)
#: What its totals hold, unless it is only for a while.
_TOTALLED = re.compile(
    r"max hp increases|walking speed (?:is|increases)|your speed increases|^your speed is \d"
    r"|your (?:base )?ac (?:is|equals)|bonus to (?:your )?ac\b|speed isn't reduced"
    r"|\b(?:swim|climb)\w* speed"
)
_IN_A_TABLE = re.compile(r"^[^.;]{1,30};|^\w+(?: \w+){0,2}$")
_DICE_OF_HP = re.compile(
    r"\dd\d[^.]{0,45}\b(?:damage|(?<!temp )hp)\b|(?:damage|(?<!temp )hp) equal to [^.]{0,20}\dd\d"
)
_FOR_A_WHILE = re.compile(r"\b(?:action|reaction|until|minutes?|when(?:ever)? (?:you|an?) \w+s?)\b")


def plain_text(description: str) -> str:
    text = description[: 10 * MAX_TEXT]
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text)
    return re.sub(r"\n{2,}", "\n", unmarked(html.unescape(text)))[:MAX_TEXT]


def fighting_sentences(text: str) -> list[str]:
    """Those that name a number or a rule of a fight which a sheet does not hold already."""
    standing = not _FOR_A_WHILE.search(spelt(text))
    return [
        sentence.written
        for sentence in sentences_of(text)
        if _OF_A_FIGHT.search(sentence.words)
        and not _IN_A_TABLE.search(sentence.written)
        and not _LISTED.search(sentence.words)
        and not (standing and _TOTALLED.search(sentence.words))
    ]


def hurts_or_heals(text: str) -> bool:
    return bool(_DICE_OF_HP.search(spelt(text)))
