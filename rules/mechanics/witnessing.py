"""Finding those whose entries watch what happens to others."""

from collections.abc import Iterable, Iterator

from rules.mechanics.catalogue import hooked, profile
from rules.mechanics.hooks import Feature
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Creature


def witnesses(scene: Scene, hook: str) -> Iterable[tuple[Creature, Feature]]:
    """Each living creature's entries for one of the `witness_` hooks, in order of name."""
    index = scene.witnesses
    if index.stale or hook not in index.by_hook:
        _bring_up_to_date(scene, hook)
    keys = index.by_hook[hook]
    return _each(scene, hook, keys) if keys else ()


def _bring_up_to_date(scene: Scene, hook: str) -> None:
    index, creatures = scene.witnesses, scene.creatures
    while index.stale:
        key = index.stale.pop()
        if key in creatures and profile(creatures[key]).witnesses:
            index.anyone.add(key)
            index.by_hook.clear()
        else:
            index.anyone.discard(key)
    if hook not in index.by_hook:
        index.by_hook[hook] = scene.in_order(k for k in index.anyone if hooked(creatures[k], hook))


def _each(scene: Scene, hook: str, keys: list[int]) -> Iterator[tuple[Creature, Feature]]:
    for key in keys:
        for feature in hooked(scene[key], hook) if key in scene.creatures else ():
            if key in scene.creatures and not is_dead(scene[key]):
                yield scene[key], feature
