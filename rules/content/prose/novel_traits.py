"""Tries a trait that no SRD monster has with the reader of homebrew, which expects "you"."""

import re
from dataclasses import replace

from rules.content.played_traits import has_bearing, is_automated
from rules.content.prose.homebrew import read_entry
from rules.content.prose.words import find
from rules.model import Sheet, Trait
from rules.packs import Entry, built_in
from rules.packs.checking import parts_of
from rules.packs.own import joined, layer_of
from rules.refusals import Refusal

_OTHERS = r"\b(?:creatures?|targets?|all(?:y|ies)|enem(?:y|ies)|attackers?|foes?|anyone|objects?)\b"
_PRONOUN = r"\b(?:it|its|itself|he|him|his|she|her)\b"
_IRREGULAR = {"is": "are", "isn't": "aren't", "has": "have", "does": "do", "doesn't": "don't"}


def novel_traits(sheet: Sheet) -> list[Trait]:
    """Those worth trying. A limit in a name, or the cost of a reaction, would be lost."""
    return [
        trait
        for trait in sheet.traits
        if not (is_automated(sheet, trait) or find(r"\(| reaction$", trait.name))
        and has_bearing(trait)
        and built_in().find_passive(trait.key) is None
    ]


def with_novel_trait(sheet: Sheet, trait: Trait) -> Sheet:
    """Playing it too, if all of it is read with nothing assumed."""
    if trait.key in sheet.features or not (entries := _read(trait, sheet.name)):
        return sheet
    own = joined(sheet.own, layer_of(entries))
    return replace(sheet, features=(*sheet.features, trait.key), own=own)


def _read(trait: Trait, monster: str) -> list[Entry]:
    if not (text := _addressed(trait.text, monster)):
        return []
    try:
        read = read_entry("feature", trait.name, text, built_in())
    except Refusal:
        return []
    entries, feature = list(read.pack.entries), read.pack.feature.get(trait.key)
    asides = (p.stated.get(f) for e in entries for _, p in parts_of(e) for f in ("ruling", "note"))
    plays = feature and (feature.modifiers or feature.triggers or feature.actions)
    if read.unread or read.assumed or any(asides) or not plays:
        return []
    # Its conditions are lent to a fight, where players could otherwise look them up.
    secret: dict[str, dict[str, object]]
    secret = {"feature": {"text": ""}, "condition": {"secret": True}}
    return [entry.model_copy(update=secret[entry.kind]) for entry in entries]


def _addressed(text: str, monster: str) -> str:
    """As said to the monster. It is empty if an "it" could be someone else."""
    names = "|".join(map(re.escape, re.findall(r"[\w'-]+", monster)))
    user = rf"\bthe(?: (?:{names}))+\b"
    if not names or not find(user, text) or (find(_OTHERS, text) and find(_PRONOUN, text)):
        return ""
    for pattern, words in (
        (rf"{user}'s|\b(?:its|his|her)\b", "your"),
        (r"\bitself\b", "yourself"),
        (rf"{user}|\b(?:it|he|she|him)\b", "you"),
    ):
        text = re.sub(pattern, words, text, flags=re.IGNORECASE)
    text = re.sub(r"(?<=\byou )[\w']+", lambda verb: _agreeing(verb[0]), text)
    return re.sub(r"(?:^|(?<=\. ))y", "Y", text)


def _agreeing(verb: str) -> str:
    return _IRREGULAR.get(verb) or re.sub(r"(?<=ss|sh|ch)es$|(?<=\w\w[^s])s$", "", verb)
