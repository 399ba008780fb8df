"""W7 and W8: what "until the next turn" means where there are no turns.

In turn order, everyone has one turn between two of yours. So whoever had already acted when an
effect landed is *owed* a turn under it, and has that in the next round, when the effect is *due*.
The others have had theirs, and in that round they act once it is over.
"""

from rules.mechanics.catalogue import meaning
from rules.mechanics.effects import is_due
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able, is_dead
from rules.model import Creature, Effect, Until, evolve

_HOBBLES = frozenset({"incapacitated", "immobile", "blinded", "one action"})
_ON_ITS_DEEDS = ("before_roll", "before_attack", "on_hit", "forbids", "speed", "attack_count")
_ON_ATTACKS = ("when_attacked", "armor_class")


def is_owed(effect: Effect, creature_id: int) -> bool:
    if creature_id == effect.source:
        return effect.lasts is Until.YOUR_TURN_ENDS
    return effect.landed is not None and creature_id in effect.landed.acted


def came_late(scene: Scene, bearer: Creature, effect: Effect) -> bool:
    """It landed in this round, after its bearer had acted."""
    landed = effect.landed
    return bool(landed and landed.round == scene.fight.round and bearer.id in landed.acted)


def hampers(effect: Effect) -> bool:
    """Whether it bears on what its bearer does."""
    means = meaning(effect.name)
    return not _HOBBLES.isdisjoint(means.names) or any(means.hooks[h] for h in _ON_ITS_DEEDS)


def sways_attacks(effect: Effect) -> bool:
    """Whether it bears on attacks against its bearer."""
    means = meaning(effect.name)
    return "blinded" in means.names or any(means.hooks[hook] for hook in _ON_ATTACKS)


def is_owed_to_anyone(scene: Scene, bearer: Creature, effect: Effect) -> bool:
    """Whether anyone to whom it matters has yet to have a turn under it."""
    if effect.lasts is Until.YOUR_TURN_ENDS:
        return True
    if is_owed(effect, bearer.id) and (effect.lasts is Until.ITS_TURN_ENDS or hampers(effect)):
        return True
    return sways_attacks(effect) and any(
        is_owed(effect, c.id) and c.side != bearer.side and not is_dead(c) for c in scene
    )


def paid_for(scene: Scene, creature: Creature) -> list[Effect]:
    """What has already cost it a turn, and will end before it acts in this round."""
    return [
        effect
        for effect in creature.effects
        if is_due(scene, effect) and not is_owed(effect, creature.id) and hampers(effect)
    ]


def on_its_turn(scene: Scene, creature: Creature) -> Creature:
    """The creature as it will be when it acts, for giving it orders."""
    if not creature.effects or not (ending := paid_for(scene, creature)):
        return creature
    anchors = {(effect.name, effect.source) for effect in ending}
    kept = (e for e in creature.effects if e not in ending and (e.tied_to, e.source) not in anchors)
    return evolve(creature, effects=tuple(kept))


def will_be_able(scene: Scene, creature: Creature) -> bool:
    return is_able(creature) or is_able(on_its_turn(scene, creature))
