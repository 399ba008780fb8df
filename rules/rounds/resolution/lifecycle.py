"""Starting a wave from the orders given, and ending it with a last call or a new round (W4)."""

from rules.features import stealth
from rules.mechanics import areas, performing
from rules.mechanics.catalogue import has, hooked
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import can_stand, is_able
from rules.model import (
    Actor,
    Agenda,
    Cost,
    Creature,
    Draft,
    Heading,
    Intent,
    Kind,
    Move,
    Order,
    Stage,
    Step,
    evolve,
)
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds import fleeing, naming, waking
from rules.rounds.durations import will_be_able
from rules.rounds.orders.declaring import commit
from rules.rounds.orders.describing import Describer
from rules.rounds.orders.reading import rises_to_attack
from rules.rounds.resolution import expiring, narrating, readying, timing
from rules.rounds.resolution.movement import moving
from rules.rounds.resolution.wave import Wave, step_of
from rules.rounds.standing import (
    AMBUSHED,
    CAME_TO_NOTHING,
    IF_HEALED,
    holds_round_open,
    is_missing,
    is_observing,
    may_come_round,
)

FIXED_DELAY = Order(Draft(action="delay"), final=True)  # for those missing when an observer waits
_WAITED_FOR = "waited for"  # W5, in `Turn.once`


class OrdersMissing(Refusal):
    """The round's first wave lacks some orders."""

    def __init__(self, missing: list[Creature]) -> None:
        names = naming.roll_call(missing, most=20)
        super().__init__(f"Orders are missing from {names}. With anyway:true they Delay.")
        self.members = frozenset(c.owner for c in missing if c.owner is not None)
        self.monsters = any(creature.owner is None for creature in missing)


def gather(scene: Scene, actor: Actor, anyway: bool) -> bool:
    """See that every order is in. False if the wave must wait for an observer (W5)."""
    waking.wake_if_unplayed(scene)
    missing = [creature for creature in scene if is_missing(scene, creature)]
    if missing and not anyway:
        raise OrdersMissing(missing)
    waiting = [c for c in missing if is_observing(c) and scene.first_time(c.id, _WAITED_FOR)]
    if not waiting:
        return True
    for creature in missing:
        if not is_observing(creature):
            commit(scene, creature.id, FIXED_DELAY)
    names = listed((creature.name for creature in waiting), most=8)
    text = f"The others' orders are fixed. Waiting for {names}, observing: /resolve anyway:true "
    scene.whisper(Kind.REPLY, text + "again makes it Delay.", actor.audience)
    return False


def begin(scene: Scene) -> Wave:
    """Turn the orders given into the wave's intents."""
    fight = scene.fight
    wave = Wave(scene, Agenda((step_of(Stage.MOMENT), step_of(Stage.END_WAVE))))
    late = fight.wave > 1
    ordered = [c for c in _able_to_obey(scene) if late or not has(c, AMBUSHED)]
    if late and not any(_does_something(creature.order) for creature in ordered):
        scene.tell(Kind.HEADING, f"Round {fight.round} ends: no one answers the last call")
        wave.steps = timing.closing_steps(scene)
        return wave
    scene.tell(Kind.HEADING, f"Round {fight.round}{', late orders' if late else ''}")
    for creature in scene:
        if not late and creature.turn.knocked_prone:
            scene.change_turn(creature.id, knocked_prone=False)
        if late and CAME_TO_NOTHING in creature.turn.once:  # it has had its last call
            scene.change_turn(creature.id, once=creature.turn.once - {CAME_TO_NOTHING})
    scene.doings.clear()
    for creature in ordered:
        for feature in hooked(creature, "wave_begins"):
            assert creature.order is not None
            feature.wave_begins(scene, scene[creature.id], creature.order)
    for creature in ordered:
        _take_order(wave, scene[creature.id])
    for creature in ordered:  # a rider's move is its mount's too
        if (
            creature.saddle
            and wave.intents[creature.id].move
            and creature.saddle.mount in wave.intents
        ):
            wave.change(creature.saddle.mount, move=None)
    return wave


def _able_to_obey(scene: Scene) -> list[Creature]:
    """Of those with orders. The others lose theirs, or keep them in case they are healed (W9)."""
    able = []
    for creature in [c for c in scene if c.order is not None]:
        if will_be_able(scene, creature):
            able.append(creature)
        elif may_come_round(scene, creature):
            scene.first_time(creature.id, IF_HEALED)
        else:
            scene.change(creature.id, order=None)
    return able


