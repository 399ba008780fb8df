"""5etools homebrew JSON, in which almost any field may be a number, text, a list or an object."""

import re
from typing import Any

from bot.importers.formats import refuse_known_json
from bot.importers.monsters.lairs import lair_actions
from bot.importers.monsters.written import MAX_ENTRIES, Written, check_count
from bot.importers.tools_text import as_list, body, prose
from rules.content import StatBlock, monster_block, monster_names
from rules.content.prose.words import COUNT, count_of, find
from rules.model import Size, Trait
from rules.names import fold, listed, quoted
from rules.packs.values import ABILITIES
from rules.refusals import Unreadable

Raw = dict[str, Any]

_SIZES = {size.name[0]: size.name.title() for size in Size if size is not Size.TINY_II}
_SECTIONS = {
    "trait": "traits",
    "action": "actions",
    "bonus": "bonus_actions",
    "reaction": "reactions",
    "legendary": "legendary_actions",
}
_DEFENCES = {
    "resist": "resistances",
    "immune": "immunities",
    "vulnerable": "vulnerabilities",
    "conditionImmune": "condition_immunities",
}
_LEFT_OUT = {
    "mythic": "mythic actions",
    "legendaryActionsLair": "legendary actions in its lair",
    "variant": "variants",
    "_versions": "other versions",
}
_READ = re.compile(
    "name|size|type|ac|hp|speed|cr|save|skill|senses|passive|initiative|spellcasting|_copy"
    f"|legendaryActions|legendaryHeader|legendaryGroup"
    f"|{'|'.join((*ABILITIES, *_SECTIONS, *_DEFENCES))}"
)
# Any field that is neither read nor one of these is named in the notes.
_NO_BEARING = re.compile(
    r"\w*(?:[tT]ags?|Sources?|Inflict|[fF]luff|[tT]oken|Forced|[iI]mage|[aA]lignment)\w*|is[A-Z]\w*"
    r"|source\w*|page|alias|group|shortName|languages|environment|treasure|soundClip|altArt|id"
    r"|uniqueId|familiar|gear|attachedItems|dragon\w+|reprintedAs|srd\w*|basicRules\w*|legacy"
    r"|foundry\w*|mythicHeader|level|_isCopy"
)
_PERIODS = {
    "daily": "day",
    "restLong": "long rest",
    "rest": "rest",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
}
_NOT_COUNTED = ("ritual", "charges", "recharge", "legendary")
_CHANGES = ("_mod", "_trait", "_templates")
_MOST_COPIES = 8
_ORDINALS = {"1": "1st", "2": "2nd", "3": "3rd"}


def read_5etools(document: Any) -> list[Written]:
    monsters = _monsters_in(document)
    by_name = {fold(_name(raw)): raw for raw in reversed(monsters) if _name(raw)}
    listed_groups = as_list(document.get("legendaryGroup")) if isinstance(document, dict) else []
    groups = {fold(_name(group)): group for group in listed_groups if _name(group)}
    return [
        _resolved(raw, by_name, groups)
        if _name(raw)
        else Written(f"Monster {number}", fault="It has no name. Give it one.")
        for number, raw in enumerate(monsters, 1)
    ]


def _name(raw: Any) -> str:
    name = raw.get("name") if isinstance(raw, dict) else None
    return name.strip() if isinstance(name, str) else ""


def _monsters_in(document: Any) -> list[Any]:
    is_homebrew = isinstance(document, dict) and "monster" in document
    monsters = as_list(document["monster"] if is_homebrew else document)
    if not any(map(_is_a_monster, monsters)):
        if not is_homebrew:
            refuse_known_json(document)
        raise Unreadable(
            "The JSON holds no monsters in a format that the bot can read. Attach 5etools "
            "homebrew with a monster list, or a stat block as text."
        )
    check_count(len(monsters))
    return monsters


def _is_a_monster(raw: Any) -> bool:
    """Other tools have a `cr` or an `ac` too, but not these."""
    return isinstance(raw, dict) and not raw.keys().isdisjoint({*ABILITIES, "_copy"})


