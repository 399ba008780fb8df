"""A creature's deeds happening, or failing to."""

from dataclasses import replace

from rules.mechanics import geometry, performing, repertoire
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, is_able, is_dead, qualifies, speed
from rules.mechanics.tape import WrongDice
from rules.model import (
    Action,
    Cost,
    Creature,
    Deed,
    Heading,
    Intent,
    Kind,
    Move,
    Stage,
    Step,
    Tag,
    evolve,
)
from rules.refusals import Refusal
from rules.rounds import budget
from rules.rounds.orders.reading import IMPROVISE
from rules.rounds.resolution import bearings, footwork, readying, targeting
from rules.rounds.resolution.wave import Wave


def act(wave: Wave, step: Step) -> None:
    if len(step.creatures) > 1:
        _all_at_once(wave, step.creatures)
    elif _one_deed(wave, step.creatures[0]) and _goes_on(wave, step.creatures[0]):
        wave.then(Stage.ACT, *step.creatures)
    readying.watch(wave)


def upcoming(wave: Wave, creature: Creature) -> Action | None:
    """The action of its next deed. Deeds that can no longer be done are dropped on the way."""
    while (intent := wave.intents[creature.id]).deeds:
        try:
            action = wave.action(creature, intent.deeds[0])
        except Refusal as reason:
            _abandon(wave, creature, _explain(wave.scene, creature, reason))
            continue
        if not targeting.has_lost_target(wave.scene, creature, intent, action):
            return action
        _abandon(wave, creature, f"{creature.name}'s target is gone.")
    return None


def give_up(wave: Wave, creature: Creature) -> None:
    scene, deed = wave.scene, wave.intents[creature.id].deeds[0]
    action = wave.action(creature, deed)
    targets = [scene[key] for key in deed.targets if key in scene.creatures]
    unfit = targets and not any(qualifies(target, action.only, creature.id) for target in targets)
    verb = "affect its target" if unfit else "reach"
    # Once part of an action has landed, nothing else in the story would say where the rest went.
    why = f"{creature.name} cannot {verb} with {deed.action}."
    _abandon(wave, creature, why, even_if_begun=not unfit)


def fall_back(wave: Wave, creature: Creature) -> bool:
    """Its next deed is out of reach: turn to its order's fallback, if that is any use."""
    scene, intent = wave.scene, wave.intents[creature.id]
    deed, order = intent.deeds[0], intent.order
    action = wave.action(creature, deed)
    others = targeting.fallbacks(scene, creature, intent, deed, action)
    reached = tuple(c.id for c in others if geometry.can_reach(scene, creature, action, c))
    if reached and not set(reached) <= set(deed.targets):
        deeds = [
            evolve(d, targets=reached) if d.targets == deed.targets else d for d in intent.deeds
        ]
        wave.change(creature.id, deeds=tuple(deeds))
    elif order.otherwise and deed.cost is Cost.ACTION and deed.group not in intent.paid:
        chased = targeting.candidates(scene, creature, intent, deed, action)
        chase = Move(Heading.TOWARD, deed.square, tuple(target.id for target in chased))
        instead = evolve(
            deed, action=order.otherwise, targets=(), square=None, level=None, part_of=""
        )
        rest = tuple(d for d in intent.deeds if not _hangs_on_attack(wave, creature, d, deed))
        move = None
        if order.otherwise == "Dash":
            move = order.move if order.move and order.move.heading is Heading.TO else chase
        wave.change(
            creature.id, deeds=(instead, *rest), move=move, order=evolve(order, otherwise="")
        )
    else:
        return False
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
    intent = wave.intents[creature.id]
    deed, rest = intent.deeds[0], intent.deeds[1:]
    wave.change(creature.id, deeds=rest, route=())
    begun = deed.group in intent.paid and not even_if_begun
    if begun or any(other.group == deed.group or _is_twin(other, deed) for other in rest):
        return  # the rest of its attacks tell the story
    footwork.report(wave, creature.id)
    kept = deed.cost is Cost.ACTION and not wave.scene[creature.id].turn.action
    text = f"{why} The action is kept." if kept else why
    wave.scene.tell(Kind.NOTE, text, creature.id)


