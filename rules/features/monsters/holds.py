"""Webs, wounds and creatures that cling or engulf. A friend's Help is its try at ending one."""

from collections.abc import Iterable

from rules.dice import mean
from rules.mechanics import geometry, repertoire, rolls
from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect, impose, remove_effects, update_effect
from rules.mechanics.health import hurt, roll_damage
from rules.mechanics.hooks import Feature
from rules.mechanics.placement import bring_along
from rules.mechanics.records import D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_able
from rules.model import (
    Ability,
    Action,
    Aim,
    Creature,
    Damage,
    Effect,
    HouseRules,
    Kind,
    Source,
    evolve,
)
from rules.names import bare

_DEEPEST = 20  # terms, so that the roll stays within the limits on dice


class Undoable(Feature):
    """Its bearer's action of this name, or a friend's Help, is a try at ending it."""

    remedy = ""
    check: Ability | str = Ability.STR

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        if self.remedy:
            yield Action(self.remedy, Source.BASIC, aim=Aim.SELF, script=self.name)

    def perform(self, scene: Scene, use: Use) -> None:
        self.attempt(scene, scene[use.actor], scene[use.actor])

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        for helped in remove_effects(scene, me.id, "helped", quietly=True):
            self.attempt(scene, scene.creatures.get(helped.source or 0, me), scene[me.id])

    def attempt(self, scene: Scene, helper: Creature, me: Creature) -> None:
        if effect := me.effect(self.name):
            test = rolls.check(scene, helper, self.check, effect.amount)
            if effect.amount <= 0 or rolls.succeeds(scene, test, f"to help {me.name}"):
                end(scene, me, effect)


def end(scene: Scene, me: Creature, effect: Effect) -> None:
    """End it, and whatever it is tied to."""
    ended = (effect.tied_to or effect.name, effect.source)
    remove_effects(scene, me.id, lambda e: (e.name, e.source) == ended)


@script("within help")
class WithinHelp(Undoable):
    """`amount` is the DC."""


@script("open wound")
class Wounded(Undoable):
    remedy, check = "Stanch Wound", "Medicine"

    def after_healing(self, scene: Scene, me: Creature) -> None:
        remove_effects(scene, me.id, self.name)

    def passes_over(self, use: Use, target: Creature) -> bool:
        return any((e.name, e.source) == (self.name, use.actor) for e in target.effects)

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        """A later hit allows no save, and adds its dice to the wound."""
        payloads = harm.attack.use.action.payloads if harm.attack else ()
        cut = next((p.effects[0].ongoing for p in payloads if p.script == self.name), None)
        for wound in (e for e in me.effects if (e.name, e.source) == (self.name, harm.source)):
            if cut and wound.ongoing and wound.ongoing.dice.count("+") < _DEEPEST:
                deeper = Damage(f"{wound.ongoing.dice}+{cut.dice}")
                update_effect(scene, me.id, wound, evolve(wound, ongoing=deeper))
                harm.notes.append("the wound deepens")


@script("webbed")
class Webbed(Undoable):
    remedy = "Cut Webbing"

    def attempt(self, scene: Scene, helper: Creature, me: Creature) -> None:
        """One attack, with the weapon that does most to it."""
        effect = me.effect(self.name)
        if effect is None or (web := effect.thing) is None:  # the GM put it on, with no numbers
            remove_effects(scene, me.id, self.name)
            return

        def bite(weapon: Action) -> float:
            damage = (d for payload in weapon.payloads[:1] for d in payload.damage)
            return sum(web.takes({d.type: round(mean(d.dice))}) for d in damage)

        weapon = max(repertoire.melee_weapons(helper, scene.rules), key=bite, default=None)
        if weapon is None or not bite(weapon):
            scene.tell(Kind.MISS, f"{helper.name} has no weapon that cuts webbing.", helper.id)
            return
        blow = D20Test(creature=helper.id, kind="attack", label=weapon.name, dc=web.ac)
        blow.parts.append((weapon.attack_bonus or 0, "to hit"))
        if rolls.succeeds(scene, blow, "against the webbing"):
            parts = [(damage, "") for damage in weapon.payloads[0].damage]
            self._wear(scene, scene[me.id], roll_damage(scene, helper, parts)[0])

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if harm.use and harm.use.action.area:
            self._wear(scene, me, harm.amounts)

    def _wear(self, scene: Scene, me: Creature, amounts: dict[str, int]) -> None:
        effect = me.effect(self.name)
        if effect and (web := effect.thing) and (taken := web.takes(amounts)):
            result = "gives way" if taken >= web.hp else "holds"
            scene.tell(Kind.NOTE, f"The webbing on {me.name} takes {taken}, and {result}.", me.id)
            update_effect(
                scene, me.id, effect, evolve(effect, thing=evolve(web, hp=web.hp - taken))
            )
            if taken >= web.hp:
                end(scene, me, effect)


@script("engulfed")
class Engulfed(Feature):
    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        if any((e.name, e.source) == (self.name, mover.id) for e in me.effects):
            bring_along(scene, me.id, mover)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if is_dead(other):
            remove_effects(scene, me.id, lambda e: (e.name, e.source) == (self.name, other.id))


@script("latched")
class Latched(Feature):
    """Its source goes where it does. `amount` is the blood that the source still wants, if any."""

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        for hold in (e for e in me.effects if e.name == self.name and e.source in scene.creatures):
            if mover.id == me.id:
                bring_along(scene, hold.source or 0, mover)
            elif mover.id == hold.source and geometry.distance(scene, me, mover) > geometry.ENGAGED:
                end(scene, me, hold)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if not is_able(other):
            remove_effects(scene, me.id, lambda e: (e.name, e.source) == (self.name, other.id))

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        for hold in me.effects if harm.use is None else ():
            if (hold.name, hold.source) == (self.name, harm.source) and hold.amount > harm.total:
                update_effect(scene, me.id, hold, evolve(hold, amount=hold.amount - harm.total))
            elif (hold.name, hold.source) == (self.name, harm.source) and hold.amount:
                end(scene, me, hold)


@script("feeding")
class Feeding(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        impose(scene, use.actor, Effect(self.name))

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        holds = ((e.name, e.source) for other in scene for e in other.effects)
        return "it is feeding" if use.is_weapon and ("latched", me.id) in holds else ""


@script("cover the head")
class CoverTheHead(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if use.attack and use.attack.advantage > 0 and not target.effect("blinded"):
            add_effect(scene, target.id, Effect("blinded", use.actor, tied_to="latched"))


@script("holding on")
class HoldingOn(Feature):
    """The holder's side of a hold. The marks on its victims name a weapon in `detail`."""

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        weapon = bare(use.action.name)
        for victim in scene:
            marks = {e.name for e in victim.effects if (e.source, e.detail) == (me.id, weapon)}
            aimed = victim.id in use.targets
            if "occupying" in marks or ("fixed on" in marks and use.targets and not aimed):
                return "it has hold of a creature already"
            if "spared by" in marks and aimed:
                return "it is holding that target"
        return ""

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if self._sharing(scene, me):
            harm.halve("shared")

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        for victim in self._sharing(scene, me) if harm.total else ():
            hurt(scene, victim.id, Damage(str(harm.total)), f"the blow to {me.name}")

    def _sharing(self, scene: Scene, me: Creature) -> list[Creature]:
        mark = ("sharing wounds", me.id)
        return [c for c in scene if any((e.name, e.source) == mark for e in c.effects)]
