"""Witch Bolt."""

from dataclasses import replace

from rules.mechanics import geometry, payloads
from rules.mechanics.castings import casting_behind
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting, impose
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Action, Casting, Cost, Creature, Damage, Payload, Spellcasting
from rules.primitives.areas import Lasting
from rules.refusals import Refusal

_ARC = Payload(damage=(Damage("1d12", "lightning"),))


@script("witch bolt")
class WitchBolt(Lasting):
    """The caster's effect lists whoever was hit."""

    def follow_up(self, action: Action, magic: Spellcasting) -> Action:
        return replace(action, attack_bonus=None, payloads=(_ARC,))

    def vet(self, scene: Scene, use: Use) -> None:
        arc = scene[use.actor].effect(self.name)
        if arc and not use.is_spell and not set(use.targets) <= set(arc.subjects):
            raise Refusal("Witch Bolt stays on whoever it hit. End concentration to cast it anew.")

    def begin(self, scene: Scene, use: Use) -> None:
        hit = tuple(key for key in use.targets if payloads.attack(scene, use, key).success)
        if arc := scene[use.actor].effect(self.name):
            impose(scene, use.actor, replace(arc, subjects=hit))

    def after_use(self, scene: Scene, me: Creature, use: Use) -> None:
        casting = casting_behind(scene, me, self.name)
        strays = use.action.cost is Cost.ACTION and use.action.script != self.name
        if casting and (strays or not self._holds(scene, me, casting)):
            end_casting(scene, casting.id)

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        casting = casting_behind(scene, me, self.name)
        if casting and me.space and not self._holds(scene, me, casting):
            end_casting(scene, casting.id)

    def _holds(self, scene: Scene, me: Creature, casting: Casting) -> bool:
        keys = (key for e in me.effects if e.casting == casting.id for key in e.subjects)
        held = (c for c in map(scene.creatures.get, keys) if c and c.hp > 0)
        feet = self.spell.range if isinstance(self.spell.range, int) else geometry.ENGAGED
        return any(not me.space or geometry.distance(scene, me, c) <= feet for c in held)
