"""What each release stored: JSON Schemas, and the ids that it knew. The files never change."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

Json = Any
Visit = Callable[[str, Json], Json]

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Release:
    version: str
    roots: Mapping[str, Json]  # the schema of each kind of stored value
    shapes: Mapping[str, Json]  # the schema of each class in them, by its name at the time
    ids: Mapping[str, frozenset[str]]

    def walk(self, root: str, value: Json, visit: Visit) -> Json:
        """Put `visit(class name, part)` in the place of each object and enum, innermost first.

        Whatever does not fit the schema is left as it is, for validation to name.
        """
        return self._walk(self.roots[root], value, visit)

    def _walk(self, schema: Json, value: Json, visit: Visit) -> Json:
        if value is None or not isinstance(schema, dict):
            return value
        if name := shape_name(schema):
            return visit(name, self._walk(self.shapes[name], value, visit))
        if "anyOf" in schema:
            fitting = (option for option in schema["anyOf"] if self._fits(option, value))
            return self._walk(next(fitting, None), value, visit)
        if isinstance(value, list):
            fixed = dict(enumerate(schema.get("prefixItems", ())))
            rest = schema.get("items")
            return [self._walk(fixed.get(n, rest), item, visit) for n, item in enumerate(value)]
        if isinstance(value, dict):
            fields, rest = schema.get("properties", {}), schema.get("additionalProperties")
            keys = schema.get("propertyNames")
            return {
                self._walk(keys, key, visit): self._walk(fields.get(key, rest), item, visit)
                for key, item in value.items()
            }
        return value

    def _fits(self, schema: Json, value: Json) -> bool:
        if name := shape_name(schema):
            schema = self.shapes[name]
        if "properties" in schema:
            return isinstance(value, dict) and value.keys() >= set(schema.get("required", ()))
        return bool(schema.get("type") != "null")


def shape_name(schema: Json) -> str:
    return str(schema.get("$ref", "")).rpartition("/")[2]


@cache
def release(number: int) -> Release:
    """The release that wrote a format."""
    frozen = json.loads((FOLDER / f"{number}.json").read_text(encoding="utf-8"))
    ids = {kind: frozenset(names) for kind, names in frozen["ids"].items()}
    return Release(frozen["version"], frozen["roots"], frozen["$defs"], ids)
