"""Resistances, immunities and vulnerabilities, with their exceptions."""

import re

from rules.content.prose.words import find, named_in
from rules.model import CONDITIONS, DAMAGE_TYPES, Defence, Tag
from rules.terms import OWN_DAMAGE_TYPE, PHYSICAL_DAMAGE

_EXCEPTIONS = {
    r"non-? ?magic": Tag.MAGICAL,
    r"silver": Tag.SILVERED,
    r"adamantine": Tag.ADAMANTINE,
}
_NEGATION = r"\bnon|\bnot\b|n't"
_PLAIN_WORDS = {
    *DAMAGE_TYPES,
    *re.split(
        " ",
        "and or damage from non magic magical nonmagical attacks weapons weapon that aren t are "
        "not made with silver silvered nonsilver adamantine none",
    ),
}
# A type of a book's own stands alone in the list.
_OWN = rf"(?:^|,| and) ?({OWN_DAMAGE_TYPE})(?: damage)? ?(?=,|$| and )"
_NO_TYPES = {*_PLAIN_WORDS, *CONDITIONS}


def read_defences(text: str) -> tuple[tuple[Defence, ...], list[str]]:
    """The defences, and the clauses that depend on something that only the GM knows."""
    defences: list[Defence] = []
    unread = []
    for clause in text.split(";"):
        # "From silvered weapons" is the opposite of an exception.
        is_inverted = find(r"\b(?:magic|silver|adamantine)", re.split(_NEGATION, clause.lower())[0])
        own = [word for word in re.findall(_OWN, clause.lower()) if word not in _NO_TYPES]
        if is_inverted or not _PLAIN_WORDS.issuperset(
            {*re.findall(r"\w+", clause.lower())} - {*own}
        ):
            unread.append(clause.strip())
            continue
        unless = frozenset(tag for pattern, tag in _EXCEPTIONS.items() if find(pattern, clause))
        kinds = (*(named_in(clause, DAMAGE_TYPES) or (PHYSICAL_DAMAGE if unless else ())), *own)
        # In "cold, slashing from nonmagical attacks", the exception is the weapons' alone.
        excepted = set(kinds).intersection(PHYSICAL_DAMAGE) or kinds
        defences += (Defence(k, unless if k in excepted else frozenset()) for k in kinds)
    return tuple(dict.fromkeys(defences)), unread
