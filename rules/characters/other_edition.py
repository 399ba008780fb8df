"""A build's spells that only another edition has. They stay in it, and are on no sheet here."""

from dataclasses import replace

from rules.characters.build import Build
from rules.packs import Ruleset, Spell, built_in
from rules.terms import Edition


def elsewhere(name: str, ruleset: Ruleset) -> Spell | None:
    """The other edition's spell, if this ruleset has none of that name."""
    if ruleset.find_spell(name):
        return None
    others = (built_in(each) for each in Edition if each != ruleset.edition)
    return next(filter(None, (other.find_spell(name) for other in others)), None)


def kept_spell(name: str, ruleset: Ruleset) -> Spell:
    """As `Ruleset.spell`, for a name that a build holds already."""
    other = elsewhere(name, ruleset)
    return ruleset.spells.get(other.key, other) if other else ruleset.spell(name)


def playable(build: Build, ruleset: Ruleset) -> Build:
    """The build without them."""
    absent = {name for name in build.spells if elsewhere(name, ruleset)}
    if not absent:
        return build
    return replace(
        build,
        spells=tuple(name for name in build.spells if name not in absent),
        grants=tuple(grant for grant in build.grants if grant.spell not in absent),
        counters=tuple(counter for counter in build.counters if counter.name not in absent),
    )
