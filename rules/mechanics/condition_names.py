"""What a condition is called: as a GM types it, and as the table reads it."""

import re
from contextlib import suppress

from rules.mechanics.catalogue import Holder, entry, ids_in
from rules.mechanics.status import SRD_CONDITIONS
from rules.model import CONDITIONS
from rules.names import clean, fold, pick
from rules.packs import Condition, Ruleset
from rules.refusals import Unknown

PLAIN = (*SRD_CONDITIONS, "hidden", "surrendered")

_ONLY_A_LABEL = " (label)"
_MERE_WORDS = ("cursed", "diseased", "marked")  # entries that do nothing by themselves
_COMMON = ("blessed", "baned", "hasted", "slowed", "asleep", "confused", "outlined", "dodging")
_STATES = frozenset({*PLAIN, "stable"}) - {*CONDITIONS}
_MOST_IN_MENU = 25
_ADJECTIVES = frozenset(
    {
        *PLAIN,
        "asleep",
        "drowsy",
        "lethargic",
        "starlit",
        "ethereal",
        "stable",
        "knocked out",
        "knocked out cold",
        "merged with shadows",
        "off balance",
        "opened up",
        "unwary",
        "sluggish",
        "turning to stone",
        *("among the trees", "awestruck", "blinked out", "crowned with light", "drenched in acid"),
        *("frostbitten", "gaseous", "hamstrung", "helpless", "immobile", "invulnerable", "lit"),
        *("made vulnerable", "never unwary", "out of the shadows", "prayed for", "rapt", "sped up"),
        *("proof against poison", "spirited away", "sunlit", "sure of foot", "susceptible"),
        *("unsteady", "vigilant", "wide open", "wind-borne", "wrapped in twilight", "zealous"),
    }
) - {"exhaustion"}
#: What is said as one begins and as it ends, where neither "is" nor "gains" will do.
_SAID = {
    "torchlit": ("holds a lit torch", "no longer has a lit torch"),
    "cannot heal": ("cannot heal", "can heal again"),
    "sees invisible": ("sees the invisible", "no longer sees the invisible"),
    "no reactions": ("can take no reactions", "can react again"),
    "no opportunity attacks": ("can make no opportunity attacks", "can make opportunity attacks"),
    "one action": ("is held to one action", "is no longer held to one action"),
}
#: A title that follows "is": Warded, Marked for Death, On Fire. Not Speed, Blessing or Sacred Vow.
_A_STATE = re.compile(
    r"(?:on|in|under|off)\b.*"
    r"|(?!(?:blessing|lightning|cunning|\w*eed|\w{0,3}ing|omen)\b)"
    r"[\w-]*(?:ed|ing|[kz]en|less|ous|ble|bound|struck|sick|drunk|stuck|asleep|ablaze|aflame)"
    r"(?: (?:by|for|in|to|with|from|out|down|up)\b.*)?(?: \(\d+\))?",
    re.IGNORECASE,
)


def choices(ruleset: Ruleset, secrets: bool = True) -> dict[str, str]:
    """Each key that a GM can give, by its name: the plain ones, the campaign's, and the rest."""
    every = (each for each in ruleset.campaign.passives.values() if isinstance(each, Condition))
    offered = [each for each in every if not (each.internal or each.retired)]
    offered = [each for each in offered if secrets or not each.secret]
    own = [each for each in offered if each.key not in ruleset.base.passives]
    # Those with words of their own come before labels, and the parts of other entries.
    own.sort(key=lambda each: (not each.text, each.key))
    rest = sorted(each.key for each in offered if each.key in ruleset.base.passives)
    return (
        {name: name for name in PLAIN}
        | {each.name: each.key for each in own}
        | {name: name for name in (*_COMMON, *rest) if name in rest}
    )


def menu(ruleset: Ruleset) -> list[str]:
    """As many as a menu holds. A comma would be read as a list."""
    return [name for name in choices(ruleset) if "," not in name][:_MOST_IN_MENU]


def read_condition(typed: str, ruleset: Ruleset) -> str:
    """A condition's key or, after the word "label", one of the GM's own, which is only shown."""
    word, _, label = typed.strip().partition(" ")
    if fold(word) == "label":
        name = clean(label, "label").lower()
        taken = name in ids_in(ruleset) and not _is_mere_word(ruleset, name)
        return name + _ONLY_A_LABEL * taken
    known, called = choices(ruleset), ruleset.find_passive(typed)
    if called and called.key in known.values():
        return called.key
    with suppress(Unknown):  # so that "pro" is prone, whatever else there is
        return pick(typed, {name: name for name in PLAIN} | {"paralysed": "paralyzed"}, "condition")
    try:
        return pick(typed, known, "condition")
    except Unknown as unknown:
        raise Unknown(f'{unknown} For one of your own, put "label" before it.') from None


def shown_as(holder: Holder, name: str) -> str:
    """Homebrew goes by its title. The rest, and a label, by the name that it is stored under."""
    ruleset = holder.ruleset
    if _is_homebrew(ruleset, name):
        return _unnumbered(ruleset, entry(holder, name).label)
    word = name.removesuffix(_ONLY_A_LABEL)
    return word if _is_homebrew(ruleset, word) and _is_mere_word(ruleset, word) else name


def gained(holder: Holder, who: str, name: str) -> str:
    if name in _SAID:
        return f"{who} {_SAID[name][0]}."
    called, state = _worded(holder, name)
    return f"{who} is {state}." if state else f"{who} gains {called}."


def lost(holder: Holder, who: str, name: str) -> str:
    if name in _SAID:
        return f"{who} {_SAID[name][1]}."
    called, state = _worded(holder, name)
    return f"{who} is no longer {state}." if state else f"{who} loses {called}."


def _worded(holder: Holder, name: str) -> tuple[str, str]:
    """Its name, and what follows "is", if anything can."""
    ruleset, called = holder.ruleset, shown_as(holder, name)
    if not _is_homebrew(ruleset, name) or _is_mere_word(ruleset, name):
        return called, called * (called in _ADJECTIVES or called.endswith(("ed", "ing")))
    if called in _ADJECTIVES or _A_STATE.fullmatch(called):
        return called, called
    # A spell's condition may be a curse, which no one gains.
    return called, f"under {called}" * bool(ruleset.find_spell(called))


def _unnumbered(ruleset: Ruleset, title: str) -> str:
    """Burning (2) is what the GM called Burning. It must never pass for a state such as hidden."""
    numbered = re.fullmatch(r"(.+) \(\d+\)", title)
    namesake = ruleset.find_passive(numbered[1]) if numbered else None
    if not (numbered and namesake) or namesake.internal or namesake.key in _STATES:
        return title
    return namesake.key if namesake.key in CONDITIONS else numbered[1]


def _is_homebrew(ruleset: Ruleset, name: str) -> bool:
    ours = ruleset.base
    known = name in ruleset.passives or name in ruleset.performers
    return known and not (name in ours.passives or name in ours.performers)


def _is_mere_word(ruleset: Ruleset, name: str) -> bool:
    """It is an entry, but has no more to it than a label has."""
    found = ruleset.passives.get(name)
    if not isinstance(found, Condition):
        return False
    if name in ruleset.base.passives:
        return name in _MERE_WORDS and found is ruleset.base.passives[name]
    return not any(found.stated[field] for field in found.stated.keys() - {"secret", "retired"})
