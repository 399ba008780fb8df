"""The register of features, and the quick answer to which of them a creature has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import TypeVar

from rules.content.prose.headings import feature_name
from rules.mechanics.hooks import Feature
from rules.model import Creature, Sheet

F = TypeVar("F", bound=type[Feature])

CATALOGUE: dict[str, Feature] = {}
_HOOKS = tuple(name for name, member in vars(Feature).items() if callable(member))
_name = attrgetter("name")


def entry(name: str) -> Callable[[F], F]:
    """Register a Feature under the lower-case name that sheets, effects and scripts use."""

    def register(feature: F) -> F:
        if name in CATALOGUE:
            raise ValueError(f"The catalogue already has an entry called {name!r}")
        feature.name = name
        CATALOGUE[name] = feature()
        return feature

    return register


@dataclass(frozen=True)
class Profile:
    """All that a creature has by name, and the entries that answer each hook."""

    names: frozenset[str]
    hooks: Mapping[str, tuple[Feature, ...]]
    witnesses: bool
    exposes: bool
    spared: bool


def profile(creature: Creature) -> Profile:
    if creature.effects:
        return _profile(creature.sheet.keys, *map(_name, creature.effects))
    return _profile(creature.sheet.keys)


def meaning(name: str) -> Profile:
    """What one entry amounts to, with all that it implies."""
    return _profile(frozenset(), name)


def has(creature: Creature, name: str) -> bool:
    """Whether it has a feature or an effect of that name, or one that implies it."""
    return name in profile(creature).names


def hooked(creature: Creature, hook: str) -> tuple[Feature, ...]:
    """Its entries that override this method of Feature, in order of name."""
    return profile(creature).hooks[hook]


def is_automated(sheet: Sheet, trait: str) -> bool:
    """Whether the bot plays a trait of a stat block, or must leave it to the GM."""
    name = feature_name(trait)
    return name in sheet.features or ("spellcasting" in name and bool(sheet.spellcasting))


@lru_cache(maxsize=4096)
def _profile(features: frozenset[str], *effects: str) -> Profile:
    names: set[str] = set()
    waiting = [*features, *effects]
    while waiting:
        name = waiting.pop()
        if name not in names and name in CATALOGUE:
            waiting += CATALOGUE[name].implies
        names.add(name)
    entries = [CATALOGUE[name] for name in sorted(names) if name in CATALOGUE]
    hooks = {
        hook: tuple(e for e in entries if getattr(type(e), hook) is not getattr(Feature, hook))
        for hook in _HOOKS
    }
    witnesses = any(found for hook, found in hooks.items() if hook.startswith("witness"))
    exposes, spared = any(e.exposes for e in entries), any(e.spared for e in entries)
    return Profile(frozenset(names), hooks, witnesses, exposes, spared)