def end(wave: Wave, step: Step) -> None:
    scene = wave.scene
    if healed := [c for c in scene if c.order and IF_HEALED in c.turn.once and is_able(c)]:
        for creature in healed:
            _take_order(wave, creature)
        wave.steps[:0] = [Step(Stage.MOMENT), step]
        return
    expiring.lapse(wave, wave_is_over=True)
    for creature in [c for c in scene if c.effects]:
        stealth.show_if_seen(scene, creature)
        if scene.rules.quick_pace and _gets_up(scene[creature.id]):
            moving.stand(wave, scene[creature.id])
    fleeing.offer_rout(scene)
    waking.tell(scene, waking.stir(scene))
    # One that the players do not know of, and that the GM left idle, must not show by a last call.
    holding = [
        creature
        for creature in scene
        if holds_round_open(scene, creature)
        and (
            creature.turn.declared or has(creature, AMBUSHED) or scene.knowledge.is_public(creature)
        )
    ]
    if not holding and not (scene.rules.always_last_call and any(map(is_able, scene))):
        wave.steps += timing.closing_steps(scene)
        return
    scene.set(wave=scene.fight.wave + 1)
    undecided = (c for c in holding if c.order is None and scene.knowledge.is_public(c))
    names = naming.roll_call(undecided)
    who = f"{names} may still declare" if names else "anyone may declare what is left unused"
    scene.tell(Kind.LAST_CALL, f"Last call: {who}. The next /resolve goes on.")


def _gets_up(creature: Creature) -> bool:
    """W9: unless it was told to stay as it is, or keeps its move."""
    move = creature.turn.order.move if creature.turn.order else None
    stays = move is not None and move.heading in (Heading.STAY, Heading.LATER)
    return not stays and is_able(creature) and can_stand(creature)


def _does_something(order: Order | None) -> bool:
    return order is not None and bool(order.deeds or order.move or order.draft.parry)


def _take_order(wave: Wave, creature: Creature) -> None:
    scene, order = wave.scene, creature.order
    assert order is not None
    if order.wave != scene.fight.wave:
        order = evolve(order, wave=scene.fight.wave)
    if scene.heard and (creature.owner is not None or order.draft.note):
        text = f"{creature.name}: {Describer(scene).order(creature, order)}"
        scene.whisper(Kind.ORDER, text, actor=creature.id)
    heading = order.move.heading if order.move else None
    turn = evolve(
        creature.turn, declared=True, order=order, keeps_movement=heading is Heading.LATER
    )
    acts = (
        order.gives_up_action
        or order.draft.parry
        or any(d.cost is Cost.ACTION for d in order.deeds)
    )
    repeatable = evolve(order.draft, flavour="") if order.draft.flavour else order.draft
    creature = scene.change(
        creature.id,
        order=None,
        turn=evolve(turn, action=True) if order.gives_up_action else turn,
        readied=None if acts else creature.readied,
        last_draft=repeatable if acts or creature.last_draft is None else creature.last_draft,
    )
    if order.trigger is None:
        narrating.narrate(scene, creature, order)
    intent = Intent(order, order.deeds, order.journey)
    if order.trigger is not None:
        readying.hold(scene, creature, order)
        now = tuple(deed for deed in order.deeds if not readying.is_held(deed))
        intent = Intent(evolve(order, move=None), now, None)
    elif creature.effects and scene.rules.quick_pace and rises_to_attack(creature, order):
        intent = evolve(intent, move=Move(Heading.STAND))
    if order.trigger is None and order.draft.parry:
        intent = _start_parrying(scene, creature, intent)
    wave.intents[creature.id] = intent
    if at_risk := _friends_at_risk(wave, creature, order):
        wave.change(creature.id, at_risk=at_risk)
    if heading is Heading.FLEE or (creature.effects and (acts or order.journey)):
        fleeing.mark(scene, creature, heading is Heading.FLEE and order.trigger is None)


def _friends_at_risk(wave: Wave, creature: Creature, order: Order) -> frozenset[int]:
    """W8: those whom its areas would catch if they went off now."""
    at_risk: frozenset[int] = frozenset()
    for deed in order.deeds if creature.space else ():
        try:
            if deed.targets and (action := wave.action(creature, deed)).area:
                use = Use(creature.id, action, deed.targets, using=order.using)
                at_risk |= {friend.id for friend in areas.friends_caught(wave.scene, use)}
        except Refusal:
            continue  # which is told when its moment comes
    return at_risk


def _start_parrying(scene: Scene, creature: Creature, intent: Intent) -> Intent:
    """S15: keeping parries takes the Attack action, whatever becomes of its other attacks."""
    order = intent.order
    scene.change_turn(
        creature.id, action=True, parries=order.draft.parry, parry_weapon=order.parry_weapon
    )
    scene.first_time(creature.id, performing.ATTACKED)
    return evolve(intent, paid=frozenset(d.group for d in order.deeds if d.cost is Cost.ACTION))
