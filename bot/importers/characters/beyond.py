"""Reads a D&D Beyond character."""

import re
from collections.abc import Mapping
from typing import Any

from bot.importers.characters import beyond_gear
from bot.importers.characters.beyond_custom import read_customisations
from bot.importers.characters.beyond_features import natural_weapons, read_features, species_of
from bot.importers.characters.beyond_file import SKILL_IDS, Character, Spell
from bot.importers.characters.beyond_items import read_items
from bot.importers.characters.beyond_leftovers import note_leftovers
from bot.importers.characters.beyond_modifiers import ABILITIES, Modifiers
from bot.importers.characters.beyond_spells import spell_entry
from bot.importers.characters.found import BONUSES, Found, FoundEntry
from bot.importers.characters.shapes import shaped, without_blanks
from rules.characters import SpellGrant
from rules.characters.reading import check_level
from rules.model import DAMAGE_TYPES, Ability, Armor, ClassLevel, Size
from rules.packs import Ruleset
from rules.refusals import Unreadable

_CONSTITUTION = 3
_SIZES = {2: Size.TINY, 3: Size.SMALL, 5: Size.LARGE, 6: Size.HUGE, 7: Size.GARGANTUAN}
_SKILL_TRAINING, _HALF, _PROFICIENT, _EXPERT = 26, 2, 3, 4
_BY_HAND = "Other Bonuses"
_TOOL = re.compile(r"(?!choose)[a-z-]{1,40}-(tools|kit|supplies|utensils|set)")
_MARKS = {"classes", "stats", "modifiers"}


def recognises(raw: Mapping[str, Any]) -> bool:
    marks = raw.keys() & _MARKS
    return marks == _MARKS or ("baseHitPoints" in raw and bool(marks))


def read(raw: Mapping[str, Any], ruleset: Ruleset) -> Found:
    file = shaped(Character, without_blanks(raw), "a D&D Beyond character")
    if len({stat.id for stat in file.stats if stat.value}) < len(Ability):
        raise Unreadable("The character lacks ability scores. Set all six, and export it again.")
    check_level(sum(held.level for held in file.classes))
    classes = sorted(file.classes, key=lambda held: not held.is_starting_class)
    found = Found(
        name=file.name,
        classes=[ClassLevel(c.name, c.level, c.subclass_definition.name) for c in classes],
        scores={},
        xp=file.current_xp,
        species=species_of(file, ruleset),
        base=ruleset.base,
        revised=any(f.name == f"Core {c.name} Traits" for c in classes for f in c.class_features),
    )
    modifiers = Modifiers(file, found)
    found.scores = modifiers.scores
    hit_points = _hit_points(file, modifiers)
    found.hp = file.override_hit_points or hit_points
    found.save_bonus = modifiers.bonus("saving-throws")
    found.resistances = [kind for kind in DAMAGE_TYPES if modifiers.take("resistance", kind)]
    found.immunities = [kind for kind in DAMAGE_TYPES if modifiers.take("immunity", kind)]
    found.weapons = [*beyond_gear.read_weapons(file, modifiers, found), *natural_weapons(file)]
    _read_race(file, modifiers, found)
    beyond_gear.read_armour(file, modifiers, found)
    found.speed = max(0, found.speed + _speed_bonus(modifiers, found))
    _read_training(modifiers, found)
    _read_spells(file, modifiers, found)
    _read_spell_bonuses(file, modifiers, found)
    for source, actions in file.actions.items():
        for action in actions:
            if source != "item" and action.name:
                found.counters += modifiers.counter(action.name, action.limited_use)
    read_customisations(file, modifiers, found)
    read_features(file, modifiers, found)
    read_items(file, modifiers, found)
    if modifiers.by_hand:
        found.entries.append(FoundEntry("feature", _BY_HAND, modifiers=tuple(modifiers.by_hand)))
    note_leftovers(raw, file, modifiers, found)
    return found


def _hit_points(file: Character, modifiers: Modifiers) -> int:
    total = file.base_hit_points + file.bonus_hit_points
    total += modifiers.ability_modifier(_CONSTITUTION) * modifiers.level
    for each in modifiers.take("bonus", "hit-points-per-level"):
        levels = each.from_class.level if each.from_class else modifiers.level
        total += modifiers.worth(each.modifier) * levels
    return total


def _read_race(file: Character, modifiers: Modifiers, found: Found) -> None:
    speeds = file.race.weight_speeds.normal
    found.speed = max([speeds.walk, *modifiers.worths("set", "innate-speed-walking")])
    found.speeds = {way: feet for way, feet in speeds if feet and way != "walk"}
    for way, word in (("fly", "flying"), ("swim", "swimming"), ("climb", "climbing")):
        for feet in modifiers.worths("set", f"innate-speed-{word}"):
            found.speeds[way] = max(found.speeds.get(way, 0), feet or found.speed)
    born_with = (h for h in modifiers.take("set-base", "darkvision") if not h.from_item)
    found.darkvision = max((held.modifier.value for held in born_with), default=0)
    chosen = (size for size in Size if modifiers.take("size", size.name.lower()))
    found.size = next(chosen, _SIZES.get(file.race.size_id, Size.MEDIUM))


