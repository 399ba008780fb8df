"""Charge, Pounce and Trampling Charge. Any movement this round counts as the run-up."""

from collections.abc import Iterable

from rules.content.prose.headings import bare
from rules.content.prose.traits import Charge, read_charge
from rules.features.monsters._stat_block import StatBlockTrait
from rules.mechanics import geometry, payloads
from rules.mechanics.catalogue import has, script
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able, is_dead
from rules.model import Creature, evolve


def _is_named(action_name: str, written: str) -> bool:
    return bare(action_name).removesuffix("s") == written.removesuffix("s")


@script("charge")
class Charging(StatBlockTrait):
    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        charge = read_charge(self.trait(me))
        if charge is None or not _is_named(use.action.name, charge.weapon):
            return ()
        could_run = me.turn.travelled >= charge.feet or any(
            geometry.distance(scene, me, scene[key]) > use.action.reach for key in use.targets
        )
        return [e.name for p in charge.impact.payloads for e in p.effects] if could_run else ()

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if charge := self._charge(scene, me, attack):
            sure = (payload for payload in charge.impact.payloads if not payload.save)
            attack.damage += [(damage, self.title) for p in sure for damage in p.damage]

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        charge = self._charge(scene, me, attack) if attack.success else None
        if charge is None:
            return
        scene.first_time(me.id, self.name)
        use = Use(me.id, charge.impact, (attack.target,))
        rest = [p if p.save else evolve(p, damage=()) for p in charge.impact.payloads]
        if rest:
            payloads.land(scene, use, rest, use.targets)
        else:
            self.refer(scene, me)
        self._follow_up(scene, scene[me.id], scene[attack.target], charge)

    def _charge(self, scene: Scene, me: Creature, attack: Attack) -> Charge | None:
        if not (attack.melee and me.turn.travelled) or attack.use.reaction:
            return None
        charge = read_charge(self.trait(me))
        if charge is None:
            self.refer(scene, me)
        elif self.name not in me.turn.once and me.turn.travelled >= charge.feet:
            return charge if _is_named(attack.label, charge.weapon) else None
        return None

    def _follow_up(self, scene: Scene, me: Creature, target: Creature, charge: Charge) -> None:
        if me.turn.bonus or not is_able(me) or is_dead(target) or not has(target, "prone"):
            return
        weapon = next((a for a in me.sheet.actions if _is_named(a.name, charge.follow_up)), None)
        if weapon and geometry.in_melee_reach(scene, me, weapon, target):
            scene.change_turn(me.id, bonus=True)
            payloads.attack(scene, Use(me.id, weapon, (target.id,)), target.id)


@script("pounce")
class Pounce(Charging):
    pass


@script("trampling charge")
class TramplingCharge(Charging):
    pass
