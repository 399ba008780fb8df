"""The paladin, and the Oath of Devotion."""

from collections.abc import Mapping

from rules.features.classes.paladin import LayOnHands
from rules.mechanics import geometry
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import add_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Casting, Creature, Effect, Until

_RESTORED = ("blinded", "charmed", "deafened", "frightened", "paralyzed", "stunned")
_WIDE_AURA_FROM = 18


@script("revised lay on hands")
class RevisedLayOnHands(LayOnHands):
    def cures(self, me: Creature) -> Mapping[str, str]:
        more = _RESTORED if has(me, "restoring touch") else ()
        return {"cure poison": "poisoned"} | {f"cure {ill}": ill for ill in more}

    def helps(self, target: Creature) -> bool:
        return not has(target, "cannot heal")


@script("smite of protection")
class SmiteOfProtection(Feature):
    """For those who are in its aura as it smites."""

    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        if (casting.spell, casting.caster) != ("Divine Smite", me.id):
            return
        feet = 30 if me.sheet.level_in("paladin") >= _WIDE_AURA_FROM else 10
        for ally in (me, *geometry.near(scene, me, feet)):
            if ally.side == me.side:
                add_effect(scene, ally.id, Effect("sheltered", me.id, Until.YOUR_TURN_STARTS))
