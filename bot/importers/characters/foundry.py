"""Reads a character exported from Foundry's dnd5e system."""

import re
from collections.abc import Mapping
from typing import Any

from bot.importers.characters.found import (
    BONUSES,
    CLASS_FEATURES,
    ITEMS,
    TRAITS,
    VULNERABILITIES,
    WOUNDS,
    Found,
)
from bot.importers.characters.foundry_effects import Workings
from bot.importers.characters.foundry_file import Actor, Item, Score, Skill
from bot.importers.characters.foundry_gear import ABILITIES, read_armour, read_weapon
from bot.importers.characters.shapes import as_number, shaped, without_blanks
from rules.content import proficiency_for
from rules.model import DAMAGE_TYPES, SKILLS, ClassLevel, Recharge, Resource, Size, modifier
from rules.names import fold
from rules.refusals import Unreadable

_SIZES = {"tiny": Size.TINY, "sm": Size.SMALL, "lg": Size.LARGE}
_ODD_KEYS = {
    "Intimidation": "itm",
    "Perception": "prc",
    "Performance": "prf",
    "Sleight of Hand": "slt",
}
_SKILL_KEYS = {_ODD_KEYS.get(skill, skill[:3].lower()): skill for skill in SKILLS}
# As in "Fighting Style: Defense".
_CHOICE = re.compile(
    r"(?:fighting style|(?:eldritch )?invocations?|metamagic|maneuvers?)\s*:", re.I
)
_CHOICE_KINDS = (
    "fightingStyle",
    "eldritchInvocation",
    "metamagic",
    "maneuver",
    "arcaneShot",
    "pact",
)


def recognises(raw: Mapping[str, Any]) -> bool:
    system = raw.get("system") or raw.get("data")
    return isinstance(system, Mapping) and not system.keys().isdisjoint({"abilities", "attributes"})


def read(raw: Mapping[str, Any]) -> Found:
    if raw.get("type", "character") != "character":
        raise Unreadable("This Foundry actor is not a player character. Export one that is.")
    actor = shaped(Actor, without_blanks(raw), "a Foundry character")
    classes = sorted(_items(actor, "class"), key=lambda item: item.id != actor.system.first_class)
    if not classes:
        raise Unreadable("The character has no class. Give it one in Foundry, and export it again.")
    workings = Workings(actor)
    found = Found(
        name=actor.name,
        classes=[_class_level(item, actor) for item in classes],
        scores={},
        size=_SIZES.get(actor.system.size, Size.MEDIUM),
        xp=actor.system.xp,
    )
    _read_abilities(actor, classes, workings, found)
    _read_hit_points(actor, classes, workings, found)
    _read_traits(actor, workings, found)
    _read_bonuses(actor, workings, found)
    read_armour(actor, workings, found)
    training = {*actor.system.weapon_training, *workings.words("traits.weaponProf.value")}
    weapons = sorted(_items(actor, "weapon"), key=lambda item: not item.system.equipped)
    found.weapons = [read_weapon(item, training, workings) for item in weapons]
    _read_features(actor, workings, found)
    found.left_out["Formulas"] += workings.unread
    return found


def _items(actor: Actor, kind: str) -> list[Item]:
    return [item for item in actor.items if item.type == kind]


def _identifier(item: Item) -> str:
    return item.system.identifier or item.name.lower()


def _class_level(item: Item, actor: Actor) -> ClassLevel:
    subclasses = (
        subclass.name
        for subclass in _items(actor, "subclass")
        if subclass.system.class_identifier == _identifier(item)
    )
    # The identifier stays in English when the name is translated.
    name = _identifier(item).replace("-", " ")
    return ClassLevel(name, item.system.levels, next(subclasses, item.system.subclass))


def _scores(actor: Actor) -> dict[str, Score]:
    return {name[:3]: score for name, score in actor.system.abilities}


def _read_abilities(actor: Actor, classes: list[Item], workings: Workings, found: Found) -> None:
    level = sum(item.system.levels for item in classes)
    known = workings.references
    known["details.level"] = level
    known["prof"] = known["attributes.prof"] = proficiency_for(level)
    known |= {f"classes.{_identifier(item)}.levels": item.system.levels for item in classes}
    for key, score in _scores(actor).items():
        value = found.scores[ABILITIES[key]] = workings.changed(
            f"abilities.{key}.value", score.value
        )
        known |= {f"abilities.{key}.value": value, f"abilities.{key}.mod": modifier(value)}
        if workings.changed(f"abilities.{key}.proficient", int(score.proficient)):
            found.saves.append(ABILITIES[key])
    for key, name in _SKILL_KEYS.items():
        skill = actor.system.skills.get(key, Skill())
        training = workings.changed(f"skills.{key}.value", int(skill.value))
        if training >= 1:
            found.skills.append(name)
        if training >= 2:
            found.expertise.append(name)


