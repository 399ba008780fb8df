"""Spells of sudden harm that do more than their dice say."""

from collections.abc import Iterable
from dataclasses import replace

from rules.content.spell_actions import spell_damage
from rules.features.spells._casting import use_up
from rules.mechanics import payloads
from rules.mechanics.catalogue import entry, has
from rules.mechanics.dying import kill
from rules.mechanics.effects import add_effect, end_casting, impose, remove_effects
from rules.mechanics.health import deal, hurt, roll_damage
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import TURNED_AWAY, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead
from rules.model import ROUNDS_PER_DAY, ROUNDS_PER_HOUR, Creature, Damage, Effect, Kind, Until

_WORD_KILLS, _WORD_STUNS = 100, 150
_OUTSIDERS = ("celestial", "elemental", "fey", "fiend")
_DIVINE_WORD = (  # by the most hit points, with the rounds that the conditions last
    (30, ("blinded", "deafened", "stunned"), ROUNDS_PER_HOUR),
    (40, ("blinded", "deafened"), 100),
    (50, ("deafened",), 10),
)
_DIVINE_WORD_KILLS = 20


@entry("acid arrow")
class AcidArrow(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        for aimed in use.targets:
            attack = payloads.attack(scene, use, aimed)
            key = attack.target
            if use.casting not in scene.castings:
                return
            if attack.success:
                burn = Effect("corroding", use.actor, Until.ITS_TURN_ENDS, amount=use.action.level)
                add_effect(scene, key, replace(burn, detail=str(use.casting)))  # each arrow burns
            elif TURNED_AWAY not in attack.notes:
                dice = [(damage, "") for damage in spell_damage("Acid Arrow", use.action.level)]
                amounts, told = roll_damage(scene, scene[use.actor], dice)
                splash = IncomingDamage(key, amounts, use.actor, use, means="Acid Arrow", dice=told)
                splash.halve("a splash, halved")
                deal(scene, splash)


@entry("corroding")
class Corroding(Feature):
    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        hurt(scene, me.id, Damage(f"{effect.amount}d4", "acid"), "Acid Arrow")


@entry("ice storm")
class IceStorm(Feature):
    """As an effect on its caster, it keeps the ground difficult."""

    shown = False

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        end_casting(scene, effect.casting or 0)

    def perform(self, scene: Scene, use: Use) -> None:
        payloads.deliver(scene, use)
        if use.squares and (casting := scene.castings.get(use.casting or 0)):
            scene.put_casting(replace(casting, squares=use.squares, difficult=True))
            hail = Effect(self.name, use.actor, Until.YOUR_TURN_ENDS, casting=casting.id)
            impose(scene, use.actor, hail)


@entry("disintegrate")
class Disintegrate(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if dealt and target.hp <= 0:
            kill(scene, target.id)
            scene.tell(Kind.DEATH, f"{target.name} crumbles to dust.", target.id)


@entry("harm")
class HarmSpell(Feature):
    """As an effect, it keeps its victim at 1 HP while the spell's damage is dealt."""

    shown = False

    def perform(self, scene: Scene, use: Use) -> None:
        for key in use.targets:
            impose(scene, key, Effect(self.name))
        payloads.deliver(scene, use)
        for key in use.targets:
            remove_effects(scene, key, self.name)

    def endures(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        return True

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        add_effect(scene, target.id, Effect("ravaged", use.actor, ROUNDS_PER_HOUR, amount=dealt))


@entry("ravaged")
class Ravaged(Feature):
    def max_hp(self, me: Creature) -> Modifier:
        lost = sum(e.amount for e in me.effects if e.name == self.name)
        return Modifier(add=-min(lost, me.sheet.max_hp - 1))


@entry("power word kill")
class PowerWordKill(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.hp > _WORD_KILLS:
            scene.tell(Kind.MISS, f"{target.name} is too strong for the word.", target.id)
        else:
            _slay(scene, target)


@entry("power word stun")
class PowerWordStun(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        for key in use.targets:
            if scene[key].hp > _WORD_STUNS:
                scene.tell(Kind.MISS, f"{scene[key].name} is too strong for the word.", key)
            else:
                payloads.land(scene, use, use.action.payloads, [key])


@entry("divine word")
class DivineWord(Feature):
    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        """Whatever its targets' hit points, or a friend's waiting would give those away."""
        return {name for _, names, _ in _DIVINE_WORD for name in names}

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.hp <= _DIVINE_WORD_KILLS:
            _slay(scene, target)
        elif target.sheet.type in _OUTSIDERS:
            add_effect(scene, target.id, Effect("banished", use.actor, ROUNDS_PER_DAY))
        elif band := next((band for band in _DIVINE_WORD if target.hp <= band[0]), None):
            for name in band[1]:
                add_effect(scene, target.id, Effect(name, use.actor, band[2]))
        else:
            scene.tell(Kind.MISS, f"{target.name} is too strong for the word.", target.id)


def _slay(scene: Scene, target: Creature) -> None:
    if has(target, "death ward"):
        scene.tell(Kind.SPELL, f"Death Ward saves {target.name}, and ends.", target.id)
        use_up(scene, target, "death ward")
    elif not is_dead(target):
        kill(scene, target.id)
