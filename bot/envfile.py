"""Finding the settings in `.env` and the environment, and the slips that would lose one."""

import io
import logging
import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from dotenv.parser import parse_stream
from rapidfuzz.distance import OSA

from bot.textfiles import read_text
from rules.refusals import Refusal

log = logging.getLogger(__name__)

ENV_FILE = Path(".env")
_MISNAMED_FILES = (".env.txt", "env.txt", "env")
#: Without one of these the bot would start all the same, on another store.
_OF_THE_STORE = ("DATABASE_URL", "DATA_DIR")
_OTHER_NAMES = {
    **dict.fromkeys(("DATABASE", "DBURL", "DBURI", "DBPATH", "DATABASEPATH"), "DATABASE_URL"),
    **dict.fromkeys(("POSTGRESURL", "POSTGRESQLURL"), "DATABASE_URL"),
    **dict.fromkeys(("DATADIRECTORY", "DATAFOLDER", "DATAPATH"), "DATA_DIR"),
}


def variables(names: Collection[str]) -> dict[str, str]:
    """Every variable that has a value, by its name in capitals. The environment wins."""
    saved = _saved(names)
    inherited = {name.upper(): value.strip() for name, value in os.environ.items()}
    given = {name: text for source in (saved, inherited) for name, text in source.items() if text}
    _check_spelling(saved, names, given, str(ENV_FILE))
    # Docker hands `.env` over as the environment. Other programs' variables are there too.
    slips = {name: text for name, text in inherited.items() if _letters(name) not in _OTHER_NAMES}
    _check_spelling(slips, ["DATABASE_URL"], given, "the environment")
    return given


def _saved(names: Collection[str]) -> dict[str, str]:
    if not ENV_FILE.is_file():
        if ENV_FILE.is_dir():
            log.warning("%s is a folder, so no settings were read from it.", ENV_FILE)
        for misnamed in filter(Path.is_file, map(Path, _MISNAMED_FILES)):
            log.warning("%s is not read. If it holds the settings, rename it to .env.", misnamed)
        return {}
    saved: dict[str, str] = {}
    # Only this, of dotenv's functions, says which lines it could not read.
    for entry in parse_stream(io.StringIO(read_text(ENV_FILE))):
        text = entry.original.string
        number = entry.original.line + text[: len(text) - len(text.lstrip())].count("\n")
        first, *swallowed = text.strip().split("\n")
        name, value = (entry.key or "").upper(), (entry.value or "").strip()
        if swallowed and (name in names or any(_named_in(line, names) for line in swallowed)):
            raise Refusal(f"Line {number} of .env opens a quote that it does not close. Close it.")
        if entry.error or (name and not name.isidentifier()):
            _pass_over(first, number, names)
        elif entry.value is not None:
            if name in _OF_THE_STORE and saved.get(name) and not value:
                raise Refusal(f"Line {number} of .env empties {name} again. Keep one of the two.")
            saved[name] = value
    return saved


def _pass_over(line: str, number: int, names: Collection[str]) -> None:
    """The line itself is never repeated: it may hold a secret."""
    if name := _named_in(line, names) or ("://" in line.partition("=")[0] and "DATABASE_URL"):
        raise Refusal(
            f"Line {number} of .env cannot be read. Write it as {name}=value, on one line, "
            "with no quotes or a matching pair."
        )
    log.warning("Line %d of .env is not NAME=value, and was passed over.", number)


def _named_in(line: str, names: Collection[str]) -> str | None:
    if line.lstrip().startswith("#"):
        return None
    return next((name for name in names if _letters(name) in _letters(line)), None)


def _check_spelling(
    source: Mapping[str, str], names: Collection[str], given: Mapping[str, str], where: str
) -> None:
    for typed in (name for name, value in source.items() if value):
        for name in (name for name in names if name not in given and _is_slip_for(typed, name)):
            doubt = f"{typed} in {where} is not a setting. Rename it to {name}"
            if name in _OF_THE_STORE:
                raise Refusal(f"{doubt}, or set {name} too if it is another program's.")
            log.warning("%s if that was meant.", doubt)


def _is_slip_for(typed: str, name: str) -> bool:
    letters = _letters(typed).removeprefix("WEGO")
    return _OTHER_NAMES.get(letters) == name or OSA.distance(letters, _letters(name)) <= 1


def _letters(text: str) -> str:
    return re.sub("[^A-Z0-9]", "", text.upper())