def _speed_bonus(modifiers: Modifiers, found: Found) -> int:
    bonus = modifiers.bonus("speed", "speed-walking")
    heavy = found.armour is not None and found.armour.kind is Armor.HEAVY
    for held in modifiers.all:
        granted = held.modifier
        if granted.sub_type == "speed" and not held.used and "heavy" in granted.restriction.lower():
            held.used = True
            bonus += 0 if heavy else granted.value
    unarmoured = modifiers.bonus("unarmored-movement", restricted=True)
    return bonus + (0 if found.armour or found.shield else unarmoured)


def _read_training(modifiers: Modifiers, found: Found) -> None:
    found.saves = [
        ability
        for ability in Ability
        if modifiers.take("proficiency", f"{ability.lower()}-saving-throws", "saving-throws")
    ]
    for skill_id, skill in SKILL_IDS.items():
        subject = skill.lower().replace(" ", "-")
        earned = max(
            _PROFICIENT * bool(modifiers.take("proficiency", subject)),
            _EXPERT * bool(modifiers.take("expertise", subject)),
        )
        training = modifiers.typed(_SKILL_TRAINING, str(skill_id)) or earned
        if training >= _PROFICIENT:
            found.skills.append(skill)
        if training == _EXPERT:
            found.expertise.append(skill)
        if training == _HALF:
            half = {"plus": "proficiency", "times": 0.5}
            modifiers.by_hand.append({"on": f"check.{skill.lower()}", "add": half})
    for held in modifiers.all:
        subject = held.modifier.sub_type
        if held.modifier.type == "weapon-mastery":  # such as `sap-longsword`
            found.masteries.append(subject.partition("-")[2])
            held.used = True
        if held.modifier.type in ("proficiency", "expertise") and _TOOL.fullmatch(subject):
            tool = re.sub(r"s(?= (tools|supplies|utensils))", "'s", subject.replace("-", " "))
            found.tools.append(tool.replace("thieve's", "thieves'"))
            found.expertise += found.tools[-1:] * (held.modifier.type == "expertise")


def _read_spells(file: Character, modifiers: Modifiers, found: Found) -> None:
    teachers = {held.key: held.casts_with for held in file.classes if held.key}
    for book in file.class_spells:
        ability = ABILITIES.get(teachers.get(book.character_class_id or 0) or 0)
        found.spells += [SpellGrant(spell.name, ability) for spell in book.spells]
        found.entries += map(spell_entry, book.spells)
    for source, spells in file.spells.items():
        for spell in spells:
            if source == "item":
                continue
            if spell.cast_only_as_ritual:
                found.note("Spells cast only as rituals", spell.name)
            elif source != "class" or modifiers.is_reached(spell):
                _read_granted_spell(spell, modifiers, found)


def _read_granted_spell(spell: Spell, modifiers: Modifiers, found: Found) -> None:
    """A spell that is both free and paid for is in the file twice."""
    counter = modifiers.counter(spell.name, spell.limited_use)
    at_will = spell.uses_spell_slot is False and spell.level > 0
    free = at_will or (bool(counter) and not spell.uses_spell_slot)
    ability = ABILITIES.get(spell.spell_casting_ability_id or 0)
    found.spells.append(SpellGrant(spell.name, ability, free, spell.cast_at_level * free))
    found.entries.append(spell_entry(spell))
    if free:
        found.counters += counter
    elif counter:
        found.doubt(f"{spell.name} is paid for, without its limit of {counter[0].most}")
    if spell.override_save_dc:
        found.note(BONUSES, f"DC {spell.override_save_dc} for {spell.name}")


def _read_spell_bonuses(file: Character, modifiers: Modifiers, found: Found) -> None:
    """A sheet has one bonus for all its spells, so a class's is taken only if it casts alone."""
    casters = [held for held in file.classes if held.casts_with] or file.classes
    bonuses = []
    for subject in ("spell-attacks", "spell-save-dc"):
        name = casters[0].name.lower()
        own = modifiers.bonus(f"{name}-{subject}") if len(casters) == 1 else 0
        if own and any(file.spells.get(source) for source in ("race", "feat")):
            words = subject.replace("-", " ")
            found.doubt(f"the {name}'s {own:+} to {words} is on its other spells too")
        bonuses.append(modifiers.bonus(subject) + own)
    found.spell_attack_bonus, found.spell_dc_bonus = bonuses
