"""Telling what an order's writer had its creature say, and how it does the deed."""

from rules.mechanics.scene import Scene
from rules.model import EVERYONE, Cost, Creature, Deed, Kind, Order
from rules.names import fold
from rules.rounds import naming


def narrate(scene: Scene, creature: Creature, order: Order, deed: Deed | None = None) -> None:
    """As its action begins and no sooner, since the words may give the action away."""
    words = order.draft.flavour
    if not words or not scene.heard:
        return
    main = next((d for d in order.deeds if d.cost is Cost.ACTION), (None, *order.deeds)[-1])
    is_due = (deed and (deed.action, deed.cost)) == (main and (main.action, main.cost))
    is_due &= order.trigger is None or (main is not None and main.cost is Cost.ACTION)
    if not is_due or not scene.first_time(creature.id, f"flavour of wave {order.wave}"):
        return
    about = (creature.id, *(other.id for other in _named(scene, creature, order)))
    public = all(scene.knowledge.is_public(scene[key]) for key in about)
    audience = EVERYONE if public else scene.knowledge.who_knows(about)
    text = words if words.startswith(creature.name) else f"{creature.name}: {words}"
    scene.whisper(Kind.FLAVOUR, text, audience, about=(creature.id,), actor=creature.id)


def _named(scene: Scene, creature: Creature, order: Order) -> list[Creature]:
    """Those whom the words might give away. A player's guess at a name reveals nothing."""
    said, knowledge = fold(order.draft.flavour), scene.knowledge
    aimed = {key for deed in order.deeds for key in deed.targets}
    shown = {naming.stem(other.name) for other in scene if knowledge.is_public(other)}

    def is_named(other: Creature) -> bool:
        kind = naming.stem(other.name)
        names = [other.name] if kind in shown else [*kind.split(), naming.plural(kind)]
        return other.id in aimed or any(fold(name) in said for name in names)

    by_gm = creature.owner is None
    return [c for c in scene if (by_gm or knowledge.side_knows(creature.side, c)) and is_named(c)]
