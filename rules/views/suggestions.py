"""Whole orders that suit the moment, from what the viewer knows."""

from collections.abc import Iterator

from rules.mechanics import areas, geometry
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able
from rules.model import Actor, Cost, Creature, Fight, Heading, Tag
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds.orders.autopilot.choices import choices
from rules.rounds.orders.autopilot.plans import Aimed, Plan
from rules.rounds.orders.deeds import surges_of
from rules.rounds.orders.reading import read_order
from rules.rounds.orders.vetting import vet
from rules.views import prices, spots
from rules.views.guesswork import as_guessed
from rules.views.panels import subject
from rules.views.types import Suggestion

_MOST = 3


def suggestions(fight: Fight, viewer: Actor, who: str = "") -> tuple[Suggestion, ...]:
    """The best first. Each would be accepted as it stands."""
    scene = Scene(fight)
    me = subject(scene, viewer, who)
    guess = as_guessed(fight, viewer, me)
    foes = (guess[key] for key in guess.knowledge.fair_game(me.side))
    if not is_able(me) or not any(guess.knowledge.side_knows(me.side, foe) for foe in foes):
        return ()
    found: dict[str, Suggestion] = {}
    for plan in choices(guess, guess[me.id]):
        if not plan.deeds or (label := ", ".join(_in_words(guess, me, plan))) in found:
            continue
        _follow_the_targets(guess, me, plan)
        try:
            draft = plan.order(guess, guess[me.id]).draft
            order = read_order(scene, viewer, me, draft)
            vet(scene, viewer, me, order)
        except Refusal:
            continue
        paid = tuple(_prices(scene, me, plan))
        found[label] = Suggestion(label[0].upper() + label[1:], paid, draft)
        if len(found) == _MOST:
            break
    return tuple(found.values())


def _prices(scene: Scene, me: Creature, plan: Plan) -> Iterator[str]:
    for cost, deeds in plan.deeds.items():
        for deed in deeds if cost is not Cost.EXTRA else ():
            if price := prices.of_action(scene, me, deed.action):
                yield f"{deed.action.name}: {price}"
    if Cost.EXTRA in plan.deeds:
        yield from (f"{surge}: 1 use" for surge in surges_of(scene, me)[:1])
    if plan.using:
        yield f"{plan.using}: paid on a hit"


def _caught(scene: Scene, me: Creature, deed: Aimed) -> list[Creature]:
    use = Use(me.id, deed.action, tuple(target.id for target in deed.targets), deed.square)
    return areas.caught(scene, use, areas.footprint(scene, use)[1])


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
    named: set[str] = set()
    deeds = [d for cost in Cost if cost is not Cost.EXTRA for d in plan.deeds.get(cost, ())]
    deeds.sort(key=lambda deed: not any(target.side == me.side for target in deed.targets))
    for deed in deeds:
        name = deed.action.name
        if deed.action.area:
            yield f"{name}: {spots.toll(me, _caught(scene, me, deed))}"
        elif Tag.OFF_HAND in deed.action.tags and deed.at in named:
            yield "off hand"
        elif deed.at in named or not deed.at:
            yield name
        else:
            yield f"{name} on {listed(t.name for t in deed.targets) or deed.at}"
        named.add(deed.at)
    if Cost.EXTRA in plan.deeds:
        yield next(iter(surges_of(scene, me)), "twice")
    if plan.using:
        yield plan.using
    if plan.move and plan.move.heading is Heading.AWAY:
        yield "back off"
    elif plan.move and plan.move.heading is Heading.TOWARD:
        yield "close in" if named - {""} else plan.move_words
    elif plan.move:
        yield f"to {plan.move_words}" if plan.move.square else "stand up"
