"""A pack as text: reading it, naming its faults, and writing it."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import tomli_w
from pydantic import ValidationError

from rules.names import MAX_NAME, listed
from rules.packs.entries import KINDS, MAX_ENTRIES, Entry, Pack
from rules.refusals import Refusal, Unreadable

MAX_CHARACTERS = 2_000_000
_FAULTS_SHOWN = 8
_PLAINLY = {
    "extra_forbidden": "there is no such field",
    "missing": "it is missing",
    "model_type": "it must be a table",
    "dict_type": "it must be a table",
}


class Fault(NamedTuple):
    entry: str  # its id
    field: str
    why: str

    def __str__(self) -> str:
        return f"{', '.join(filter(None, (self.entry, self.field)))}: {self.why.rstrip('.')}."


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
    try:
        tables = tomllib.loads(text)
    except ValueError as error:
        raise Unreadable(f"That pack is not valid TOML: {error}.") from None
    except RecursionError:
        raise Unreadable("That pack nests its brackets too deeply to read.") from None
    return pack_from(tables)


def pack_from(tables: Mapping[str, Any]) -> Pack:
    """From plain data, by kind and then by name."""
    count = sum(len(table) for table in tables.values() if isinstance(table, dict))
    if count > MAX_ENTRIES:
        raise Refusal(f"That pack has {count:,} entries. Use at most {MAX_ENTRIES:,}.")
    try:
        return Pack.model_validate(tables)
    except ValidationError as error:
        raise BadPack(list(_faults(error))) from None


def pack_of(entries: Iterable[Entry]) -> Pack:
    tables: dict[str, Any] = {}
    for entry in entries:
        tables.setdefault(entry.kind, {})[entry.key] = entry
    return Pack(**tables)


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


def _faults(error: ValidationError) -> Iterator[Fault]:
    """One for each field, however many forms that field could have taken."""
    reasons: dict[tuple[str, str], list[str]] = {}
    for found in error.errors(include_url=False, include_input=False):
        kind, *rest = (_short(part) for part in found["loc"] or ("the pack",))
        steps = [step for step in rest[1:] if not _is_a_form(step)]
        why = _PLAINLY.get(found["type"]) or found["msg"].removeprefix("Value error, ")
        if kind not in KINDS:
            why = f"a pack holds only {listed(KINDS)} tables"
        where = ".".join((kind, *rest[:1])), ".".join(steps)
        reasons.setdefault(where, []).append(why.replace("Input should", "it should"))
    for (entry, field), whys in reasons.items():
        yield Fault(entry, field, ", or ".join(dict.fromkeys(whys)))


def _short(part: int | str) -> str:
    """Lists count from 1, as their writers do."""
    return str(part + 1) if isinstance(part, int) else part[: 4 * MAX_NAME]


def _is_a_form(step: str) -> bool:
    """pydantic names each member of a union that it tried."""
    return "[" in step or step in ("int", "constrained-int", "constrained-str")
