"""Reading a character from D&D Beyond's, Foundry's or our own JSON, and writing our own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from bot.importers.characters import beyond, foundry, own
from bot.importers.characters.building import build_of
from bot.importers.characters.found import HEADINGS, TOO_MUCH, Found
from bot.importers.characters.opening import opened, refusal_of
from bot.importers.characters.own import export_character
from bot.importers.characters.settling import Fate, Settled
from rules.characters import Build, starting_xp
from rules.characters.progression import feat_called
from rules.characters.species import species_called
from rules.model import Vitals
from rules.names import titled
from rules.packs import Ruleset, built_in
from rules.packs.own import entries_in
from rules.refusals import Refusal
from rules.terms import Edition

__all__ = ["Arrival", "Fate", "Settled", "export_character", "read_character"]


@dataclass(frozen=True)
class Arrival:
    source: str
    build: Build
    xp: Fraction
    vitals: Vitals = field(default_factory=Vitals)
    left_out: Mapping[str, list[str]] = field(default_factory=dict)  # names, under headings
    doubts: tuple[str, ...] = ()  # about what did arrive
    settled: tuple[Settled, ...] = ()  # how each spell, feature and item is played
    edition: Edition = Edition.E2014  # that it was made under


def read_character(data: bytes, ruleset: Ruleset | None = None) -> Arrival:
    """The format is told from the content. This blocks, so call it in a thread."""
    ruleset = ruleset or built_in()
    arrival = _read(data, ruleset)
    _refuse_secrets(arrival.build, ruleset)
    return arrival


def _refuse_secrets(build: Build, ruleset: Ruleset) -> None:
    """Whatever has the name of a secret entry would play as that entry."""
    named = [
        (build.species, species_called(build.species, ruleset)),
        *((name, feat_called(name, ruleset)) for name in build.feats),
        *((e.name, ruleset.earlier(e)) for e in entries_in(build.own) if e.kind == "feature"),
    ]
    for name, entry in named:
        if entry and entry.secret and entry.kind == "feature":
            raise Refusal(f"Only the GM can hand out {titled(name)}. Ask them to offer it.")


def _read(data: bytes, ruleset: Ruleset) -> Arrival:
    layers = opened(data)
    for raw in layers:
        if own.recognises(raw):
            return _from_ours(own.read(raw, ruleset))
        if beyond.recognises(raw):
            return _arrival("D&D Beyond", beyond.read(raw, ruleset), ruleset)
        if foundry.recognises(raw):
            return _arrival("Foundry", foundry.read(raw, ruleset), ruleset)
    raise refusal_of(layers)


def _from_ours(read: own.Read) -> Arrival:
    lacking = {"Homebrew spells": read.spells_lacking, "Homebrew feats": read.feats_lacking}
    left_out = {
        f"{what} that this campaign lacks": names for what, names in lacking.items() if names
    }
    way_out = "once the GM has added them with /homebrew import, import this file again"
    xp = max(read.xp, Fraction(starting_xp(read.build)))
    return Arrival(
        "a WEGO file",
        read.build,
        xp,
        read.vitals,
        left_out,
        (way_out,) * bool(left_out),
        (),
        read.edition,
    )


def _arrival(source: str, found: Found, ruleset: Ruleset) -> Arrival:
    build, inventory, settled = build_of(found, ruleset)
    found.note(TOO_MUCH, *(each.name for each in settled if each.fate is Fate.LOST))
    left_out = {
        heading: list(dict.fromkeys(found.left_out[heading]))
        for heading in (*HEADINGS, *found.left_out)
        if found.left_out[heading]
    }
    xp = Fraction(max(found.xp, starting_xp(build)))
    doubts = tuple(dict.fromkeys(found.doubts))
    vitals, edition = Vitals(inventory=inventory), Edition.E2024 if found.revised else Edition.E2014
    return Arrival(source, build, xp, vitals, left_out, doubts, tuple(settled), edition)
