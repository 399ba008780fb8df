"""A creature's deeds happening, or failing to."""

from dataclasses import replace

from rules.grid import Space
from rules.mechanics import geometry, heights, performing, repertoire, senses
from rules.mechanics.effects import land_afresh
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import feet_left, is_able, qualifies, speed
from rules.mechanics.tape import WrongDice
from rules.model import (
    Action,
    Cost,
    Creature,
    Deed,
    Effect,
    Heading,
    Intent,
    Kind,
    Move,
    Step,
    Tag,
    evolve,
)
from rules.refusals import Prevented, Refusal
from rules.rounds import budget
from rules.rounds.orders.reading import IMPROVISE
from rules.rounds.orders.recalling import recall_late
from rules.rounds.resolution import expiring, narrating, readying, retargeting, targeting
from rules.rounds.resolution.movement import moving, routing
from rules.rounds.resolution.wave import Wave, next_deed
from rules.rounds.standing import CAME_TO_NOTHING


def act(wave: Wave, step: Step) -> None:
    if len(step.creatures) > 1:
        _all_at_once(wave, step)
    elif _one_deed(wave, step.creatures[0]) and _goes_on(wave, step.creatures[0], step.whole):
        wave.steps.insert(0, step)
    expiring.lapse(wave)
    readying.watch(wave)


def upcoming(wave: Wave, creature: Creature) -> Action | None:
    """The action of its next deed. Deeds that can no longer be done are dropped on the way."""
    while (intent := wave.intents[creature.id]).deeds:
        try:
            action = wave.action(creature, intent.deeds[0])
        except Refusal as reason:
            _abandon(wave, creature, _explain(wave.scene, creature, reason))
            continue
        # One that moves first looks for another target from where that takes it.
        if targeting.moves_first(intent) or not targeting.has_lost_target(
            wave.scene, creature, intent, action
        ):
            return action
        if retargeting.after_loss(wave, creature, action):
            return action
        if intent.order.otherwise == "Dash" or not _do_otherwise(wave, creature, action):
            _abandon(wave, creature, f"{creature.name}'s target is gone.")
    return None


def give_up(wave: Wave, creature: Creature) -> None:
    scene, deed = wave.scene, wave.intents[creature.id].deeds[0]
    action = wave.action(creature, deed)
    targets = [scene[key] for key in deed.targets if key in scene.creatures]
    unfit = targets and not any(qualifies(target, action.only, creature.id) for target in targets)
    why = f"cannot {'affect its target' if unfit else 'reach'} with {deed.action}"
    if action.area and any(geometry.can_reach(scene, creature, action, t) for t in targets):
        why = f"cannot aim {deed.action} so as to catch its target and no friend"
    elif action.reach and (fears := [c for c in geometry.feared(scene, creature) if c in targets]):
        feared = fears[0].name if scene.knowledge.is_public(fears[0]) else "its target"
        why = f"is too frightened of {feared} to come within reach"
    elif deed.square and senses.is_obscured(scene, creature, action, Space(*deed.square)):
        why = f"cannot see the square for {deed.action}"
    elif len(targets) == 1 and _is_overhead(scene, creature, action, targets[0]):
        why += f": {targets[0].name} is {targets[0].height} feet up"
    # Once part of an action has landed, nothing else in the story would say where the rest went.
    _abandon(wave, creature, f"{creature.name} {why}.", even_if_begun=not unfit)


def _is_overhead(scene: Scene, creature: Creature, action: Action, target: Creature) -> bool:
    too_far = heights.rise(creature, target) > geometry.farthest(action)
    return too_far and target.height > creature.height and scene.knowledge.is_public(target)


def fall_back(wave: Wave, creature: Creature) -> bool:
    """Its next deed is out of reach: turn to its order's fallback, if that is any use."""
    action = wave.action(creature, wave.intents[creature.id].deeds[0])
    return retargeting.within_reach(wave, creature, action) or _do_otherwise(wave, creature, action)


