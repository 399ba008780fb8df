"""Where the store is, from a path or a URL as an admin wrote it.

Almost any text is a valid path, so a slip would start the bot on a new, empty store.
"""

import logging
import os
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from rules.refusals import Refusal

log = logging.getLogger(__name__)

_SQLITE = "sqlite+aiosqlite"
_DRIVERS = {"sqlite": _SQLITE, "postgres": "postgresql+asyncpg", "postgresql": "postgresql+asyncpg"}
_FORMS = "give an SQLite file's path, or a URL like postgresql://user:password@host:5432/name"
_QUOTES = "\"'`“”„‘’‚«»<>"
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
_VARIABLE = re.compile(r"\$\{([^}]*)\}|\$([A-Za-z_(]\w*)|%([A-Z_]{4,})%")
_BRACED = re.compile(r"\$\{(\w+)\}")
_DRIVE = re.compile(r"[A-Za-z]:[\\/]")
_NO_PATH = re.compile(
    r"""[^/\\]*[:@=;]                                   # a URL or a connection string, mistyped
    | [\w+]+//
    | (localhost|[\w-]+(\.[\w-]+)+\.(com|net|org|io|co|tech|cloud|internal)|\d+(\.\d+){3})(/|$)
    | (postgres(ql)?|sqlite3?|none|null|undefined|false)$""",
    re.IGNORECASE | re.VERBOSE,
)


def database_url(place: str | Path, variables: Mapping[str, str] = os.environ) -> str:
    """The SQLAlchemy URL for an SQLite file's path, or for a URL as hosts hand them out."""
    if isinstance(place, Path):
        return _url_of(place.expanduser())
    try:
        return read_database(place, variables)
    except ValueError as fault:
        raise Refusal(f"The database is wrongly named: {fault}.") from None


def read_database(text: str, variables: Mapping[str, str]) -> str:
    """A ValueError says what is wrong, and never repeats the text, which may hold a password."""
    if "://" not in text and _is_in_use(text, Path(text)):
        return _url_of(Path(text))
    text = unquoted(text)
    if _VARIABLE.fullmatch(text):
        text = _expanded(text, variables)
    scheme, is_url, rest = text.partition("://")
    if not is_url:
        return _url_of(_path(text, variables, _FORMS))
    driver = _DRIVERS.get(scheme.lower().partition("+")[0])
    if driver is None:
        raise ValueError(_FORMS)
    return f"{driver}://{(_sqlite_part if driver == _SQLITE else _server_part)(rest, variables)}"


def read_folder(text: str, variables: Mapping[str, str]) -> Path:
    if _is_in_use(text, Path(text, "wego.db")):
        return Path(text)
    return _path(unquoted(text), variables, "give a folder's path")


def unquoted(text: str) -> str:
    """Word processors curl quotes, and `docker run --env-file` keeps even straight ones."""
    text = _INVISIBLE.sub("", text).strip()
    while len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES:
        text = text[1:-1].strip()
    if not text:
        raise ValueError("it has nothing between its quotes")
    if text[0] in _QUOTES or text[-1] in _QUOTES:
        raise ValueError("it has a quote at one end only")
    return text


def _is_in_use(text: str, store: Path) -> bool:
    """Release 1.0 took every slip at its word, so there may be games in such a place."""
    if not os.path.isfile(store):  # noqa: PTH113 - Path's raises on a name that is too long
        return False
    if _VARIABLE.search(text) or text[0] in _QUOTES or (_NO_PATH.match(text) and os.name != "nt"):
        log.warning(
            "The store's path looks mistyped. A store is already there, so it is used as it is. "
            "wego doctor shows where."
        )
    return True


def _path(text: str, variables: Mapping[str, str], wanted: str) -> Path:
    text = _expanded(text, variables)
    if re.search(r"[\0-\x1f]", text):
        raise ValueError("in double quotes a backslash is an escape, so write the path with /")
    if re.search(r"\s#|[;,]$", text):
        raise ValueError("leave out the comment or the punctuation that follows the path")
    if _DRIVE.match(text):
        if os.name != "nt":
            raise ValueError("that is a Windows path, and the bot is not running on Windows")
    elif _NO_PATH.match(text):
        raise ValueError(f"{wanted} (a path that looks like a URL or a host needs ./ before it)")
    try:
        os.fsencode(text)
        return Path(text).expanduser()
    except UnicodeEncodeError:
        raise ValueError("this machine's locale lacks its letters, so set LANG=C.UTF-8") from None
    except RuntimeError:
        raise ValueError("its ~ names no home folder, so begin with ~/ or /") from None


def _expanded(text: str, variables: Mapping[str, str]) -> str:
    def value(variable: re.Match[str]) -> str:
        name = next(filter(None, variable.groups()), "")
        if found := variables.get(name.upper()):
            return found
        raise ValueError("it names a variable that is not set, so write it out in full")

    return _VARIABLE.sub(value, text)


def _sqlite_part(rest: str, variables: Mapping[str, str]) -> str:
    if not rest.startswith("/"):
        raise ValueError("give an SQLite file's path by itself, with no sqlite:// before it")
    written, mark, options = rest[1:].partition("?")
    file = unquote(written)
    if file in ("", ":memory:") or _is_in_use(file, Path(file)):
        return rest
    path = _path(file, variables, _FORMS)
    if not path.is_absolute() and not path.exists() and ("/" / path).is_file():
        raise ValueError("a path from the root has four slashes, as in sqlite:////srv/wego.db")
    return f"/{_escaped(path)}{mark}{options}"


def _server_part(rest: str, variables: Mapping[str, str]) -> str:
    # A bare $ is left alone: passwords have them.
    rest = _BRACED.sub(lambda name: variables.get(name[1].upper(), name[0]), rest)
    address = rest.rpartition("@")[2]
    if _BRACED.search(address):
        raise ValueError("it names a variable that is not set, so write it out in full")
    port = re.split("[/?]", address)[0].rpartition("]")[2].partition(":")[2]
    if port and not (port.isdecimal() and 0 < int(port) < 2**16):
        raise ValueError(_FORMS)
    return rest


def _url_of(file: Path) -> str:
    return f"{_SQLITE}:///{_escaped(file.absolute())}"


def _escaped(file: Path) -> str:
    return str(file).replace("%", "%25").replace("?", "%3F")
