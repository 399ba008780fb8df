"""Spells that their caster goes on wielding, with an action or a bonus action each round."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules.features.spells._casting import Lasting, use_up
from rules.features.spells._zones import middle, toward
from rules.grid import Space, distance
from rules.mechanics import geometry
from rules.mechanics.catalogue import entry
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import deliver
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.model import (
    ROUNDS_PER_DAY,
    Action,
    Aim,
    Casting,
    Cost,
    Creature,
    Effect,
    HouseRules,
    Kind,
    Source,
    Spellcasting,
    Until,
)

_BERRIES = 10


@entry("spiritual weapon")
class SpiritualWeapon(Lasting):
    """On a map, the casting's one square is where it hovers."""

    again = Cost.BONUS
    travels: ClassVar[int] = 20

    def begin(self, scene: Scene, use: Use) -> None:
        casting = scene.castings[use.casting or 0]
        for space in filter(None, (scene[key].space for key in use.targets)):
            scene.put_casting(replace(casting, squares=frozenset({(space.x, space.y)})))
        use.action = replace(use.action, range=0)  # a melee attack, however far its caster is
        deliver(scene, use)

    def resume(self, scene: Scene, use: Use, casting: Casting) -> None:
        goal = scene[use.targets[0]].space
        if goal is not None and casting.squares:
            here = middle(casting.squares)
            if distance(Space(*here), goal) > self.travels + geometry.ENGAGED:
                stop = toward(here, goal, self.travels)
                scene.put_casting(replace(casting, squares=frozenset({stop})))
                text = f"{self.spell} moves to {Space(*stop).name}, short of its target."
                scene.tell(Kind.SPELL, text, use.actor)
                return
        self.begin(scene, use)


@entry("arcane sword")
class ArcaneSword(SpiritualWeapon): ...


@entry("arcane hand")
class ArcaneHand(SpiritualWeapon):
    travels = 60


@entry("call lightning")
class CallLightning(Lasting):
    again = Cost.ACTION


@entry("sunbeam")
class Sunbeam(CallLightning): ...


@entry("eyebite")
class Eyebite(CallLightning): ...


@entry("vampiric touch")
class VampiricTouch(CallLightning):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        drained = use.attack.dealt_by_type.get("necrotic", 0) if use.attack else 0
        if drained > 1:
            heal(scene, use.actor, drained // 2)


@entry("heat metal")
class HeatMetal(Lasting):
    again = Cost.BONUS


@entry("flame blade")
class FlameBlade(Lasting):
    harms_later = True
    again = Cost.ACTION

    def follow_up(self, action: Action, magic: Spellcasting) -> Action:
        return replace(action, aim=Aim.ENEMY, reach=5, attack_bonus=magic.attack_bonus)

    def begin(self, scene: Scene, use: Use) -> None:
        name = scene[use.actor].name
        scene.tell(Kind.SPELL, f"{name} can now attack with Flame Blade as an action.", use.actor)


@entry("true strike")
class TrueStrike(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        insight = Effect(
            self.name, use.actor, Until.YOUR_TURN_ENDS, casting=use.casting, subjects=use.targets
        )
        impose(scene, use.actor, insight)

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        effect = me.effect(self.name)
        just_cast = effect and effect.landed and effect.landed.round == scene.fight.round
        if effect and not just_cast and attack.target in effect.subjects:
            attack.advantages.append(self.title)
            use_up(scene, me, self.name)


@entry("goodberry")
class Goodberry(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        name = scene[use.actor].name
        scene.tell(Kind.SPELL, f"{name} has ten berries, each an action: Feed Berry.", use.actor)
        impose(scene, use.actor, Effect("berries", lasts=ROUNDS_PER_DAY, amount=_BERRIES))


@entry("berries")
class Berries(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        yield Action("Feed Berry", Source.BASIC, aim=Aim.ALLY, reach=5, script=self.name)

    def perform(self, scene: Scene, use: Use) -> None:
        for berries in remove_effects(scene, use.actor, self.name, quietly=True):
            if berries.amount > 1:
                impose(scene, use.actor, replace(berries, amount=berries.amount - 1))
        heal(scene, use.targets[0], 1, "Goodberry")
