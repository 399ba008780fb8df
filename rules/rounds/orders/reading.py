"""From a Draft to an Order."""

from itertools import groupby

from rules.grid import Cover, Space, doors
from rules.mechanics import flight, geometry, repertoire, riding
from rules.mechanics.catalogue import end_with_an_attack, entry, has
from rules.mechanics.ordinary_actions import MOUNT
from rules.mechanics.scene import Scene
from rules.mechanics.status import attack_count, can_stand
from rules.model import (
    OPEN_HEADINGS,
    Action,
    Actor,
    Aim,
    Cost,
    Creature,
    Deed,
    Draft,
    Heading,
    Move,
    Order,
    Rule,
    Source,
    Tag,
    Trigger,
    evolve,
    values_of,
)
from rules.names import comma_list, fold, pick, quoted
from rules.refusals import Refusal
from rules.rounds import budget, naming
from rules.rounds.orders.aiming import as_routine, spell_out
from rules.rounds.orders.deeds import (
    ANYONE,
    DELAY,
    WAIT,
    Reader,
    Request,
    Requests,
    Targets,
    is_aimed,
    read_aim,
)
from rules.rounds.orders.moves import heading_named, read_move, read_trigger
from rules.rounds.orders.recalling import recalled
from rules.rounds.orders.weapons import best_attack

MAX_TEXT = 500
IMPROVISE = "Improvise"
_LAID_OPEN = frozenset({"grappled", "prone", "restrained"})
_COVERS = {
    "none": Cover.NONE,
    "half": Cover.HALF,
    "three-quarters": Cover.THREE_QUARTERS,
    "total": Cover.TOTAL,
}


def read_order(scene: Scene, actor: Actor, creature: Creature, draft: Draft) -> Order:
    """What the draft means for this creature. Whether it can be done is `vetting`'s question."""
    _check_lengths(draft)
    draft = recalled(scene, creature, draft) or draft
    if fold(draft.action) == "parry":
        draft = evolve(draft, action="melee", parry=draft.parry or attack_count(creature))
    draft = _with_move_implied(creature, draft)
    if not draft.action and (draft.vital or (draft.target and not draft.bonus and not draft.note)):
        draft = evolve(draft, action="" if draft.legendary else "attack")
    reader = Reader(scene, actor, creature, draft)
    requests, creature = reader.read(), reader.creature
    order = _with_fallback(scene, actor, creature, Order(draft, wave=scene.fight.wave))
    targets = _targets(scene, actor, creature, order, requests)
    trigger = read_trigger(scene, actor, creature, draft.when, targets.ids)
    if trigger is not None and not targets.ids and _suits(scene, creature, requests, trigger):
        targets = evolve(targets, ids=trigger.subjects)
    _complete(scene, creature, draft, requests, targets)
    reader.match_options()
    _choose_mount(scene, creature, requests, targets)
    move = _move(scene, actor, creature, draft, requests)
    for request in requests.wanted:  # a teleport with nowhere to go is the way to make the move
        aimless = request.targets is None and targets.square is None
        if aimless and move and move.square and entry(creature, request.action.script).teleports:
            request.targets, move = Targets(square=move.square), None
    if len(requests.wanted) > 1:
        _put_off_spoilers(scene, creature, requests.wanted, targets)
        creature = _hasten(creature, requests.wanted, targets)
    deeds = deeds_of(scene, creature, requests.wanted, targets)
    if not draft.first and _takes_wing(scene, creature, move, requests):
        order = evolve(order, draft=evolve(draft, first="act"))
    worded = any(Tag.WORDED in request.action.tags for request in requests.wanted)
    order = evolve(
        order,
        deeds=tuple(deeds) if worded else _with_note(creature, draft, deeds),
        move=move,
        any_enemy=order.any_enemy or fold(draft.target) in ANYONE,
        using=tuple(requests.using),
        trigger=trigger,
        cover=_cover(draft.cover),
        gives_up_action=requests.word == WAIT,
        delays=requests.word == DELAY or not (requests.word or deeds or move or draft.note),
        at_once="at_once" in requests.manners,
        only="only" in requests.manners,
        nonlethal="nonlethal" in requests.manners,
        modifiers=requests.modifiers,
    )
    return _keep_parries(scene, creature, order) if draft.parry else order