def _is_twin(one: Deed, other: Deed) -> bool:
    """As a legendary action that is ordered twice."""
    return evolve(one, group=other.group) == other


def _goes_on(wave: Wave, creature_id: int) -> bool:
    """Whether its next deed is part of the same burst, and not something that must wait."""
    intent = wave.intents.get(creature_id)
    return intent is not None and bool(intent.deeds) and intent.deeds[0].group in intent.paid


def _all_at_once(wave: Wave, creature_ids: tuple[int, ...]) -> None:
    """W3: each acts as it was when they tied, whatever the others have just done to it."""
    scene = wave.scene
    before = {key: scene[key] for key in creature_ids if key in scene.creatures}
    for key, earlier in before.items():
        struck = scene[key]
        if struck.effects == earlier.effects:
            _burst(wave, key)
            continue
        scene.change(key, effects=earlier.effects, engaged=struck.engaged | earlier.engaged)
        _burst(wave, key)
        acted = scene[key]
        kept = [e for e in struck.effects if e in acted.effects or e not in earlier.effects]
        gained = [e for e in acted.effects if e not in earlier.effects and not is_dead(struck)]
        engaged = acted.engaged - (earlier.engaged - struck.engaged)
        scene.change(key, effects=(*kept, *gained), engaged=engaged)
        performing.catch_up(scene, key)


def _burst(wave: Wave, creature_id: int) -> None:
    while _one_deed(wave, creature_id) and _goes_on(wave, creature_id):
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
        return False
    footwork.report(wave, creature_id)
    try:
        _prepare(wave, intent, use)
    except Refusal as reason:
        _abandon(wave, scene[creature_id], _explain(scene, scene[creature_id], reason))
        return True
    deed = intent.deeds[0]
    paid = intent.paid | {deed.group}
    wave.change(creature_id, deeds=intent.deeds[1:], paid=paid, route=(), override=None)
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
    """Tell the GM why, since a reason can hold secrets. Returns what the table may hear."""
    scene.whisper(Kind.NOTE, str(reason))
    return f"{creature.name} cannot do as ordered."


def _prepare(wave: Wave, intent: Intent, use: Use) -> None:
    scene, deed = wave.scene, intent.deeds[0]
    use.action = repertoire.of_deed(scene[use.actor], deed, use.using, scene.rules)
    performing.vet(scene, use)
    budget.check(scene[use.actor], deed, use.action)
    if deed.group not in intent.paid:
        budget.pay(scene, use.actor, deed, use.action, use.using)
    budget.note(scene, use.actor, deed, use.action)
    if deed.action == IMPROVISE:
        use.action = replace(use.action, text=intent.order.draft.note)
    if use.is_spell:
        if deed.cost in (Cost.BONUS, Cost.LEGENDARY):
            use.action = replace(use.action, cost=deed.cost)
        use.feet_declared = _feet_declared(wave, scene, scene[use.actor], intent)


def _feet_declared(wave: Wave, scene: Scene, creature: Creature, intent: Intent) -> int:
    """S8: what it has covered in this round, and what its order has yet to cover."""
    covered, move = creature.turn.travelled, intent.move
    if move is None or move.heading is Heading.STAND:
        return covered
    if creature.space is None:
        if move.heading is Heading.TOWARD and not creature.engaged.isdisjoint(move.targets):
            return covered
        feet = feet_left(creature) if move.heading is Heading.AWAY else speed(creature)
        return covered + (feet // 2 if bearings.is_slow(scene, creature, move.backward) else feet)
    x, y, _ = creature.space
    for stride in bearings.route(wave, creature, evolve(intent, route=()), bearings.Bearing(move)):
        covered += 5 * max(abs(stride.x - x), abs(stride.y - y))
        x, y = stride.x, stride.y
    return covered
