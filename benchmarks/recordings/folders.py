"""A recording on disk: a file for each fight, in which each line is `kind | text`."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

# The kinds of line that the recorder adds to those of the events.
COMMAND, REFUSED, PROMPT, CRASH = ">", "refused", "prompt", "crash"
NUMBERS, EFFECTS, PANEL = "numbers", "effects", "panel"

_SUFFIX = ".fight"
_PARTIAL = "partial"


def write(folder: Path, recordings: Mapping[str, Sequence[str]], whole: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob(f"*{_SUFFIX}"):
        old.unlink()
    for name, lines in recordings.items():
        stem = re.sub(r"\W+", "-", name.lower()).strip("-")
        with (folder / f"{stem}{_SUFFIX}").open("x", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
    (folder / _PARTIAL).unlink(missing_ok=True)
    if not whole:
        (folder / _PARTIAL).touch()


def files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob(f"*{_SUFFIX}"))}


def is_recording(folder: Path) -> bool:
    return any(folder.glob(f"*{_SUFFIX}"))


def is_whole(folder: Path) -> bool:
    return not (folder / _PARTIAL).exists()


def kind_of(line: str) -> str:
    return line.partition(" | ")[0]


def crashed(lines: Sequence[str]) -> bool:
    return any(kind_of(line) == CRASH for line in lines)
