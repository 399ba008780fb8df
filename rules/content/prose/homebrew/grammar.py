"""What a phrase is, and the words for people that phrases share."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from rules.content.prose.homebrew.draft import Draft, Person
from rules.content.prose.words import CREATURE_TYPES
from rules.packs.values import ABILITIES

Said = re.Match[str]
Meaning = Callable[[Draft, Said], None]  # it raises Misfit where it makes no sense

ABILITY = f"(?:{'|'.join(ABILITIES)})"
TYPE = f"(?:{'|'.join(CREATURE_TYPES)}|monstrositie)"
AND = r"(?:,? and/or |,? and |,? or |, |/)"
_BEING = rf"(?:target|creature|victim|subject|ally|enemy|foe|{TYPE})"
_BEARER = r"(?:the|its) (?:wearer|wielder|bearer|user|caster)"
_ATTACKER = r"the (?:attacker|attacking creature|triggering creature)"
IT = (
    rf"(?:(?:the|that|this|an?|each|any) (?:(?:affected|chosen|warded|unwilling|target(?:ed)?) )?"
    rf"{_BEING}"
    r"|(?:the |those |affected )?(?:targets|creatures)|each of (?:those|these) creatures|target|it"
    r"|they|them)"
)
ANYONE = rf"(?:you|yourself|{_BEARER}|{_ATTACKER}|{IT})"
#: A phrase that has one of these sets the subject.
WHO = rf"(?P<who>{ANYONE})"
WHOSE = rf"(?P<who>your|its|their|{ANYONE}'s?)"
THEIR = r"(?:your|its|their|his or her|the (?:target|creature)'s)"
HAS = r"(?:(?:has|have|gains?|gets?|receives?|takes?|suffers?|grants?(?: you)?|gives you|with) )?"
_GEAR = (
    r"(?:armor|mail|shield|ring|amulet|cloak|robe|boots|gloves|bracers|belt|helm|hat|mask|wand|rod"
    r"|staff"
    r"|sword|weapon|potion|stone|slippers|necklace|pendant|circlet|crown)"
)
THING = (
    r"(?:it|them|(?:this|these) (?:(?!(?:in|on|at|with|while|you)\b)[a-z-]{3,20},? "
    rf"){{1,4}}{_GEAR}"
    r"|(?:this|these|the) (?:magic(?:al)? )?(?!target|creature|spell|attack)[a-z-]{3,20})"
)


class Role(IntEnum):
    LINK = auto()  # it joins, or names a subject
    AIM = auto()
    DEED = auto()
    LIMIT = auto()  # on how long, how often or whether
    ACTION = auto()
    TRIGGER = auto()
    USES = auto()
    GAP = auto()  # words that are not read


@dataclass(frozen=True)
class Phrase:
    words: str
    meaning: Meaning
    role: Role

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Compiling them all takes most of a second, which starting the bot need not."""
        return re.compile(rf"(?:{self.words})(?:(?<![\w'])|(?![\w']))")


class Step(NamedTuple):
    phrase: Phrase
    said: Said


class Phrasebook:
    def __init__(self, role: Role) -> None:
        self.role = role
        self.phrases: list[Phrase] = []

    def __call__(self, pattern: str, role: Role | None = None) -> Callable[[Meaning], Meaning]:
        """The longest phrase that fits is tried first, and of equals the first defined."""

        def register(meaning: Meaning) -> Meaning:
            self.phrases.append(Phrase(pattern, meaning, role or self.role))
            return meaning

        return register


def several(item: str) -> str:
    """One, or a list."""
    return rf"{item}(?:{AND}{item}){{0,12}}"


def person(words: str) -> Person:
    if re.match(rf"you|{_BEARER}", words):
        return Person.YOU
    return Person.ATTACKER if re.match(_ATTACKER, words) else Person.IT
