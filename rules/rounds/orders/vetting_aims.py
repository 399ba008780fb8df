"""Whether the deeds of an order can reach what they are aimed at."""

from rules.grid import Reach, Space, Tile, distance
from rules.mechanics import areas, flight, geometry, heights, opportunity, performing, senses
from rules.mechanics.catalogue import entry, has
from rules.mechanics.effects import concentration
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_hidden
from rules.mechanics.status import feet_left, qualifies, speed
from rules.mechanics.wasted_healing import why_wasted
from rules.model import Action, Actor, Aim, Creature, Deed, Heading, Order, Rule, Tag
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds import fog
from rules.rounds.orders.vetting_moves import MOVING, provoked, walk


def vet_aim(
    scene: Scene, actor: Actor, creature: Creature, order: Order, deed: Deed, action: Action
) -> list[str]:
    warnings = _casting_warnings(scene, creature, order, action)
    use = Use(creature.id, action, deed.targets, deed.square, order.using)
    warnings += _from_here(scene, use, moves=order.move is not None)
    targets = [scene[key] for key in deed.targets if key != creature.id]
    unaffected = not any(qualifies(target, action.only, creature.id) for target in targets)
    if targets and unaffected and not deed.part_of and not action.area:
        warnings.append(f"{action.name} cannot affect {targets[0].name} as things stand.")
    if action.aim is Aim.ENEMY and not action.area:
        friends = [target.name for target in targets if target.side == creature.side]
        warnings += [f"{friends[0]} is on {creature.name}'s own side."] if friends else []
    parted = [t for t in targets if not t.space and geometry.is_walled_off(scene, creature, t)]
    if parted and not geometry.can_reach(scene, creature, action, parted[0]):
        warnings.append(f"A wall stands between {creature.name} and {parted[0].name}.")
    if scene.layered and (too_high := _too_high(scene, actor, creature, order, action, targets)):
        return [*warnings, too_high]
    if creature.space is None or geometry.is_burst(action):
        return warnings
    if deed.square is not None:
        return warnings + _vet_square(scene, actor, creature, order, action, Space(*deed.square))
    if not targets or any(geometry.can_reach(scene, creature, action, t) for t in targets):
        closing = action.reach and deed.part_of and order.deeds[0].action != deed.action
        return (
            warnings if closing else warnings + _long_shot(scene, creature, order, action, targets)
        )
    seen = [t for t in targets if actor.gm or scene.knowledge.side_knows(creature.side, t)]
    if not seen:
        return [*warnings, f"{targets[0].name} is out of sight, so {action.name} may not reach."]
    target = min(seen, key=lambda other: geometry.distance(scene, creature, other))
    hopeless = len(seen) == len(targets) and not (order.fallback or order.any_enemy or deed.part_of)
    return warnings + _vet_reach(scene, actor, creature, order, action, target, hopeless)


def _too_high(
    scene: Scene,
    actor: Actor,
    creature: Creature,
    order: Order,
    action: Action,
    targets: list[Creature],
) -> str:
    """It is only a warning, since the target may dive in this very round."""
    reach = geometry.farthest(action)
    seen = [t for t in targets if actor.gm or scene.knowledge.side_knows(creature.side, t)]
    if not seen or not all(flight.is_beyond(scene, creature, t, reach) for t in seen):
        return ""
    if order.move and order.move.height:
        return ""
    target = min(seen, key=lambda other: heights.rise(creature, other))
    where = f"{target.height} feet up" if target.height > creature.height else "too far below"
    return (
        f"{target.name} is {where}, out of {action.name}'s {'range' if action.range else 'reach'} "
        'unless it comes closer. Shoot, or wait for it with when:"in reach".'
    )


def _from_here(scene: Scene, use: Use, moves: bool) -> list[str]:
    """What would go wrong if it happened at once: a script's doubts, waste, friends in its area."""
    action = use.action
    doubts = [entry(scene, action.script).doubt(scene, use)] if action.script and not moves else []
    doubts.append(why_wasted(scene, use))
    if action.area and action.aim is Aim.ENEMY and (friends := areas.friends_caught(scene, use)):
        names = listed((friend.name for friend in friends), most=4)
        doubts.append(f"As things stand, {action.name} would catch {names}.")
    return [doubt for doubt in doubts if doubt]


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
    way = walk(scene, grid, creature, Reach(target.space, reach), backward=False)
    if hopeless and way is None and not geometry.has_line(scene, creature, target):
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
    if (way is None or way > feet_left(creature)) and not order.otherwise:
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
    conjured = any(spot[:2] in wall.squares for wall in scene.walls)
    if grid.tile(spot.x, spot.y) == Tile.WALL and not conjured:
        raise Refusal(f"{spot.name} is a wall. Choose another square.")
    if action.area and not action.range:
        return []  # the square only gives a direction
    feet, reach = distance(creature.space, spot), geometry.farthest(action)
    if feet > reach + feet_left(creature):
        raise Refusal(f"{spot.name} is {feet} feet away, and {action.name} reaches {reach}.")
    blind = Tag.UNSEEN not in action.tags and not grid.sees(creature.space, spot)
    blind = blind or senses.is_obscured(scene, creature, action, spot)
    if (feet > reach or blind) and order.move is None and action.range:
        return [f"{spot.name} is out of {'sight' if blind else 'range'} from here. Add a move."]
    return []


def _casting_warnings(scene: Scene, creature: Creature, order: Order, action: Action) -> list[str]:
    warnings = []
    if action.concentration and (held := concentration(scene, creature.id)):
        warnings.append(f"Casting {action.name} ends the {held.spell} that is at work now.")
    if not performing.is_slow_spell(action):
        return warnings
    if scene.rules.on(Rule.CASTING_PROVOKES) and not has(creature, "war caster"):
        enemies = [e.name for e in opportunity.watchers(scene, creature) if not is_hidden(e)]
        if enemies:
            warnings.append(f"Casting here provokes {listed(enemies, most=4)}.")
    if scene.rules.on(Rule.CASTING_ON_THE_MOVE) and (
        creature.riding or creature.saddle or creature.aboard or _hurries(creature, order)
    ):
        warnings.append("Casting on the move, at more than half speed, takes a DC 10 save.")
    return warnings


def _hurries(creature: Creature, order: Order) -> bool:
    """Whether its move looks like covering more than half its speed."""
    move = order.move
    if move is None or move.heading not in MOVING or move.backward:
        return False
    if move.heading is Heading.TO and move.square is None:
        return 2 * (creature.turn.travelled + abs((move.height or 0) - creature.height)) > speed(
            creature
        )
    if move.heading is Heading.TO and move.square and creature.space is not None:
        feet = distance(Space(creature.space.x, creature.space.y), Space(*move.square))
        return 2 * (creature.turn.travelled + feet) > speed(creature)
    return True
