"""Matching the names that people type against the names that things have."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

from rapidfuzz import fuzz, process

from rules.refusals import Ambiguous, Refusal, Unknown

T = TypeVar("T")

MAX_NAME = 60
_CANDIDATES_SHOWN = 8
_MOST_ACCENTS = 30  # as in Unicode's stream-safe text format
_LONGEST_REMEMBERED = 2 * MAX_NAME
_SMALL_WORDS = frozenset({"a", "and", "from", "of", "on", "the", "to"})


def fold(name: str) -> str:
    """The form in which names are compared: no case, accents, spaces or punctuation."""
    # Anyone can type thousands of characters, and those must not be remembered.
    return _folded(name) if len(name) <= _LONGEST_REMEMBERED else _folded.__wrapped__(name)


@lru_cache(maxsize=32768)
def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold()
    # The modifier letter apostrophe counts as a letter in Unicode.
    return "".join(c for c in letters if c.isalnum() and c != "ʼ") or name.strip()


@lru_cache(maxsize=32768)
def sort_key(name: str) -> str:
    """Alphabetical order, with Goblin 2 before Goblin 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), fold(name))


def clean(name: str, what: str = "name") -> str:
    """A new name as it will be kept: on one line, printable and of a sensible length."""
    tidy = " ".join("".join(c for c in name if c.isprintable() or c.isspace()).split())
    if len(tidy) <= MAX_NAME:  # some letters come apart in this form, and the length counts that
        tidy = unicodedata.normalize("NFC", tidy)
    if not tidy:
        raise Refusal(f"The {what} is empty. Give one of up to {MAX_NAME} characters.")
    if len(tidy) > MAX_NAME:
        raise Refusal(f"The {what} has {len(tidy)} characters. Use at most {MAX_NAME}.")
    return tidy


def require_fits(text: str, most: int, what: str) -> None:
    """Refuse text that is too long as typed, or once its ligatures are spelt out for matching."""
    if len(text) > most:
        raise Refusal(f"{what} has {len(text):,} characters. Use at most {most:,}.")
    if text.isascii():
        return
    # Letter by letter, because normalising a long pile of accents takes quadratic time.
    spelt = [unicodedata.normalize("NFKC", letter) for letter in text]
    if (length := sum(map(len, spelt))) > most:
        raise Refusal(f"{what} spells out as {length:,} characters. Use at most {most:,}.")
    piles = groupby("".join(spelt), key=lambda letter: unicodedata.combining(letter) > 0)
    if any(is_accent and len(list(pile)) > _MOST_ACCENTS for is_accent, pile in piles):
        raise Refusal(f"{what} piles over {_MOST_ACCENTS} accents on one letter. Use fewer.")


def signed(text: str) -> str:
    """A typed change such as −12, with a plain hyphen for any minus sign or dash."""
    return re.sub("[−–—]", "-", text).strip()


def quoted(text: str) -> str:
    """Someone's words, cut short enough to repeat in a refusal."""
    words = " ".join(text.split())
    return f"“{words if len(words) <= MAX_NAME else words[:MAX_NAME] + '…'}”"


def titled(name: str) -> str:
    """A lower-case key as a title: Aura of Protection."""
    first, *rest = name.split() or [""]
    words = [first.capitalize(), *(w if w in _SMALL_WORDS else w.capitalize() for w in rest)]
    return " ".join("HP" if word == "Hp" else word for word in words)


def listed(names: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """`a, b and c`, with anything past `most` counted instead of named."""
    items = list(names)
    if most is not None and len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def comma_list(typed: str) -> list[str]:
    """Its items, with no blank ones."""
    return [item.strip() for item in typed.split(",") if item.strip()]


def pick(typed: str, choices: Mapping[str, T], what: str) -> T:
    """The choice that `typed` names: in full, or by a part that fits only one."""
    wanted = fold(typed)
    if not wanted:
        raise Unknown(f"Name the {what}.")
    for name, choice in choices.items():
        if fold(name) == wanted:
            return choice
    fitting = [name for name in choices if _abbreviates(wanted, name)]
    if len(fitting) == 1:
        return choices[fitting[0]]
    if fitting:
        candidates = listed(fitting, "or", _CANDIDATES_SHOWN)
        raise Ambiguous(f"{quoted(typed)} could be {candidates}. Say which.")
    raise Unknown(f"There is no {what} called {quoted(typed)}.{_hint(typed, list(choices))}")


def suggest(typed: str, names: Iterable[str], most: int = 25) -> list[str]:
    """Names for autocomplete: those that start with the text, contain it, or come close."""
    wanted, pool = fold(typed), list(names)
    found = [name for name in pool if fold(name).startswith(wanted)]
    found += [name for name in pool if fold(name).find(wanted) > 0]
    return (found or _close_to(typed, pool))[:most]


def _abbreviates(wanted: str, name: str) -> bool:
    words = name.split()
    tails = (fold(" ".join(words[start:])) for start in range(len(words)))
    # "Goblin 1" must never be taken for the start of "Goblin 12".
    return any(
        tail.startswith(wanted) and not (wanted[-1].isdigit() and tail[len(wanted) :][:1].isdigit())
        for tail in tails
    )


def _close_to(typed: str, names: list[str]) -> list[str]:
    matches = process.extract(
        typed[:MAX_NAME], names, scorer=fuzz.ratio, processor=fold, score_cutoff=65, limit=3
    )
    return [name for name, _, _ in matches]


def _hint(typed: str, names: list[str]) -> str:
    if close := _close_to(typed, names) or _close_to(typed.removesuffix("s"), names):
        return f" Did you mean {listed(close, 'or')}?"
    return f" Choose from {listed(names, 'or', _CANDIDATES_SHOWN * 2)}." if names else ""


def bare(name: str) -> str:
    """A name in lower case, without anything in brackets."""
    return name.partition("(")[0].strip().lower()
