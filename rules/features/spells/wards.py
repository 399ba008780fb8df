"""Effects of spells that protect."""

from dataclasses import replace

from rules.content.spell_actions import spell_damage
from rules.features.spells._casting import (
    casting_behind,
    details,
    release,
    sees_truly,
    strongest,
    use_up,
)
from rules.mechanics import geometry, rolls
from rules.mechanics.attacks import past_wards
from rules.mechanics.catalogue import entry, has
from rules.mechanics.effects import add_effect, end_casting, remove_effects, update_effect
from rules.mechanics.health import hurt
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.model import (
    DAMAGE_TYPES,
    Ability,
    Aim,
    Armor,
    Casting,
    Creature,
    Damage,
    Effect,
    Kind,
    Tag,
)

_OTHERWORLDLY = ("aberration", "celestial", "elemental", "fey", "fiend", "undead")
_DIVERTS_FROM = {3: 6, 2: 8, 1: 11}  # on a d20, by the duplicates left
_AT_A_DUPLICATE, _BREAKS_A_DUPLICATE = "aimed at a duplicate", "which is destroyed"
_BOND_FEET = 60


@entry("mage armor")
class MageArmor(Feature):
    def armor_class(self, me: Creature) -> Modifier:
        sheet = me.sheet
        warded = 13 + sheet.modifier(Ability.DEX) + 2 * sheet.shield
        return Modifier(base=warded if sheet.armor is Armor.NONE else 0)


@entry("barkskin")
class Barkskin(Feature):
    def armor_class(self, me: Creature) -> Modifier:
        return Modifier(floor=16)


@entry("shield of faith")
class ShieldOfFaith(Feature):
    def armor_class(self, me: Creature) -> Modifier:
        return Modifier(add=2)


def _is_fooled(scene: Scene, attacker: Creature, me: Creature) -> bool:
    beyond = geometry.distance(scene, attacker, me) > attacker.sheet.blindsight
    return beyond and not sees_truly(attacker)


@entry("blur")
class Blur(Feature):
    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if _is_fooled(scene, scene[attack.creature], me):
            attack.disadvantages.append(self.title)


@entry("mirror image")
class MirrorImage(Feature):
    """`amount` is the duplicates left."""

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attacker = scene[attack.creature]
        if _is_fooled(scene, attacker, me) and geometry.sees(scene, attacker, me):
            needed = _DIVERTS_FROM.get(strongest(me, self.name), _DIVERTS_FROM[3])
            if rolls.roll_openly(scene, me, "1d20", self.title) >= needed:
                attack.dc = 10 + me.sheet.modifier(Ability.DEX)
                attack.notes.append(_AT_A_DUPLICATE)

    def witness_result(self, scene: Scene, me: Creature, test: D20Test) -> None:
        mine = isinstance(test, Attack) and test.target == me.id
        if mine and _AT_A_DUPLICATE in test.notes and test.success:
            test.forced = False
            test.notes.append(_BREAKS_A_DUPLICATE)

    def after_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        images = me.effect(self.name)
        if images is None or _BREAKS_A_DUPLICATE not in attack.notes:
            return
        if images.amount > 1:
            update_effect(scene, me.id, images, replace(images, amount=images.amount - 1))
        else:
            remove_effects(scene, me.id, self.name)


@entry("sanctuary")
class Sanctuary(Feature):
    def turns_away(self, scene: Scene, me: Creature, use: Use) -> bool:
        casting = casting_behind(scene, me, self.name)
        if casting is None:
            return False
        test = rolls.save(scene, scene[use.actor], Ability.WIS, casting.dc)
        return not rolls.succeeds(scene, test, "against Sanctuary")

    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        action = use.action
        if action.aim is not Aim.ENEMY:
            return
        if casting.caster == me.id:
            release(scene, me, self.name)
        elif me.id in use.targets and action.attack_bonus is None and not action.area:
            others = tuple(key for key in use.fallback if not has(scene[key], self.name))
            reached = past_wards(scene, replace(use, fallback=others), me.id)
            aimed = (reached if key == me.id else key for key in use.targets)
            use.targets = tuple(filter(None, aimed))
            if not use.targets:
                end_casting(scene, casting.id)

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        release(scene, me, self.name)


