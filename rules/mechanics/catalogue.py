"""A ruleset's entries as Features, and the quick answer to which of them a creature has."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Protocol, TypeVar

from rules.content.played_traits import has_bearing, is_automated
from rules.mechanics import belongings
from rules.mechanics.hooks import HOOKS, Feature
from rules.model import KNOWS, UNPLAYED, Creature, Trait
from rules.packs import Ruleset
from rules.packs.own import entries_in

F = TypeVar("F", bound=type[Feature])
Compiler = Callable[[Ruleset, str], Feature]

SCRIPTS: dict[str, type[Feature]] = {}
_compilers: list[Compiler] = []
_UNABLE = frozenset({"dead", "incapacitated", "unwary"})
_name = attrgetter("name")
_with = lru_cache(maxsize=1024)(frozenset.union)  # the same set each time, whose hash is kept


class Holder(Protocol):
    """A scene, a creature or the house rules."""

    @property
    def ruleset(self) -> Ruleset: ...


def script(*names: str) -> Callable[[F], F]:
    """Register code for what data cannot say, under the names by which built-in packs ask."""

    def register(feature: F) -> F:
        for name in names:
            if SCRIPTS.setdefault(name, feature) is not feature:
                raise ValueError(f"There is already a script called {name!r}")
        feature.name = names[0]
        return feature

    return register


def compiles(compiler: Compiler) -> Compiler:
    """Entries play by the mechanics, so what compiles them is above this, and is handed in."""
    _compilers.append(compiler)
    return compiler


def entry(holder: Holder, name: str) -> Feature:
    """That of an entry or a script. For a mere label, one that does nothing."""
    if isinstance(holder, Creature):
        return _held(holder.ruleset, holder.sheet.own, name)
    return _feature(holder.ruleset, name)


@dataclass(frozen=True, slots=True)
class Profile:
    """All that a creature has by name, and the entries that answer each hook."""

    names: frozenset[str]
    hooks: Mapping[str, tuple[Feature, ...]]
    able: bool  # W: alive, not incapacitated and not unwary
    own_pace: bool  # nothing changes its speed
    witnesses: bool
    exposes: bool
    spared: bool


def profile(creature: Creature) -> Profile:
    found: Profile = creature.memo.profile or _work_out(creature)
    return found


def meaning(holder: Holder, name: str) -> Profile:
    """What one entry amounts to, with all that it implies."""
    return _profile(holder.ruleset, frozenset(), "", name)


def has(creature: Creature, name: str) -> bool:
    """Whether it has a feature or an effect of that name, or one that implies it."""
    return name in (creature.memo.profile or _work_out(creature)).names


def hooked(creature: Creature, hook: str) -> tuple[Feature, ...]:
    """Its entries that answer this hook of Feature, by priority and then by name."""
    found: Profile = creature.memo.profile or _work_out(creature)
    return found.hooks[hook]


def end_with_an_attack(holder: Holder, names: Collection[str]) -> bool:
    """Whether these are effects, and nothing is left of them once their bearer attacks."""
    entries = map(holder.ruleset.passives.get, names)
    return bool(names) and all(
        entry and not entry.modifiers and any(t.on == "attacks" and t.ends for t in entry.triggers)
        for entry in entries
    )


def ids_in(ruleset: Ruleset) -> Iterator[str]:
    """Every name that is more than a label."""
    yield from (*SCRIPTS, *ruleset.passives, *ruleset.performers)
    yield from (KNOWS + key for key in ruleset.spells)


def unplayed_traits(creature: Creature) -> list[Trait]:
    """Those of its stat block that bear on a fight, and that the bot must leave to the GM."""
    sheet = creature.sheet
    left = (t for t in sheet.traits if not is_automated(sheet, t) and has_bearing(t))
    return [trait for trait in left if not _homebrew_for(creature.ruleset, trait.key)]


def _work_out(creature: Creature) -> Profile:
    """This reads only `Creature.MEMO_SOURCES`, so the memo cannot go stale."""
    sheet = creature.sheet
    keys = _with(sheet.keys, belongings.keys(creature)) if creature.inventory.items else sheet.keys
    found = _profile(creature.ruleset, keys, sheet.own, *map(_name, creature.effects))
    creature.memo.profile = found
    return found


@lru_cache(maxsize=16384)
def _feature(ruleset: Ruleset, name: str) -> Feature:
    (compiler,) = _compilers
    return compiler(ruleset, name)


def _held(ruleset: Ruleset, own: str, name: str) -> Feature:
    """As one sheet has it. What is not its own is compiled once for everyone."""
    is_own = own and any(each.key == name and each.kind != "spell" for each in entries_in(own))
    return _feature(ruleset.with_own(own) if is_own else ruleset, name)


def _homebrew_for(ruleset: Ruleset, trait: str) -> str:
    """Only a campaign's own feature: a trait called Rage may mean anything by it."""
    for name in (trait, trait.removeprefix("monster ").removesuffix(" reaction")):
        found = ruleset.find_passive(name)
        if found and found.kind == "feature" and not found.is_built_in:
            return found.key
    return ""


@lru_cache(maxsize=4096)
def _profile(ruleset: Ruleset, keys: frozenset[str], own: str, *effects: str) -> Profile:
    held: dict[str, Feature] = {}
    unplayed = {key for key in keys if key.startswith(UNPLAYED)}
    taught = (_homebrew_for(ruleset, key.removeprefix(UNPLAYED)) for key in unplayed)
    waiting = [*(keys - unplayed), *filter(None, taught), *effects]
    while waiting:
        if (name := waiting.pop()) not in held:
            held[name] = _held(ruleset, own, name)
            waiting += held[name].implies
    entries = sorted(held.values(), key=lambda each: (-each.priority, each.name))
    hooks: dict[str, tuple[Feature, ...]] = dict.fromkeys(HOOKS, ())
    for entry in entries:
        for hook in entry.hooks:
            hooks[hook] += (entry,)
    witnesses = any(found for hook, found in hooks.items() if hook.startswith("witness"))
    exposes, spared = any(e.exposes for e in entries), any(e.spared for e in entries)
    able, own_pace = _UNABLE.isdisjoint(held), not (hooks["speed"] or "immobile" in held)
    return Profile(frozenset(held), hooks, able, own_pace, witnesses, exposes, spared)
