"""Attacking recklessly, as a barbarian or as a monster."""

from collections.abc import Iterable

from rules.features._parts import Option, is_melee_weapon
from rules.mechanics import geometry, repertoire
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import standing_choice
from rules.mechanics.records import Attack
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left
from rules.model import Choice, Creature, Effect, Order, Tag, Until

# Keys in `Turn.once`.
_UNGUARDED, _RECKLESS = "unguarded", "attacking recklessly"


def is_mighty(attack: Attack) -> bool:
    """A melee weapon attack made with Strength, as a beast's is."""
    unsaid = not attack.use.action.tags
    return is_melee_weapon(attack) and (Tag.STRENGTH in attack.tags or unsaid)


@script("reckless attack")
class RecklessAttack(Option):
    def suits(self, attack: Attack) -> bool:
        return is_mighty(attack)

    def wave_begins(self, scene: Scene, me: Creature, order: Order) -> None:
        """Its guard is down for all that happens at the same time, too."""
        always = standing_choice(me, self.name, scene.rules) is Choice.ALWAYS
        if self.name in order.using or (always and _will_swing(scene, me, order)):
            _drop_guard(scene, me)

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if not self.suits(attack) or attack.use.reaction:
            return
        question = f"Does {me.name} attack recklessly?"
        if scene.first_time(me.id, self.name) and self.is_wanted(scene, me, attack.use, question):
            scene.first_time(me.id, _RECKLESS)
            _drop_guard(scene, me)
        if _RECKLESS in scene[me.id].turn.once:
            attack.advantages.append(self.title)


@script("reckless")
class Reckless(RecklessAttack):
    def options(self, me: Creature) -> Iterable[str]:
        return ()

    def suits(self, attack: Attack) -> bool:
        return is_melee_weapon(attack)


@script("exposed")
class Exposed(Feature):
    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.advantages.append("reckless target")


def _drop_guard(scene: Scene, me: Creature) -> None:
    if scene.first_time(me.id, _UNGUARDED):
        impose(scene, me.id, Effect(Exposed.name, me.id, Until.YOUR_TURN_STARTS))


def _will_swing(scene: Scene, me: Creature, order: Order) -> bool:
    reaches = {w.name: w.reach for w in repertoire.melee_weapons(me, scene.rules) if not w.range}
    return order.trigger is None and any(
        geometry.distance(scene, me, scene[key]) <= reaches[deed.action] + feet_left(me)
        for deed in order.deeds
        if deed.action in reaches
        for key in deed.targets
        if key in scene.creatures
    )
