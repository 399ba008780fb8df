"""Looking through a pack's plain tables, in which one thing can stand for a list of one."""

from collections.abc import Iterator
from typing import Any

from rules.packs.values import MAX_TEXT

ROLLED = ("damage", "healing", "temp_hp")
_NAMING = {
    *("id", "tied_to", "has", "lacks", "marked", "behind", "having", "implies", "cures"),
    *("inside", "effects", "severe", "of", "against"),
}
_DEEDS = {
    *(*ROLLED, "modifiers", "effects", "implies", "cures", "push", "like", "weapon", "strikes"),
    *("edge", "ac", "add", "reroll", "halve", "reduce", "endures", "regains", "teleports"),
    *("stabilises", "revives", "flees", "slays", "summons", "casts", "bonus", "sheet"),
}
_ONLY_ASKED = ("when", "unless", "among", "only", "text")


def each_of(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def values_of(table: Any, *fields: str) -> Iterator[Any]:
    """At any depth, but not in what it only asks about."""
    for key, inner in table.items() if isinstance(table, dict) else enumerate(table):
        if key in fields and inner:
            yield inner
        if isinstance(inner, dict | list | tuple) and key not in _ONLY_ASKED:
            yield from values_of(inner, *fields)


def does_something(table: Any) -> bool:
    return any(True for _ in values_of(table, *_DEEDS))


def rolls_dice(table: Any) -> bool:
    return any(True for _ in values_of(table, *ROLLED, "add"))


def renamed(value: Any, conditions: dict[str, str], field: str = "") -> Any:
    if isinstance(value, dict):
        return {name: renamed(inner, conditions, name) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [renamed(inner, conditions, field) for inner in value]
    is_a_name = field in _NAMING and isinstance(value, str)
    return conditions.get(value.lower(), value) if is_a_name else value


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))[:MAX_TEXT]
