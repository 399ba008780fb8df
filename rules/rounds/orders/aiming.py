"""Turning requested actions into deeds: one for each attack, each with its targets."""

from dataclasses import replace

from rules.content.prose.attack_lists import MAX_STEPS
from rules.content.prose.headings import is_multiattack
from rules.mechanics import repertoire
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_defeated, is_hidden
from rules.mechanics.status import attack_count
from rules.model import Action, Aim, Cost, Creature, Deed, Source, Tag
from rules.refusals import Refusal
from rules.rounds.budget import extra_action
from rules.rounds.orders.deeds import Request, Targets
from rules.rounds.orders.weapons import best_routine


def spell_out(
    scene: Scene, creature: Creature, requests: list[Request], shared: Targets, group: int
) -> list[Deed]:
    """The deeds of one action: a single request, or several attacks of the Attack action."""
    first = requests[0]
    part_of = first.part_of
    if first.action.routines:
        aimed = first.targets or shared
        routine = best_routine(scene, creature, first.action, aimed.ids)
        requests = [Request(action, first.cost, first.targets) for action in routine]
        part_of = first.action.name
    elif not part_of and first.action.is_strike and first.cost in (Cost.ACTION, Cost.EXTRA):
        requests = _fill_attack_action(creature, requests)
    deeds, struck = [], 0
    for request in requests:
        action, targets = (
            request.action,
            request.targets or _share(scene, creature, request, shared),
        )
        ids = _usable(scene, action, targets.ids)
        if targets.listed and _strikes(request) and len(ids) <= sum(map(_strikes, requests)):
            ids, struck = (ids[struck % len(ids)],), struck + 1
        elif targets.listed and not action.area and 1 < action.targets < len(ids):
            raise Refusal(f"{action.name} takes at most {action.targets} targets.")
        if targets.square and action.aim is not Aim.SQUARE and not action.area:
            raise Refusal(f"{action.name} is aimed at a creature, and not at a square. Name one.")
        regardless = bool(ids) and all(is_defeated(scene[i]) or is_hidden(scene[i]) for i in ids)
        level = action.level if action.source is Source.SPELL else None
        free = level is None and not action.uses
        deeds.append(
            Deed(
                action.called,
                first.cost,
                ids,
                targets.square,
                level,
                group,
                part_of,
                regardless,
                free,
            )
        )
    return deeds


def _strikes(request: Request) -> bool:
    return request.action.is_strike and request.action.aim is not Aim.SELF


def as_routine(
    scene: Scene, creature: Creature, requests: list[Request], shared: Targets
) -> list[Request]:
    """Steps that one form of a Multiattack holds. If that is named too, the rest are added."""
    named = [request for request in requests if not request.action.routines]
    names = [request.action.name for request in named]
    asked = [request for request in requests if request.action.routines]
    wholes = [request.action for request in asked] or creature.sheet.actions
    for whole in wholes if len(asked) <= 1 and requests[0].cost is Cost.ACTION else ():
        fitting = tuple(routine for routine in whole.routines if _fits(names, routine))
        if not fitting or whole.cost is not Cost.ACTION:
            continue
        for request in named:
            repertoire.require(scene, creature, request.action)
        steps = named
        if asked:
            aimed = asked[0].targets or shared
            routine = best_routine(scene, creature, replace(whole, routines=fitting), aimed.ids)
            steps = [Request(action, Cost.ACTION, asked[0].targets) for action in routine]
            for request in (request for request in named if request.targets):
                steps[routine.index(request.action)] = request
        return [replace(step, part_of=whole.name) for step in steps]
    return []


def _fill_attack_action(creature: Creature, requests: list[Request]) -> list[Request]:
    most = attack_count(creature)
    if requests[0].cost is Cost.EXTRA:
        ways = extra_action(creature, requests[0].action, requests[0].using)
        most = min(most, ways[0][1] or most) if ways else most
    if len(requests) > most and not _could_be_a_routine(creature, requests):
        attacks = "one attack" if most == 1 else f"{most} attacks"
        raise Refusal(f"{creature.name} has {attacks}, and that order lists {len(requests)}.")
    # A grapple or a shove is made only as often as it is named.
    weapons = [r for r in requests if r.action.source is Source.WEAPON or r.action.attack_bonus]
    return requests + weapons[-1:] * (most - len(requests))


def _could_be_a_routine(creature: Creature, requests: list[Request]) -> bool:
    names, actions = [request.action.name for request in requests], creature.sheet.actions
    if any(_fits(names, routine) for action in actions for routine in action.routines):
        return True
    # A Multiattack that could not be read is for the GM to count.
    uncounted = any(is_multiattack(action.name) and not action.routines for action in actions)
    return uncounted and len(requests) <= MAX_STEPS


def _fits(names: list[str], routine: tuple[str, ...]) -> bool:
    return all(names.count(name) <= routine.count(name) for name in names)


def _share(scene: Scene, creature: Creature, request: Request, shared: Targets) -> Targets:
    """The order's targets, where they make sense for this action."""
    action = request.action
    if action.aim is Aim.SELF:
        return Targets()
    if action.aim is Aim.SQUARE:
        return shared if request.cost is not Cost.BONUS or shared.square else Targets()
    if action.aim is Aim.ALLY:
        hostile = any(scene[key].side != creature.side for key in shared.ids)
        unsuited = request.cost is Cost.BONUS and (hostile or shared.square is not None)
        if unsuited or not (shared.ids or shared.square):
            return Targets((creature.id,))
    return shared


def _usable(scene: Scene, action: Action, ids: tuple[int, ...]) -> tuple[int, ...]:
    if not ids or Tag.ON_THE_DEAD in action.tags:
        return ids
    living = tuple([key for key in ids if not is_dead(scene[key])])
    if not living:
        raise Refusal(f"{scene[ids[0]].name} is dead. Choose another target.")
    return living
