"""The lines at the head of a stat block, as numbers. What a line says beyond those is noted."""

import re
from dataclasses import replace
from typing import Any

from rules.content import StatBlock, proficiency_for, read_cr, read_scores, xp_for
from rules.content.overrides import checked_ac, checked_hp
from rules.content.prose.words import CREATURE_TYPES, DICE, SIZE, find, named_in, size_named
from rules.dice import mean
from rules.model import CONDITIONS, SKILLS, Ability, modifier
from rules.names import fold, listed, quoted
from rules.refusals import Unreadable

ALL_CONDITIONS = (*CONDITIONS, "exhaustion")
BLANK = StatBlock("", (10, 10, 10, 10, 10, 10), hp=10, ac=0)

_AS_WRITTEN = ("resistances", "immunities", "vulnerabilities", "senses")
_SAVES = {name.lower(): ability for ability in Ability for name in (ability.name, ability.value)}
_SKILLS = {fold(skill): skill for skill in SKILLS}
_BONUS = r"([A-Za-z][A-Za-z' ]{1,30}?)[.:]? ?([+-]? ?\d\d?)\b"
_FEET_IN = {"m": 10 / 3, "sq": 5}  # as the game converts them
_MODE = r"(?:walk|fly|swim|climb|burrow)"
_SPEED = (
    rf"(?:({_MODE})[a-z]*(?: speed)?:? )?(\d{{1,3}}(?:[.,]\d(?= ?m))?)(?!\d)"
    rf" ?(?:(m|sq)(?:et(?:er|re)s|uares)?\b|feet|')?\.?(?: \(?({_MODE})[a-z]*\b(?!:? \d)\)?)?"
)
_USUAL_SENSES = (
    r"(?:(?:dark|low-light )vision|blindsight|truesight|tremorsense) \d+"
    r"|passive [a-z() ]{1,20}:? \d+"
)


def with_numbers(base: StatBlock | None, lines: dict[str, str], notes: list[str]) -> StatBlock:
    """The lines laid over the block that is being copied, if there is one."""
    given: dict[str, Any] = {key: lines[key] for key in _AS_WRITTEN if key in lines}
    for key, read in _READERS.items():
        if key in lines:
            given |= read(lines[key], notes)
    block = replace(base or BLANK, **given)
    if base is None:
        block = _completed(block, set(given), notes)
    _compare_derived(block, lines, notes)
    return block


def _note_rest(label: str, rest: str, notes: list[str], matters: str = r"\w") -> None:
    if find(matters, rest):
        notes.append(f"{quoted(rest.strip(' ,;.'))} in its {label} is not applied")


def _kind(line: str, notes: list[str]) -> dict[str, Any]:
    size = find(rf"\b{SIZE}\b(?: or {SIZE})?(?: ([a-z]{{3,20}}))?", line)
    kinds = named_in(re.split(r"[(,]", line)[0].replace("ies", "y"), CREATURE_TYPES)
    kind = kinds[0] if kinds else size[1].lower() if size and size[1] else ""
    found = {"size": size_named(size[0].split()[0])} if size else {}
    return found | ({"type": kind} if kind else {})


def _scores(line: str, notes: list[str]) -> dict[str, Any]:
    return {"scores": read_scores(line)}


def _ac(line: str, notes: list[str]) -> dict[str, Any]:
    ac = find(r"^(-?\d{1,9})\b ?(?:\(([^()\d]*(?:\+\d[^()\d]*)*)\))?", line)
    _note_rest("AC", line[ac.end() :] if ac else line, notes, r"\d|\+|plus" if ac else r"\w")
    worn = ac and (ac[2] or re.split(r"[(;\d]", line[ac.end() :])[0].strip())
    return {"ac": checked_ac(int(ac[1])), "armour": worn} if ac else {}


def _hp(line: str, notes: list[str]) -> dict[str, Any]:
    line = re.sub(r"(?<=\d)[,. '](?=\d{3}\b)", "", line)
    hp = find(
        rf"^(-?\d{{1,9}})\b(?: ?\((?:\d+d\d+[\dd +-]*)?\))?|^\(?({DICE})\)?(?: \((\d+)\))?", line
    )
    _note_rest("hit points", line[hp.end() :] if hp else line, notes)
    if hp is None:
        return {}
    return {"hp": checked_hp(int(hp[1] or hp[3] or max(1, mean(hp[2]))))}


def _speed(line: str, notes: list[str]) -> dict[str, Any]:
    usual = re.sub(r"\((?![a-z]+\))[^()]*\)", "", line)  # "(40 feet in wolf form)" is not
    speeds = [
        f"{before or after} {round(float(far.replace(',', '.')) * _FEET_IN.get(unit, 1))} ft."
        for before, far, unit, after in re.findall(_SPEED, usual.lower())
    ]
    rest = re.sub(rf"{_SPEED}|\(?hover\)?", "", usual, flags=re.IGNORECASE)
    rest += " ".join(re.findall(r"\((?![a-z]+\))[^()]*\)", line))
    _note_rest("speed", rest, notes)
    told = ", ".join(s.removeprefix("walk").strip() for s in speeds)
    return {"speed": told + " (hover)" * bool(find("hover", line))} if speeds else {}


