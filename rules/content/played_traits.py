"""Which traits of a stat block take effect.

The catalogue also holds spells, conditions and class features, and homebrew may call a trait Rage
or Haste while meaning anything by it. So a trait needs a name from this list, and words to match.
"""

from rules.content.prose.headings import feature_name, read_heading
from rules.content.prose.traits import read_burst, read_charge
from rules.content.prose.words import find
from rules.model import DAMAGE_TYPES, Trait

KEEN_SENSES = (
    "keen hearing",
    "keen hearing and sight",
    "keen hearing and smell",
    "keen sight",
    "keen sight and smell",
    "keen smell",
)
IN_THE_ATTACKS = ("angelic weapons", "brute", "heated weapons", "hellish weapons", "magic weapons")

# By the words that their text must have.
PLAYED_TRAITS = {
    "advantage": (
        *KEEN_SENSES,
        "ambusher",
        "assassinate",
        "aversion of fire",
        "blood frenzy",
        "brave",
        "dark devotion",
        "duergar resilience",
        "fey ancestry",
        "gnome cunning",
        "keen senses",
        "magic resistance",
        "pack tactics",
        "reckless",
        "sure-footed",
        "turn resistance",
        "two heads",
        "two-headed",
    ),
    "bonus action": ("aggressive", "cunning action", "nimble escape"),
    "damage": (
        "barbed hide",
        "evasion",
        "fire aura",
        "heated body",
        "martial advantage",
        "monster sneak attack",
        "surprise attack",
    ),
    "dies": ("death burst", "death throes"),
    "frightened": ("fear aura", "steadfast"),
    "hit point": (
        *(f"{kind} absorption" for kind in DAMAGE_TYPES),
        "monster relentless",
        "regeneration",
        "swarm",
        "undead fortitude",
    ),
    "included in the attack|attacks are magical": IN_THE_ATTACKS,
    "moves": ("charge", "pounce", "trampling charge"),
    "opportunity": ("flyby",),
    "poisoned": ("stench",),
    "speed": ("freeze",),
    "succeed": ("legendary resistance",),
    "to its AC": ("parry reaction",),
    r"^[^.]{1,40} is invisible\.": ("invisibility",),
}
_WORDS = {name: words for words, names in PLAYED_TRAITS.items() for name in names}


def is_played(trait: Trait) -> bool:
    words = _WORDS.get(feature_name(trait.name))
    return words is not None and find(words, trait.text) is not None


def is_played_whole(trait: Trait) -> bool:
    """Whether it also has the numbers that its entry looks for, and nothing for the GM."""
    name = feature_name(trait.name)
    if not is_played(trait):
        return False
    if name in PLAYED_TRAITS["moves"]:
        charge = read_charge(trait)
        return charge is not None and not any(p.ruling for p in charge.impact.payloads)
    if name in (*PLAYED_TRAITS["dies"], "fear aura", "stench"):
        return not read_burst(trait).needs_ruling
    if name == "legendary resistance":
        return read_heading(trait.name).resource is not None
    # These have no numbers of their own, so a homebrew one's would be lost.
    takes_no_numbers = _WORDS[name] in ("advantage", "bonus action", "opportunity")
    return not (takes_no_numbers and find(r"\dd\d|\bDC \d|[+-]\d", trait.text))
