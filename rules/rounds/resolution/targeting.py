"""Whether a creature's next deed can happen now, and on whom (W2)."""

from functools import partial
from itertools import cycle, islice

from rules.grid import Point, Space, distance, doors
from rules.mechanics import area_aim, geometry, senses
from rules.mechanics.catalogue import entry, profile
from rules.mechanics.ordinary_actions import MOUNT
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import perceives
from rules.mechanics.states import is_dead, is_defeated, is_hidden
from rules.mechanics.status import CHANGED_SIDES, charmers, qualifies
from rules.model import OPEN_HEADINGS, Action, Aim, Creature, Deed, Heading, Intent, Rule, Tag

_MANY = 8  # past this many candidates, ask the map who is near


def candidates(scene: Scene, creature: Creature, deed: Deed, action: Action) -> list[Creature]:
    """Those of the deed's targets that are not gone."""
    left = []
    for key in deed.targets:
        target = scene.creatures.get(key)
        if target and _is_there(scene, creature, deed, action, target):
            left.append(target)
    if len(left) > 1 and (barred := _barred(scene, creature, action, left)):
        return [target for target in left if target.id not in barred] or left
    return left


def _barred(
    scene: Scene, creature: Creature, action: Action, targets: list[Creature]
) -> set[int | None]:
    """Those to pass over while there is a choice: its charmer, sleepers, and any it cannot see."""
    barred = charmers(creature) if action.aim is Aim.ENEMY else set()
    if action.is_strike:
        barred.update([c.id for c in targets if c.effects and profile(c).spared])
    if senses.needs_sight(action) and not action.area:
        veiled = (c for c in targets if creature.effects or c.effects)
        barred.update(c.id for c in veiled if senses.why_blind(scene, creature, action, [c]))
    return barred


def _is_there(
    scene: Scene, creature: Creature, deed: Deed, action: Action, target: Creature
) -> bool:
    if target.hp > 0 and not target.effects and target.side != creature.side:
        return True  # by far the commonest case
    if is_dead(target):
        return Tag.ON_THE_DEAD in action.tags
    if action.aim is not Aim.ENEMY:
        return True
    if target.side == creature.side:
        return CHANGED_SIDES not in target.turn.once
    if deed.regardless:
        return True
    if target.hp <= 0:
        return scene.rules.strike_the_downed and creature.owner is None and not is_hidden(target)
    return not (is_hidden(target) or is_defeated(target))


def has_lost_target(scene: Scene, creature: Creature, intent: Intent, action: Action) -> bool:
    deed = intent.deeds[0]
    if not deed.targets:
        return False
    if intent.wary and all(deed.targets != ordered.targets for ordered in intent.order.deeds):
        return all(map(is_left_alone, candidates(scene, creature, deed, action)))
    for key in deed.targets:
        target = scene.creatures.get(key)
        if target and _is_there(scene, creature, deed, action, target):
            return False
    return True


def is_left_alone(enemy: Creature) -> bool:
    """W9: asleep or the like, so that the bot sends no attack its way."""
    held = profile(enemy)
    return held.spared or "unconscious" in held.names


def is_far_off(scene: Scene, creature: Creature, deed: Deed, action: Action) -> bool:
    """The commonest reason to wait, by the quickest way: its one target is up, and too far."""
    if len(deed.targets) != 1 or creature.space is None or deed.square is not None:
        return False
    target = scene.creatures.get(deed.targets[0])
    if target is None or target.space is None or target.hp <= 0:
        return False
    if target.effects and (is_defeated(target) or is_hidden(target)):
        return False
    return distance(creature.space, target.space) > geometry.farthest(action)


def moves_first(intent: Intent) -> bool:
    """W2: a creature sent to a square moves first, unless its order says otherwise."""
    if (move := intent.move) is None:
        return False
    first = intent.order.draft.first
    if intent.deeds and intent.deeds[0].action == MOUNT.name and first != "move":
        return False
    hides = bool(intent.deeds) and intent.deeds[0].action == "Hide"
    if hides and move.heading is not Heading.TOWARD and (first != "act" or intent.paid):
        return True  # there is no use in hiding until it has reached its cover
    if first is not None:
        return first == "move"
    return move.heading in (Heading.TO, Heading.STAND) and not acts_first(intent)


def acts_first(intent: Intent) -> bool:
    """W2: so does one that is retreating, whichever way the bot has chosen for it."""
    declared = intent.order.move
    retreats = declared is not None and declared.heading in (Heading.AWAY, *OPEN_HEADINGS)
    mounts = bool(intent.deeds) and intent.deeds[0].action == MOUNT.name
    return retreats or mounts or intent.order.draft.first == "act"


