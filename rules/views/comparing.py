"""What differs between one character's sheets under two rulesets, in words."""

from collections.abc import Callable, Iterator, Mapping

from rules.model import Ability, Action, HouseRules, Sheet
from rules.packs import Entry
from rules.views.counters import counters_of

_Facts = Mapping[str, object]


def differences(old: Sheet, old_rules: HouseRules, new: Sheet, new_rules: HouseRules) -> list[str]:
    """Its numbers, and then what it gains, what it loses and what works in another way."""
    numbers: list[str] = []
    gained: list[str] = []
    lost: list[str] = []
    revised: list[str] = []
    readers: tuple[Callable[[Sheet, HouseRules], _Facts], ...] = (_numbers, _entries)
    for read in readers:
        was, now = read(old, old_rules), read(new, new_rules)
        gained += (_named(name, now[name]) for name in now if name not in was)
        lost += (_named(name, was[name]) for name in was if name not in now)
        changed = [name for name in now if was.get(name, now[name]) != now[name]]
        if read is _numbers:
            numbers += (f"{name} {was[name]} → {now[name]}" for name in changed)
        else:
            revised += changed
    for names in (gained, lost):  # a feature's uses come and go with it
        names[:] = [n for n in names if not any(n.startswith(f"uses of {e} ") for e in names)]
    lists = {"Numbers": numbers, "Gains": gained, "Loses": lost, "Works differently": revised}
    return [f"{title}: {', '.join(each)}." for title, each in lists.items() if each]


def _named(name: str, value: object) -> str:
    return f"{name} {value}" if isinstance(value, str | int) else name


def _numbers(sheet: Sheet, rules: HouseRules) -> _Facts:
    entries = _entries(sheet, rules)
    found: dict[str, object] = {ability.value: sheet.score(ability) for ability in Ability}
    found |= {"HP": sheet.max_hp, "AC": sheet.ac, "speed": sheet.speed, "attacks": sheet.attacks}
    found |= {"darkvision": sheet.senses.darkvision} if sheet.senses.darkvision else {}
    found |= {f"{ability} saves": f"{more:+}" for ability, more in sheet.saves.items()}
    found |= {skill: f"{more:+}" for skill, more in sheet.skills.items()}
    found |= {f"resistance to {each.type}": None for each in sheet.resistances}
    found |= {each.name: _attack(each) for each in sheet.actions if each.attack_bonus is not None}
    for counter in counters_of(sheet, rules):
        found[f"uses of {counter.name}" if counter.name in entries else counter.name] = counter.most
    return found


def _attack(action: Action) -> str:
    damage = " + ".join(each.dice for payload in action.payloads for each in payload.damage)
    return f"({action.attack_bonus:+}, {damage or 'no damage'})"


def _entries(sheet: Sheet, rules: HouseRules) -> _Facts:
    unplayed = {"title", "aliases", "text", "classes", "gained", "usual", "replaces"}
    return {
        entry.name: {name: value for name, value in entry if name not in unplayed}
        for entry in _held(sheet, rules)
        if not entry.secret and not getattr(entry, "internal", False)
    }


def _held(sheet: Sheet, rules: HouseRules) -> Iterator[Entry]:
    ruleset = rules.ruleset.with_own(sheet.own)
    yield from filter(None, map(ruleset.passives.get, sheet.features))
    for magic in sheet.spellcasting:
        yield from filter(None, map(ruleset.find_spell, magic.spells))
