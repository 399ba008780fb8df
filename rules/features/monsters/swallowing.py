"""Being swallowed. The victim keeps a space of its own, next to whatever swallowed it."""

from rules.mechanics import rolls
from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect, impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.placement import bring_along
from rules.mechanics.records import Attack, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Ability, Creature, Effect

_INSIDE = "swallowed"
_GORGED = "gorged"


@script("swallow")
class Swallow(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        remove_effects(scene, target.id, lambda e: e.name == "grappled", quietly=True)
        if scene[use.actor].effect(_GORGED) is None:
            impose(scene, use.actor, Effect(_GORGED))


@script(_INSIDE)
class Swallowed(Feature):
    """`amount` is the damage in a round that makes the swallower save, and `detail` is the DC."""

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        return "it is swallowed" if set(use.targets) - {me.id, _swallower(me)} else ""

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.forced = False
        attack.notes.append("swallowed, with total cover")

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if harm.use is not None and harm.source not in (me.id, _swallower(me)):
            harm.reduce(harm.total, "total cover")

    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.source not in (None, me.id, _swallower(me))

    def round_end(self, scene: Scene, me: Creature) -> None:
        if _swallower(me) not in scene.creatures:
            _come_out(scene, me)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if other.id == _swallower(me) and is_dead(other):
            _come_out(scene, me)

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        if mover.id == _swallower(me):
            bring_along(scene, me.id, mover)


@script(_GORGED)
class Gorged(Feature):
    """On the swallower. `amount` is the damage that it has taken from inside this round."""

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        so_far = me.effect(_GORGED)
        if so_far and harm.source in scene.creatures and _swallower(scene[harm.source]) == me.id:
            impose(scene, me.id, Effect(_GORGED, amount=so_far.amount + harm.total))

    def round_end(self, scene: Scene, me: Creature) -> None:
        taken = sum(effect.amount for effect in remove_effects(scene, me.id, _GORGED))
        victims = [other for other in scene if _swallower(other) == me.id]
        inside = victims[0].effect(_INSIDE) if victims else None
        if inside is None:
            return
        impose(scene, me.id, Effect(_GORGED))
        if inside.detail and taken >= inside.amount:
            save = rolls.save(scene, me, Ability.CON, int(inside.detail))
            if not rolls.succeeds(scene, save, "to keep its meal down"):
                for victim in victims:
                    _come_out(scene, victim)


def _swallower(creature: Creature) -> int | None:
    inside = creature.effect(_INSIDE)
    return inside.source if inside else None


def _come_out(scene: Scene, creature: Creature) -> None:
    remove_effects(scene, creature.id, _INSIDE)
    add_effect(scene, creature.id, Effect("prone"))
