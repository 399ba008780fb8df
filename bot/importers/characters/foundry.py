"""Reads a character exported from Foundry's dnd5e system."""

import math
import re
from collections.abc import Mapping
from typing import Any

from bot.importers.characters import foundry_features, foundry_gear
from bot.importers.characters.found import (
    BONUSES,
    FIELDS,
    IMMUNITIES,
    VULNERABILITIES,
    WOUNDS,
    Found,
)
from bot.importers.characters.foundry_effects import enchanted
from bot.importers.characters.foundry_entries import Owner
from bot.importers.characters.foundry_file import ABILITIES, SKILL_KEYS, Actor, Item
from bot.importers.characters.foundry_formulas import scale_values
from bot.importers.characters.foundry_leftovers import note_leftovers
from bot.importers.characters.foundry_workings import Workings, feet
from bot.importers.characters.matching import feature_key, played_features
from bot.importers.characters.shapes import MOST_ENTRIES, as_number, shaped, without_blanks
from rules.characters import MAX_LEVEL
from rules.characters.reading import check_level
from rules.characters.species import traits_of
from rules.content import proficiency_for
from rules.model import DAMAGE_TYPES, SKILLS, Ability, ClassLevel, Size, modifier
from rules.packs import Ruleset
from rules.refusals import Unreadable
from rules.terms import PHYSICAL_DAMAGE

_WHAT = "a Foundry character"
_SIZES = {
    "tiny": Size.TINY,
    "sm": Size.SMALL,
    "lg": Size.LARGE,
    "huge": Size.HUGE,
    "grg": Size.GARGANTUAN,
}


def recognises(raw: Mapping[str, Any]) -> bool:
    system = raw.get("system") or raw.get("data")
    return isinstance(system, Mapping) and not system.keys().isdisjoint({"abilities", "attributes"})


def read(raw: Mapping[str, Any], ruleset: Ruleset) -> Found:
    actor = _actor(raw)
    classes = sorted(actor.items_of("class"), key=lambda item: item.id != actor.system.first_class)
    if not classes:
        raise Unreadable("The character has no class. Give it one in Foundry, and export it again.")
    found = Found(
        name=actor.name,
        classes=[_class_level(item, actor) for item in classes[:MAX_LEVEL]],
        scores={},
        xp=actor.system.xp,
        base=ruleset.base,
        revised=any(item.system.edition == "2024" for item in classes),
    )
    foundry_features.read_choices(actor, found, ruleset)
    traits = {
        feature_key(name)
        for trait in traits_of(found.species, ruleset)
        for name in (trait.key, *trait.aliases)
    }
    workings = Workings(
        actor, played_features(found.classes, found.feats, found.base) | traits, found
    )
    _read_levels(actor, classes, workings)
    _read_abilities(actor, classes, workings, found)
    _read_skills(workings, found)
    _read_hit_points(actor, classes, workings, found)
    _read_movement(actor, workings, found)
    _read_darkvision(actor, workings, found)
    _read_bonuses(workings, found)
    foundry_gear.read_armour(actor, workings, found)
    foundry_gear.read_weapons(actor, workings, found)
    off = frozenset(
        (effect.origin_item, effect.name) for effect in actor.effects if effect.disabled
    )
    owner = Owner(workings.references, tuple(actor.items), off, totalled=True)
    foundry_features.read_features(actor, owner, workings, found)
    foundry_features.read_items(actor, owner, workings, found)
    _read_defences(workings, found)
    foundry_features.read_tools(workings, found)
    foundry_features.read_spells(actor, owner, workings, found)
    foundry_features.read_counters(actor, workings, found)
    note_leftovers(workings)
    return found


