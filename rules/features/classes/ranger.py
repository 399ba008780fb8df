"""The Hunter's blows that no order aims."""

from dataclasses import replace

from rules.mechanics import geometry, opportunity, payloads, repertoire
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import reacts, wants
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.states import is_dead, is_defeated
from rules.mechanics.status import is_able
from rules.model import Action, Cost, Creature, Kind
from rules.refusals import Refusal


def _foes(scene: Scene, me: Creature, among: list[Creature]) -> list[Creature]:
    standing = (c for c in among if c.side != me.side and not is_defeated(c))
    return [c for c in standing if perceives(scene, me, c, Sense.SIGHT)]


def _can_strike(scene: Scene, me: Creature, weapon: Action, foe: Creature) -> bool:
    reaches = geometry.can_reach(scene, me, weapon, foe)
    return reaches and opportunity.is_free_to_strike(scene, me, weapon, foe)


def foe_beside(scene: Scene, me: Creature, attack: Attack) -> Creature | None:
    """Another enemy, next to its target, whom the same weapon can strike."""
    first, weapon = scene[attack.target], attack.use.action
    # Without a map, those who are in one melee with it stand together.
    together = first.space is None and attack.melee
    beside = geometry.near(scene, me if together else first, geometry.ENGAGED)
    others = (c for c in _foes(scene, me, beside) if c.id != first.id)
    return next((c for c in others if _can_strike(scene, me, weapon, c)), None)


@script("horde breaker")
class HordeBreaker(Feature):
    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        use, first = attack.use, scene[attack.target]
        if not use.is_weapon or use.reaction or self.name in me.turn.once or not is_able(me):
            return
        foe = foe_beside(scene, me, attack)
        if foe and wants(scene, me, self.name, f"{foe.name} is beside {first.name}. Attack it?"):
            scene.first_time(me.id, self.name)
            payloads.attack(scene, Use(me.id, use.action, (foe.id,), cause=self.title), foe.id)


@script("attack each")
class AttackEach(Feature):
    """Its best ranged weapon at every enemy in the area or, with none, a melee one all round."""

    def vet(self, scene: Scene, use: Use) -> None:
        if self._weapon(scene, use) is None:
            raise Refusal(f"{scene[use.actor].name} has no weapon for {use.title}.")

    def perform(self, scene: Scene, use: Use) -> None:
        me, weapon = scene[use.actor], self._weapon(scene, use)
        near = geometry.near(scene, me, geometry.ENGAGED)
        foes = _foes(scene, me, [scene[key] for key in use.targets] if use.action.area else near)
        if not foes:
            scene.tell(Kind.MISS, f"{use.title} finds no one.", me.id)
        for foe in foes:
            if weapon and is_able(scene[me.id]) and _can_strike(scene, me, weapon, scene[foe.id]):
                blow = replace(use, action=weapon, targets=(foe.id,), cause=use.title)
                payloads.attack(scene, blow, foe.id)

    def _weapon(self, scene: Scene, use: Use) -> Action | None:
        me = scene[use.actor]
        bows = (a for a in me.sheet.actions if a.is_ranged_weapon and a.cost is Cost.ACTION)
        held = bows if use.action.area else repertoire.melee_weapons(me, scene.rules)
        return max(held, key=opportunity.usual_damage, default=None)


@script("stand against the tide")
class StandAgainstTheTide(Feature):
    def after_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        foe, blow = scene[attack.creature], attack.use.action
        if attack.success or not attack.melee or foe.side == me.side or is_dead(foe):
            return
        near = geometry.near(scene, me if me.space is None else foe, blow.reach)
        other = next((c for c in _foes(scene, me, near) if c.id != foe.id), None)
        question = f"{foe.name} misses {me.name}. Turn the blow on another?"
        if other and reacts(scene, me, self.name, question):
            payloads.attack(scene, Use(foe.id, blow, (other.id,), cause=self.title), other.id)
