"""A character's own layer: what its file taught, and the limits that keep that to itself.

A fight borrows the layer's spells and conditions. So a condition's key ends in a mark, which no
label or other entry has, and no two characters of a campaign differ over a spell of one name.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from rules.characters.build import Build
from rules.model import Inventory
from rules.names import MAX_NAME, fold
from rules.packs import BadPack, Condition, Entry, Feat, Item, Ruleset, Spell, built_in
from rules.packs.checking import code_in, faults_of, spells_in
from rules.packs.files import Fault
from rules.packs.own import entries_in, layer_of, lent_by
from rules.refusals import Refusal, Unreadable

MAX_OWN = 300  # entries
MAX_OWN_CHARACTERS = 300_000
_MARKED = re.compile(r".+ #[0-9a-f]{6}")


def marked(name: str, digest: str) -> str:
    """The key of an own condition."""
    return f"{name[: MAX_NAME - 8].rstrip()} #{digest[:6]}"


def check_own(layer: str) -> None:
    """As for a GM's pack, but by itself, since it goes with the character to any campaign."""
    if len(layer) > MAX_OWN_CHARACTERS:
        raise Refusal(f"A character's own entries hold at most {MAX_OWN_CHARACTERS:,} characters.")
    if layer:
        _check(layer)


@lru_cache(maxsize=256)
def _check(layer: str) -> None:
    try:
        is_a_pack = isinstance(json.loads(layer), dict)
    except (ValueError, RecursionError):
        is_a_pack = False
    if not is_a_pack:
        raise Unreadable("The character's own entries are not a pack. Export it again.")
    if len(entries := entries_in(layer)) > MAX_OWN:
        raise Refusal(f"A character has at most {MAX_OWN} entries of its own.")
    ruleset = built_in().with_own(layer)
    if faults := [fault for entry in entries for fault in own_faults(entry, ruleset)]:
        raise BadPack(faults)


def own_faults(entry: Entry, ruleset: Ruleset) -> Iterator[Fault]:
    yield from code_in(entry, ruleset.passives)
    yield from faults_of(entry, ruleset.passives)
    for field, name in spells_in(entry):
        if not ruleset.find_spell(name):
            yield Fault(entry.id, field, f"there is no spell called “{name}”")
    if not isinstance(entry, Spell | Feat | Item | Condition):
        yield Fault(entry.id, "", "only a GM can add one")
    if not entry.replaces:  # or a script of its name would play it
        yield Fault(entry.id, "replaces", "it must be true")
    if entry.aliases:
        yield Fault(entry.id, "aliases", "a character's own entry has one name")
    if isinstance(entry, Condition) and not _MARKED.fullmatch(entry.key):
        yield Fault(entry.id, "", "its name must end in a mark, such as #1a2b3c")
    if not isinstance(entry, Condition) and fold(entry.name) != fold(entry.key):
        yield Fault(entry.id, "title", "it must be its name")


def own_features(build: Build, ruleset: Ruleset) -> Iterator[str]:
    """Their keys, or those of the campaign's entries that have taken their places."""
    for entry in entries_in(build.own):
        if isinstance(entry, Feat):
            theirs = ruleset.campaign.earlier(entry)
            if theirs is None or theirs.kind == "condition":
                yield entry.key
            elif isinstance(theirs, Feat) and not theirs.internal:
                yield theirs.key


@lru_cache(maxsize=1024)
def for_play(layer: str) -> str:
    """Without its features' words, which every step of a fight would store again."""
    return layer_of(
        each.model_copy(update={"text": ""})
        if isinstance(each, Feat) and not each.actions
        else each
        for each in entries_in(layer)
    )


def without(build: Build, entry: Entry) -> Build:
    return replace(build, own=layer_of(e for e in entries_in(build.own) if e.id != entry.id))


def kept_apart(build: Build, inventory: Inventory, others: Iterable[str]) -> Build:
    """With its bearer's name on each spell of which `others`, as layers, have another version."""
    taken = {_name(e): e for other in others for e in entries_in(lent_by(other))}
    for entry in (each for layer in inventory.layers for each in entries_in(lent_by(layer))):
        if isinstance(entry, Spell) or taken.get(_name(entry), entry) != entry:
            raise Refusal(f"An item cannot bring its own {entry.name}. Ask the GM to add it.")
    names: dict[str, str] = {}
    entries = []
    for entry in entries_in(build.own):
        mine = entry
        if isinstance(entry, Spell) and taken.get(_name(entry), entry) != entry:
            suffix = f" ({build.name[:20].strip()})"
            title = names[entry.name] = entry.name[: MAX_NAME - len(suffix)].rstrip() + suffix
            mine = entry.model_copy(update={"title": title}).keyed(title.lower())
        if taken.get(_name(mine), mine) != mine:
            raise Refusal(f"Another character has a different {mine.name}. Rename yours.")
        entries.append(mine)
    if not names:
        return build
    return replace(
        build,
        own=layer_of(entries),
        spells=tuple(names.get(name, name) for name in build.spells),
        grants=tuple(replace(g, spell=names.get(g.spell, g.spell)) for g in build.grants),
        counters=tuple(replace(c, name=names.get(c.name, c.name)) for c in build.counters),
    )


def _name(entry: Entry) -> tuple[str, str]:
    return entry.kind, fold(entry.key)
