"""The stored form of every value: JSON with its format's number and a checksum.

A value in a text column is sealed as `{"crc":"…","format":2,"labels":{…},"value":…}`, and was bare
JSON in format 1. Snapshots and events are lines, the first of which is the number, compressed by
zlib, which has a checksum of its own.
"""

import json
import re
import threading
import zlib
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from cachetools import LRUCache
from isal import isal_zlib
from pydantic import TypeAdapter

from bot import formats
from bot.formats import FORMAT, Json
from bot.store.damage import Damaged, noticing
from bot.store.labels import Listing, kept_apart, labels_in, listing, require_known, set_apart
from rules.characters import Build
from rules.content.monster_sheets import reread
from rules.model import Creature, Event, Fight, HouseRules, Sheet, Vitals, evolve
from rules.packs import Pack, Ruleset, built_in, plain

T = TypeVar("T")

_SEALED = re.compile(r'\{"crc":"([0-9a-f]{8})",(.*)', re.DOTALL)


class Form(Generic[T]):
    """One kind of stored value. `root` names its schema in `bot/formats/released/`."""

    def __init__(self, root: str, kind: type[T]) -> None:
        self.root = root
        self.adapter = TypeAdapter(kind)

    def dump(self, value: T, ruleset: Ruleset | None = None) -> str:
        """A value that holds a creature's effects needs its campaign's ruleset, as does `load`."""
        labels = json.dumps(listing(labels_in(value), ruleset or built_in()))
        rest = f'"format":{FORMAT},"labels":{labels},"value":{self.as_json(value)}}}'
        return f'{{"crc":"{zlib.crc32(rest.encode()):08x}",{rest}'

    def load(self, text: str, ruleset: Ruleset | None = None) -> T:
        with noticing():
            if not (sealed := _SEALED.fullmatch(text)):
                return self.read(json.loads(text), 1, {}, ruleset)
            if zlib.crc32(sealed[2].encode()) != int(sealed[1], 16):
                raise Damaged("its checksum is wrong")
            stored = json.loads(text)
            return self.read(stored["value"], stored["format"], stored.get("labels"), ruleset)

    def read(
        self,
        value: Json,
        written_in: int,
        labels: Listing | None = None,
        ruleset: Ruleset | None = None,
    ) -> T:
        if written_in != FORMAT:
            value, labels = _upgraded(self.root, value, written_in, labels or {})
        found = self.adapter.validate_python(value, extra="forbid")
        require_known(found, labels or ())
        return kept_apart(found, labels, ruleset) if labels and ruleset else found

    def as_json(self, value: T) -> str:
        return self.adapter.dump_json(value).decode()

    def plain(self, value: T) -> Json:
        return self.adapter.dump_python(value, mode="json")


class _PackForm(Form[Pack]):
    def as_json(self, value: Pack) -> str:
        """An entry overrides only the fields that it states, so no default is written out."""
        return json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))


BUILD = Form("build", Build)
EVENTS = Form("events", tuple[Event, ...])
FIGHT = Form("fight", Fight)
HOMEBREW = _PackForm("homebrew", Pack)
RULES = Form("rules", HouseRules)
SHEET = Form("sheet", Sheet)
VITALS = Form("vitals", Vitals)
_CREATURE = Form("creature", Creature)

_NO_LABELS = frozenset[str]()
_FORMS = ("sheet", "true_form")
_GROUPS = ("creatures", "departed")
_CACHED_CREATURES = 30_000
_FEW_BYTES = 4096


class _Part(NamedTuple):
    """A creature or a sheet, as it is written in a snapshot."""

    value: Creature | Sheet  # held so that nothing else can have its id
    text: bytes
    labels: frozenset[str]


class _Known(NamedTuple):
    fight: Fight
    parts: dict[int, _Part]  # by id. A command leaves most of them as they are.


def _size(known: _Known) -> int:
    return 5 + len(known.fight.creatures) + len(known.fight.departed)


