"""A campaign's homebrew as a value, and what adding to it or removing from it comes to."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from rules.engine.ids import entry_ids
from rules.model import CONDITIONS
from rules.names import fold
from rules.packs import KINDS, MAX_ENTRIES, BadPack, Entry, Fault, Pack, Ruleset, built_in, pack_of
from rules.packs.checking import names_in
from rules.packs.entries import MAX_KEPT
from rules.packs.files import write_pack
from rules.refusals import Refusal
from rules.terms import Edition

#: Whether it is a spell, and its key. Features, items and conditions share their keys.
Slot = tuple[bool, str]


class Kept(NamedTuple):
    entry: Entry  # as the GM gave it: over a built-in one, only the fields that differ
    removed: bool = False
    damage: Refusal | None = None  # it cannot be read, and `entry` only stands in for it


@dataclass(frozen=True, eq=False)
class Shelf:
    kept: Mapping[Slot, Kept] = field(default_factory=dict)
    ruleset: Ruleset = field(default_factory=built_in)
    aside: tuple[Kept, ...] = ()  # as they were given: they fit only the other edition
    export_length: int | None = None  # in characters, counted when it is first changed

    @classmethod
    def of(cls, kept: Iterable[Kept], edition: Edition = Edition.E2014) -> "Shelf":
        """The last in each slot counts. It may raise BadPack."""
        slots = dict(sorted({slot_of(each.entry): each for each in kept}.items()))
        removed = sum(each.removed for each in slots.values())
        if len(slots) - removed > MAX_ENTRIES:
            raise Refusal(
                f"That makes {len(slots) - removed:,} homebrew entries, and a campaign can keep "
                f"{MAX_ENTRIES:,}. Remove some, or import only those that you need."
            )
        if len(slots) > MAX_KEPT:
            raise Refusal(
                f"That makes {len(slots):,} homebrew entries with those removed, which still work "
                f"for whoever has them. The limit is {MAX_KEPT:,}. Start a new campaign for more."
            )
        return cls(slots, built_in(edition).layered(pack_of(each.entry for each in slots.values())))

    def with_changes(self, changes: Sequence[Kept]) -> "Shelf":
        changed = {slot_of(each.entry) for each in changes}
        aside = tuple(each for each in self.aside if slot_of(each.entry) not in changed)
        after = Shelf.of([*self.kept.values(), *changes], self.ruleset.edition)
        length = self.export_length or _written(self.kept.values())
        length -= _written(self.kept[slot] for slot in changed & self.kept.keys())
        length += _written(after.kept[slot] for slot in changed)
        return replace(after, aside=aside, export_length=length)

    @property
    def entries(self) -> list[Entry]:
        """Those that have not been removed, as the GM gave them."""
        return [each.entry for each in self.kept.values() if not each.removed]

    @cached_property
    def in_use(self) -> Ruleset:
        """Without what was removed and is not needed, whose names are free for any kind."""
        gone = {slot for slot, each in self.kept.items() if each.removed}
        gone -= set(map(slot_of, needed_by(map(self.played, self.entries), self.ruleset)))
        rest = (each for slot, each in self.kept.items() if slot not in gone)
        return Shelf.of(rest, self.ruleset.edition).ruleset if gone else self.ruleset

    def played(self, entry: Entry) -> Entry:
        """With whatever it takes over from a built-in entry."""
        return self.ruleset.earlier(entry) or entry

    def taking(self, pack: Pack) -> list[Kept]:
        """What must be stored for a pack's entries, each in the place of any of its name."""
        given = [(entry, self._known_as(entry)) for entry in pack.entries]
        base = self.ruleset.base
        keys = {e.key: (known or _apart(e, base)).key for e, known in given if e.kind != "spell"}
        new: dict[Slot, Kept] = {}
        faults = []
        for entry, known in given:
            held = self.kept.get(slot_of(known)) if known else None
            if known and not held and len(given) > 1 and _only_repeats(entry, known):
                continue
            if known and known.kind != entry.kind and not (held and held.removed):
                way_out = "Remove it first, or choose another" if held else "Choose another"
                faults.append(Fault(entry.id, "", f"{known.id} has that name. {way_out}"))
                continue
            placed = _in_place_of(entry, known, held, base) if known else _apart(entry, base)
            placed = _rekeyed(placed, keys)
            if slot_of(placed) in new:
                faults.append(Fault(entry.id, "", "the pack has another entry of that name"))
            new[slot_of(placed)] = Kept(
                placed, placed.retired and not is_override(placed, self.ruleset)
            )
        if faults:
            raise BadPack(faults)
        return list(new.values())

    def removing(self, entry: Entry) -> Kept:
        """Whatever names it must go on finding it, or else the built-in entry that it hid."""
        if original := self.ruleset.base.earlier(entry):
            names = _names_lost(self.played(entry), original)
            return Kept(KINDS[entry.kind](aliases=names).keyed(entry.key), removed=True)
        return Kept(entry.model_copy(update={"retired": True}), removed=True)

    def orphaned_by(self, changes: Sequence[Kept]) -> list[Kept]:
        """The removal of conditions that were only a part of entries which have done with them."""
        changed = {slot_of(each.entry): each for each in changes}
        old = (self.played(self.kept[slot].entry) for slot in changed if slot in self.kept)
        parts = {slot_of(part) for entry in old for part in own_conditions(entry, self.ruleset)}
        own = {slot_of(entry) for entry in self.entries if not is_override(entry, self.ruleset)}
        spare = (parts & own) - changed.keys()
        staying = [e for slot, e in {**self.kept, **changed}.items() if slot not in spare]
        for kept in staying:
            if spare and not kept.removed:
                for _, name in names_in(kept.entry):
                    if (False, name) in spare:
                        spare.remove((False, name))
                        staying.append(self.kept[False, name])
        return [self.removing(self.kept[slot].entry) for slot in sorted(spare)]

    def _known_as(self, entry: Entry) -> Entry | None:
        namesake = self.ruleset.earlier(entry.keyed(entry.name))
        own = namesake if namesake and not is_override(namesake, self.ruleset) else None
        return self.ruleset.earlier(entry) or own


