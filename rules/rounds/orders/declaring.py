"""Giving, repeating and withdrawing orders (W1, W4)."""

import re
from collections.abc import Callable
from functools import partial

from rules.mechanics.catalogue import has
from rules.mechanics.condition_names import shown_as
from rules.mechanics.knowledge import controller
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_able
from rules.model import (
    GM_ONLY,
    Actor,
    Audience,
    Creature,
    Draft,
    Kind,
    Order,
    Stage,
    evolve,
    values_of,
)
from rules.model.commands import Declare, FillIn, Repeat, Withdraw
from rules.names import listed, quoted
from rules.refusals import Refusal
from rules.rounds import naming, waking
from rules.rounds.durations import on_its_turn, paid_for
from rules.rounds.orders import autopilot, observing
from rules.rounds.orders.describing import Describer
from rules.rounds.orders.reading import read_order
from rules.rounds.orders.repeating import last_claims, same_again
from rules.rounds.orders.vetting import vet
from rules.rounds.standing import (
    AMBUSHED,
    holds_round_open,
    is_missing,
    may_come_round,
    once_healed,
)

_MOST_LOOKUPS = 2000


def declare(scene: Scene, actor: Actor, command: Declare) -> None:
    give(scene, actor, naming.controlled(scene, actor, command.who), lambda _: command.draft)


def repeat(scene: Scene, actor: Actor, command: Repeat) -> None:
    for_monsters = actor.gm and not command.who
    creatures = (
        _idle_monsters(scene) if for_monsters else naming.controlled(scene, actor, command.who)
    )
    give(scene, actor, creatures, partial(same_again, scene, actor))
    if claims := dict.fromkeys(claim for c in creatures for claim in last_claims(c)):
        text = (
            f"A modifier is for one order, so this is without {listed(map(quoted, claims), 'or')}."
        )
        scene.whisper(Kind.WARNING, text, actor.audience)


def fill_in(scene: Scene, actor: Actor, command: FillIn) -> None:
    if scene.fight.exploration:
        raise Refusal("While the party explores, monsters stay put. /resolve starts a round.")
    with waking.filling_in(scene):
        _fill_in(scene, actor, command)


def _fill_in(scene: Scene, actor: Actor, command: FillIn) -> None:
    if not command.who and (dormant := [creature for creature in scene if creature.dormant]):
        for creature in dormant:
            scene.first_time(creature.id, waking.LEFT_BE)
        text = f"Dormant, and staying put: {naming.roll_call(dormant)}."
        scene.whisper(Kind.REPLY, text, actor.audience)
        if not any(_is_idle(scene, creature) for creature in scene):
            return
    creatures = (
        naming.controlled(scene, actor, command.who) if command.who else _idle_monsters(scene)
    )
    pilot = autopilot.Autopilot(scene)
    give(scene, actor, creatures, lambda c: evolve(pilot.order(c), filled_in=True), warn=False)


def withdraw(scene: Scene, actor: Actor, command: Withdraw) -> None:
    for creature in naming.controlled(scene, actor, command.who):
        if creature.order is None and creature.readied is None:
            raise Refusal(f"{creature.name} has no order to withdraw.")
        _check_not_final(scene, actor, creature)
        scene.change(creature.id, order=None, readied=None)
        scene.whisper(Kind.REPLY, f"{creature.name}'s order is withdrawn.", actor.audience)
        observing.deliver(scene, scene[creature.id])


def commit(scene: Scene, creature_id: int, order: Order) -> None:
    """Hand a creature its order, and tell any who are observing it."""
    scene.first_time(creature_id, observing.HAS_DECLARED)
    observing.deliver(scene, scene.change(creature_id, order=order))
    if order.deeds or order.journey:
        waking.wake(scene, [scene[creature_id]])


def _is_idle(scene: Scene, creature: Creature) -> bool:
    owes = holds_round_open if scene.fight.wave > 1 else is_missing
    return creature.owner is None and creature.order is None and owes(scene, creature)


def _idle_monsters(scene: Scene) -> list[Creature]:
    if not (idle := [creature for creature in scene if _is_idle(scene, creature)]):
        raise Refusal("Every monster that can act has its order already.")
    return idle


def _check_lists(given: Draft | Order, creatures: int) -> None:
    """Each member of a group reads the order for itself, and looks up every name in it."""
    if isinstance(given, Draft):
        lists = (
            text for option, text in values_of(given).items() if option not in ("note", "flavour")
        )
        if creatures * sum(str(text).count(",") for text in lists) > _MOST_LOOKUPS:
            raise Refusal(
                f"Those lists are too long for {creatures} creatures at once. "
                "Name a group instead, or order fewer at a time."
            )