def _do_otherwise(wave: Wave, creature: Creature, action: Action) -> bool:
    """Another action in place of its next deed, if its order provides for that."""
    intent = wave.intents[creature.id]
    deed, order = intent.deeds[0], intent.order
    if not order.otherwise or deed.cost is not Cost.ACTION or deed.group in intent.paid:
        return False
    chased = targeting.candidates(wave.scene, creature, deed, action)
    chase = Move(Heading.TOWARD, deed.square, tuple(target.id for target in chased))
    instead = [evolve(each, group=deed.group) for each in order.instead]
    instead = instead or [Deed(order.otherwise, deed.cost, group=deed.group, free=True)]
    rest = tuple(d for d in intent.deeds if not _hangs_on_attack(wave, creature, d, deed))
    move = intent.move
    if order.otherwise == "Dash":
        move = order.move if order.move and order.move.heading is Heading.TO else chase
    order = evolve(order, otherwise="", instead=())
    wave.change(creature.id, deeds=(*instead, *rest), move=move, order=order)
    return True


def _hangs_on_attack(wave: Wave, creature: Creature, deed: Deed, attack: Deed) -> bool:
    """Part of the attack, or a bonus action that must follow one."""
    if deed.group == attack.group:
        return True
    named = (deed.part_of or deed.action, deed.cost)
    return any(
        (action.name, action.cost) == named and action.tags & {Tag.OFF_HAND, Tag.AFTER_ATTACK}
        for action in repertoire.actions(creature, wave.scene.rules)
    )


def _abandon(wave: Wave, creature: Creature, why: str, even_if_begun: bool = False) -> None:
    """Drop its next deed. Each reason is told once, however many deeds it puts an end to."""
    scene, intent = wave.scene, wave.intents[creature.id]
    deed, rest = intent.deeds[0], intent.deeds[1:]
    wave.change(creature.id, deeds=rest, route=(), waiting=False)
    begun = deed.group in intent.paid
    left = sum(other.group == deed.group for other in intent.deeds)
    wasted_ready = intent.reacting and begun and left == len(intent.order.deeds)
    if not wasted_ready and ((begun and not even_if_begun) or left > 1):
        return  # the rest of its attacks tell the story
    moving.report(wave, creature.id)
    limited = not (begun or deed.free or deed.level == 0 or deed.cost is Cost.LEGENDARY)
    if limited:
        scene.first_time(creature.id, CAME_TO_NOTHING)
    kept = deed.cost is Cost.ACTION and not scene[creature.id].turn.action
    kept = kept and (limited or not scene.rules.quick_pace)
    if _is_news(scene, creature, why):
        scene.tell(Kind.NOTE, f"{why} The action is kept." if kept else why, creature.id)


def _is_news(scene: Scene, creature: Creature, text: str) -> bool:
    if not scene.heard or performing.TURN_LOST in scene[creature.id].turn.once:
        return False  # losing its turn was told as it happened
    return scene.first_time(creature.id, f"wave {scene.fight.wave}: {text}")


def _goes_on(wave: Wave, creature_id: int, whole: bool) -> bool:
    """Whether its next deed follows at once. W8: the winner of a contest does all that it can."""
    intent = wave.intents.get(creature_id)
    if intent is None or not intent.deeds:
        return False
    return intent.deeds[0].group in intent.paid or (whole and next_deed(intent) is not None)


def _all_at_once(wave: Wave, step: Step) -> None:
    """W3: each acts as it was when they tied, whatever the others have just done to it."""
    scene = wave.scene
    before = {key: scene[key] for key in step.creatures if key in scene.creatures}
    own: dict[int, list[Effect]] = {}  # a guard that it raises meets the tied blows that follow
    for key, earlier in before.items():
        struck = scene[key]
        if struck.effects == earlier.effects:
            _burst(wave, key, step.whole)
            own[key] = [e for e in scene[key].effects if e not in earlier.effects]
            continue
        scene.change(key, effects=earlier.effects, engaged=struck.engaged | earlier.engaged)
        _burst(wave, key, step.whole)
        acted = scene[key]
        kept = [e for e in struck.effects if e in acted.effects or e not in earlier.effects]
        gained = [e for e in acted.effects if e not in earlier.effects and not is_dead(struck)]
        own[key] = gained
        engaged = acted.engaged - (earlier.engaged - struck.engaged)
        scene.change(key, effects=(*kept, *gained), engaged=engaged)
        performing.catch_up(scene, key)
    for key, earlier in before.items():
        for effect in [e for e in scene[key].effects if e not in earlier.effects]:
            if effect.source != key or effect not in own[key]:
                land_afresh(scene, key, effect)