def finds_another(scene: Scene, order: Order, action: Action) -> bool:
    """W9: whether this part of the order turns on the nearest enemy, if its target is gone."""
    provided = (
        order.only or order.fallback or order.any_enemy or order.otherwise not in ("", "Dash")
    )
    if provided or not scene.rules.quick_pace or action.aim is not Aim.ENEMY or action.area:
        return False
    is_cantrip = action.source is Source.SPELL and not action.level
    return not action.uses and (action.source is Source.WEAPON or is_cantrip)


def rises_to_attack(creature: Creature, order: Order) -> bool:
    """W9: whether one that is prone gets up before it acts, at the quick pace."""
    aimed = any(deed.targets not in ((), (creature.id,)) for deed in order.deeds)
    return aimed and order.move is None and can_stand(creature)


def _with_move_implied(creature: Creature, draft: Draft) -> Draft:
    """A move may be given as the action. One who flees, and does nothing else, Dashes."""
    has_action = any(fold(action.name) == fold(draft.action) for action in creature.sheet.actions)
    if heading_named(draft.action) in OPEN_HEADINGS and not (draft.move or has_action):
        draft = evolve(draft, action="", move=draft.action)
    busy = draft.action or draft.target or draft.note or draft.when or draft.parry or draft.vital
    busy = busy or creature.turn.action or (draft.bonus and has(creature, "one action"))
    flees = heading_named(draft.move) is Heading.FLEE
    return evolve(draft, action="Dash") if flees and not busy else draft


def _takes_wing(scene: Scene, creature: Creature, move: Move | None, requests: Requests) -> bool:
    """It means to go up on the wings that this very order gives, which must then come first."""
    if move is None or (move.height or 0) <= creature.height or flight.can_fly(scene, creature):
        return False
    return any(flight.gives_flight(creature, request.action) for request in requests.wanted)


def _put_off_spoilers(scene: Scene, me: Creature, wanted: list[Request], shared: Targets) -> None:
    """W8: what usually comes before an attack follows it, if it would spoil it or be spoilt."""
    attack = next((r for r in wanted if r.cost is Cost.ACTION and r.action.aim is Aim.ENEMY), None)
    if attack is None:
        return
    victims = [scene[key] for key in (attack.targets or shared).ids]

    def reaches(creature: Creature) -> bool:
        known = (c for c in victims if scene.knowledge.side_knows(me.side, c))
        return any(geometry.can_reach(scene, creature, attack.action, c) for c in known)

    for request in wanted:
        action, aim = request.action, request.targets or Targets()
        if request.last is not None or request.cost not in (Cost.BONUS, Cost.FREE):
            continue
        if _is_door(action) and scene.grid and aim.square:
            shut = any(aim.square in (s[:2] for s in d.squares) for d in doors.closed(scene.grid))
            spoils = not shut and wanted.index(request) > wanted.index(attack)
        elif entry(me, action.script).teleports and aim.square and me.space:
            spoils = reaches(me) and not reaches(
                evolve(me, space=Space(*aim.square, me.space.side))
            )
        else:
            given = [effect.name for payload in action.payloads for effect in payload.effects]
            spoils = aim.ids in ((), (me.id,)) and end_with_an_attack(me, given)
        request.last = spoils or None


def _hasten(me: Creature, wanted: list[Request], shared: Targets) -> Creature:
    """As it will be for its extra action, if the order itself gives it one."""
    for request in wanted if any(r.cost is Cost.EXTRA for r in wanted) else ():
        if (request.targets or shared).ids in ((), (me.id,)) or request.action.aim is Aim.SELF:
            me = budget.hastened(me, request.action)
    return me


def _choose_mount(scene: Scene, creature: Creature, requests: Requests, targets: Targets) -> None:
    """The order's target is the mount, unless that is for something else in it."""
    for request in requests.wanted:
        if request.action.script == MOUNT.script and request.targets is None:
            friendly = all(scene[key].side == creature.side for key in targets.ids)
            if not (targets.ids and (friendly or len(requests.wanted) == 1)):
                nearest = riding.mounts_for(scene, creature)[:1]
                request.targets = Targets(tuple(c.id for c in nearest or [creature]))


def _suits(scene: Scene, creature: Creature, requests: Requests, trigger: Trigger) -> bool:
    """Whether those whom a Ready watches can be its targets, as a friend cannot be an attack's."""
    hostile = any(request.action.aim is Aim.ENEMY for request in requests.wanted)
    return not hostile or all(scene[key].side != creature.side for key in trigger.subjects)


