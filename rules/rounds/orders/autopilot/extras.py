"""What goes with an attack: a bonus action, a smite, an extra action, legendary actions."""

import re

from rules.content.prose.routines import spell_options
from rules.mechanics import geometry, lairs, performing, repertoire
from rules.mechanics.catalogue import has, meaning
from rules.mechanics.records import Use
from rules.mechanics.status import speed
from rules.model import Action, Cost, Creature, Source, Tag, evolve
from rules.names import fold
from rules.primitives.occasions import allowing, of_use
from rules.rounds.budget import EXTRA_USED, extra_action
from rules.rounds.orders.autopilot.appraisal import is_attack
from rules.rounds.orders.autopilot.kits import Tactic
from rules.rounds.orders.autopilot.offence import Pick, best_attack, worth_on
from rules.rounds.orders.autopilot.plans import Aimed, Plan
from rules.rounds.orders.autopilot.position import Position

_MOST_REPEATS = 5
_OFFERED = re.compile(
    r"(?:(?P<replaces>replace one attack with)[^.]*?|and it can use )"
    r"spellcasting(?: to cast (?P<spells>[^.]*))?",
    re.IGNORECASE,
)


def bonus_action(at: Position, main: Pick) -> Aimed | None:
    kit, tactic, target = at.kit, main.tactic, main.deed.targets[0]
    gap = at.gap(target, tactic.reach) if tactic.reach and not tactic.range else 0
    if tactic.reach and is_attack(tactic.lead) and gap <= at.stride + speed(target):
        for tonic in kit.tonics:
            # A spell would leave nothing for a smite, which does more.
            worthy = not tonic.level or (_outlasts(at, main) and not kit.riders)
            if worthy and _goes_with(tonic, tactic) and at.allows(tonic):
                return Aimed(tonic)
    if gap > at.stride > 0 and kit.sprints and at.allows(kit.sprints[0]):
        return Aimed(kit.sprints[0])
    if tactic.lead.attack_bonus is not None and _outlasts(at, main):
        for mark in kit.marks:
            near = target in at.marks and at.feet[target.id] <= mark.range
            if near and _goes_with(mark, tactic) and at.allows(mark, (target,)):
                return Aimed(mark, (target,))
    if not kit.attacks[Cost.BONUS]:
        return None
    usable = [
        each for each in kit.attacks[Cost.BONUS] if _follows(each, tactic, not at.me.sheet.level)
    ]
    # A stat block's attacks are all that it makes, and Nick makes this one for nothing.
    nicks = has(at.me, "nick mastery") and not has(at.me, "dual wielder")
    if not at.me.sheet.level or at.me.sheet.shield or nicks:
        usable = [each for each in usable if Tag.OFF_HAND not in each.action.tags]
    pick = best_attack(at, usable, _having_attacked(at.me, tactic)) if usable else None
    return pick.deed if pick else None


def add_boost(at: Position, plan: Plan, main: Pick, has_bonus: bool) -> None:
    """One that is counted is kept for a target that will last. One that roots it, for no move."""
    me, tactic, target = at.me, main.tactic, main.deed.targets[0]
    now = of_use(at.scene, me, Use(me.id, tactic.lead, (target.id,)))
    moves = plan.move or not geometry.can_reach(at.scene, me, tactic.lead, target)
    for boost in at.kit.boosts:
        names = [effect.name for payload in boost.payloads for effect in payload.effects]
        roots = any("immobile" in meaning(me, name).names for name in names)
        entries = filter(None, map(me.ruleset.with_own(me.sheet.own).passives.get, names))
        helps = any(allowing(e.key, part)(now) for e in entries for part in e.modifiers)
        worthy = not any(has(me, name) for name in names) and (
            not boost.uses or _outlasts(at, main)
        )
        fits = (has_bonus or boost.cost is Cost.FREE) and not (roots and moves)
        if helps and worthy and fits and at.allows(boost):
            plan.add(boost.cost, Aimed(boost))
            return


def add_riders(at: Position, plan: Plan, main: Pick) -> None:
    """Spend what is limited, on a target that one round's attacks will not finish."""
    me, tactic, targets = at.me, main.tactic, main.deed.targets
    if (
        not (me.sheet.level or at.kit.riders)
        or not is_attack(tactic.lead)
        or tactic.action.routines
    ):
        return
    if not tactic.range and at.gap(targets[0], tactic.reach) > at.stride:
        return
    worthy, outnumbered = _outlasts(at, main), tactic.reach and len(at.enemies) > 1
    for name, _ in extra_action(me, tactic.action) if me.sheet.level else ():
        spare = not name or (repertoire.left(at.scene, me, name) and (worthy or outnumbered))
        if spare and f"{EXTRA_USED}{name}" not in me.turn.once and not tactic.action.uses:
            plan.add(Cost.EXTRA, main.deed)
            break
    if worthy and not any(deed.action.level for deed in plan.deeds.get(Cost.BONUS, ())):
        for word, rides in at.kit.riders:
            use = Use(me.id, tactic.action, (targets[0].id,), using=(word.lower(),))
            if rides(of_use(at.scene, me, use)) and at.allows(use.action, targets, using=use.using):
                plan.using = word
                return