def _burst(wave: Wave, creature_id: int, whole: bool) -> None:
    while _one_deed(wave, creature_id) and _goes_on(wave, creature_id, whole):
        pass


def _one_deed(wave: Wave, creature_id: int) -> bool:
    """Do its next deed, if that is possible now."""
    scene = wave.scene
    if creature_id not in wave.intents or not is_able(scene[creature_id]):
        return False
    action = upcoming(wave, scene[creature_id])
    intent = wave.intents[creature_id]
    use = targeting.use_now(scene, scene[creature_id], intent, action) if action else None
    if use is None:
        wave.change(creature_id, waiting=False)
        return False
    moving.report(wave, creature_id)
    try:
        _prepare(wave, intent, use)
    except Refusal as reason:
        _abandon(wave, scene[creature_id], _explain(scene, scene[creature_id], reason))
        return True
    deed = intent.deeds[0]
    paid = intent.paid | {deed.group}
    wave.change(
        creature_id, deeds=intent.deeds[1:], paid=paid, route=(), override=None, waiting=False
    )
    narrating.narrate(scene, scene[creature_id], intent.order, deed)
    scene.override = (creature_id, intent.override) if intent.override else None
    try:
        performing.perform(scene, use)
    except WrongDice:
        raise
    except Refusal as reason:
        scene.tell(Kind.NOTE, _explain(scene, scene[creature_id], reason), creature_id)
    scene.override = None
    return True


def _explain(scene: Scene, creature: Creature, reason: Refusal) -> str:
    """What the table may hear. Only the GM is told a reason that could hold a secret."""
    if isinstance(reason, Prevented):
        return str(reason)
    if _is_news(scene, creature, str(reason)):
        scene.whisper(Kind.NOTE, str(reason))
    return f"{creature.name} cannot do as ordered."


def _prepare(wave: Wave, intent: Intent, use: Use) -> None:
    scene, deed = wave.scene, intent.deeds[0]
    use.action = repertoire.of_deed(scene[use.actor], deed, use.using, scene.rules)
    performing.vet(scene, use)
    budget.check(scene, scene[use.actor], deed, use.action)
    if deed.group not in intent.paid:
        budget.pay(scene, use.actor, deed, use.action, use.using)
    budget.note(scene, use.actor, deed, use.action)
    use.fallback = retargeting.if_turned_away(scene, intent, use)
    if deed.action == IMPROVISE:
        use.action = replace(use.action, text=intent.order.draft.note)
        recall_late(scene, use, intent.order.draft)
    if use.is_spell:
        if deed.cost in (Cost.BONUS, Cost.LEGENDARY):
            use.action = replace(use.action, cost=deed.cost)
        use.feet_declared = _feet_declared(wave, scene, scene[use.actor], intent)


def _feet_declared(wave: Wave, scene: Scene, creature: Creature, intent: Intent) -> int:
    """S8: what it has covered in this round, and what its order has yet to cover."""
    covered, move = creature.turn.travelled, intent.move
    if move is None or move.heading is Heading.STAND:
        return covered
    if move.height is not None and move.square is None and not move.targets:
        return covered + min(feet_left(creature), abs(move.height - creature.height))
    if creature.space is None:
        if move.heading is Heading.TOWARD and not creature.engaged.isdisjoint(move.targets):
            return covered
        feet = feet_left(creature) if move.heading is Heading.AWAY else speed(creature)
        return covered + (feet // 2 if routing.is_slow(scene, creature, move.backward) else feet)
    x, y, _ = creature.space
    for stride in routing.route(wave, creature, evolve(intent, route=()), routing.Bearing(move)):
        covered += 5 * max(abs(stride.x - x), abs(stride.y - y))
        x, y = stride.x, stride.y
    return covered
