"""Matching what was found in a file against our content, and noting whatever has no place."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from bot.importers.characters.attacks import armed
from bot.importers.characters.found import CLASS_FEATURES, Found
from rules import content
from rules.characters import Build, checked, sheet_of
from rules.characters.checking import MAX_COUNT, MAX_ENTRIES
from rules.content.scores import checked_scores
from rules.model import Ability, Armor, HouseRules, Resource, Sheet
from rules.names import MAX_NAME, fold
from rules.views import counters_of

_TYPICAL_ARMOUR = {Armor.LIGHT: "Leather", Armor.MEDIUM: "Breastplate", Armor.HEAVY: "Chain Mail"}
# The SRD drops the wizard's name from a spell, and for these changes more than that.
_SRD_NAMES = {
    "bigbyshand": "Arcane Hand",
    "mordenkainenssword": "Arcane Sword",
    "nystulsmagicaura": "Arcanist's Magic Aura",
}
_WIZARDS_NAME = re.compile(r"^\w+['’]s ")
_BRACKETS = re.compile(r"\s*\([^()]*\)$")


def build_of(found: Found) -> Build:
    build = Build(
        name=found.name[:MAX_NAME],
        classes=tuple(found.classes),
        scores=checked_scores([found.scores[ability] for ability in Ability]),
        hp=found.hp,
        ac=found.ac,
        speed=found.speed,
        size=found.size,
        armor=_armour(found),
        shield=found.shield,
        weapons=(),
        feats=_feats(found),
        saves=tuple(found.saves),
        skills=tuple(found.skills),
        expertise=tuple(found.expertise),
        spells=_spells(found),
        usual_spells=False,
        resistances=tuple(found.resistances),
        immunities=tuple(found.immunities),
        save_bonus=found.save_bonus,
        spell_attack_bonus=found.spell_attack_bonus,
        spell_dc_bonus=found.spell_dc_bonus,
    )
    build = armed(checked(build), found)
    # What the rules would work out anyway is no override, and so follows later changes.
    usual = sheet_of(replace(build, ac=None, speed=None), HouseRules())
    build = replace(
        build,
        ac=None if build.ac == usual.ac else build.ac,
        speed=None if build.speed == usual.speed else build.speed,
        counters=_counters(found, usual),
    )
    build = checked(build)
    _strike_what_arrived(found, sheet_of(build, HouseRules()))
    return build


def _armour(found: Found) -> str:
    if found.armour is None:
        return ""
    fitting = (
        name
        for name, suit in content.armours().items()
        if suit.kind is found.armour.kind and fold(name) in fold(found.armour.name)
    )
    return max(fitting, key=len, default=_TYPICAL_ARMOUR[found.armour.kind])


def _feats(found: Found) -> tuple[str, ...]:
    names = list(dict.fromkeys(name[:MAX_NAME] for name in found.feats if name.strip()))
    found.left_out["Feats"] += names[MAX_ENTRIES:]
    return tuple(names[:MAX_ENTRIES])


def _spells(found: Found) -> tuple[str, ...]:
    spells = {name: _srd_spell(name) for name in found.spells}
    found.left_out["Spells outside the SRD"] += [name for name in spells if not spells[name]]
    return tuple(filter(None, spells.values()))


@cache
def _srd_spells() -> dict[str, str]:
    return {fold(spell): spell for spell in content.spell_names()} | _SRD_NAMES


def _srd_spell(name: str) -> str:
    known, bare = _srd_spells(), _BRACKETS.sub("", name)
    return known.get(fold(bare)) or known.get(fold(_WIZARDS_NAME.sub("", bare)), "")


def _counters(found: Found, sheet: Sheet) -> tuple[Resource, ...]:
    """Those that the rules do not keep already. A spell's counter takes the spell's SRD name."""
    kept, spells = _names_on(sheet), set(found.spells)
    counters: dict[str, Resource] = {}
    for counter in found.counters:
        name = counter.name[:MAX_NAME].strip()
        if counter.name in spells:
            name = _srd_spell(counter.name)
        elif not kept.isdisjoint(
            map(fold, (name, name.partition(":")[0], name.removesuffix(" Points")))
        ):
            continue
        if name and len(counters) < MAX_ENTRIES:
            counters[fold(name)] = replace(counter, name=name, most=min(counter.most, MAX_COUNT))
    return tuple(counters.values())


def _names_on(sheet: Sheet) -> set[str]:
    named: Iterable[str] = (
        *(resource.name for resource in counters_of(sheet, HouseRules())),
        *(action.name for action in sheet.actions),
    )
    return set(map(fold, named))


def _strike_what_arrived(found: Found, sheet: Sheet) -> None:
    arrived = _names_on(sheet) | set(map(fold, sheet.features))
    for held in sheet.classes:
        if held.name in content.class_names():
            levels = content.class_record(held.name).levels[: held.level]
            arrived |= {fold(_BRACKETS.sub("", f.name)) for level in levels for f in level.features}
    found.left_out[CLASS_FEATURES] = [
        name
        for name in found.left_out[CLASS_FEATURES]
        if fold(_BRACKETS.sub("", name)) not in arrived
    ]
