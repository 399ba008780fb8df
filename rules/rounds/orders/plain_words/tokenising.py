"""Cutting words into the names and phrases that they hold. An unknown word is a token too."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.grid import Space, square
from rules.mechanics.catalogue import hooked
from rules.model import DAMAGE_TYPES, Action
from rules.names import fold
from rules.rounds.orders.moves import heading_named
from rules.rounds.orders.plain_words import vocabulary
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.tokens import HEADS, Meaning, Role, Token

_LONGEST_NAME = 7  # words
_LONGEST_GUESS = 3
_PIECE = re.compile(
    rf"(?P<modifier>[+−-] ?(?:\d{{0,3}}d)?\d{{1,3}} (?:to hit|(?:(?:{'|'.join(DAMAGE_TYPES)}) )?"
    rf"(?:damage|dmg)|{'|'.join(DAMAGE_TYPES)})\b)"
    r"|(?P<dice>\b\d{0,3}d\d{1,3} ?[+-] ?\d+|\b\d+d\d+\b|\bdc ?\d+|(?<!\S)\d\)|(?m:^\d\.))"
    r"|(?P<comma>\.{2,}|[,…—–|]|\s-+\s|(?<![wW])/|\*+|(?<!\w)_|_(?!\w))|(?P<stop>[.!?;\n]+)"
    r"|(?<!\S)-[tl]\b|\d{1,4}(?:st|nd|rd|th|x)\b|\d{1,4}|[^\W\d_]{1,2}\d{1,3}\b|[^\W\d_]+(?:['’‘ʼ][^\W\d_]+)*"
    r"|[-=]>|[→@&🏹⚔🗡]|\+(?!\d)",
    re.IGNORECASE,
)
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)")
_TIMES = re.compile(r"x([1-4])|(\d)x")
_LEVEL = re.compile(r"lv(\d)")
_POSSESSIVE = re.compile(r"['’ʼ]s$", re.IGNORECASE)
_INFLECTED = (*HEADS, Role.COLOUR, Role.STUNT, Role.MANNER)
_NEVER_CHOSEN = vocabulary.phrases("a, an, the, and, then, into, on, at, to, with, as, I, my, it")
_FLAGS = {"-t": "at", "-l": "level"}  # as those who come from Avrae write
_MARKS = {"modifier": Role.MODIFIER, "dice": Role.COMMA, "comma": Role.COMMA, "stop": Role.STOP}


class _Word(NamedTuple):
    key: str
    text: str
    start: int
    end: int
    mark: Role | None


class _Found(NamedTuple):
    length: int
    meaning: Meaning
    ending: str = ""


def tokenise(lexicon: Lexicon, text: str) -> list[Token]:
    words, tokens = list(_words(text)), list[Token]()
    offering: Action | None = None  # the action last named, whose choices may follow
    at = 0
    while at < len(words):
        if mark := words[at].mark:
            found = _Found(1, Meaning(mark, words[at].text))
        else:
            run = _run(words, at)
            found = _phrase(lexicon, run) or _Found(0, Meaning(Role.WORD))
            if any(word.key in ("form", "mode") for word in run[1:3]):  # "go bear form"
                offering = lexicon.action("Wild Shape") or offering
            found = _chosen(lexicon, offering, tokens, run, found) or _guessed(lexicon, run, found)
        taken, (role, value, names, weak) = words[at : at + found.length], found.meaning
        key = "".join(word.key for word in taken)
        token = Token(role, key, taken[0].start, taken[-1].end, value, names, weak, found.ending)
        tokens.append(token)
        offering = _offering(lexicon, token) or offering
        at += found.length
    return tokens


def _words(text: str) -> Iterator[_Word]:
    for piece in _PIECE.finditer(text):
        key = _FLAGS.get(piece[0].lower()) or fold(piece[0])
        mark = _MARKS.get(piece.lastgroup or "")
        if piece[0] == "*" and text.count("*") == 1:  # "*ogre" puts a slip right
            mark = Role.FIX
        yield _Word(vocabulary.SPELLINGS.get(key, key), piece[0], *piece.span(), mark)


def _run(words: list[_Word], at: int) -> list[_Word]:
    """The words from here to the next mark, as far as a name could go."""
    run = words[at : at + _LONGEST_NAME]
    return run[: next((n for n, word in enumerate(run) if word.mark), len(run))]


def _phrase(lexicon: Lexicon, run: list[_Word]) -> _Found | None:
    """An idiom never takes the first word of a name: "hold fire bolt" is not "hold fire"."""
    found = _exact(lexicon, run)
    if found is None or found.length == 1 or found.meaning.names:
        return found
    last = found.length - 1
    for end in range(found.length + 1, len(run) + 1):
        name = "".join(word.key for word in run[last:end])
        if (meaning := lexicon.names.get(name)) and name in map(fold, meaning.names):
            return _exact(lexicon, run[:last])
    return found


def _exact(lexicon: Lexicon, run: list[_Word]) -> _Found | None:
    for length in range(len(run), 0, -1):
        keys = [word.key for word in run[:length]]
        whole, rest = "".join(keys), "".join(keys[1:])
        if _POSSESSIVE.search(run[length - 1].text):
            owner = lexicon.exactly(whole[:-1]) or (length == 1 and lexicon.shortened(whole[:-1]))
            if owner and owner.role in (Role.NAME, Role.SOMEONE) and owner.value != "any":
                return _Found(length, owner, "'s")
        if length == 1 and (figure := _figure(lexicon, whole)):
            return _Found(1, figure)
        meaning = lexicon.exactly(whole)
        if meaning and (length == 1 or _may_join(meaning, keys)):
            return _Found(length, meaning)
        for base, ending in _uninflected(keys[0]):
            meaning = lexicon.exactly(base + rest)
            if meaning and meaning.role in _INFLECTED and (not rest or _may_join(meaning, keys)):
                return _Found(length, meaning, ending)
        for base, ending in _uninflected(keys[-1]) if length > 1 else ():  # "misty stepping"
            meaning = lexicon.names.get("".join(keys[:-1]) + base)
            if meaning and meaning.role is Role.ACTION:
                return _Found(length, meaning, ending)
        if length > 1 and heading_named(whole):
            return _Found(length, Meaning(Role.MOVE, " ".join(keys)))
    return None


def _may_join(meaning: Meaning, keys: list[str]) -> bool:
    """Two words make a name however it is spaced, but "a long" is not "along"."""
    return (
        bool(meaning.names and (not meaning.weak or "of" in keys))
        or "".join(keys) not in vocabulary.SINGLE
    )


def _figure(lexicon: Lexicon, key: str) -> Meaning | None:
    if key in lexicon.names or (key in vocabulary.GRAMMAR and key != "first"):
        return None
    if key.isdecimal() or key in vocabulary.NUMBERS:
        return Meaning(Role.NUMBER, str(vocabulary.NUMBERS.get(key) or int(key)))
    if placed := _ORDINAL.fullmatch(key):
        return Meaning(Role.ORDINAL, str(int(placed[1])))
    if key in vocabulary.ORDINALS:
        return Meaning(Role.ORDINAL, str(vocabulary.ORDINALS[key]))
    if times := _TIMES.fullmatch(key):
        return Meaning(Role.TIMES, times[1] or times[2])
    if level := _LEVEL.fullmatch(key):
        return Meaning(Role.FIELD, f"level {level[1]}")
    point, grid = square(key), lexicon.scene.grid
    is_label = key in lexicon.parts and not (point and grid and grid.fits(Space(*point)))
    return Meaning(Role.SQUARE, key.upper()) if point and not is_label else None


def _uninflected(word: str) -> Iterator[tuple[str, str]]:
    if word in vocabulary.PAST:
        yield vocabulary.PAST[word], "ed"
    if word.endswith("ies"):
        yield f"{word[:-3]}y", "s"
    for ending in ("s", "es", "ing", "ed"):
        if word.endswith(ending) and len(base := word.removesuffix(ending)) > 1:
            if ending in ("ing", "ed"):
                yield f"{base}e", ending  # charging
                if base[-1] == base[-2]:
                    yield base[:-1], ending  # stabbing
            yield base, "s" if ending == "es" else ending


def _guessed(lexicon: Lexicon, run: list[_Word], found: _Found) -> _Found:
    """A misspelt or missing name, where it accounts for more words than were found."""
    keys = [word.key for word in run[:_LONGEST_GUESS]]
    plain = found.meaning.role in (Role.DET, Role.PREP, Role.AND, Role.SELF, Role.NUMBER)
    plain |= found.length > 1
    for length in range(len(keys), found.length, -1) if not plain else ():
        key, typed = "".join(keys[:length]), " ".join(keys[:length])
        if lacked := lexicon.lacked(key, typed):
            return _Found(length, lacked)
        small = length > 1 and any(
            k in vocabulary.GRAMMAR or len(k) == 1 for k in keys[1:length][-1:]
        )
        small |= length > 1 and keys[length - 1] in lexicon.names
        is_english = found.length > 0 and lexicon.exactly(keys[length - 1]) is not None
        if not small and (meaning := lexicon.roughly(key, is_english)):
            return _Found(length, meaning)
    if found.length:
        return found
    if keys[0].endswith("ly"):
        return _Found(1, Meaning(Role.COLOUR))
    return _Found(1, lexicon.shortened(keys[0]) or found.meaning)


def _offering(lexicon: Lexicon, token: Token) -> Action | None:
    if token.role is Role.ACTION and len(token.names) == 1:
        return lexicon.action(token.names[0])
    if token.role is Role.VERB and token.value == "summon":
        return next(map(lexicon.action, lexicon.conjurings), None)
    return None


def _chosen(
    lexicon: Lexicon, action: Action | None, before: list[Token], run: list[_Word], rival: _Found
) -> _Found | None:
    """What the action just named lets one choose, unless a longer name begins here.

    In "chromatic orb the orc with fire" nobody shoots, and "become a wolf" attacks none.
    """
    if action is None or action.is_strike or run[0].key.isdecimal():
        return None
    if any(token.role is Role.OPTION and token.value == action.name for token in before):
        return None
    if action.forms and action.range and not any(token.role is Role.NAME for token in before):
        return None  # Polymorph's target comes first
    small = (n for n, word in enumerate(run) if word.key in _NEVER_CHOSEN)
    for length in range(min(next(small, len(run)), 4), max(rival.length, 1) - 1, -1):
        if option := lexicon.choice(action, " ".join(word.text.lower() for word in run[:length])):
            if option in lexicon.riders:
                return None
            for feature in hooked(lexicon.creature, "form"):
                if form := feature.form(lexicon.creature, (option,)):
                    lexicon.learn(form.actions)
            return _Found(length, Meaning(Role.OPTION, action.name, (option,)))
    return None