def _actor(raw: Mapping[str, Any]) -> Actor:
    if raw.get("type", "character") != "character":
        raise Unreadable(
            "This Foundry actor is not a player character. Export one that is. "
            "Monsters are for the GM's /fight import."
        )
    plain = without_blanks(raw)
    saved = shaped(Actor, plain, _WHAT)
    effects = [*saved.effects, *(effect for item in saved.items for effect in item.effects)]
    if sum(max(1, len(effect.changes)) for effect in effects) > MOST_ENTRIES:
        raise Unreadable(f"The character has over {MOST_ENTRIES:,} effects. Remove some.")
    plain["items"] = list(map(enchanted, plain.get("items", ()), saved.items))
    return shaped(Actor, without_blanks(plain), _WHAT)


def _class_level(item: Item, actor: Actor) -> ClassLevel:
    subclasses = (
        subclass.name
        for subclass in actor.items_of("subclass")
        if subclass.system.class_identifier == item.identifier
    )
    name = item.identifier.replace("-", " ")
    return ClassLevel(name, item.system.levels, next(subclasses, item.system.subclass))


def _read_levels(actor: Actor, classes: list[Item], workings: Workings) -> None:
    levels = {item.identifier: item.system.levels for item in classes}
    known, level = workings.references, sum(levels.values())
    check_level(level)
    known["details.level"] = level
    known["prof"] = known["attributes.prof"] = proficiency_for(level)
    known |= {f"classes.{name}.levels": each for name, each in levels.items()}
    for item in actor.items:
        owner = item.identifier if item.type == "class" else item.system.class_identifier
        known.update(scale_values(item, levels.get(owner, level)))


def _read_abilities(actor: Actor, classes: list[Item], workings: Workings, found: Found) -> None:
    known = workings.references
    for key, ability in ABILITIES.items():
        score = workings.total(f"abilities.{key}.value", getattr(actor.system, ability.lower()))
        found.scores[ability] = score
        known |= {f"abilities.{key}.value": score, f"abilities.{key}.mod": modifier(score)}
        if workings.total(f"abilities.{key}.proficient") >= 1:
            found.saves.append(ability)
    caster = workings.word("attributes.spellcasting", classes[0].system.casts_with)
    if caster in ABILITIES:
        known["attributes.spell.mod"] = known["attributes.spellmod"] = known[
            f"abilities.{caster}.mod"
        ]


def _read_skills(workings: Workings, found: Found) -> None:
    for key, name in SKILL_KEYS.items():
        training = workings.applied(workings.entries(f"skills.{key}.value"))
        if training >= 1:
            found.skills.append(name)
        elif training and "jackofalltrades" not in workings.played:
            found.note(BONUSES, f"half proficiency in {name}")
        if training >= 2:
            found.expertise.append(name)
        ability = ABILITIES.get(workings.word(f"skills.{key}.ability"), SKILLS[name])
        if ability is not SKILLS[name]:
            found.note(BONUSES, f"{name} with {ability}")
    if (
        ability := ABILITIES.get(workings.word("attributes.init.ability"), Ability.DEX)
    ) != Ability.DEX:
        found.note(BONUSES, f"initiative with {ability}")


def _read_hit_points(actor: Actor, classes: list[Item], workings: Workings, found: Found) -> None:
    data = actor.system
    constitution = modifier(found.scores[Ability.CON])
    rolls = [roll for item in classes for roll in _hit_die_rolls(item, first=item is classes[0])]
    each = workings.total("attributes.hp.bonuses.level")
    overall = workings.total("attributes.hp.bonuses.overall")
    worked_out = sum(max(1, roll + constitution) + each for roll in rolls) + overall
    found.hp = workings.total("attributes.hp.max", data.max_hp or worked_out)
    if data.hp is not None and data.hp < found.hp:
        found.note(WOUNDS, f"{found.hp - data.hp} HP")


