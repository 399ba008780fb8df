"""Decides how each spell, feature and item of a file is played, whichever tool wrote it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.importers.characters.entries import Made, made
from bot.importers.characters.found import FoundEntry
from bot.importers.characters.matching import is_bookkeeping, spell_title, unbracketed
from bot.importers.characters.wording import fighting_sentences, hurts_or_heals, plain_text
from rules.characters import Build
from rules.characters.own import MAX_OWN, MAX_OWN_CHARACTERS
from rules.characters.progression import bare_subclass, feat_called, features_of
from rules.characters.reading import feat_name
from rules.characters.species import species_called
from rules.content.items import identify
from rules.names import MAX_NAME, clean, fold
from rules.packs import Entry, Feat, Passive, Ruleset, Spell, built_in
from rules.packs.benefits import milestone
from rules.packs.own import layer_of
from rules.refusals import Refusal

MOST_READ = 150_000  # characters of one file's prose. The GM is given the rest unread.
_LINEAGE = re.compile(r"(?i)(elven lineage|gnomish lineage|fiendish legacy|giant ancestry)(,.*)?")


class Fate(StrEnum):
    KNOWN = "built in"  # or the campaign's
    READ = "read from the file"
    PARTLY = "partly read"
    GM = "left to the GM"
    IDLE = "no bearing on a fight"
    LOST = "left out"


@dataclass(frozen=True)
class Settled:
    kind: str
    name: str
    fate: Fate
    bears: bool  # on a fight
    left: tuple[str, ...] = ()  # the sentences that are the GM's
    assumed: tuple[str, ...] = ()
    title: str = ""  # of the entry that plays it
    rolls_dice: bool = False  # of damage or healing


@dataclass
class Settlement:
    each: list[Settled] = field(default_factory=list)
    own: list[Entry] = field(default_factory=list)
    feats: list[str] = field(default_factory=list)  # known ones, which no class of its gains
    #: By its name in the file, folded: each item's title, and the layer that defines it.
    items: dict[str, tuple[str, str]] = field(default_factory=dict)
    characters_read: int = 0
    characters_kept: int = 0

    @property
    def layer(self) -> str:
        return layer_of(self.own)


def settle(entries: list[FoundEntry], build: Build, ruleset: Ruleset) -> Settlement:
    """`build` has its classes and species, which bring some of the file's features already."""
    settlement, had = Settlement(), features_of(build, ruleset)
    for found in _distinct(entries):
        bears = bool(found.rolls or found.modifiers or fighting_sentences(found.text))
        bears |= not found.text  # for all that we can tell
        if found.kind == "item" and (title := _known_item(found.name, ruleset)):
            settlement.items[fold(found.name)] = title, ""
            settled = Settled(found.kind, found.name, Fate.KNOWN, bears, title=title)
        elif found.kind != "item" and (known := _known(found, build, had, ruleset)):
            if isinstance(known, Feat) and known.key not in had:
                settlement.feats.append(known.key)
            settled = Settled(found.kind, found.name, Fate.KNOWN, bears, title=known.name)
        elif (
            found.kind == "feature"
            and _LINEAGE.fullmatch(found.name)
            and _has_lineage(build, ruleset)
        ):
            settled = Settled(
                found.kind, found.name, Fate.KNOWN, bears, title=build.species.title()
            )
        else:
            settled = _own(replace(found, level=build.level), bears, settlement, ruleset)
        settlement.each.append(replace(settled, rolls_dice=hurts_or_heals(found.text)))
    return settlement


def _has_lineage(build: Build, ruleset: Ruleset) -> bool:
    """Its species is one that the edition revises, and so holds its lineage's traits."""
    species = species_called(build.species, ruleset)
    return species is not None and ruleset.base.earlier(species) is not built_in().earlier(species)


def _known_item(name: str, ruleset: Ruleset) -> str:
    """A magic item with a mundane one's name is something more than that."""
    gear = identify(name, ruleset)
    is_magic = gear.bonus or (gear.entry and not (gear.entry.secret or gear.entry.retired))
    return gear.name if is_magic else ""


