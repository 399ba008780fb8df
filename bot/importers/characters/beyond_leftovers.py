"""Naming the fields and modifiers of a D&D Beyond character that did not reach the sheet."""

import re
from collections.abc import Mapping
from typing import Any

from bot.importers.characters import found as headings
from bot.importers.characters.beyond_file import CONDITION_IDS, Character, Modifier
from bot.importers.characters.beyond_gear import is_weapons_own
from bot.importers.characters.beyond_modifiers import Held, Modifiers
from bot.importers.characters.found import Found
from bot.importers.characters.shapes import unread
from rules.characters import Build
from rules.characters.progression import attacks_of
from rules.model import SKILLS, ClassLevel

# What changes no number of ours: story, gear, looks, the account, and what a rest gives back.
_HARMLESS_FIELDS = re.compile(
    r"id|userId|username|socialName|isAssignedToPlayer|canEdit|readonlyUrl|providedFrom|status\w*"
    r"|\w*([aA]vatar|[bB]ackdrop|[tT]heme|[cC]onfiguration|[cC]ampaign)\w*|decorations|date\w+"
    r"|gender|faith|age|hair|eyes|skin|height|weight|alignmentId|lifestyle\w*|background|notes"
    r"|traits|preferences|choices|activeSource\w+|\w+Definition(Type)?Id"
    r"|deathSaves|spellSlots|pactMagic|adjustmentXp|optionalOrigins|characterData"
)
_HARMLESS_MODIFIERS = re.compile(
    r"(language|carrying-capacity) .*|.* (subclass|choose-.*|.*-score-maximum)"
)
_TRAINING = ("proficiency", "expertise")
_ROLLS = re.compile(
    "|".join(["initiative|check|saving|attack|skill", *SKILLS]).replace(" ", "-"), re.IGNORECASE
)
# Names, notes, prices, weights, display, and training that is not in rolls.
_HARMLESS_CUSTOMISATIONS = {8, 9, 16, 19, 22, 32, 33, 34, 35}
_CUSTOMISATIONS = {
    5: "passive Perception",
    6: "passive Investigation",
    7: "passive Insight",
    10: "damage bonus",
    12: "attack bonus",
    13: "attack total",
    14: "DC bonus",
    15: "DC",
    18: "dual wielding",
}
_FIELDS = {"creatures": "companions and shapes", "customSenses": "senses added by hand"}


def note_leftovers(
    raw: Mapping[str, Any], file: Character, modifiers: Modifiers, found: Found
) -> None:
    _note_modifiers(modifiers, found)
    _note_actions(file, found)
    _note_state(file, found)
    for entry in modifiers.unused_customisations():
        if entry.value and entry.type_id not in _HARMLESS_CUSTOMISATIONS:
            what = _CUSTOMISATIONS.get(entry.type_id, f"customisation {entry.type_id}")
            found.note(headings.FIELDS, what if entry.value is True else f"{what} of {entry.value}")
    skills = (each.name for each in file.custom_proficiencies if each.type == 1)
    found.note(headings.BONUSES, *(f"the custom skill {name}" for name in skills))
    for key in (path.partition(".")[0] for path in unread(Character, raw)):
        if not _HARMLESS_FIELDS.fullmatch(key):
            found.note(headings.FIELDS, _FIELDS.get(key, key))


def _note_modifiers(modifiers: Modifiers, found: Found) -> None:
    classes = tuple(ClassLevel(held.name.lower(), held.level) for held in found.classes)
    attacks = attacks_of(Build("", classes), found.base)
    effects = []
    for held in modifiers.all:
        granted = held.modifier
        if held.used or _is_harmless(held, attacks):
            continue
        words = _in_words(granted, modifiers)
        if granted.type == "vulnerability":
            found.note(headings.VULNERABILITIES, granted.sub_type)
        elif granted.type == "immunity":
            found.note(headings.IMMUNITIES, words.removeprefix("immunity to "))
        elif held.source:
            effects.append((held.source, words))
        else:
            found.note(headings.BONUSES, words)
    found.note_effects(effects)


def _is_harmless(held: Held, attacks: int) -> bool:
    granted = held.modifier
    on_weapon = held.from_item and held.from_item.definition.filter_type == "Weapon"
    if on_weapon and is_weapons_own(granted):
        return True
    if (granted.type, granted.sub_type) == ("set", "extra-attacks"):
        return granted.value < attacks
    if granted.type in _TRAINING and not _ROLLS.search(granted.sub_type):
        return True  # in tools or armour, or in weapons, which have been read
    return bool(_HARMLESS_MODIFIERS.fullmatch(f"{granted.type} {granted.sub_type}"))


def _in_words(granted: Modifier, modifiers: Modifiers) -> str:
    """Such as `+2 to stealth`, or `advantage on saves at times`."""
    kind, subject = (text.replace("-", " ") for text in (granted.type, granted.sub_type))
    worth = modifiers.worth(granted)
    amount = granted.dice.dice_string or (f"{worth:+}" if worth else "")
    if kind in ("bonus", "damage") and amount:
        words = f"{amount} to {subject}" if kind == "bonus" else f"{amount} damage: {subject}"
    elif kind in ("set", "set base", "sense"):
        words = f"{subject} {worth or ''}".strip()
    else:
        links = {"advantage": " on", "disadvantage": " on", "resistance": " to", "immunity": " to"}
        words = f"{kind}{links.get(kind, ':')} {subject}"
    return words.replace("saving throws", "saves") + " at times" * bool(granted.restriction.strip())


def _note_actions(file: Character, found: Found) -> None:
    attacks = {weapon.name for weapon in found.weapons}
    found.note("Custom actions", *(a.name for a in file.custom_actions if a.name not in attacks))
    for action in (action for actions in file.actions.values() for action in actions):
        if (
            action.attack_type_range
            and action.dice.dice_string
            and not (action.text or action.name in attacks)
        ):
            found.note(headings.ATTACKS, action.name)


def _note_state(file: Character, found: Found) -> None:
    for condition in file.conditions:
        name = CONDITION_IDS.get(condition.id, "a condition")
        found.note(headings.PASSING, f"{name} {condition.level or ''}".strip())
    if file.temporary_hit_points:
        found.note(headings.PASSING, f"{file.temporary_hit_points} temporary HP")
    if file.removed_hit_points > 0:
        found.note(headings.WOUNDS, f"{file.removed_hit_points} HP")
