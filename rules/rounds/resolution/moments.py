"""W2: deciding what happens next. An action happens at the first moment that it can."""

from collections.abc import Container

from rules.features import stealth
from rules.grid import Point
from rules.mechanics.records import Use
from rules.mechanics.states import is_dead
from rules.mechanics.status import feet_left, is_able
from rules.model import Creature, Deed, Heading, Intent, Kind, Move, Stage, Step, Tag
from rules.model.orders import OPEN_HEADINGS
from rules.refusals import Refusal
from rules.rounds.durations import will_be_able
from rules.rounds.resolution import acting, expiring, ordering, readying
from rules.rounds.resolution.movement import destinations, moving, no_map, on_grid
from rules.rounds.resolution.targeting import is_far_off, use_now
from rules.rounds.resolution.wave import Wave, is_busy, next_deed


def moment(wave: Wave, step: Step) -> None:
    """Put on the agenda all that is ready, or else a stride. With nothing left, the wave ends."""
    expiring.lapse(wave)
    _retire(wave)
    if not wave.intents:
        return
    wave.then(Stage.MOMENT)
    ready = _ready(wave, wave.intents)
    # W7: stances cover the whole wave. S2: a Ready answers its trigger before anything else does.
    if stances := [use for use in ready if Tag.STANCE in use.action.tags]:
        wave.steps[:0] = [Step(Stage.ACT, (use.actor,)) for use in stances]
        return
    if destinations.choose_ways(wave):
        return
    if ready and (steps := ordering.arrange(wave, [u for u in ready if u.reaction] or ready)):
        wave.steps[:0] = steps
        return
    waiting = {use.actor for use in ready}
    for key, intent in wave.intents.items():
        if intent.waiting or key in waiting:
            wave.change(key, waiting=key in waiting, clock=wave.now)
    wave.then(Stage.STRIDE)


def stride(wave: Wave, step: Step) -> None:
    movers = _free(wave)
    if not _advance(wave, movers):
        # Those who had stopped looking for a way look once more, now that the crowd is still.
        weary = [key for key in movers if wave.intents[key].waited >= on_grid.PATIENCE]
        for key in weary:
            wave.change(key, waited=on_grid.PATIENCE - 1, clock=wave.now)
        if not weary or not _advance(wave, movers):
            _break_standstill(wave)
    readying.watch(wave)


def escape(wave: Wave, step: Step) -> None:
    """W3: the winners of a contest finish their moves, and then the loser may try."""
    movers = wave.scene.in_order(key for key in step.creatures if key in wave.intents)
    if movers and _advance_alone(wave, movers):
        wave.then(Stage.ESCAPE, *movers)
        readying.watch(wave)
    else:
        for key in movers:
            moving.report(wave, key)


def readies(wave: Wave, step: Step) -> None:
    """W8: the Readies that have been set off go before anything that has not begun."""
    reacting = [c.id for c, intent in wave if intent.reacting and is_able(c)]
    destinations.choose_ways(wave)
    if ready := _ready(wave, reacting):
        wave.steps[:0] = [*ordering.arrange(wave, ready), step]
    elif _advance_alone(wave, [key for key in reacting if is_busy(wave.intents[key])]):
        wave.then(Stage.READIES)
        readying.watch(wave)


def _advance(wave: Wave, movers: list[int]) -> bool:
    return (no_map.advance if wave.scene.grid is None else on_grid.advance)(wave, movers)


def _advance_alone(wave: Wave, movers: list[int]) -> bool:
    """Everyone else's clock stands still meanwhile."""
    now = wave.now
    moved = _advance(wave, movers)
    wave.now = now
    for key in movers:
        wave.change(key, clock=now)
    return moved


def _free(wave: Wave) -> list[int]:
    """Those who have something to do, and wait for no one, in order of name."""
    return [
        key
        for key in wave.scene.creatures
        if (intent := wave.intents.get(key))
        and is_busy(intent)
        and not (intent.waiting or wave.is_held(intent))
    ]


