"""Spells that heal, cure and raise, beyond what their dice say."""

from rules.content.spell_actions import spell_healing
from rules.content.spellbook import RECIPES
from rules.features.spells._casting import casting_behind, chosen, magic_of, strongest
from rules.mechanics import rolls
from rules.mechanics.catalogue import entry, has
from rules.mechanics.dying import exhaust, set_hp, stabilise
from rules.mechanics.effects import add_effect, remove_effects
from rules.mechanics.health import grant_temp_hp, heal
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import DEATH_SAVE, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead, is_dying, max_hp
from rules.model import ROUNDS_PER_DAY, Ability, Creature, Effect, Kind

_CURSES = ("cursed", "hexed", "lycanthropy")  # how their names end


def _curses(scene: Scene, target: Creature) -> list[Effect]:
    geases = {casting.id for casting in scene.castings.values() if casting.spell == "Geas"}
    return [e for e in target.effects if e.name.endswith(_CURSES) or e.casting in geases]


def _cure_one(scene: Scene, target: Creature, *names: str) -> None:
    """End the first of these that it has."""
    for name in names:
        if remove_effects(scene, target.id, name):
            return
    scene.tell(Kind.NOTE, f"{target.name} has nothing that the spell can end.", target.id)


@entry("spare the dying")
class SpareTheDying(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if is_dying(target):
            stabilise(scene, target.id)
        else:
            scene.tell(Kind.NOTE, f"{target.name} needs no stabilising.", target.id)


@entry("revivify")
class Revivify(Feature):
    whole = False  # whether it restores every hit point

    def perform(self, scene: Scene, use: Use) -> None:
        for target in (scene[key] for key in use.targets):
            if not is_dead(target) or has(target, "dismissed") or target.sheet.type == "undead":
                scene.tell(
                    Kind.NOTE, f"{use.action.name} does nothing for {target.name}.", target.id
                )
                continue
            scene.tell(Kind.HEALING, f"{target.name} returns to life.", target.id)
            set_hp(scene, target.id, max_hp(target) if self.whole else 1)


@entry("raise dead")
class RaiseDead(Revivify): ...


@entry("resurrection")
class Resurrection(Revivify):
    whole = True


@entry("true resurrection")
class TrueResurrection(Resurrection): ...


@entry("heal")
class Heal(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        cured = {"blinded", "deafened", "diseased", "feebleminded", "ravaged"}
        # A poisoning that wastes its victim is a disease.
        cured |= {e.tied_to for e in target.effects if e.name == "wasting"} & {"poisoned"}
        remove_effects(scene, target.id, lambda effect: effect.name in cured)


@entry("mass heal")
class MassHeal(Heal):
    def perform(self, scene: Scene, use: Use) -> None:
        pool = int(spell_healing("Mass Heal", use.action.level))
        for target in sorted((scene[key] for key in use.targets), key=lambda c: c.hp):
            self.land(scene, use, target, 0)
            share = min(pool, max_hp(scene[target.id]) - target.hp)
            pool -= share
            heal(scene, target.id, share)


@entry("lesser restoration")
class LesserRestoration(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        choices = RECIPES[use.action.name].choices
        _cure_one(scene, target, chosen(use), *choices, "diseased", "ravaged")


@entry("greater restoration")
class GreaterRestoration(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        curses = (curse.name for curse in _curses(scene, target))
        ills = ("petrified", "charmed", "feebleminded", *curses, "drained", "sapped", "ravaged")
        if has(target, "exhaustion") and not any(map(target.effect, ills)):
            exhaust(scene, target.id, -1)
        else:
            _cure_one(scene, target, *ills)


@entry("remove curse")
class RemoveCurse(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if not remove_effects(scene, target.id, _curses(scene, target).__contains__):
            _cure_one(scene, target)


@entry("false life")
class FalseLife(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        dice = spell_healing(self.title, use.action.level)
        rolled = rolls.roll(scene, target, dice, "temporary HP")
        grant_temp_hp(scene, target.id, rolled.value, rolled.text)


@entry("aid")
class Aid(Feature):
    def max_hp(self, me: Creature) -> Modifier:
        return Modifier(add=int(spell_healing(self.title, strongest(me, self.name))))

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        heal(scene, target.id, int(spell_healing(self.title, use.action.level)))


@entry("heroism")
class Heroism(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        remove_effects(scene, target.id, "frightened")

    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.name == "frightened"

    def round_start(self, scene: Scene, me: Creature) -> None:
        casting = casting_behind(scene, me, self.name)
        if casting and casting.caster in scene.creatures:
            modifier = magic_of(scene[casting.caster], casting.spell)[1]
            if modifier > me.temp_hp:
                grant_temp_hp(scene, me.id, modifier)

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        caster = scene.creatures.get(effect.source or 0)
        if caster and me.temp_hp <= magic_of(caster, self.title)[1]:  # any more are another's
            scene.change(me.id, temp_hp=0)


@entry("heroes' feast")
class HeroesFeast(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        remove_effects(scene, target.id, lambda e: e.name in ("poisoned", "frightened", "diseased"))
        gain = rolls.roll_openly(scene, scene[use.actor], "2d10", "the feast", target.id)
        add_effect(scene, target.id, Effect(self.name, lasts=ROUNDS_PER_DAY, amount=gain))
        heal(scene, target.id, gain)

    def max_hp(self, me: Creature) -> Modifier:
        return Modifier(add=strongest(me, self.name))

    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.name in ("poisoned", "frightened")

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "save" and test.ability is Ability.WIS:
            test.advantages.append("Heroes' Feast")

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if "poison" in harm.amounts:
            harm.amounts["poison"] = 0


@entry("regenerating")
class Regenerating(Feature):
    def round_start(self, scene: Scene, me: Creature) -> None:
        if me.hp < max_hp(me):
            heal(scene, me.id, 1, "Regenerate")


@entry("beacon of hope")
class BeaconOfHope(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "save" and (test.ability is Ability.WIS or test.label == DEATH_SAVE):
            test.advantages.append("Beacon of Hope")
