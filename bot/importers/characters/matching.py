"""Matching other tools' names with our spells, weapons and features."""

import re
from collections.abc import Iterable
from functools import cache

from rules import content
from rules.characters import Build
from rules.characters.progression import choosable, features_of
from rules.characters.reading import feat_name, subclass_name
from rules.model import ClassLevel
from rules.names import MAX_NAME, fold
from rules.packs import Ruleset, built_in
from rules.terms import Edition

_BRACKETS = re.compile(r" ?\([^()]*\)$")
# Headings, and choices that arrive as numbers. An elf's Keen Senses is a skill, unlike a beast's.
_BOOKKEEPING = re.compile(
    r"(.* )?ability score (increase|improvement)s?|increase (one|two|three) .*|core \w+ traits"
    r"|\w+ subclass|.* options|skilled: .*|age|alignment|creature type|equipment|feat|hit points"
    r"|keen senses|languages|proficiencies|size|skills|skill versatility|speed|spellcasting"
    r"|[\w ,]+ \((cleave|graze|nick|push|sap|slow|topple|vex)\)",
    re.IGNORECASE,
)


def is_bookkeeping(name: str) -> bool:
    return bool(_BOOKKEEPING.fullmatch(name))


def unbracketed(name: str) -> str:
    return _BRACKETS.sub("", name)


def spell_title(name: str, ruleset: Ruleset) -> str:
    """Of the spell that a file means, if a player could choose it."""
    names = (name, unbracketed(name))
    spell = next(filter(None, map(ruleset.find_spell, names)), None)
    return spell.name if spell and not (spell.secret or spell.retired) else ""


def srd_weapon(name: str, edition: Edition = Edition.E2014) -> content.Weapon | None:
    """The weapon that is written `Hand Crossbow`, `crossbow-hand` or `Crossbows, hand`."""
    words = [word.removesuffix("s") for word in re.findall(r"\w+", name.lower())]
    known = _srd_weapons(edition)
    return known.get("".join(words)) or known.get("".join(reversed(words)))


def weapon_key(name: str) -> str:
    """The form in which a weapon is compared with a proficiency."""
    known = srd_weapon(name)
    return fold(known.name if known else name).removesuffix("s")


def feature_key(name: str) -> str:
    """The form in which `Fighting Style: Archery` and `archery` are the same feature."""
    bare = unbracketed(name)[:MAX_NAME]
    return fold(feat_name(bare, built_in())) if bare.isprintable() and fold(bare).isalnum() else ""


def is_option(name: str, base: Ruleset) -> bool:
    """Whether it is a feat, a style or the like that the rules play."""
    return feature_key(name) in map(fold, choosable(base))


def played_features(
    classes: Iterable[ClassLevel], feats: Iterable[str], base: Ruleset
) -> frozenset[str]:
    """The keys of the features whose rolls the rules see to, so that a file's must not count."""
    held = tuple(
        ClassLevel(each.name.lower(), each.level, subclass_name(each.subclass, base))
        if each.subclass.strip()
        else ClassLevel(each.name.lower(), each.level)
        for each in classes
    )
    gained = features_of(Build("", held, usual_options=False), base)
    return frozenset(
        map(feature_key, (*gained, *(name for name in feats if is_option(name, base))))
    )


@cache
def _srd_weapons(edition: Edition) -> dict[str, content.Weapon]:
    return {
        fold(name).removesuffix("s"): weapon for name, weapon in content.weapons(edition).items()
    }