def _read_hit_points(actor: Actor, classes: list[Item], workings: Workings, found: Found) -> None:
    data = actor.system
    constitution = workings.references["abilities.con.mod"]
    rolls = [roll for item in classes for roll in _hit_die_rolls(item, first=item is classes[0])]
    each = workings.changed("attributes.hp.bonuses.level", workings.number(data.hp_each_level))
    overall = workings.changed("attributes.hp.bonuses.overall", workings.number(data.hp_overall))
    worked_out = sum(max(1, roll + constitution) + each for roll in rolls) + overall
    found.hp = workings.changed("attributes.hp.max", data.max_hp or worked_out)
    if data.hp is not None and data.hp < found.hp:
        found.left_out[WOUNDS].append(f"{found.hp - data.hp} HP")


def _hit_die_rolls(item: Item, first: bool) -> list[int]:
    """What each level gave: a number, the die's "max", or else its average."""
    sides = int(die[0]) if (die := re.search(r"\d{1,2}", item.system.hit_die)) else 8
    taken: dict[str, Any] = {"1": "max"} if first else {}
    for step in item.system.advancement:
        if step.type == "HitPoints" and isinstance(step.value, dict):
            taken |= step.value
    rolls = (taken.get(str(level)) for level in range(1, item.system.levels + 1))
    return [as_number(roll) or (sides if roll == "max" else sides // 2 + 1) for roll in rolls]


def _read_traits(actor: Actor, workings: Workings, found: Found) -> None:
    data = actor.system
    paces = [data.walk, *(race.system.walk for race in _items(actor, "race"))]
    walk = workings.number(next(filter(None, paces), "")) or found.speed
    found.speed = workings.changed("attributes.movement.walk", walk)
    resisted = {*data.resistances, *workings.words("traits.dr.value")}
    ignored = {*data.immunities, *workings.words("traits.di.value")}
    found.resistances = [kind for kind in DAMAGE_TYPES if kind in resisted]
    found.immunities = [kind for kind in DAMAGE_TYPES if kind in ignored]
    found.left_out[VULNERABILITIES] += [*data.vulnerabilities, *workings.words("traits.dv.value")]


def _read_bonuses(actor: Actor, workings: Workings, found: Found) -> None:
    def bonus(group: str, name: str) -> int:
        typed = workings.number(actor.system.bonuses.get(group, {}).get(name, ""))
        return workings.changed(f"bonuses.{group}.{name}", typed)

    found.save_bonus = bonus("abilities", "save")
    found.spell_attack_bonus = min(bonus("msak", "attack"), bonus("rsak", "attack"))
    found.spell_dc_bonus = bonus("spell", "dc")
    uncounted = {
        "ability checks": bonus("abilities", "check"),
        "skills": bonus("abilities", "skill"),
        "melee attacks": bonus("mwak", "attack"),
        **{
            f"{ABILITIES[k]} saves": workings.number(s.save_bonus)
            for k, s in _scores(actor).items()
        },
        **{_SKILL_KEYS.get(k, k): workings.number(s.bonus) for k, s in actor.system.skills.items()},
    }
    found.left_out[BONUSES] += [
        f"{worth:+} to {what}" for what, worth in uncounted.items() if worth
    ]


def _read_features(actor: Actor, workings: Workings, found: Found) -> None:
    for item in actor.items:
        data = item.system
        if item.type in ("feat", "spell"):
            found.counters += _counter(item, workings)
        if item.type == "spell":
            found.spells.append(item.name)
        elif item.type != "feat":
            if "mgc" in data.properties or fold(data.rarity) not in ("", "common"):
                found.left_out[ITEMS].append(item.name)
        elif _CHOICE.match(item.name) or data.subtype in _CHOICE_KINDS:
            found.feats.append(_CHOICE.sub("", item.name).strip())
        elif data.category in ("feat", ""):  # old files do not tell feats from features
            found.feats.append(item.name)
        else:
            found.left_out[TRAITS if data.category == "race" else CLASS_FEATURES].append(item.name)


def _counter(item: Item, workings: Workings) -> list[Resource]:
    data = item.system
    periods = {data.uses_per}
    if not isinstance(data.recovery, str):
        periods |= {recovery.period for recovery in data.recovery}
    recharge = Recharge.SHORT_REST if "sr" in periods else Recharge.LONG_REST
    most = workings.value(data.most_uses) or 0
    return [Resource(item.name, most, recharge)] if most > 0 else []
