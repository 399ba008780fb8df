"""Telling the GM, once in a fight, what the bot does not play of the characters' features."""

from collections.abc import Iterable

from rules.mechanics.catalogue import profile
from rules.mechanics.scene import Scene
from rules.model import Creature, Kind
from rules.names import listed
from rules.packs import Passive

_ROOM = 700  # characters. Past this, only the features' names are given
_MOST_NAMED = 8


def noted(creature: Creature) -> list[Passive]:
    """Its entries that have a `note`."""
    known = creature.ruleset.with_own(creature.sheet.own).passives
    held = (known[name] for name in sorted(profile(creature).names) if name in known)
    return [entry for entry in held if entry.note]


def brief(scene: Scene, creatures: Iterable[Creature], kind: Kind) -> None:
    """One whisper for them all. A condition's note was told as it landed."""
    characters = (each for each in creatures if each.character is not None)
    left = {c.name: [e for e in noted(c) if e.kind != "condition"] for c in characters}
    lines = [f"{who}'s {e.name}: {e.note}" for who, entries in left.items() for e in entries]
    if sum(map(len, lines)) > _ROOM:
        names = {
            who: listed((e.name for e in held), most=_MOST_NAMED) for who, held in left.items()
        }
        lines = [f"{who}: {each}." for who, each in names.items() if each]
        lines.append("/lookup says which part of each.")
    if lines:
        scene.whisper(kind, ("Left to you:\n" if lines[1:] else "Left to you, ") + "\n".join(lines))
