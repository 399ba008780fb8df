"""A build in words."""

from rules.characters.build import Build
from rules.characters.progression import CHOOSABLE, CLASS_NAMES, SUBCLASSES

FEAT_NAMES = tuple(sorted(name.title() for name in CHOOSABLE))


def class_line(build: Build) -> str:
    """Such as `Fighter 5 (Champion) / Wizard 6`, with a plus between concurrent classes."""
    return (" + " if build.concurrent else " / ").join(
        f"{held.name.title()} {held.level}" + (held.subclass and f" ({held.subclass.title()})")
        for held in build.classes
    )


def unautomated(build: Build) -> list[str]:
    """The classes, subclasses and feats that are kept by name only."""
    names = [held.name for held in build.classes if held.name not in CLASS_NAMES]
    names += [
        held.subclass
        for held in build.classes
        if held.subclass and held.subclass not in SUBCLASSES.get(held.name, ())
    ]
    names += [name for name in build.feats if name not in CHOOSABLE]
    return [name.title() for name in names]
