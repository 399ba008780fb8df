"""All the content that a campaign plays with, as one value."""

import json
import threading
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from operator import attrgetter, itemgetter
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from cachetools import LRUCache, cached

from rules.names import fold, pick
from rules.packs.checking import against_code, code_in, faults_of, needs_of, spells_in
from rules.packs.entries import MAX_KEPT, Entry, Item, Pack, Passive, Spell
from rules.packs.files import BadPack, Fault, check_bounds, pack_from, plain
from rules.packs.own import entries_in
from rules.packs.policies import POLICIES
from rules.terms import Edition

E = TypeVar("E", bound=Entry)

BUILT_IN = Path(__file__).with_name("builtin")
_WHOSE = ("gained", "chosen", "usual", "usual_at", "other_options")
_DRINKS = ("potion of ", "philter of ", "elixir of ")
_CACHED_CHARACTERS = 40_000_000
_BARE_WEIGHT = 40_000  # for its indexes of the built-in entries
_ENTRY_WEIGHT = 2000  # for its fields that are not stated
_reading = threading.RLock()


class _Shelf(Generic[E]):
    """Entries that share one set of keys, over those of the layer below."""

    def __init__(self, entries: Iterable[Entry], kind: type[E], below: "_Shelf[E] | None") -> None:
        added = {entry.key: entry for entry in entries if isinstance(entry, kind)}
        self.by_key: Mapping[str, E] = MappingProxyType(
            {**below.by_key, **added} if below else added
        )
        # A key outranks another's title, and a title another's alias. Then the first one keeps it.
        self._ranked: dict[str, tuple[int, str]] = dict(below._ranked) if below else {}
        for key, entry in added.items():
            for rank, names in enumerate(((key,), (entry.name,), entry.aliases)):
                for name in map(fold, names):
                    if name not in self._ranked or rank < self._ranked[name][0]:
                        self._ranked[name] = rank, key

    def find(self, name: str) -> E | None:
        found = self._ranked.get(fold(name))
        return self.by_key[found[1]] if found else None


class Ruleset:
    """The built-in packs, and the layers over them. It never changes, so it compares by identity.

    Spells have one set of keys. Features, items and conditions share another.
    """

    def __init__(
        self,
        entries: Iterable[Entry],
        below: "Ruleset | None" = None,
        layers: tuple[str, ...] = (),
        edition: Edition | None = None,
    ) -> None:
        held = list(entries)
        self.edition: Edition = edition or (below.edition if below else Edition.E2014)
        self.policies = POLICIES[self.edition]
        self.layers = layers  # each pack over the built-in ones, as JSON
        self.campaign = self  # as it is without any sheet's own layer
        self.own: tuple[str, ...] = ()
        self._offered_by_kind: dict[type[Entry], dict[str, Any]] = {}
        self.lent: Mapping[str, str] = {}  # for each entry of those, by key, the layer that has it
        self._spells: _Shelf[Spell] = _Shelf(held, Spell, below._spells if below else None)
        self._passives: _Shelf[Passive] = _Shelf(held, Passive, below._passives if below else None)
        self.spells, self.passives = self._spells.by_key, self._passives.by_key

    @cached_property
    def performers(self) -> Mapping[str, Spell]:
        """The spells that a script performs, or that go on working, by the name of that effect."""
        return {name: spell for spell in self.spells.values() if (name := spell.performer)}

    @property
    def base(self) -> "Ruleset":
        """The built-in entries of its edition."""
        return built_in(self.edition)

    def __iter__(self) -> Iterator[Entry]:
        yield from self.spells.values()
        yield from self.passives.values()

    def __reduce__(self) -> tuple[Any, ...]:
        if self.own:
            return _with_own, (self.campaign, self.own)
        return _stacked, (self.layers, self.edition)

    def __repr__(self) -> str:
        return f"<Ruleset of {len(self.spells)} spells and {len(self.passives)} other entries>"

    def find_spell(self, name: str) -> Spell | None:
        """By its key, its title or an alias, even if it is retired."""
        return self._spells.find(name)

    def find_passive(self, name: str) -> Passive | None:
        return self._passives.find(name)

    def spell(self, name: str) -> Spell:
        """As `find_spell`, or else by part of the title of one that is offered. It may refuse."""
        return self.find_spell(name) or pick(name, self.offered(Spell), "spell")

    def offered(self, kind: type[E]) -> dict[str, E]:
        """Those that can be chosen, by title and in that order."""
        known = self.campaign._offered_by_kind
        if kind not in known:
            known[kind] = {title: e for title, e in self.campaign._offered if isinstance(e, kind)}
        return dict(known[kind])

    @cached_property
    def _offered(self) -> list[tuple[str, Entry]]:
        ours = {entry.id for entry in self.passives.values() if entry.internal}
        found = (entry for entry in self if not (entry.retired or entry.secret or entry.id in ours))
        return sorted(((entry.name, entry) for entry in found), key=itemgetter(0))

    def layered(self, pack: Pack) -> "Ruleset":
        """With a pack that adds entries or overrides their fields. It may raise BadPack."""
        tables = plain(pack)
        if not any(tables.values()):
            return self
        return _stacked((*self.layers, json.dumps(tables)), self.edition)

    def with_own(self, *layers: str) -> "Ruleset":
        """The campaign's, with sheets' own layers. These only add, so the first keeps a name."""
        own = tuple(dict.fromkeys(filter(None, layers)))
        return _with_own(self.campaign, own) if own else self.campaign

    def earlier(self, entry: Entry) -> Entry | None:
        """The one here that an entry of a later layer would override."""
        if isinstance(entry, Spell):
            return self.find_spell(entry.key)
        return self.find_passive(entry.key)


