"""The weapon masteries that data cannot say, and an order's say in which is used."""

from collections.abc import Iterable
from dataclasses import replace

from rules.features.anyone import less_modifier
from rules.features.classes.ranger import foe_beside
from rules.mechanics import geometry, payloads, repertoire
from rules.mechanics.catalogue import has, script
from rules.mechanics.health import deal
from rules.mechanics.hooks import Feature
from rules.mechanics.opportunity import usual_damage
from rules.mechanics.placement import push
from rules.mechanics.reactions import wants
from rules.mechanics.records import TURNED_AWAY, Attack, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_able
from rules.model import Action, Cost, Creature, HouseRules, Size, Source, Tag
from rules.primitives.triggers import next_victim

_DECLINED = "no mastery"
_TACTICS = ("push", "sap", "slow")  # what a Tactical Master can use with any mastered weapon
_PUSH_FEET = 10
_NICKED = "nicked"  # in `Turn.once`


def _modifier(me: Creature, attack: Attack, name: str) -> int | None:
    """That of the attack's ability, if it is made with this mastery."""
    mastery = attack.use.action.mastery
    return me.sheet.modifier(mastery.ability) if mastery and mastery.name == name else None


@script("weapon mastery")
class WeaponMastery(Feature):
    def options(self, me: Creature) -> Iterable[str]:
        words = _TACTICS if has(me, "tactical master") else ["push"] * has(me, "push mastery")
        return map(str.title, (_DECLINED, *words))

    def goes_with(self, action: Action) -> bool:
        return action.source is Source.WEAPON and Tag.UNARMED not in action.tags

    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        if action.mastery is None or not using:
            return action
        if _DECLINED in using:
            return replace(action, mastery=None)
        word = next((word for word in using if word in _TACTICS), "")
        if word and has(me, "tactical master"):
            return replace(action, mastery=replace(action.mastery, name=word))
        return action


@script("cleave mastery")
class Cleave(Feature):
    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        use, bonus = attack.use, _modifier(me, attack, "cleave")
        once = f"{self.name} {use.reaction}"  # W7: once more on a reaction
        if bonus is None or not (attack.success and attack.melee) or once in me.turn.once:
            return
        foe = foe_beside(scene, me, attack) if is_able(me) else None
        if foe and wants(scene, me, self.name, f"Does {me.name} cleave into {foe.name}?"):
            scene.first_time(me.id, once)
            weapon = less_modifier(use.action, bonus)
            blow = replace(use, action=weapon, targets=(foe.id,), fallback=(), cause="Cleave")
            payloads.attack(scene, blow, foe.id)


@script("graze mastery")
class Graze(Feature):
    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        bonus, target = _modifier(me, attack, "graze") or 0, scene[attack.target]
        if attack.success or bonus <= 0 or TURNED_AWAY in attack.notes or not attack.damage:
            return
        if wants(scene, me, self.name, f"{me.name} misses {target.name}. Graze it?"):
            amounts, tags = {attack.damage[0][0].type: bonus}, frozenset(attack.tags)
            harm = IncomingDamage(target.id, amounts, me.id, attack.use, tags=tags, means="Graze")
            deal(scene, harm)


def nicking(me: Creature, rules: HouseRules) -> Action | None:
    """The off-hand attack that it can make as part of the Attack action."""
    held = (a for a in repertoire.actions(me, rules) if a.mastery and Tag.OFF_HAND in a.tags)
    fitting = (a for a in held if a.mastery and a.mastery.name == "nick" and not me.sheet.shield)
    best = max(fitting, key=usual_damage, default=None)
    return best and replace(best, cost=Cost.ACTION)


def _has_its_own(me: Creature, rules: HouseRules) -> bool:
    """Whether its order spends the bonus action on that one extra attack."""
    deeds = me.turn.order.deeds if me.turn.order else ()
    quick = {a.name for a in repertoire.actions(me, rules) if Tag.OFF_HAND in a.tags}
    ordered = any(deed.cost is Cost.BONUS and deed.action in quick for deed in deeds)
    return ordered and not has(me, "dual wielder")


@script("nick mastery")
class Nick(Feature):
    """The off-hand attack follows the first with a light weapon, unless the order has its own."""

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        again = Tag.OFF_HAND in use.action.tags and use.action.cost is Cost.BONUS
        spent = again and _NICKED in me.turn.once and not has(me, "dual wielder")
        return "it has made its extra attack, by Nick" * spent

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        use, first = attack.use, attack.use.action
        light = Tag.LIGHT in first.tags and first.cost is Cost.ACTION
        if not light or use.reaction or use.part_of or _DECLINED in use.using:
            return
        weapon = nicking(me, scene.rules)
        if weapon is None or _NICKED in me.turn.once or _has_its_own(me, scene.rules):
            return
        foe = next_victim(scene, me, weapon, scene[attack.target])
        if foe and wants(scene, me, self.name, f"Does {me.name} nick {foe.name} too?"):
            scene.first_time(me.id, _NICKED)
            blow = replace(use, action=weapon, targets=(foe.id,), fallback=(), cause="Nick")
            payloads.attack(scene, blow, foe.id)


@script("push mastery")
class Push(Feature):
    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        target, use = scene[attack.target], attack.use
        if _modifier(me, attack, "push") is None:
            return
        to_come = self._count_down(scene, me, use)
        if not attack.success or is_dead(target) or target.sheet.size > Size.LARGE:
            return
        flanked = any(c.side == me.side and c.id != me.id for c in geometry.threats(scene, target))
        # Without a map it could not step back in, and ten feet would cost it its whole attack.
        too_soon = target.space is None and not target.turn.action
        spoils = flanked or too_soon or (attack.melee and (to_come or use.reaction))
        question = f"{me.name} hits {target.name}. Push it back {_PUSH_FEET} feet?"
        if "push" in use.using or (not spoils and wants(scene, me, self.name, question)):
            push(scene, target.id, scene[me.id], _PUSH_FEET)

    def _count_down(self, scene: Scene, me: Creature, use: Use) -> bool:
        """Note one more of its order's attacks with the weapon, and say if others are to come."""
        deeds = me.turn.order.deeds if me.turn.order and not use.reaction else ()
        keys = [f"{self.name} {n}" for n, d in enumerate(deeds) if d.action == use.action.name]
        made = next((key for key in keys if scene.first_time(me.id, key)), None)
        return made is not None and made != keys[-1]
