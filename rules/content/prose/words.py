"""The vocabulary of stat blocks, as pieces of regular expressions, and the tidying they rely on."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rules.model import (
    CONDITIONS,
    DAMAGE_TYPES,
    Ability,
    Damage,
    Size,
)
from rules.terms import OWN_DAMAGE_TYPE

CREATURE_TYPES = (
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
)

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: n for n, word in enumerate(_NUMBERS.split(), 1)} | {"once": 1, "twice": 2}

# Every repetition is bounded, so that no text can make a match slow or a roll too large.
ABILITY = f"(?:{'|'.join(Ability)})"
CONDITION = f"(?:{'|'.join(CONDITIONS)})"
DAMAGE_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
COUNT = rf"\b(?:{'|'.join(_COUNTS)}|1[0-2]|[1-9])\b"
FEET = r"(?<!\d)(\d{1,3})[ -]f(?:ee|oo)t"
_DIE = r"[1-9]\d?d[1-9]\d{0,2}"
DICE = rf"{_DIE}(?: ?[+-] ?(?:{_DIE}|\d{{1,3}})){{0,3}}"
AMOUNT = rf"(?:\d{{1,4}} ?\({DICE}\)|\({DICE}\)|{DICE}|\d{{1,4}})"
_ANY_TYPE = rf"(?:{DAMAGE_TYPE}|{OWN_DAMAGE_TYPE}(?= damage))"
HURT = (
    rf"{AMOUNT}(?: {_ANY_TYPE})?(?: damage|(?<=[a-z])(?=,|$| plus| \+ | and | at the | on a fail))"
)
# "The dragon turtle ", "it ", or a name. With no commas, it must not take in the clause before it.
USER = rf"(?:(?!(?:and|is|{CONDITION}) (?!creature|target))[\w'-]{{1,30}} ){{1,4}}?"
NAME = (
    r"(?:the (?!target\b|creature\b)[\w'-]{1,30}?(?: [\w'-]{1,30}?){0,3}?"
    r"|(?-i:[A-Z])[\w'-]{1,30}?)(?![\w-])"
)
NEXT_TURN = r"until the (?:start|end) of (?:[\w'-]{1,30} ){1,4}?next turn"
VICTIM = r"(?:(?:the|an?|each|that) (?:\w{1,12}ed )?(?:target|creature)|it|they)"

_PLAIN = str.maketrans("‐‑‒–−‘’ʼ", "-----'''", "\u00ad\u200b\u200c\u200d\u2060\ufeff")
_MISREAD = str.maketrans("lIOS", "1105")
# The first part of each is text without which it cannot match.
_SPELLINGS = (
    ("**", r"\*\*+", ""),  # Markdown's emphasis
    ("_", r"(?<!\w)_+(?=\w)|(?<=[\w:.)])_+(?!\w)", ""),
    ("'", r"(?<=\d)'(?![\w'])", " feet"),
    ("/", r"(?<=\d) ?-? ?(?:ft|feet)\b ?\.?/(?=\d)", "/"),
    ("ft", r"(?<=\d) ?ft ?\.(?= [A-Z])", " feet."),
    ("ft", r"(?<=\d) ?ft\b(?: ?\.)?", " feet"),
    ("-", r"(?<=\d) ?- ?(?:foot|ft\b\.?)", "-foot"),
    (" d", r"(?<=\d) d(?=\d)", "d"),
    (" ", r" (?=[.,;:](?: |$))|(?<=\() | (?=\))", ""),
    ("DC", r"\bDC(?=\d)", "DC "),
    (":", r"(?<=[a-z]):(?=[+\d])", ": "),
    ("/", r"(?<=[a-z)])(?=\d/[dD]ay)", " "),
    ("aralysed", r"aralysed", "aralyzed"),
)


def plain(text: str) -> str:
    """With ordinary hyphens, apostrophes, spaces and letters in place of a typesetter's."""
    return unicodedata.normalize("NFKC", text.translate(_PLAIN))


@lru_cache(maxsize=512)  # each reader of an entry tidies it again
def tidy(text: str) -> str:
    """On one line, with distances and dice spelt one way."""
    text = " ".join(plain(text).split())
    # Scanned books have l6d8 for 16d8.
    text = re.sub(r"(?<=\()[\dlIOS]{1,2}d[\dlIO]{1,3}\b|(?<=DC )[lI]\d\b", _rescanned, text)
    for needed, pattern, replacement in _SPELLINGS:
        if needed in text:
            text = re.sub(pattern, replacement, text)
    return text


def _rescanned(digits: re.Match[str]) -> str:
    return digits[0].translate(_MISREAD)


def sentences(text: str) -> list[str]:
    """The sentences of tidy text, without their full stops."""
    return [part.rstrip(".") for part in re.split(r"(?<=\.) (?=[A-Z])", text) if part.strip(".")]


def find(pattern: str, text: str) -> re.Match[str] | None:
    return compiled(pattern).search(text)


@lru_cache(maxsize=4096)  # the readers have more patterns than `re` itself remembers
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def named_in(text: str, words: tuple[str, ...]) -> tuple[str, ...]:
    """Those of some lower-case words that the text has, in the singular or the plural."""
    said = set(re.findall("[a-z]+", text.lower()))
    return tuple(word for word in words if word in said or f"{word}s" in said)


def count_of(word: str) -> int:
    return _COUNTS.get(word.lower()) or int(word)


def size_named(word: str) -> Size:
    return Size[word.upper()]


def dice_of(amount: str) -> str:
    """`2d6+3` from `10 (2d6 + 3)`, and `1` from `1`."""
    found = find(DICE, amount) or find(r"\d+", amount)
    return found[0].replace(" ", "").lower() if found else ""


def own_damage_types_in(text: str) -> list[str]:
    return re.findall(rf"{OWN_DAMAGE_TYPE}(?= damage)", text.lower())


def damage_types_in(hurt: str) -> Sequence[str]:
    return named_in(hurt, DAMAGE_TYPES) or own_damage_types_in(hurt)[:1]


def damage_in(text: str) -> tuple[Damage, ...]:
    hurts = re.findall(HURT, text, re.IGNORECASE)
    return tuple(Damage(dice_of(hurt), "".join(damage_types_in(hurt))) for hurt in hurts)
