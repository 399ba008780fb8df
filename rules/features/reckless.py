"""Attacking recklessly, as a barbarian or as a monster."""

from rules.mechanics import geometry, repertoire
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import standing_choice, wants
from rules.mechanics.records import Attack
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left
from rules.model import Choice, Creature, Effect, Order, Tag, Until

# Keys in `Turn.once`.
_UNGUARDED, _RECKLESS = "unguarded", "attacking recklessly"


@script("reckless attack", "reckless")
class RecklessAttack(Feature):
    in_reactions = False

    def suits(self, me: Creature, attack: Attack) -> bool:
        # A stat block, or a beast's shape, does not say which ability an attack uses.
        mighty = Tag.STRENGTH in attack.tags or not attack.use.action.tags or not me.sheet.level
        return attack.is_melee_weapon and mighty

    def is_named(self, using: tuple[str, ...]) -> bool:
        return self.name in using

    def wave_begins(self, scene: Scene, me: Creature, order: Order) -> None:
        """Its guard is down for all that happens at the same time, too."""
        always = standing_choice(me, self.name, scene.rules) is Choice.ALWAYS
        if self.is_named(order.using) or (always and _will_swing(scene, me, order)):
            _drop_guard(scene, me)

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if not self.suits(me, attack) or (attack.use.reaction and not self.in_reactions):
            return
        question = f"Does {me.name} attack recklessly?"
        first = not attack.use.reaction and scene.first_time(me.id, self.name)
        if first and (self.is_named(attack.use.using) or wants(scene, me, self.name, question)):
            scene.first_time(me.id, _RECKLESS)
            _drop_guard(scene, me)
        if _RECKLESS in scene[me.id].turn.once:
            attack.advantages.append(self.title)
            attack.manners.add(self.name)


def _drop_guard(scene: Scene, me: Creature) -> None:
    if scene.first_time(me.id, _UNGUARDED):
        impose(scene, me.id, Effect("exposed", me.id, Until.YOUR_TURN_STARTS))


def _will_swing(scene: Scene, me: Creature, order: Order) -> bool:
    reaches = {w.name: w.reach for w in repertoire.melee_weapons(me, scene.rules) if not w.range}
    return order.trigger is None and any(
        geometry.distance(scene, me, scene[key]) <= reaches[deed.action] + feet_left(me)
        for deed in order.deeds
        if deed.action in reaches
        for key in deed.targets
        if key in scene.creatures
    )
