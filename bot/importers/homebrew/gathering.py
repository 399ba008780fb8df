"""Gathers the entries of another tool's file into one sound pack, and says what became of each."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.names import MAX_NAME, clean, fold, listed
from rules.packs import MAX_ENTRIES, BadPack, Entry, Pack, Ruleset, Spell, pack_of
from rules.packs.values import MAX_TEXT
from rules.refusals import Refusal

_MOST_CHARACTERS = 2_000_000  # so that its pack, with its notes, can be exported and read again

_BUILT_IN = "Already built in, and kept as they are (to play the file's version, rename it)"
_AGAIN = "Named more than once, and read only the first time"
_RENAMED = "Renamed, as something else has the name"
_CUT = f"Cut to {MAX_TEXT:,} characters of text, or {MAX_NAME} of name"
FOR_THE_GM = "Some or all of the text goes to the GM, as /homebrew show tells"


#: Given a title: the entry and its conditions, and the remarks in which it is to be named.
Reader = Callable[[str], tuple[list[Entry], list[str]]]


class _Arrival(NamedTuple):
    name: str
    entries: list[Entry]  # itself, and the conditions that it gives
    topics: list[str]  # the remarks in which it is to be named


def check_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(
            f"The file has {count:,} entries, and a campaign holds {MAX_ENTRIES:,}. "
            "Export only those that you need."
        )


def assumptions(sentences: tuple[str, ...]) -> list[str]:
    return [f"Assumed ({sentence.rstrip('.')})" for sentence in sentences]


class Gathering:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.arrivals: list[_Arrival] = []
        self.taken: set[tuple[bool, str]] = set()
        self.met: set[tuple[str, str]] = set()
        self.named = defaultdict[str, list[str]](list)
        self.characters = 0

    def is_new(self, kind: str, written: str) -> bool:
        if not written:
            raise Refusal("It has no name.")
        name = clean(written[:MAX_NAME])
        earlier = _holder(self.ruleset.base, kind, name)
        if earlier and earlier.kind == kind and not getattr(earlier, "internal", False):
            self.named[_BUILT_IN].append(name)
        elif (kind, fold(name)) in self.met:
            self.named[_AGAIN].append(name)
        else:
            return True
        return False

    def add(self, kind: str, written: str, text: str, read: Reader) -> None:
        name = clean(written[:MAX_NAME])
        self.characters += min(len(text), MAX_TEXT)
        if self.characters > _MOST_CHARACTERS:
            raise Refusal(f"The file's text had already come to {_MOST_CHARACTERS:,} characters.")
        for title in (name, f"{name[: MAX_NAME - len(kind) - 3]} ({kind})"):
            holder = _holder(self.ruleset, kind, title)
            if holder and (holder.kind != kind or getattr(holder, "internal", False)):
                continue
            entries, topics = read(title)
            keys = {(isinstance(entry, Spell), fold(entry.key)) for entry in entries}
            if keys.isdisjoint(self.taken):
                break
        else:
            raise Refusal("Something else has its name.")
        cut = len(text) > MAX_TEXT or len(written) > MAX_NAME
        self.taken |= keys
        self.met.add((kind, fold(name)))
        topics = [_CUT] * cut + [_RENAMED] * (title != name) + topics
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
