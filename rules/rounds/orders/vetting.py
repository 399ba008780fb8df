"""Refusing an impossible order and warning of a doubtful one, on what its declarer knows."""

from collections.abc import Iterator

from rules.grid import Cover
from rules.mechanics import geometry, performing, repertoire, riding
from rules.mechanics.catalogue import has
from rules.mechanics.ordinary_actions import MOUNT
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.shapeshifting import foreseen
from rules.model import Action, Actor, Aim, Cost, Creature, Cue, Order, Rule, Source, Tag, evolve
from rules.refusals import Refusal
from rules.rounds import budget
from rules.rounds.orders import options
from rules.rounds.orders.reading import rises_to_attack
from rules.rounds.orders.vetting_aims import vet_aim
from rules.rounds.orders.vetting_moves import vet_move


def rehearsed(scene: Scene, creature: Creature, order: Order) -> tuple[Scene, list[Action]]:
    """A copy of the fight in which the order has been paid for, and the action of each deed."""
    rehearsal = scene.rehearsal()
    if rehearsal[creature.id].effects != creature.effects:  # some will have ended before it acts
        rehearsal.change(creature.id, effects=creature.effects)
    return rehearsal, _vet_costs(rehearsal, creature.id, order)


def vet(scene: Scene, actor: Actor, creature: Creature, order: Order) -> list[str]:
    """The warnings that the order deserves."""
    _vet_options(scene, creature, order)
    rehearsal, actions = rehearsed(scene, creature, order)
    if order.instead:
        rehearsed(scene, creature, evolve(order, deeds=order.instead))
    warnings = vet_move(scene, actor, rehearsal[creature.id], order)
    if order.trigger is None:
        for deed, action in zip(order.deeds, actions, strict=True):
            warnings += vet_aim(scene, actor, rehearsal[creature.id], order, deed, action)
        if _attacks_lying_down(scene, creature, order, actions):
            warnings.append(
                f"{creature.name} is prone, and attacks from there at disadvantage. "
                "To get up first, add move:stand."
            )
    elif order.trigger.cue is Cue.OTHER:
        warnings.append("The bot cannot watch for that trigger, so the GM will fire it.")
    warnings += options.doubts(creature, order, actions)
    if scene.fight.exploration and not scene.fight.exploration.is_halted:
        warnings = []  # no distance is too far, and what comes of it is seen at once
    return list(dict.fromkeys([*warnings, *_idle_options(scene, order, actions)]))


def _attacks_lying_down(
    scene: Scene, creature: Creature, order: Order, actions: list[Action]
) -> bool:
    """One that has to close in stands up unasked, as anyone does at the quick pace."""
    if not creature.effects or scene.rules.quick_pace or not rises_to_attack(creature, order):
        return False
    return any(
        action.attack_bonus is not None and geometry.can_reach(scene, creature, action, scene[key])
        for deed, action in zip(order.deeds, actions, strict=True)
        for key in deed.targets
        if scene.knowledge.side_knows(creature.side, scene[key])
    )


def _idle_options(scene: Scene, order: Order, actions: list[Action]) -> Iterator[str]:
    """Parts of the order that will make no difference."""
    draft = order.draft
    if draft.flanking and scene.grid is not None:
        yield "On a map, flanking is worked out from where everyone stands."
    if draft.vital and not any(action.source is Source.WEAPON for action in actions):
        yield "A vital strike needs a weapon attack, and this order has none."
    if order.nonlethal and not any(a.reach and a.attack_bonus is not None for a in actions):
        yield "Only a melee attack can be nonlethal, and this order has none."
    levelled = (a.level or (a.script and a.source is Source.FEATURE) for a in actions)
    if draft.level is not None and not order.using and not any(levelled):
        yield "Nothing in this order is cast at a level, so level: makes no difference."


def _vet_options(scene: Scene, creature: Creature, order: Order) -> None:
    if (
        order.draft.vital
        and not scene.rules.on(Rule.VITAL_STRIKE)
        and not has(creature, "vital strike")
    ):
        raise Refusal("Vital strikes (S6) are switched off in this campaign.")
    if order.cover is Cover.TOTAL:
        raise Refusal("A target with total cover cannot be attacked. Choose another.")
    if order.trigger is None:
        return
    held = [deed for deed in order.deeds if deed.cost is Cost.ACTION]
    if not held and order.move is None:
        if bonus := next((deed for deed in order.deeds if deed.cost is Cost.BONUS), None):
            raise Refusal(f"{bonus.action} is a bonus action, and only an action can be readied.")
        raise Refusal("There is nothing to ready. Give an action or a move with when:.")
    if held and order.move is not None and not scene.rules.on(Rule.LASTING_READY):
        raise Refusal("With S2 switched off, a Ready holds an action or a move, but not both.")


def _vet_costs(rehearsal: Scene, creature_id: int, order: Order) -> list[Action]:
    """Pay for everything on a copy of the fight, so that the costs add up."""
    actions, paid = [], set()
    takes_action = order.draft.parry or order.trigger or order.gives_up_action
    if takes_action and rehearsal[creature_id].turn.action:
        raise budget.already_used(rehearsal[creature_id], Cost.ACTION)
    for deed in order.deeds:
        action = repertoire.of_deed(rehearsal[creature_id], deed, order.using, rehearsal.rules)
        actions.append(action)
        use = Use(creature_id, action, deed.targets, deed.square, order.using)
        use.level, use.part_of = order.draft.level, deed.part_of
        if deed.group not in paid:
            budget.pay(rehearsal, creature_id, deed, action, order.using)
            paid.add(deed.group)
        budget.check(rehearsal, rehearsal[creature_id], deed, action)
        budget.note(rehearsal, creature_id, deed, action)
        aimless = action.aim is Aim.ENEMY and not deed.targets and deed.square is None
        if aimless and order.trigger is None and not geometry.is_burst(action):
            raise Refusal(
                f"{deed.part_of or action.name} needs a target. "
                "Add target: with a creature, a group, or any."
            )
        if deed.targets == (creature_id,) and action.is_strike and action.aim is Aim.ENEMY:
            raise Refusal(
                f"{rehearsal[creature_id].name} cannot attack itself. Name another target."
            )
        if not deed.part_of:  # a routine passes over whichever of its parts cannot be done
            performing.vet(rehearsal, use)
            _spend(rehearsal, use)
    return actions


def _spend(rehearsal: Scene, use: Use) -> None:
    action, creature = use.action, rehearsal[use.actor]
    if action.uses:
        repertoire.spend(rehearsal, creature.id, {action.uses: action.price})
    if use.is_spell:
        price = repertoire.spell(creature, action.called, action.level, rehearsal.rules)[2]
        repertoire.spend(rehearsal, creature.id, price)
    if action.tags & {Tag.DASH, Tag.DISENGAGE}:
        rehearsal.change_turn(creature.id, dashes=creature.turn.dashes + 1)
    if (shaped := foreseen(creature, action, use.using)) is not creature:
        rehearsal.change(creature.id, sheet=shaped.sheet, true_form=shaped.true_form)
    if use.targets in ((), (creature.id,)) and action.aim is not Aim.ENEMY:
        rehearsal.change(creature.id, effects=budget.hastened(rehearsal[use.actor], action).effects)
    if action.script == MOUNT.script:  # so that the move is judged at the mount's speed
        riding.seat(rehearsal, creature.id, rehearsal[use.targets[0]])
    if Tag.DISENGAGE in action.tags:
        rehearsal.first_time(creature.id, "disengaged")
