"""5etools' spells, feats, items and conditions, as the entries of a pack."""

import re
from collections import defaultdict
from typing import Any

from bot.importers.homebrew.gathering import FOR_THE_GM, Gathering, assumptions, check_count
from bot.importers.homebrew.tools_fields import Raw, fields_of, text_of, with_tags
from bot.importers.tools_text import as_list, prose
from rules.content.prose.homebrew import read_entry
from rules.names import fold, listed, quoted
from rules.packs import Entry, Pack, Ruleset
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
_MOST_NAMED = 40


def lists_in(document: Any) -> dict[str, list[Any]] | None:
    """By 5etools' names for them, from a whole file, a bare list or one object."""
    if isinstance(document, dict) and not isinstance(document.get("name"), str):
        if document.keys().isdisjoint({*_KINDS, "monster", "_meta"}):
            return None
        return {key: as_list(value) for key, value in document.items() if value}
    lists = defaultdict[str, list[Any]](list)
    for raw in as_list(document):
        lists[_kind_of(raw)].append(raw)
    return dict(lists) if lists.keys() - {"unknown"} else None


def _kind_of(raw: Any) -> str:
    if not isinstance(raw, dict):
        return "unknown"
    fitting = (kind for kind, marks in _MARKS.items() if any(raw.keys() >= m for m in marks))
    return prose(raw.get("__prop")) or next(fitting, "unknown")


def read_entries(lists: dict[str, list[Any]], ruleset: Ruleset) -> tuple[Pack, list[str]]:
    check_count(sum(len(lists.get(key, ())) for key in _KINDS))
    reading = Gathering(ruleset)
    for key, kind in _KINDS.items():
        raws = lists.get(key, [])
        originals = defaultdict[str, list[Raw]](list)
        for raw in filter(_name, raws):
            originals[fold(_name(raw))].append(raw)
        for number, raw in enumerate(raws, 1):
            try:
                if reading.is_new(kind, _name(raw)):
                    _add(reading, kind, _resolved(raw, originals))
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


def _add(gathering: Gathering, kind: str, raw: Raw) -> None:
    text = text_of(raw)

    def read(title: str) -> tuple[list[Entry], list[str]]:
        known, unread_fields = fields_of(kind, raw)
        result = read_entry(kind, title, text[:MAX_TEXT], gathering.ruleset, known)
        entries = list(result.pack.entries)
        for number, entry in enumerate(entries):
            if entry.kind == kind and fold(entry.name) == fold(title):
                entries[number], unplayed = with_tags(entry, raw)
                unread_fields += unplayed
        topics = [FOR_THE_GM] * bool(result.unread)
        topics += (f"The bot does not play the {field} of these" for field in unread_fields)
        return entries, topics + assumptions(result.assumed)

    gathering.add(kind, _name(raw), text, read)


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