def built_in(edition: Edition = Edition.E2014) -> Ruleset:
    """An edition's packs are read when it is first asked for."""
    with _reading:  # rulesets compare by identity, so two threads must not each make one
        return _built_in(edition)


@cache
def _built_in(edition: Edition) -> Ruleset:
    overlays = tuple(Edition)[1:]
    if edition not in overlays:
        paths = BUILT_IN.rglob("*.toml")
        return Ruleset(_read(p for p in paths if p.relative_to(BUILT_IN).parts[0] not in overlays))
    below = built_in()
    entries = []
    for entry in _read((BUILT_IN / edition).rglob("*.toml")):
        # By key alone: what 2014 has as an alias may be another thing's own name here.
        earlier = (below.spells if isinstance(entry, Spell) else below.passives).get(entry.key)
        if earlier and earlier.kind != entry.kind:
            raise BadPack([Fault(entry.id, "", f"{earlier.id} has that name")])
        # A condition with no title of its own reads as an adjective: "target invisible".
        title = entry.title or (earlier or entry).title
        merged = _merged(entry, earlier).model_copy(update={"replaces": False, "title": title})
        entries.append(merged.keyed(entry.key, built_in=True))
    if POLICIES[edition].quick_potions:
        latest = {entry.id: entry for entry in (*below, *entries)}.values()
        entries += (_quick(e) for e in latest if isinstance(e, Item) and e.key.startswith(_DRINKS))
    return Ruleset(entries, below, edition=Edition(edition))


def _quick(potion: Item) -> Item:
    ways = {"actions": (potion.actions, "cost"), "casts": (potion.casts, "time")}
    return potion.model_copy(
        update={
            name: tuple(each.model_copy(update={field: "bonus action"}) for each in uses)
            for name, (uses, field) in ways.items()
            if uses
        }
    )


def _read(paths: Iterable[Path]) -> Iterable[Entry]:
    entries: dict[tuple[bool, str], Entry] = {}
    for path in sorted(paths):
        for entry in pack_from(tomllib.loads(path.read_text(encoding="utf-8"))).entries:
            ours = entry.keyed(entry.key, built_in=True)
            if entries.setdefault((isinstance(entry, Spell), entry.key), ours) is not ours:
                raise BadPack([Fault(entry.id, "", f"{path.name} is its second home")])
    return entries.values()


def _weight(ruleset: Ruleset) -> int:
    return _BARE_WEIGHT + sum(map(len, ruleset.layers))


