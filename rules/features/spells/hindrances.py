"""Effects of spells that weaken a creature, and leave it able to act."""

from dataclasses import replace

from rules.content.spellbook import RECIPES
from rules.features.spells._casting import (
    add_d4,
    as_chosen,
    chosen,
    hindrance,
    release,
    saves_again,
    use_of,
)
from rules.grid import Space, square
from rules.mechanics import payloads, rolls
from rules.mechanics.catalogue import entry
from rules.mechanics.effects import end_casting, impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.performing import take_effect
from rules.mechanics.records import UNSEEN_TARGET, Attack, D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able, is_dead
from rules.model import Ability, Casting, Cost, Creature, Effect, Kind, Tag, modifier

_MOST_SLOWED = 6
_SLOW_PENALTY = 2
_LAGS_FROM = 11


@entry("baned")
class Baned(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind != "check":
            add_d4(scene, me, test, "Bane", sign=-1)


@entry("outlined")
class Outlined(Feature):
    implies = ("lit",)
    exposes = True

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if UNSEEN_TARGET not in attack.disadvantages:
            attack.advantages.append("Faerie Fire")


@entry("glimmering")
class Glimmering(Feature):
    fades = exposes = True

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.advantages.append("Guiding Bolt")
        remove_effects(scene, me.id, self.name, quietly=True)


@entry("mocked")
class Mocked(Feature):
    fades = True

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.disadvantages.append("Vicious Mockery")
        remove_effects(scene, me.id, self.name, quietly=True)


@entry("chilled")
class Chilled(Feature):
    implies = ("cannot heal",)

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        by_target = any((e.name, e.source) == (self.name, attack.target) for e in me.effects)
        if by_target and me.sheet.type == "undead":
            attack.disadvantages.append("Chill Touch")


@entry("numbed")
class Numbed(Feature):
    fades = True

    def speed(self, me: Creature) -> Modifier:
        return hindrance(me, Modifier(add=-10))


@entry("shocked")
class Shocked(Feature):
    fades = True
    implies = ("no reactions",)


@entry("scorched")
class Scorched(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind != "save":
            test.disadvantages.append(self.name)


@entry("sickened")
class Sickened(Scorched):
    def turn_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        if saves_again(scene, me, self.name, Ability.WIS):
            release(scene, me, self.name)


@entry("enfeebled")
class Enfeebled(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        # A stat block does not say which ability an attack uses, so take the better one.
        strong = me.sheet.score(Ability.STR) >= me.sheet.score(Ability.DEX)
        guessed = not me.sheet.level and attack.melee and strong
        if attack.use.is_weapon and (Tag.STRENGTH in attack.tags or guessed):
            halved = [(replace(d, dice=f"({d.dice})/2"), name) for d, name in attack.damage]
            attack.damage[:] = halved


@entry("feebleminded")
class Feebleminded(Feature):
    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        return "it is feebleminded" if use.is_spell else ""

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind != "attack" and test.ability in (Ability.INT, Ability.CHA):
            test.parts.append((modifier(1) - me.sheet.modifier(test.ability), self.name))


@entry("slow")
class Slow(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        payloads.land(scene, use, use.action.payloads, use.targets[:_MOST_SLOWED])


@entry("slowed")
class Slowed(Feature):
    implies = ("no reactions", "one action")

    def speed(self, me: Creature) -> Modifier:
        return hindrance(me, Modifier(times=0.5))

    def armor_class(self, me: Creature) -> Modifier:
        return Modifier(add=-_SLOW_PENALTY)

    def attack_count(self, me: Creature) -> Modifier:
        return Modifier(cap=1)

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "save" and test.ability is Ability.DEX:
            test.parts.append((-_SLOW_PENALTY, "Slow"))

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        scene.first_time(me.id, self.name)

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        again = use.is_weapon and self.name in me.turn.once
        return "it is slowed to one attack" if again else ""

    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        if casting.caster != me.id or use.action.cost is not Cost.ACTION:
            return
        face = rolls.roll_openly(scene, me, "1d20", "casting while slowed")
        if face >= _LAGS_FROM:
            text = f"{me.name} is slowed ({face}), and needs its next action to finish the spell."
            scene.tell(Kind.SPELL, text, me.id)
            end_casting(scene, casting.id, quietly=True)
            held = replace(casting, id=scene.new_id())
            scene.put_casting(held)
            aim = Space(*use.square).name if use.square else ""
            words = ",".join((aim, *use.using))
            lag = Effect("still casting", casting=held.id, detail=words, subjects=use.targets)
            impose(scene, me.id, lag)


@entry("still casting")
class StillCasting(Feature):
    """`detail` is the square aimed at and the order's options, and `subjects` are the targets."""

    def round_start(self, scene: Scene, me: Creature) -> None:
        for lag in remove_effects(scene, me.id, self.name, quietly=True):
            casting = scene.castings.get(lag.casting or 0)
            left = [k for k in lag.subjects if k in scene.creatures and not is_dead(scene[k])]
            if casting is None or not is_able(me) or (lag.subjects and not left):
                continue
            aim, *using = lag.detail.split(",")
            use = use_of(scene, casting, *left)
            use.square, use.using = square(aim), tuple(using)
            if casting.spell in RECIPES:
                use.action = as_chosen(use.action, chosen(use))
            scene.change_turn(me.id, action=True)
            scene.tell(Kind.SPELL, f"{me.name} finishes {casting.spell}.", me.id)
            take_effect(scene, use)
