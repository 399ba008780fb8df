"""Tells which tool made a file, so that one that cannot be read is refused by name."""

import re
from typing import Any, NamedTuple

from rules.refusals import Unreadable

_AS_TEXT = "Copy its stat block as text or Markdown, and attach that to /fight import."
_AS_CHARACTER = "Bring it in with /character import."
_AS_MAP = "Attach it to /fight start, as map."
_BY_WORDS = "For a spell, a feature or an item, give its text to /homebrew add."
_FOUNDRY_ITEMS = ("spell", "feat", "weapon", "equipment", "consumable", "tool", "loot")
_REDRAW = "Export it as Universal VTT, or draw its walls as a text map."


class Format(NamedTuple):
    name: str
    advice: str
    marks: tuple[str, ...]  # any one of these; in JSON, each is keys that one object has together


_JSON = (
    Format("a Tetra-cube monster, which the bot cannot read", _AS_TEXT, ("strPoints",)),
    Format("CritterDB's JSON, which the bot cannot read", _AS_TEXT, ("abilityScores numHitDie",)),
    Format(
        "Improved Initiative's JSON, which the bot cannot read",
        _AS_TEXT,
        ("HP AC Abilities", "ImprovedInitiative.Creatures"),
    ),
    Format(
        "Open5e's JSON",
        "Bring it in with /homebrew import.",
        ("armor_class slug", "armor_class key", "model pk fields", "desc slug", "desc key"),
    ),
    Format("the D&D 5e API's JSON, which the bot cannot read", _AS_TEXT, ("armor_class index",)),
    Format("a D&D Beyond monster, which the bot cannot read", _AS_TEXT, ("averageHitPoints",)),
    Format("a Roll20 export, which the bot cannot read", _AS_TEXT, ("attribs",)),
    Format("a D&D Beyond character", _AS_CHARACTER, ("baseHitPoints", "classes stats modifiers")),
    Format("a WEGO character", _AS_CHARACTER, ("format build",)),
    Format("a Foundry character", _AS_CHARACTER, ("type=character system", "type=character data")),
    Format(
        "a Foundry NPC, which the bot cannot read", _AS_TEXT, ("type=npc system", "type=npc data")
    ),
    Format(
        "a Universal VTT map", _AS_MAP, ("line_of_sight", "resolution portals", "resolution image")
    ),
    Format("a Foundry scene, which the bot cannot read", _REDRAW, ("walls grid",)),
    Format("a Dungeondraft project, which the bot cannot read", _REDRAW, ("header world",)),
    Format("a Tiled map, which the bot cannot read", _REDRAW, ("layers tilewidth",)),
    Format(
        "a Foundry item",
        "Bring it in with /homebrew import.",
        tuple(f"type={kind} {rest}" for kind in _FOUNDRY_ITEMS for rest in ("system", "data")),
    ),
    Format("a donjon map", _AS_MAP, ("cells cell_bit",)),
    Format("a Watabou map", _AS_MAP, ("rects",)),
    Format("5etools homebrew", "Bring its monsters in with /fight import.", ("monster",)),
)
_TEXT = (
    Format("Fight Club's XML, which the bot cannot read", _AS_TEXT, (r"<compendium\b|<monster>",)),
    Format("Fantasy Grounds' XML, which the bot cannot read", _AS_TEXT, (r"<root\b[^>]*>\s*<npc",)),
    Format(
        "a monster in YAML, which the bot cannot read",
        _AS_TEXT,
        (r"(?m)^stats:\s*[\[-]", r"(?m)^type: npc$"),
    ),
)
_COLLECTIONS = {
    "a Foundry compendium": rb'\{(?=.*"_id":).*\}\r?\n\{"',
    "a Foundry item in YAML": rb"(?ms)(?=.*^_id: )(?=.*^system:).*^type: (?!npc|character)",
}
_WRAPPERS = ("results", "creatures", "monsters", "actor", "data", "character", "stats", "items")
_DEEPEST = 3
_SNIFFED = 100_000


def refuse_known_json(document: Any) -> None:
    """Refuse JSON that its reader has already failed to recognise, if its format has a name."""
    for keys in _keys(document, _DEEPEST):
        for known in _JSON:
            if any(keys.issuperset(mark.split()) for mark in known.marks):
                raise _refusal(known)


def refuse_known_text(text: str) -> None:
    for known in _TEXT:
        if any(re.search(mark, text[:_SNIFFED]) for mark in known.marks):
            raise _refusal(known)


def refuse_other_homebrew(data: bytes) -> None:
    """Those that would only be refused as bad JSON or as no stat block."""
    for name, mark in _COLLECTIONS.items():
        if re.match(mark, data[:_SNIFFED]):
            raise _refusal(Format(f"{name}, which the bot cannot read", _BY_WORDS, ()))


def _refusal(known: Format) -> Unreadable:
    return Unreadable(f"The file is {known.name}. {known.advice}")


def _keys(value: Any, depth: int) -> list[set[str]]:
    """The keys of the document, and then of whatever it wraps."""
    first = value[0] if isinstance(value, list) and value else value
    if not isinstance(first, dict) or not depth:
        return []
    wrapped = (v for key, v in first.items() if key in _WRAPPERS or key.startswith("Creatures."))
    inner = next((v for v in wrapped if isinstance(v, dict | list)), None)
    kind = first.get("type")
    return [{*first, f"type={kind if isinstance(kind, str) else ''}"}, *_keys(inner, depth - 1)]
