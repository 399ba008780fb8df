"""Spells as Actions."""

import re
from dataclasses import replace
from functools import lru_cache

from rules.content.prose.words import ROUNDS_IN
from rules.content.spellbook import RECIPES
from rules.content.spellbook.numbers import Numbers, dice_at, numbers
from rules.content.spellbook.recipe import ITS_TEXT, Recipe
from rules.content.spellbook.unplayed import INQUIRIES, NARRATE, NARRATED
from rules.content.spells import SpellRecord, spell_record
from rules.model import (
    Action,
    Aim,
    Cost,
    Damage,
    Effect,
    Payload,
    Save,
    Source,
    Spellcasting,
)

_COSTS = {"1 bonus action": Cost.BONUS, "1 reaction": Cost.REACTION}
_TOUCH = 5
_FAR = 1500  # feet: across the largest map
_CANTRIP_TIERS = (1, 5, 11, 17)


@lru_cache(maxsize=4096)
def spell_action(name: str, magic: Spellcasting, modifier: int, level: int | None) -> Action:
    """The spell as this caster casts it at this level, or at its lowest."""
    spell = spell_record(name)
    level = max(level or 0, spell.level) if spell.level else 0
    recipe = RECIPES.get(spell.name, Recipe())
    known = numbers(spell.name) if spell.name in RECIPES else Numbers()
    reach, feet = _reach_and_range(spell, recipe)
    above = level - spell.level
    aim = recipe.aim or _aim(spell, recipe, known)
    payloads = _payloads(spell, recipe, magic, modifier, level) if spell.name in RECIPES else ()
    return Action(
        name=spell.name,
        source=Source.SPELL,
        cost=_COSTS.get(spell.casting_time, Cost.ACTION),
        aim=aim,
        attack_bonus=magic.attack_bonus if known.attack and aim is not Aim.SELF else None,
        reach=reach,
        range=feet,
        area=known.area and replace(known.area, size=known.area.size + recipe.wider * above),
        targets=_targets(spell, recipe, magic, above),
        only=recipe.only,
        payloads=payloads,
        tags=frozenset(recipe.tags),
        level=level,
        concentration=spell.concentration and level < recipe.unbound_from,
        rounds=_rounds_at(spell, recipe, level),
        script=spell.name.lower() if recipe.script else NARRATE * (spell.name in NARRATED),
        text=spell.text,
    )


def spell_damage(name: str, level: int, modifier: int = 0) -> tuple[Damage, ...]:
    """Its dice at the level cast or, for a cantrip, at the caster's level."""
    damage = numbers(name).damage
    return tuple(Damage(dice_at(ladder, level, modifier), kind) for kind, ladder in damage)


def spell_healing(name: str, level: int, modifier: int = 0) -> str:
    healing = numbers(name).healing
    return dice_at(healing, level, modifier) if healing else ""


def spell_aside(name: str) -> str:
    """What the GM should know of a spell that otherwise resolves by itself."""
    if name in INQUIRIES:
        return "What the caster learns is for you to tell."
    return RECIPES[name].aside if name in RECIPES else ""


def spell_spread(name: str) -> int:
    """How far from the first target the others may be, or 0 if they may be anywhere."""
    return RECIPES[name].together if name in RECIPES else 0


def is_instant(name: str) -> bool:
    """Whether nothing of the spell is left to dispel or resist, whatever it leaves behind."""
    return _rounds(spell_record(name)) == 0


def _reach_and_range(spell: SpellRecord, recipe: Recipe) -> tuple[int, int]:
    if recipe.range is not None:
        return (0, recipe.range) if recipe.range else (_TOUCH, 0)
    if spell.range == "Self":
        return 0, 0
    if spell.range == "Touch":
        return _TOUCH, 0
    feet = re.fullmatch(r"(\d+) feet", spell.range)
    return 0, int(feet[1]) if feet else _FAR


def _aim(spell: SpellRecord, recipe: Recipe, known: Numbers) -> Aim:
    if known.attack or known.save or known.area or (known.damage and not recipe.later):
        return Aim.ENEMY
    if spell.range == "Self":
        return Aim.SELF
    # A square, a creature or nothing at all will do for a spell that the GM rules on.
    return Aim.ALLY if spell.name in RECIPES or spell.range == "Touch" else Aim.SQUARE


def _targets(spell: SpellRecord, recipe: Recipe, magic: Spellcasting, above: int) -> int:
    if spell.name == "Eldritch Blast":
        return max(1, sum(magic.caster_level >= tier for tier in _CANTRIP_TIERS))
    if spell.name not in RECIPES:
        return 1 if spell.range == "Self" else 12
    return recipe.targets + recipe.more_targets * above


def _rounds(spell: SpellRecord) -> int | None:
    length = re.search(r"(\d+) (round|minute|hour|day)", spell.duration)
    if length is None:
        return 0 if spell.duration == "Instantaneous" else None
    return int(length[1]) * ROUNDS_IN[length[2]]


def _rounds_at(spell: SpellRecord, recipe: Recipe, level: int) -> int | None:
    longer = [rounds for least, rounds in recipe.longer if level >= least]
    return longer[-1] if longer else _rounds(spell)


def _payloads(
    spell: SpellRecord, recipe: Recipe, magic: Spellcasting, modifier: int, level: int
) -> tuple[Payload, ...]:
    known = numbers(spell.name)
    damage = spell_damage(spell.name, level or magic.caster_level, modifier)
    payload = Payload(
        damage=() if recipe.later else damage,
        healing="" if recipe.later else spell_healing(spell.name, level, modifier),
        effects=tuple(_effect(spell, recipe, magic.dc, level, each) for each in recipe.effects),
        save=Save(known.save, magic.dc, known.half) if known.save else None,
        push=recipe.push,
        only=recipe.only,
        script=recipe.rider,
        ruling=spell.text if recipe.ruling == ITS_TEXT else recipe.ruling,
    )
    if recipe.unavoidable:
        return Payload(damage=damage), replace(payload, damage=())
    return () if payload == Payload(only=recipe.only) else (payload,)


def _effect(spell: SpellRecord, recipe: Recipe, dc: int, level: int, given: str | Effect) -> Effect:
    effect = Effect(given) if isinstance(given, str) else given
    if effect.name == "prone":  # it lasts until the creature stands
        return effect
    return replace(
        effect,
        lasts=effect.lasts or _rounds_at(spell, recipe, level) or None,
        repeat_save=Save(recipe.repeats, dc) if recipe.repeats and not effect.tied_to else None,
        escape_dc=dc if recipe.escapable else None,
        amount=effect.amount or level,
    )