def _check_lengths(draft: Draft) -> None:
    for option, value in values_of(draft).items():
        if isinstance(value, str) and len(value) > MAX_TEXT:
            raise Refusal(f"The {option} has {len(value):,} characters. Use at most {MAX_TEXT}.")


def _with_fallback(scene: Scene, actor: Actor, creature: Creature, order: Order) -> Order:
    for word in comma_list(order.draft.fallback):
        if fold(word) in ANYONE:
            order = evolve(order, any_enemy=True)
        elif fold(word) in ("dash", "dodge"):
            order = evolve(order, otherwise=fold(word).title(), instead=())
        elif is_aimed(word) and not naming.find_if_any(scene, actor, word):
            deeds = read_order(scene, actor, creature, Draft(word)).deeds
            if {deed.cost for deed in deeds} != {Cost.ACTION}:
                raise Refusal(
                    f"A fallback takes the place of the action, and {quoted(word)} is none."
                )
            order = evolve(order, otherwise=deeds[0].part_of or deeds[0].action, instead=deeds)
        else:
            others = (other.id for other in naming.find(scene, actor, word))
            order = evolve(order, fallback=(*order.fallback, *others))
    return order


def _targets(
    scene: Scene, actor: Actor, creature: Creature, order: Order, requests: Requests
) -> Targets:
    draft = order.draft
    if draft.target.strip():
        return read_aim(scene, actor, creature, draft.target)
    if draft.when or not any(
        r.targets is None and _needs_target(scene, r) for r in requests.wanted
    ):
        return Targets()
    move = read_move(scene, actor, creature, draft.move)
    if move is not None and move.heading is Heading.TOWARD:
        return Targets(move.targets)
    enemies = read_aim(scene, actor, creature, "any")
    return enemies if order.any_enemy or len(enemies.ids) == 1 else Targets()


def _needs_target(scene: Scene, request: Request) -> bool:
    action = request.action
    return action.aim is Aim.ENEMY and not (scene.grid and geometry.is_burst(action))


def _complete(
    scene: Scene, creature: Creature, draft: Draft, requests: Requests, targets: Targets
) -> None:
    """Add the actions that the order implies without naming."""
    main = [request for request in requests.wanted if request.cost is Cost.ACTION]
    if not main and not requests.word:
        if draft.parry or (requests.using and targets.ids and not requests.wanted):
            weapon = best_attack(scene, creature, targets.ids, "melee" if draft.parry else "attack")
            main = [Request(weapon, Cost.ACTION, None)]
        elif draft.note.strip() and not creature.turn.action:
            improvise = repertoire.find(creature, IMPROVISE, Cost.ACTION, scene.rules)
            main = [Request(improvise, Cost.ACTION, None)] if improvise else []
        requests.wanted += main
    if requests.again:
        if not main and not any(request.cost is Cost.EXTRA for request in requests.wanted):
            main = [Request(best_attack(scene, creature, targets.ids), Cost.ACTION, None)]
            requests.wanted += main if not creature.turn.action else []
        extra = [request for request in requests.wanted if request.cost is Cost.EXTRA]
        # One that Haste can pay for leaves Action Surge for the action over again.
        both = main and len(extra) == 1 and budget.comes_free(creature, extra[0].action)
        if both or not extra:
            requests.wanted[:0] = [Request(r.action, Cost.EXTRA, r.targets) for r in main]
        for request in requests.wanted:
            request.using = () if both and request is extra[0] else tuple(requests.using)


def deeds_of(
    scene: Scene, creature: Creature, wanted: list[Request], targets: Targets
) -> list[Deed]:
    if len(wanted) == 1:
        return spell_out(scene, creature, wanted, targets, 0)
    deeds: list[Deed] = []
    for (_, cost), same_cost in groupby(sorted(wanted, key=_turn_order), key=_turn_order):
        requests = list(same_cost)
        if cost in (Cost.LEGENDARY, Cost.FREE):
            batches = [[request] for request in requests]
        elif cost is Cost.EXTRA and requests[0].using and not requests[-1].using:
            batches = [requests[:-1], requests[-1:]]
        elif len(requests) == 1 or all(request.action.is_strike for request in requests):
            batches = [requests]
        elif routine := as_routine(scene, creature, requests, targets):
            batches = [routine]
        else:
            raise _two_of_a_kind(creature, requests)
        for batch in batches:
            deeds += spell_out(scene, creature, batch, targets, len(deeds))
    for cost in (Cost.ACTION, Cost.BONUS, Cost.EXTRA):
        ways = len({request.using for request in wanted if request.cost is cost})
        if len({deed.group for deed in deeds if deed.cost is cost}) > max(1, ways):
            raise _two_of_a_kind(creature, [r for r in wanted if r.cost is cost])
    return deeds


