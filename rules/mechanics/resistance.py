"""The moment at which a spell's targets may throw it off (C5)."""

from collections.abc import Iterable

from rules.mechanics.catalogue import hooked
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene


def resisted(scene: Scene, use: Use, affected: Iterable[int]) -> bool:
    """Offer each enemy that the spell would affect its chance. True if the spell is over."""
    if use.casting is None:
        return False
    for key in affected:
        for feature in hooked(scene[key], "resists_spell"):
            if use.casting in scene.castings and scene[key].side != scene[use.actor].side:
                feature.resists_spell(scene, scene[key], scene.castings[use.casting])
    return use.casting not in scene.castings