def _hit_die_rolls(item: Item, first: bool) -> list[int]:
    """What each level gave: a number, the die's "max", or else its average."""
    sides = int(die[0]) if (die := re.search(r"\d{1,2}", item.system.hit_die)) else 8
    taken: dict[str, Any] = {"1": "max"} if first else {}
    for step in item.system.advancement:
        if step.type == "HitPoints" and isinstance(step.value, dict):
            taken |= step.value
    rolls = (taken.get(str(level)) for level in range(1, item.system.levels + 1))
    return [as_number(roll) or (sides if roll == "max" else sides // 2 + 1) for roll in rolls]


def _read_movement(actor: Actor, workings: Workings, found: Found) -> None:
    race = next((item.system.movement for item in actor.items_of("race")), {})
    units = workings.word("attributes.movement.units", str(race.get("units", "")))
    stated = actor.system.walk or race.get("walk")
    walk = workings.value(stated, "Speed") if stated else None
    if not walk:
        walk, units = found.speed, ""
    walk = workings.applied(workings.entries("attributes.movement.walk"), walk)
    walk += workings.total("attributes.movement.bonus")
    found.speed = max(0, feet(walk, units))
    for name in ("walk", "speed"):
        workings.references[f"attributes.movement.{name}"] = found.speed
    for way in ("burrow", "climb", "fly", "swim"):
        if pace := workings.total(f"attributes.movement.{way}") or workings.number(
            race.get(way, 0)
        ):
            found.speeds[way] = feet(pace, units)
    found.size = _SIZES.get(workings.word("traits.size"), Size.MEDIUM)


def _read_darkvision(actor: Actor, workings: Workings, found: Found) -> None:
    """The actor's own field outranks its species', and then effects change it.

    An item's effect must go with the item, so it is left to that item's entry.
    """
    far, units = 0, actor.system.sense_units
    stated = [(race.system.darkvision, race.system.sense_units) for race in actor.items_of("race")]
    for distance, its_units in (*stated, (actor.system.darkvision, units)):
        if distance:
            far, units = workings.number(distance, "Darkvision"), its_units
    gear = {item.name for item in actor.items if item.is_gear}
    for key in ("attributes.senses.darkvision", "attributes.senses.ranges.darkvision"):
        far = math.floor(workings.applied(workings.take(key, besides=gear), far))
    found.darkvision = feet(far, units)


def _read_defences(workings: Workings, found: Found) -> None:
    for key, held, what in (
        ("dr", found.resistances, "resistance"),
        ("di", found.immunities, "immunity"),
    ):
        bypassed = PHYSICAL_DAMAGE if workings.words(f"traits.{key}.bypasses") else ()
        for kind in workings.words(f"traits.{key}.value") + workings.words(f"traits.{key}.custom"):
            if kind in bypassed:
                found.note(FIELDS, f"{what} to {kind} from some weapons")
            elif kind.lower() in DAMAGE_TYPES:
                held.append(kind.lower())
            else:
                found.note(FIELDS, f"{what} to {kind}")
        held.sort()
    for key, heading in (("dv", VULNERABILITIES), ("ci", IMMUNITIES)):
        for field in ("value", "custom"):
            found.note(heading, *workings.words(f"traits.{key}.{field}"))


def _read_bonuses(workings: Workings, found: Found) -> None:
    saves = workings.entries("bonuses.abilities.save")
    aura = max(1, modifier(found.scores[Ability.CHA]))
    shares = ("@abilities.cha.mod", "max(1, @abilities.cha.mod)", "max(@abilities.cha.mod, 1)")
    saves = workings.without("Aura of Protection", (*shares, str(aura)), saves)
    found.save_bonus = int(workings.applied(saves))
    if "auraofprotection" in workings.played and any(e.value and not e.source for e in saves):
        found.doubt(f"Aura of Protection comes on top of the {found.save_bonus:+} to saves")
    found.spell_dc_bonus = workings.total("bonuses.spell.dc")
    bonuses = {
        reach: workings.total(f"bonuses.{reach[0]}sak.attack") for reach in ("melee", "ranged")
    }
    found.spell_attack_bonus = min(bonuses.values())
    for reach, bonus in bonuses.items():
        if more := bonus - found.spell_attack_bonus:
            found.note(BONUSES, f"{more:+} to {reach} spell attacks")
