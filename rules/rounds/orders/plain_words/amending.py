"""Laying a correction over a plan: the first half of its own message, or the standing order."""

from dataclasses import replace
from enum import Enum, auto
from itertools import groupby

from rules.grid import Space
from rules.model import Aim, Cost, Order, evolve
from rules.names import comma_list, fold
from rules.rounds import naming
from rules.rounds.orders.deeds import ANYONE
from rules.rounds.orders.plain_words.clauses import Clause
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.parsing import is_hostile
from rules.rounds.orders.plain_words.plans import Going, Plan, Step
from rules.rounds.orders.plain_words.referring import Reference
from rules.rounds.orders.plain_words.tokens import Role
from rules.rounds.orders.reading import IMPROVISE

_FURTHER = (Role.AND, Role.THEN, Role.AFTER)


class Bearing(Enum):
    REPLACES = auto()
    CORRECTS = auto()
    ADDS = auto()


def plan_of(lexicon: Lexicon, order: Order) -> Plan:
    """An order as if it had been given in words."""
    draft, known = order.draft, {other.id: other for other in lexicon.known}
    surges = [name for name in lexicon.surges if name.lower() in order.using]
    using = comma_list(draft.using)
    plan = Plan(using=[word for word in using if fold(word) not in map(fold, surges)])
    plan.base = evolve(draft, action="", target="", bonus="", extra="", using="")
    deeds = [d for d in order.deeds if d.action != IMPROVISE and d.cost is not Cost.LEGENDARY]
    runs = groupby(deeds, lambda d: (d.part_of or d.action, d.cost, d.targets, d.square))
    for (name, cost, targets, square), _ in runs:
        pool = tuple(known[key] for key in targets if key in known)
        action = lexicon.action(name)
        step = Step(actions=(name,), slot="bonus" * (cost is Cost.BONUS))
        step.square = Space(*square).name if square else ""
        if len(pool) > 1 and fold(draft.target) in ANYONE:
            step.targets = [Reference(pool, many="any", named=False)]
        elif len(pool) > 1 and "," not in draft.target:
            step.targets = [Reference(pool, many="all")]
        elif action is None or action.aim is not Aim.SELF:
            step.targets = [Reference((each,)) for each in pool]
        if cost is Cost.EXTRA:
            plan.steps += [Step(actions=(surges.pop(),))] if surges else []
            step.slot = "extra"
        plan.steps.append(step)
        plan.mentions += [(-1, each) for each in step.targets]
    return plan


def bearings(
    lexicon: Lexicon, standing: Plan, change: Plan, clauses: list[Clause]
) -> list[Bearing]:
    """How a message may bear on the standing order. One with no action of its own keeps it."""
    first, keys = clauses[0], {token.key for clause in clauses for token in clause.tokens}
    leads = [lead for clause in clauses[:2] for lead in clause.leads][:3]
    corrects = any(clause.led_by(Role.FIX) for clause in clauses) or first.led_by(Role.BUT)
    corrects |= "instead" in keys
    goes_on = first.led_by(*_FURTHER) or (
        not first.content and any(t.role in _FURTHER for t in leads)
    )
    goes_on |= [step.actions for step in change.steps] in [[(name,)] for name in lexicon.surges]
    if (change.adds or (goes_on and not corrects)) and "instead" not in keys:
        return [Bearing.ADDS]
    deeds = [step for step in change.steps if not step.is_bare]
    if not deeds and change.going is not None:
        leaves = corrects or "just" in keys or change.going.way in ("flee", "away from")
        if not leaves or not keys.isdisjoint(("first", "afterwards")):
            return [Bearing.ADDS]
        return [Bearing.CORRECTS] if standing.base.move else [Bearing.REPLACES, Bearing.ADDS]
    if deeds and all(step.is_legendary for step in deeds):
        return [Bearing.ADDS]
    quick = [lexicon.is_quick(step.actions) or step.slot for step in deeds]
    if deeds and all(quick) and not any(step.slot == "bonus" for step in standing.steps):
        if not corrects:
            return [Bearing.ADDS]
        if _counterpart(lexicon, standing, deeds[0]) is None:
            return [Bearing.REPLACES, Bearing.ADDS] if "instead" not in keys else [Bearing.REPLACES]
    unaimed = not any(step.is_aimed for step in deeds) and change.going is None
    fragment = unaimed and not change.rest
    return [Bearing.CORRECTS if corrects or fragment or "same" in keys else Bearing.REPLACES]


