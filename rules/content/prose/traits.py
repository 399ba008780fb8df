"""The numbers and actions that traits hold."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.content.prose.actions import read_action
from rules.content.prose.headings import feature_name
from rules.content.prose.reading import Reading
from rules.content.prose.scanner import scan
from rules.content.prose.words import FEET, find, sentences
from rules.model import Action, Sheet, Source, Trait

_CHARGE = (
    rf"at least {FEET} straight toward an? \w+ and then hits it with (?:an?|its) ([\w ]{{1,30}}?)"
    r"(?: attack)? on the same turn, "
)
_FOLLOW_UP = (
    r" ?if the target is prone, [\w' -]{1,40} can make (?:one|another) (?:attack with its )?"
    r"([\w ]{1,30}?)(?: attack)? against it as a bonus action\.?"
)


@dataclass(frozen=True)
class Charge:
    feet: int
    weapon: str  # lower case
    impact: Action  # whose payloads land with the hit
    follow_up: str  # the attack that it makes on a prone target, as a bonus action


def trait_named(sheet: Sheet, name: str) -> Trait:
    """The trait behind a feature. A character with the same feature has no text for it."""
    return next(
        (trait for trait in sheet.traits if feature_name(trait.name) == name), Trait(name, "")
    )


@lru_cache(maxsize=256)
def read_charge(trait: Trait) -> Charge | None:
    run = find(_CHARGE, trait.text)
    if run is None:
        return None
    rest = trait.text[run.end() :]
    follow_up = find(_FOLLOW_UP, rest)
    if follow_up:
        rest = rest.replace(follow_up[0], "")
    name = trait.name.partition(" (")[0]
    impact = scan(Reading(Action(name, Source.FEATURE, text=trait.text)), sentences(rest))
    then = follow_up[1].lower() if follow_up else ""
    return Charge(int(run[1]), run[2].lower(), impact.finished(), then)


@lru_cache(maxsize=256)
def read_burst(trait: Trait) -> Action:
    """A death burst or an aura, as the action that it would be if it were used at will."""
    text = re.sub(
        r"^When [^.]{1,40} dies, |that starts its turn |, unless [^.]{1,40} is incapacitated",
        "",
        trait.text,
    )
    return read_action(trait.name, text)
