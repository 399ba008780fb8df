"""Reading a character from D&D Beyond's, Foundry's or our own JSON, and writing our own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from bot.importers.characters import beyond, foundry, own
from bot.importers.characters.building import build_of
from bot.importers.characters.found import Found
from bot.importers.characters.own import export_character
from bot.importers.files import decode, looks_like_json, parse_json
from rules.characters import Build, starting_xp
from rules.model import Vitals
from rules.refusals import Unreadable

__all__ = ["Arrival", "export_character", "read_character"]

_WANTED = "Attach a character's JSON from D&D Beyond, Foundry or /character export."


@dataclass(frozen=True)
class Arrival:
    source: str
    build: Build
    xp: Fraction
    vitals: Vitals = field(default_factory=Vitals)
    left_out: Mapping[str, list[str]] = field(default_factory=dict)  # names, under headings


def read_character(data: bytes) -> Arrival:
    """The format is told from the content. This blocks, so call it in a thread."""
    text = decode(data)
    if not looks_like_json(text):
        raise Unreadable(f"The file is not JSON. {_WANTED}")
    raw = parse_json(text)
    if isinstance(raw, list) and len(raw) == 1:
        raw = raw[0]
    if not isinstance(raw, dict):
        raise Unreadable(f"The file holds a list, not one character. {_WANTED}")
    if own.recognises(raw):
        build, xp, vitals = own.read(raw)
        return Arrival("a WEGO file", build, max(xp, Fraction(starting_xp(build))), vitals)
    if beyond.recognises(raw):
        return _arrival("D&D Beyond", beyond.read(raw))
    if foundry.recognises(raw):
        return _arrival("Foundry", foundry.read(raw))
    if raw.get("success") is False:
        raise Unreadable(
            "The file is D&D Beyond's error page. Make the character public, and save it again."
        )
    if "monster" in raw:
        raise Unreadable("The file holds monsters. The GM can bring them in with /fight import.")
    raise Unreadable(f"The file is JSON, but not a character that the bot can read. {_WANTED}")


def _arrival(source: str, found: Found) -> Arrival:
    build = build_of(found)
    left_out = {
        heading: list(dict.fromkeys(names)) for heading, names in found.left_out.items() if names
    }
    return Arrival(source, build, Fraction(max(found.xp, starting_xp(build))), left_out=left_out)
