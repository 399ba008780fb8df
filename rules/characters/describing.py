"""A build in words."""

from rules.characters.build import Build
from rules.characters.progression import CLASS_NAMES, choosable, feat_called, subclasses_of
from rules.characters.species import species_called
from rules.names import fold, titled
from rules.packs import Feat, Ruleset


def feat_names(ruleset: Ruleset) -> list[str]:
    """For autocomplete: the feats, styles and options that can be chosen, homebrew first."""
    offered = [e for e in ruleset.offered(Feat).values() if e.key in choosable(ruleset)]
    return [entry.name for entry in sorted(offered, key=lambda e: e.key in ruleset.base.passives)]


def feat_title(name: str, ruleset: Ruleset) -> str:
    """Of a name among a build's feats or a sheet's features."""
    entry = feat_called(name, ruleset)
    return entry.name if entry else titled(name)


def class_line(build: Build) -> str:
    """Such as `Fighter 5 (Champion) / Wizard 6`, with a plus between concurrent classes."""
    return (" + " if build.concurrent else " / ").join(
        f"{held.name.title()} {held.level}" + (held.subclass and f" ({held.subclass.title()})")
        for held in build.classes
    )


def unautomated(build: Build, ruleset: Ruleset) -> list[str]:
    """The species, classes, subclasses and feats that are kept by name only."""
    ruleset = ruleset.with_own(build.own)
    names = [build.species] if build.species and not species_called(build.species, ruleset) else []
    names += [held.name for held in build.classes if held.name not in CLASS_NAMES]
    names += [
        held.subclass
        for held in build.classes
        if held.subclass and fold(held.subclass) not in map(fold, subclasses_of(held.name, ruleset))
    ]
    names += [name for name in build.feats if not feat_called(name, ruleset)]
    return [name.title() for name in names]
