"""Warding Bond."""

from rules.mechanics import geometry
from rules.mechanics.castings import casting_behind, release
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting
from rules.mechanics.health import hurt
from rules.mechanics.hooks import Feature
from rules.mechanics.records import IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.model import DAMAGE_TYPES, Creature, Damage

_BOND_FEET = 60


@script("warding bond")
class WardingBond(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        """It ends any earlier bond of its target's."""
        held = {effect.casting for effect in target.effects}
        for earlier in [c for c in scene.castings.values() if c.spell == self.title]:
            if earlier.id != use.casting and (earlier.id in held or earlier.caster == target.id):
                end_casting(scene, earlier.id)

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if self._partner(scene, me):
            harm.resisted.update(DAMAGE_TYPES, harm.amounts, [""])

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        partner = self._partner(scene, me)
        if partner and harm.means != self.title:  # or two bonds could echo for ever
            hurt(scene, partner.id, Damage(str(harm.total)), self.title)

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        self.witness_effect(scene, me, mover)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if casting_behind(scene, me, self.name) and not self._partner(scene, me):
            release(scene, me, self.name)

    def _partner(self, scene: Scene, me: Creature) -> Creature | None:
        casting = casting_behind(scene, me, self.name)
        partner = scene.creatures.get(casting.caster) if casting else None
        if partner is None or partner.id == me.id or partner.hp <= 0:
            return None
        return partner if geometry.distance(scene, me, partner) <= _BOND_FEET else None
