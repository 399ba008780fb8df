"""5etools' spells, feats, items and conditions, as the entries of a pack."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.importers.homebrew.tools_fields import Raw, fields_of, items, text_of, with_tags
from bot.importers.tools_text import prose
from rules.content.prose.homebrew import read_entry
from rules.names import MAX_NAME, clean, fold, listed, quoted
from rules.packs import MAX_ENTRIES, BadPack, Entry, Pack, Ruleset, Spell, built_in, pack_of
from rules.packs.values import MAX_TEXT
from rules.refusals import Refusal

#: Conditions come first, as they have the best claim to a name that another kind shares.
_KINDS = {
    "condition": "condition",
    "status": "condition",
    "disease": "condition",
    "spell": "spell",
    "feat": "feature",
    "optionalfeature": "feature",
    "reward": "feature",
    "item": "item",
}
#: What gives away the kind of an object that stands alone. The first that fits wins.
_MARKS = {
    "monster": ({"str", "dex"}, {"_copy", "cr"}, {"_copy", "hp"}),
    "spell": ({"level", "school", "entries"}, {"level", "time", "entries"}),
    "item": ({"rarity", "source"}, {"rarity", "entries"}, {"wondrous"}, {"reqAttune"}),
    "optionalfeature": ({"featureType"},),
    "feat": ({"entries", "source"}, {"entries", "prerequisite"}),
}
_NO_RULES = re.compile(r"[_$].*|\w*Fluff|foundry\w*|roll20\w*|\w+Data|siteVersion|itemEntry")
_MOST_COPIES = 8
_MOST_CHARACTERS = 1_500_000  # so that its pack, with its notes, can be exported and read again
_MOST_NAMED = 40

_BUILT_IN = "Already built in, and kept as they are (to play the file's version, rename it)"
_AGAIN = "Named more than once, and read only the first time"
_RENAMED = "Renamed, as something else has the name"
_CUT = f"Cut to {MAX_TEXT:,} characters of text, or {MAX_NAME} of name"
_FOR_THE_GM = "Some or all of the text goes to the GM, as /homebrew show tells"


class _Arrival(NamedTuple):
    name: str
    entries: list[Entry]  # itself, and the conditions that it gives
    topics: list[str]  # the remarks in which it is to be named


def lists_in(document: Any) -> dict[str, list[Any]] | None:
    """By 5etools' names for them, from a whole file, a bare list or one object."""
    if isinstance(document, dict) and not isinstance(document.get("name"), str):
        if document.keys().isdisjoint({*_KINDS, "monster", "_meta"}):
            return None
        return {key: items(value) for key, value in document.items() if value}
    lists = defaultdict[str, list[Any]](list)
    for raw in items(document):
        lists[_kind_of(raw)].append(raw)
    return dict(lists) if lists.keys() - {"unknown"} else None


def _kind_of(raw: Any) -> str:
    if not isinstance(raw, dict) or "desc" in raw:  # Open5e's, which has a `rarity` too
        return "unknown"
    fitting = (kind for kind, marks in _MARKS.items() if any(raw.keys() >= m for m in marks))
    return prose(raw.get("__prop")) or next(fitting, "unknown")


def read_entries(lists: dict[str, list[Any]], ruleset: Ruleset) -> tuple[Pack, list[str]]:
    _check_size(lists)
    reading = _Reading(ruleset)
    for key, kind in _KINDS.items():
        raws = lists.get(key, [])
        originals = defaultdict[str, list[Raw]](list)
        for raw in filter(_name, raws):
            originals[fold(_name(raw))].append(raw)
        for number, raw in enumerate(raws, 1):
            try:
                reading.add(kind, raw, originals)
            except Refusal as fault:
                reading.leave_out(_name(raw) or f"{key} {number}", str(fault))
    pack = reading.sound_pack()
    remarks = list(reading.remarks())
    others = [key for key in lists if key not in (*_KINDS, "monster")]
    if counts := [f"{len(lists[k]):,} {quoted(k)}" for k in others if not _NO_RULES.fullmatch(k)]:
        remarks.insert(
            0,
            f"Left out, as the bot does not import their kind: {listed(counts, most=_MOST_NAMED)}.",
        )
    return pack, remarks


def _check_size(lists: dict[str, list[Any]]) -> None:
    raws = [raw for key in _KINDS for raw in lists.get(key, ())]
    if len(raws) > MAX_ENTRIES:
        raise Refusal(
            f"The file has {len(raws):,} entries, and a campaign holds {MAX_ENTRIES:,}. "
            "Export only those that you need."
        )


