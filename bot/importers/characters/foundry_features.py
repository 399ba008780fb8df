"""A Foundry actor's feats, features, spells and counters."""

import re

from bot.importers.characters.found import CLASS_FEATURES, ITEM_SPELLS, ITEMS, TRAITS, Found
from bot.importers.characters.foundry_file import ABILITIES, Actor, Item, Limited
from bot.importers.characters.foundry_workings import Workings
from bot.importers.characters.matching import is_option, unbracketed
from rules.characters import SpellGrant
from rules.model import Recharge, Resource
from rules.names import fold

# As in "Fighting Style: Defense".
_CHOICE = re.compile(
    r"(?:fighting style|(?:eldritch )?invocations?|metamagic|maneuvers?|hunter.s prey)\s*:", re.I
)
_CHOICE_KINDS = (
    *("fightingStyle", "eldritchInvocation", "metamagic", "maneuver", "arcaneShot", "pact"),
    "huntersPrey",
)
_RECHARGES = {
    Recharge.ROUND: {"turn", "turnStart", "turnEnd", "round"},
    Recharge.SHORT_REST: {"sr"},
    Recharge.LONG_REST: {"lr", "day", "dawn", "dusk"},
}
_CASTER = re.compile(r"Item\.([^.]+)\.Activity\.([^.]+)")


def read_features(actor: Actor, found: Found) -> None:
    for item in actor.items:
        data = item.system
        if item.is_gear and ("mgc" in data.properties or fold(data.rarity) not in ("", "common")):
            found.note(ITEMS, item.name)
        elif item.type != "feat":
            continue
        elif data.category == "race":
            found.note(TRAITS, item.name)
        elif option := next(filter(is_option, _names(item)), ""):
            found.feats.append(option)
        elif _CHOICE.match(item.name) or data.subtype in _CHOICE_KINDS:
            found.feats.append(_names(item)[0])
        elif data.category in ("feat", ""):  # old files do not tell feats from features
            found.feats.append(item.name)
        else:
            found.note(CLASS_FEATURES, item.name)


def _names(item: Item) -> tuple[str, str]:
    return unbracketed(_CHOICE.sub("", item.name).strip()), item.identifier


def read_spells(actor: Actor, workings: Workings, found: Found) -> None:
    items = {item.id: item for item in actor.items}
    teachers = {item.identifier: item.system.casts_with for item in actor.items_of("class")}
    for spell in actor.items_of("spell"):
        data = spell.system
        teacher = teachers.get(data.source_class.removeprefix("class:"), "")
        ability = ABILITIES.get(data.ability or teacher)
        limit: Limited = data
        slotless = data.method in ("atwill", "innate")
        if spell.cast_by:
            cast_by = _CASTER.search(spell.cast_by)
            owner = items.get(cast_by[1]) if cast_by else None
            if cast_by is None or owner is None or owner.is_gear:
                found.note(ITEM_SPELLS, spell.name)
                continue
            use = next((each for each in owner.system.activities if each.id == cast_by[2]), None)
            limit, slotless = use if use and use.most_uses else owner.system, True
            if use and use.costs and not limit.most_uses:
                found.note("Spells paid for from another feature", spell.name)
                continue
        if data.method == "ritual":
            found.note("Spells cast only as rituals", spell.name)
            continue
        counter = _counter(spell.name, limit, workings)
        if counter and not slotless and not _counts_castings(spell, counter[0]):
            found.doubt(f"the uses on {spell.name} are not taken to be free castings")
            counter = []
        found.counters += counter
        at_will = slotless and not limit.most_uses
        ways = [True] if counter or (at_will and data.level) else []
        ways += [False] if not slotless or (at_will and not data.level) else []
        found.spells += [SpellGrant(spell.name, ability, free) for free in ways]
        if not ways:
            found.note("Spells with no uses", spell.name)


def _counts_castings(spell: Item, counter: Resource) -> bool:
    """The uses of a spell that takes a slot may count what it makes, such as berries."""
    activities = spell.system.activities
    forwarded = any(each.type == "forward" for each in activities)  # Foundry's own free casting
    spent_on_casting = not activities or sum(bool(each.costs) for each in activities) == 1
    return counter.recharge is not Recharge.NEVER and (forwarded or spent_on_casting)


def read_counters(actor: Actor, workings: Workings, found: Found) -> None:
    for item in actor.items_of("feat"):
        found.counters += _counter(item.name, item.system, workings)
    for key in ("resources.primary", "resources.secondary", "resources.tertiary"):
        name, most = workings.word(f"{key}.label"), workings.total(f"{key}.max")
        recharge = Recharge.SHORT_REST if workings.word(f"{key}.sr") else Recharge.LONG_REST
        found.counters += [Resource(name, most, recharge)] if name and most > 0 else []


def _counter(name: str, limit: Limited, workings: Workings) -> list[Resource]:
    periods = {limit.uses_per}
    if not isinstance(limit.recovery, str):
        periods |= {recovery.period for recovery in limit.recovery}
    recharge = next((r for r, named in _RECHARGES.items() if named & periods), Recharge.NEVER)
    most = workings.number(limit.most_uses, name)
    return [Resource(name, most, recharge)] if most > 0 else []
