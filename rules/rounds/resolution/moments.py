"""W2: deciding what happens next. An action happens at the first moment that it can."""

from rules.mechanics.records import Use
from rules.mechanics.status import feet_left, is_able, is_dead
from rules.model import Creature, Heading, Kind, Stage, Step, Tag
from rules.rounds.resolution import acting, contests, engaging, footwork, readying, striding
from rules.rounds.resolution.targeting import is_far_off, use_now
from rules.rounds.resolution.wave import Wave, is_busy, next_deed


def moment(wave: Wave, step: Step) -> None:
    """Put on the agenda all that is ready, or else a stride. With nothing left, the wave ends."""
    _retire(wave)
    if not wave.intents:
        return
    wave.then(Stage.MOMENT)
    ready = _ready(wave)
    # W7: stances cover the whole wave. S2: a Ready answers its trigger before anything else does.
    if stances := [use for use in ready if Tag.STANCE in use.action.tags]:
        wave.steps[:0] = [Step(Stage.ACT, (use.actor,)) for use in stances]
    elif ready:
        wave.steps[:0] = contests.arrange(wave, [use for use in ready if use.reaction] or ready)
    else:
        wave.then(Stage.STRIDE)


def stride(wave: Wave, step: Step) -> None:
    movers = [c.id for c, intent in wave if is_busy(intent) and not wave.is_held(intent)]
    if _advance(wave, movers):
        return
    # Those who had stopped looking for a way look once more, now that the crowd is still.
    for key in (weary := [key for key in movers if wave.intents[key].waited >= striding.PATIENCE]):
        wave.change(key, waited=striding.PATIENCE - 1, clock=wave.now)
    if not weary or not _advance(wave, movers):
        _break_standstill(wave)


def escape(wave: Wave, step: Step) -> None:
    """W3: the winner of a contest finishes its move, and then the loser may try."""
    (key,) = step.creatures
    if key not in wave.intents:
        return
    now = wave.now
    if _advance(wave, [key]):
        wave.now = now  # everyone else's clock stands still meanwhile
        wave.change(key, clock=now)
        wave.then(Stage.ESCAPE, key)
        wave.steps[:0] = [Step(Stage.ACT, (c.id,)) for c, intent in wave if intent.reacting]
    else:
        footwork.report(wave, key)


def _advance(wave: Wave, movers: list[int]) -> bool:
    advance = engaging.advance if wave.scene.grid is None else striding.advance
    moved = advance(wave, movers)
    if moved:
        readying.watch(wave)
    return moved


def _retire(wave: Wave) -> None:
    """Let go of those who have finished, or who were dropped before they could (W3)."""
    for creature, intent in wave:
        able = is_able(creature)
        if not able or (not intent.deeds and intent.move is None):
            footwork.report(wave, creature.id)
            del wave.intents[creature.id]
        if not able and not is_dead(creature) and intent.deeds and not intent.paid:
            wave.scene.tell(Kind.NOTE, f"{creature.name} never gets to act.", creature.id)


def _ready(wave: Wave) -> list[Use]:
    ready = []
    for creature, intent in wave:
        deed = next_deed(intent)
        if deed is None or wave.is_held(intent):
            continue
        known = wave.known_action(creature, deed)
        if known and is_far_off(wave.scene, creature, deed, known):
            continue
        action = acting.upcoming(wave, creature)
        intent = wave.intents[creature.id]
        if action and next_deed(intent) and (use := use_now(wave.scene, creature, intent, action)):
            ready.append(use)
    return ready


def _break_standstill(wave: Wave) -> None:
    """No one can act or move as things are. Each call gives up the least that will change that."""
    free = [(c, intent) for c, intent in wave if is_busy(intent) and not wave.is_held(intent)]
    if stuck := [(creature, intent.move) for creature, intent in free if intent.move is not None]:
        for creature, move in stuck:
            footwork.report(wave, creature.id)
            wave.change(creature.id, move=None, route=())
            if move.heading is Heading.TO and not wave.scene[creature.id].turn.travelled:
                _tell_blocked(wave, creature.id)
    elif free:
        _fall_back_or_give_up(wave, [creature for creature, _ in free])
    elif any(intent.after for intent in wave.intents.values()):
        for key in list(wave.intents):
            wave.change(key, after=frozenset())
    else:
        _legendary(wave)


def _fall_back_or_give_up(wave: Wave, stuck: list[Creature]) -> None:
    """No one gives up while another's fallback, such as a Dash, may yet bring it within reach."""
    for creature in stuck:
        footwork.report(wave, creature.id)
    fell_back = [acting.fall_back(wave, creature) for creature in stuck]
    if not any(fell_back):
        for creature in stuck:
            acting.give_up(wave, creature)


def _tell_blocked(wave: Wave, creature_id: int) -> None:
    creature, move = wave.scene[creature_id], wave.intents[creature_id].order.move
    if creature.space is not None and move is not None and creature.space[:2] != move.square:
        verb = "get through" if feet_left(creature) else "move"
        wave.scene.tell(Kind.MOVE, f"{creature.name} cannot {verb}.", creature_id)


def _legendary(wave: Wave) -> None:
    """W7: legendary actions follow the wave's other actions, one at a time."""
    for creature, _ in wave:
        footwork.report(wave, creature.id)
        action = acting.upcoming(wave, creature)
        if action is None:
            continue
        if use_now(wave.scene, creature, wave.intents[creature.id], action):
            wave.then(Stage.ACT, creature.id)
        else:
            _fall_back_or_give_up(wave, [creature])
        return
