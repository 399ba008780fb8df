"""Where the monsters' records are wrong, or say less than a fight needs."""

from typing import NamedTuple

# S10: rats and smaller vermin.
TINY_II = frozenset({"bat", "frog", "lizard", "quipper", "rat", "scorpion", "sea-horse", "spider"})


class Correction(NamedTuple):
    monster: str  # the end of its record's key
    entry: str
    wrong: str
    right: str


CORRECTIONS = (
    Correction("solar", "Slaying Longbow", "190 hit points", "100 hit points"),
    Correction("hydra", "Multiattack", "as many bite attacks as it has heads", "five bite attacks"),
    Correction(
        "mephit", "Innate Spellcasting", "Innate Spellcasting", "Innate Spellcasting (1/Day)"
    ),
)


def corrected(key: str, entry: str, words: str) -> str:
    """An entry's name or text, put right."""
    for correction in CORRECTIONS:
        if key.endswith(correction.monster) and entry == correction.entry:
            words = words.replace(correction.wrong, correction.right)
    return words
