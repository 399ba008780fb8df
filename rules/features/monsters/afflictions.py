"""Effects that monsters put on their victims, beyond the SRD's conditions."""

from collections.abc import Iterable

from rules.content.prose.headings import bare
from rules.features.monsters.drains import uses_strength
from rules.mechanics import geometry
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import add_effect, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Action, Aim, Cost, Creature, Effect, HouseRules, Source

_DOUSE = Action("Douse", Source.BASIC, aim=Aim.SELF, script="burning")


class EndedByHelp(Feature):
    """An ally ends it with the Help action."""

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if other.id == me.id and has(me, "helped"):
            remove_effects(scene, me.id, lambda e: e.name == "helped", quietly=True)
            remove_effects(scene, me.id, self.name)


@script("drugged")
class Drugged(EndedByHelp): ...


@script("asleep")
class Asleep(Drugged):
    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        remove_effects(scene, me.id, self.name)


@script("burning")
class Burning(EndedByHelp):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (_DOUSE,)

    def perform(self, scene: Scene, use: Use) -> None:
        remove_effects(scene, use.actor, self.name)


@script("unhealing")
class Unhealing(Feature): ...


@script("sluggish")
class Sluggish(Feature):
    def speed(self, me: Creature) -> Modifier:
        return Modifier(times=0.5)

    def attack_count(self, me: Creature) -> Modifier:
        return Modifier(cap=1)

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        if use.action.routines and use.action.cost is Cost.ACTION:
            return "it is too sluggish for more than one attack"
        return ""


@script("weakened")
class Weakened(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if uses_strength(test):
            test.disadvantages.append(self.name)


@script("straining")
class Straining(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind != "attack" and test.ability is Ability.STR:
            test.disadvantages.append(self.name)


@script("befuddled")
class Befuddled(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "check" or (test.kind == "save" and test.ability is Ability.WIS):
            test.disadvantages.append(self.name)


@script("daunted")
class Daunted(Feature):
    """The repeated save against the effect that it is tied to is harder in sight of the source."""

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        effect = me.effect(self.name)
        if effect and effect.source in scene.creatures and effect.tied_to in test.averts:
            source = scene[effect.source]
            if test.against is None and geometry.sees(scene, me, source):
                test.disadvantages.append(f"{source.name} in sight")


@script("turning to stone")
class TurningToStone(Feature):
    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.name == self.name  # a second bite must not put off the second save

    def after_repeat_save(self, scene: Scene, me: Creature, effect: Effect, test: D20Test) -> None:
        if not test.success:
            remove_effects(scene, me.id, self.name, quietly=True)
            add_effect(scene, me.id, Effect("petrified", effect.source))


class Gripped(Feature):
    """Held by one of its attacker's weapons, which `detail` names."""

    def by_that_weapon(self, me: Creature, attack: Attack) -> bool:
        grip = (self.name, attack.creature, bare(attack.label))
        return any((e.name, e.source, e.detail) == grip for e in me.effects)


@script("coiled")
class Coiled(Gripped):
    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if self.by_that_weapon(me, attack):
            attack.forced = True
            attack.notes.append("in its coils")


@script("clamped")
class Clamped(Gripped):
    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if self.by_that_weapon(me, attack):
            attack.advantages.append("in its grip")


@script("sole catch")
class SoleCatch(Gripped):
    """The weapon holds one creature at a time, so turning it on another lets this one go."""

    def witness_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.target != me.id and self.by_that_weapon(me, attack):
            hold = ("grappled", attack.creature)
            remove_effects(scene, me.id, lambda effect: (effect.name, effect.source) == hold)
