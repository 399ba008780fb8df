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
    # Each form has a record of its own, whose Multiattack still names the other forms' attacks.
    *(
        Correction(form, "Multiattack", others, "")
        for form, others in (
            ("werebear-bear", " In humanoid form, it makes two greataxe attacks."),
            ("werebear-human", "In bear form, the werebear makes two claw attacks. "),
            ("wereboar-human", ", only one of which can be with its tusks"),
            ("wererat-human", ", only one of which can be a bite"),
            ("weretiger-human", " or make two claw attacks"),
            ("werewolf-human", " or one with its bite and one with its claws (hybrid form)"),
            ("werewolf-hybrid", "two with its spear (humanoid form) or "),
        )
    ),
)


def corrected(key: str, entry: str, words: str) -> str:
    """An entry's name or text, put right."""
    for correction in CORRECTIONS:
        if key.endswith(correction.monster) and entry == correction.entry:
            words = words.replace(correction.wrong, correction.right)
    return words
