"""The tables that are made from the game's data, inside pages that are otherwise written."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from rules.content import spell_names
from rules.grid.presets import PRESETS
from rules.packs import Condition, Entry, Feat, Item, Ruleset, Spell, built_in
from rules.packs.benefits import milestone
from rules.packs.checking import names_in, parts_of
from rules.packs.entries import FEAT, OPTION, SPECIES, STYLE
from rules.packs.ruleset import BUILT_IN
from rules.terms import Edition

K = TypeVar("K")
V = TypeVar("V")
Row = Sequence[object]

_LISTING = re.compile(r"(?s)(<!-- `make docs` lists (.+?) here\. -->\n).*?(<!-- End -->)")
_KINDS = {FEAT: "Feats", STYLE: "Fighting styles", OPTION: "Invocations and other options"}


def with_listings(page: str) -> str:
    """The page, with each table that it marks made afresh."""
    return _LISTING.sub(lambda found: f"{found[1]}\n{_table(found[2])}\n\n{found[3]}", page)


def has_listings(page: str) -> bool:
    return _LISTING.search(page) is not None


def subclasses_beyond_the_srd() -> dict[tuple[str, str], list[Feat]]:
    """The features of each, by class and subclass."""
    files = map(_features_in, (BUILT_IN / "subclasses").glob("*.toml"))
    return dict(sorted((milestone(feats[0].gained[0])[:2], feats) for feats in files))


def _table(name: str) -> str:
    head, *rows = (f"| {' | '.join(map(str, row))} |" for row in _LISTINGS[name]())
    return "\n".join([head, "|---" * (head.count("|") - 1) + "|", *rows])


def _presets() -> Iterator[Row]:
    yield "Preset", "Squares", "Ground"
    for name, preset in PRESETS.items():
        yield f"`{name}`", f"{preset.grid.width}×{preset.grid.height}", preset.description


def _subclasses() -> Iterator[Row]:
    features = built_in().offered(Feat).values()
    reached = sorted({milestone(text)[:2] for feature in features for text in feature.gained})
    yield "`class`", "`subclass`"
    for name, subclasses in _grouped(reached).items():
        yield name, ", ".join(filter(None, subclasses))


def _options(edition: Edition) -> Iterator[Row]:
    """For a later edition, only the features whose options differ, and only the new feats."""
    ruleset = built_in(edition)
    earlier = {} if edition is Edition.E2014 else _options_in(built_in())
    known = {option.key for options in earlier.values() for option in options}
    yield "Of", "For `feats`"
    for chosen, options in _options_in(ruleset).items():
        title = _KINDS.get(chosen) or ruleset.passives[chosen].name
        if known and chosen in (FEAT, OPTION):
            new = (option for option in options if option.key not in known)
            yield f"Further {title.lower()}", ", ".join(map(_as_option, new))
        elif _outline(options) != _outline(earlier.get(chosen, ())):
            yield title, ", ".join(map(_as_option, options))


def _options_in(ruleset: Ruleset) -> dict[str, list[Feat]]:
    groups = _grouped((each.chosen, each) for each in ruleset.offered(Feat).values() if each.chosen)
    return {chosen: groups[chosen] for chosen in (*_KINDS, *sorted(groups)) if chosen != SPECIES}


def _outline(options: Iterable[Feat]) -> list[Row]:
    return [(option.name, option.usual, option.usual_at) for option in options]


def _as_option(option: Feat) -> str:
    if option.usual_at:
        return f"**{_marked(option)}** ({', '.join(option.usual_at)})"
    return f"**{_marked(option)}**" if option.usual else _marked(option)


def _choices(edition: Edition) -> Iterator[Row]:
    """For a later edition, only the spells whose choices differ."""
    earlier = {} if edition is Edition.E2014 else _choices_in(built_in())
    spells = _choices_in(built_in(edition)).items()
    changed = ((words, name) for name, words in spells if words != earlier.get(name))
    yield "Spell", "`using`, the default first"
    for words, names in _grouped(changed).items():
        yield ", ".join(names), words


def _choices_in(ruleset: Ruleset) -> dict[str, str]:
    words = {name: _choices_of(spell) for name, spell in ruleset.offered(Spell).items()}
    return {name: ", ".join(each) for name, each in words.items() if len(each) > 1}


def _choices_of(spell: Spell) -> list[str]:
    words = [f"`{word}`" for word in (spell.summons.creatures if spell.summons else spell.choices)]
    if spell.summons and spell.summons.types:
        words.append(f"or another {' or '.join(spell.summons.types)}")
    return words


def _lights() -> Iterator[Row]:
    ruleset = built_in()
    sources = (*ruleset.offered(Item).values(), *ruleset.offered(Spell).values())
    shed = {
        ((part.light.bright, part.light.dim), source.name)
        for source in sources
        for part in (source, *_conditions_of(source, ruleset))
        if part.light
    }
    yield "Bright, ft.", "Then dim, ft.", "Items and spells"
    for (bright, dim), names in _grouped(sorted(shed)).items():
        yield bright, dim, " · ".join(names)


def _conditions_of(entry: Entry, ruleset: Ruleset) -> Iterator[Condition]:
    given = (ruleset.passives[name] for field, name in names_in(entry) if field.endswith("id"))
    return (each for each in given if isinstance(each, Condition))


def _spells_beyond_the_srd() -> Iterator[Row]:
    srd = set(spell_names())
    spells = (spell for spell in built_in().offered(Spell).values() if spell.name not in srd)
    yield "Level", "Spells"
    for level, names in sorted(_grouped((s.lowest, _marked(s)) for s in spells).items()):
        yield level or "Cantrip", ", ".join(names)


def _features_beyond_the_srd() -> Iterator[Row]:
    yield "Subclass", "Features and options"
    for (name, subclass), features in subclasses_beyond_the_srd().items():
        yield f"{name}: {subclass}".title(), ", ".join(map(_marked, features))


def _features_in(path: Path) -> list[Feat]:
    keys = tomllib.loads(path.read_text("utf-8"))["feature"]
    return [entry for entry in map(built_in().passives.get, keys) if isinstance(entry, Feat)]


def _marked(entry: Entry) -> str:
    """With a dagger, if it leaves something to the GM."""
    left = any(part.stated.get("note") or part.stated.get("ruling") for _, part in parts_of(entry))
    return entry.name + "†" * left


def _grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


_LISTINGS: dict[str, Callable[[], Iterator[Row]]] = {
    "the ready maps": _presets,
    "the subclasses": _subclasses,
    "the options": partial(_options, Edition.E2014),
    "the 2024 options": partial(_options, Edition.E2024),
    "the choices of spells": partial(_choices, Edition.E2014),
    "the 2024 choices of spells": partial(_choices, Edition.E2024),
    "the lights": _lights,
    "the spells beyond the SRD": _spells_beyond_the_srd,
    "the subclasses beyond the SRD": _features_beyond_the_srd,
}
