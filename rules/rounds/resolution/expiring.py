"""W7 and W8: ending the effects that wait for a turn, at the moment that `durations` gives them."""

from collections.abc import Iterator
from operator import attrgetter

from rules.mechanics import geometry, rolls
from rules.mechanics.catalogue import entry, meaning
from rules.mechanics.condition_names import shown_as
from rules.mechanics.effects import is_due, is_owed, only_slows, remove_effects, update_effect
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, is_able, speed
from rules.model import Cost, Creature, Effect, Heading, Intent, Kind, Until, evolve
from rules.rounds import durations
from rules.rounds.resolution.movement import routing
from rules.rounds.resolution.wave import Wave, is_busy, next_deed


def begin_round(scene: Scene) -> None:
    """Once everyone's start of the round is over, end what no one is owed a turn under."""
    for bearer, effect in _due(scene, list(scene.creatures)):
        if not durations.is_owed_to_anyone(scene, bearer, effect):
            remove_effects(scene, bearer.id, effect.__eq__)
        elif bearer.sheet.legendary_actions and _forfeits(bearer, effect):
            # Settled now, so that it can be given the legendary actions that follow the end.
            _forfeit(scene, bearer, effect, ", but not its legendary actions")
            _count_as_served(scene, bearer, effect)


def lapse(wave: Wave, wave_is_over: bool = False) -> bool:
    """End what has given everyone their turn, and hold back its bearer until then.

    True if anything ended.
    """
    scene, ended = wave.scene, False
    _catch_in_mid_move(wave)
    if not wave.bearers:
        return False
    for bearer, effect in _due(scene, wave.bearers):
        waiting_for = awaited(wave, bearer, effect)
        delaying = _has_yet_to_act(bearer, effect)  # a Delay is no way out
        if not delaying and (wave_is_over or not waiting_for):
            _end(scene, bearer, effect)
            ended = True
    for key in wave.bearers:
        if key in wave.intents and key in scene.creatures:
            stalled = bool(durations.paid_for(scene, scene[key]))
            if stalled != wave.intents[key].stalled:
                wave.change(key, stalled=stalled, clock=wave.now)
    return ended


def awaited(wave: Wave, bearer: Creature, effect: Effect) -> set[int]:
    """Those who must act before a due effect ends."""
    waiting_for = set()
    if durations.awaits_its_source(effect):
        source = wave.scene.creatures.get(effect.source or 0)
        if source is None or not _has_an_action(source):
            waiting_for.add(effect.source or 0)  # no one's action ends it, so the wave's end does
        elif source.id in wave.intents and _is_in_its_turn(wave.intents[source.id]):
            waiting_for.add(source.id)
    if durations.costs_a_turn(bearer, effect) and bearer.id in wave.intents:
        waiting_for.update([bearer.id] if is_busy(wave.intents[bearer.id]) else [])
    waiting_for.update(
        creature.id
        for creature, intent in wave
        if is_owed(effect, creature.id)
        and any(bearer.id in d.targets and d.cost is not Cost.LEGENDARY for d in intent.deeds)
        and durations.concerns(creature, bearer, effect)
    )
    return waiting_for


def end_turn(scene: Scene, creature_id: int) -> None:
    """As the round ends: repeated saves, and whatever waited for this creature's turn."""
    for effect in scene[creature_id].effects:
        bearer = scene[creature_id]
        if effect not in bearer.effects:
            continue
        had_a_turn = not durations.came_late(scene, bearer, effect)
        if (
            effect.lasts is Until.ITS_TURN_STARTS  # W7: everyone's starts with the round
            or (effect.lasts is Until.ITS_TURN_ENDS and had_a_turn)
            or is_due(scene, effect)
        ):
            remove_effects(scene, creature_id, effect.__eq__)
        elif had_a_turn and effect.repeat_save is not None:
            _save_again(scene, bearer, effect)
        elif had_a_turn:
            entry(scene, effect.name).turn_end(scene, bearer, effect)
    if scene[creature_id].effects:  # whatever costs it a turn from now on costs it the next
        scene.change_turn(creature_id, action=True)


