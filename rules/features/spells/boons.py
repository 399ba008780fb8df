"""Effects of spells that make a creature quicker, luckier or more dangerous."""

from collections.abc import Iterable
from dataclasses import replace

from rules.content.spell_actions import spell_damage
from rules.features.anyone import DASH
from rules.features.spells._casting import add_d4, details, magic_of, release, strongest, use_up
from rules.features.spells.compulsions import lose_turn
from rules.mechanics import rolls
from rules.mechanics.catalogue import entry
from rules.mechanics.effects import add_effect, remove_effects
from rules.mechanics.health import grant_temp_hp
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Action, Cost, Creature, Damage, Effect, HouseRules, Tag

_HASTE_ALLOWS = ("Dash", "Disengage", "Hide", "Improvise")


@entry("blessed")
class Blessed(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind != "check":
            add_d4(scene, me, test, "Bless")


@entry("guidance")
class Guidance(Feature):
    helps = "check"

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == self.helps:
            add_d4(scene, me, test, self.title)
            use_up(scene, me, self.name)


@entry("resistance")
class Resistance(Guidance):
    helps = "save"


@entry("enhance ability")
class EnhanceAbility(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if "constitution" in details(target, self.name):
            rolled = rolls.roll(scene, scene[use.actor], "2d6", "temporary HP")
            grant_temp_hp(scene, target.id, rolled.value, rolled.text)

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "check" and str(test.ability).lower() in details(me, self.name):
            test.advantages.append(self.title)


@entry("foresight")
class Foresight(Feature):
    implies = ("never unwary",)

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        test.advantages.append(self.title)

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.disadvantages.append(self.title)


@entry("pass without trace")
class PassWithoutTrace(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.skill == "Stealth":
            test.parts.append((10, self.title))


@entry("hasted")
class Hasted(Feature):
    def speed(self, me: Creature) -> Modifier:
        return Modifier(times=2)

    def armor_class(self, me: Creature) -> Modifier:
        return Modifier(add=2)

    def extra_action(self, me: Creature, action: Action) -> tuple[str, int | None] | None:
        return ("", 1) if action.is_strike or action.name in _HASTE_ALLOWS else None

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "save" and test.ability is Ability.DEX:
            test.advantages.append("Haste")

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        lose_turn(scene, me.id, "is lethargic after Haste")


@entry("longstrider")
class Longstrider(Feature):
    def speed(self, me: Creature) -> Modifier:
        return Modifier(add=10)


@entry("flying")
class Flying(Feature):
    def speed(self, me: Creature) -> Modifier:
        by_spell = strongest(me, self.name) > 0
        return Modifier(base=60 if by_spell else 0)


@entry("expeditious retreat")
class ExpeditiousRetreat(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        yield replace(DASH, cost=Cost.BONUS)


@entry("true sight")
class TrueSight(Feature):
    implies = ("sees invisible",)


@entry("fleeting invisibility")
class FleetingInvisibility(Feature):
    """Invisibility that ends when its bearer attacks or casts a spell."""

    shown = False

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        release(scene, me, self.name)

    def after_use(self, scene: Scene, me: Creature, use: Use) -> None:
        effect = me.effect(self.name)
        if use.is_spell and effect and effect.casting != use.casting:
            release(scene, me, self.name)


@entry("divine favor")
class DivineFavor(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.is_weapon:
            dice = spell_damage(self.title, strongest(me, self.name))
            attack.damage += [(damage, self.title) for damage in dice]


@entry("branding smite")
class BrandingSmite(DivineFavor):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        super().on_hit(scene, me, attack)
        if attack.use.is_weapon:
            for smite in remove_effects(scene, me.id, self.name, quietly=True):
                brand = Effect("branded", me.id, smite.rounds, casting=smite.casting)
                add_effect(scene, attack.target, brand, quietly=True)


@entry("branded")
class Branded(Feature):
    implies = ("lit",)


@entry("magic weapon")
class MagicWeapon(Feature):
    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.is_weapon and attack.use.action.tags.isdisjoint((Tag.UNARMED, Tag.MAGICAL)):
            bonus = min(3, strongest(me, self.name) // 2)
            attack.parts.append((bonus, self.title))
            attack.damage.append((Damage(str(bonus)), self.title))
            attack.tags.add(Tag.MAGICAL)


@entry("shillelagh")
class Shillelagh(Feature):
    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if use.is_weapon and use.action.name.startswith(("Club", "Quarterstaff")):
            magic, modifier = magic_of(me, self.title)
            first, *others = use.action.payloads
            blow = replace(first, damage=(Damage(f"1d8{modifier:+}", "bludgeoning"),))
            use.action = replace(
                use.action,
                attack_bonus=magic.attack_bonus,
                payloads=(blow, *others),
                tags=use.action.tags - {Tag.STRENGTH} | {Tag.MAGICAL},
            )
