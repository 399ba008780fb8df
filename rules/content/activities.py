"""A pack's spells and actions as Actions, with one creature's numbers."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules.content import amounts
from rules.content.amounts import Basis, basis_of
from rules.content.spells import spell_text
from rules.dice import mean
from rules.model import (
    MAX_CREATURES,
    Action,
    Aim,
    Area,
    Cost,
    Damage,
    Effect,
    Only,
    Payload,
    Save,
    Sheet,
    Size,
    Source,
    Spellcasting,
    Tag,
    Until,
)
from rules.packs import Ruleset, Spell
from rules.packs.outcomes import Activity, Eligible, Given, Outcome
from rules.packs.values import ABILITIES, MAX_NUMBER, rounds_in, time_of
from rules.terms import MAX_HP

NARRATE = "narrated spell"  # the script of a spell with no bearing on a fight
FLEES = "driven off"  # the script of an outcome that `flees`
_INURING = {"on a success": "immune after a save", "either way": "immune after trying"}
_TOUCH = 5
_RULED_TARGETS = 12


def spell_action(
    ruleset: Ruleset, name: str, magic: Spellcasting, sheet: Sheet, level: int | None = None
) -> Action:
    """The spell as this caster casts it at this level, or at its lowest."""
    action = _spell_action(ruleset, name, basis_of(sheet, magic), level)
    spell = ruleset.performers.get(action.script)
    return _wielding(action, wielded(sheet)) if spell and spell.wields else action


def wielded(sheet: Sheet) -> Action | None:
    """The melee weapon with which it casts a spell that needs one."""
    held = (a for a in sheet.actions if a.source is Source.WEAPON and a.cost is Cost.ACTION)
    armed = (a for a in held if a.reach and a.payloads and Tag.UNARMED not in a.tags)
    return max(armed, key=lambda a: sum(mean(d.dice) for d in a.payloads[0].damage), default=None)


def _wielding(spell: Action, weapon: Action | None) -> Action:
    """Its first payload stands for the weapon's own damage, so that it can be weighed."""
    blow = Payload(damage=weapon.payloads[0].damage if weapon else ())
    own = (replace(p, damage=tuple(d for d in p.damage if d.dice != "0")) for p in spell.payloads)
    to_hit = weapon.attack_bonus if weapon else 0
    return replace(spell, aim=Aim.ENEMY, attack_bonus=to_hit, payloads=(blow, *own))


def as_cast(spell: Spell, basis: Basis, level: int | None) -> Basis:
    cast_at = max(level or 0, spell.lowest) if spell.lowest else 0
    return basis._replace(spell_level=cast_at, lowest=spell.lowest)


@lru_cache(maxsize=4096)
def _spell_action(ruleset: Ruleset, name: str, basis: Basis, level: int | None) -> Action:
    spell = ruleset.spell(name)
    basis, text = as_cast(spell, basis, level), spell_text(spell, ruleset.edition)
    level = basis.spell_level
    longer = [time for least, time in sorted(spell.longer.items()) if level >= least]
    rounds = rounds_in(longer[-1] if longer else spell.duration)
    # Its note is told as it is cast, whether or not it lands.
    first: dict[str, object] = {"note": ""}
    if spell.deferred:
        first |= {"damage": (), "healing": None}
    if spell.ruled or ((spell.save or spell.attack) and not spell.is_played):
        first["ruling"] = spell.ruling or text or f"{spell.name} takes hold."
    action = action_of(name, spell.model_copy(update=first), basis, rounds, spell.is_played)
    unbound = spell.unbound_from is not None and level >= spell.unbound_from
    answers = any(trigger.casts for trigger in spell.triggers) and Tag.STANCE not in spell.tags
    return replace(
        action,
        source=Source.SPELL,
        cost=spell.cost,
        tags=action.tags | {Tag.IN_ANSWER} if answers else action.tags,
        level=level,
        concentration=spell.concentration and not unbound,
        rounds=rounds,
        script=spell.performer or NARRATE * (spell.narrated and not action.payloads),
        text=action.text or text,
    )


def action_of(
    name: str, activity: Activity, basis: Basis, rounds: int | None = None, played: bool = False
) -> Action:
    """`rounds` is how long its conditions last, unless they say. It is `played` by some script."""
    made = (payload_of(outcome, basis, rounds) for outcome in activity.outcomes)
    payloads = tuple(each for each in made if each != Payload(only=each.only, on_user=each.on_user))
    # With nothing to roll or to land, it goes to the GM whomever it is aimed at.
    asks = payloads == (Payload(ruling=activity.ruling),) and not (activity.attack or played)
    payloads = () if asks else payloads
    played = played or bool(payloads)
    aim = activity.aim or _usual_aim(activity, played)
    to_hit = amounts.number(activity.to_hit, basis) if activity.to_hit else basis.to_hit
    targets = 1 if played or activity.range == "self" else _RULED_TARGETS
    if activity.targets:
        targets = min(max(1, amounts.number(activity.targets, basis)), MAX_CREATURES)
    area = activity.area
    wider = area.wider * (basis.spell_level - basis.lowest) if area and basis.lowest else 0
    only = _only(activity.only) or Only()
    plain = Only(only.largest, only.types, only.except_types, only.having)
    return Action(
        name,
        Source.FEATURE,
        aim=aim,
        attack_bonus=to_hit if activity.attack and aim is not Aim.SELF else None,
        reach=_TOUCH if activity.range == "touch" else 0,
        range=activity.range if isinstance(activity.range, int) else 0,
        area=Area(area.shape, area.size + wider, area.width) if area else None,
        targets=targets,
        only=None if activity.also or plain == Only() else plain,
        payloads=payloads,
        tags=frozenset(activity.tags),
        choices=activity.choices,
        text=activity.ruling if asks else "",
    )