def _resolved(raw: Raw, by_name: dict[str, Raw], groups: dict[str, Raw]) -> Written:
    """A copy is laid over its original, which may itself be a copy."""
    seen, whole, changed = [raw], raw, False
    while source := prose(_field(seen[-1].get("_copy"), "name")):
        changed |= any(key in _CHANGES for key, _ in _pairs(seen[-1]["_copy"]))
        original = by_name.get(fold(source))
        if original is None or any(original is each for each in seen) or len(seen) > _MOST_COPIES:
            break
        seen.append(original)
        whole = original | whole
    if source and fold(source) not in map(fold, monster_names()):
        return Written(
            raw["name"],
            fault=f"It is a copy of {quoted(source)}, whose stats are in neither the file nor the "
            "SRD. Export it with its own stats.",
        )
    written = _written(whole, monster_block(source) if source else None)
    if lair := prose(_field(whole.get("legendaryGroup"), "name")):
        _read_lair(groups.get(fold(lair), {}), written)
    if changed:
        written.notes.append("its changes to the entries that it copies were left out")
    return written


def _read_lair(group: Raw, written: Written) -> None:
    """They are the items of its lists or, with no list, its paragraphs."""
    entries = as_list(group.get("lairActions"))[: MAX_ENTRIES + 1]
    lists = [as_list(each.get("items")) for each in entries if isinstance(each, dict)]
    items = [item for each in lists for item in each[: MAX_ENTRIES + 1]] or entries
    if found := lair_actions(map(prose, items)):
        written.sections["lair_actions"] = found
    if not group or "_copy" in group:
        written.notes.append("its lair actions are not in the file")
    if group.get("regionalEffects") or group.get("mythicEncounter"):
        written.notes.append("of its lair, only the lair actions are read")


def _field(value: Any, key: str) -> Any:
    """`value[key]`, where 5etools allows either an object or just that field's value."""
    return value.get(key) if isinstance(value, dict) else value


def _pairs(value: Any) -> list[tuple[str, Any]]:
    return list(value.items()) if isinstance(value, dict) else []


def _written(raw: Raw, base: StatBlock | None) -> Written:
    written = Written(prose(raw["name"]), _lines(raw), base=base)
    _read_scores(raw, written)
    for key, section in _SECTIONS.items():
        if key in raw:  # even if empty, since a copy may so do without its original's
            entries = as_list(raw[key])[: MAX_ENTRIES + 1]
            written.sections[section] = [_entry(entry) for entry in entries if _is_a_rule(entry)]
    for magic in filter(_pairs, as_list(raw.get("spellcasting"))[: MAX_ENTRIES + 1]):
        traits = written.sections.setdefault("traits", list(base.traits if base else ()))
        traits.append(_spellcasting(magic, written.notes))
    unread = (k for k in raw if raw[k] and not _READ.fullmatch(k) and not _NO_BEARING.fullmatch(k))
    missing = [_LEFT_OUT.get(key) or quoted(key) for key in unread]
    missing += (f"{key} CR" for key in ("lair", "coven") if key in dict(_pairs(raw.get("cr"))))
    if missing:
        written.notes.append(f"nothing is read from its {listed(missing, 'or', most=20)}")
    return written


def _lines(raw: Raw) -> dict[str, str]:
    size = prose(as_list(raw.get("size"))[:1])
    kind = prose(_field(_field(raw.get("type"), "type"), "choose"))
    cr, xp = prose(_field(raw.get("cr"), "cr")), dict(_pairs(raw.get("cr"))).get("xp")
    senses = [*map(prose, as_list(raw.get("senses")))]
    if passive := prose(raw.get("passive")):
        senses.append(f"passive Perception {passive}")
    lines = {
        "kind": f"{_SIZES.get(size, size)} {kind}",
        "ac": ", ".join(map(_ac, as_list(raw.get("ac")))),
        "hp": _hp(raw.get("hp")),
        "cr": f"{cr} ({prose(xp)} XP)" if xp else cr,
        "speed": _speed(raw.get("speed")),
        "initiative": _initiative(raw.get("initiative")),
        "saves": _bonuses(raw.get("save")),
        "skills": _bonuses(raw.get("skill")),
        "senses": ", ".join(senses),
        "legendary_uses": _legendary_uses(raw),
    }
    return lines | {line: _defences(raw.get(key), key) for key, line in _DEFENCES.items()}


def _read_scores(raw: Raw, written: Written) -> None:
    scores = {ability: prose(raw.get(key)) for key, ability in ABILITIES.items()}
    if not any(scores.values()):
        return
    usual = written.base.scores if written.base else [10] * len(scores)
    pairs = zip(scores.values(), usual, strict=True)
    written.lines["scores"] = " ".join(own or str(other) for own, other in pairs)
    if not written.base and (missing := [a for a, score in scores.items() if not score]):
        written.notes.append(f"it has no {listed(missing, 'or')}, so 10 is used")


