"""A trigger, with its cost or prompt and then its outcome, as the hooks that play it."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace

from rules.content import amounts
from rules.content.activities import payload_of, save_dc
from rules.dice import bounds
from rules.mechanics import geometry, opportunity, payloads, repertoire, rolls
from rules.mechanics.castings import release, saves_again, use_of, use_up
from rules.mechanics.catalogue import has, hooked
from rules.mechanics.effects import is_due, is_immune
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import cast_in_reaction, lose_turn
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.stakes import NO_STAKES, Stakes
from rules.mechanics.states import is_dead, is_defeated
from rules.mechanics.status import armor_class, charmers, is_able
from rules.model import Action, Aim, Creature, Effect, Kind, Payload, Source, evolve
from rules.packs import Entry, Item
from rules.packs.triggers import LANDINGS_EACH, MAX_DEPTH, MAX_LANDINGS, Cause, Trigger
from rules.packs.values import ABILITIES, MAX_NUMBER
from rules.primitives.modifiers import Hooks, rolled
from rules.primitives.occasions import Occasion, allowing, fitting, of_harm, of_roll, of_use
from rules.primitives.prices import Price

#: For each cause, its hook and the method that takes it.
_HOOKS = {
    Cause.WOULD_ATTACK: ("before_attack", "would_roll"),
    Cause.HITS: ("on_hit", "hits"),
    Cause.MISSES: ("after_attack", "attacks"),
    Cause.ATTACKS: ("after_attack", "attacks"),
    Cause.FELLS: ("on_felling", "meets"),
    Cause.ACTS: ("after_use", "acts"),
    Cause.MOVES: ("witness_move", "changes"),
    Cause.WOULD_BE_HIT: ("when_hit", "would_be_hit"),
    Cause.IS_HIT: ("after_attacked", "attacks"),
    Cause.IS_MISSED: ("after_attacked", "attacks"),
    Cause.WOULD_TAKE_DAMAGE: ("before_harm", "would_take_damage"),
    Cause.TAKES_DAMAGE: ("after_harm", "takes_damage"),
    Cause.WOULD_DROP: ("endures", "would_drop"),
    Cause.DIES: ("on_death", "meets"),
    Cause.CHANGES: ("witness_effect", "changes"),
    Cause.ROLLS: ("after_roll", "rolls"),
    Cause.FAILS: ("after_roll", "rolls"),
    Cause.ANOTHER_SUCCEEDS: ("witness_result", "rolls"),
    Cause.ANOTHER_FAILS: ("witness_result", "rolls"),
    Cause.FORCES_SAVE: ("forces_save", "would_roll"),
    Cause.ANOTHER_WOULD_ATTACK: ("witness_roll", "another_would_attack"),
    Cause.ANOTHER_ATTACKS: ("witness_attack", "another_attacks"),
    Cause.TURN_STARTS: ("round_start", "meets"),
    Cause.TURN_ENDS: ("turn_end", "with_effect"),
    Cause.ENDS: ("on_end", "with_effect"),
    Cause.JOINS: ("joins_fight", "meets"),
    Cause.RESTS: ("on_rest", "rests"),
    Cause.LONG_RESTS: ("on_rest", "rests"),
}
#: What these give is timed as from another's turn.
_OUT_OF_TURN = {
    Cause.WOULD_BE_HIT,
    Cause.IS_HIT,
    Cause.IS_MISSED,
    Cause.WOULD_TAKE_DAMAGE,
    Cause.TAKES_DAMAGE,
}
_REROLLS: dict[object, int] = {"one die": 0, "advantage": 1}
_HIT_OR_MISS = {Cause.MISSES: False, Cause.IS_MISSED: False, Cause.IS_HIT: True}


class Triggered:
    def __init__(self, feature: Feature, entry: Entry, data: Trigger) -> None:
        self.feature, self.entry, self.data = feature, entry, data
        self.label = data.label or feature.title
        self.price = Price(feature, entry, data)
        self._allows = allowing(feature.name, data)
        self._among = fitting(data.among) if data.among else None

    def hooks(self) -> Hooks:
        hook, method = _HOOKS[self.data.on]
        if self.data.on is Cause.TURN_ENDS and self.entry.kind != "condition":
            hook, method = "round_end", "meets"
        yield hook, getattr(self, method)
        if self.data.on is Cause.HITS:
            yield "after_attack", self.after_hitting
            outcomes, spreads = (self.data, *self.data.also), self.data.within is not None
            if spreads or any(each.effects or each.push or each.ruling for each in outcomes):
                yield "inflicts", self.inflicts

    # The hooks. Each finds the occasion, and words it for a question.

    def meets(self, scene: Scene, me: Creature, other: Creature | None = None) -> None:
        self._go_off(scene, Occasion(me, scene, other))

    def changes(self, scene: Scene, me: Creature, changed: Creature) -> None:
        if changed.id == me.id:
            self._go_off(scene, Occasion(me, scene))

    def with_effect(self, scene: Scene, me: Creature, effect: Effect) -> None:
        source = scene.creatures.get(effect.source or 0)
        self._go_off(scene, Occasion(me, scene, source, effect=effect), at_me=True)

    def rests(self, scene: Scene, me: Creature, long: bool) -> None:
        if long or self.data.on is Cause.RESTS:
            self._go_off(scene, Occasion(me, scene))

    def acts(self, scene: Scene, me: Creature, use: Use) -> None:
        own = me.effect(self.feature.name)
        if own is None or own.casting is None or own.casting != use.casting:
            self._go_off(scene, of_use(scene, me, use), f"{me.name} uses {use.title}")

    def attacks(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if _HIT_OR_MISS.get(self.data.on, attack.success) == attack.success:
            now = of_roll(scene, me, attack)
            self._go_off(scene, now, _told(scene, attack), Stakes(attack))

    def another_attacks(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if me.id not in (attack.creature, attack.target):
            self._go_off(scene, of_roll(scene, me, attack), _told(scene, attack))

    def another_would_attack(self, scene: Scene, me: Creature, test: D20Test) -> None:
        worth_it = self.price.is_free or not _reasons(test, self.data.edge)  # edges do not add up
        if isinstance(test, Attack) and test.creature != me.id and worth_it:
            self.would_roll(scene, me, test)

    def would_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        now, roller = of_roll(scene, me, test), scene[test.creature]
        blow = test if isinstance(test, Attack) else None
        deed = f"attacks {scene[blow.target].name}" if blow else f"is to make a {test.label}"
        stakes = Stakes(blow if roller.id != me.id else None)
        if self._go_off(scene, now, f"{roller.name} {deed}", stakes):
            _reasons(test, self.data.edge).append(self.label)
            if blow and self._joins_the_blow:
                blow.damage += [
                    (d, self.label) for d in amounts.damage(self.data.damage, now.basis)
                ]

    def hits(self, scene: Scene, me: Creature, attack: Attack) -> None:
        """Damage that allows no save joins the blow's, and the rest lands after it."""
        if self._waits:
            return
        now, facts = of_roll(scene, me, attack), ("It is a critical hit.",) * attack.crit
        with self._allowed(scene, now) as allowed:
            stakes = Stakes(facts=facts, rank=attack.crit)
            paid = allowed and self._paid(scene, now, _told(scene, attack), stakes)
            if paid and self.data.damage and self._joins_the_blow and not self.data.strikes:
                parts = amounts.damage(self.data.damage, now.basis)
                attack.damage += [(part, self.label) for part in parts]
            elif paid and self.price.option:
                attack.notes.append(self.label)

    def after_hitting(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if self._waits:
            if attack.success and not self._is_wasted_on(scene, scene[attack.target]):
                self._go_off(scene, of_roll(scene, me, attack), _told(scene, attack))
            return
        for effect in (effect for rider, effect in attack.riders if rider is self):
            with self._in_chain(scene, me):
                self._carry_out(scene, replace(of_roll(scene, me, attack), effect=effect))

    @property
    def _waits(self) -> bool:
        """What has a price and only gives conditions is paid for once the blow's work is seen."""
        data = self.data
        if isinstance(self.entry, Item) and self.entry.consumed and not self._joins_the_blow:
            return True  # once it is paid for, it is gone
        rest = data.damage or data.also or data.within or data.to == "self" or data.group
        return bool(data.effects and not rest and not self.price.is_free)

    def _is_wasted_on(self, scene: Scene, target: Creature) -> bool:
        # Last round's is about to end, so a new one is worth its price.
        rest = evolve(target, effects=tuple(e for e in target.effects if not is_due(scene, e)))
        held = [has(rest, given.id) for given in self.data.effects]
        return is_dead(target) or (bool(held) and all(held) and not self.data.damage)

    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        now = of_use(scene, me, use)
        if now.other and geometry.distance(scene, me, now.other) > use.action.reach > 0:
            now.me = evolve(me, turn=evolve(me.turn, travelled=MAX_NUMBER))  # it may yet charge
        if use.action.attack_bonus is None or self.data.to == "self" or not self._allows(now):
            return ()
        outcomes = (self.data, *self.data.also)
        names = [given.id for each in outcomes for given in each.effects] or [self.feature.name]
        return names if self.price.could_be_paid(scene, now) else ()

    def would_be_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        """What raises AC is offered only where it would turn the hit."""
        now = Occasion(me, scene, scene[attack.creature], attack.use, attack)
        facts: tuple[str, ...] = ()
        with self._allowed(scene, now) as allowed:
            if not allowed or attack.dc is None:
                return
            gain = now.number(self.data.ac) if self.data.ac else self._warding(scene, me)
            if gain is not None:
                sure = attack.forced or attack.natural >= attack.crit_from
                if sure or attack.total >= attack.dc + gain:
                    return
                raised = f"makes AC {attack.dc} into {attack.dc + gain}, so it would miss"
                facts = (f"{self.label} {raised}.",)
            occasion = f"An attack roll of {attack.total} would hit {me.name}"
            if self._paid(scene, now, occasion, Stakes(attack, facts=facts)):
                before = armor_class(scene[me.id], scene.rules)
                self._carry_out(scene, now)
                if not self.data.ac:  # the spell may have been countered
                    gain = armor_class(scene[me.id], scene.rules) - before
                if gain:
                    attack.dc += gain
                    attack.notes.append(f"{self.label} {gain:+} AC")

    def would_take_damage(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        now = of_harm(scene, me, harm)
        blow = f"{now.other.name} hits {me.name} for" if now.other and harm.attack else ""
        occasion = f"{blow or f'{me.name} would take'} {harm.total}"
        earlier = hooked(me, "before_harm")
        if not harm.total or not self._go_off(scene, now, occasion, Stakes(harm)):
            return
        if self.data.halve:
            harm.halve(self.label)
        if self.data.reduce:
            dice = amounts.dice(self.data.reduce, now.basis)
            less = rolls.roll_openly(scene, me, dice, self.label) if "d" in dice else int(dice)
            harm.reduce(max(0, less), self.label)
        for gained in hooked(scene[me.id], "before_harm"):  # it is in time for this damage too
            if gained.name not in (feature.name for feature in earlier):
                gained.before_harm(scene, scene[me.id], harm)

    def takes_damage(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        now = of_harm(scene, me, harm)
        occasion = f"{now.other.name} has hurt {me.name}" if now.other else f"{me.name} is hurt"
        self._go_off(scene, now, occasion, Stakes(harm))

    def would_drop(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        data, now = self.data, of_harm(scene, me, harm)
        with self._allowed(scene, now) as allowed:
            if not allowed or not self._paid(scene, now, f"{me.name} would drop", Stakes(harm)):
                return False
            if data.endures and data.save:
                dc = save_dc(data, now.basis) + harm.total * data.plus_damage
                save = rolls.save(scene, me, ABILITIES[data.save], dc)
                if not rolls.succeeds(scene, save, f"for {self.label}"):
                    return False
            elif data.endures and not data.tell:
                scene.tell(Kind.NOTE, f"{self.label} keeps {me.name} at 1 HP.", me.id)
            self._carry_out(scene, now)
            return data.endures

    def rolls(self, scene: Scene, me: Creature, test: D20Test) -> None:
        """On a failure or a success, it is offered only where it could change that."""
        data, now = self.data, of_roll(scene, me, test)
        anothers = data.on in (Cause.ANOTHER_SUCCEEDS, Cause.ANOTHER_FAILS)
        if (test.creature == me.id) == anothers or not test.natural:
            return
        if data.on is not Cause.ROLLS:
            wanted = data.on is Cause.ANOTHER_SUCCEEDS
            if test.dc is None or test.forced is not None or test.success != wanted:
                return
            if wanted and test.creature in charmers(me):
                return
        with self._allowed(scene, now) as allowed:
            dice = amounts.dice(data.add, now.basis) if data.add and allowed else ""
            decides = dice and data.on is not Cause.ROLLS and not data.reroll
            if not allowed or (decides and not _could_turn(test, dice)):
                return
            if data.becomes and not replace(test, die=data.becomes, natural=data.becomes).success:
                return
            if data.succeeds and test.kind == "check" and not rolls.could_turn(test, 20 - test.die):
                return
            occasion = f"{scene[test.creature].name} rolls {test.total} for {test.label}"
            blow = test if isinstance(test, Attack) and test.creature != me.id else None
            facts = tuple(_changes(test, dice, bool(data.reroll)))
            if not self._paid(scene, now, occasion, Stakes(blow, facts=facts, rank=test.dc or 0)):
                return
            if self._carry_out(scene, now):
                self._change_roll(scene, me, test, dice)
            if data.refunded and not test.success:
                self.price.refund(scene, now)

    def _change_roll(self, scene: Scene, me: Creature, test: D20Test, dice: str) -> None:
        if self.data.reroll:
            first = test.die, test.natural, test.faces
            test.notes.append(f"{self.label}, first roll {test.die}")
            rolls.throw_d20(scene, test, _REROLLS.get(self.data.reroll))
            if self.data.on is Cause.ANOTHER_SUCCEEDS and first[0] < test.die:
                test.die, test.natural, test.faces = first  # it is never helped
        if self.data.becomes:
            test.notes.append(f"{self.label}, first roll {test.die}")
            test.die = test.natural = self.data.becomes
        if self.data.succeeds and test.kind == "check":
            test.parts.append((20 - test.die, self.label))
        elif self.data.succeeds:
            test.forced = True
            test.notes.append(self.label)
        if dice:
            test.parts.append((rolled(scene, me, dice, self.label), self.label))

    # What they share.

    def _go_off(
        self,
        scene: Scene,
        now: Occasion,
        occasion: str = "",
        stakes: Stakes = NO_STAKES,
        at_me: bool = False,
    ) -> bool:
        with self._allowed(scene, now) as allowed:
            if at_me:  # a condition's own time has no target but its bearer
                now.other = None
            if not allowed or not self._paid(scene, now, occasion, stakes):
                return False
            return self._carry_out(scene, now)

    def _allowed(self, scene: Scene, now: Occasion) -> AbstractContextManager[bool]:
        """Whatever one cause sets off, it sets off each creature's trigger once."""
        chain, most = scene.chain, MAX_LANDINGS + LANDINGS_EACH * len(scene.creatures)
        if (now.me.id, id(self)) in chain.fired or not self._allows(now):
            return nullcontext(False)
        if chain.depth >= MAX_DEPTH or chain.landed[scene.fight.round] >= most:
            if scene.first_time(now.me.id, f"cut {self.feature.name}"):
                text = f"{now.me.name}'s {self.label} is not played: too much has set it off."
                scene.whisper(Kind.NOTE, text)
            return nullcontext(False)
        return self._in_chain(scene, now.me)

    @contextmanager
    def _in_chain(self, scene: Scene, me: Creature) -> Iterator[bool]:
        chain = scene.chain
        chain.fired.add((me.id, id(self)))
        chain.depth += 1
        try:
            yield True
        finally:
            chain.depth -= 1
            if not chain.depth:
                chain.fired.clear()

    def _paid(self, scene: Scene, now: Occasion, occasion: str, stakes: Stakes) -> bool:
        if self.data.strikes and self._weapon(scene, now) is None:
            return False
        if self.data.within and self.price.reaction and not self._targets(scene, now):
            return False
        if self.data.repeats and _next_victim(scene, now) is None:
            return False
        own = now.attack if now.attack and now.attack.creature == now.me.id else None
        riding = {r.data.group for r, _ in (own.riders if own else ()) if isinstance(r, Triggered)}
        if self.data.group and self.data.group in riding:
            return False
        occasion = occasion or f"{now.me.name}: {self.data.on}"
        paid = self.price.paid(scene, now, occasion, stakes, self._aim(scene, now).id)
        if paid and own:
            own.riders.append((self, now.effect))
        return paid

    def _aim(self, scene: Scene, now: Occasion) -> Creature:
        inward = self.data.to == "self" or (
            self.data.casts and self._spell(now.me).aim is not Aim.ENEMY
        )
        return now.me if inward or now.other is None else now.other

    def _spell(self, me: Creature) -> Action:
        return repertoire.usual_spell(me, self.feature.spell_name)

    def _warding(self, scene: Scene, me: Creature) -> int | None:
        """What its conditions would add to its bearer's AC: less than all, under Barkskin."""
        given = [given.id for given in self.data.effects if self.data.to == "self"]
        if self.data.casts:
            given += [effect.name for p in self._spell(me).payloads for effect in p.effects]
        if not any(hooked(evolve(me, effects=(Effect(n),)), "armor_class") for n in given):
            return None
        warded = evolve(me, effects=(*me.effects, *map(Effect, given)))
        return armor_class(warded, scene.rules) - armor_class(me, scene.rules)

    def _weapon(self, scene: Scene, now: Occasion) -> Action | None:
        foe = now.other and scene.creatures.get(now.other.id)
        if foe is None or is_dead(foe) or foe.id == now.me.id:
            return None
        me = scene[now.me.id]
        if self.data.strikes is True:
            return opportunity.weapon_against(scene, me, foe)
        weapons = repertoire.melee_weapons(me, scene.rules)
        named = (each for each in weapons if each.name.lower() == self.data.strikes)
        return next((each for each in named if geometry.in_melee_reach(scene, me, each, foe)), None)

    @property
    def _joins_the_blow(self) -> bool:
        data = self.data
        at_target = data.to == "target" and data.within is None and data.only is None
        own_blow = data.on in (Cause.HITS, Cause.WOULD_ATTACK)
        return bool(data.strikes or data.repeats) or (own_blow and at_target and not data.save)

    def _carry_out(self, scene: Scene, now: Occasion) -> bool:
        """False if nothing came of it: a spell was stopped, or a save ended its condition."""
        data, me, name = self.data, now.me, self.feature.name
        scene.chain.landed[scene.fight.round] += 1
        if data.d20 and rolls.roll_openly(scene, me, "1d20", self.label) < data.d20:
            return False
        if data.tell:
            scene.tell(Kind.NOTE, f"{me.name} {data.tell.rstrip('.')}.", me.id)
        if data.save_ends:
            dc = save_dc(data, now.basis) if data.dc or now.casting is None else None
            edge = (data.label or self.feature.label) * data.advantage
            if saves_again(scene, scene[me.id], name, ABILITIES[data.save_ends], edge, dc):
                release(scene, scene[me.id], name)
                return False
        if data.casts:
            target = self._aim(scene, now).id
            met = tuple(kind for kind, n in now.harm.amounts.items() if n) if now.harm else ()
            choice = tuple(kind for kind in met if kind in self._spell(me).choices)
            if not cast_in_reaction(scene, me.id, self.feature.spell_name, target, using=choice):
                return False
        with scene.reacting(me.id) if data.on in _OUT_OF_TURN else nullcontext():
            self._land(scene, now)
        self._follow_up(scene, now)
        if data.ends and me.id in scene.creatures:
            (use_up if self.feature.fades else release)(scene, scene[me.id], name)
        return True

    def _follow_up(self, scene: Scene, now: Occasion) -> None:
        data, me = self.data, now.me
        if data.strikes and now.other and (weapon := self._weapon(scene, now)):
            self._attack(scene, now, Use(me.id, weapon, reaction=self.price.reaction), now.other)
        if data.repeats and now.use and (foe := _next_victim(scene, now)):
            self._attack(scene, now, now.use, foe)
        if data.loses and not is_dead(scene[me.id]):
            lose_turn(scene, me.id, data.label or f"has {self.label}", data.loses == "action")
        pool = data.pool or self.entry.own_pool
        if data.regains and (back := min(now.number(data.regains), me.spent.get(pool, 0))) > 0:
            repertoire.spend(scene, me.id, {pool: -back})
            called = scene.rules.policies.counter_title(pool)
            scene.tell(Kind.NOTE, f"{me.name} regains {called}: {back} ({self.label}).", me.id)

    def _attack(self, scene: Scene, now: Occasion, use: Use, foe: Creature) -> None:
        weapon = use.action
        if self.data.damage:
            more = Payload(damage=amounts.damage(self.data.damage, now.basis))
            weapon = evolve(weapon, payloads=(*weapon.payloads, more))
        blow = replace(use, action=weapon, targets=(foe.id,), cause=self.label)
        payloads.attack(scene, blow, foe.id)

    def _land(self, scene: Scene, now: Occasion) -> None:
        me, casting = now.me, now.casting
        first = evolve(payload_of(self.data, now.basis), on_user=False)
        if self._joins_the_blow:
            first = evolve(first, damage=())
        if self.data.endures:
            first = evolve(first, save=None)
        made = (first, *(payload_of(outcome, now.basis) for outcome in self.data.also))
        landing = tuple(each for each in made if each != Payload(only=each.only))
        targets = self._targets(scene, now) if landing else ()
        if self.data.within and self.data.on is Cause.TURN_STARTS:
            # Or ghasts would save against each other's stench in every round.
            targets = tuple(key for key in targets if not _is_proof(scene, scene[key], landing))
        if not targets:
            return
        if casting is not None and targets == (me.id,):  # it is the spell that does it
            use = use_of(scene, casting, me.id)
            use.action = evolve(use.action, payloads=landing, attack_bonus=None, area=None)
        else:
            source = now.source if now.source and targets == (me.id,) else me
            action = Action(self.label, Source.FEATURE, payloads=landing)
            use = Use(source.id, action, targets, casting=casting.id if casting else None)
        use.triggered = True
        scene.chain.landed[scene.fight.round] += len(targets) - 1
        payloads.land(scene, use, landing, targets)

    def _targets(self, scene: Scene, now: Occasion) -> tuple[int, ...]:
        if self.data.within is None:
            return (self._aim(scene, now).id,)
        me, among = scene[now.me.id], self._among
        centre = scene[now.other.id] if now.other and self.data.around != "self" else me
        leaps = self.data.around == "leaps"
        # Without a map, those who are in one melee with its bearer stand together.
        hub = me if leaps and me.space is None else centre
        near = geometry.near(scene, hub, self.data.within)
        others = [other for other in near if geometry.has_line(scene, hub, other)]
        if leaps:
            others = [c for c in others if c.id != centre.id and not is_defeated(c)]
        elif centre is not me:
            others.insert(0, centre)
        found = tuple(other.id for other in others if among is None or among(now, other))
        return found[:1] if leaps else found


def _is_proof(scene: Scene, target: Creature, landing: Iterable[Payload]) -> bool:
    """All that would land is conditions, and it is immune to them."""
    return all(
        each.effects
        and not (each.damage or each.push or each.severe or each.ruling)
        and all(is_immune(scene, target, effect) for effect in each.effects)
        for each in landing
    )


def _next_victim(scene: Scene, now: Occasion) -> Creature | None:
    if now.use is None or now.other is None:
        return None
    return next_victim(scene, scene[now.me.id], now.use.action, scene[now.other.id])


def next_victim(scene: Scene, me: Creature, action: Action, first: Creature) -> Creature | None:
    """The same, or else the nearest enemy that the attack can reach."""
    if not is_able(me):
        return None
    near = geometry.near(scene, me, geometry.farthest(action), enemies_only=True)
    seen = [c for c in near if perceives(scene, me, c, Sense.SIGHT)]
    seen.sort(key=lambda c: geometry.distance(scene, me, c))
    standing = (c for c in (first, *seen) if not is_defeated(c))
    reached = (c for c in standing if geometry.can_reach(scene, me, action, c))
    return next((c for c in reached if opportunity.is_free_to_strike(scene, me, action, c)), None)


def _reasons(test: D20Test, edge: str | None) -> list[str]:
    return {"advantage": test.advantages, "disadvantage": test.disadvantages}.get(edge or "", [])


def _told(scene: Scene, attack: Attack) -> str:
    verb = "hits" if attack.success else "misses"
    return f"{scene[attack.creature].name} {verb} {scene[attack.target].name}"


def _changes(test: D20Test, dice: str, again: bool) -> Iterator[str]:
    if again:  # a monster's AC is not told
        against = f", against DC {test.dc}" if test.kind == "save" and test.dc else ""
        yield f"It came to {test.total}{against}, and is rolled again."
    if dice.startswith("-") and dice.count("-") + dice.count("+") == 1:
        yield f"It takes {dice[1:]} off the roll."
    elif dice:
        yield f"It adds {dice} to the roll."


def _could_turn(test: D20Test, dice: str) -> bool:
    return any(rolls.could_turn(test, by) for by in bounds(dice))
