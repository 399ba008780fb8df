"""Reads a D&D Beyond character."""

from collections.abc import Mapping
from typing import Any

from bot.importers.characters import beyond_gear
from bot.importers.characters.beyond_custom import read_customisations
from bot.importers.characters.beyond_file import SKILL_IDS, Character, Uses
from bot.importers.characters.beyond_modifiers import Modifiers, typed_over
from bot.importers.characters.found import (
    BONUSES,
    CLASS_FEATURES,
    ITEMS,
    TRAITS,
    VULNERABILITIES,
    WOUNDS,
    Found,
)
from bot.importers.characters.shapes import shaped, without_blanks
from rules.content import proficiency_for
from rules.model import DAMAGE_TYPES, SKILLS, Ability, Armor, ClassLevel, Recharge, Resource, Size
from rules.names import fold
from rules.refusals import Unreadable

_CONSTITUTION = 3
_SIZES = {2: Size.TINY, 3: Size.SMALL, 5: Size.LARGE}
_SKILL_TRAINING, _PROFICIENT, _EXPERT = 26, 3, 4
# Traits and features that are only headings, or that arrive as numbers.
_BOOKKEEPING = {
    *("Ability Score Increase", "Ability Score Increases", "Ability Score Improvement"),
    *("Age", "Alignment", "Creature Type", "Equipment", "Feat", "Hit Points", "Languages"),
    *("Proficiencies", "Size", "Skills", "Skill Versatility", "Speed", "Spellcasting"),
}


def recognises(raw: Mapping[str, Any]) -> bool:
    return len(_unwrapped(raw).keys() & {"classes", "stats", "baseHitPoints", "modifiers"}) > 1


def read(raw: Mapping[str, Any]) -> Found:
    file = shaped(Character, without_blanks(_unwrapped(raw)), "a D&D Beyond character")
    if len({stat.id for stat in file.stats if stat.value}) < len(Ability):
        raise Unreadable("The character lacks ability scores. Set all six, and export it again.")
    modifiers = Modifiers(file)
    classes = sorted(file.classes, key=lambda held: not held.is_starting_class)
    found = Found(
        name=file.name,
        classes=[ClassLevel(c.name, c.level, c.subclass_definition.name) for c in classes],
        scores=modifiers.scores,
        hp=file.override_hit_points or _hit_points(file, modifiers),
        size=_SIZES.get(file.race.size_id, Size.MEDIUM),
        xp=file.current_xp,
        save_bonus=modifiers.bonus("saving-throws") - _class_save_bonus(modifiers),
        spell_attack_bonus=modifiers.bonus("spell-attacks", *_by_class(file, "spell-attacks")),
        spell_dc_bonus=modifiers.bonus("spell-save-dc", *_by_class(file, "spell-save-dc")),
        resistances=[kind for kind in DAMAGE_TYPES if kind in modifiers.subjects("resistance")],
        immunities=[kind for kind in DAMAGE_TYPES if kind in modifiers.subjects("immunity")],
        weapons=list(beyond_gear.read_weapons(file, modifiers)),
    )
    beyond_gear.read_armour(file, modifiers, found)
    found.speed = _speed(file, modifiers, found)
    _read_training(file, modifiers, found)
    _read_spells(file, modifiers, found)
    _read_features(file, modifiers, found)
    _note_the_rest(file, modifiers, found)
    read_customisations(file, found)
    return found


def _unwrapped(raw: Mapping[str, Any]) -> Mapping[str, Any]:
    inner = raw.get("data") or raw.get("character")
    return inner if isinstance(inner, Mapping) else raw


def _by_class(file: Character, subject: str) -> set[str]:
    return {f"{held.name.lower()}-{subject}" for held in file.classes}


def _class_save_bonus(modifiers: Modifiers) -> int:
    """A paladin's aura, which the rules add by themselves."""
    return sum(
        modifiers.worth(m)
        for m in modifiers.of("bonus", "saving-throws")
        if m.stat_id and modifiers.granting_class(m) and not m.restriction.strip()
    )


def _hit_points(file: Character, modifiers: Modifiers) -> int:
    total = file.base_hit_points + file.bonus_hit_points
    total += modifiers.ability_modifier(_CONSTITUTION) * modifiers.level
    for each_level in modifiers.of("bonus", "hit-points-per-level"):
        held = modifiers.granting_class(each_level)
        total += each_level.value * (held.level if held else modifiers.level)
    return total