def _legendary_uses(raw: Raw) -> str:
    """5etools leaves the number out when it is 3."""
    said = find(rf"(?:take|uses:) ({COUNT})", prose(raw.get("legendaryHeader")))
    usual = "3" if raw.get("legendary") else ""
    return prose(raw.get("legendaryActions")) or (str(count_of(said[1])) if said else usual)


def _initiative(value: Any) -> str:
    """Its bonus, and then in words whatever else it has."""
    words = {"proficiency": "proficiency", "advantageMode": "advantage or disadvantage"}
    others = [words[key] for key, set_ in _pairs(value) if set_ and key in words]
    return " ".join([prose(_field(value, "initiative")), listed(others)])


def _ac(ac: Any) -> str:
    if not isinstance(ac, dict):
        return prose(ac)
    worn = ", ".join(map(prose, as_list(ac.get("from")))).replace("(", "").replace(")", "")
    return prose([ac.get("ac", ac.get("special")), worn and f"({worn})", ac.get("condition")])


def _hp(hp: Any) -> str:
    forms = (prose(_field(hp, key)) for key in ("average", "formula", "special"))
    return next(filter(None, forms), "")


def _speed(speed: Any) -> str:
    if isinstance(speed, int):
        return f"{speed} ft."
    told = [
        f"{mode} {prose(_field(feet, 'number'))} ft. {_when(feet)}"
        for mode, feet in _pairs(speed)
        if prose(_field(feet, "number")).isdigit()
    ]
    told += (f"({mode} speeds)" for mode, _ in _pairs(speed) if mode in ("alternate", "choose"))
    told += ["(hover)"] * bool(dict(_pairs(speed)).get("canHover"))
    return ", ".join(told) or prose(speed)


def _when(speed: Any) -> str:
    condition = prose(dict(_pairs(speed)).get("condition")).strip("() ")
    return f"({condition})" if condition else ""


def _bonuses(bonuses: Any) -> str:
    pairs = ((name, prose(bonus)) for name, bonus in _pairs(bonuses))
    return ", ".join(f"{name} {bonus}" for name, bonus in pairs) or prose(bonuses)


def _defences(value: Any, key: str) -> str:
    clauses = []
    for item in as_list(value):
        if isinstance(item, dict):
            kinds = _defences(item.get(key, item.get("special")), key)
            # The note must stay with every one of them, and a comma would end a condition's.
            has_note = item.get("note") or item.get("preNote")
            kinds = kinds.replace(";", " or" if key == "conditionImmune" and has_note else ",")
            clauses.append(prose([item.get("preNote"), kinds, item.get("note")]))
        else:
            clauses.append(prose(item))
    return "; ".join(clauses)


def _is_a_rule(entry: Any) -> bool:
    """An inset is a sidebar about the creature's story."""
    return bool(prose(entry)) and not (isinstance(entry, dict) and entry.get("type") == "inset")


def _entry(entry: Any) -> Trait:
    if isinstance(entry, dict):
        return Trait(prose(entry.get("name")), body(entry))
    return Trait("", prose(entry))


def _spellcasting(raw: Raw, notes: list[str]) -> Trait:
    """Worded as a book would, for the one reader of spell lists."""
    lists = [("At will", raw.get("will")), ("At will", raw.get("constant"))]
    for key, period in _PERIODS.items():
        for uses, spells in _pairs(raw.get(key)):
            lists.append((f"{uses.rstrip('e')}/{period}{' each' * uses.endswith('e')}", spells))
    if others := [key for key in _NOT_COUNTED if raw.get(key)]:
        notes.append(f"its {listed(map(quoted, others))} spells were left out")
    if raw.get("displayAs") in ("bonus", "reaction", "legendary"):
        notes.append(f"the spells of {quoted(prose(raw.get('name')))} take their usual time")
    for level, group in _pairs(raw.get("spells")):
        label = "Cantrips" if level == "0" else f"{_ORDINALS.get(level, f'{level}th')} level"
        lists.append((label, _field(group, "spells")))
    listings = (
        f"{label}: {', '.join(prose(_field(spell, 'entry')) for spell in as_list(spells))}"
        for label, spells in lists
        if spells
    )
    text = " ".join([prose(raw.get("headerEntries")), *listings]).rstrip(". ") + "."
    ability = ABILITIES.get(prose(raw.get("ability")))
    if ability and ability not in text:
        text += f" Its spellcasting ability is {ability}."
    name = prose(raw.get("name"))
    name = name if "spellcasting" in fold(name) else f"{name} Spellcasting"
    return Trait(name, f"{text} {prose(raw.get('footerEntries'))}")
