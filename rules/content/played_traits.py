"""Which traits of a stat block take effect, and the entries of its own that play them.

A ruleset also holds spells, conditions and class features, and homebrew may call a trait Rage or
Haste while meaning anything by it. So a trait needs a name that is known here, and words to match.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.content.prose.headings import read_heading
from rules.content.prose.trait_wordings import read_wording
from rules.content.prose.traits import READERS, Fields
from rules.content.prose.words import find
from rules.model import Action, Sheet, Trait
from rules.packs import BadPack, Entry, built_in, pack_from
from rules.packs.checking import parts_of
from rules.packs.own import entries_in, layer_of

#: Those that have no numbers, and so are built in, by the words that their text must have.
PLAYED_TRAITS = {
    "advantage": (
        "ambusher", "assassinate", "aversion of fire", "blood frenzy", "brave", "dark devotion",
        "duergar resilience", "fey ancestry", "gnome cunning", "keen hearing",
        "keen hearing and sight", "keen hearing and smell", "keen senses", "keen sight",
        "keen sight and smell", "keen smell", "light sensitivity", "magic resistance",
        "monster grappler", "pack tactics", "reckless", "sunlight sensitivity", "sunlight weakness",
        "sure-footed", "turn defiance", "turn resistance", "two heads", "two-headed",
    ),
    "bonus action": ("aggressive", "cunning action", "nimble escape", "shadow stealth"),
    "bonus action.*ethereal plane": ("ethereal jaunt",),
    "damage": ("evasion",),
    "darkness": ("devil's sight",),
    "frightened": ("steadfast",),
    "hit point": ("swarm", "undead fortitude"),
    "included in the attack|attacks are magical": (
        "angelic weapons", "brute", "heated weapons", "hellish weapons", "magic weapons",
    ),
    "immune to any spell or effect that would alter its form|can't "
    "shape-shift": ("immutable form",),
    "ignores movement restrictions caused by web": ("web walker",),
    "needn't spend extra movement": ("abduct",),
    "magic missile": ("reflective carapace",),
    "opportunity": ("flyby",),
    r"sheds bright light in a \d": ("illumination", "variable illumination"),
    "speed": ("freeze",),
    "spells of 6th level or lower": ("limited magic immunity",),
    r"^[^.]{1,40} (?:is invisible|has the invisible condition)\.": ("invisibility",),
}  # fmt: skip
_WORDS = {name: words for words, names in PLAYED_TRAITS.items() for name in names}
_WORDS |= {name: words for name, (words, _) in READERS.items()}

# Model-labelled: these change no roll, move or choice in a fight on open ground.
_NO_BEARING = frozenset({
    "amorphous", "amphibious", "beast of burden", "confer fire resistance", "divine awareness",
    "elemental demise", "ephemeral", "faultless tracker", "hellish rejuvenation", "hold breath",
    "inscrutable", "iron scent", "labyrinthine recall", "limited amphibiousness",
    "limited telepathy", "mimicry", "night hag items", "probing telepathy", "rejuvenation",
    "sense magic", "shark telepathy", "shielded mind", "siege monster",
    "speak with beasts and plants", "telepathic bond", "treasure sense", "tunneler", "wakeful",
    "water breathing",
    # SRD 5.2's.
    "celestial restoration", "compression", "coven magic", "demonic restoration",
    "diabolical restoration", "draconic origin", "eldritch restoration", "elemental restoration",
    "exalted restoration", "fiendish restoration", "hellish restoration", "incubus form", "jumper",
    "soul bag", "spirit jar", "succubus form", "training", "troll spawn", "undead restoration",
    "vampiric connection", "wishes",
})  # fmt: skip


def is_played(trait: Trait, actions: Sequence[Action] = ()) -> bool:
    words = _WORDS.get(trait.key)
    return bool(words and find(words, trait.text)) or _worded(trait, actions) is not None


def _worded(trait: Trait, actions: Sequence[Action]) -> Fields | None:
    """A sheet's own layer only adds, so it cannot have an entry with a built-in one's name."""
    fields = read_wording(trait, actions)
    return fields if fields and built_in().find_passive(trait.key) is None else None


def is_automated(sheet: Sheet, trait: Trait) -> bool:
    return trait.key in sheet.features or ("spellcasting" in trait.key and bool(sheet.spellcasting))


def has_bearing(trait: Trait) -> bool:
    """On a fight. Homebrew may put teeth into a harmless name."""
    teeth = r"\d\)? \w+ damage|saving throw|attack roll"
    return trait.key not in _NO_BEARING or find(teeth, trait.text) is not None


def is_played_whole(trait: Trait, sheet: Sheet) -> bool:
    """Whether it also has the numbers that its entry needs, and stops no round."""
    if own := next((each for each in entries_in(sheet.own) if each.key == trait.key), None):
        uncounted = trait.key == "legendary resistance" and not read_heading(trait.name).resource
        return not (uncounted or any(part.stated.get("ruling") for _, part in parts_of(own)))
    # These have no numbers of their own, so a homebrew one's would be lost.
    takes_no_numbers = _WORDS.get(trait.key) in ("advantage", "bonus action", "opportunity")
    return is_played(trait) and not (takes_no_numbers and find(r"\dd\d|\bDC \d|[+-]\d", trait.text))


def with_traits_read(sheet: Sheet) -> Sheet:
    """With an entry of its own for each feature that needs one. One past a limit is the GM's."""
    own = (t for t in reversed(sheet.traits) if t.key in READERS or _worded(t, sheet.actions))
    traits = {trait.key: trait for trait in own}
    wanted = [traits[name] for name in sheet.features if name in traits]
    entries = {each.key: each for trait in wanted for each in _read(trait, sheet.actions)}
    features = tuple(name for name in sheet.features if name in entries or name not in traits)
    return replace(sheet, features=features, own=layer_of(entries.values()))


def _read(trait: Trait, actions: Sequence[Action]) -> Iterator[Entry]:
    fields = _worded(trait, actions) or READERS[trait.key][1](trait, actions)
    fields |= {"title": trait.name.partition("(")[0]}
    try:
        yield from pack_from({"feature": {trait.key: fields}}).entries
    except BadPack:
        return