class _Reading:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.arrivals: list[_Arrival] = []
        self.taken: set[tuple[bool, str]] = set()
        self.met: set[tuple[str, str]] = set()
        self.named = defaultdict[str, list[str]](list)
        self.characters = 0

    def add(self, kind: str, raw: Any, originals: dict[str, list[Raw]]) -> None:
        if not _name(raw):
            raise Refusal("It has no name.")
        name = clean(_name(raw)[:MAX_NAME])
        earlier = _holder(built_in(), kind, name)
        if earlier and earlier.kind == kind and not getattr(earlier, "internal", False):
            self.named[_BUILT_IN].append(name)
        elif (kind, fold(name)) in self.met:
            self.named[_AGAIN].append(name)
        else:
            self._arrive(kind, name, _resolved(raw, originals))
            self.met.add((kind, fold(name)))

    def _arrive(self, kind: str, name: str, raw: Raw) -> None:
        text = text_of(raw)
        topics = [_CUT] if len(text) > MAX_TEXT or len(_name(raw)) > MAX_NAME else []
        self.characters += min(len(text), MAX_TEXT)
        if self.characters > _MOST_CHARACTERS:
            raise Refusal(f"The file's text had already come to {_MOST_CHARACTERS:,} characters.")
        known, unread_fields = fields_of(kind, raw)
        for title in (name, f"{name[: MAX_NAME - len(kind) - 3]} ({kind})"):
            holder = _holder(self.ruleset, kind, title)
            if holder and (holder.kind != kind or getattr(holder, "internal", False)):
                continue
            read = read_entry(kind, title, text[:MAX_TEXT], self.ruleset, known)
            entries = list(read.pack.entries)
            keys = {(isinstance(entry, Spell), fold(entry.key)) for entry in entries}
            if keys.isdisjoint(self.taken):
                break
        else:
            raise Refusal("Something else has its name.")
        for number, entry in enumerate(entries):
            if entry.kind == kind and fold(entry.name) == fold(title):
                entries[number], unplayed = with_tags(entry, raw)
                unread_fields += unplayed
        topics += [_RENAMED] * (title != name) + [_FOR_THE_GM] * bool(read.unread)
        topics += (f"The bot does not play the {field} of these" for field in unread_fields)
        topics += (f"Assumed ({sentence.rstrip('.')})" for sentence in read.assumed)
        self.taken |= keys
        self.arrivals.append(_Arrival(title, entries, topics))

    def leave_out(self, name: str, why: str) -> None:
        self.named[f"Left out ({' '.join(why.split()).rstrip('.')})"].append(name[:MAX_NAME])

    def sound_pack(self) -> Pack:
        """Without any arrival that has a fault beside the rest."""
        while True:
            pack = pack_of(entry for arrival in self.arrivals for entry in arrival.entries)
            try:
                self.ruleset.layered(pack)
            except BadPack as bad:
                faults, sound = {fault.entry: fault for fault in bad.faults}, []
                for arrival in self.arrivals:
                    if own := [faults[e.id] for e in arrival.entries if e.id in faults]:
                        self.leave_out(arrival.name, str(own[0]))
                    else:
                        sound.append(arrival)
                if len(sound) == len(self.arrivals):
                    raise
                self.arrivals = sound
            else:
                return pack

    def remarks(self) -> Iterator[str]:
        """What did not arrive comes first, and each thing is said once, of all that it fits."""
        named = defaultdict(list, self.named)
        for arrival in self.arrivals:
            for topic in arrival.topics:
                named[topic].append(arrival.name)
        return (f"{topic}: {listed(dict.fromkeys(names))}." for topic, names in named.items())


def _holder(ruleset: Ruleset, kind: str, name: str) -> Entry | None:
    return ruleset.find_spell(name) if kind == "spell" else ruleset.find_passive(name)


def _name(raw: Any) -> str:
    name = raw.get("name") if isinstance(raw, dict) else None
    return prose(name).strip() if isinstance(name, str) else ""


def _resolved(raw: Raw, originals: dict[str, list[Raw]]) -> Raw:
    """A copy is laid over its original, which may itself be a copy."""
    seen, whole = [raw], raw
    while copied := seen[-1].get("_copy"):
        others = (
            o for o in originals.get(fold(_name(copied)), ()) if not any(o is s for s in seen)
        )
        original = next(others, None)
        if original is None or len(seen) > _MOST_COPIES:
            raise Refusal("It is a copy of something that is not in the file. Export it whole.")
        if copied.get("_mod"):
            raise Refusal("It is a copy with changes to its text. Export it whole.")
        seen.append(original)
        whole = original | whole
    return whole
