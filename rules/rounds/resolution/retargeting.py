"""Where a deed goes once its target is gone or out of reach: W1's fallback, and W9's."""

from rules.mechanics import geometry
from rules.mechanics.catalogue import hooked, profile
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import perceives
from rules.mechanics.states import OUT_OF_REACH, is_defeated, is_hidden
from rules.mechanics.status import charmers, qualifies
from rules.model import Action, Aim, Creature, Deed, Heading, Intent, Move, evolve
from rules.rounds.orders.reading import finds_another
from rules.rounds.resolution.movement import routing
from rules.rounds.resolution.targeting import is_left_alone
from rules.rounds.resolution.wave import Wave

_ROUTES_TRIED = 3


def after_loss(wave: Wave, creature: Creature, action: Action) -> bool:
    """Its next deed's targets are all gone. True if it has found others."""
    intent = wave.intents[creature.id]
    if others := _fallbacks(wave.scene, creature, intent, action):
        _redirect(wave, creature, others)
        return True
    if finds_another(wave.scene, intent.order, action) and (
        nearest := _nearest(wave, creature, action)
    ):
        _redirect(wave, creature, [nearest])
        wave.change(creature.id, wary=True)
        return True
    return False


def within_reach(wave: Wave, creature: Creature, action: Action) -> bool:
    """Its next deed cannot reach. True if it has found others whom it can."""
    scene, intent = wave.scene, wave.intents[creature.id]
    if not _has_anyone_near(scene, creature, intent, action):
        return False
    others = _fallbacks(scene, creature, intent, action)
    if intent.wary:  # the bot chose its target, and so may choose again
        others = [c for c in _enemies(scene, creature) if not is_left_alone(c)]
    reached = [c for c in others if geometry.can_reach(scene, creature, action, c)]
    if not {c.id for c in reached} - set(intent.deeds[0].targets):
        return False
    _redirect(wave, creature, reached)
    return True


def _has_anyone_near(scene: Scene, creature: Creature, intent: Intent, action: Action) -> bool:
    """A quick way to pass over those at the back of a crowd, who would look at every enemy."""
    if creature.space is None or not (intent.wary or intent.order.any_enemy):
        return True
    nearby = scene.crowd.near(creature.space, geometry.farthest(action))
    return any(scene[key].side != creature.side for key in nearby)


def if_turned_away(scene: Scene, intent: Intent, use: Use) -> tuple[int, ...]:
    """Whom its order would have it aim at from where it stands, if a target's ward holds."""
    if not any(hooked(scene[key], "turns_away") for key in use.targets):
        return ()
    creature, action = scene[use.actor], use.action
    others = _fallbacks(scene, creature, intent, action)
    if finds_another(scene, intent.order, action):
        others += [c for c in _enemies(scene, creature) if not profile(c).spared]
    others = [c for c in others if geometry.can_reach(scene, creature, action, c)]
    fit = (c.id for c in others if qualifies(c, action.only, creature.id))
    return tuple(key for key in fit if key not in use.targets)


def _redirect(wave: Wave, creature: Creature, others: list[Creature]) -> None:
    first, *rest = wave.intents[creature.id].deeds
    ids = tuple(other.id for other in others)

    def follows(deed: Deed) -> bool:
        return deed.targets == first.targets and deed.action == first.action

    deeds = (evolve(d, targets=ids, regardless=False) if follows(d) else d for d in (first, *rest))
    wave.change(creature.id, deeds=tuple(deeds))


def _fallbacks(scene: Scene, creature: Creature, intent: Intent, action: Action) -> list[Creature]:
    order, deed = intent.order, intent.deeds[0]
    if action.aim is not Aim.ENEMY:
        return []
    if order.any_enemy:
        enemies = _enemies(scene, creature)
        return [enemy for enemy in enemies if not profile(enemy).spared] or enemies
    # Attacks that were split among targets go to those who are left.
    ids = [*order.fallback, *(t for d in order.deeds if d.group == deed.group for t in d.targets)]
    others = [scene[key] for key in dict.fromkeys(ids) if key in scene.creatures]
    return [c for c in others if not is_defeated(c) and not is_hidden(c)]


def _enemies(scene: Scene, creature: Creature) -> list[Creature]:
    """Those whom the bot may choose for it: it perceives them, and is free to attack them."""
    barred = charmers(creature)
    others = (scene[key] for key in scene.knowledge.fair_game(creature.side) if key not in barred)
    return [other for other in others if perceives(scene, creature, other)]


def _nearest(wave: Wave, creature: Creature, action: Action) -> Creature | None:
    """W9: the nearest enemy that it can still reach, with no move that provokes."""
    scene, move = wave.scene, wave.intents[creature.id].order.move
    enemies = [
        enemy
        for enemy in _enemies(scene, creature)
        if qualifies(enemy, action.only, creature.id)
        and not is_left_alone(enemy)
        and profile(enemy).names.isdisjoint(OUT_OF_REACH)
    ]
    enemies.sort(key=lambda enemy: geometry.distance(scene, creature, enemy))
    if found := next((e for e in enemies if geometry.can_reach(scene, creature, action, e)), None):
        return found
    if action.range or not (move is None or move.heading in (Heading.TOWARD, Heading.STAND)):
        return None
    for enemy in enemies[:_ROUTES_TRIED]:
        way = routing.Bearing(Move(Heading.TOWARD, targets=(enemy.id,)), action.reach)
        if routing.is_open(scene, creature, way):
            return enemy
    return None