def use_now(scene: Scene, creature: Creature, intent: Intent, action: Action) -> Use | None:
    """The creature's next deed as it would happen at this moment, or None if it cannot yet."""
    deed, order = intent.deeds[0], intent.order
    if moves_first(intent) and Tag.STANCE not in action.tags:
        return None
    draft = order.draft
    use = Use(creature.id, action, (), deed.square, order.using, draft.vital, order.cover)
    if deed.square is not None:
        if not _square_in_range(
            scene, creature, action, Space(*approached(scene, creature, action, deed.square))
        ):
            return None
    elif deed.targets:
        if not _aim(scene, creature, intent, use):
            return None
    elif action.area is not None and creature.space is None:
        use.targets = tuple(scene.in_order(creature.engaged))
    use.nonlethal, use.modifiers = order.nonlethal, order.modifiers
    use.flanking, use.reaction = draft.flanking, intent.reacting
    use.level, use.part_of = draft.level, deed.part_of
    return use


def approached(scene: Scene, creature: Creature, action: Action, square: Point) -> Point:
    """The square that it must be in range of, to use the action on this one."""
    if action.script == "door" and scene.grid and scene.grid.edges and creature.space:
        return doors.near_side(scene.grid, creature.space, square)
    return square


def _square_in_range(scene: Scene, creature: Creature, action: Action, spot: Space) -> bool:
    grid, here = scene.grid, creature.space
    if grid is None or here is None or (action.area and not action.range):
        return True
    if distance(here, spot, scene.rules.alternating_diagonals) > geometry.farthest(action):
        return False
    if creature.height > geometry.farthest(action):
        return False
    if geometry.farthest(action) == geometry.ENGAGED and grid.parts(here, spot):
        return False
    if geometry.seals_off(scene, here, spot) and not entry(scene, action.script).teleports:
        return False
    if senses.is_obscured(scene, creature, action, spot):
        return False
    needs_line = action.range and Tag.UNSEEN not in action.tags and scene.rules.on(Rule.SIGHT)
    return not needs_line or grid.sees(here, spot)


def _aim(scene: Scene, creature: Creature, intent: Intent, use: Use) -> bool:
    """Give the use its targets. False if none is within reach."""
    action, deed, nearby = use.action, intent.deeds[0], None
    if len(deed.targets) > _MANY and creature.space is not None:
        nearby = set(scene.crowd.near(creature.space, geometry.farthest(action)))
        if nearby.isdisjoint(deed.targets) and Tag.ON_THE_DEAD not in action.tags:
            return False
    wanted = pool = candidates(scene, creature, deed, action)
    if nearby is not None and len(pool) > _MANY:
        pool = [target for target in pool if target.id in nearby]
    if not (reached := _reached(scene, creature, intent, action, pool)):
        return False
    if action.area is not None and creature.space is not None:
        in_view = [c for c in wanted if c in reached or perceives(scene, creature, c)]
        return area_aim.take_aim(scene, use, in_view, reached, intent.at_risk)
    use.targets = tuple([target.id for target in reached])
    if len(reached) != action.targets and Tag.REPEATS in action.tags:
        use.targets = tuple(islice(cycle(use.targets), action.targets))
    return True


def _reached(
    scene: Scene, creature: Creature, intent: Intent, action: Action, pool: list[Creature]
) -> list[Creature]:
    """Those whom it could aim at now. If they are more than it can take, the nearest."""
    choosy = len(pool) > action.targets and action.area is None
    reached: list[Creature] = []
    for target in sorted(pool, key=partial(geometry.distance, scene, creature)) if choosy else pool:
        if (
            geometry.can_reach(scene, creature, action, target)
            and (action.area or qualifies(target, action.only, creature.id))
            and not _worth_closing(scene, creature, intent, action, target)
        ):
            if choosy and len(reached) == action.targets:
                return reached
            reached.append(target)
    if choosy and len(reached) > 1:  # there was no choice after all, so they go as they were named
        places = {target.id: place for place, target in enumerate(pool)}
        reached.sort(key=lambda target: places[target.id])
    return reached


def _worth_closing(
    scene: Scene, creature: Creature, intent: Intent, action: Action, target: Creature
) -> bool:
    """One sent toward its target holds a throw for melee, and a shot for normal range."""
    if intent.move is None or intent.move.heading is not Heading.TOWARD or not action.range:
        return False
    if intent.order.draft.first == "act" or action.attack_bonus is None:
        return False
    if action.reach:
        return not geometry.in_melee_reach(scene, creature, action, target)
    return creature.space is not None and geometry.distance(scene, creature, target) > action.range
