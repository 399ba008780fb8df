"""Whole orders that suit the moment, from what the viewer knows."""

from collections.abc import Iterator
from itertools import groupby

from rules.mechanics import areas, geometry, repertoire
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able
from rules.model import Actor, Cost, Creature, Fight, Heading, Tag
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds.orders.autopilot.appraisal import is_attack
from rules.rounds.orders.autopilot.choices import choices
from rules.rounds.orders.autopilot.plans import Aimed, Plan
from rules.rounds.orders.deeds import surges_of
from rules.rounds.orders.options import BONUS_FIRST
from rules.rounds.orders.reading import read_order
from rules.rounds.orders.vetting import vet
from rules.views import prices, spots
from rules.views.guesswork import as_guessed
from rules.views.panels import repeated_order, subject
from rules.views.types import Suggestion


def suggestions(
    fight: Fight, viewer: Actor, who: str = "", most: int = 3
) -> tuple[Suggestion, ...]:
    """The best first. Each would be accepted as it stands."""
    scene = Scene(fight)
    me = subject(scene, viewer, who)
    guess = as_guessed(fight, viewer, me)
    foes = (guess[key] for key in guess.knowledge.fair_game(me.side))
    if not is_able(me) or not any(guess.knowledge.side_knows(me.side, foe) for foe in foes):
        return ()
    found: dict[str, Suggestion] = {}
    again = repeated_order(fight, viewer, who)
    for rank, plan in enumerate(choices(guess, guess[me.id])):
        if rank and any(deed.action.name == "Door" for deed in plan.deeds.get(Cost.FREE, ())):
            continue  # a way round is no advice to one who has something better to do from here
        _hide_first(guess, me, plan)
        if not plan.deeds or (label := ", ".join(_in_words(guess, me, plan))) in found:
            continue
        _follow_the_targets(guess, me, plan)
        try:
            draft = plan.order(guess, guess[me.id]).draft
            order = read_order(scene, viewer, me, draft)
            vet(scene, viewer, me, order)
        except Refusal:
            continue
        if again and (order.deeds, order.using) == (again.deeds, again.using):
            continue  # it has a button already
        paid = tuple(_prices(scene, me, plan))
        found[label] = Suggestion(label[0].upper() + label[1:], paid, draft)
        if len(found) == most:
            break
    return tuple(found.values())


def _prices(scene: Scene, me: Creature, plan: Plan) -> Iterator[str]:
    for cost, deeds in plan.deeds.items():
        for deed in deeds if cost is not Cost.EXTRA or not plan.surges else ():
            if price := prices.of_action(scene, me, deed.action):
                yield f"{deed.action.name}: {price}"
    if plan.surges:
        yield from (f"{surge}: 1 use" for surge in surges_of(scene, me)[:1])
    if plan.using not in ("", BONUS_FIRST):
        yield f"{plan.using}: paid on a hit"


def _caught(scene: Scene, me: Creature, deed: Aimed) -> list[Creature]:
    use = Use(me.id, deed.action, tuple(target.id for target in deed.targets), deed.square)
    return areas.caught(scene, use, areas.footprint(scene, use)[1])


def _hide_first(scene: Scene, me: Creature, plan: Plan) -> None:
    """One who can hide as a bonus action does so before a shot, if there is cover to do it in."""
    shot = next(iter(plan.deeds.get(Cost.ACTION, ())), None)
    if shot is None or shot.action.reach or not is_attack(shot.action) or not shot.targets:
        return
    quick = (a for a in repertoire.actions(me, scene.rules) if a.cost is Cost.BONUS)
    hide = next((action for action in quick if action.name == "Hide" and not action.uses), None)
    moves = plan.move and plan.move.heading is not Heading.TOWARD
    free = not (moves or plan.using or me.turn.bonus or Cost.BONUS in plan.deeds)
    if hide and free and (spot := spots.shelter(scene, scene[me.id], shot.targets)):
        plan.add(Cost.BONUS, Aimed(hide))
        plan.go_to(spot[:2])
        plan.using = BONUS_FIRST


def _follow_the_targets(scene: Scene, me: Creature, plan: Plan) -> None:
    deeds = plan.deeds.get(Cost.ACTION, [])
    if len(deeds) == 1 and deeds[0].action.area and me.space:
        foes = tuple(c for c in _caught(scene, me, deeds[0]) if c.side != me.side)
        if not geometry.is_burst(deeds[0].action) and spots.can_follow(
            scene, me, deeds[0].action, foes
        ):
            deeds[0] = Aimed(deeds[0].action, foes)


def _in_words(scene: Scene, me: Creature, plan: Plan) -> Iterator[str]:
    """Short enough for a button: each target is named once."""
    if plan.using == BONUS_FIRST:
        shot = plan.deeds[Cost.ACTION][0]
        yield f"Hide at {plan.move_words}, then {shot.action.name} on {shot.at}"
        return
    named: set[str] = set()
    costs = (cost for cost in Cost if cost is not Cost.EXTRA or not plan.surges)
    deeds = [deed for cost in costs for deed in plan.deeds.get(cost, ())]
    deeds.sort(key=lambda deed: not any(target.side == me.side for target in deed.targets))
    for deed, same in groupby(deeds):
        times = len(list(same))
        name = f"{deed.action.name} ×{times}" if times > 1 else deed.action.name
        if deed.action.area:
            yield f"{name}: {spots.toll(me, _caught(scene, me, deed))}"
        elif deed.action.name == "Door":
            yield f"open the door at {deed.at}"
        elif Tag.OFF_HAND in deed.action.tags and deed.at in named:
            yield "off hand"
        elif deed.at in named or not deed.at:
            yield name
        else:
            yield f"{name} on {listed(t.name for t in deed.targets) or deed.at}"
        named.add(deed.at)
    if plan.surges:
        yield next(iter(surges_of(scene, me)), "twice")
    if plan.using:
        yield plan.using
    if plan.move and plan.move.heading is Heading.AWAY:
        yield "back off"
    elif plan.move and plan.move.heading is Heading.TOWARD:
        yield "close in" if named - {""} else plan.move_words
    elif plan.move:
        yield f"to {plan.move_words}" if plan.move.square else "stand up"
