"""Spells that take a creature out of the fight, for a while."""

from collections.abc import Iterable
from dataclasses import replace

from rules.content.spell_actions import spell_damage
from rules.features.spells._casting import release, saves_again
from rules.mechanics import payloads, rolls
from rules.mechanics.catalogue import entry, has
from rules.mechanics.effects import add_effect, is_immune, remove_effects, update_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import Attack, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Action, Aim, Creature, Effect, HouseRules, Kind, Source

HARDENING = "hardening"
_HUMOURLESS = 4  # Intelligence
_DECIDING_SAVES = 3
_MAZE_DC = 20


@entry("sleep")
class Sleep(Feature):
    """A pool of hit points, spent on the weakest first."""

    def perform(self, scene: Scene, use: Use) -> None:
        (dice,) = spell_damage(use.action.name, use.action.level)
        rolled = rolls.roll(scene, scene[use.actor], dice.dice, use.action.name)
        text = f"{use.action.name} can overcome {rolled.value} HP"
        scene.tell(Kind.ROLL, f"{text} ({rolled.text}).", use.actor, brief=f"{text}.")
        pool, overcome = rolled.value, []
        for target in sorted((scene[key] for key in use.targets), key=lambda c: c.hp):
            if target.hp <= pool and self.can_overcome(scene, use, target):
                pool -= target.hp
                overcome.append(target.id)
        if not overcome:
            scene.tell(Kind.MISS, "No one succumbs.", use.actor)
        payloads.land(scene, use, use.action.payloads, overcome)

    def can_overcome(self, scene: Scene, use: Use, target: Creature) -> bool:
        proof = any(is_immune(scene, target, Effect(name)) for name in ("charmed", "asleep"))
        return target.hp > 0 and not proof and not has(target, "unconscious")


@entry("color spray")
class ColorSpray(Sleep):
    def can_overcome(self, scene: Scene, use: Use, target: Creature) -> bool:
        unseeing = has(target, "blinded") or has(target, "unconscious")
        return target.hp > 0 and not unseeing and not is_immune(scene, target, Effect("blinded"))


@entry("laughing")
class Laughing(Feature):
    implies = ("incapacitated",)
    spared = True

    def passes_over(self, use: Use, target: Creature) -> bool:
        return target.sheet.score(Ability.INT) <= _HUMOURLESS

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if saves_again(scene, me, self.name, Ability.WIS, edge="hurt"):
            release(scene, me, self.name)


@entry("hypnotised")
class Hypnotised(Feature):
    """It ends with any damage, or when an ally shakes it with the Help action."""

    implies = ("incapacitated", "immobile")
    spared = True

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        release(scene, me, self.name)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if other.id == me.id and remove_effects(scene, me.id, "helped", quietly=True):
            release(scene, me, self.name)


@entry(HARDENING)
class Hardening(Feature):
    """`detail` tallies its saves, as "+" and "-"."""

    implies = ("restrained",)

    def turn_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        tally = effect.detail + ("+" if saves_again(scene, me, self.name, Ability.CON) else "-")
        update_effect(scene, me.id, effect, replace(effect, detail=tally))
        if tally.count(tally[-1]) == _DECIDING_SAVES:
            remove_effects(scene, me.id, self.name, quietly=tally[-1] == "-")
            if tally[-1] == "-":
                add_effect(scene, me.id, Effect("petrified", effect.source, casting=effect.casting))


class OutOfReach(Feature):
    """Nothing from outside can touch it, and it can touch nothing. It keeps its place."""

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.forced = False
        attack.notes.append(self.name)

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if harm.source not in (None, me.id):
            harm.reduce(harm.total, self.name)

    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.source not in (None, me.id)

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        outward = use.action.aim is Aim.ENEMY or set(use.targets) - {me.id}
        return f"it is {self.name}" if outward else ""


@entry("banished")
class Banished(OutOfReach):
    implies = ("incapacitated", "immobile")


@entry("enclosed")
class Enclosed(OutOfReach):
    implies = ("no reactions",)

    def speed(self, me: Creature) -> Modifier:
        return Modifier(times=0.5)


@entry("mazed")
class Mazed(OutOfReach):
    implies = ("immobile", "no reactions")

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        yield Action("Escape the Maze", Source.BASIC, aim=Aim.SELF, script=self.name)

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if rolls.succeeds(scene, rolls.check(scene, me, Ability.INT, _MAZE_DC), "to escape"):
            release(scene, me, self.name)