def _retire(wave: Wave) -> None:
    """Let go of those who have finished, or who were dropped before they could (W3)."""
    for creature, intent in wave:
        able = is_able(creature) or (intent.stalled and will_be_able(wave.scene, creature))
        if able and (intent.deeds or intent.move):
            continue
        moving.report(wave, creature.id)
        del wave.intents[creature.id]
        if creature.effects and creature.turn.travelled:
            stealth.show_if_seen(wave.scene, creature)
        if intent.deeds and not intent.paid and not is_dead(creature):
            wave.scene.tell(Kind.NOTE, f"{creature.name} never gets to act.", creature.id)


def _ready(wave: Wave, among: Container[int]) -> list[Use]:
    ready = []
    for creature, intent in wave:
        if creature.id not in among or (deed := next_deed(intent)) is None:
            continue
        if wave.is_held(intent) and not _takes_a_stance(wave, creature, intent):
            continue
        if creature.space and not intent.wary and _is_far_off(wave, creature, deed):
            continue
        action = acting.upcoming(wave, creature)
        intent = wave.intents[creature.id]
        if action and next_deed(intent) and (use := use_now(wave.scene, creature, intent, action)):
            ready.append(use)
    return ready


def _is_far_off(wave: Wave, creature: Creature, deed: Deed) -> bool:
    try:
        return is_far_off(wave.scene, creature, deed, wave.action(creature, deed))
    except Refusal:
        return False


def _takes_a_stance(wave: Wave, creature: Creature, intent: Intent) -> bool:
    """W7: a Dodge covers the whole round, even for one who must wait for an effect to end."""
    if intent.after or not is_able(creature):
        return False
    try:
        return Tag.STANCE in wave.action(creature, intent.deeds[0]).tags
    except Refusal:
        return False


def _break_standstill(wave: Wave) -> None:
    """No one can act or move as things are. Each call gives up the least that will change that."""
    free = [(wave.scene[key], wave.intents[key]) for key in _free(wave)]
    if stuck := [(creature, intent.move) for creature, intent in free if intent.move is not None]:
        for creature, move in stuck:
            moving.report(wave, creature.id)
            wave.change(creature.id, move=None, route=())
            if move.heading is Heading.TO and not wave.scene[creature.id].turn.travelled:
                _tell_blocked(wave, creature.id)
    elif free:
        _fall_back_or_give_up(wave, [creature for creature, _ in free])
    elif expiring.lapse(wave, wave_is_over=True):
        return
    elif waiting := [creature.id for creature, intent in wave if intent.waiting]:
        wave.steps[:0] = [Step(Stage.ACT, (key,)) for key in waiting]
    elif any(intent.after for intent in wave.intents.values()):
        for key in list(wave.intents):
            wave.change(key, after=frozenset())
    else:
        _legendary(wave)


def _fall_back_or_give_up(wave: Wave, stuck: list[Creature]) -> None:
    """No one gives up while another's fallback, such as a Dash, may yet bring it within reach."""
    for creature in stuck:
        moving.report(wave, creature.id)
    fell_back = [acting.fall_back(wave, creature) for creature in stuck]
    if not any(fell_back):
        for creature in stuck:
            acting.give_up(wave, creature)


def _tell_blocked(wave: Wave, creature_id: int) -> None:
    creature, move = wave.scene[creature_id], wave.intents[creature_id].order.move
    if move is not None and move.square is None and move.height not in (None, creature.height):
        wave.scene.tell(Kind.MOVE, f"{creature.name} cannot go up or down from there.", creature_id)
    elif creature.space and move and _goes_elsewhere(move, creature.space[:2]):
        verb = "get through" if feet_left(creature) else "move"
        wave.scene.tell(Kind.MOVE, f"{creature.name} cannot {verb}.", creature_id)


def _goes_elsewhere(move: Move, here: Point) -> bool:
    return move.heading in OPEN_HEADINGS or move.square not in (None, here)


def _legendary(wave: Wave) -> None:
    """W7: legendary actions follow the wave's other actions, one at a time."""
    for creature, _ in wave:
        moving.report(wave, creature.id)
        action = acting.upcoming(wave, creature)
        if action is None:
            continue
        if use_now(wave.scene, creature, wave.intents[creature.id], action):
            wave.then(Stage.ACT, creature.id)
        else:
            _fall_back_or_give_up(wave, [creature])
        return
