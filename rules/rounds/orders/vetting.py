"""Refusing an impossible order and warning of a doubtful one, on what its declarer knows."""

from rules.grid import Arrive, Cover, Crowd, Goal, Grid, Reach, Space, Tile, distance
from rules.mechanics import geometry, opportunity, performing, repertoire
from rules.mechanics.catalogue import has
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, is_hidden, qualifies, speed
from rules.model import Action, Actor, Aim, Cost, Creature, Cue, Deed, Heading, Order, Tag
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds import budget, fog

_UNLIMITED = 100_000
_MOVING = (Heading.TO, Heading.TOWARD, Heading.AWAY)


def vet(scene: Scene, actor: Actor, creature: Creature, order: Order) -> list[str]:
    """The warnings that the order deserves."""
    _vet_options(scene, creature, order)
    trial = scene.rehearsal()
    actions = _vet_costs(trial, creature.id, order)
    warnings = _vet_move(scene, actor, trial[creature.id], order)
    if order.trigger is None:
        for deed, action in zip(order.deeds, actions, strict=True):
            warnings += _vet_aim(scene, actor, trial[creature.id], order, deed, action)
    elif order.trigger.cue is Cue.OTHER:
        warnings.append("The bot cannot watch for that trigger, so the GM will fire it.")
    if order.draft.flanking and scene.grid is not None:
        warnings.append("On a map, flanking is worked out from where everyone stands.")
    return list(dict.fromkeys(warnings))


def provoked(scene: Scene, creature: Creature) -> list[Creature]:
    """The enemies, as far as its side knows, whose reach it would leave by turning its back."""
    if creature.sheet.backless and scene.rules.on("S9"):
        return []
    return [enemy for enemy in opportunity.watchers(scene, creature) if not is_hidden(enemy)]


def _vet_options(scene: Scene, creature: Creature, order: Order) -> None:
    if order.draft.vital and not scene.rules.on("S6") and not has(creature, "vital strike"):
        raise Refusal("Vital strikes (S6) are switched off in this campaign.")
    if order.cover is Cover.TOTAL:
        raise Refusal("A target with total cover cannot be attacked. Choose another.")
    if order.trigger is None:
        return
    held = [deed for deed in order.deeds if deed.cost is Cost.ACTION]
    if not held and order.move is None:
        raise Refusal("There is nothing to ready. Give an action or a move with when:.")
    if held and order.move is not None and not scene.rules.on("S2"):
        raise Refusal("With S2 switched off, a Ready holds an action or a move, but not both.")


def _vet_costs(trial: Scene, creature_id: int, order: Order) -> list[Action]:
    """Pay for everything on a copy of the fight, so that the costs add up."""
    actions, paid = [], set()
    takes_action = order.draft.parry or order.trigger or order.gives_up_action
    if takes_action and trial[creature_id].turn.action:
        raise Refusal(f"{trial[creature_id].name} has already used its action in this round.")
    for deed in order.deeds:
        action = repertoire.of_deed(trial[creature_id], deed, order.using, trial.rules)
        actions.append(action)
        use = Use(creature_id, action, deed.targets, deed.square, order.using)
        use.level, use.part_of = order.draft.level, deed.part_of
        if deed.group not in paid:
            budget.pay(trial, creature_id, deed, action, order.using)
            paid.add(deed.group)
        budget.check(trial[creature_id], deed, action)
        budget.note(trial, creature_id, deed, action)
        aimless = action.aim is Aim.ENEMY and not deed.targets and deed.square is None
        if aimless and order.trigger is None and not geometry.is_burst(action):
            raise Refusal(
                f"{deed.part_of or action.name} needs a target. "
                "Add target: with a creature, a group, or any."
            )
        if not deed.part_of:  # a routine passes over whichever of its parts cannot be done
            performing.vet(trial, use)
            _spend(trial, use)
    return actions


def _spend(trial: Scene, use: Use) -> None:
    action, creature = use.action, trial[use.actor]
    if action.uses:
        repertoire.spend(trial, creature.id, {action.uses: action.price})
    if use.is_spell:
        price = repertoire.spell(creature, action.name, action.level, trial.rules)[2]
        repertoire.spend(trial, creature.id, price)
    if action.tags & {Tag.DASH, Tag.DISENGAGE}:
        trial.change_turn(creature.id, dashes=creature.turn.dashes + 1)


