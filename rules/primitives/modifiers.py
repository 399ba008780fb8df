"""A conditional modifier or grant, as the hooks that play it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from rules.content import amounts
from rules.mechanics import geometry, rolls, senses
from rules.mechanics.castings import details, use_up
from rules.mechanics.catalogue import has
from rules.mechanics.effects import remove_effects
from rules.mechanics.health import heal, maximised
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import (
    ENEMY_CLOSE,
    LONG_RANGE,
    UNSEEN,
    UNSEEN_TARGET,
    Attack,
    D20Test,
    IncomingDamage,
    Use,
)
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_hidden
from rules.mechanics.status import armor_class
from rules.model import Creature, Damage, Effect, Rule, Tag
from rules.packs import Entry, Passive, Spell, modifiers
from rules.packs.modifiers import ALL, ATTACKED, CHOSEN, FORCED_SAVE
from rules.packs.predicates import ROLLS
from rules.primitives.occasions import Occasion, allowing, of_harm, of_roll, of_use, rolls_in
from rules.terms import PHYSICAL_DAMAGE

Hooks = Iterator[tuple[str, Callable[..., Any]]]

_NUMBERS = {"ac": "armor_class", "speed": "speed", "max hp": "max_hp", "attacks": "attack_count"}
_SHAPING = {"critical", "doubled total", "magical"}
_DIE = re.compile(r"d\d+(ro<\d+|mi\d+)?")  # with the gain of Great Weapon Fighting
_UNCHANGED = Modifier()


def is_asked_for(feature: Feature, now: Occasion) -> bool:
    """Whether the order names it: that of its own action in hand, or else its bearer's."""
    order, word = now.me.turn.order, feature.title.lower()
    if now.use is not None and now.use.actor == now.me.id:
        return word in now.use.using
    return order is not None and word in order.using