def _cr(line: str, notes: list[str]) -> dict[str, Any]:
    cr = find(r"^-?[\d.]+(?:,\d\d?5?\b| ?[/⁄] ?\d+)?", line)
    if cr is None:
        return {}
    rating = read_cr(cr[0].rstrip("."))
    rest = re.sub(r"(?<=\d)[,. ](?=\d{3}\b)", "", line[cr.end() :])
    # Either 0 or 10 XP is usual at CR 0.
    stated = {int(n) for n in re.findall(r"(?<![+\d])\d{1,9}", rest)} - {xp_for(rating), 0}
    if stated:
        others = listed(f"{number:,}" for number in sorted(stated))
        notes.append(f"its XP is always the {xp_for(rating):,} of its CR, not {others}")
    return {"cr": rating}


def _bonuses(line: str, names: dict[str, Any], label: str, notes: list[str]) -> dict[Any, int]:
    found = {}

    def taken(pair: re.Match[str]) -> str:
        name = names.get(fold(pair[1].removeprefix("and ")))
        if name:
            found[name] = int(pair[2].replace(" ", ""))
        return "" if name else pair[0]

    _note_rest(label, re.sub(r"(?:, ){2,}", ", ", re.sub(_BONUS, taken, line)), notes)
    return found


def _saves(line: str, notes: list[str]) -> dict[str, Any]:
    return {"saves": _bonuses(line, _SAVES, "saving throws", notes)}


def _skills(line: str, notes: list[str]) -> dict[str, Any]:
    return {"skills": _bonuses(line, _SKILLS, "skills", notes)}


def _condition_immunities(line: str, notes: list[str]) -> dict[str, Any]:
    """One that holds only sometimes, as in `charmed (while raging)`, is the GM's to apply."""
    items = re.split(r"[,;](?![^()]*\))| and (?![^()]*\))", line.lower().replace("sted", "stion"))
    named = [item.strip(" .") for item in items]
    rest = ", ".join(item for item in named if item and item not in ALL_CONDITIONS)
    _note_rest("condition immunities", rest, notes)
    return {"condition_immunities": ", ".join(item for item in named if item in ALL_CONDITIONS)}


def _legendary_uses(line: str, notes: list[str]) -> dict[str, Any]:
    uses = find(r"^[1-9]\b", line)
    _note_rest("legendary actions", line[uses.end() :] if uses else line, notes)
    return {"legendary_uses": int(uses[0])} if uses else {}


def _initiative(line: str, notes: list[str]) -> dict[str, Any]:
    bonus = find(r"^[+-]?\d\d?\b", line)
    if find("advantage|proficiency", line):
        _note_rest("initiative", line, notes)
    return {"initiative": int(bonus[0])} if bonus else {}


_READERS = {
    "kind": _kind,
    "scores": _scores,
    "ac": _ac,
    "hp": _hp,
    "initiative": _initiative,
    "speed": _speed,
    "cr": _cr,
    "saves": _saves,
    "skills": _skills,
    "condition_immunities": _condition_immunities,
    "legendary_uses": _legendary_uses,
}


def _completed(block: StatBlock, given: set[str], notes: list[str]) -> StatBlock:
    if "scores" not in given:
        raise Unreadable("It has no ability scores.")
    if "ac" not in given:
        block = replace(block, ac=10 + _modifier(block, Ability.DEX))
    assumed = {
        "ac": f"no AC, so {block.ac}",
        "hp": f"no fixed HP, so {block.hp}",
        "cr": "no CR, so 0",
        "speed": "no speed, so 30 feet",
        "size": "no size, so Medium",
        "type": "no type, so humanoid",
    }
    notes += (f"it has {words} is used" for key, words in assumed.items() if key not in given)
    return block


def _compare_derived(block: StatBlock, lines: dict[str, str], notes: list[str]) -> None:
    """The numbers that the bot works out for itself, where the block has others."""
    passive = 10 + block.skills.get("Perception", _modifier(block, Ability.WIS))
    senses = lines.get("senses", "")
    for name, stated, used in (
        ("proficiency bonus", find(r"(\d\d?)", lines.get("pb", "")), proficiency_for(block.cr)),
        ("passive Perception", find(r"passive (?:perception|wisdom):? (\d\d?)", senses), passive),
    ):
        if stated and int(stated[1]) != used:
            sign = "" if name.startswith("passive") else "+"
            notes.append(f"its {name} is worked out as {used:{sign}}, not {int(stated[1]):{sign}}")
    others = re.sub(rf"(?:{_USUAL_SENSES})(?: feet)?", "", senses, flags=re.IGNORECASE)
    _note_rest("senses", others, notes, r"\d")
    spoken = re.sub(r"(?i)telepath\D{0,20}\d+ \w+", "", lines.get("languages", ""))
    _note_rest("heading", spoken, notes, r"[A-Z][a-z]+:? [+-]?\d")


def _modifier(block: StatBlock, ability: Ability) -> int:
    return modifier(block.scores[list(Ability).index(ability)])
