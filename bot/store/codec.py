"""The stored form of fights and events: compressed JSON that starts with its format's number."""

import json
import threading
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from cachetools import LRUCache
from pydantic import TypeAdapter

from rules.characters import Build
from rules.model import Event, Fight, HouseRules, Sheet, Vitals
from rules.refusals import Refusal

FORMAT = 1
BUILD = TypeAdapter(Build)
RULES = TypeAdapter(HouseRules)
SHEET = TypeAdapter(Sheet)
VITALS = TypeAdapter(Vitals)
_EVENTS = TypeAdapter(tuple[Event, ...])
_FIGHT = TypeAdapter(Fight)

_FORMS = ("sheet", "true_form")
_WITHOUT_SHEETS = {group: {"__all__": set(_FORMS)} for group in ("creatures", "departed")}
_CACHED_CREATURES = 30_000

# Keyed by the snapshot itself, so that no other process, undo or restore can make an entry stale.
_fights: LRUCache[bytes, Fight] = LRUCache(
    _CACHED_CREATURES, getsizeof=lambda fight: 5 + len(fight.creatures) + len(fight.departed)
)
_fights_lock = threading.Lock()


def pack_fight(fight: Fight, replacing: bytes = b"") -> bytes:
    """A snapshot. Each distinct sheet is in it once, however many goblins share it."""
    sheets: dict[bytes, int] = {}
    places: dict[int, int] = {}

    def place(sheet: Sheet | None) -> int | None:
        if sheet is None:
            return None
        if id(sheet) not in places:
            places[id(sheet)] = sheets.setdefault(SHEET.dump_json(sheet), len(sheets))
        return places[id(sheet)]

    forms = [(place(c.sheet), place(c.true_form)) for c in (*fight.creatures, *fight.departed)]
    state = _FIGHT.dump_json(fight, exclude=_WITHOUT_SHEETS)
    snapshot = _pack(state, json.dumps(forms).encode(), *sheets)
    with _fights_lock:
        _fights.pop(replacing, None)
        _fights[snapshot] = fight
    return snapshot


def cached_fight(snapshot: bytes) -> Fight | None:
    with _fights_lock:
        return _fights.get(snapshot)


def cache_fight(snapshot: bytes, fight: Fight) -> None:
    with _fights_lock:
        _fights[snapshot] = fight


def unpack_fight(snapshot: bytes) -> Fight:
    state, forms, *sheets = _unpack(snapshot)
    fields: dict[str, Any] = json.loads(state)
    creatures = fields["creatures"] + fields["departed"]
    for creature, places in zip(creatures, json.loads(forms), strict=True):
        for form, place in zip(_FORMS, places, strict=True):
            creature[form] = None if place is None else _sheet(sheets[place])
    return _FIGHT.validate_python(fields)


def pack_events(events: Iterable[Event]) -> bytes | None:
    kept = tuple(events)
    return _pack(_EVENTS.dump_json(kept)) if kept else None


def unpack_events(packed: bytes | None) -> tuple[Event, ...]:
    return _EVENTS.validate_json(_unpack(packed)[0]) if packed else ()


@lru_cache(maxsize=2048)
def _sheet(text: bytes) -> Sheet:
    return SHEET.validate_json(text)


def _pack(*lines: bytes) -> bytes:
    return zlib.compress(b"\n".join((b"%d" % FORMAT, *lines)), level=3)


def _unpack(packed: bytes) -> list[bytes]:
    version, *lines = zlib.decompress(packed).split(b"\n")
    if int(version) > FORMAT:
        raise Refusal(
            "This fight was saved by a newer release of WEGO. Ask whoever runs the bot to upgrade."
        )
    return lines
