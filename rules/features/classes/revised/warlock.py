"""The warlock's invocations, and the Fiend's blessing."""

from dataclasses import replace

from rules.characters.spell_points import COSTS, PACT_SLOTS, pact_level
from rules.mechanics import geometry
from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect
from rules.mechanics.health import grant_temp_hp
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import wants
from rules.mechanics.records import Attack, D20Test
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.model import PACT_POINTS, Ability, Action, Creature, Damage, Effect, Rule, Size, Tag
from rules.primitives.occasions import of_roll
from rules.primitives.prices import is_named

_FEET_A_LEVEL = 30
_BLESSED_WITHIN = 10


@script("revised eldritch spear")
class EldritchSpear(Feature):
    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        far = action.range + _FEET_A_LEVEL * me.sheet.level_in("warlock")
        return replace(action, range=far) if action.name == "Eldritch Blast" else action


@script("eldritch smite")
class EldritchSmite(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        level, once = pact_level(me.sheet.level_in("warlock")), f"{self.name} {attack.use.reaction}"
        points = scene.rules.on(Rule.SPELL_POINTS)
        pool, price = (PACT_POINTS, COSTS[level]) if points else (PACT_SLOTS, 1)
        armed = attack.use.is_weapon and attack.use.action.reach and Tag.UNARMED not in attack.tags
        if not (armed and level) or once in me.turn.once or left(scene, me, pool) < price:
            return
        question = f"{me.name} hits {scene[attack.target].name}. Use {self.title}?"
        if is_named(scene, self, of_roll(scene, me, attack)) or wants(
            scene, me, self.name, question, Stakes(price={pool: price}, rank=attack.crit)
        ):
            scene.first_time(me.id, once)
            spend(scene, me.id, {pool: price})
            attack.damage.append((Damage(f"{1 + level}d8", "force"), self.title))
            attack.manners.add(self.name)

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if self.name in attack.manners and scene[attack.target].sheet.size <= Size.HUGE:
            add_effect(scene, attack.target, Effect("prone"))


@script("revised dark one's blessing")
class DarkOnesBlessing(Feature):
    """For an enemy near it whom another fells. Without a map the dead are near no one, so it
    notes who stands beside it as each die is rolled."""

    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        for key in me.engaged:
            scene.first_time(me.id, f"beside {key}")

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if other.hp > 0 or other.side == me.side or me.hp <= 0:
            return
        near = geometry.distance(scene, me, other) <= _BLESSED_WITHIN
        amount = max(1, me.sheet.modifier(Ability.CHA) + me.sheet.level_in("warlock"))
        fresh = amount > me.temp_hp and scene.first_time(me.id, f"{self.name} {other.id}")
        if fresh and (near or f"beside {other.id}" in me.turn.once):
            grant_temp_hp(scene, me.id, amount)
