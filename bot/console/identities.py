"""IDs derived from names, so that a database can be reopened on a later day."""

import hashlib
import string
from enum import IntEnum

from rules.names import fold

# An ID is a kind, a flag and 59 bits. A short plain name is spelt out in them, so that someone
# whom only the database remembers still has a name. Any other name is hashed.
_BITS = 59
_HASHED = 1 << _BITS
_LETTERS = " " + string.ascii_lowercase + string.digits
_LONGEST_SPELT = 11


class Kind(IntEnum):
    """The top bits of an ID. They date it after 2049, clear of the simulator's own IDs."""

    MEMBER = 4
    CHANNEL = 5
    DM = 6


def id_for(kind: Kind, name: str) -> int:
    key = fold(name)
    if len(key) <= _LONGEST_SPELT and all(letter in _LETTERS[1:] for letter in key):
        code = sum(_LETTERS.index(c) * len(_LETTERS) ** place for place, c in enumerate(key))
    else:
        code = _HASHED | int.from_bytes(hashlib.sha256(key.encode()).digest()) % _HASHED
    return as_kind(kind, code)


def as_kind(kind: Kind, identity: int) -> int:
    """The ID that the same name has as another kind of thing."""
    return kind << (_BITS + 1) | identity % (_HASHED << 1)


def is_kind(kind: Kind, identity: int) -> bool:
    return identity >> (_BITS + 1) == kind


def name_of(identity: int) -> str:
    """The name that an ID spells, or a label for one that was hashed."""
    code = identity % _HASHED
    if identity & _HASHED:
        return f"unnamed-{code % 10_000:04}"
    letters = []
    while code:
        code, letter = divmod(code, len(_LETTERS))
        letters.append(_LETTERS[letter])
    return "".join(letters)
