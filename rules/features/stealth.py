"""Hiding, and searching for the hidden."""

from rules.grid import Cover
from rules.grid.light import Light
from rules.mechanics import geometry, rolls, traps
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import impose, remove_effects, update_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.roll_modifiers import modified
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, gloom, perceives
from rules.mechanics.states import is_dead, is_hidden
from rules.mechanics.status import is_able
from rules.model import (
    Action,
    Creature,
    Effect,
    Kind,
    Rule,
    evolve,
)

_SEARCH_DC = 10  # of a creature that the GM hid, before its Stealth bonus


@script("hide")
class Hide(Feature):
    def makes_check(self, action: Action) -> bool:
        return True

    def doubt(self, scene: Scene, use: Use) -> str:
        me = scene[use.actor]
        if _is_exposed(scene, me):
            degree = "three-quarters " * bool(scene.rules.policies.hide_dc)
            return f"{me.name} is in plain view here, and needs a wall's {degree}cover to hide."
        return ""

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if _is_exposed(scene, me):
            scene.tell(Kind.MISS, f"{me.name} cannot hide in plain view.", me.id)
            return
        stealth = rolls.attempt(scene, modified(scene, rolls.check(scene, me, "Stealth"), use))
        if dc := scene.rules.policies.hide_dc:
            noticed = stealth.total < dc
        else:
            alert = (each for each in _lookouts(scene, me) if _could_notice(scene, each, me))
            noticed = any(passive_perception(scene, c, me) >= stealth.total for c in alert)
        outcome = "noticed" if noticed else "hidden"
        scene.tell(Kind.ROLL, f"{rolls.verdict(scene, stealth, 'to hide')}, {outcome}", me.id)
        if not noticed:
            # Until now its enemies could hear it, so they know where to begin looking.
            where = me.space.name if me.space and not scene.fight.exploration else ""
            impose(scene, me.id, Effect("hidden", amount=max(1, stealth.total), detail=where))


def passive_perception(scene: Scene, watcher: Creature, other: Creature) -> int:
    return rolls.passive(scene, watcher, "Perception") - gloom(scene, watcher, other)


def sees_through(scene: Scene, watcher: Creature, other: Creature) -> bool:
    """Passive Perception against the Stealth of one in hiding."""
    in_view = perceives(scene, watcher, unhidden(other))
    return in_view and passive_perception(scene, watcher, other) >= _stealth(scene, other)


def _stealth(scene: Scene, me: Creature) -> int:
    hiding = me.effect("hidden")
    return (hiding and hiding.amount) or _SEARCH_DC + rolls.check(scene, me, "Stealth").total


def show_if_seen(scene: Scene, me: Creature) -> None:
    """W8: hiding ends in an able enemy's plain view. Those whom the GM hid stay hidden."""
    hiding = me.effect("hidden")
    if hiding is None or not hiding.amount or is_dead(me):
        return
    bare = unhidden(me)
    spotters = [
        enemy
        for enemy in scene
        if enemy.side != me.side
        and is_able(enemy)
        and (in_plain_view(scene, enemy, bare) or _has_walked_up_to(scene, bare, enemy))
    ]
    seen_by(scene, me, spotters)


def seen_by(scene: Scene, me: Creature, spotters: list[Creature]) -> None:
    hiding = me.effect("hidden")
    assert hiding is not None
    if any(me.owner is None or perceives(scene, me, enemy) for enemy in spotters):
        remove_effects(scene, me.id, "hidden")
    elif spotters:  # to tell it would give them away, so it is hidden from all but them
        subjects = tuple(dict.fromkeys([*hiding.subjects, *(enemy.id for enemy in spotters)]))
        update_effect(scene, me.id, hiding, evolve(hiding, subjects=subjects))


def unhidden(me: Creature) -> Creature:
    return evolve(me, effects=tuple(effect for effect in me.effects if effect.name != "hidden"))


def _could_notice(scene: Scene, watcher: Creature, me: Creature) -> bool:
    """Perception needs one of the two: a chance to hear it, or to glimpse it."""
    return perceives(scene, watcher, me, Sense.HEARING) or perceives(
        scene, watcher, unhidden(me), Sense.SIGHT
    )


def _has_walked_up_to(scene: Scene, me: Creature, enemy: Creature) -> bool:
    """Without a map, the one way to come into plain view."""
    return (
        bool(me.turn.travelled)
        and enemy.id in me.engaged
        and perceives(scene, enemy, me, Sense.SIGHT)
    )


def _lookouts(scene: Scene, me: Creature) -> list[Creature]:
    """Hidden and dormant enemies do not count, or failing to hide would give them away."""
    enemies = [c for c in scene if c.side != me.side and not (is_hidden(c) or c.dormant)]
    if scene.fight.exploration:  # each is tried as it is met
        enemies = [c for c in enemies if scene.knowledge.side_knows(me.side, c)]
    return [c for c in enemies if not has(c, "incapacitated") and not has(c, "dead")]


def _is_exposed(scene: Scene, me: Creature) -> bool:
    enough = Cover.THREE_QUARTERS if scene.rules.policies.hide_dc else Cover.HALF
    return any(in_plain_view(scene, enemy, me, enough) for enemy in _lookouts(scene, me))


def in_plain_view(
    scene: Scene, watcher: Creature, me: Creature, enough: Cover = Cover.HALF
) -> bool:
    """On a map, with no wall to hide behind. Without a map, the table judges that."""
    if me.space is None or not scene.rules.on(Rule.COVER):
        return False
    if scene.lights.feels(watcher, me, geometry.distance(scene, watcher, me)):
        return geometry.has_line(scene, watcher, me)
    return (
        perceives(scene, watcher, me, Sense.SIGHT)
        and not (has(me, "shadow stealth") and scene.lights.on(me) < Light.BRIGHT)
        and geometry.cover(scene, watcher, me, ranged=False) < enough
    )


@script("search")
class Search(Feature):
    def makes_check(self, action: Action) -> bool:
        return True

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        perception = modified(scene, rolls.check(scene, me, "Perception"), use)
        rolls.succeeds(scene, perception, "to search")
        traps.search(scene, me, perception.total)
        for other in scene:
            hiding = other.effect("hidden")
            if hiding and other.side != me.side and geometry.has_line(scene, me, other):
                found = perception.total - gloom(scene, me, other) >= _stealth(scene, other)
                if found and _could_notice(scene, me, other):
                    remove_effects(scene, other.id, "hidden")
