"""The pack format's reference and JSON Schema, both made from its models."""

import inspect
import json
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import WithJsonSchema
from pydantic.fields import FieldInfo

from bot.manual.pages import notice, page
from rules.packs import KINDS, Pack, values
from rules.packs.files import models_in
from rules.packs.predicates import Roll
from rules.packs.values import Data

_TITLES = {
    "Feat": "Feature",
    "Move": "Action",
    "Template": "Area",
    "Scaled": "Amount",
    "Hurt": "Damage",
}
_WORDS: tuple[tuple[Any, str], ...] = (
    (values.Fixed, "[amount](#amount) with no dice"),
    (values.Time, "time"),
    (values.Dice, "dice"),
    (values.Name, "name"),
    (values.Title, "name"),
    (values.AbilityName, "ability"),
    (bool, "true or false"),
    (int, "number"),
    (float, "fraction"),
    (str, "text"),
)
#: The long lists that several fields take.
_LISTS: dict[str, Any] = {
    "stat": values.Stat,
    "roll": Roll,
    "damage type": values.DamageType,
    "creature type": values.CreatureType,
    "size": values.SizeName,
}


def reference_page() -> str:
    blocks = [
        notice("rules/packs"),
        "# The fields of a pack",
        "[Homebrew](homebrew.md) teaches the format. A field in **bold** must be given. One marked "
        "`…` takes one value or a list. An ability is `str`, `dex`, `con`, `int`, `wis` or `cha`. "
        'Dice are `"2d6+3"` or a number. A time is `"instant"`, `"forever"`, or so many rounds, '
        "minutes, hours or days.",
    ]
    models: list[type[Data]] = list(KINDS.values())
    for model in models:
        bases = [base for base in model.__bases__ if issubclass(base, Data) and base is not Data]
        own = {
            name: field
            for name, field in model.model_fields.items()
            if name in inspect.get_annotations(model) and _is_for_anyone(field)
        }
        held = (inner for field in own.values() for inner in models_in(field.annotation))
        models += [each for each in dict.fromkeys((*bases, *held)) if each not in models]
        blocks += _section(model, bases, own)
    rows = (f"| {name} | {_either(_members(kind))} |" for name, kind in _LISTS.items())
    return page([*blocks, "## Lists", "\n".join(["| List | Values |", "|---|---|", *rows])])


def _is_for_anyone(field: FieldInfo) -> bool:
    return not (field.description or "").startswith("Built-in packs only")


def _section(model: type[Data], bases: list[type[Data]], own: dict[str, FieldInfo]) -> list[str]:
    shared = f"It has the fields of {' and '.join(map(_link, bases))}." if bases else ""
    about = " ".join(f"{model.__doc__ or ''} {shared}".split())
    hints = get_type_hints(model, include_extras=True)
    rows = [_row(name, field, hints[name]) for name, field in own.items()]
    table = "\n".join(["| Field | Takes | Meaning |", "|---|---|---|", *rows]) if rows else ""
    return [block for block in (f"## {_title(model)}", about, table) if block]


def _row(name: str, field: FieldInfo, hint: Any) -> str:
    meaning = " ".join((field.description or "").split())
    if not field.is_required() and field.default:
        meaning = f"{meaning} Unless stated, `{json.dumps(field.default)}`.".strip()
    label = f"**`{name}`**" if field.is_required() else f"`{name}`"
    return f"| {label} | {_takes(hint)} | {meaning} |"


def _takes(hint: Any) -> str:
    named = (*_WORDS, *((kind, f"[{name}](#lists)") for name, kind in _LISTS.items()))
    if words := next((words for kind, words in named if hint == kind), ""):
        return words
    if members := _members(hint):
        rolls = _members(Roll)
        if set(rolls) < set(members):
            return f"a [roll](#lists), {_either([m for m in members if m not in rolls])}"
        return _either(members)
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _takes(inner[0])
    if origin is tuple:
        return f"{_takes(inner[0])} …"
    if origin is dict:
        return f"table from {_takes(inner[0])} to {_takes(inner[1])}"
    if origin in (Union, UnionType):
        return " or ".join(_takes(each) for each in inner if each is not NoneType)
    return _link(hint)


def _members(hint: Any) -> list[str]:
    """Of a closed set, however it is declared."""
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    if isinstance(hint, type) and issubclass(hint, Enum):
        return [member.value for member in hint]
    stated = (m.json_schema for m in get_args(hint)[1:] if isinstance(m, WithJsonSchema))
    schema = next(stated, None) or {}
    return list(schema.get("enum") or schema.get("examples", ()))


def _either(members: list[str]) -> str:
    return ", ".join(f"`{member}`" for member in members)


def _title(model: type) -> str:
    return _TITLES.get(model.__name__, model.__name__)


def _link(model: type) -> str:
    return f"[{_title(model).lower()}](#{_title(model).lower()})"


def schema_page() -> str:
    """With a line for each field, so that a change to one reads as one."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Pack.model_json_schema()
    return _spread(schema, 4) + "\n"


def _spread(value: Any, levels: int, indent: str = "") -> str:
    if not levels or not isinstance(value, dict) or not value:
        return json.dumps(value, ensure_ascii=False)
    deeper = indent + "  "
    lines = (f"{deeper}{json.dumps(k)}: {_spread(v, levels - 1, deeper)}" for k, v in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
