"""Species: a feature that is chosen as one, and brings its traits with it."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from rapidfuzz import fuzz, process

from rules.model import Size
from rules.names import clean, fold, titled
from rules.packs import Feat, Ruleset
from rules.packs.entries import SPECIES

_NEAR_LIKENESS, _NEARLY_AS_LIKE = 70, 5


def species_called(name: str, ruleset: Ruleset) -> Feat | None:
    """By its key, its title or an alias, with the words in any order: `Elf (High)`."""
    known = _by_name(ruleset)
    return known.get(fold(name)) or known.get(_unordered(name)) if name else None


def species_name(typed: str, ruleset: Ruleset) -> str:
    """As a build keeps it: the key of its entry, if it has one."""
    entry = species_called(typed, ruleset)
    return entry.key if entry else typed.strip() and clean(typed, "species").lower()


def species_title(name: str, ruleset: Ruleset) -> str:
    entry = species_called(name, ruleset)
    return entry.name if entry else titled(name)


def species_names(ruleset: Ruleset) -> list[str]:
    """The titles of those that can be chosen."""
    return [title for title, entry in ruleset.offered(Feat).items() if entry.chosen == SPECIES]


def nearest_species(name: str, ruleset: Ruleset) -> list[str]:
    scored = process.extract(
        name,
        species_names(ruleset),
        scorer=fuzz.WRatio,
        processor=str.lower,
        score_cutoff=_NEAR_LIKENESS,
        limit=3,
    )
    return [title for title, score, _ in scored if score >= scored[0][1] - _NEARLY_AS_LIKE]


def traits_of(name: str, ruleset: Ruleset) -> list[Feat]:
    """The species, and everything that it brings. A name that we lack brings nothing."""
    found: dict[str, Feat] = {}
    waiting = [species_called(name, ruleset)]
    while waiting:
        entry = waiting.pop()
        if entry and entry.key not in found:
            found[entry.key] = entry
            waiting += reversed(list(_brought(entry, ruleset)))
    return list(found.values())


def size_of(name: str, ruleset: Ruleset) -> Size:
    sizes = (b.size for trait in traits_of(name, ruleset) for b in trait.sheet if b.size)
    return Size[next(sizes, "medium").upper()]


def _brought(entry: Feat, ruleset: Ruleset) -> Iterator[Feat]:
    return (e for e in map(ruleset.passives.get, entry.traits) if isinstance(e, Feat))


@lru_cache(maxsize=512)
def _by_name(ruleset: Ruleset) -> Mapping[str, Feat]:
    entries = [e for e in ruleset.passives.values() if isinstance(e, Feat) and e.chosen == SPECIES]
    names = [(alias, e) for e in entries for alias in e.aliases]
    names += [(name, e) for e in entries for name in (e.name, e.key)]
    return {form(name): entry for form in (_unordered, fold) for name, entry in names}


def _unordered(name: str) -> str:
    return " ".join(sorted(map(fold, re.findall(r"[^\W_]+", name[:200]))))
