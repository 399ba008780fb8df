"""5etools homebrew JSON, in which almost any field may be a number, text, a list or an object."""

from typing import Any

from bot.importers.monsters.tools_text import body, prose
from bot.importers.monsters.written import Written, check_count, check_entries
from rules.content import StatBlock, monster_block, monster_names
from rules.model import Ability, Size, Trait
from rules.names import fold, listed, quoted
from rules.refusals import Unreadable

Raw = dict[str, Any]

_SIZES = {size.name[0]: size.name.title() for size in Size if size is not Size.TINY_II}
_ABILITIES = {ability.name.lower(): ability for ability in Ability}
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
_LEFT_OUT = {"mythic": "mythic actions", "legendaryGroup": "lair actions", "variant": "variants"}
_ORDINALS = {"1": "1st", "2": "2nd", "3": "3rd"}


def read_5etools(document: Any) -> tuple[list[Written], list[str]]:
    """The monsters, and a note for each that is a copy of one that is not to be had."""
    monsters = _monsters_in(document)
    originals = {fold(raw["name"]): raw for raw in monsters if "_copy" not in raw}
    srd = {fold(name) for name in monster_names()}
    found, notes = [], []
    for raw in monsters:
        source = prose(_field(raw.get("_copy"), "name"))
        if not source:
            found.append(_written(raw))
        elif fold(source) in originals:
            found.append(_written(originals[fold(source)] | raw))
        elif fold(source) in srd:
            found.append(_written(raw, monster_block(source)))
        else:
            notes.append(
                f"{quoted(raw['name'])} was left out: it is a copy of {quoted(source)}, "
                "whose stats are in neither the file nor the SRD."
            )
    if not found:
        raise Unreadable(f"{notes[0]} Export it with its own stats.")
    return found, notes


def _monsters_in(document: Any) -> list[Raw]:
    alone = isinstance(document, dict) and "name" in document and _is_a_monster(document)
    monsters = [document] if alone else _field(document, "monster")
    if not isinstance(monsters, list) or not any(map(_is_a_monster, monsters)):
        raise Unreadable(
            "The JSON holds no monsters. Attach 5etools homebrew with a monster list, "
            "or a stat block as text."
        )
    check_count(len(monsters))
    for number, raw in enumerate(monsters, 1):
        if not isinstance(raw, dict) or not isinstance(raw.get("name"), str):
            raise Unreadable(f"Monster {number} of the file has no name. Give it one.")
    return monsters


def _is_a_monster(raw: Any) -> bool:
    return isinstance(raw, dict) and not raw.keys().isdisjoint({"str", "ac", "cr", "_copy"})


def _field(value: Any, key: str) -> Any:
    """`value[key]`, where 5etools allows either an object or just that field's value."""
    return value.get(key) if isinstance(value, dict) else value


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _pairs(value: Any) -> list[tuple[str, Any]]:
    return list(value.items()) if isinstance(value, dict) else []


def _written(raw: Raw, base: StatBlock | None = None) -> Written:
    written = Written(prose(raw["name"]), _lines(raw, base), base=base)
    for key, section in _SECTIONS.items():
        entries = _items(raw.get(key))
        check_entries(len(entries))
        if entries:
            written.sections[section] = [_entry(entry) for entry in entries if _is_a_rule(entry)]
    if magic := [_spellcasting(each) for each in _items(raw.get("spellcasting")) if _pairs(each)]:
        written.sections.setdefault("traits", list(base.traits if base else ())).extend(magic)
    missing = [what for key, what in _LEFT_OUT.items() if raw.get(key)]
    if any(key in ("_mod", "_trait", "_templates") for key, _ in _pairs(raw.get("_copy"))):
        missing.append("changes to the entries that it copies")
    if missing:
        written.notes.append(f"its {listed(missing)} were left out")
    return written


def _lines(raw: Raw, base: StatBlock | None) -> dict[str, str]:
    size = prose(_items(raw.get("size"))[:1])
    kind = prose(_field(_field(raw.get("type"), "type"), "choose"))
    lines = {
        "kind": f"{_SIZES.get(size, size)} {kind}",
        "ac": _ac(next(iter(_items(raw.get("ac"))), None)),
        "hp": _hp(raw.get("hp")),
        "cr": prose(_field(raw.get("cr"), "cr")),
        "speed": _speed(raw.get("speed")),
        "saves": _bonuses(raw.get("save")),
        "skills": _bonuses(raw.get("skill")),
        "senses": ", ".join(map(prose, _items(raw.get("senses")))),
        "legendary_uses": prose(raw.get("legendaryActions")),
    }
    lines |= {line: _defences(raw.get(key), key) for key, line in _DEFENCES.items()}
    scores = [prose(raw.get(key)) for key in _ABILITIES]
    if any(scores):
        usual = base.scores if base else [10] * len(scores)
        lines["scores"] = " ".join(own or str(n) for own, n in zip(scores, usual, strict=True))
    return lines


def _ac(ac: Any) -> str:
    if not isinstance(ac, dict):
        return prose(ac)
    worn = ", ".join(map(prose, _items(ac.get("from")))).replace("(", "").replace(")", "")
    return f"{prose(ac.get('ac', ac.get('special')))} ({worn})"


def _hp(hp: Any) -> str:
    forms = (prose(_field(hp, key)) for key in ("average", "formula", "special"))
    return next(filter(None, forms), "")


def _speed(speed: Any) -> str:
    if isinstance(speed, int):
        return f"{speed} ft."
    modes = [(mode, prose(_field(feet, "number"))) for mode, feet in _pairs(speed)]
    told = (f"{mode} {feet} ft.".removeprefix("walk ") for mode, feet in modes if feet.isdigit())
    return ", ".join(told) or prose(speed)


def _bonuses(bonuses: Any) -> str:
    pairs = ((name, prose(bonus)) for name, bonus in _pairs(bonuses))
    return ", ".join(f"{name} {bonus}" for name, bonus in pairs if bonus) or prose(bonuses)


def _defences(value: Any, key: str) -> str:
    clauses = []
    for item in _items(value):
        if isinstance(item, dict):
            kinds = _defences(item.get(key, item.get("special")), key).replace(";", ",")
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


def _spellcasting(raw: Raw) -> Trait:
    """Worded as a book would, for the one reader of spell lists."""
    lists = [("At will", raw.get("will"))]
    for key in ("daily", "rest", "restLong"):
        lists += [(f"{uses.rstrip('e')}/day", spells) for uses, spells in _pairs(raw.get(key))]
    for level, group in _pairs(raw.get("spells")):
        label = "Cantrips" if level == "0" else f"{_ORDINALS.get(level, f'{level}th')} level"
        lists.append((label, _field(group, "spells")))
    listings = (
        f"{label}: {', '.join(prose(_field(spell, 'entry')) for spell in _items(spells))}"
        for label, spells in lists
        if spells
    )
    text = " ".join([prose(raw.get("headerEntries")), *listings]).rstrip(". ") + "."
    ability = _ABILITIES.get(prose(raw.get("ability")))
    if ability and ability not in text:
        text += f" Its spellcasting ability is {ability}."
    name = prose(raw.get("name"))
    name = name if "spellcasting" in fold(name) else f"{name} Spellcasting"
    return Trait(name, f"{text} {prose(raw.get('footerEntries'))}")
