"""Lists what is built in from outside the SRD. A dagger marks what leaves something to the GM."""

import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from rules.content import spell_names
from rules.packs import Entry, Feat, built_in
from rules.packs.benefits import milestone
from rules.packs.checking import parts_of
from rules.packs.entries import FEAT, STYLE
from rules.packs.ruleset import BUILT_IN


def _feats_in(path: Path) -> list[Feat]:
    keys = tomllib.loads(path.read_text(encoding="utf-8"))["feature"]
    return [entry for entry in map(built_in().passives.get, keys) if isinstance(entry, Feat)]


_FILES = {
    milestone(feats[0].gained[0])[:2]: feats
    for feats in map(_feats_in, (BUILT_IN / "subclasses").glob("*.toml"))
}
SUBCLASSES = sorted(_FILES)


def tables() -> str:
    """In Markdown, as the manual has them."""
    return "\n".join(_lines())


def _lines() -> Iterator[str]:
    srd = set(spell_names())
    spells = [spell for spell in built_in().spells.values() if spell.name not in srd]
    yield "| Level | Spells |\n|---|---|"
    for level in sorted({spell.lowest for spell in spells}):
        named = sorted((spell for spell in spells if spell.lowest == level), key=lambda s: s.key)
        yield f"| {level or 'Cantrip'} | {_listed(named)} |"
    yield "\n| Kind | For `feats` |\n|---|---|"
    feats = sorted(_feats_in(BUILT_IN / "feats.toml"), key=lambda feat: feat.key)
    for title, kind in (("Feats", FEAT), ("Fighting styles", STYLE)):
        yield f"| {title} | {_listed(feat for feat in feats if feat.chosen == kind)} |"
    yield "\n| Subclass | Features and options |\n|---|---|"
    for name, subclass in SUBCLASSES:
        yield f"| {name.title()}: {subclass.title()} | {_listed(_FILES[name, subclass])} |"


def _listed(entries: Iterable[Entry]) -> str:
    return ", ".join(entry.name + "†" * _leaves_something(entry) for entry in entries)


def _leaves_something(entry: Entry) -> bool:
    return any(part.stated.keys() & {"note", "ruling"} for _, part in parts_of(entry))


if __name__ == "__main__":
    print(tables())
