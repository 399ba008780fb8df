"""What a creature can be told to do, and to whom."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from rules.content.activities import NARRATE
from rules.grid import Cover
from rules.mechanics import (
    belongings,
    flight,
    geometry,
    lairs,
    performing,
    precedents,
    repertoire,
    riding,
)
from rules.mechanics.catalogue import entry, has, unplayed_traits
from rules.mechanics.opportunity import usual_damage
from rules.mechanics.reactions import choice_title, standing_choices
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_hidden
from rules.mechanics.status import SRD_CONDITIONS, attack_count, feet_left, is_able, speed
from rules.model import (
    MAX_SPELL_LEVEL,
    Action,
    Actor,
    Aim,
    Cost,
    Creature,
    Deed,
    Fight,
    Order,
    Rule,
    Source,
    Tag,
    evolve,
)
from rules.names import pick
from rules.refusals import Refusal
from rules.rounds import budget, naming
from rules.rounds.durations import on_its_turn
from rules.rounds.orders.autopilot.kits import is_a_light
from rules.rounds.orders.deeds import DELAY, WAIT, surges_of
from rules.rounds.orders.describing import Describer
from rules.rounds.orders.options import common_options, options_of
from rules.rounds.orders.reading import IMPROVISE, comes_last, read_order
from rules.rounds.orders.repeating import same_again
from rules.rounds.orders.vetting import vet
from rules.rounds.orders.vetting_moves import provoked
from rules.rounds.orders.weapons import best_routine
from rules.rounds.standing import may_come_round
from rules.views import prices
from rules.views.board import Eyes, health
from rules.views.recent import remembered
from rules.views.sorting_out import sorted_out
from rules.views.types import TORCH, ActionView, PanelView, ReactionView, TargetView

_SOURCES = (Source.WEAPON, Source.SPELL, Source.FEATURE, Source.BASIC)
_PASSES = (
    ActionView(DELAY, "keep the action for later", Source.BASIC, Cost.ACTION, Aim.SELF, 0),
    ActionView(WAIT, "give the action up", Source.BASIC, Cost.ACTION, Aim.SELF, 0),
)


def subject(scene: Scene, viewer: Actor, who: str) -> Creature:
    """The creature that a panel is for: of a group, the first that can act."""
    creatures = [on_its_turn(scene, c) for c in naming.controlled(scene, viewer, who)]
    return next(filter(is_able, creatures), creatures[0])


def action_named(scene: Scene, creature: Creature, typed: str) -> Action:
    found = {a.name: a for a in reversed(repertoire.actions(creature, scene.rules))}
    name = pick(typed, {n: n for n in (*found, *repertoire.castable(creature))}, "action")
    return found.get(name) or repertoire.spell(creature, name, None, scene.rules)[0]


def panel_view(fight: Fight, viewer: Actor, who: str = "") -> PanelView:
    eyes = Eyes(fight, viewer)
    scene = eyes.scene
    creature = subject(scene, viewer, who)
    usable = list(_usable(scene, creature))
    usable = [(precedents.foreseen(creature, action), levels) for action, levels in usable]
    usable.sort(key=lambda pair: _likelihood(pair[0]))
    resources = repertoire.resources(creature, scene.rules)
    entries = (gear.entry for _, gear in belongings.carried(creature) if gear.entry)
    order = creature.order if eyes.reads_order(creature) else None
    common = [word.capitalize() for word in common_options(scene, viewer)]
    shown = (_action_view(scene, creature, *each, common) for each in usable)
    again = repeated_order(fight, viewer, who)
    return PanelView(
        creature=eyes.creature(scene[creature.id]),
        actions=(*shown, *_PASSES),
        using=(*options_of(creature), *common),
        attacks=attack_count(creature),
        feet_left=feet_left(creature),
        resources={
            scene.rules.policies.counter_title(name): (
                repertoire.left(scene, creature, name),
                r.most,
            )
            for name, r in resources.items()
        },
        supplies=frozenset(e.name for e in entries if e.consumed and not e.uses),
        draft=sorted_out(scene, viewer, creature, order.draft) if order else None,
        same_again=Describer(scene).order(creature, again) if again else None,
        traits=tuple(trait.name for trait in unplayed_traits(creature)),
        surges=tuple(s for s in surges_of(scene, creature) if repertoire.left(scene, creature, s)),
        price=_price(scene, creature, order),
        rise=_rise(scene, creature),
        light=_light(scene, creature, (action for action, _ in usable)),
        hopeful=may_come_round(scene, creature),
    )


def _light(scene: Scene, creature: Creature, actions: Iterable[Action]) -> str:
    """A cantrip before a torch, which is offered even to a character with none listed."""
    by_choice = is_hidden(creature) or creature.true_form is not None
    if creature.character is None or by_choice or not scene.lights.leave_blind(creature):
        return ""
    cantrips = (a for a in actions if a.source is Source.SPELL and is_a_light(creature, a))
    return next((action.name for action in cantrips), TORCH)


def target_views(fight: Fight, viewer: Actor, who: str, action: str) -> tuple[TargetView, ...]:
    """Those at whom the action could be aimed: the likeliest first, and then the nearest."""
    eyes = Eyes(fight, viewer)
    scene = eyes.scene
    me = subject(scene, viewer, who)
    chosen = action_named(scene, me, action)
    friendly = chosen.aim is Aim.ALLY
    on_itself = friendly and _suits_its_user(scene, me, chosen)
    others = [
        other
        for other in eyes.in_sight
        if (other.id != me.id or on_itself) and is_dead(other) == (Tag.ON_THE_DEAD in chosen.tags)
    ]
    others.sort(
        key=lambda other: (
            (other.side == me.side) != friendly,
            (other.hp <= 0) != friendly,
            geometry.distance(scene, me, other),
        )
    )
    watching = {enemy.id for enemy in provoked(scene, me) if enemy in eyes.in_sight}
    return tuple(_target_view(scene, me, chosen, other, watching) for other in others)


def _suits_its_user(scene: Scene, me: Creature, action: Action) -> bool:
    try:
        entry(scene, action.script).vet(scene, Use(me.id, action, (me.id,)))
    except Refusal:
        return action.source is Source.SPELL  # which may only be waiting for an option
    return True


def ruled_out_by(fight: Fight, viewer: Actor, who: str, action: str) -> frozenset[str]:
    """The bonus actions that could not go with this action."""
    if action in (DELAY, WAIT):
        return frozenset()
    scene, ruled_out = Scene(fight), set()
    me = subject(scene, viewer, who)
    main = action_named(scene, me, action)
    for step in best_routine(scene, me, main, ()) if main.routines else [main]:
        budget.note(scene, me.id, Deed(step.name, Cost.ACTION), step)
    for bonus, _ in _usable(scene, me):
        try:
            if bonus.cost is Cost.BONUS:
                budget.check(scene, scene[me.id], Deed(bonus.name, Cost.BONUS), bonus)
        except Refusal:
            ruled_out.add(bonus.called)
    return frozenset(ruled_out)


def reaction_views(fight: Fight, viewer: Actor, who: str = "") -> tuple[ReactionView, ...]:
    creature = subject(Scene(fight), viewer, who)
    choices = standing_choices(creature, fight.rules)
    return tuple(
        ReactionView(choice_title(creature, name), choice) for name, choice in choices.items()
    )


def _usable(scene: Scene, creature: Creature) -> Iterator[tuple[Action, dict[int, str]]]:
    turn = creature.turn
    spent = {Cost.ACTION: turn.action, Cost.BONUS: turn.bonus, Cost.REACTION: True}
    for action in repertoire.actions(creature, scene.rules):
        paid_for = not action.uses or repertoire.left(scene, creature, action.uses) >= action.price
        pointless = action.name == IMPROVISE or _is_idle(scene, creature, action.name)
        if Tag.LAIR in action.tags:  # it goes beside the order's action, as a legendary one does
            pointless = bool(lairs.why_not(creature, action))
            action = evolve(action, cost=Cost.LEGENDARY)
        if paid_for and not pointless and not spent.get(action.cost):
            yield action, {}
    for name in repertoire.castable(creature):
        try:
            spell = repertoire.spell(creature, name, None, scene.rules)[0]
        except Refusal:
            continue
        higher = range(spell.level, MAX_SPELL_LEVEL + 1) if spell.level else ()
        if not spent.get(spell.cost):
            yield spell, dict(_levels(scene, creature, name, higher))


def _levels(
    scene: Scene, creature: Creature, name: str, levels: Iterable[int]
) -> Iterator[tuple[int, str]]:
    for level in levels:
        with suppress(Refusal):
            price = repertoire.spell(creature, name, level, scene.rules)[2]
            yield level, prices.in_words(creature, price, name)


def _price(scene: Scene, creature: Creature, order: Order | None) -> str:
    try:
        return prices.of_order(scene, creature, order) if order else ""
    except Refusal:  # it can no longer pay, as the round will say
        return ""


def _likelihood(action: Action) -> tuple[bool, bool, int, bool, float]:
    feeble = Tag.UNARMED in action.tags and usual_damage(action) < 5
    unplayed = not action.is_automatic or action.script == NARRATE
    source = Source.FEATURE if feeble or unplayed else action.source
    return (
        not action.routines,
        action.source is Source.BASIC,
        _SOURCES.index(source),
        not usual_damage(action),
        action.level,
    )


def _action_view(
    scene: Scene, me: Creature, action: Action, levels: dict[int, str], common: list[str]
) -> ActionView:
    aim = Aim.SELF if geometry.is_burst(action) and action.aim is Aim.ALLY else action.aim
    most = len(max(action.routines, key=len)) if action.routines else action.targets
    if action.is_strike and action.cost is Cost.ACTION:  # its attacks can be split
        most = max(most, attack_count(me))
    if action.area and scene.grid is None:  # it catches whoever is named
        most = len(scene.creatures)
    riders = tuple(options_of(me, [action]))
    uses = {action.uses: action.price} if action.uses else {}
    return ActionView(
        name=action.called,
        summary=_summary(action),
        source=action.source,
        cost=action.cost,
        aim=aim,
        most_targets=most,
        levels=tuple(levels),
        using=(*riders, *common),
        level_prices=tuple(levels.values()),
        has_area=action.area is not None,
        riders=riders,
        needs_attack=not action.tags.isdisjoint((Tag.AFTER_ATTACK, Tag.OFF_HAND)),
        price=levels.get(action.level) or prices.in_words(me, uses, action.name),
        comes_last=comes_last(action),
    )


def _summary(action: Action) -> str:
    if action.routines:
        return ", ".join(action.routines[0])
    parts = [f"level {action.level}"] if action.level else []
    parts += [action.name] * (action.name not in action.called)
    if action.attack_bonus is not None:
        parts.append(f"{action.attack_bonus:+}")
    for payload in action.payloads:
        if payload.save:
            parts.append(f"DC {payload.save.dc} {payload.save.ability.name.title()}")
        parts += (damage.in_words for damage in payload.damage)
        parts += [f"heals {payload.healing}"] if payload.healing else []
        parts += (e.name for e in payload.effects if e.name in SRD_CONDITIONS)
    if Tag.REPEATS in action.tags and action.targets > 1:
        parts.append(f"×{action.targets}")
    if action.area:
        parts.append(f"{action.area.size} ft {action.area.shape}")
    if action.range:
        parts.append(f"range {action.range}")
    elif action.reach > geometry.ENGAGED:
        parts.append(f"reach {action.reach}")
    if action.script == NARRATE:
        parts.append("only told in the story")
    return ", ".join([*parts, *([] if action.is_automatic else ["the GM rules on it"])])


@remembered
def repeated_order(fight: Fight, viewer: Actor, who: str) -> Order | None:
    """What Same again would give, if it is on offer."""
    scene = Scene(fight)
    creature = subject(scene, viewer, who)
    if creature.last_draft is None or not is_able(creature):
        return None
    try:
        order = read_order(scene, viewer, creature, same_again(scene, viewer, creature))
        vet(scene, viewer, creature, order)
    except Refusal:
        return None
    return order


def _target_view(
    scene: Scene, me: Creature, action: Action, other: Creature, watching: set[int]
) -> TargetView:
    if action.routines:
        action = next(iter(best_routine(scene, me, action, (other.id,))[::-1]), action)
    in_melee = geometry.in_melee_reach(scene, me, action, other)
    must_move = bool(action.reach and not action.range and not in_melee and other.id != me.id)
    casts = (
        performing.is_slow_spell(action)
        and scene.rules.on(Rule.CASTING_PROVOKES)
        and not has(me, "war caster")
    )
    hostile, feet = other.side != me.side, geometry.distance(scene, me, other)
    cover = Cover.NONE
    if hostile and not must_move:
        cover = geometry.cover(scene, me, other, ranged=not in_melee and not action.area)
    return TargetView(
        name=other.name,
        health=health(other),
        hostile=hostile,
        feet=feet if me.space else None,
        engaged=feet == geometry.ENGAGED,
        cover=cover,
        flanking=hostile
        and action.attack_bonus is not None
        and bool(geometry.flanker(scene, me, other)),
        provokes=bool(watching - {other.id} if must_move else watching if casts else False),
        is_self=other.id == me.id,
    )


def _is_idle(scene: Scene, me: Creature, name: str) -> bool:
    """Of the actions that anyone has: there is nothing here to use it on."""
    match name:
        case "Door":
            return scene.grid is None
        case "Mount":
            return not riding.mounts_for(scene, me)
    return name == "Dismount" and not (me.saddle or me.riding)


def _rise(scene: Scene, me: Creature) -> int:
    if has(me, flight.LEVITATING):
        return flight.LIFT
    climbs = me.space and flight.climbs_freely(me) and flight.has_handhold(scene, me)
    return min(speed(me), feet_left(me)) // 5 * 5 if climbs or flight.can_fly(scene, me) else 0