def slot_of(entry: Entry) -> Slot:
    return entry.kind == "spell", entry.key


def is_override(entry: Entry, ruleset: Ruleset) -> bool:
    return ruleset.base.earlier(entry) is not None


def _written(kept: Iterable[Kept]) -> int:
    """With the blank line that would part them from any others."""
    text = write_pack(pack_of(each.entry for each in kept if not each.removed))
    return len(text) + bool(text)


def _only_repeats(entry: Entry, original: Entry) -> bool:
    """As a built-in condition does that was shown beside its spell, and left as it was."""
    same = all(getattr(original, name) == value for name, value in entry.stated.items())
    return same and entry.kind == original.kind == "condition"


def _apart(entry: Entry, base: Ruleset) -> Entry:
    """A new entry, under a key that no script has, nor the effect that keeps a spell at work."""
    if entry.kind == "spell" or not (entry.key in entry_ids() or entry.key in base.performers):
        return entry
    return entry.model_copy(update={"title": entry.name}).keyed(f"{entry.key} (homebrew)")


def _in_place_of(entry: Entry, known: Entry, held: Kept | None, base: Ruleset) -> Entry:
    """Under the key that things are stored by, and still answering to every earlier title."""
    changes: dict[str, object] = {}
    if held and not entry.title and fold(entry.key) != fold(known.key):
        changes["title"] = known.name
    placed = entry.model_copy(update=changes).keyed(known.key)
    if held and (lost := _names_lost(known, base.earlier(known), placed)):
        placed = placed.model_copy(update={"aliases": (*entry.aliases, *lost)})
    return placed


def _names_lost(old: Entry, *heirs: Entry | None) -> tuple[str, ...]:
    kept = {fold(name) for heir in heirs if heir for name in (heir.key, heir.name, *heir.aliases)}
    return tuple(name for name in dict.fromkeys((*old.aliases, old.name)) if fold(name) not in kept)


def _rekeyed(entry: Entry, keys: Mapping[str, str]) -> Entry:
    """Naming its conditions by the keys that they are stored under."""
    places = {path for path, name in names_in(entry) if keys.get(name, name) != name}
    if not places:
        return entry

    def renamed(value: Any, path: str, named: bool) -> Any:
        if isinstance(value, dict):
            return {f: renamed(v, f"{path}{f}.", path + f in places) for f, v in value.items()}
        if isinstance(value, list):
            return [renamed(v, f"{path}{n}.", named) for n, v in enumerate(value, 1)]
        return keys.get(value, value) if named else value

    fields = renamed(entry.model_dump(mode="json", exclude_unset=True), "", False)
    return type(entry).model_validate(fields).keyed(entry.key)


def needed_by(entries: Iterable[Entry], ruleset: Ruleset) -> Iterator[Entry]:
    """The conditions and features that these name, and that those name in turn."""
    waiting = list(entries)
    seen = set(map(slot_of, waiting))
    for entry in waiting:
        for _, name in names_in(entry):
            if (found := ruleset.passives.get(name)) and slot_of(found) not in seen:
                seen.add(slot_of(found))
                waiting.append(found)
                yield found


def own_conditions(entry: Entry, ruleset: Ruleset) -> list[Entry]:
    """Those that came with it and bear its name, such as the one that a spell puts on."""
    stems = tuple(fold(name) for name in (entry.key, entry.name, *entry.aliases))
    return [
        each
        for each in needed_by([entry], ruleset)
        if each.kind == "condition"
        and fold(each.key).startswith(stems)
        and is_override(each, ruleset) <= is_override(entry, ruleset)
        and each.key not in CONDITIONS
    ]
