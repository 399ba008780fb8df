"""S11: what the SRD gives back on rolling initiative comes back after five minutes instead."""

from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose
from rules.mechanics.hooks import Feature
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.model import ROUNDS_PER_MINUTE, Creature, Effect, Kind, Rule

_WAIT = 5 * ROUNDS_PER_MINUTE
_POOLS_AND_FLOORS = {
    "relentless": ("Superiority dice", 1),
    "perfect self": ("Ki points", 4),
    "superior inspiration": ("Bardic Inspiration", 1),
}


@script(*_POOLS_AND_FLOORS)
class Refill(Feature):
    """Brings a pool back up to a floor. Its timer is an effect of the feature's own name."""

    floors = _POOLS_AND_FLOORS

    @property
    def pool(self) -> str:
        return self.floors[self.name][0]

    @property
    def floor(self) -> int:
        return self.floors[self.name][1]

    def after_spending(self, scene: Scene, me: Creature, resource: str) -> None:
        if (
            resource == self.pool
            and scene.rules.on(Rule.FIVE_MINUTE_RECHARGE)
            and left(scene, me, self.pool) < self.floor
        ):
            impose(scene, me.id, Effect(self.name, lasts=_WAIT))

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        if scene.rules.on(Rule.FIVE_MINUTE_RECHARGE):
            self.refill(scene, me)

    def joins_fight(self, scene: Scene, me: Creature) -> None:
        if not (
            scene.rules.on(Rule.FIVE_MINUTE_RECHARGE) or me.absence or left(scene, me, self.pool)
        ):
            self.refill(scene, me)

    def refill(self, scene: Scene, me: Creature) -> None:
        lacking = self.floor - left(scene, me, self.pool)
        if lacking > 0:
            spend(scene, me.id, {self.pool: -lacking})
            text = f"{me.name} regains {self.pool}: {lacking} ({self.title})."
            scene.tell(Kind.NOTE, text, me.id)