def _with_note(creature: Creature, draft: Draft, deeds: list[Deed]) -> tuple[Deed, ...]:
    """A note that is not itself the action costs nothing, and is ruled on after the action."""
    if not draft.note.strip() or any(deed.action == IMPROVISE for deed in deeds):
        return tuple(deeds)
    note = Deed(IMPROVISE, Cost.FREE, (creature.id,), group=len(deeds))
    return tuple(sorted([*deeds, note], key=lambda deed: deed.cost is Cost.LEGENDARY))


def _two_of_a_kind(creature: Creature, requests: list[Request]) -> Refusal:
    first, second = requests[0], requests[1]
    return Refusal(
        f"{first.action.name} and {second.action.name} would each take {creature.name}'s "
        f"{first.cost}. Choose one."
    )


def _turn_order(request: Request) -> tuple[int, Cost]:
    """Stances, then what prepares for the action, the action, and what follows from it."""
    action, cost = request.action, request.cost
    if cost is Cost.LEGENDARY:
        return 5, cost
    if cost is Cost.BONUS and (comes_last(action) if request.last is None else request.last):
        return 4, cost
    if Tag.STANCE in action.tags:
        return 0, cost
    if Tag.AFTER_ACTION in action.tags or (cost is Cost.FREE and request.last and _is_door(action)):
        return 4, cost
    return {Cost.ACTION: 2, Cost.EXTRA: 3}.get(cost, 1), cost


def _is_door(action: Action) -> bool:
    return action.script == "door"


def comes_last(bonus: Action) -> bool:
    """Whether a bonus action follows the action, in an order that does not say."""
    attacks = bonus.is_strike or bonus.routines or (bonus.aim is Aim.ENEMY and bonus.attack_bonus)
    # As a Swallow or a Trample, it needs its victim as a blow leaves it.
    follows = bonus.only and (_LAID_OPEN.intersection(bonus.only.having) or bonus.only.most_hp == 0)
    return Tag.STANCE not in bonus.tags and bool(attacks or follows or bonus.name == "Hide")


def _move(
    scene: Scene, actor: Actor, creature: Creature, draft: Draft, requests: Requests
) -> Move | None:
    move = read_move(scene, actor, creature, draft.move)
    tags = {tag for request in requests.wanted for tag in request.action.tags}
    hurries = Tag.DASH in tags or Tag.DISENGAGE in tags
    attacks = any(request.action.aim is not Aim.SELF for request in requests.wanted)
    if move is None and hurries and draft.target.strip() and not attacks:
        aimed = read_aim(scene, actor, creature, draft.target)
        heading = Heading.AWAY if Tag.DISENGAGE in tags else Heading.TOWARD
        move = Move(Heading.TO if aimed.square else heading, aimed.square, aimed.ids)
    if move is not None and Tag.DISENGAGE in tags and scene.rules.on(Rule.NO_DISENGAGE):
        return evolve(move, backward=True)
    return move


def _cover(typed: str) -> Cover | None:
    if not typed.strip():
        return None
    if typed.strip() in ("1/2", "3/4"):
        return Cover.HALF if typed.strip() == "1/2" else Cover.THREE_QUARTERS
    return pick(typed, _COVERS, "cover")


def _keep_parries(scene: Scene, creature: Creature, order: Order) -> Order:
    """S15: the last attacks of the Attack action become parries."""
    if not scene.rules.on(Rule.PARRY):
        raise Refusal("Parry (S15) is switched off in this campaign.")
    weapons: dict[str, Action] = {
        w.name: w for w in repertoire.melee_weapons(creature, scene.rules)
    }
    attacks = [
        index
        for index, deed in enumerate(order.deeds)
        if deed.cost is Cost.ACTION and deed.action in weapons
    ]
    if not attacks:
        raise Refusal("Parry needs the Attack action with a melee weapon. Name one in action:.")
    if not 0 < order.draft.parry <= len(attacks):
        raise Refusal(f"{creature.name} can keep 1 to {len(attacks)} attacks as parries.")
    kept = attacks[-order.draft.parry :]
    deeds = tuple(deed for index, deed in enumerate(order.deeds) if index not in kept)
    return evolve(order, deeds=deeds, parry_weapon=order.deeds[kept[0]].action)
