"""One spell, feature or item of a file as an own entry: from its fields, and from its words."""

import hashlib
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.importers.characters.found import FoundEntry, Table
from bot.importers.characters.wording import fighting_sentences
from rules.characters.own import marked, own_faults
from rules.content.prose.homebrew import read_entry
from rules.content.prose.homebrew.flavour import bears_on_a_fight
from rules.content.prose.homebrew.wording import spelt
from rules.content.prose.words import CONDITION
from rules.packs import BadPack, Entry, built_in, pack_from, plain
from rules.packs.checking import parts_of
from rules.packs.modifiers import NUMBERS
from rules.packs.own import layer_of
from rules.packs.values import MAX_LIST, MAX_TEXT
from rules.refusals import Refusal

_NAMING = {
    *("id", "tied_to", "has", "lacks", "marked", "behind", "having", "implies", "cures"),
    *("inside", "effects", "severe", "of", "against"),
}
_ROLLED = ("damage", "healing", "temp_hp")
_PLAYED = (
    *(*_ROLLED, "modifiers", "effects", "implies", "cures", "push", "like", "weapon", "strikes"),
    *("edge", "ac", "add", "reroll", "halve", "reduce", "endures", "regains", "teleports"),
    *("stabilises", "revives", "flees", "slays", "summons", "zone"),
)
_OF_THE_HEADER = (
    *("title", "text", "replaces", "level", "school", "classes", "time", "duration"),
    *("concentration", "verbal", "range", "area", "tags", "targets"),
)
#: What no field of a roll can say.
_MORE_THAN_A_ROLL = re.compile(
    rf"\b(?:{CONDITION}|(?:dis)?advantage|speed|push\w*|pull\w*|can't|teleport\w*|instead|ac"
    r"|(?:start|end)s? (?:of )?(?:each of )?(?:its|your) (?:next )?turns?|regains?|reactions?)\b"
)


class Made(NamedTuple):
    entries: list[Entry]  # the entry, and then its conditions
    left: list[str]  # the sentences that bear on a fight, and are not played
    assumed: tuple[str, ...] = ()

    @property
    def asks(self) -> bool:
        """Whether a round will wait for the GM."""
        parts = (part for entry in self.entries for _, part in parts_of(entry))
        return any(part.stated.get("ruling") or part.stated.get("ruled") for part in parts)

    @property
    def plays(self) -> bool:
        """Whether the bot does any of it."""
        parts = (part for entry in self.entries for _, part in parts_of(entry))
        return any(part.stated.get(field) for part in parts for field in _PLAYED)


def made(found: FoundEntry, *, reading: bool = True) -> Made:
    """As much of it as makes a sound entry. Refused if not even its name and level do."""
    attempts = (_read, _from_fields, _left_whole)[not reading :]
    for attempt in attempts[:-1]:
        try:
            return attempt(found)
        except Refusal:
            continue
    return _left_whole(found)


def _read(found: FoundEntry) -> Made:
    if not found.text or not _is_worth_reading(found):
        return _from_fields(found)
    read = read_entry(found.kind, found.name, found.text, built_in(), found.known)
    tables = plain(read.pack)
    (entry,) = tables.pop(found.kind).values()
    left = _still_open(found, list(read.unread))
    if found.kind == "spell":
        if found.rolls and not _rolls_dice(tables | {"": entry}):
            header = {field: entry[field] for field in _OF_THE_HEADER if field in entry}
            return _from_fields(found, header)
    else:
        if found.rolls and (left or not entry.keys() & {"actions", "triggers"}):
            return _from_fields(found)
        _complete(entry, found, left)
    return Made(_sealed(found, entry, tables.get("condition", {})), left, read.assumed)


def _is_worth_reading(found: FoundEntry) -> bool:
    if found.kind == "spell":
        return bool(found.rolls) or bears_on_a_fight(spelt(found.text))
    return bool(fighting_sentences(found.text))


def _from_fields(found: FoundEntry, header: Table | None = None) -> Made:
    entry = {**(header or {}), **found.known, **found.rolls}
    sentences = fighting_sentences(found.text)
    left = [s for s in sentences if not found.rolls or _MORE_THAN_A_ROLL.search(spelt(s))]
    left = _still_open(found, left)
    if found.kind != "spell":
        _complete(entry, found, left)
    elif found.rolls:
        entry |= {"ruling": _joined(left)} if left else {}
    elif not _is_worth_reading(found):
        entry["narrated"] = True
    return Made(_sealed(found, entry, found.conditions), left)


