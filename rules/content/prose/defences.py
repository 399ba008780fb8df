"""Resistances, immunities and vulnerabilities, with their exceptions."""

import re

from rules.content.prose.words import find, named_in
from rules.model import DAMAGE_TYPES, Defence, Tag

_WEAPON_DAMAGE = ("bludgeoning", "piercing", "slashing")
_EXCEPTIONS = {
    r"non-? ?magic": Tag.MAGICAL,
    r"silver": Tag.SILVERED,
    r"adamantine": Tag.ADAMANTINE,
}
_PLAIN_WORDS = {
    *DAMAGE_TYPES,
    *re.split(
        " ",
        "and or damage from non magic magical nonmagical attacks weapons weapon that aren t are "
        "not made with silver silvered nonsilver adamantine none",
    ),
}


def read_defences(text: str) -> tuple[tuple[Defence, ...], list[str]]:
    """The defences, and the clauses that depend on something that only the GM knows."""
    defences: list[Defence] = []
    unread = []
    for clause in text.split(";"):
        if not _PLAIN_WORDS.issuperset(re.findall("[a-z]+", clause.lower())):
            unread.append(clause.strip())
            continue
        unless = frozenset(tag for pattern, tag in _EXCEPTIONS.items() if find(pattern, clause))
        kinds = named_in(clause, DAMAGE_TYPES) or (_WEAPON_DAMAGE if unless else ())
        defences += (Defence(k, unless if k in _WEAPON_DAMAGE else frozenset()) for k in kinds)
    return tuple(dict.fromkeys(defences)), unread
