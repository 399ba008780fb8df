"""Open5e's monsters, in either version of its records, as the lines of a stat block."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.importers.monsters.numbers import ALL_CONDITIONS
from bot.importers.monsters.written import MAX_ENTRIES, Written, check_count
from bot.importers.open5e import Record, rows, table, text
from rules.content.prose.words import DAMAGE_TYPE, find
from rules.model import Ability, Trait

_MOST_SCORE = 30
_MODES = ("walk", "fly", "swim", "climb", "burrow")
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
_DEFENCES = ("resistances", "immunities", "vulnerabilities")
_LISTS = {
    "special_abilities": "traits",
    "traits": "traits",
    "actions": "actions",
    "bonus_actions": "bonus_actions",
    "reactions": "reactions",
    "legendary_actions": "legendary_actions",
    "lair_actions": "lair_actions",
}
_SECTIONS = {
    "BONUS_ACTION": "bonus_actions",
    "REACTION": "reactions",
    "LEGENDARY_ACTION": "legendary_actions",
    "LAIR_ACTION": "lair_actions",
}
_LEGENDARY_COUNT = r"can take (\d|one|two|three) legendary action"
_WORDS = {"one": "1", "two": "2", "three": "3"}


def read_open5e(records: list[Record]) -> list[Written]:
    check_count(len(records))
    return [_written(record, number) for number, record in enumerate(records, 1)]


def _written(raw: Record, number: int) -> Written:
    written = Written(text(raw.get("name")) or f"Monster {number}")
    if not text(raw.get("name")):
        written.fault = "It has no name."
    armour = text(raw.get("armor_detail") or raw.get("armor_desc"))
    skills = table(raw.get("skills") or raw.get("skill_bonuses")) or _under("skill_bonus_", raw)
    written.lines = {
        "kind": f"{text(raw.get('size'))} {text(raw.get('type'))}",
        "scores": _scores(raw, written.notes),
        "ac": f"{text(raw.get('armor_class'))} {armour and f'({armour})'}",
        "hp": text(raw.get("hit_points")),
        "cr": _rating(raw),
        "initiative": text(raw.get("initiative_bonus")),
        "speed": _speed(raw),
        "saves": _bonuses(_by_ability(raw, "saving_throws", "saving_throw_{}", "{}_save")),
        "skills": _bonuses(skills),
        "senses": text(raw.get("senses")) or _senses(raw),
        **_defences(raw),
    }
    _add_entries(written, raw)
    return written


def _under(prefix: str, raw: Record) -> Record:
    return {key.removeprefix(prefix): value for key, value in raw.items() if key.startswith(prefix)}


def _by_ability(raw: Record, together: str, *apart: str) -> Record:
    found = {}
    for name in (ability.value.lower() for ability in Ability):
        given = [table(raw.get(together)).get(name), *(raw.get(key.format(name)) for key in apart)]
        found[name] = next(filter(text, given), None)
    return found


def _scores(raw: Record, notes: list[str]) -> str:
    scores = _by_ability(raw, "ability_scores", "ability_score_{}", "{}")
    for name, score in scores.items():
        # Black Flag prints only modifiers, with proficiency in them, and Open5e doubles those.
        if isinstance(score, int) and score > _MOST_SCORE:
            notes.append(f"its {name.capitalize()} of {score} is taken as {_MOST_SCORE}")
            scores[name] = _MOST_SCORE
    return " ".join(map(text, scores.values()))


def _rating(raw: Record) -> str:
    given = (raw.get(key) for key in ("challenge_rating", "challenge_rating_text", "cr"))
    rating = next(filter(None, map(text, given)), "")
    with suppress(ValueError):
        return f"{float(rating):g}"
    return rating


def _speed(raw: Record) -> str:
    if text(raw.get("speed")):
        return text(raw["speed"])
    speeds = table(raw.get("speed")) or raw
    given = ((mode, text(speeds.get(mode))) for mode in _MODES)
    had = ((mode, feet) for mode, feet in given if feet and (feet != "0" or mode == "walk"))
    usual = ", ".join(f"{mode} {feet} ft." for mode, feet in had)
    usual += " (hover)" * (speeds.get("hover") is True)
    return f"{usual} ({note})" if (note := text(speeds.get("notes")).strip("()")) else usual


def _bonuses(bonuses: Record) -> str:
    given = ((name.replace("_", " "), text(bonus)) for name, bonus in bonuses.items())
    return ", ".join(f"{name} {bonus}" for name, bonus in given if bonus)


def _senses(raw: Record) -> str:
    ranges = ((sense, text(raw.get(f"{sense}_range"))) for sense in _SENSES)
    return ", ".join(f"{sense} {feet} ft." for sense, feet in ranges if feet not in ("", "0"))


def _listing(raw: Record, key: str) -> str:
    """As printed, if that is given: the list of types leaves out their exceptions."""
    printed = text(raw.get(f"{key}_display")) or text(raw.get(key))
    return printed or ", ".join(map(text, rows(raw.get(key)))).lower()


def _defences(raw: Record) -> dict[str, str]:
    """Black Flag has conditions and the names of traits in among the damage types."""
    lines = {"condition_immunities": _listing(raw, "condition_immunities")}
    for line, singular in zip(_DEFENCES, ("resistance", "immunity", ""), strict=True):
        types, apart = [], []
        for item in filter(None, map(str.strip, _listing(raw, f"damage_{line}").split(","))):
            if item in ALL_CONDITIONS and line == "immunities":
                lines["condition_immunities"] += f", {item}"
            elif item in ALL_CONDITIONS or (item.istitle() and not find(DAMAGE_TYPE, item)):
                apart.append(item)
            else:
                types.append(item)
        printed = ", ".join(types)
        if raw.get(f"nonmagical_attack_{singular}") and not find("magic", printed):
            printed += " from nonmagical attacks"
        lines[line] = "; ".join(filter(None, (printed, *apart)))
    return lines


def _add_entries(written: Written, raw: Record) -> None:
    counts = [text(raw.get("legendary_desc"))]
    for section, entry in _entries(written, raw):
        name, words = text(entry.get("name")), text(entry.get("desc"))
        # Level Up's books have the count as if it were one of the actions.
        if section == "legendary_actions" and find(_LEGENDARY_COUNT, name):
            counts.append(name)
        else:
            heading = name + "".join(f" ({each})" for each in _limits(name, section, entry))
            written.sections.setdefault(section, []).append(Trait(heading, words))
    if count := find(_LEGENDARY_COUNT, " ".join(counts)):
        written.lines["legendary_uses"] = _WORDS.get(count[1].lower(), count[1])
    if not written.sections.get("actions"):
        written.notes.append("the file gives it no actions")


def _entries(written: Written, raw: Record) -> Iterator[tuple[str, Record]]:
    for key, section in _LISTS.items():
        given = rows(raw.get(key))[: MAX_ENTRIES + 1]
        entries = [each for each in given if isinstance(each, dict)]
        if len(entries) < len(given) or (raw.get(key) and not given):
            written.notes.append(f"some of its {key.replace('_', ' ')} cannot be read")
        for entry in sorted(entries, key=_place):
            yield _SECTIONS.get(text(entry.get("action_type")), section), entry


def _place(entry: Record) -> int:
    place = text(entry.get("order_in_statblock", entry.get("order")))
    return int(place) if re.fullmatch("[0-9]{1,4}", place) else MAX_ENTRIES


def _limits(name: str, section: str, entry: Record) -> Iterator[str]:
    """In the words that a stat block has after a name, unless they are there already."""
    usage = table(entry.get("usage_limits"))
    kind = text(entry.get("uses_type") or usage.get("type"))
    number = text(entry.get("uses_param") or usage.get("param"))
    if kind and not re.search(r"(?i)\(.*(?:recharge|/)", name):
        if kind == "PER_DAY":
            yield f"{number or 1}/Day"
        elif number and kind != "RECHARGE_AFTER_REST":
            yield "Recharge 6" if number == "6" else f"Recharge {number}-6"
        else:
            yield "Recharges after a Short or Long Rest"
    cost = text(entry.get("legendary_action_cost") or entry.get("legendary_cost"))
    if section == "legendary_actions" and cost not in ("", "1") and not find(r"\d actions", name):
        yield f"Costs {cost} Actions"
    if form := text(entry.get("limited_to_form")):
        yield form
