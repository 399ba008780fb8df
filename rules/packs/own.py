"""A sheet's own layer: a pack that is stored with the sheet, as JSON, and only adds.

Its features and items are its bearer's alone, so two monsters can each have a Charge. Its spells
and conditions reach other creatures, so it lends those to any fight that it is in.
"""

import json
from collections.abc import Iterable
from functools import lru_cache

from rules.names import fold
from rules.packs.checking import names_in, spells_in
from rules.packs.entries import Condition, Entry, Spell
from rules.packs.files import pack_from, pack_of, plain


def layer_of(entries: Iterable[Entry]) -> str:
    """Nothing here stops an entry from naming a script: put a user's through `layered` first."""
    tables = plain(pack_of(entries))
    return json.dumps(tables, ensure_ascii=False, separators=(",", ":")) if tables else ""


@lru_cache(maxsize=2048)
def entries_in(layer: str) -> tuple[Entry, ...]:
    return tuple(pack_from(json.loads(layer)).entries) if layer else ()


@lru_cache(maxsize=2048)
def lent_by(layer: str) -> str:
    """The part of it that a fight must know, as a layer."""
    return layer_of(entry for entry in entries_in(layer) if isinstance(entry, Spell | Condition))


def joined(first: str, second: str) -> str:
    """For a shape that has some of two sheets. The first keeps a name."""
    return layer_of((*entries_in(second), *entries_in(first)))


def layer_for(entry: Entry, layer: str) -> str:
    """One entry of a layer, with whatever else there it names, so that it can go elsewhere."""
    wanted = {entry.id: entry}
    waiting = [entry]
    while waiting:
        part = waiting.pop()
        named = {fold(name) for _, name in (*names_in(part), *spells_in(part))}
        new = [e for e in entries_in(layer) if fold(e.key) in named and e.id not in wanted]
        wanted |= {each.id: each for each in new}
        waiting += new
    return layer_of(wanted.values())