# By size, or each edit of a large campaign would leave megabytes behind.
@cached(LRUCache(_CACHED_CHARACTERS, _weight), lock=threading.Lock())
def _stacked(layers: tuple[str, ...], edition: Edition) -> Ruleset:
    if not layers:
        return built_in(edition)
    below = _stacked(layers[:-1], edition)
    added: dict[tuple[bool, str], _Laid] = {}
    faults: list[Fault] = []
    for laid in _laid_over(below, json.loads(layers[-1])):
        faults += laid.faults
        if added.setdefault((laid.entry.kind == "spell", fold(laid.entry.key)), laid) is not laid:
            faults.append(Fault(laid.given_as, "", "the pack has another entry of that name"))
    ruleset = Ruleset((laid.entry for laid in added.values()), below, layers)
    for laid in added.values():
        entry = laid.entry
        if not (laid.is_sound and laid.needs <= ruleset.passives.keys()):
            faults += faults_of(entry, ruleset.passives)
        for field, name in laid.spells:
            if not ruleset.find_spell(name):
                faults.append(Fault(entry.id, field, f"there is no spell called “{name}”"))
        finder = ruleset.find_spell if isinstance(entry, Spell) else ruleset.find_passive
        if (holder := finder(entry.name)) and holder.key != entry.key:
            faults.append(Fault(entry.id, "title", f"{holder.id} has that name"))
    if faults:
        raise BadPack(faults)
    return ruleset


class _Laid(NamedTuple):
    """An entry over a ruleset, and all that can be checked without the rest of its layer."""

    entry: Entry  # with whatever it takes over from below
    given_as: str
    faults: tuple[Fault, ...]
    needs: frozenset[str]
    is_sound: bool  # so long as its needs are met
    spells: tuple[tuple[str, str], ...]
    weight: int


def _laid_over(below: Ruleset, tables: Mapping[str, Any]) -> list[_Laid]:
    check_bounds(tables, MAX_KEPT)
    laid, faults = [], list[Fault]()
    for kind, table in tables.items():
        for key, fields in table.items():
            text = json.dumps({kind: {key: fields}})
            try:
                laid.append(_laid(text, below) if below.layers else _kept(text, below.edition))
            except BadPack as bad:
                faults += bad.faults
    if faults:
        raise BadPack(faults)
    return laid


def _laid(text: str, below: Ruleset) -> _Laid:
    (entry,) = pack_from(json.loads(text)).entries
    earlier = below.earlier(entry)
    faults = *code_in(entry, below.passives), *_clashes(entry, earlier)
    faults += tuple(against_code(entry, earlier))
    merged = _merged(entry, earlier if earlier and earlier.kind == entry.kind else None)
    needs, weight = needs_of(merged), _ENTRY_WEIGHT + len(text)
    is_sound = not any(faults_of(merged, needs))
    return _Laid(merged, entry.id, faults, needs, is_sound, tuple(spells_in(merged)), weight)


# A campaign's layer is made anew for each change, which leaves nearly all of it as it was.
@cached(LRUCache(_CACHED_CHARACTERS, attrgetter("weight")), lock=threading.Lock())
def _kept(text: str, edition: Edition) -> _Laid:
    return _laid(text, built_in(edition))


@lru_cache(maxsize=1024)
def _with_own(campaign: Ruleset, own: tuple[str, ...]) -> Ruleset:
    added: dict[tuple[bool, str], tuple[Entry, str]] = {}
    for layer in own:
        for entry in entries_in(layer):
            earlier = campaign.earlier(entry)
            # A boar's Charge is no less its own because the campaign has a condition so called.
            if earlier is None or (earlier.kind == "condition" != entry.kind):
                added.setdefault((isinstance(entry, Spell), entry.key), (entry, layer))
    ruleset = Ruleset((entry for entry, _ in added.values()), campaign, campaign.layers)
    ruleset.campaign = campaign
    ruleset.own, ruleset.lent = own, {entry.key: layer for entry, layer in added.values()}
    return ruleset


def _clashes(entry: Entry, earlier: Entry | None) -> Iterator[Fault]:
    if isinstance(earlier, Passive) and earlier.internal:
        yield Fault(entry.id, "", "the bot keeps that name for itself. Choose another")
    elif earlier is not None and earlier.kind != entry.kind:
        yield Fault(entry.id, "", f"{earlier.id} has that name. Choose another")


def _merged(entry: Entry, earlier: Entry | None) -> Entry:
    if earlier is None:
        return entry.model_copy(update={"replaces": False})
    # Whatever it was stored under must still find it.
    aliases = tuple(dict.fromkeys((*earlier.aliases, *entry.aliases, earlier.name)))
    names = {"title": entry.title or earlier.title, "aliases": aliases}
    if entry.replaces:
        # New words for a class's feature do not take it from the class.
        kept = {f: v for f, v in earlier.stated.items() if f in _WHOSE and f not in entry.stated}
        return entry.model_copy(update=names | kept).keyed(earlier.key)
    return earlier.model_copy(update=entry.stated | names | {"replaces": earlier.replaces})
