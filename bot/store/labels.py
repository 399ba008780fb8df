"""Telling the ids in a stored value, which must be known, from labels, which are free text.

An effect's name can be either. So a value lists the labels that it holds, and any other name that
the catalogue lacks is an error.
"""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass

from bot import formats
from bot.formats import Json
from bot.store.damage import Damaged
from rules.engine.ids import entry_ids
from rules.model import Creature, Effect, Fight, HouseRules, Sheet, Vitals
from rules.model.house_rules import SWITCHES


def labels_in(value: object) -> set[str]:
    return {part.name for part in _parts(value) if isinstance(part, Effect)} - entry_ids()


def require_known(value: object, labels: Iterable[str]) -> None:
    unknown = labels_in(value).difference(labels)
    for part in _parts(value):
        if isinstance(part, HouseRules):
            unknown |= part.off.difference(SWITCHES)
        elif isinstance(part, str) and part not in entry_ids():
            unknown.add(part)
    if unknown:
        raise Damaged(f"it names {min(unknown)!r}, which this release does not know")


def set_apart(root: str, value: Json, written_in: int) -> tuple[Json, set[str]]:
    """An older value and its labels. One whose name has since become an id stays only a label."""
    older, labels = formats.release(written_in), set()

    def visit(shape: str, part: Json) -> Json:
        for field in ("name", "tied_to") if shape == "Effect" else ():
            if (name := part.get(field)) and name not in older.ids["entry"]:
                part[field] = f"{name} (label)" if name in entry_ids() else name
                labels.add(part[field])
        return part

    return older.walk(root, value, visit), labels


def _parts(value: object) -> Iterator[Effect | HouseRules | str]:
    """Its effects, house rules and scripts. A creature's sheets are values of their own."""
    match value:
        case Effect() | HouseRules():
            yield value
        case Sheet():
            for action in value.actions:
                yield from filter(None, [action.script, *(p.script for p in action.payloads)])
                for payload in action.payloads:
                    yield from payload.effects + payload.severe
        case Creature() | Vitals():
            yield from value.effects
            yield from _parts(_kept_aside(value))
        case Fight():
            yield from _parts((value.rules, *value.creatures, *value.departed))
        case tuple():
            for each in value:
                yield from _parts(each)
        case dict():
            yield from _parts(tuple(value.values()))
        case _ if is_dataclass(value):
            yield from _parts(tuple(getattr(value, field.name) for field in fields(value)))


def _kept_aside(holder: Creature | Vitals) -> tuple[object, ...]:
    waiting = (holder.saved_sheet, holder.absence) if isinstance(holder, Creature) else ()
    return tuple(filter(None, (holder.double and holder.double.sheet, *waiting)))
