"""Reads the SRD's spells as if they were homebrew, and compares them with the built-in packs.

Given `Spell.json` files of Open5e's `data/v2`, it counts the damaging spells that are played.
"""

import json
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from rules.content.prose.homebrew import Read, read_entry
from rules.content.records import index, record
from rules.packs import Spell, built_in, plain
from rules.packs.outcomes import Outcome
from rules.packs.values import MAX_TEXT
from rules.terms import CONDITIONS


class Pair(NamedTuple):
    packed: Spell
    spell: Spell  # as it was read
    read: Read
    seconds: float


def _outcomes(spell: Spell) -> tuple[Outcome, ...]:
    return (*spell.outcomes, *(spell.zone.later if spell.zone else ()))


def _amounts(spell: Spell, *fields: str) -> set[tuple[object, ...]]:
    amounts = (a for o in _outcomes(spell) for a in (*o.damage, o.healing, o.temp_hp) if a)
    found = (tuple(getattr(amount, field, None) for field in fields) for amount in amounts)
    return set(filter(any, found))


#: What is compared. Each is empty or false where a spell has none.
FACTS: dict[str, Callable[[Spell], object]] = {
    "Attack roll": lambda spell: spell.attack,
    "Saving throw": lambda spell: {o.save for o in _outcomes(spell) if o.save},
    "Half on a success": lambda spell: any(o.half for o in _outcomes(spell)),
    "Dice and damage types": lambda spell: _amounts(spell, "dice", "type", "plus"),
    "Area": lambda spell: spell.area and (spell.area.shape, spell.area.size),
    "Scaling": lambda spell: {
        each for each in _amounts(spell, "per_level", "cantrip", "every") if any(each[:2])
    },
    "Conditions": lambda spell: (
        {given.id for o in _outcomes(spell) for given in o.effects} & {*CONDITIONS}
    ),
}


def as_printed(name: str) -> str:
    raw = record("spells", index("spells")[name])
    duration = "Concentration, " * raw["concentration"] + raw["duration"]
    header = (
        f"Level {raw['level']}\nCasting Time: {raw['casting_time']}\nRange: {raw['range']}\n"
        f"Duration: {duration}"
    )
    return "\n".join([header, *raw["desc"], *raw.get("higher_level", ())])


def pairs(names: list[str]) -> Iterator[Pair]:
    for name in names:
        start = time.process_time()
        read = read_entry("spell", name, as_printed(name), built_in())
        [spell] = read.pack.spell.values()
        yield Pair(built_in().spell(name), spell, read, time.process_time() - start)


def is_plain(spell: Spell) -> bool:
    """Its pack says it all, with no script to which the comparison would be blind."""
    return spell.is_played and not (spell.script or spell.ruled or spell.deferred or spell.rider)


def verdict(pair: Pair, fact: str) -> str:
    """A difference is silent only if the reader has named no sentence as unread."""
    packed, read = FACTS[fact](pair.packed), FACTS[fact](pair.spell)
    if not packed and not read:
        return ""
    if packed == read:
        return "same"
    return "silent" if not pair.read.unread else "other" if read else "left"


def table() -> str:
    """In Markdown, as the manual has it."""
    every = list(pairs(sorted(index("spells"))))
    simple = [pair for pair in every if is_plain(pair.packed)]
    lines = [
        "| Fact | Spells | The same | Left to the GM | Different, with a remainder | Silently so |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    for fact in FACTS:
        verdicts = list(filter(None, (verdict(pair, fact) for pair in simple)))
        counts = [len(verdicts), *map(verdicts.count, ("same", "left", "other", "silent"))]
        lines.append(f"| {fact} | {' | '.join(map(str, counts))} |")
    whole = sum(not pair.read.unread for pair in simple)
    median = statistics.median(pair.seconds for pair in every)
    summary = (
        f"Of {len(simple)} spells that the packs play as plain data, {whole} are read whole. "
        f"The median of all {len(every)} takes {median * 1000:.0f} ms."
    )
    return "\n".join([*lines, "", summary])


def recall(book: Path) -> str:
    """Of the spells with damage dice in their text, those whose pack deals damage or heals."""
    played = []
    for spell in (each["fields"] for each in json.loads(book.read_bytes())):
        if re.search(r"\dd\d+( ?\+ ?\d+)? \w+ damage", spell["desc"]):
            text = (
                f"Level {spell['level']}\nRange: {spell['range_text']}\nDuration: "
                f"{spell['duration']}\n{spell['desc']}\n{spell['higher_level'] or ''}"
            )
            pack = read_entry("spell", spell["name"], text[:MAX_TEXT], built_in()).pack
            played.append(bool(re.search('"(damage|healing|hits on it)"', json.dumps(plain(pack)))))
    return f"{book}: {sum(played)} of {len(played)}"


if __name__ == "__main__":
    print("\n".join(recall(Path(name)) for name in sys.argv[1:]) or table())
