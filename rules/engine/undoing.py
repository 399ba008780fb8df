"""Going back to an earlier state, without losing what others have done since."""

from rules.engine import entrances, leaving, sheet_changes
from rules.engine.dispatch import Outcome
from rules.mechanics import placement, presence
from rules.mechanics.knowledge import controller
from rules.mechanics.scene import Scene
from rules.model import Creature, Fight, Kind, Order, Turn, evolve
from rules.refusals import Refusal
from rules.rounds import fog, waking
from rules.rounds.orders.observing import HAS_DECLARED
from rules.rounds.resolution import running
from rules.rounds.resolution.lifecycle import FIXED_DELAY


def undo(current: Fight, earlier: Fight) -> Outcome:
    """The earlier state, with the joins, sheets, settings and choices of the current one.

    Orders given since are kept if their wave is still the one in hand, and withdrawn if not.
    """
    scene = Scene(evolve(earlier, serial=current.serial, rules=current.rules, stamp=current.stamp))
    same_wave = current.place_in_play == earlier.place_in_play
    same_map = not is_another_map(current, earlier)
    for creature in current.creatures:
        if creature.id in scene.creatures:
            _carry_over(scene, creature)
        elif creature.character is not None:
            _rejoin(scene, creature if same_map else evolve(creature, space=None))
    sheet_changes.catch_up(scene, announce=False)
    for creature in current.creatures if not (earlier.exploration and same_wave) else ():
        _carry_order(scene, creature, same_wave and same_map, current.round)
    agenda = scene.fight.agenda
    if not same_wave or agenda is not None or current.ended:
        scene.set(stamp=scene.new_id())
    if agenda is not None:
        running.ask_afresh(scene, agenda)
    elif earlier.exploration and not same_wave:
        scene.tell(Kind.NEW_ROUND, "Back to exploring.")
    elif not same_wave or current.ended:
        kind = Kind.NEW_ROUND if earlier.wave == 1 else Kind.LAST_CALL
        scene.tell(kind, f"Back to round {earlier.round}, with its orders as they stood.")
    if agenda is None and not earlier.exploration:
        waking.stir(scene)
    fog.remember(scene)
    return Outcome(scene.freeze(), tuple(scene.events))


def is_another_map(one: Fight, other: Fight) -> bool:
    return one.entrances != other.entrances or _extent(one) != _extent(other)


def _extent(fight: Fight) -> tuple[int, int] | None:
    return (fight.grid.width, fight.grid.height) if fight.grid else None


def _carry_over(scene: Scene, now: Creature) -> None:
    if now.restocked != scene[now.id].restocked:
        raise Refusal(
            f"That cannot be undone: {now.name}'s items or coins changed while they were out of "
            "the fight, and would be copied or lost. Put things right by hand, with /hp and /item."
        )
    scene.change(now.id, choices=now.choices)
    if now.sheet_version != scene[now.id].sheet_version:
        saved = sheet_changes.as_saved(now)
        version = now.sheet_version
        scene.add(evolve(scene[now.id], name=now.name, saved_sheet=saved, sheet_version=version))


def _rejoin(scene: Scene, now: Creature) -> None:
    """It joined after the change that is being undone."""
    for other in scene:
        if other.character == now.character:  # it had left, and has come back
            scene.discard(other.id)
    gone = [c for c in scene.fight.departed if c.character == now.character]
    scene.set(departed=tuple(c for c in scene.fight.departed if c not in gone))
    turn = leaving.turn_kept(scene, gone[0]) if gone else Turn()
    if scene.fight.agenda is not None:
        turn = evolve(turn, action=True)
    fresh = evolve(now, order=None, turn=turn, engaged=frozenset(), leaving=False)
    near = now.space[:2] if now.space else entrances.usual(scene, now.side)
    placement.make_way(scene, presence.enter(scene, fresh, near, by_gm=True))
    placement.set_engaged(scene, now.id, now.engaged & scene.creatures.keys())
    leaving.shed_stale_effects(scene, now.id)


def _carry_order(scene: Scene, now: Creature, same_wave: bool, round_number: int) -> None:
    if now.id not in scene.creatures:
        return
    then, order = scene[now.id], now.order
    if same_wave and order == FIXED_DELAY:
        return
    if same_wave and (order is None or _still_makes_sense(scene, order)):
        once = then.turn.once | (now.turn.once & {HAS_DECLARED})
        turn = evolve(then.turn, observing=now.turn.observing, once=once)
        if order is not None or now.hp > 0:  # dying took its order, and undoing that returns it
            scene.change(now.id, order=order, turn=turn)
    elif order is not None:
        if same_wave:
            scene.change(now.id, order=None)
        text = f"The GM undid a step, so {now.name}'s order for round {round_number} is withdrawn."
        scene.whisper(Kind.NOTICE, text, controller(now))


def _still_makes_sense(scene: Scene, order: Order) -> bool:
    """False if it is aimed only at creatures that the undoing takes out of the fight."""
    aims = [deed.targets for deed in order.deeds] + [order.move.targets if order.move else ()]
    return all(not aim or any(key in scene.creatures for key in aim) for aim in aims)