@entry("protection from evil and good")
class ProtectionFromEvilAndGood(Feature):
    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if scene[attack.creature].sheet.type in _OTHERWORLDLY:
            attack.disadvantages.append("target protected")

    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        source = scene.creatures.get(effect.source or 0)
        fell = source is not None and source.sheet.type in _OTHERWORLDLY
        return fell and effect.name in ("charmed", "frightened")

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if any(e.name in test.averts and self.wards_off(scene, me, e) for e in me.effects):
            test.advantages.append("protected")


@entry("holy aura")
class HolyAura(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "save":
            test.advantages.append(self.title)

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.disadvantages.append(self.title)

    def after_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attacker, casting = scene[attack.creature], casting_behind(scene, me, self.name)
        unholy = attacker.sheet.type in ("fiend", "undead") and not has(attacker, "blinded")
        if casting and unholy and attack.success and attack.melee:
            test = rolls.save(scene, attacker, Ability.CON, casting.dc, averts=["blinded"])
            if not rolls.succeeds(scene, test, "against Holy Aura"):
                add_effect(scene, attacker.id, Effect("blinded", me.id, casting=casting.id))


@entry("freedom of movement")
class FreedomOfMovement(Feature):
    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        held = (
            effect.name in ("paralyzed", "restrained", "hardening") and effect.casting is not None
        )
        return held or effect.name == "grappled"


@entry("mind blank")
class MindBlank(Feature):
    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.name == "charmed"

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if "psychic" in harm.amounts:
            harm.amounts["psychic"] = 0
            harm.notes.append(self.title)


@entry("protection from energy")
class ProtectionFromEnergy(Feature):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        harm.resisted |= details(me, self.name)


@entry("protection from poison")
class ProtectionFromPoison(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        remove_effects(scene, target.id, "poisoned")

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if "poisoned" in test.averts:
            test.advantages.append("protected")

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        harm.resisted.add("poison")


@entry("stoneskin")
class Stoneskin(Feature):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if Tag.MAGICAL not in harm.tags:
            harm.resisted |= {"bludgeoning", "piercing", "slashing"}
            harm.resisted.update([""] if harm.attack else [])  # a weapon of no stated type


@entry("fire shield")
class FireShield(Feature):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        harm.resisted.add("fire" if "chill" in details(me, self.name) else "cold")

    def after_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.success and attack.melee and attack.close:
            (flames,) = spell_damage(self.title, strongest(me, self.name))
            kind = "cold" if "chill" in details(me, self.name) else "fire"
            hurt(scene, attack.creature, replace(flames, type=kind), self.title, me.id)


@entry("death ward")
class DeathWard(Feature):
    def endures(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        scene.tell(Kind.SPELL, f"Death Ward keeps {me.name} at 1 HP, and ends.", me.id)
        use_up(scene, me, self.name)
        return True


@entry("warding bond")
class WardingBond(Feature):
    def armor_class(self, me: Creature) -> Modifier:
        return Modifier(add=1)

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "save":
            test.parts.append((1, self.title))

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        """It ends any earlier bond of its target's."""
        held = {effect.casting for effect in target.effects}
        for earlier in [c for c in scene.castings.values() if c.spell == self.title]:
            if earlier.id != use.casting and (earlier.id in held or earlier.caster == target.id):
                end_casting(scene, earlier.id)

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if self._partner(scene, me):
            harm.resisted.update(DAMAGE_TYPES, [""])

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        partner = self._partner(scene, me)
        if partner and harm.means != self.title:  # or two bonds could echo for ever
            hurt(scene, partner.id, Damage(str(harm.total)), self.title)

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        self.witness_effect(scene, me, mover)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if casting_behind(scene, me, self.name) and not self._partner(scene, me):
            release(scene, me, self.name)

    def _partner(self, scene: Scene, me: Creature) -> Creature | None:
        casting = casting_behind(scene, me, self.name)
        partner = scene.creatures.get(casting.caster) if casting else None
        if partner is None or partner.id == me.id or partner.hp <= 0:
            return None
        return partner if geometry.distance(scene, me, partner) <= _BOND_FEET else None


@entry("feather fall")
class FeatherFall(Feature):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if harm.falling:
            harm.reduce(harm.total, self.title)
            use_up(scene, me, self.name)