def _left_whole(found: FoundEntry) -> Made:
    left = fighting_sentences(found.text)
    if found.kind == "spell":
        return Made(_sealed(found, {"level": found.known.get("level", 1)}, {}), left)
    return Made(_sealed(found, {"note": _joined(left)} if left else {}, {}), left)


def _still_open(found: FoundEntry, unread: list[str]) -> list[str]:
    """Those that bear on a fight, but for what the file's own modifiers or numbers see to."""
    bearing = set(fighting_sentences(found.text))
    settled = [re.compile(pattern) for pattern in found.settles]
    return [
        sentence
        for sentence in unread
        if (sentence in bearing or found.kind == "spell")
        and not any(pattern.search(spelt(sentence)) for pattern in settled)
    ]


def _complete(entry: Table, found: FoundEntry, left: list[str]) -> None:
    """Give a feature or an item the file's modifiers and uses, and the GM what is left."""
    entry.pop("sheet", None)
    read = [m for m in _listed(entry.pop("modifiers", [])) if not _is_counted(m, found)]
    moments = [*_listed(entry.get("actions", [])), *_listed(entry.get("triggers", []))]
    if left and not moments and (found.cost or found.uses):
        read = []  # what has to be used cannot be had for good
        if found.cost != "reaction":
            moments = entry["actions"] = [{"cost": found.cost or "free", "ruling": _joined(left)}]
    if modifiers := [*found.modifiers, *read][:MAX_LIST]:
        entry["modifiers"] = modifiers
    if found.uses and moments:
        entry["uses"] = {"count": found.uses.most, "recharge": found.uses.recharge.value}
    entry.pop("note", None)
    told = json.dumps(entry, ensure_ascii=False, default=str).replace(_text_of(entry), "")
    if untold := [each for each in left if json.dumps(each, ensure_ascii=False)[1:-1] not in told]:
        entry["note"] = _joined(untold)


def _text_of(entry: Table) -> str:
    return '"text": ' + json.dumps(entry.get("text", ""), ensure_ascii=False)


def _is_counted(modifier: Table, found: FoundEntry) -> bool:
    """Whether the file's totals, or its own modifiers, hold a standing one that its words give."""
    targets = set(_listed(modifier["on"]))
    if modifier.keys() & {"add", "base", "floor"}:
        given = {on for each in found.modifiers if "add" in each for on in _listed(each["on"])}
        clauses = [*_listed(modifier.get("when", [])), *_listed(modifier.get("unless", []))]
        worn = all(c.keys() == {"me"} and c["me"].keys() <= {"armor", "shield"} for c in clauses)
        return bool(targets & {*found.counted, *given, *(NUMBERS if worn else ())})
    return any(each == modifier for each in found.modifiers)


def _rolls_dice(value: Any) -> bool:
    return any(key in (*_ROLLED, "add") for key, _ in _fields(value))


def _fields(value: Any) -> Iterator[tuple[str, Any]]:
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield key, inner
        yield from _fields(inner) if isinstance(inner, dict | list) else ()


def _sealed(found: FoundEntry, entry: Table, conditions: Table) -> list[Entry]:
    """Checked, and with a mark on each condition's key that only the same rule can share."""
    entry = entry | {"title": found.name, "text": found.text, "replaces": True}
    digest = hashlib.sha256(json.dumps([entry, conditions], default=str).encode()).hexdigest()
    keys = {name.lower(): marked(name.lower(), digest) for name in conditions}
    own = {
        keys[name.lower()]: {"title": name, **_renamed(table, keys), "replaces": True}
        for name, table in conditions.items()
    }
    tables = {found.kind: {found.name: _renamed(entry, keys)}, "condition": own}
    entries = list(pack_from(tables).entries)
    ruleset = built_in().with_own(layer_of(entries))
    if faults := [fault for each in entries for fault in own_faults(each, ruleset)]:
        raise BadPack(faults)
    return entries


def _renamed(value: Any, keys: dict[str, str], field: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _renamed(inner, keys, name) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_renamed(inner, keys, field) for inner in value]
    return keys.get(value.lower(), value) if field in _NAMING and isinstance(value, str) else value


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _joined(sentences: list[str]) -> str:
    return " ".join(sentences)[:MAX_TEXT]
