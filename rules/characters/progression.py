"""Which of a ruleset's entries a character has: by its classes and level, and by choice."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache

from rules.characters.build import Build
from rules.characters.own import own_features
from rules.characters.species import traits_of
from rules.content import ClassRecord, class_record
from rules.model import KNOWS, UNPLAYED, Ability, ClassLevel
from rules.names import fold
from rules.packs import Feat, Item, Passive, Ruleset
from rules.packs.benefits import Benefit, Milestone, milestone
from rules.packs.entries import SPECIES
from rules.terms import Edition

ARTIFICER = "artificer"
CLASS_NAMES = (
    *(ARTIFICER, "barbarian", "bard", "cleric", "druid", "fighter", "monk"),
    *("paladin", "ranger", "rogue", "sorcerer", "warlock", "wizard"),
)
_TITLES = re.compile(
    r"^((path|college|circle|way|oath|school|warrior) of )?(the )?"
    r"| (domain|bloodline|archetype|patron|sorcery)$"
)


def bare_subclass(name: str) -> str:
    """`life`, of `life domain`."""
    return _TITLES.sub("", name)


@lru_cache(maxsize=512)
def choosable(ruleset: Ruleset) -> Mapping[str, Feat]:
    """The feats, styles and options, by key. Homebrew that no class or species has is a feat."""
    feats = [entry for entry in ruleset.passives.values() if isinstance(entry, Feat)]
    taken = {*ruleset.base.passives, *(name for entry in feats for name in entry.traits)}
    free = (e for e in feats if e.chosen or not (e.gained or e.key in taken))
    return {entry.key: entry for entry in free if entry.chosen != SPECIES}


def subclasses_of(class_name: str, ruleset: Ruleset, *, offered: bool = False) -> list[str]:
    """Those that gain some entry or, if `offered`, one that is neither retired nor secret."""
    rungs = _ladders(ruleset).get(class_name, ())
    stages = (stage for stage, e in rungs if not (offered and (e.retired or e.secret)))
    return list(dict.fromkeys(stage.subclass for stage in stages if stage.subclass))


def subclasses_open_to(held: ClassLevel, ruleset: Ruleset) -> list[str]:
    """Those that would have given it something by now."""
    rungs = _ladders(ruleset).get(held.name, ())
    due = (s.subclass for s, e in rungs if s.level <= held.level and not (e.retired or e.secret))
    return list(dict.fromkeys(filter(None, due)))


def features_of(build: Build, ruleset: Ruleset) -> tuple[str, ...]:
    gained = [entry.key for entry in (*traits_of(build.species, ruleset), *_gained(build, ruleset))]
    if build.usual_options:
        options = (o for name in unchosen(build, ruleset) for o in _options_of(name, ruleset))
        gained += [option.key for option in options if _is_usual(option, build)]
    for name in build.feats:
        if entry := feat_called(name, ruleset):
            gained.append(entry.key)
        elif not _means_something(name, ruleset):
            gained.append(name)
    gained += own_features(build, ruleset)
    return tuple(dict.fromkeys(gained))


def _is_usual(option: Feat, build: Build) -> bool:
    due = any(_is_at(_stage(text), held) for text in option.usual_at for held in build.classes)
    return (option.usual or due) and not option.retired


def gained_by(held: ClassLevel, ruleset: Ruleset) -> Iterator[Feat]:
    return (entry for stage, entry in _ladders(ruleset).get(held.name, ()) if _is_at(stage, held))


def benefits_of(
    features: Iterable[str], classes: Iterable[ClassLevel], level: int, ruleset: Ruleset
) -> Iterator[Benefit]:
    """Those whose level has come."""
    held = (*classes, ClassLevel("", level))
    for entry in map(ruleset.passives.get, features):
        for benefit in entry.sheet if isinstance(entry, Feat | Item) else ():
            if benefit.at is None or any(_is_at(_stage(benefit.at), each) for each in held):
                yield benefit


def feat_called(name: str, ruleset: Ruleset) -> Passive | None:
    """The entry that a character gains by listing this name among its feats."""
    entry = _choices(ruleset).get(fold(name)) or ruleset.find_passive(name)
    if isinstance(entry, Feat) and entry.chosen == SPECIES:
        return None
    return None if entry is None or entry.kind == "condition" or entry.internal else entry


@lru_cache(maxsize=512)
def _choices(ruleset: Ruleset) -> Mapping[str, Feat]:
    """Among feats, Parry is the manoeuvre, whatever else has that name."""
    entries = choosable(ruleset).values()
    aliases = {fold(alias): entry for entry in entries for alias in entry.aliases}
    return aliases | {fold(name): entry for entry in entries for name in (entry.name, entry.key)}


def attacks_of(build: Build, ruleset: Ruleset) -> int:
    """Extra Attack does not stack, however the classes are combined."""
    benefits = benefits_of(features_of(build, ruleset), build.classes, build.level, ruleset)
    return max((benefit.attacks for benefit in benefits), default=1)


def _means_something(name: str, ruleset: Ruleset) -> bool:
    """Whether the engine would take it for a condition, a trait, or a spell known or at work."""
    is_prefixed = name.startswith((KNOWS, UNPLAYED))
    return is_prefixed or name in ruleset.passives or name in ruleset.performers


def unchosen(build: Build, ruleset: Ruleset) -> list[str]:
    """Its features that are a set of options, of which it names none that we know."""
    named = {fold(e.key if (e := feat_called(name, ruleset)) else name) for name in build.feats}
    return [
        feature.key
        for feature in _gained(build, ruleset)
        if (options := [option.key for option in _options_of(feature.key, ruleset)])
        and named.isdisjoint(map(fold, (*options, *feature.other_options)))
    ]


def ability_increases(build: Build) -> int:
    levels = [level for held in build.classes for level in _increase_levels(held)]
    return len(set(levels) if build.concurrent else levels)


@cache
def record_of(class_name: str, edition: Edition = Edition.E2014) -> ClassRecord:
    """A class's record. One from outside the SRD borrows a cleric's Hit Die and training."""
    borrowed = replace(class_record("cleric", edition), name=class_name)
    if class_name == ARTIFICER:
        saves, needs = (Ability.CON, Ability.INT), ((Ability.INT,),)
        return replace(borrowed, saves=saves, prerequisites=needs, casting_ability=Ability.INT)
    if class_name in CLASS_NAMES:
        return class_record(class_name, edition)
    return replace(borrowed, saves=(), prerequisites=(), casting_ability=None)


@lru_cache(maxsize=512)
def _ladders(ruleset: Ruleset) -> Mapping[str, list[tuple[Milestone, Feat]]]:
    """Whatever each class gains: its own before its subclasses', and by level."""
    feats = (entry for entry in ruleset.passives.values() if isinstance(entry, Feat))
    rungs = [(_stage(text), entry) for entry in feats for text in entry.gained]
    # A retired entry stays with whoever chose it, as one does a subclass.
    rungs = [(stage, entry) for stage, entry in rungs if stage.subclass or not entry.retired]
    soonest = ruleset.policies.subclass_level
    rungs = [(s._replace(level=max(s.level, soonest)) if s.subclass else s, e) for s, e in rungs]
    ladders: dict[str, list[tuple[Milestone, Feat]]] = {}
    for stage, entry in sorted(rungs, key=lambda rung: (bool(rung[0].subclass), rung[0].level)):
        ladders.setdefault(stage.class_name, []).append((stage, entry))
    return ladders


def _stage(text: str) -> Milestone:
    stage = milestone(text)
    return stage._replace(subclass=bare_subclass(stage.subclass))


def _is_at(stage: Milestone, held: ClassLevel) -> bool:
    if stage.class_name != held.name or stage.level > held.level:
        return False
    return not stage.subclass or fold(stage.subclass) == fold(held.subclass)


def _gained(build: Build, ruleset: Ruleset) -> Iterable[Feat]:
    held = (*build.classes, ClassLevel("", build.level))
    return {entry.key: entry for each in held for entry in gained_by(each, ruleset)}.values()


@lru_cache(maxsize=512)
def _options(ruleset: Ruleset) -> Mapping[str | None, list[Feat]]:
    """By the feature whose options they are."""
    options: dict[str | None, list[Feat]] = {}
    for entry in choosable(ruleset).values():
        options.setdefault(entry.chosen, []).append(entry)
    return options


def _options_of(feature: str, ruleset: Ruleset) -> Iterable[Feat]:
    return _options(ruleset).get(feature, ())


def _increase_levels(held: ClassLevel) -> list[int]:
    reached = record_of(held.name).levels[: held.level]
    return [level for level, record in enumerate(reached, 1) if record.ability_increase]
