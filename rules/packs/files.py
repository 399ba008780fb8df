"""A pack as text: reading it, naming its faults, and writing it."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, get_args

import tomli_w
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.names import MAX_NAME, fold, listed, quoted, suggest
from rules.packs.entries import KINDS, MAX_ENTRIES, Entry, Pack
from rules.packs.values import MAX_LIST, Data
from rules.refusals import Refusal, Unreadable

MAX_CHARACTERS = 8_000_000
MAX_VALUES = 500_000
MAX_NESTING = 16

_FAULTS_SHOWN = 8
_MOST_FIELDS = 100
_MOST_HINTS = 100
_FORMS = ("int", "constrained-int", "constrained-str")
# tomllib takes quadratic time and memory over the parts of one dotted name.
_LONG_NAME = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+\.){100}""",
    re.MULTILINE,
)
#: By the type of pydantic's error. Its context fills the braces.
_PLAINLY = {
    "missing": "it is missing",
    **dict.fromkeys(("model_type", "dict_type"), "it must be a table"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "it must be true or false"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "it must be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "it must be a number"),
    **dict.fromkeys(("literal_error", "enum"), "it must be {expected}"),
    "string_type": "it must be text, in quotes",
    "string_too_short": "it is empty",
    "string_too_long": "it is over {max_length:,} characters long",
    "too_long": "it lists over {max_length} things",
    "greater_than_equal": "it must be at least {ge:,g}",
    "less_than_equal": "it must be at most {le:,g}",
}


class Fault(NamedTuple):
    entry: str  # its id
    field: str
    why: str

    def __str__(self) -> str:
        why = self.why if self.why.endswith((".", "?")) else f"{self.why}."
        return f"{', '.join(filter(None, (self.entry, self.field)))}: {why}"


class BadPack(Unreadable):
    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = tuple(faults)
        more = len(faults) - _FAULTS_SHOWN
        lines = [*map(str, faults[:_FAULTS_SHOWN]), *[f"And {more:,} more."] * (more > 0)]
        super().__init__("\n".join(lines))


def read_pack(text: str) -> Pack:
    """Its entries, each sound by itself. `Ruleset.layered` checks them against the rest."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"That pack has {len(text):,} characters. Use at most {MAX_CHARACTERS:,}.")
    if sum(map(text.count, ",=[")) > 2 * MAX_VALUES:  # commas are in its text too
        raise _too_many_values()
    if _LONG_NAME.search(text):
        raise Unreadable(f"That pack nests its tables over {MAX_NESTING} deep.")
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(f"That pack is not valid TOML. {_misspelling(error, text)}") from None
    except ValueError:
        raise Unreadable("That pack holds a number that is too long to read.") from None
    except RecursionError:
        raise Unreadable(f"That pack nests its brackets over {MAX_NESTING} deep.") from None
    return pack_from(tables)


def pack_from(tables: Mapping[str, Any], most: int = MAX_ENTRIES) -> Pack:
    """From plain data, by kind and then by name."""
    check_bounds(tables, most)
    return _validated(tables)


def check_bounds(tables: Mapping[str, Any], most: int) -> None:
    """What can be wrong with a pack whose every entry is sound."""
    count = sum(len(table) for table in tables.values() if isinstance(table, dict))
    if count > most:
        raise Refusal(f"That pack has {count:,} entries. Use at most {most:,}.")
    if faults := [*_oversized(tables), *_repeated(tables)]:
        raise BadPack(faults)


def _validated(tables: Mapping[str, Any]) -> Pack:
    try:
        return Pack.model_validate(tables)
    except ValidationError as error:
        raise BadPack(list(_faults(error))) from None


def pack_of(entries: Iterable[Entry]) -> Pack:
    tables: dict[str, Any] = {}
    for entry in entries:
        tables.setdefault(entry.kind, {})[entry.key] = entry
    return _validated(tables)


def plain(pack: Pack) -> dict[str, Any]:
    """What `pack_from` takes, and JSON can hold. It has only the fields that were stated."""
    tables: dict[str, Any] = _tidied(
        pack.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    )
    return tables


def write_pack(pack: Pack) -> str:
    return tomli_w.dumps(plain(pack), multiline_strings=True)


def _tidied(value: Any, field: str = "") -> Any:
    """In the short forms: one thing for a list of one, and a condition by its name alone."""
    if isinstance(value, dict):
        if field in ("effects", "severe") and value.keys() == {"id"}:
            return value["id"]
        return {name: _tidied(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        items = [_tidied(inner, field) for inner in value]
        bare = len(items) == 1 and (field in ("when", "unless") or not isinstance(items[0], dict))
        return items[0] if bare else items
    return value


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence to follow another, or nothing."""
    pool = list(names)
    shortened = [name for name in pool if len(name) > 2 and fold(typed).startswith(fold(name))]
    close = (suggest(typed, pool, 3) if len(fold(typed)) > 2 else []) or shortened[:3]
    return f". Did you mean {listed((f'“{name}”' for name in close), 'or')}?" if close else ""


def _misspelling(error: tomllib.TOMLDecodeError, text: str) -> str:
    """With the line itself, since a phone does not number them."""
    why, _, place = str(error).rpartition(" (at ")
    lines = text.rstrip().split("\n")
    number = min(int(found[0]), len(lines)) if (found := re.search(r"\d+", place)) else len(lines)
    if why.startswith("Cannot"):
        why = "it is given twice"
    elif why.startswith(("Invalid value", "Expected ']'", "Expected newline")):
        why = 'text needs "quotes", as does a name with a space in it'
    return f"Line {number:,}, {quoted(lines[number - 1])}: {why[:1].lower()}{why[1:200]}."


def _too_many_values() -> Refusal:
    return Refusal(f"That pack holds over {MAX_VALUES:,} values. Split it.")


def _oversized(tables: Mapping[str, Any]) -> Iterator[Fault]:
    """Found first, because validation would go through every item before it refused them."""
    waiting: list[tuple[tuple[int | str, ...], Any]] = [((k,), v) for k, v in tables.items()]
    for path, value in waiting:
        if len(waiting) > MAX_VALUES:
            raise _too_many_values()
        if not isinstance(value, dict | list):
            continue
        most = MAX_LIST if isinstance(value, list) else _MOST_FIELDS
        if len(path) > MAX_NESTING:
            yield _fault(path[:3], f"it nests over {MAX_NESTING} deep")
        elif len(path) > 1 and len(value) > most:
            yield _fault(path, f"it lists over {most} things")
        else:
            inner = value.items() if isinstance(value, dict) else enumerate(value[:MAX_LIST])
            waiting += (((*path, step), each) for step, each in inner)


def _repeated(tables: Mapping[str, Any]) -> Iterator[Fault]:
    """Names that differ only in case or spacing would become one key, and one entry be lost."""
    for kind, table in tables.items():
        first: dict[str, str] = {}
        for name in table if isinstance(table, dict) else ():
            if first.setdefault(" ".join(name.lower().split()), name) != name:
                yield _fault((kind, name), "the pack has another entry of that name")


def _fault(path: Sequence[int | str], why: str) -> Fault:
    steps = [_short(step) for step in path]
    return Fault(".".join(steps[:2]) or "the pack", ".".join(steps[2:]), why)


def _faults(error: ValidationError) -> Iterator[Fault]:
    """One for each field, however many forms that field could have taken."""
    reasons: dict[tuple[int | str, ...], list[str]] = {}
    hints: dict[tuple[int | str, ...], str] = {}
    for found in error.errors(include_url=False):
        place = found["loc"]
        # A last step that is the writer's own word may look like anything.
        own = place[2:][-1:] if found["type"] == "extra_forbidden" else ()
        steps = place[2 : len(place) - len(own)]
        path = (*place[:2], *(step for step in steps if not _is_a_form(step)), *own)
        path = path[:-1] if path[-1:] == (0,) and path[:-1] in reasons else path
        reasons.setdefault(path, []).append(_why(found))
        if len(hints) < _MOST_HINTS and not hints.get(path):
            hints[path] = _hint(found, path)
    for path, whys in reasons.items():
        why = ", or ".join(dict.fromkeys(whys))
        yield _fault(path, re.sub(", or (it )?must be ", ", or ", why) + hints.get(path, ""))


def _why(found: ErrorDetails) -> str:
    if found["type"] == "extra_forbidden":
        kinds = f"a pack holds only {listed(KINDS)} tables"
        return "there is no such field" if len(found["loc"]) > 1 else kinds
    if found["type"] in ("model_type", "dict_type") and len(found["loc"]) <= 2:
        return f'begin each entry with a line such as [{found["loc"][0]}."its name"]'
    if found["type"] in _PLAINLY:
        why = _PLAINLY[found["type"]].format(**found.get("ctx", {})).replace("'", '"')
        return why.replace("it", "its name", 1) if found["loc"][2:] == ("[key]",) else why
    return found["msg"].removeprefix("Value error, ").replace("Input should", "it must")


def _hint(found: ErrorDetails, path: Sequence[int | str]) -> str:
    if found["type"] == "extra_forbidden":
        model: type[Data] = Pack
        for step in (*path[:-1][:1], *path[2:-1]):
            if field := model.model_fields.get(str(step)):
                model = next(models_in(field.annotation), model)
        return did_you_mean(_short(path[-1]), model.model_fields)
    if found["type"] in ("literal_error", "enum") and isinstance(found["input"], str):
        expected = re.findall("'([^']+)'", found["ctx"]["expected"])
        return did_you_mean(_short(found["input"]), expected)
    return ""


def models_in(annotation: Any) -> Iterator[type[Data]]:
    """The tables that a field of this type can hold."""
    if isinstance(annotation, type) and issubclass(annotation, Data):
        yield annotation
    for inner in get_args(annotation):
        yield from models_in(inner)


def _short(step: int | str) -> str:
    """Lists count from 1, as their writers do."""
    if isinstance(step, int):
        return str(step + 1)
    return "".join(c if c.isprintable() else "?" for c in step[: 2 * MAX_NAME])


def _is_a_form(step: int | str) -> bool:
    """pydantic names each member of a union that it tried."""
    return isinstance(step, str) and ("[" in step or step in _FORMS)
