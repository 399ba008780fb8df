"""Choosing among a creature's attacks, where its order leaves that open."""

from collections.abc import Sequence

from rules.mechanics import areas, geometry, repertoire
from rules.mechanics.opportunity import usual_damage
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, qualifies
from rules.model import Action, Cost, Creature, Source
from rules.refusals import Refusal

ANY_ATTACK = ("attack", "melee", "ranged")  # words that leave the choice of weapon to the bot


def best_attack(
    scene: Scene, creature: Creature, targets: Sequence[int], kind: str = "attack"
) -> Action:
    """The Multiattack or weapon that does most to the nearest of the targets this round."""
    actions = repertoire.actions(creature, scene.rules)
    attacks = [
        action
        for action in actions
        if action.cost is Cost.ACTION
        and (action.source is Source.WEAPON or action.routines)
        and not action.uses
        and {"melee": action.reach or action.routines, "ranged": action.range}.get(kind, True)
    ]
    if kind == "melee":  # a weapon that can be thrown would be
        attacks = [action for action in attacks if not action.range] or attacks
    if not attacks:
        what = "attack" if kind == "attack" else f"{kind} attack"
        raise Refusal(f"{creature.name} has no {what}. Choose another action.")
    by_name = {action.name: action for action in reversed(actions)}

    def worth(action: Action) -> tuple[float, float]:
        routines = action.routines or ((action.name,),)
        return max(_worth(scene, creature, routine, by_name, targets) for routine in routines)

    return max(attacks, key=worth)


def best_routine(
    scene: Scene, creature: Creature, action: Action, targets: Sequence[int]
) -> list[Action]:
    """The actions of whichever form of a Multiattack suits the targets."""
    actions = repertoire.actions(creature, scene.rules)
    by_name = {a.name: a for a in sorted(actions, key=lambda a: a.cost is Cost.ACTION)}
    routine = action.routines[0]
    if len(action.routines) > 1:
        routine = max(action.routines, key=lambda r: _worth(scene, creature, r, by_name, targets))
    return [by_name[name] for name in routine if name in by_name]


def _worth(
    scene: Scene,
    creature: Creature,
    routine: Sequence[str],
    by_name: dict[str, Action],
    targets: Sequence[int],
) -> tuple[float, float]:
    """The damage that can land this round, and then the damage at all."""
    actions = [by_name[name] for name in routine if name in by_name]
    if any(a.uses and repertoire.left(scene, creature, a.uses) < a.price for a in actions):
        return -1, -1
    nearest = min(
        (scene[key] for key in targets),
        key=lambda target: geometry.distance(scene, creature, target),
        default=None,
    )
    total = sum(map(usual_damage, actions))
    if nearest is None:
        return total, total
    feet = geometry.distance(scene, creature, nearest)
    now = 0.0
    for action in actions:
        if not qualifies(nearest, action.only, creature.id):
            continue
        if action.reach and feet <= action.reach + feet_left(creature):
            now += usual_damage(action)
        elif action.area and not action.range and feet <= action.area.size + feet_left(creature):
            friends = areas.friends_caught(scene, Use(creature.id, action, tuple(targets)))
            now += 0 if friends else usual_damage(action)
        elif action.range and feet <= geometry.farthest(action):
            hampered = feet <= geometry.ENGAGED or (creature.space and feet > action.range)
            now += usual_damage(action) * (0.6 if hampered else 1)
    return now, total
