"""Magic Missile, and the Shield that stops it."""

from rules.mechanics import repertoire
from rules.mechanics.catalogue import has, script
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import deliver
from rules.mechanics.performing import can_cast, cast_in_reaction
from rules.mechanics.reactions import reacts
from rules.mechanics.records import IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import can_react
from rules.model import Casting, Creature, Kind

_DART = 3.5  # a Magic Missile's average damage


@script("magic missile")
class MagicMissile(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        stopped = [key for key in dict.fromkeys(use.targets) if has(scene[key], "shielded")]
        for key in stopped:
            scene.tell(Kind.MISS, f"The darts break on {scene[key].name}'s Shield.", key)
        use.targets = tuple(key for key in use.targets if key not in stopped)
        deliver(scene, use)


@script("knows shield")
class KnowsShield(Feature):
    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        if casting.spell != "Magic Missile" or me.id not in use.targets or has(me, "shielded"):
            return
        if can_react(me) and can_cast(scene, me.id, self.spell_name, me.id):
            harm = IncomingDamage(me.id, {"force": round(use.targets.count(me.id) * _DART)})
            price = repertoire.spell(me, self.spell_name, None, scene.rules)[2]
            stakes = Stakes(harm, price, facts=("Shield would stop every dart.",))
            question = f"Magic Missile is aimed at {me.name}. Cast Shield?"
            if reacts(scene, me, self.name, question, stakes):
                cast_in_reaction(scene, me.id, self.spell_name, me.id)