def amend(lexicon: Lexicon, plan: Plan, change: Plan) -> Plan:
    """The plan as corrected. A whole new order takes its place."""
    deeds = [step for step in change.steps if not step.is_bare]
    main = _counterpart(lexicon, plan, deeds[0]) if len(deeds) == 1 else None
    if deeds and not change.adds and (main is None or _is_whole(deeds[0], plan)):
        return replace(change, mentions=plan.mentions + change.mentions)
    unpaid = "extra" if not change.denied.isdisjoint(lexicon.surges) else None
    steps = [
        replace(step)
        for step in plan.steps
        if step is main or (change.denied.isdisjoint(step.actions) and step.slot != unpaid)
    ]
    amended = replace(
        change,
        steps=steps,
        going=change.going or plan.going,
        using=[*_kept_options(lexicon, plan, change), *change.using],
        fallback=change.fallback or plan.fallback,
        when=change.when or plan.when,
        fields=plan.fields | change.fields,
        charges=change.charges or plan.charges,
        base=evolve(plan.base, move="", first=None) if change.going else plan.base,
        mentions=plan.mentions + change.mentions,
        rest=plan.rest + change.rest,
        doubtful=plan.doubtful or change.doubtful,
    )
    if change.going and change.adds and change.follows:
        amended.going = replace(change.going, after=len(steps))
    if change.adds and deeds:
        steps += deeds
    elif (
        main
        and (at := next((n for n, s in enumerate(steps) if s.actions == main.actions), None))
        is not None
    ):
        steps[at] = _swapped(main, deeds[0])
        if "level" not in change.fields and deeds[0].actions != main.actions:
            amended.fields["level"] = None
    for bare in (step for step in change.steps if step.is_bare):
        _retarget(lexicon, amended, bare, change.adds)
    return amended


def _is_whole(deed: Step, plan: Plan) -> bool:
    """To "attack the ogre instead" is to do so with whatever was to be used."""
    return deed.is_aimed and len(plan.steps) == 1 and (bool(deed.actions) or deed.verb != "attack")


def _kept_options(lexicon: Lexicon, plan: Plan, change: Plan) -> list[str]:
    """A new choice, such as a beast, takes the place of the old."""
    denied = {fold(name) for name in change.denied}
    riders = {
        *map(fold, lexicon.riders),
        "nonlethal",
        "advantage",
        "disadvantage",
        "only",
        "atonce",
    }
    chooses = any(fold(option) not in riders for option in change.using)
    kept = (option for option in plan.using if not any(fold(option) in name for name in denied))
    return [option for option in kept if not chooses or fold(option) in riders]


def _counterpart(lexicon: Lexicon, plan: Plan, deed: Step) -> Step | None:
    """The step that a new deed would stand in for: one that is aimed at the same side."""

    def aim(step: Step) -> Aim | None:
        action = lexicon.action(step.actions[0]) if step.actions else None
        return Aim.ENEMY if is_hostile(lexicon, step) else action.aim if action else Aim.ALLY

    alike = [step for step in plan.steps if aim(step) is aim(deed) is not Aim.SELF]
    named = [step for step in alike if step.actions == deed.actions]
    return next(iter(named or [step for step in alike if step.slot == deed.slot] or alike), None)


def _swapped(old: Step, new: Step) -> Step:
    aimed = new if new.is_aimed else old
    actions = new.actions or old.actions * (new.verb == "attack")
    return replace(new, actions=actions, targets=aimed.targets, square=aimed.square, firm=True)


def _retarget(lexicon: Lexicon, plan: Plan, bare: Step, adds: bool) -> None:
    me = lexicon.creature
    whom = [c for each in bare.targets for c in each.fitting(me, None if each.named else True)]
    friendly = bool(whom) and all(c.side == me.side for c in whom)
    suited = [
        s for s in plan.steps if is_hostile(lexicon, s) != friendly and _takes(lexicon, s, bare)
    ]
    suited = suited or [step for step in plan.steps if step.is_aimed and not bare.square]
    placed = any(step.square for step in plan.steps)
    if bare.square and not placed and (plan.base.move or plan.going):
        plan.going = Going("to", square=bare.square)
    elif bare.amount and not bare.is_aimed:
        for step in plan.steps:
            kinds = {naming.stem(c.name) for each in step.targets for c in each.pool}
            numbered = [
                c for c in lexicon.living if c.name in (f"{k} {bare.amount}" for k in kinds)
            ]
            step.targets = [Reference(tuple(numbered))] if numbered else step.targets  # "I meant 2"
            step.amount = bare.amount
    elif not suited:
        others = [step for step in plan.steps if step.slot or bare.square]
        plan.steps[:] = [*others, bare]
    for step in [s for s in suited if bare.is_aimed and s.targets == suited[-1].targets]:
        step.targets, step.square = step.targets * adds + bare.targets, bare.square


def _takes(lexicon: Lexicon, step: Step, bare: Step) -> bool:
    action = lexicon.action(step.actions[0]) if step.actions else None
    if action is None:
        return not step.actions
    return action.aim is not Aim.SELF and (action.aim is not Aim.SQUARE or bool(bare.square))
