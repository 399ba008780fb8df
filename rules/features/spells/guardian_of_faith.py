"""Guardian of Faith, which strikes whoever moves beside it until it is spent."""

from rules.mechanics.castings import casting_behind, use_of
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting, impose
from rules.mechanics.scene import Scene
from rules.model import Casting, Creature, Effect
from rules.primitives.areas import Zone

_GUARDIAN_LIMIT = 60
_TALLY = "guardian's tally"


@script("guardian of faith")
class GuardianOfFaith(Zone):
    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        if casting := casting_behind(scene, me, self.name):
            self._guard(scene, casting, mover)
        super().witness_move(scene, me, scene[mover.id])

    def in_area(self, scene: Scene, casting: Casting, creature: Creature) -> None:
        if self.zone.lingers and casting.caster in scene.creatures:
            self._guard(scene, casting, creature)

    def _guard(self, scene: Scene, casting: Casting, mover: Creature) -> None:
        me, near = scene[casting.caster], self.affects(scene, casting, mover)
        if near and scene.first_time(mover.id, f"{self.name} {casting.id}"):
            self.strike(scene, use_of(scene, casting, mover.id), [mover.id])
            struck, tally = scene[mover.id], me.effect(_TALLY)
            dealt = mover.hp + mover.temp_hp - struck.hp - struck.temp_hp
            dealt += tally.amount if tally else 0
            if dealt >= _GUARDIAN_LIMIT:
                end_casting(scene, casting.id)
            elif casting.id in scene.castings:
                impose(scene, me.id, Effect(_TALLY, casting=casting.id, amount=dealt))