def payload_of(outcome: Outcome, basis: Basis, rounds: int | None = None) -> Payload:
    dc = save_dc(outcome, basis)
    return Payload(
        damage=amounts.damage(outcome.damage, basis),
        healing=amounts.dice(outcome.healing, basis) if outcome.healing else "",
        temp_hp=amounts.dice(outcome.temp_hp, basis) if outcome.temp_hp else "",
        effects=tuple(_effect(given, basis, dc, rounds) for given in outcome.effects),
        severe=tuple(_effect(given, basis, dc, rounds) for given in outcome.severe),
        save=Save(ABILITIES[outcome.save], dc, outcome.half) if outcome.save else None,
        push=outcome.push,
        cures=outcome.cures,
        cures_one=outcome.cures_one,
        stabilises=outcome.stabilises,
        revives=MAX_HP if outcome.revives == "all" else outcome.revives,
        slays=outcome.slays,
        drains=outcome.drains,
        only=_only(outcome.only),
        on_user=outcome.to == "self",
        script=outcome.rider or _INURING.get(outcome.inures or "", FLEES * outcome.flees),
        ruling=outcome.ruling,
        note=outcome.note,
    )


def fields_of(payload: Payload) -> dict[str, Any]:
    """A stat block's payload as the fields of an Outcome, from which `payload_of` remakes it."""
    save, only = payload.save, payload.only
    inures = next((when for when, name in _INURING.items() if name == payload.script), "")
    return _stated(
        to=payload.on_user and "self",
        only=only
        and _stated(
            largest=only.largest < Size.GARGANTUAN and only.largest.name.lower(),
            types=only.types,
            except_types=only.except_types,
            having=only.having,
        ),
        **_stated(save=save.ability.name.lower(), dc=save.dc, half=save.half) if save else {},
        damage=[_hurt(each) for each in payload.damage],
        drains=payload.drains,
        healing=payload.healing,
        effects=[_given(effect) for effect in payload.effects],
        severe=[_given(effect) for effect in payload.severe],
        push=payload.push,
        inures=inures,
        rider=not inures and payload.script,
        ruling=payload.ruling,
        note=payload.note,
    )


def fits_an_outcome(payload: Payload) -> bool:
    """Whether `fields_of` loses nothing of it. Dice are kept, though they may be spelt anew."""
    try:
        outcome = Outcome.model_validate(fields_of(payload))
    except ValueError:
        return False
    remade = payload_of(outcome, basis_of(Sheet("", (10, 10, 10, 10, 10, 10), 1, 10)))
    return replace(remade, damage=payload.damage, healing=payload.healing) == payload


def _stated(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _hurt(damage: Damage) -> dict[str, Any]:
    return _stated(dice=damage.dice, type=damage.type)


def _given(effect: Effect) -> dict[str, Any]:
    return _stated(
        id=effect.name,
        until=isinstance(effect.lasts, Until) and effect.lasts,
        lasts=effect.rounds and time_of(effect.rounds),
        repeat_save=effect.repeat_save and effect.repeat_save.ability.name.lower(),
        escape=effect.escape_dc is not None,
        ongoing=effect.ongoing and _hurt(effect.ongoing),
        tied_to=effect.tied_to,
        amount=effect.amount,
        choice=effect.detail,
    )


def save_dc(outcome: Outcome, basis: Basis) -> int:
    if isinstance(outcome.dc, int):
        return outcome.dc
    if isinstance(outcome.dc, str):
        return 8 + basis.proficiency + basis.mastery
    return 8 + basis.proficiency + max(map(basis.stat, outcome.dc)) if outcome.dc else basis.dc


def _usual_aim(activity: Activity, played: bool) -> Aim:
    if isinstance(activity, Spell) and (activity.summons or activity.teleports):
        return Aim.SQUARE
    harms = any(o.save or o.slays or (o.damage and o.to == "target") for o in activity.outcomes)
    helps = any(o.healing or o.temp_hp or o.cures for o in activity.outcomes)
    if activity.attack or harms or (activity.area and not helps):
        return Aim.ENEMY
    if activity.range == "self" and not activity.area:
        return Aim.SELF
    # A square, a creature or nothing at all will do for what the GM rules on.
    return Aim.ALLY if played or activity.range == "touch" else Aim.SQUARE


def _only(eligible: Eligible | None) -> Only | None:
    if eligible is None:
        return None
    by_wits = eligible.least_int or eligible.most_int
    return Only(
        Size[eligible.largest.upper()],
        eligible.types,
        eligible.except_types,
        eligible.having,
        most_hp=eligible.most_hp,
        wounded=eligible.wounded,
        intelligence=(eligible.least_int, eligible.most_int or MAX_NUMBER) if by_wits else None,
        not_immune=eligible.not_immune or "",
    )


def _effect(given: Given, basis: Basis, dc: int, rounds: int | None) -> Effect:
    if given.id == "prone":  # it lasts until the creature stands
        return Effect(given.id)
    ongoing = amounts.damage([given.ongoing], basis)[0] if given.ongoing else None
    return Effect(
        given.id,
        lasts=given.until or (rounds_in(given.lasts) if given.lasts else rounds) or None,
        repeat_save=Save(ABILITIES[given.repeat_save], dc) if given.repeat_save else None,
        escape_dc=dc if given.escape else None,
        ongoing=ongoing,
        tied_to=given.tied_to or "",
        amount=amounts.number(given.amount, basis) if given.amount else basis.spell_level,
        detail=given.choice or "",
    )
