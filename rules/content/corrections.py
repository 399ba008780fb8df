"""Where the monsters' records are wrong, or say less than a fight needs."""

from collections.abc import Iterable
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


# SRD 5.2. Its records were compared with Open5e's, which are the source of most of these.

REVISED_TINY_II = frozenset(
    {"Bat", "Frog", "Lizard", "Piranha", "Rat", "Scorpion", "Seahorse", "Spider"}
)
# The records keep only the second size of "Medium or Small", as they do for every humanoid.
MEDIUM_OR_SMALL = frozenset({
    "Mummy", "Mummy Lord", "Vampire", "Vampire Spawn", "Werebear", "Wereboar", "Wererat",
    "Weretiger", "Werewolf", "Wraith",
})  # fmt: skip
# The records leave out that their darkvision is "unimpeded by magical Darkness".
DEVILS_SIGHTED = frozenset({
    "Barbed Devil", "Bearded Devil", "Bone Devil", "Chain Devil", "Horned Devil", "Imp", "Lemure",
})  # fmt: skip
# The others that lack a count have three a day.
LEGENDARY_RESISTANCES = dict.fromkeys(
    (
        *("Kraken", "Lich"),
        *(f"Ancient {colour} Dragon" for colour in ("Black", "Blue", "Green", "Red", "White")),
        *(f"Ancient {metal} Dragon" for metal in ("Brass", "Bronze", "Copper", "Gold", "Silver")),
    ),
    "4/Day, or 5/Day in Lair",
)
# The book leaves this choice to the GM.
DRACONIC_ORIGINS = {"Half-Dragon": "Fire"} | {
    f"Half-Dragon ({kind})": kind for kind in ("Acid", "Cold", "Lightning", "Poison")
}
REVISED_FIELDS: dict[str, dict[str, object]] = {
    # A swarm's record has the size of its members.
    "Swarm of Bats": {"size": "Large"},
    **{
        f"Swarm of {kind}": {"size": "Medium"}
        for kind in ("Crawling Claws", "Insects", "Piranhas", "Rats", "Ravens", "Venomous Snakes")
    },
    # These have the speed of their animal form.
    **{f"Were{kind}": {"speed": {"walk": 30}} for kind in ("bear", "boar", "tiger", "wolf")},
}
REVISED_CORRECTIONS = (
    Correction("Guardian Naga", "Spellcasting", "True Seeing Guards", "True Seeing"),
    Correction("Cloaker", "Phantasms", "Phantasms", "Phantasms (Recharges after a Short Rest)"),
    Correction("Rhinoceros", "Gore", "If target", "If the target"),
    *(
        Correction(monster, entry, wrong, right)
        for monster, entry in (("Young Blue Dragon", "Rend"), ("Goblin Boss", "Scimitar"))
        for wrong, right in (("Roll: Hit:", "Roll:"), (" ft. ", " ft. Hit: "))
    ),
    *(
        Correction("", entry, "footwide", "foot-wide")
        for entry in ("Acid Breath", "Fire Breath", "Lightning Breath")
    ),
    # The records leave out which forms can use an entry.
    *(
        Correction(monster, entry, entry, f"{entry} ({forms} Form Only)")
        for monster, forms, entries in (
            ("Mimic", "Object", ("Adhesive",)),
            ("Werebear", "Bear or Hybrid", ("Bite", "Rend")),
            ("Werebear", "Humanoid or Hybrid", ("Handaxe",)),
            ("Wereboar", "Boar or Hybrid", ("Gore", "Tusk")),
            ("Wereboar", "Humanoid or Hybrid", ("Javelin",)),
            ("Wererat", "Rat or Hybrid", ("Bite",)),
            ("Weretiger", "Tiger or Hybrid", ("Bite", "Prowl")),
            ("Weretiger", "Humanoid or Hybrid", ("Longbow",)),
            ("Werewolf", "Wolf or Hybrid", ("Bite",)),
            ("Werewolf", "Humanoid or Hybrid", ("Longbow",)),
            ("Vampire", "Bat or Vampire", ("Bite",)),
            ("Vampire", "Vampire", ("Grave Strike", "Multiattack")),
        )
        for entry in entries
    ),
)

#: SRD 5.2's names for monsters of 5.1.
RENAMED = {
    "Acolyte": "Priest Acolyte",
    "Androsphinx": "Sphinx of Valor",
    "Azer": "Azer Sentinel",
    "Bugbear": "Bugbear Warrior",
    "Centaur": "Centaur Trooper",
    "Cult Fanatic": "Cultist Fanatic",
    "Flying Sword": "Animated Flying Sword",
    "Giant Poisonous Snake": "Giant Venomous Snake",
    "Giant Sea Horse": "Giant Seahorse",
    "Gnoll": "Gnoll Warrior",
    "Goblin": "Goblin Warrior",
    "Gynosphinx": "Sphinx of Lore",
    "Half-Red Dragon Veteran": "Half-Dragon",
    "Hobgoblin": "Hobgoblin Warrior",
    "Kobold": "Kobold Warrior",
    "Merfolk": "Merfolk Skirmisher",
    "Minotaur": "Minotaur of Baphomet",
    "Poisonous Snake": "Venomous Snake",
    "Quipper": "Piranha",
    "Rug of Smothering": "Animated Rug of Smothering",
    "Sahuagin": "Sahuagin Warrior",
    "Sea Horse": "Seahorse",
    "Shrieker": "Shrieker Fungus",
    "Succubus/Incubus": "Succubus",
    "Swarm of Poisonous Snakes": "Swarm of Venomous Snakes",
    "Swarm of Quippers": "Swarm of Piranhas",
    "Thug": "Tough",
    "Tribal Warrior": "Warrior Infantry",
    "Veteran": "Warrior Veteran",
}


def corrected(
    key: str, entry: str, words: str, corrections: Iterable[Correction] = CORRECTIONS
) -> str:
    """An entry's name or text, put right."""
    for correction in corrections:
        # One that adds to an entry's name leaves that name alone in its text.
        named = correction.wrong != entry or words.partition(" (")[0] == entry
        if key.endswith(correction.monster) and entry == correction.entry and named:
            words = words.replace(correction.wrong, correction.right)
    return words
