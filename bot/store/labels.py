"""Telling the ids in a stored value, which must be known, from labels, which are free text.

An effect's name can be either, or a campaign's homebrew. So a value lists the labels and homebrew
that it holds, and any other name that is not built in is an error.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from bot import formats
from bot.formats import Json
from bot.store.damage import Damaged
from rules.characters.progression import feat_called
from rules.engine.ids import entry_ids
from rules.model import Creature, Effect, Fight, HouseRules, Sheet, Vitals, evolve
from rules.model.house_rules import SWITCHES
from rules.packs import Ruleset, built_in

T = TypeVar("T")

#: Each name that `entry_ids` lacks, and whether it was a label as against homebrew or 2024's.
Listing = Mapping[str, bool]

_MERE_WORDS = frozenset({"diseased"})  # format 1 gave it and cured it, though it had no entry


def labels_in(value: object) -> set[str]:
    effects = (part for part in _parts(value) if isinstance(part, Effect))
    return {effect.name for effect in effects if not effect.own} - entry_ids()


def listing(names: Iterable[str], ruleset: Ruleset) -> Listing:
    return {name: name not in ruleset.passives for name in sorted(names)}


def kept_apart(value: T, listed: Listing, ruleset: Ruleset) -> T:
    """A label that a creature has stays only a label, when homebrew has since taken its name."""
    taken = {name for name, is_label in listed.items() if is_label and name in ruleset.passives}
    relabelled: T = _relabelled(value, taken) if taken else value
    return relabelled


def _relabelled(value: Any, taken: Set[str]) -> Any:
    match value:
        case Effect():
            name, tie = (n + " (label)" * (n in taken) for n in (value.name, value.tied_to))
            return evolve(value, name=name, tied_to=tie)
        case Sheet():
            return value
        case Fight():
            groups = {name: getattr(value, name) for name in ("creatures", "departed")}
            return evolve(value, **_relabelled(groups, taken))
        case tuple() if type(value) is tuple:
            return tuple(_relabelled(each, taken) for each in value)
        case dict():
            return {key: _relabelled(each, taken) for key, each in value.items()}
        case _ if is_dataclass(value) and not isinstance(value, type):
            held = {field.name: getattr(value, field.name) for field in fields(value)}
            return evolve(value, **_relabelled(held, taken))
    return value


def require_known(value: object, labels: Iterable[str]) -> None:
    unknown = labels_in(value).difference(labels)
    for part in _parts(value):
        if isinstance(part, HouseRules):
            unknown |= part.off.difference(SWITCHES)
        elif isinstance(part, str) and part not in entry_ids():
            unknown.add(part)
    if unknown:
        raise Damaged(f"it names {min(unknown)!r}, which this release does not know")


def set_apart(root: str, value: Json, written_in: int, listed: Listing) -> tuple[Json, Listing]:
    """An older value and its listing. A label whose name has since become an id stays a label.

    Likewise, a feat that was kept by name does not become a condition or a spell at work.
    """
    older = formats.release(written_in)
    entries = (name for name, is_label in listed.items() if not is_label)
    found = {formats.current_id("entry", name, written_in): False for name in entries}

    def was_label(name: str) -> bool:
        """Format 1 had no listing, and nothing but labels and built-in entries."""
        return name not in older.ids["entry"] if written_in == 1 else listed.get(name, False)

    def is_no_feat(name: str) -> bool:
        is_new = name in entry_ids() and name not in older.ids["entry"]
        return is_new and feat_called(name, built_in()) is None

    def visit(shape: str, part: Json) -> Json:
        for field in ("name", "tied_to") if shape == "Effect" else ():
            if (name := part.get(field)) and was_label(name):
                part[field] = f"{name} (label)" if name in entry_ids() - _MERE_WORDS else name
                found[part[field]] = True
        if shape == "Sheet" and part.get("classes"):
            part["features"] = [name for name in part.get("features", ()) if not is_no_feat(name)]
        return part

    return older.walk(root, value, visit), found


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
