"""Checking that JSON has the shape that a reader expects, and saying where it does not."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import (
    AliasChoices,
    AliasPath,
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
)
from pydantic.alias_generators import to_camel
from pydantic_core import ErrorDetails

from rules.names import quoted
from rules.refusals import Unreadable

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

MOST_ENTRIES = 2000
LARGEST = 10_000_000
Number = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Text = Annotated[str, Field(max_length=1000)]
Several = Annotated[list[T], Field(max_length=MOST_ENTRIES, fail_fast=True)]
Many = Annotated[Several[T], Field(default_factory=list)]  # which may be left out
_NUMBER: TypeAdapter[int] = TypeAdapter(Number)


class Part(BaseModel):
    """A piece of another tool's file."""

    model_config = ConfigDict(
        alias_generator=to_camel, coerce_numbers_to_str=True, frozen=True, defer_build=True
    )


def as_number(raw: object) -> int | None:
    """The whole number in a field that can hold anything, be it 7, 7.0 or "7"."""
    try:
        return _NUMBER.validate_python(raw)
    except ValidationError:
        return None


def without_blanks(raw: Any) -> Any:
    """Other tools write null or "" where they mean nothing, which is what a default is for."""
    if isinstance(raw, Mapping):
        return {key: without_blanks(value) for key, value in raw.items() if value not in (None, "")}
    return list(map(without_blanks, raw)) if isinstance(raw, list) else raw


def unread(model: type[BaseModel], raw: Any) -> dict[str, Any]:
    """By dotted path, each value in `raw` that holds something and has no field in the model."""
    return dict(_leaves(raw, "", _paths(model)))


@cache
def _paths(model: type[BaseModel]) -> frozenset[str]:
    paths = set()
    for name, field in model.model_fields.items():
        alias = field.validation_alias or name
        for each in alias.choices if isinstance(alias, AliasChoices) else [alias]:
            paths.add(".".join(map(str, each.path)) if isinstance(each, AliasPath) else each)
    return frozenset(paths)


def leaves(raw: Any, path: str = "") -> dict[str, Any]:
    """By dotted path, each value in `raw` that holds something."""
    return dict(_leaves(raw, path, frozenset()))


def _leaves(raw: Any, path: str, skipped: frozenset[str]) -> Iterator[tuple[str, Any]]:
    if path in skipped:
        return
    if isinstance(raw, Mapping):
        for key, value in raw.items():
            yield from _leaves(value, f"{path}.{key}" if path else key, skipped)
    elif raw and as_number(raw) != 0:
        yield path, raw


def shaped(model: type[Model], raw: Any, what: str) -> Model:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = quoted(".".join(map(str, fault["loc"])))
        raise Unreadable(
            f"This looks like {what}, but {place} {_complaint(fault)}. "
            "Export it again, and attach it unedited."
        ) from None


def _complaint(details: ErrorDetails) -> str:
    fault, bounds = details["type"], details.get("ctx", {})
    if fault == "missing":
        return "is missing"
    if fault == "too_short":
        return "has too few entries"
    if fault.endswith("too_long"):
        what = "characters" if fault.startswith("string") else "entries"
        return f"has over {bounds['max_length']:,} {what}"
    if fault.startswith(("greater_than", "less_than")):
        return "is out of range"
    if fault.startswith(("extra", "unexpected")):
        return "is not a field that it can have"
    return "holds the wrong kind of value"