def _known(found: FoundEntry, build: Build, had: tuple[str, ...], ruleset: Ruleset) -> Entry | None:
    """The built-in or campaign entry that is the same thing."""
    if found.kind == "spell":
        return ruleset.find_spell(spell_title(found.name, ruleset) or "?")
    for name in _names(found.name):
        keys = (feat_name(name, ruleset), name)
        mine = (e for key in had if (e := ruleset.passives.get(key)) and _is_called(e, name))
        for entry in (*mine, *(feat_called(key, ruleset) for key in keys)):
            if entry and entry.kind == found.kind and (entry.key in had or _is_open(entry, build)):
                return entry
    return None


def _names(name: str) -> list[str]:
    """`Channel Divinity: Turn Undead (Cleric)`, and the shorter names that it may go by."""
    shorter = (name, unbracketed(name), re.sub(r"^[^:]+: ", "", unbracketed(name)))
    return [each for each in dict.fromkeys(shorter) if fold(each).isalnum()]


def _is_called(entry: Passive, name: str) -> bool:
    return fold(name) in map(fold, (entry.key, entry.name, *entry.aliases))


def _is_open(entry: Passive, build: Build) -> bool:
    """Another subclass's feature may mean anything by its name."""
    gained = entry.gained if isinstance(entry, Feat) and not entry.chosen else ()
    mine = {"", *(fold(held.subclass) for held in build.classes)}
    theirs = gained and mine.isdisjoint(fold(bare_subclass(milestone(g).subclass)) for g in gained)
    return not (entry.secret or entry.retired or theirs)


def tidy_name(name: str) -> str:
    """As much of a file's name as can be kept, which may be nothing."""
    kept = " ".join("".join(c for c in name if c.isprintable()).split())[:MAX_NAME]
    return kept and clean(kept)


def _distinct(entries: list[FoundEntry]) -> Iterator[FoundEntry]:
    seen = set()
    for found in entries:
        name = tidy_name(found.name)
        key = (found.kind, fold(name))
        if name and key not in seen and not (found.kind == "feature" and is_bookkeeping(name)):
            seen.add(key)
            yield replace(found, name=name, text=plain_text(found.text))


def _own(found: FoundEntry, bears: bool, settlement: Settlement, ruleset: Ruleset) -> Settled:
    finder = ruleset.find_spell if found.kind == "spell" else ruleset.find_passive
    taken = finder(found.name) or (
        found.kind == "item"
        and found.name.lower() in (e.key for e in settlement.own if e.kind == "feature")
    )
    title = f"{found.name[: MAX_NAME - 6].rstrip()} (own)" if taken else found.name
    lost = Settled(found.kind, found.name, Fate.LOST, bears)
    if len(settlement.own) >= MAX_OWN:
        return lost
    settlement.characters_read += len(found.text) * bears
    try:
        result = made(replace(found, name=title), reading=settlement.characters_read <= MOST_READ)
    except Refusal:
        return lost
    fate = _fate(result)
    entries = result.entries
    if fate is Fate.IDLE and found.kind != "spell":
        entries = [entries[0].model_copy(update={"text": ""})]
    stored = settlement.characters_kept + len(layer_of(entries))
    if len(settlement.own) + len(entries) > MAX_OWN or stored > MAX_OWN_CHARACTERS:
        return lost
    if found.kind == "item":
        settlement.items[fold(found.name)] = title, layer_of(entries)
    else:
        settlement.own += entries
    settlement.characters_kept = stored
    if fate is Fate.IDLE and bears and found.kind != "spell":
        fate = Fate.READ if found.text else Fate.GM
    left = tuple(result.left) if fate in (Fate.PARTLY, Fate.GM) else ()
    return Settled(found.kind, found.name, fate, bears, left, result.assumed, title)


def _fate(result: Made) -> Fate:
    entry = result.entries[0]
    if isinstance(entry, Spell):
        if entry.narrated:
            return Fate.IDLE
        if not (entry.is_played and result.plays):
            return Fate.GM
        return Fate.PARTLY if result.asks else Fate.READ
    if result.left or result.asks:
        return Fate.PARTLY if result.plays else Fate.GM
    return Fate.READ if result.plays else Fate.IDLE
