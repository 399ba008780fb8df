"""`python -m benchmarks.recordings record OUT [--only NAME...]`, and then `compare A B`."""

import argparse
import sys
from pathlib import Path

from benchmarks.recordings import comparing, folders


def record(folder: Path, only: list[str]) -> int:
    from benchmarks.recordings import fights  # `compare` need not wait for the rules

    chosen = list(fights.every_fight())
    if only:
        picked = {word: [fight for fight in chosen if fight.is_about(word)] for word in only}
        unknown = [word for word, found in picked.items() if not found]
        if unknown:
            print(f"No fight is about: {', '.join(unknown)}.", file=sys.stderr)
        chosen = list({fight.name: fight for found in picked.values() for fight in found}.values())
    if not chosen:
        return 2
    recordings = {fight.name: fight.record() for fight in chosen}
    folders.write(folder, recordings, whole=not only)
    crashed = [name for name, lines in recordings.items() if folders.crashed(lines)]
    print(f"Recorded {len(recordings):,} fights in {folder}.")
    if crashed:
        print(f"{len(crashed)} crashed, such as: {', '.join(crashed[:5])}.")
    return int(bool(crashed))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.recordings")
    commands = parser.add_subparsers(dest="command", required=True)
    recording = commands.add_parser("record", help="play the fights, and write them to a folder")
    recording.add_argument("out", type=Path)
    recording.add_argument(
        "--only",
        nargs="+",
        default=[],
        metavar="NAME",
        help="a spell, feature, class or monster; or spell, class, feat, monster, corner or mixed",
    )
    comparison = commands.add_parser("compare", help="show how two folders differ")
    comparison.add_argument("before", type=Path)
    comparison.add_argument("after", type=Path)
    comparison.add_argument("--all", action="store_true", help="show every fight that differs")
    given = parser.parse_args()
    if given.command == "record":
        return record(given.out, given.only)
    for folder in (given.before, given.after):
        if not folders.is_recording(folder):
            parser.error(f"{folder} holds no recording.")
    return comparing.compare(given.before, given.after, given.all)


if __name__ == "__main__":
    sys.exit(main())