def _vet_move(scene: Scene, actor: Actor, creature: Creature, order: Order) -> list[str]:
    move = order.move
    if move is not None and move.heading is Heading.STAND and not has(creature, "prone"):
        return [f"{creature.name} is not prone."]
    if move is None or move.heading not in (*_MOVING, Heading.STAND):
        return []
    needed = max(1, speed(creature) // 2) if move.heading is Heading.STAND else 1
    if feet_left(creature) < needed:
        problem = f"{creature.name} has too little movement left for that."
        if not order.deeds:
            raise Refusal(problem)
        return [problem]
    warnings = []
    if move.heading is Heading.TO and move.square and creature.space is not None:
        there = Space(*move.square, creature.space.side)
        warnings += _vet_destination(scene, actor, creature, there, move.backward)
    leaving = move.heading in _MOVING and not (move.backward and scene.rules.on("S9"))
    if leaving and (enemies := [e for e in provoked(scene, creature) if _leaves(order, e)]):
        names = listed((enemy.name for enemy in enemies), most=4)
        safely = " Backing away (back from …, back to …) is safe." if scene.rules.on("S9") else ""
        warnings.append(f"That move provokes an opportunity attack from {names}.{safely}")
    return warnings


def _leaves(order: Order, enemy: Creature) -> bool:
    move = order.move
    if move is None or (move.heading is Heading.TOWARD and enemy.id in move.targets):
        return False
    if move.heading is Heading.TO and move.square and enemy.space is not None:
        return distance(Space(*move.square), enemy.space) > max(enemy.sheet.reach, geometry.ENGAGED)
    return True


def _vet_destination(
    scene: Scene, actor: Actor, creature: Creature, there: Space, backward: bool
) -> list[str]:
    grid = fog.as_hoped(scene, actor, creature.side)
    if not grid.fits(there):
        what = "is a wall" if there.side == 1 else f"has too little room for {creature.name}"
        raise Refusal(f"{there.name} {what}. Choose another square.")
    feet = _walk(scene, grid, creature, Arrive(there), backward)
    if feet is None:
        raise Refusal(f"There is no way through to {there.name}. Choose another square.")
    warnings = []
    if feet > feet_left(creature):
        warnings.append(
            f"{there.name} takes {feet} feet of movement, and {creature.name} has "
            f"{feet_left(creature)}: it will get as far as it can."
        )
    others = [scene[key] for key in scene.crowd.at(there) if key != creature.id]
    if seen := [c for c in others if actor.gm or scene.knowledge.side_knows(creature.side, c)]:
        warnings.append(f"{seen[0].name} is standing on {there.name} now.")
    return warnings


def _walk(scene: Scene, grid: Grid, creature: Creature, goal: Goal, backward: bool) -> int | None:
    """The feet that it takes with no one in the way. None if there is no way."""
    assert creature.space is not None
    alone = Crowd(grid)
    alone.put(creature.id, creature.space, team=0)
    route = alone.route(
        creature.id,
        goal,
        budget=_UNLIMITED,
        backward=backward and scene.rules.on("S9"),
        flying=creature.sheet.flies,
        alternate=scene.rules.alternating_diagonals,
    )
    return sum(stride.feet for stride in route.strides) if route.arrives else None


def _vet_aim(
    scene: Scene, actor: Actor, creature: Creature, order: Order, deed: Deed, action: Action
) -> list[str]:
    warnings = _casting_warnings(scene, creature, order, action)
    targets = [scene[key] for key in deed.targets if key != creature.id]
    unaffected = not any(qualifies(target, action.only, creature.id) for target in targets)
    if targets and unaffected and not deed.part_of and not action.area:
        warnings.append(f"{action.name} cannot affect {targets[0].name} as things stand.")
    if action.aim is Aim.ENEMY and not action.area:
        friends = [target.name for target in targets if target.side == creature.side]
        warnings += [f"{friends[0]} is on {creature.name}'s own side."] if friends else []
    if creature.space is None or geometry.is_burst(action):
        return warnings
    if deed.square is not None:
        return warnings + _vet_square(scene, actor, creature, order, action, Space(*deed.square))
    if not targets or any(geometry.can_reach(scene, creature, action, t) for t in targets):
        return warnings + _long_shot(scene, creature, order, action, targets)
    seen = [t for t in targets if actor.gm or scene.knowledge.side_knows(creature.side, t)]
    if not seen:
        return [*warnings, f"{targets[0].name} is out of sight, so {action.name} may not reach."]
    target = min(seen, key=lambda other: geometry.distance(scene, creature, other))
    hopeless = len(seen) == len(targets) and not (order.fallback or order.any_enemy or deed.part_of)
    return warnings + _vet_reach(scene, actor, creature, order, action, target, hopeless)


def _long_shot(
    scene: Scene, creature: Creature, order: Order, action: Action, targets: list[Creature]
) -> list[str]:
    if len(targets) != 1 or order.move or not action.long_range:
        return []
    if not scene.knowledge.side_knows(creature.side, targets[0]):
        return []
    if geometry.distance(scene, creature, targets[0]) <= action.range:
        return []
    return [f"{targets[0].name} is at long range, which gives disadvantage."]


def _vet_reach(
    scene: Scene,
    actor: Actor,
    creature: Creature,
    order: Order,
    action: Action,
    target: Creature,
    hopeless: bool,
) -> list[str]:
    assert target.space is not None
    reach, feet = geometry.farthest(action), geometry.distance(scene, creature, target)
    grid = fog.as_hoped(scene, actor, creature.side)
    walk = _walk(scene, grid, creature, Reach(target.space, reach), backward=False)
    if hopeless and walk is None and not geometry.has_line(scene, creature, target):
        raise Refusal(f"{target.name} has total cover, and there is no way round to it.")
    gap = feet - reach - feet_left(creature) - 2 * speed(target)
    if hopeless and gap > 0 and not order.otherwise:
        raise Refusal(
            f"{target.name} is {feet} feet away, out of {action.name}'s "
            f"{'range' if action.range else 'reach'} however either of them moves. "
            "Dash toward it, or add fallback:dash."
        )
    closes = order.move is not None or (action.reach and not action.range)
    if not closes:
        why = f"{feet} feet away" if feet > reach else "behind total cover"
        return [f"{target.name} is {why}. Add a move, unless you expect it to come to you."]
    if (walk is None or walk > feet_left(creature)) and not order.otherwise:
        return [
            f"{target.name} is {feet} feet away, too far to reach unless it comes closer. "
            "Add fallback:dash to Dash if you must."
        ]
    enemies = [enemy.name for enemy in provoked(scene, creature) if enemy.id != target.id]
    if enemies and order.move is None:
        return [f"Going after {target.name} may provoke {listed(enemies, most=4)}."]
    return []


def _vet_square(
    scene: Scene, actor: Actor, creature: Creature, order: Order, action: Action, spot: Space
) -> list[str]:
    assert creature.space is not None
    grid = fog.as_hoped(scene, actor, creature.side)
    if grid.tile(spot.x, spot.y) == Tile.WALL:
        raise Refusal(f"{spot.name} is a wall. Choose another square.")
    if action.area and not action.range:
        return []  # the square only gives a direction
    feet, reach = distance(creature.space, spot), geometry.farthest(action)
    if feet > reach + feet_left(creature):
        raise Refusal(f"{spot.name} is {feet} feet away, and {action.name} reaches {reach}.")
    blind = Tag.UNSEEN not in action.tags and not grid.sees(creature.space, spot)
    if (feet > reach or blind) and order.move is None and action.range:
        return [f"{spot.name} is out of {'sight' if blind else 'range'} from here. Add a move."]
    return []


def _casting_warnings(scene: Scene, creature: Creature, order: Order, action: Action) -> list[str]:
    if not performing.is_slow_spell(action):
        return []
    warnings = []
    if scene.rules.on("S7") and not has(creature, "war caster"):
        enemies = [e.name for e in opportunity.watchers(scene, creature) if not is_hidden(e)]
        if enemies:
            warnings.append(f"Casting here provokes {listed(enemies, most=4)} (S7).")
    move = order.move
    if scene.rules.on("S8") and move is not None and move.heading in _MOVING and not move.backward:
        warnings.append("Casting while moving more than half speed takes a DC 10 save (S8).")
    return warnings
