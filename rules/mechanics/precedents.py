"""The rulings that a campaign remembers: which one answers a question, and what it does."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from rules.content import amounts
from rules.content.activities import payload_of
from rules.content.amounts import Basis, basis_of
from rules.model import Action, Aim, Creature, Payload, Ruling, Sheet, Source, Tag, evolve
from rules.names import fold
from rules.packs import Precedent, Ruleset
from rules.packs.entries import Verdict
from rules.packs.values import MAX_TEXT

_ANY_RANGE = 100_000  # feet: how far it goes is the GM's word
_MELEE = Action("", reach=_ANY_RANGE)
_RANGED = Action("", range=_ANY_RANGE)
_MAGICAL = frozenset({Tag.MAGICAL})
#: The kinds of attack that a GM can call for.
ATTACKS = {
    "Melee weapon": _MELEE,
    "Ranged weapon": _RANGED,
    "Magic melee weapon": evolve(_MELEE, tags=_MAGICAL),
    "Magic ranged weapon": evolve(_RANGED, tags=_MAGICAL),
    "Melee spell": evolve(_MELEE, source=Source.SPELL),
    "Ranged spell": evolve(_RANGED, source=Source.SPELL),
}


def answering(ruleset: Ruleset, sheet: Sheet, ruling: Ruling) -> Precedent | None:
    """One that was made for this creature, or for this level of a spell, comes first."""
    fitting = (
        each
        for each in _by_subject(ruleset).get(fold(ruling.title), ())
        if (each.who is None or fold(each.who) == fold(sheet.kind))
        and each.level in (None, ruling.level)
        and (not each.asked or each.asked.split() == ruling.text[:MAX_TEXT].split())
    )
    return max(fitting, key=lambda each: (bool(each.who), each.level is not None), default=None)


def giving_actions(ruleset: Ruleset, sheet: Sheet) -> list[Precedent]:
    """Those that have made an action of this creature's free text."""
    found = _by_holder(ruleset)
    return found.get(fold(sheet.kind), []) if found else []


def basis_for(creature: Creature, ruling: Ruling) -> Basis:
    sheet = creature.sheet
    magic = next((each for each in sheet.spellcasting if ruling.title in each.spells), None)
    basis = basis_of(sheet, magic)
    if ruling.level and (spell := creature.ruleset.find_spell(ruling.title)):
        basis = basis._replace(spell_level=ruling.level, lowest=spell.lowest)
    return basis._replace(dc=ruling.dc or basis.dc)


def action_of(verdict: Verdict, basis: Basis) -> Action:
    """As the GM's own button would have made it."""
    landed = (payload_of(verdict, basis),)
    if verdict.attack is None:
        return Action("", Source.FEATURE, payloads=landed * (landed != (Payload(),)))
    to_hit = amounts.number(verdict.to_hit, basis) if verdict.to_hit else basis.to_hit
    return evolve(ATTACKS[verdict.attack.capitalize()], attack_bonus=to_hit, payloads=landed)


def foreseen(creature: Creature, action: Action) -> Action:
    """With what is remembered of it in place of its questions, to be weighed or described."""
    if not _by_subject(creature.ruleset) or not action.needs_ruling:
        return action
    payloads, to_hit = [], action.attack_bonus
    for payload in action.payloads or (Payload(ruling=action.text),):
        level = action.level if action.source is Source.SPELL else None
        ruling = Ruling(creature.id, action.name, payload.ruling, level=level)
        asks = payload.ruling or not action.payloads
        if precedent := asks and answering(creature.ruleset, creature.sheet, ruling):
            steps = [action_of(step, basis_for(creature, ruling)) for step in precedent.steps]
            payloads += [evolve(payload, ruling=""), *(p for s in steps for p in s.payloads)]
            to_hit = steps[0].attack_bonus if steps and to_hit is None else to_hit
        elif action.payloads:
            payloads.append(payload)
    harms = any(each.damage or each.save for each in payloads if not each.on_user)
    aim = Aim.ENEMY if harms and action.aim is Aim.SQUARE and not action.payloads else action.aim
    return evolve(action, payloads=tuple(payloads), attack_bonus=to_hit, aim=aim)


def _in_force(ruleset: Ruleset) -> Iterator[Precedent]:
    every = ruleset.passives.values()
    return (each for each in every if isinstance(each, Precedent) and not each.retired)


@lru_cache(maxsize=512)
def _by_subject(ruleset: Ruleset) -> Mapping[str, list[Precedent]]:
    found: dict[str, list[Precedent]] = {}
    for each in _in_force(ruleset):
        found.setdefault(fold(each.about), []).append(each)
    return found


@lru_cache(maxsize=512)
def _by_holder(ruleset: Ruleset) -> Mapping[str, list[Precedent]]:
    found: dict[str, list[Precedent]] = {}
    for each in _in_force(ruleset):
        if each.who and each.actions:
            found.setdefault(fold(each.who), []).append(each)
    return found
