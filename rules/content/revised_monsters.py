"""SRD 5.2's records as stat blocks."""

import re
from collections.abc import Iterator
from functools import cache

from rules.content.blocks import StatBlock
from rules.content.corrections import (
    DEVILS_SIGHTED,
    DRACONIC_ORIGINS,
    LEGENDARY_RESISTANCES,
    MEDIUM_OR_SMALL,
    REVISED_CORRECTIONS,
    REVISED_FIELDS,
    REVISED_TINY_II,
    corrected,
)
from rules.content.prose.words import plain, size_named
from rules.content.records import Record, revised_records
from rules.content.scores import ability_named, checked_scores
from rules.model import SKILLS, Ability, Size, Trait
from rules.terms import Edition

# The data was read from a book, so a block's last entry may end in the next heading.
_STRAY_HEADING = r"(?<=\.)(?: [A-Z][a-z]+){1,2}$"
# For the same reason, an entry may run on into the next, or be cut at the items of its list.
_RUN_ON = r"(?<=\.) ((?:[A-Z][a-z]+ ){1,3}\([^()]*(?:Only|Requires)[^()]*\))\. "
_LIST_ITEM = (
    r"\d-\d|(?:First|Second|Third) Roar|Forbiddance|Running Water|Stake to the Heart|Sunlight"
)
_ORIGIN = r"(?i)damage of the type chosen for the Draconic Origin trait"
_USUAL_RESISTANCES = "3/Day, or 4/Day in Lair"


@cache
def _records() -> dict[str, Record]:
    found = {plain(name): raw for name, raw in revised_records("creatures").items()}
    found = {name: raw | REVISED_FIELDS.get(name, {}) for name, raw in found.items()}
    for name, origin in DRACONIC_ORIGINS.items():
        found[name] = found["Half-Dragon"] | {"origin": origin, "damage_resistances": [origin]}
    return found


@cache
def revised_kinds() -> dict[str, tuple[str, float]]:
    """Each monster's type and challenge rating, by name. A swarm is no creature to turn into."""
    return {
        name: ("swarm" if raw.get("swarm") else raw["creature_type"], raw["cr_numeric"])
        for name, raw in _records().items()
    }


def revised_block(name: str) -> StatBlock:
    raw = _records()[name]
    skills = {skill.lower(): skill for skill in SKILLS}
    worn = (item for item in raw.get("gear", ()) if re.search("Armor|Shield|Chain|Breast", item))
    legendary = re.search(r"\d", raw.get("legendary_actions_intro", "3"))
    return StatBlock(
        name=name,
        scores=checked_scores([raw["abilities"][ability.name.lower()] for ability in Ability]),
        hp=raw["hp"],
        ac=raw["ac"],
        cr=raw["cr_numeric"],
        size=_size(name, raw),
        type=raw["creature_type"],
        armour=", ".join(worn).lower(),
        speed=_listing(raw["speed"]).removeprefix("walk "),
        initiative=raw["initiative"],
        saves={ability_named(k): v for k, v in raw.get("saving_throws", {}).items()},
        skills={skills[skill]: bonus for skill, bonus in raw.get("skills", {}).items()},
        resistances="; ".join(raw.get("damage_resistances", ())).lower(),
        immunities="; ".join(raw.get("damage_immunities", ())).lower(),
        vulnerabilities="; ".join(raw.get("damage_vulnerabilities", ())).lower(),
        condition_immunities=", ".join(raw.get("condition_immunities", ())).lower(),
        senses=_senses(name, raw),
        traits=_entries(name, "traits"),
        actions=_entries(name, "actions"),
        bonus_actions=_entries(name, "bonus_actions"),
        reactions=_entries(name, "reactions"),
        legendary_actions=_entries(name, "legendary_actions"),
        legendary_uses=int(legendary[0]) if legendary else 0,
        edition=Edition.E2024,
    )


def _size(name: str, raw: Record) -> Size:
    if name in REVISED_TINY_II:
        return Size.TINY_II
    either = raw["creature_type"] == "humanoid" or name in MEDIUM_OR_SMALL
    return Size.MEDIUM if either else size_named(raw["size"])


def _senses(name: str, raw: Record) -> str:
    proviso = " (unimpeded by magical Darkness)" * (name in DEVILS_SIGHTED)
    return re.sub(r"darkvision \d+ ft\.", rf"\g<0>{proviso}", _listing(raw["senses"]))


def _listing(values: Record) -> str:
    def worded(name: str, value: object) -> str:
        unit = "" if name == "passive_perception" else " ft."
        return name if value is True else f"{name.replace('_', ' ')} {value}{unit}"

    return ", ".join(worded(name, value) for name, value in values.items())


def _entries(monster: str, section: str) -> tuple[Trait, ...]:
    found: list[Trait] = []
    for entry in _written(monster, section):
        if re.fullmatch(_LIST_ITEM, entry.name):
            found[-1] = Trait(found[-1].name, f"{found[-1].text} {entry.name}. {entry.text}")
        else:
            found.append(entry)
    return tuple(found)


def _written(monster: str, section: str) -> Iterator[Trait]:
    raw = _records()[monster]
    for entry in raw.get(section, ()):
        name, text = plain(entry["name"]), re.sub(_STRAY_HEADING, "", plain(entry["text"]))
        text = re.sub(_ORIGIN, f"{raw.get('origin')} damage", text)
        title, text = (
            corrected(monster, name, words, REVISED_CORRECTIONS)
            for words in (name + _usage(monster, entry), text)
        )
        parts = [title, *re.split(_RUN_ON, text)]
        yield from map(Trait, parts[::2], parts[1::2])


def _usage(monster: str, entry: Record) -> str:
    if entry["name"] == "Legendary Resistance" and "uses" not in entry:
        return f" ({LEGENDARY_RESISTANCES.get(monster, _USUAL_RESISTANCES)})"
    if "recharge" in entry:
        return f" (Recharge {entry['recharge']})"
    return f" ({entry['uses']})" if "uses" in entry else ""
