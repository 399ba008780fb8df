"""W7 and W8: what "until the next turn" means where there are no turns.

In turn order, everyone has one turn between two of yours. So whoever had already acted when an
effect landed is *owed* a turn under it, and has that in the next round, when the effect is *due*.
The others have had theirs, and in that round they act once it is over.
"""

from rules.mechanics.catalogue import meaning
from rules.mechanics.effects import is_due, is_owed
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_able
from rules.model import Creature, Effect, Until, evolve

_HOBBLES = frozenset({"incapacitated", "immobile", "blinded", "one action"})
_ON_ITS_DEEDS = (
    "before_roll",
    "before_attack",
    "on_hit",
    "forbids",
    "attack_count",
    "speed",
)
_ON_ATTACKS = ("when_attacked", "armor_class", "when_hit", "before_harm")


def awaits_its_source(effect: Effect) -> bool:
    """It ends with a turn that its source has yet to take, or would take had it not left."""
    gone = effect.source is None
    return effect.lasts is Until.YOUR_TURN_ENDS and (gone or is_owed(effect, effect.source or 0))


def costs_a_turn(bearer: Creature, effect: Effect) -> bool:
    """Its bearer has yet to have a turn under it."""
    if effect.lasts is Until.ITS_TURN_ENDS:
        return effect.landed is not None and bearer.id in effect.landed.acted
    return hampers(bearer, effect) and is_owed(effect, bearer.id)


def disables(bearer: Creature, effect: Effect) -> bool:
    """It incapacitates, by itself or by what is tied to it."""
    tied = (e for e in bearer.effects if (e.tied_to, e.source) == (effect.name, effect.source))
    return any("incapacitated" in meaning(bearer, e.name).names for e in (effect, *tied))


def came_late(scene: Scene, bearer: Creature, effect: Effect) -> bool:
    """It landed in this round, after its bearer had acted."""
    landed = effect.landed
    return bool(landed and landed.round == scene.fight.round and bearer.id in landed.acted)


def hampers(bearer: Creature, effect: Effect) -> bool:
    """Whether it bears on what its bearer does."""
    means = meaning(bearer, effect.name)
    return not _HOBBLES.isdisjoint(means.names) or any(means.hooks[h] for h in _ON_ITS_DEEDS)


def concerns(other: Creature, bearer: Creature, effect: Effect) -> bool:
    """Whether it bears on an enemy's attacks on its bearer, or on a friend's healing."""
    means = meaning(bearer, effect.name)
    if other.side == bearer.side:
        return "cannot heal" in means.names
    unseeing = not means.names.isdisjoint(("blinded", "invisible"))
    return unseeing or any(means.hooks[hook] for hook in _ON_ATTACKS)


def is_owed_to_anyone(scene: Scene, bearer: Creature, effect: Effect) -> bool:
    """Whether anyone to whom it matters has yet to have a turn under it."""
    if awaits_its_source(effect) or costs_a_turn(bearer, effect):
        return True
    return any(
        is_owed(effect, c.id) and not is_dead(c) and concerns(c, bearer, effect) for c in scene
    )


def paid_for(scene: Scene, creature: Creature) -> list[Effect]:
    """What has already cost it a turn, and will end before it acts in this round."""
    return [
        effect
        for effect in creature.effects
        if is_due(scene, effect)
        and hampers(creature, effect)
        and not costs_a_turn(creature, effect)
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