def _speed(file: Character, modifiers: Modifiers, found: Found) -> int:
    innate = [m.value for m in modifiers.of("set", "innate-speed-walking")]
    speed = max([file.race.weight_speeds.normal.walk, *innate])
    heavy = found.armour is not None and found.armour.kind is Armor.HEAVY
    for bonus in (*modifiers.of("bonus", "speed"), *modifiers.of("bonus", "speed-walking")):
        lost_in_heavy_armour = "heavy" in bonus.restriction.lower()
        if not bonus.restriction.strip() or (lost_in_heavy_armour and not heavy):
            speed += bonus.value
    if found.armour is None and not found.shield:
        speed += sum(m.value for m in modifiers.of("bonus", "unarmored-movement"))
    return speed


def _read_training(file: Character, modifiers: Modifiers, found: Found) -> None:
    trained = set(map(fold, modifiers.subjects("proficiency")))
    expert = set(map(fold, modifiers.subjects("expertise")))
    found.saves = [
        ability
        for ability in Ability
        if not trained.isdisjoint({fold(f"{ability} saving throws"), "savingthrows"})
    ]
    for skill_id, skill in SKILL_IDS.items():
        earned = _EXPERT if fold(skill) in expert else _PROFICIENT * (fold(skill) in trained)
        training = typed_over(file, _SKILL_TRAINING, str(skill_id)) or earned
        if training >= _PROFICIENT:
            found.skills.append(skill)
        if training == _EXPERT:
            found.expertise.append(skill)


def _read_spells(file: Character, modifiers: Modifiers, found: Found) -> None:
    found.spells = [spell.name for book in file.class_spells for spell in book.spells]
    learnt = set(found.spells)
    for source, spells in file.spells.items():
        for spell in spells:
            if source == "item":
                found.left_out["Spells cast from items"].append(spell.name)
            elif spell.name not in learnt:
                found.spells.append(spell.name)
                found.counters += _counter(spell.name, spell.limited_use, modifiers)


def _read_features(file: Character, modifiers: Modifiers, found: Found) -> None:
    choices = [*file.options.get("class", ()), *file.options.get("feat", ())]
    found.feats = [entry.name for entry in (*file.feats, *choices)]
    for source, actions in file.actions.items():
        for action in actions:
            if source != "item" and action.name:
                found.counters += _counter(action.name, action.limited_use, modifiers)


def _counter(name: str, uses: Uses | None, modifiers: Modifiers) -> list[Resource]:
    if uses is None:
        return []
    most = uses.max_uses
    if uses.stat_modifier_uses_id:
        most = max(1, most + modifiers.ability_modifier(uses.stat_modifier_uses_id))
    if uses.use_proficiency_bonus:
        most += proficiency_for(modifiers.level)
    recharge = Recharge.SHORT_REST if uses.reset_type == 1 else Recharge.LONG_REST
    return [Resource(name, most, recharge)] if most > 0 else []


def _note_the_rest(file: Character, modifiers: Modifiers, found: Found) -> None:
    left_out = found.left_out
    left_out[TRAITS] += [t.name for t in file.race.racial_traits if t.name not in _BOOKKEEPING]
    left_out[CLASS_FEATURES] += [
        feature.name
        for held in file.classes
        for feature in held.class_features
        if feature.level <= held.level and feature.name not in _BOOKKEEPING
    ]
    left_out[ITEMS] += [item.definition.name for item in file.inventory if item.definition.magic]
    attacks = {weapon.name for weapon in found.weapons}
    left_out["Custom actions"] += [a.name for a in file.custom_actions if a.name not in attacks]
    uncounted = {
        *map(fold, SKILLS),
        *(fold(f"{ability} saving throws") for ability in Ability),
        *("initiative", "abilitychecks", "dualwieldarmorclass"),
    }
    for bonus in modifiers.all:
        conditional = bonus.restriction.strip() and bonus.sub_type in (
            "armor-class",
            "saving-throws",
        )
        worth = modifiers.worth(bonus)
        if (
            bonus.type == "bonus"
            and worth > 0
            and (conditional or fold(bonus.sub_type) in uncounted)
        ):
            left_out[BONUSES].append(f"{worth:+} to {bonus.sub_type.replace('-', ' ')}")
        elif bonus.type == "vulnerability":
            left_out[VULNERABILITIES].append(bonus.sub_type)
        elif bonus.type == "immunity" and bonus.sub_type not in DAMAGE_TYPES:
            left_out["Other immunities"].append(bonus.sub_type.replace("-", " "))
    if file.removed_hit_points > 0:
        left_out[WOUNDS].append(f"{file.removed_hit_points} HP")
