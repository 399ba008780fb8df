"""How much of real characters' files is played: `python -m benchmarks.imports FOLDER...`.

A spell counts if its words have dice of damage or healing. It is played if it is on the sheet,
and nothing in it is put to the GM. A feature, a feat or a magic item bears on a fight if the file
gives it a roll or a modifier, or if a sentence of it names damage, HP, AC, an attack, a save, a
condition, speed, initiative, a bonus action, a reaction or the like, and is not about a
proficiency, a spell known or a total of the sheet. So does one with no text. It is played if it has
a built-in entry that is more than a note, or if every such sentence was read.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bot.importers.characters import Arrival, Fate, Settled, read_character
from rules.packs import Passive, Ruleset, built_in
from rules.packs.checking import parts_of
from rules.refusals import Refusal
from rules.terms import Edition

_IDLE = {"title", "aliases", "gained", "chosen", "note", "attunement", "worn", "consumed"}


def is_played(settled: Settled, ruleset: Ruleset) -> bool:
    if settled.fate is not Fate.KNOWN:
        return settled.fate is Fate.READ
    entry = (ruleset.find_spell if settled.kind == "spell" else ruleset.find_passive)(settled.title)
    if isinstance(entry, Passive):
        return bool(entry.stated.keys() - _IDLE) or not entry.note
    if entry is None:  # a scroll, or a weapon with a bonus
        return True
    asks = any(p.stated.get(field) for _, p in parts_of(entry) for field in ("ruling", "ruled"))
    return bool(entry.is_played or entry.triggers) and not asks


def counted(arrival: Arrival) -> Iterator[tuple[str, Settled]]:
    for each in arrival.settled:
        if each.rolls_dice if each.kind == "spell" else each.bears:
            yield each.kind, each


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--list", action="store_true", help="name what is not played")
    parser.add_argument("--edition", type=Edition, default=Edition.E2014, help="the campaign's")
    options = parser.parse_args()
    tally: Counter[tuple[str, str, str]] = Counter()
    seconds: dict[str, list[float]] = {}
    ruleset = built_in(options.edition)
    for path in sorted(path for folder in options.folders for path in folder.glob("*.json")):
        began = time.process_time()
        try:
            arrival = read_character(path.read_bytes(), ruleset)
        except Refusal as refusal:
            print(f"{path.name}: {refusal}")
            continue
        for source in (arrival.source, "Both"):
            seconds.setdefault(source, []).append(time.process_time() - began)
        for kind, each in counted(arrival):
            played = is_played(each, ruleset)
            how = "played" if played else "partly" if each.fate is Fate.PARTLY else "not"
            for source in (arrival.source, "Both"):
                tally[source, "spell" if kind == "spell" else "other", how] += 1
            if options.list and how != "played":
                print(f"{path.stem}: {kind} {each.name}, {each.fate}")
    print("| From | Files | Damage and healing spells | Features, feats and items | Slowest |")
    print("|---|---|---|---|---|")
    for source, times in sorted(seconds.items(), key=lambda pair: len(pair[1])):
        shares = " | ".join(_share(tally, source, kind) for kind in ("spell", "other"))
        print(f"| {source} | {len(times)} | {shares} | {max(times):.1f} s |")


def _share(tally: Counter[tuple[str, str, str]], source: str, kind: str) -> str:
    played, partly, rest = (tally[source, kind, how] for how in ("played", "partly", "not"))
    total = played + partly + rest
    return f"{played} of {total} ({played / (total or 1):.0%}), and {partly} in part"


if __name__ == "__main__":
    main()
