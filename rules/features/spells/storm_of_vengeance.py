"""Storm of Vengeance, which changes with each round."""

from rules.mechanics import payloads
from rules.mechanics.areas import is_in_area
from rules.mechanics.castings import casting_behind, use_of
from rules.mechanics.catalogue import script
from rules.mechanics.scene import Scene
from rules.model import Ability, Casting, Creature, Damage, Payload, Save
from rules.primitives.areas import Zone

_BOLTS = 6


@script("storm of vengeance")
class StormOfVengeance(Zone):
    acid = "1d6"

    def round_start(self, scene: Scene, me: Creature) -> None:
        if casting := casting_behind(scene, me, self.name):
            self._rage(scene, me, casting)

    def _rage(self, scene: Scene, me: Creature, casting: Casting) -> None:
        use = use_of(scene, casting)
        under = [c for c in scene if is_in_area(casting, c)]
        age = (use.action.rounds or 0) - (casting.rounds or 0)
        weather = {1: Damage(self.acid, "acid"), 3: Damage("2d6", "bludgeoning")}
        payload = Payload(damage=(weather.get(age, Damage("1d6", "cold")),))
        if age == 2:
            under = [c for c in under if c.side != me.side][:_BOLTS]
            save = Save(Ability.DEX, casting.dc, half=True)
            payload = Payload(damage=(Damage("10d6", "lightning"),), save=save)
        payloads.land(scene, use, [payload], [c.id for c in under])


@script("revised storm of vengeance")
class RevisedStormOfVengeance(StormOfVengeance):
    acid = "4d6"