def add_spell(at: Position, plan: Plan, main: Pick) -> None:
    """One that its Multiattack allows: beside the attacks, or for one of them if it does more."""
    action, parts = main.tactic.action, main.tactic.parts
    offered = _OFFERED.search(" ".join(spell_options(action.text)))
    if offered is None or (offered["replaces"] and len({part.name for part in parts}) > 1):
        return
    named = fold(offered["spells"] or "")
    spells = (each for each in at.kit.attacks[Cost.ACTION] if each.action.source is Source.SPELL)
    pick = best_attack(
        at, [each for each in spells if not named or fold(each.action.name) in named]
    )
    if pick and not offered["replaces"]:
        plan.add(Cost.EXTRA, pick.deed)
    elif pick and len(parts) > 1 and pick.worth + pick.tactic.price > main.worth / len(parts):
        plan.deeds[Cost.ACTION] = [main.deed._replace(action=part) for part in parts[1:]]
        plan.add(Cost.EXTRA, pick.deed)


def add_legendary(at: Position, plan: Plan) -> None:
    """As many as it has left, each time the one that does most for its price."""
    left = at.me.sheet.legendary_actions - at.me.turn.legendary
    main = plan.deeds.get(Cost.ACTION, [None])[0]
    picks = [
        pick for tactic in at.kit.attacks[Cost.LEGENDARY] if (pick := _legendary(at, tactic, main))
    ]
    for pick in sorted(picks, key=lambda pick: -pick.worth / pick.deed.action.legendary_price):
        price = max(1, pick.deed.action.legendary_price)
        repeats = pick.tactic.damage and not pick.deed.action.uses
        times = left // price if repeats else min(1, left // price)
        for _ in range(min(times, _MOST_REPEATS)):
            plan.add(Cost.LEGENDARY, pick.deed._replace(targets=pick.deed.targets[:1]))
            left -= price


def add_lair(at: Position, plan: Plan) -> None:
    """The best that it can use from where it stands, of those that need no ruling."""
    ready = (
        tactic
        for tactic in at.kit.attacks[Cost.FREE]
        if Tag.LAIR in tactic.action.tags
        and not (tactic.reach or tactic.action.needs_ruling or lairs.why_not(at.me, tactic.action))
    )
    if pick := best_attack(at, ready):
        plan.add(Cost.FREE, pick.deed)


def _legendary(at: Position, tactic: Tactic, main: Aimed | None) -> Pick | None:
    """It comes after the action, by when a creature that charges has reached its target."""
    if pick := best_attack(at, [tactic]):
        return pick
    charged = main and at.quarry in main.targets and at.kit.brawler and not main.action.area
    if not charged or not tactic.reach or at.gap(at.quarry, tactic.reach) > at.stride:
        return None
    worth, deed = worth_on(at, tactic, at.quarry), Aimed(tactic.action, (at.quarry,))
    return Pick(worth, tactic, deed) if worth and at.allows(deed.action, deed.targets) else None


def _outlasts(at: Position, main: Pick) -> bool:
    target = main.deed.targets[0]
    return at.outlook.life_left(target) > main.tactic.damage


def _goes_with(bonus: Action, main: Tactic) -> bool:
    """A spell as a bonus action leaves only a cantrip for the action."""
    both_held = bonus.concentration and main.action.concentration
    return bonus.source is not Source.SPELL or not (main.action.level or both_held)


def _follows(bonus: Tactic, main: Tactic, stat_block: bool) -> bool:
    action, lead = bonus.action, main.lead
    if bonus.lead.source is not Source.WEAPON:
        placed = not action.area or stat_block  # whose gaze or moan is much of what it does
        return _goes_with(action, main) and placed and Tag.AFTER_ATTACK not in action.tags
    if Tag.OFF_HAND in action.tags:
        return is_attack(lead) and Tag.LIGHT in lead.tags and lead.reach > 0
    return is_attack(lead) and bool(main.reach) == bool(bonus.reach)


def _having_attacked(me: Creature, main: Tactic) -> Creature:
    if not is_attack(main.lead):
        return me
    return evolve(me, turn=evolve(me.turn, once=me.turn.once | {performing.ATTACKED}))
