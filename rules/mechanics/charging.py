"""The dice of an item's charges: how many return, and whether it outlasts the last."""

from rules.mechanics import belongings, repertoire, rolls
from rules.mechanics.scene import Scene
from rules.model import Creature, Kind, Recharge, Resource

_MOST_DAWNS = 365  # that are rolled for, since some dice may never come to anything


def pass_dawns(scene: Scene, creature: Creature, days: int) -> None:
    """Its items regain what they would at so many long rests."""
    items = (gear.entry for _, gear in belongings.carried(creature) if gear.entry)
    held = {pool.name for item in items for pool in repertoire.charges(creature, item, scene.rules)}
    for name, pool in repertoire.resources(creature, scene.rules).items():
        if name in held and name in creature.spent and pool.recharge is Recharge.LONG_REST:
            if pool.regains:
                regain(scene, scene[creature.id], pool, min(days, _MOST_DAWNS))
            else:
                repertoire.spend(scene, creature.id, {name: -creature.spent[name]})


def regain(scene: Scene, creature: Creature, pool: Resource, times: int = 1) -> None:
    """Each of the items that share the pool rolls for itself."""
    items = belongings.carried(creature)
    count = sum(
        held.count for held, gear in items if gear.entry and gear.entry.own_pool == pool.name
    )
    due = creature.spent[pool.name]
    for _ in range(max(1, count) * times):
        if due <= 0:
            break
        due -= max(0, rolls.roll(scene, creature, pool.regains, pool.name).value)
    back = creature.spent[pool.name] - max(0, due)
    repertoire.spend(scene, creature.id, {pool.name: -back})
    left = repertoire.left(scene, scene[creature.id], pool.name)
    _tell(
        scene,
        creature,
        f"{pool.name} regains {back} ({pool.regains}), and has {left} of {pool.most}",
    )


def wear_out(scene: Scene, before: Creature, key: str) -> None:
    """After a use of the item with this key, by a creature that was as `before`."""
    now = scene[before.id]
    for held, gear in belongings.carried(now):
        item = gear.entry
        if item is None or item.key != key or not item.uses or item.consumed:
            continue
        if now.spent.get(item.own_pool, 0) <= before.spent.get(item.own_pool, 0):
            continue
        left = repertoire.left(scene, now, item.own_pool)
        if left or not item.uses[0].crumbles:
            continue
        face = rolls.roll(scene, now, "1d20", f"the last charge of the {held.name}").value
        if face == 1:
            pools = {pool.name: pool.most for pool in repertoire.charges(now, item, scene.rules)}
            repertoire.discard(scene, now.id, held, 1, pools)
        fate = "it is destroyed" if face == 1 else "it holds"
        _tell(scene, now, f"{held.name} has spent its last charge. On a roll of {face}, {fate}")
        return


def _tell(scene: Scene, creature: Creature, news: str) -> None:
    """What a monster has left is the GM's secret."""
    if creature.player is None:
        scene.whisper(Kind.NOTE, f"{creature.name}'s {news}.")
    else:
        scene.tell(Kind.NOTE, f"{creature.name}'s {news}.", creature.id)