# Keyed by the stored bytes, so that no other process, undo or restore can make an entry stale.
_fights: LRUCache[bytes, _Known] = LRUCache(_CACHED_CREATURES, _size)
_replaced: LRUCache[bytes, _Known] = LRUCache(_CACHED_CREATURES // 10, _size)  # letters show them
_lock = threading.Lock()


def pack_fight(fight: Fight, replacing: bytes = b"") -> bytes:
    """A snapshot. Each distinct sheet is in it once, however many goblins share it."""
    with _lock:
        before = _fights.get(replacing)
    earlier = before.parts if before else {}
    parts: dict[int, _Part] = {}
    sheets: dict[bytes, int] = {}

    def written(value: Creature | Sheet) -> bytes:
        if (key := id(value)) not in parts:
            parts[key] = earlier.get(key) or _part(value)
        return parts[key].text

    def place(sheet: Sheet | None) -> int | None:
        return None if sheet is None else sheets.setdefault(written(sheet), len(sheets))

    forms = [(place(c.sheet), place(c.true_form)) for c in (*fight.creatures, *fight.departed)]
    groups = (b",".join(map(written, group)) for group in (fight.creatures, fight.departed))
    rest = FIGHT.adapter.dump_json(fight, exclude=set(_GROUPS))
    state = b'{"creatures":[%b],"departed":[%b],%b' % (*groups, rest[1:])
    labels = frozenset[str]().union(*(part.labels for part in parts.values()))
    listed = json.dumps(listing(labels, fight.rules.ruleset))
    snapshot = _pack(listed.encode(), state, json.dumps(forms).encode(), *sheets)
    with _lock:
        if replaced := _fights.pop(replacing, None):
            _replaced[replacing] = replaced
        _fights[snapshot] = _Known(fight, parts)
    return snapshot


def _part(value: Creature | Sheet) -> _Part:
    if isinstance(value, Sheet):
        text = _shared(SHEET.adapter.dump_json(value))
    else:
        text = _CREATURE.adapter.dump_json(value, exclude=set(_FORMS))
    return _Part(value, text, frozenset(labels_in(value)) or _NO_LABELS)


@lru_cache(maxsize=256)
def _shared(text: bytes) -> bytes:
    """One copy for all the fights with goblins in them."""
    return text


def cached_fight(snapshot: bytes, ruleset: Ruleset) -> Fight | None:
    with _lock:
        known = _fights.get(snapshot) or _replaced.get(snapshot)
    return known.fight if known and known.fight.rules.ruleset.campaign is ruleset.campaign else None


def cache_fight(snapshot: bytes, fight: Fight) -> None:
    with _lock:
        _fights[snapshot] = _Known(fight, {})


def unpack_fight(snapshot: bytes, ruleset: Ruleset | None = None) -> Fight:
    with noticing():
        written_in, lines = _unpack(snapshot)
        labels = json.loads(lines.pop(0)) if written_in > 1 else {}
        state, forms, *sheets = lines
        fight = json.loads(state)
        for creature, places in zip(_everyone(fight), json.loads(forms), strict=True):
            for form, place in zip(_FORMS, places, strict=True):
                creature[form] = None if place is None else sheets[place]
        if written_in != FORMAT:
            # An upgrade sees the whole fight, with each sheet in its place.
            _each_sheet(fight, json.loads)
            fight, labels = _upgraded(FIGHT.root, fight, written_in, labels)
            _each_sheet(fight, json.dumps)
        _each_sheet(fight, lambda text: _sheet(text, frozenset(labels)))
        found = FIGHT.read(fight, FORMAT, labels, ruleset)
    # A fight that has ended keeps its edition, whatever its campaign has changed to since.
    if ruleset is None or ruleset.edition != found.rules.edition:
        ruleset = found.rules.ruleset
    return found.under(evolve(found.rules, ruleset=ruleset))


def pack_events(events: Iterable[Event]) -> bytes | None:
    kept = tuple(events)
    return _pack(EVENTS.adapter.dump_json(kept)) if kept else None


def unpack_events(packed: bytes | None) -> tuple[Event, ...]:
    if packed is None:
        return ()
    with noticing():
        written_in, (events,) = _unpack(packed)
        if written_in == FORMAT:
            return EVENTS.adapter.validate_json(events, extra="forbid")
        return EVENTS.read(json.loads(events), written_in)


def are_small(*events: bytes | None) -> bool:
    """Whether they can be read in a millisecond or two."""
    return sum(len(packed) for packed in events if isinstance(packed, bytes)) <= _FEW_BYTES


def require_whole(packed: bytes | None) -> None:
    """By its checksum, which is many times quicker than reading it."""
    if packed is not None:
        with noticing():
            _unpack(packed)


def _everyone(fight: Json) -> Json:
    return fight["creatures"] + fight["departed"]


def _each_sheet(fight: Json, convert: Callable[[Json], Json]) -> None:
    for creature in _everyone(fight):
        creature |= {form: convert(creature[form]) for form in _FORMS if creature[form]}


@lru_cache(maxsize=2048)
def _sheet(text: str | bytes, labels: frozenset[str]) -> Sheet:
    return SHEET.read(json.loads(text), FORMAT, dict.fromkeys(labels, True))


def _upgraded(root: str, value: Json, written_in: int, listed: Listing) -> tuple[Json, Listing]:
    value, listed = set_apart(root, value, _readable(written_in), listed)
    value = formats.upgraded(root, value, written_in)
    return _reread(value) if written_in == 1 else value, listed


def _reread(value: Json) -> Json:
    """Format 1 left its sheets' traits and riders as text. Today's reader gives them numbers."""
    if isinstance(value, list):
        return [_reread(each) for each in value]
    if not isinstance(value, dict):
        return value
    if value.keys() >= {"scores", "max_hp", "actions", "traits"}:
        return SHEET.plain(reread(SHEET.adapter.validate_python(value, extra="forbid")))
    return {field: _reread(each) for field, each in value.items()}


def _readable(written_in: int) -> int:
    if not 1 <= written_in <= FORMAT:
        raise Damaged(f"it is in format {written_in}", newer=written_in > FORMAT)
    return written_in


def _pack(*lines: bytes) -> bytes:
    return isal_zlib.compress(b"\n".join((b"%d" % FORMAT, *lines)))


def _unpack(packed: bytes) -> tuple[int, list[bytes]]:
    number, *lines = zlib.decompress(packed).split(b"\n")
    return _readable(int(number)), lines
