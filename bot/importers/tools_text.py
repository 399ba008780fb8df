"""5etools' nested entries and `{@tag …}` markup, as plain prose."""

import re
from collections.abc import Callable
from typing import Any

from rules.model import Ability

_TAG = re.compile(r"\{@(\w*) ?([^{}]*)\}")
_DEEPEST_TAG = 5
_ATTACK_WORDS = {"m": "Melee", "r": "Ranged", "w": "Weapon", "s": "Spell"}
_ROLLS = frozenset({"damage", "dice", "d20", "chance", "filter", "link", "book", "adventure"})
_ABILITIES = {ability.name.lower(): ability.value for ability in Ability}


def prose(entry: Any) -> str:
    """Any entry, however it nests, with each named part led by its name."""
    if isinstance(entry, list):
        return " ".join(filter(None, map(prose, entry)))
    if isinstance(entry, dict):
        name = prose(entry.get("name")).strip(" ._")
        lead = name if not name or name.endswith(":") else f"{name}."
        return f"{lead} {body(entry)}".strip()
    if isinstance(entry, float):
        return str(entry).removesuffix(".0")
    return "" if entry is None or isinstance(entry, bool) else _untagged(str(entry))


def as_list(value: Any) -> list[Any]:
    """For a field that holds one thing, several or none."""
    return value if isinstance(value, list) else [] if value is None else [value]


def body(entry: dict[str, Any]) -> str:
    return prose([entry.get(key) for key in ("entries", "entry", "items", "rows", "text")])


def _untagged(text: str) -> str:
    for _ in range(_DEEPEST_TAG):
        text, count = _TAG.subn(_rendered, text)
        if not count:
            break
    return text


def _rendered(tag: re.Match[str]) -> str:
    name, parts = tag[1], tag[2].split("|")
    if name in _WORDINGS:
        return _WORDINGS[name](parts[0].strip())
    # A reference reads name|source|the words to show.
    return parts[2] if len(parts) > 2 and parts[2] and name not in _ROLLS else parts[0]


def _attack(kinds: str) -> str:
    ways = " or ".join(_ATTACK_WORDS[letter] for letter in "mr" if letter in kinds)
    means = next((_ATTACK_WORDS[letter] for letter in "ws" if letter in kinds), "")
    return " ".join(filter(None, [ways, means, "Attack"]))


_WORDINGS: dict[str, Callable[[str], str]] = {
    "atk": lambda kinds: f"{_attack(kinds)}:",
    "atkr": lambda kinds: f"{_attack(kinds)} Roll:",
    "hit": lambda bonus: bonus if bonus.startswith(("+", "-")) else f"+{bonus}",
    "h": lambda _: "Hit: ",
    "m": lambda _: "Miss: ",
    "hom": lambda _: "Hit or Miss: ",
    "dc": lambda dc: f"DC {dc}",
    "recharge": lambda lowest: (
        f"(Recharge {lowest}-6)" if lowest not in ("", "6") else "(Recharge 6)"
    ),
    "actSave": lambda ability: f"{_ABILITIES.get(ability, ability)} Saving Throw:",
    "actSaveFail": lambda nth: {"1": "First Failure:", "2": "Second Failure:"}.get(nth, "Failure:"),
    "actSaveFailBy": lambda margin: f"Failure by {margin} or More:",
    "actSaveSuccess": lambda _: "Success:",
    "actSaveSuccessOrFail": lambda _: "Failure or Success:",
    "actTrigger": lambda _: "Trigger:",
    "actResponse": lambda _: "Response:",
    "hitYourSpellAttack": lambda _: "your spell attack modifier",
    "dcYourSpellSave": lambda _: "your spell save DC",
}
