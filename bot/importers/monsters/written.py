"""A monster as its file words it, and the checks that make a stat block of that."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from rules.content import StatBlock, ability_named, read_cr, read_scores
from rules.content.overrides import checked_ac, checked_hp
from rules.content.prose.actions import MAX_TEXT
from rules.content.prose.spell_lists import read_magic
from rules.content.prose.words import CREATURE_TYPES, DICE, SIZE, find, named_in, size_named, tidy
from rules.dice import mean
from rules.model import SKILLS, Ability, Trait, modifier
from rules.names import MAX_NAME, clean, fold, listed
from rules.refusals import Refusal

MAX_MONSTERS = 500
MAX_ENTRIES = 60  # traits and actions, for each monster

_MAX_LINE = 500
_USUAL_HP = 10
_BLANK = StatBlock("", (10, 10, 10, 10, 10, 10), hp=0, ac=0)
_AS_WRITTEN = (
    "speed",
    "resistances",
    "immunities",
    "vulnerabilities",
    "condition_immunities",
    "senses",
)
_SKILLS = {fold(skill): skill for skill in SKILLS}


@dataclass
class Written:
    name: str
    # By the names of StatBlock's fields, with "kind" for the size and type.
    lines: dict[str, str] = field(default_factory=dict)
    sections: dict[str, list[Trait]] = field(default_factory=dict)
    base: StatBlock | None = None  # the monster that it is a changed copy of
    notes: list[str] = field(default_factory=list)


def check_count(monsters: int) -> None:
    if monsters > MAX_MONSTERS:
        raise Refusal(f"The file has over {MAX_MONSTERS} monsters. Split it, and import each part.")


def check_entries(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Refusal(f"A monster has over {MAX_ENTRIES} traits and actions. Leave some out.")


def block_from(written: Written) -> StatBlock:
    """The stat block. Whatever had to be assumed or left out is added to `written.notes`."""
    lines = {key: text for key, line in written.lines.items() if (text := tidy(line[:_MAX_LINE]))}
    check_entries(sum(map(len, written.sections.values())))
    given: dict[str, Any] = {key: lines[key] for key in _AS_WRITTEN if key in lines}
    given |= {key: _entries(entries, written) for key, entries in written.sections.items()}
    given |= _kind(lines.get("kind", "")) | _numbers(lines) | _bonuses(lines, written)
    block = replace(written.base or _BLANK, name=_name(written), **given)
    if written.base is None:
        block = _completed(block, set(given), written.notes)
    magic = (read_magic(entry, block) for entry in (*block.traits, *block.actions))
    if unknown := [spell for each in magic if each for spell in each.unknown]:
        written.notes.append(f"spells outside the SRD are only listed ({listed(unknown, most=8)})")
    return block


def _name(written: Written) -> str:
    # A comma would make a list of the name, wherever it is typed.
    name = " ".join(written.name.replace(",", " ").split())
    if len(name) > MAX_NAME:
        written.notes.append(f"its name was cut to {MAX_NAME} characters")
    return clean(name[:MAX_NAME], "monster's name")


def _entries(entries: list[Trait], written: Written) -> tuple[Trait, ...]:
    kept = []
    for entry in entries:
        name = tidy(entry.name[: 2 * MAX_NAME]).strip(" .:_") or "Unnamed"
        if len(entry.text) > MAX_TEXT:
            written.notes.append(f"{name} was cut to {MAX_TEXT:,} characters")
        kept.append(Trait(name, tidy(entry.text[:MAX_TEXT])))
    return tuple(kept)


def _kind(line: str) -> dict[str, Any]:
    size = find(rf"\b{SIZE}\b", line)
    kinds = named_in(re.split(r"[(,]", line)[0], CREATURE_TYPES)
    return ({"size": size_named(size[0])} if size else {}) | ({"type": kinds[0]} if kinds else {})


def _numbers(lines: dict[str, str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if "scores" in lines:
        found["scores"] = read_scores(lines["scores"])
    if ac := find(r"^(-?\d{1,9})\b ?(?:\((?!\d)([^()]*)\))?", lines.get("ac", "")):
        found |= {"ac": checked_ac(int(ac[1])), "armour": ac[2] or ""}
    hp = re.sub(r"(?<=\d),(?=\d{3})", "", lines.get("hp", ""))
    if average := find(r"^-?\d{1,9}\b", hp):
        found["hp"] = checked_hp(int(average[0]))
    elif formula := find(rf"^\(?({DICE})\)?$", hp):
        found["hp"] = checked_hp(max(1, int(mean(formula[1]))))
    if cr := find(r"^-?[\d.]+(?: ?[/⁄] ?\d+)?", lines.get("cr", "")):
        found["cr"] = read_cr(cr[0].rstrip("."))
    if uses := find(r"^[1-9]\b", lines.get("legendary_uses", "")):
        found["legendary_uses"] = int(uses[0])
    return found


def _bonuses(lines: dict[str, str], written: Written) -> dict[str, Any]:
    stems = {ability.name.lower() for ability in Ability}
    saves, skills = _listed(lines.get("saves", "")), _listed(lines.get("skills", ""))
    found: dict[str, Any] = {}
    if saves:
        found["saves"] = {ability_named(k): v for k, v in saves.items() if k[:3].lower() in stems}
    if skills:
        found["skills"] = {_SKILLS[fold(k)]: v for k, v in skills.items() if fold(k) in _SKILLS}
    if unknown := [name for name in skills if fold(name) not in _SKILLS]:
        written.notes.append(f"skills outside the SRD were left out ({listed(unknown, most=8)})")
    return found


def _listed(line: str) -> dict[str, int]:
    pairs = re.findall(r"([A-Za-z][A-Za-z' ]{1,30}?):? ?([+-]? ?\d\d?)\b", line)
    return {name.strip(): int(bonus.replace(" ", "")) for name, bonus in pairs}


def _completed(block: StatBlock, given: set[str], notes: list[str]) -> StatBlock:
    if "scores" not in given:
        notes.append("it has no ability scores, so each is 10")
    if "ac" not in given:
        block = replace(block, ac=10 + modifier(block.scores[1]))
        notes.append(f"it has no AC, so {block.ac} is used")
    if "hp" not in given:
        block = replace(block, hp=_USUAL_HP)
        notes.append(f"it has no fixed HP, so {block.hp} is used")
    if "cr" not in given:
        notes.append("it has no CR, so 0 is used")
    return block
