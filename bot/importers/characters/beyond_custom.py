"""What a player added to a D&D Beyond sheet by hand: carried over if it can be, or else listed."""

from bot.importers.characters.beyond_file import CONDITION_IDS, SKILL_IDS, Character, Defence
from bot.importers.characters.beyond_modifiers import ABILITIES, Modifiers
from bot.importers.characters.found import BONUSES, IMMUNITIES, SPEEDS, VULNERABILITIES, Found

_DAMAGE = (
    *("bludgeoning", "piercing", "slashing", "lightning", "thunder", "poison"),
    *("cold", "radiant", "fire", "necrotic", "acid", "psychic"),
)
_RESISTANCES = dict(enumerate(_DAMAGE, 1)) | {47: "force"}
_IMMUNITIES = dict(enumerate(_DAMAGE, 17)) | {48: "force"}
_VULNERABILITIES = dict(enumerate(_DAMAGE, 33)) | {49: "force"}
_AGAINST_DAMAGE = 2  # the other type of defence is against a condition
_WALKING = 1
_OTHER_SPEEDS = {2: "burrow", 3: "climb", 4: "fly", 5: "swim"}
# What a customisation's typeId means: a total, and then two kinds of bonus.
_SKILL_NUMBERS, _SAVE_NUMBERS = (23, 24, 25), (38, 39, 40)
_SKILL_ABILITY, _SAVE_TRAINING, _PROFICIENT = 27, 41, 3
_ODD_TRAINING = {2: "half proficiency", 4: "expertise"}


def read_customisations(file: Character, modifiers: Modifiers, found: Found) -> None:
    _read_defences(file.custom_defense_adjustments, found)
    for speed in file.custom_speeds:
        if speed.distance and speed.movement_id == _WALKING:
            found.speed = speed.distance
        elif speed.distance and speed.movement_id in _OTHER_SPEEDS:
            found.speeds[_OTHER_SPEEDS[speed.movement_id]] = speed.distance
        elif speed.distance:
            found.left_out[SPEEDS].append(f"other {speed.distance} ft")
    for skill_id, skill in SKILL_IDS.items():
        _read_numbers(modifiers, found, _SKILL_NUMBERS, skill_id, skill, f"check.{skill.lower()}")
        if ability := ABILITIES.get(modifiers.typed(_SKILL_ABILITY, str(skill_id)) or 0):
            found.left_out[BONUSES].append(f"{skill} with {ability}")
    for stat_id, ability in ABILITIES.items():
        _read_numbers(
            modifiers,
            found,
            _SAVE_NUMBERS,
            stat_id,
            f"{ability} saves",
            f"save.{ability.name.lower()}",
        )
        if training := modifiers.typed(_SAVE_TRAINING, str(stat_id)):
            found.saves = [other for other in found.saves if other is not ability]
            found.saves += [ability] if training >= _PROFICIENT else []
            if training in _ODD_TRAINING:
                found.note(BONUSES, f"{_ODD_TRAINING[training]} in {ability} saves")


def _read_defences(defences: list[Defence], found: Found) -> None:
    unplaced = 0
    for defence in defences:
        key = defence.adjustment_id
        if defence.type != _AGAINST_DAMAGE:
            found.note(IMMUNITIES, CONDITION_IDS.get(key, "a condition"))
            continue
        for table, held in (
            (_RESISTANCES, found.resistances),
            (_IMMUNITIES, found.immunities),
            (_VULNERABILITIES, found.left_out[VULNERABILITIES]),
        ):
            if key in table:
                held += [] if table[key] in held else [table[key]]
                break
        else:
            unplaced += 1
    if unplaced:
        found.left_out["Defences added by hand"].append(
            f"{unplaced} against a special kind of damage"
        )


def _read_numbers(
    modifiers: Modifiers,
    found: Found,
    type_ids: tuple[int, int, int],
    about: int,
    name: str,
    roll: str,
) -> None:
    total, *bonuses = (modifiers.typed(type_id, str(about)) for type_id in type_ids)
    if total is not None:
        found.left_out[BONUSES].append(f"{name} set to {total:+}")
    elif bonus := sum(filter(None, bonuses)):
        modifiers.by_hand.append({"on": roll, "add": bonus})