def _catch_in_mid_move(wave: Wave) -> None:
    """What cuts short a move under way, or a Dash that has gained nothing yet, takes this turn."""
    scene = wave.scene
    for bearer in list(filter(attrgetter("effects"), scene.creatures.values())):
        if (intent := wave.intents.get(bearer.id)) is None:
            continue
        for effect in bearer.effects:
            late = effect.landed and durations.came_late(scene, bearer, effect)
            if not late or not isinstance(effect.lasts, Until):
                continue
            free = evolve(bearer, effects=tuple(e for e in bearer.effects if e != effect))
            turn = bearer.turn
            dash_is_lost = turn.dashes and not turn.bonus and turn.feet <= speed(free)
            at_stake = only_slows(scene, effect) or (
                dash_is_lost and durations.disables(bearer, effect)
            )
            if at_stake and _is_on_its_way(wave, free, intent):
                _count_as_served(scene, bearer, effect)


def _is_on_its_way(wave: Wave, creature: Creature, intent: Intent) -> bool:
    way = routing.bearing(wave, creature, intent) if feet_left(creature) else None
    if way is None or way.move.heading is not Heading.TOWARD:
        return way is not None
    quarries = routing.quarries(wave.scene, creature, way.move)
    return all(geometry.distance(wave.scene, creature, other) > way.reach for other in quarries)


def _count_as_served(scene: Scene, bearer: Creature, effect: Effect) -> None:
    assert effect.landed is not None
    landed = evolve(effect.landed, acted=effect.landed.acted - {bearer.id})
    update_effect(scene, bearer.id, effect, evolve(effect, landed=landed))


def _due(scene: Scene, bearers: list[int]) -> Iterator[tuple[Creature, Effect]]:
    for key in bearers:
        for effect in scene[key].effects if key in scene.creatures else ():
            if is_due(scene, effect) and effect in scene[key].effects:
                yield scene[key], effect


def _has_an_action(creature: Creature) -> bool:
    order = creature.turn.order
    if order is None or order.trigger is not None:
        return False
    return any(deed.cost is not Cost.LEGENDARY for deed in order.deeds)


def _is_in_its_turn(intent: Intent) -> bool:
    """A turn includes the move away. Following someone has no end but the wave's."""
    leaving = intent.move is not None and intent.move.heading is not Heading.TOWARD
    return leaving or next_deed(intent) is not None


def _has_yet_to_act(bearer: Creature, effect: Effect) -> bool:
    unused = not bearer.turn.action or bearer.turn.keeps_movement
    return unused and is_able(bearer) and durations.costs_a_turn(bearer, effect)


def _forfeits(bearer: Creature, effect: Effect) -> bool:
    unused = not bearer.turn.action
    return unused and durations.costs_a_turn(bearer, effect) and durations.disables(bearer, effect)


def _forfeit(scene: Scene, bearer: Creature, effect: Effect, but: str = "") -> None:
    why = shown_as(scene, effect.name)
    scene.tell(Kind.CONDITION, f"{bearer.name} loses its turn ({why}){but}.", bearer.id)
    mobile = (e for e in bearer.effects if "immobile" not in meaning(scene, e.name).names)
    feet = bearer.turn.feet + feet_left(evolve(bearer, effects=tuple(mobile)))
    scene.change_turn(bearer.id, action=True, bonus=True, feet=feet, declared=True)


def _end(scene: Scene, bearer: Creature, effect: Effect) -> None:
    if _forfeits(bearer, effect):
        _forfeit(scene, bearer, effect)
    remove_effects(scene, bearer.id, effect.__eq__)


def _save_again(scene: Scene, bearer: Creature, effect: Effect) -> None:
    save = effect.repeat_save
    assert save is not None
    test = rolls.save(scene, bearer, save.ability, save.dc, averts=[effect.name])
    aim = "to stop" if effect.name.endswith("ing") else "against being"
    over = rolls.succeeds(scene, test, f"{aim} {shown_as(scene, effect.name)}")
    entry(scene, effect.name).after_repeat_save(scene, scene[bearer.id], effect, test)
    if over:
        remove_effects(scene, bearer.id, effect.__eq__)