class Modifying:
    def __init__(self, feature: Feature, entry: Entry, data: modifiers.Modifier) -> None:
        self.feature, self.data = feature, data
        self.label = data.label or feature.label
        if data.on == (ATTACKED,) and not data.label and self.label.islower():
            self.label = f"target {self.label}"
        self.rolls = frozenset(data.on).intersection(ROLLS)
        self._allows = allowing(feature.name, data)
        self._option = isinstance(entry, Passive) and entry.option
        self._marks = data.spent_marks if entry.kind != "condition" else ()
        self._spell = entry if isinstance(entry, Spell) else None

    def hooks(self) -> Hooks:
        data = self.data
        shapes = data.critical_from or data.ignores or _SHAPING & {*data.grant}
        of_spells = self._spell or any(c.spell or c.cantrip or c.school for c in data.when)
        if self.rolls:
            yield ("witness_roll", self.in_aura) if data.aura else ("before_roll", self.own_roll)
        table: tuple[tuple[str, Callable[..., Any], object], ...] = (
            ("before_attack", self.own_attack, "attack" in data.on and shapes),
            ("when_attacked", self.attacked, ATTACKED in data.on),
            ("forces_save", self.forced_save, FORCED_SAVE in data.on),
            ("on_hit", self.hit, "damage" in data.on),
            ("options", lambda me: map(str.title, data.or_types), data.or_types),
            ("when_hit", self.hit_on_me, "hits on it" in data.on),
            ("adapt", self.spell_damage, "damage" in data.on and of_spells and data.add),
            ("adapt", self.healing, "healing" in data.on and data.add),
            ("adapt", self.fullest_healing, "maximum" in data.grant and "healing" in data.on),
            ("adapt", self.fullest_damage, "maximum" in data.grant and "damage" in data.on),
            ("adapt", self.half_on_a_success, "half on a success" in data.grant),
            ("before_harm", self.harm, "damage taken" in data.on),
            ("wards_off", self.wards_off, "condition" in data.on),
            ("stops_spell", self.stops_spell, "spell" in data.on),
            ("witness_effect", self.cleanses, "condition" in data.on and data.aura),
            ("forbids", self.forbids, "action" in data.on),
            ("slips_past", self.slips_past, "opportunity attack" in data.on),
            *((hook, self.number, name in data.on) for name, hook in _NUMBERS.items()),
        )
        yield from ((hook, handler) for hook, handler, wanted in table if wanted)

    def _holds(self, now: Occasion) -> bool:
        return (not self._option or is_asked_for(self.feature, now)) and self._allows(now)

    def applies(self, now: Occasion) -> bool:
        """To ask is to use it, if it works once a turn."""
        if not self._holds(now):
            return False
        if self.data.one_roll and now.scene is not None and now.use and now.use.casting:
            return now.scene.first_time(now.me.id, f"{self.feature.name} {now.use.casting}")
        if self.data.once and now.scene is not None:  # W7: once more on a reaction
            reacting = bool(now.use and now.use.reaction)
            return now.scene.first_time(now.me.id, f"{self.feature.name} {reacting}")
        return True

    def _is_about(self, use: Use | None) -> bool:
        """A spell's modifiers of what its caster does are about that spell alone."""
        return self._spell is None or (use is not None and self._spell.is_called(use.action.name))

    def _spend(self, scene: Scene, me: Creature) -> None:
        if self.data.spent and not self._marks:
            use_up(scene, scene[me.id], self.feature.name)

    def number(self, me: Creature) -> Modifier:
        data, now = self.data, Occasion(me)
        if not self.applies(now):
            return _UNCHANGED
        base, add, floor = (now.number(n) if n else 0 for n in (data.base, data.add, data.floor))
        times = 1 if data.times is None else data.times
        return Modifier(base, add, times, floor, now.number(data.cap) if data.cap else None)

    def own_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        parries = test.kind == "attack" and not isinstance(test, Attack)
        if self.rolls.isdisjoint(rolls_in(test)) or (parries and self.data.spent):
            return
        now = of_roll(scene, me, test)
        if self._is_about(now.use) and self.applies(now):
            self._tilt(scene, now, test)

    def in_aura(self, scene: Scene, me: Creature, test: D20Test) -> None:
        ally = scene[test.creature]
        if ally.side != me.side or self.rolls.isdisjoint(rolls_in(test)):
            return
        now = replace(of_roll(scene, ally, test), me=me)
        if self._reaches(scene, now, ally):
            self._tilt(scene, now, test)
            # Two of one aura do not add up.
            if bonuses := [part for part in test.parts if part[1] == self.label]:
                test.parts = [*(part for part in test.parts if part not in bonuses), max(bonuses)]

    def _reaches(self, scene: Scene, now: Occasion, ally: Creature) -> bool:
        me, aura = now.me, self.data.aura
        out_of_it = senses.is_unaware(me) or has(me, "surrendered")
        if ally.side != me.side or out_of_it or (is_hidden(me) and ally.id != me.id):
            return False
        near = aura and geometry.distance(scene, me, ally) <= now.number(aura)
        return bool(near) and self.applies(now)

    def own_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if self._is_about(attack.use) and self._holds(of_roll(scene, me, attack)):
            self._shape(scene, attack)

    def attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if self.applies(now := Occasion(me, scene, scene[attack.creature], attack.use, attack)):
            self._shape(scene, attack)
            self._tilt(scene, now, attack)

    def forced_save(self, scene: Scene, me: Creature, test: D20Test) -> None:
        now = Occasion(me, scene, scene[test.creature], test.against, test)
        if self._is_about(now.use) and self.applies(now):
            if "cover" in self.data.ignores:
                test.parts[:] = [part for part in test.parts if not part[1].endswith("cover")]
            self._tilt(scene, now, test)

    def _shape(self, scene: Scene, attack: Attack) -> None:
        data = self.data
        attack.crit_from = min(attack.crit_from, data.critical_from or attack.crit_from)
        attack.always_crits |= "critical" in data.grant
        attack.never_crits |= "no critical" in data.grant
        attack.doubles_total |= "doubled total" in data.grant
        if "magical" in data.grant:
            attack.tags.add(Tag.MAGICAL)
        if "unseen" in data.grant and not attack.unseen:
            attack.unseen = True
            if attack.melee or not scene.rules.on(Rule.UNSEEN_IN_MELEE_ONLY):
                attack.advantages.append(self.label)
        halved = any(note.startswith("half cover") for note in attack.notes)
        if "cover" in data.ignores or (halved and "half cover" in data.ignores):
            attack.dc = armor_class(scene[attack.target], scene.rules)
            attack.notes[:] = [note for note in attack.notes if "cover" not in note]
        for reasons, reason in (
            (attack.disadvantages, LONG_RANGE),
            (attack.disadvantages, ENEMY_CLOSE),
            (attack.disadvantages, UNSEEN_TARGET),
            (attack.advantages, UNSEEN),
        ):
            if reason in data.ignores and reason in reasons:
                reasons.remove(reason)

    def _tilt(self, scene: Scene, now: Occasion, test: D20Test) -> None:
        grants = self.data.grant
        for edge, reasons in (("advantage", test.advantages), ("disadvantage", test.disadvantages)):
            if edge in grants and self.label not in reasons:
                reasons.append(self.label)
        if "failure" in grants or "success" in grants:
            test.forced = "success" in grants
            test.notes.append(self.label)
        test.no_advantage |= "no advantage" in grants
        test.reliable |= "reliable" in grants
        if "evasion" in grants and _is_for_half(test):
            test.evasive = True
            test.notes += [] if self.label in test.notes else [self.label]
        if self.data.add and not (test.passive and self.data.add.is_rolled):
            dice = amounts.dice(self.data.add, now.basis)
            test.parts.append((rolled(scene, now.me, dice, self.label), self.label))
        self._spend(scene, now.me)
        if self._marks and now.other:
            mine = {(name, now.me.id) for name in self._marks}
            remove_effects(scene, now.other.id, lambda e: (e.name, e.source) in mine, quietly=True)

    def hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        now = of_roll(scene, me, attack)
        # A blow that deals nothing, as a net's, has no type for an untyped bonus to take.
        if (attack.damage or self.data.type) and self._is_about(attack.use) and self.applies(now):
            self._improve_weapon(now, attack)
            if self.data.add:
                attack.damage.append((self._bonus(now), self.label))
            if self.data.times is not None:
                attack.damage_times *= self.data.times
            self._spend(scene, me)

    def _improve_weapon(self, now: Occasion, attack: Attack) -> None:
        for weapon, _ in attack.damage[:1]:
            if "advantage" in self.data.grant:
                twice = replace(weapon, dice=f"({weapon.dice},{weapon.dice})kh1")
                attack.damage[0] = (twice, self.label)
            if "retyped" in self.data.grant and (kind := self._type(now)):
                dice = weapon.dice.replace(f"[{weapon.type}]", f"[{kind}]")
                attack.damage[0] = (Damage(dice, kind), attack.damage[0][1])
            if self.data.critical_dice and (die := _DIE.search(weapon.dice)):
                dice = f"{now.number(self.data.critical_dice)}{die[0]}"
                attack.crit_damage.append((Damage(dice), self.label))

    def hit_on_me(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if self.applies(now := of_roll(scene, me, attack)):
            attack.damage.append((self._bonus(now), self.label))

    def spell_damage(self, scene: Scene, me: Creature, use: Use) -> None:
        """With no attack roll, it joins the first damage that the spell deals."""
        payloads, now = list(use.action.payloads), of_use(scene, me, use)
        first = next((at for at, payload in enumerate(payloads) if payload.damage), None)
        unrolled = use.is_spell and use.action.attack_bonus is None
        if first is not None and unrolled and self._is_about(use) and self.applies(now):
            more = (*payloads[first].damage, self._bonus(now))
            payloads[first] = replace(payloads[first], damage=more)
            use.action = replace(use.action, payloads=tuple(payloads))
            self._spend(scene, me)

    def _bonus(self, now: Occasion) -> Damage:
        assert self.data.add is not None
        return Damage(amounts.dice(self.data.add, now.basis), self._type(now))

    def _type(self, now: Occasion) -> str:
        named = (word for word in (now.use.using if now.use else ()) if word in self.data.or_types)
        return next(named, self.data.type or "")

    def healing(self, scene: Scene, me: Creature, use: Use) -> None:
        payloads, now = use.action.payloads, of_use(scene, me, use)
        if any(p.healing for p in payloads) and self._is_about(use) and self.applies(now):
            more = f"+{self._bonus(now).dice}".replace("+-", "-")
            raised = (replace(p, healing=p.healing + more) if p.healing else p for p in payloads)
            use.action = replace(use.action, payloads=tuple(raised))

    def fullest_healing(self, scene: Scene, me: Creature, use: Use) -> None:
        if self._is_about(use) and self.applies(of_use(scene, me, use)):
            made = (replace(p, healing=maximised(p.healing)) for p in use.action.payloads)
            use.action = replace(use.action, payloads=tuple(made))

    def fullest_damage(self, scene: Scene, me: Creature, use: Use) -> None:
        def fullest(part: Damage) -> Damage:
            meant = not self.data.of or not self._named(me).isdisjoint((part.type, ALL))
            return replace(part, dice=maximised(part.dice)) if meant else part

        if self._is_about(use) and self.applies(of_use(scene, me, use)):
            made = (replace(p, damage=tuple(map(fullest, p.damage))) for p in use.action.payloads)
            use.action = replace(use.action, payloads=tuple(made))

    def half_on_a_success(self, scene: Scene, me: Creature, use: Use) -> None:
        if self._is_about(use) and self.applies(of_use(scene, me, use)):
            made = (
                replace(p, save=replace(p.save, half=True)) if p.save and p.damage else p
                for p in use.action.payloads
            )
            use.action = replace(use.action, payloads=tuple(made))

    def harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        data, now = self.data, of_harm(scene, me, harm)
        named = self._named(me) if data.of and ALL not in data.of else {*harm.amounts}
        if harm.attack and named.issuperset(PHYSICAL_DAMAGE):
            named.add("")  # a weapon of no stated type
        kinds = [kind for kind in harm.amounts if kind in named]
        if not kinds or not self.applies(now):
            return
        for grant, held in (
            ("resistance", harm.resisted),
            ("immunity", harm.ignored),
            ("vulnerability", harm.doubled),
        ):
            held.update(kinds if grant in data.grant else ())
        if "absorption" in data.grant and (taken := sum(harm.amounts[kind] for kind in kinds)):
            harm.amounts |= dict.fromkeys(kinds, 0)
            heal(scene, me.id, taken, self.label)
        if data.add:
            change = rolled(scene, me, amounts.dice(data.add, now.basis), self.label)
            harm.amounts[kinds[0]] = max(0, harm.amounts[kinds[0]] + change)
            harm.notes.append(f"{'−' if change < 0 else '+'} {abs(change)} {self.label}")
        if data.times is not None:
            harm.amounts |= {kind: int(harm.amounts[kind] * data.times) for kind in kinds}
            harm.notes.append(self.label)
        self._spend(scene, me)

    def _named(self, me: Creature) -> set[str]:
        return {*self.data.of, *(details(me, self.feature.name) if CHOSEN in self.data.of else ())}

    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        source = scene.creatures.get(effect.source or 0)
        now = Occasion(me, scene, source, incoming=effect)
        # An aura ends it once it has landed, for its bearer as for the rest.
        named = not self._named(me).isdisjoint((effect.name, ALL))
        return named and not self.data.aura and self.applies(now)

    def cleanses(self, scene: Scene, me: Creature, ally: Creature) -> None:
        held = self._named(me).intersection(effect.name for effect in ally.effects)
        if held and self._reaches(scene, Occasion(me, scene), ally):
            remove_effects(scene, ally.id, lambda effect: effect.name in held)

    def stops_spell(self, scene: Scene, me: Creature, use: Use) -> bool:
        now, cap = Occasion(me, scene, scene[use.actor], use), self.data.cap
        spell = scene.ruleset.find_spell(use.action.name)
        return bool(spell and self.applies(now) and (not cap or spell.lowest <= now.number(cap)))

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        if not self.applies(of_use(scene, me, use)):
            return ""
        return self.data.label or (
            f"it is {self.label}" if self.label.islower() else f"{self.label} prevents it"
        )

    def slips_past(self, scene: Scene, me: Creature, enemy: Creature) -> bool:
        return self.applies(Occasion(me, scene, enemy))


def rolled(scene: Scene, me: Creature, dice: str, what: str) -> int:
    """A penalty is rolled as its dice, as a player with real ones would roll it."""
    if "d" not in dice:
        return int(dice)
    if dice.startswith("-") and "+" not in dice:
        return -rolls.roll(scene, me, dice[1:].replace("-", "+"), what).value
    return rolls.roll(scene, me, dice, what).value


def _is_for_half(test: D20Test) -> bool:
    payloads = test.against.action.payloads if test.against else ()
    return any(payload.save and payload.save.half for payload in payloads)
