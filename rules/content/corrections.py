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
    Correction("bulette", "Deadly Leap", "on its ft.", "on its feet"),
    # It meets its prey as an object, so the trait's numbers are put where they are used.
    Correction(
        "mimic",
        "Pseudopod",
        "If the mimic is in object form, the target is subjected to its Adhesive trait.",
        "If the target is Huge or smaller, it is grappled (escape DC 13), and ability checks made "
        "to escape have disadvantage.",
    ),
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

# Each form has all the legendary actions, even those that use an attack which it lacks.
NOT_IN_THIS_FORM = frozenset(
    {
        ("vampire-bat", "Unarmed Strike"),
        ("vampire-mist", "Unarmed Strike"),
        ("vampire-mist", "Bite (Costs 2 Actions)"),
    }
)


def corrected(key: str, entry: str, words: str) -> str:
    """An entry's name or text, put right."""
    for correction in CORRECTIONS:
        if key.endswith(correction.monster) and entry == correction.entry:
            words = words.replace(correction.wrong, correction.right)
    return words
