"""Content as data: the format of a pack, the built-in packs, and the Ruleset that they make."""

from rules.packs.entries import (
    KINDS,
    MAX_ENTRIES,
    Condition,
    Entry,
    Feat,
    Item,
    Pack,
    Passive,
    Precedent,
    Spell,
)
from rules.packs.files import BadPack, Fault, pack_from, pack_of, plain, read_pack, write_pack
from rules.packs.ruleset import Ruleset, built_in

__all__ = [
    "KINDS",
    "MAX_ENTRIES",
    "BadPack",
    "Condition",
    "Entry",
    "Fault",
    "Feat",
    "Item",
    "Pack",
    "Passive",
    "Precedent",
    "Ruleset",
    "Spell",
    "built_in",
    "pack_from",
    "pack_of",
    "plain",
    "read_pack",
    "write_pack",
]
