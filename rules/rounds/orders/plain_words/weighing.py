"""Trying readings against the fight, to find those that can be done and whether one is sure."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.mechanics import areas, geometry
from rules.mechanics.records import Use
from rules.model import Aim, Order, Source
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds.orders.describing import Describer
from rules.rounds.orders.plain_words.choosing import LESS_LIKELY
from rules.rounds.orders.plain_words.drafting import Candidate
from rules.rounds.orders.plain_words.heard import Reading
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.reading import read_order
from rules.rounds.orders.vetting import vet

_MOST_OFFERED = 5
_MOST_TRIED = 8


class Weighed(NamedTuple):
    readings: list[Reading]
    sure: bool = False
    guessed: bool = False  # and not merely one of several that the words fit
    harm: str = ""  # what the first would do that needs a yes
    refusal: Refusal | None = None  # of the likeliest, if none can be done


def weigh(lexicon: Lexicon, candidates: Iterable[Candidate]) -> Weighed:
    scene, actor, me = lexicon.scene, lexicon.actor, lexicon.creature
    readings: dict[str, Reading] = {}
    best: Candidate | None = None
    harm, refusal = "", None
    for candidate in list(candidates)[:_MOST_TRIED]:
        settled = best and not best.guessed and candidate.cost >= best.cost + LESS_LIKELY
        if settled or len(readings) == _MOST_OFFERED:
            break
        try:
            order = read_order(scene, actor, me, candidate.draft)
            vet(scene, actor, me, order)
        except Refusal as reason:
            refusal = refusal or reason
            continue
        words = Describer(scene).order(me, order)
        readings.setdefault(words, Reading(candidate.draft, words))
        if best is None:
            best, harm = candidate, _harm(lexicon, order)
    if best is None:
        return Weighed([], refusal=refusal)
    sure = len(readings) == 1 and not best.guessed and not harm
    return Weighed(list(readings.values()), sure, best.guessed, harm)


def _harm(lexicon: Lexicon, order: Order) -> str:
    """Words are easily misread, so they never hurt a friend or heal an enemy unasked."""
    scene, me = lexicon.scene, lexicon.creature
    for deed in order.deeds:
        if (action := lexicon.action(deed.action)) is None:
            continue
        targets = [scene[key] for key in deed.targets]
        foes = [c.name for c in targets if c.side != me.side]
        if foes and action.aim is Aim.ALLY and action.source is not Source.BASIC:
            return f"{action.name} would help {listed(foes, most=4)}."
        if action.aim is not Aim.ENEMY or action.forms:
            continue
        friends = [c for c in targets if c.side == me.side and not geometry.is_burst(action)]
        placed = deed.square is not None or geometry.is_burst(action)
        if action.area and placed and (order.move is None or action.range):
            friends += areas.friends_caught(
                scene, Use(me.id, action, deed.targets, deed.square, order.using)
            )
        if friends:
            return (
                f"{action.name} would hit {listed(dict.fromkeys(c.name for c in friends), most=4)}."
            )
    return ""