def give(
    scene: Scene,
    actor: Actor,
    creatures: list[Creature],
    order_for: Callable[[Creature], Draft | Order],
    warn: bool = True,
) -> None:
    """Order each creature. In a group, those that cannot comply are passed over with a warning."""
    replies: dict[str, list[Creature]] = {}
    warnings: list[str] = []
    refusals: list[Refusal] = []
    creatures = [on_its_turn(scene, creature) for creature in creatures]
    if hopeful := len(creatures) == 1 and may_come_round(scene, creatures[0]):
        creatures = [once_healed(creatures[0])]
    for creature in [c for c in creatures if is_able(c)] or creatures:
        try:
            _check_may_declare(scene, actor, creature)
            given = order_for(creature)
            _check_lists(given, len(creatures))
            order = read_order(scene, actor, creature, given) if isinstance(given, Draft) else given
            doubts = vet(scene, actor, creature, order)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        commit(scene, creature.id, order)
        _publish(scene, actor, scene[creature.id], order)
        replies.setdefault(Describer(scene).order(creature, order), []).append(creature)
        warnings += doubts if warn else []
        paid = paid_for(scene, scene[creature.id])
        if ending := listed(dict.fromkeys(shown_as(scene, effect.name) for effect in paid)):
            warnings.append(
                f"{creature.name} will act later in this round, once no longer {ending}."
            )
        if hopeful:
            warnings.append(f"{creature.name} is down, and acts only if healed in this round.")
        if scene.fight.wave == 1 and has(creature, AMBUSHED):
            warnings.append(f"{creature.name} is taken by surprise, so this comes a wave late.")
    if not replies:
        raise refusals[0]
    when = f"Round {scene.fight.round}{', late' if scene.fight.wave > 1 else ''}"
    if exploration := scene.fight.exploration:
        when = "For the round" if exploration.is_halted else "At once"
    for text, ordered in replies.items():
        scene.whisper(Kind.REPLY, f"{when}, {naming.roll_call(ordered)}: {text}", actor.audience)
    if order.draft.flavour:
        scene.whisper(Kind.REPLY, f"To be told with it: {order.draft.flavour}", actor.audience)
    warnings[:0] = (f"Not ordered: {refusal}" for refusal in refusals)
    # A horde's warnings differ only in their numbers, and one of each will do.
    for text in {re.sub(r"\d+", "", text): text for text in warnings}.values():
        scene.whisper(Kind.WARNING, text, actor.audience)


def _check_may_declare(scene: Scene, actor: Actor, creature: Creature) -> None:
    if is_dead(creature):
        raise Refusal(f"{creature.name} is dead, and can take no orders.")
    if has(creature, "surrendered"):
        raise Refusal(
            f"{creature.name} has surrendered, and takes no more orders. The GM can change that "
            "with /condition remove:surrendered."
        )
    if has(creature, "unwary"):
        raise Refusal(f"{creature.name} is unwary, and cannot act until the next round.")
    if not is_able(creature):
        state = next((n for n in ("unconscious", "stunned", "paralyzed") if has(creature, n)), None)
        raise Refusal(f"{creature.name} is {state or 'incapacitated'}, and cannot act for now.")
    if agenda := scene.fight.agenda:
        in_wave = any(step.stage is Stage.END_WAVE for step in agenda.steps)
        if creature.id in agenda.intents or not in_wave:
            raise Refusal("The round is being resolved. Declare again once it has gone on.")
    _check_not_final(scene, actor, creature)


def _check_not_final(scene: Scene, actor: Actor, creature: Creature) -> None:
    overruled = actor.gm and creature.owner not in (None, actor.member)
    if creature.order is None or overruled:
        return
    if scene.rules.final_orders:
        raise Refusal(f"{creature.name} has declared, and in this campaign orders are final.")
    if creature.order.final:
        raise Refusal(f"{creature.name}'s order is final: an enemy has read it.")


def _publish(scene: Scene, actor: Actor, creature: Creature, order: Order) -> None:
    """Show the order to whoever its owner, or the campaign's settings, let see it."""

    def told(reader: Actor | None) -> str:
        known = {other.id for other in naming.known(scene, reader)}
        return f"{creature.name} declares: {Describer(scene, known).order(creature, order)}"

    if scene.fight.exploration and not scene.fight.exploration.is_halted:
        return  # everyone is about to see it done
    if order.draft.share:
        scene.tell(Kind.ORDER, told(None), creature.id)
    if creature.owner is None:
        return
    if creature.owner != actor.member:
        text = f"The GM gave an order. {told(Actor(creature.owner))}"
        scene.whisper(Kind.NOTICE, text, controller(creature))
    if scene.rules.gm_sees_orders_early and not actor.gm:
        scene.whisper(Kind.NOTICE, told(Actor(0, gm=True)), GM_ONLY)
    if scene.rules.allies_see_orders and not order.draft.share:
        allies = {c.owner for c in scene.knowledge.eyes(creature.side) if c.owner is not None}
        for ally in sorted(allies - {creature.owner, actor.member}):
            scene.whisper(Kind.NOTICE, told(Actor(ally)), Audience(members=frozenset({ally})))
