"""A spell that is cast as a blow lands, and adds to it."""

from collections.abc import Iterable
from dataclasses import replace

from rules.content.activities import NARRATE
from rules.mechanics import payloads, performing, repertoire
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import wants
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import qualifies
from rules.model import Action, Creature, Kind, Payload, Source
from rules.packs.triggers import Cause, Trigger
from rules.primitives.modifiers import Hooks, is_asked_for
from rules.primitives.occasions import allowing, of_roll, of_use
from rules.primitives.prices import has_bonus_action, is_named
from rules.refusals import Refusal

ON_A_CRIT = " on a crit"  # after its title, in `using`: it waits for a critical hit


def is_a_smite(trigger: Trigger) -> bool:
    return trigger.casts and trigger.on is Cause.HITS and trigger.cost == "bonus action"


class Smiting:
    """An order names it in `using`. It goes with the first hit, at the order's `level`."""

    def __init__(self, feature: Feature, trigger: Trigger) -> None:
        self.feature = feature
        self._allows = allowing(feature.name, trigger)

    def hooks(self) -> Hooks:
        yield "options", lambda me: (self.feature.title,)
        yield "goes_with", self.goes_with
        yield "forbids", self.forbids
        yield "inflicts", self.inflicts
        yield "on_hit", self.on_hit
        yield "after_attack", self.after_attack

    def goes_with(self, action: Action) -> bool:
        return action.source is Source.WEAPON or bool(action.routines or action.script)

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        """Only as it is declared: once the round is under way, the blow goes on without it."""
        if not me.turn.declared and use.is_weapon and self.feature.title.lower() in use.using:
            repertoire.spell(me, self.feature.spell_name, use.level, scene.rules)
        return ""

    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        if not (use.is_weapon and is_asked_for(self.feature, of_use(scene, me, use))):
            return ()
        return [given.id for outcome in self.feature.spell.outcomes for given in outcome.effects]

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        now, title, target = of_roll(scene, me, attack), self.feature.title, scene[attack.target]
        if attack.use.reaction or not self._allows(now):  # a bonus action needs a turn
            return
        awaited = attack.crit and f"{title.lower()}{ON_A_CRIT}" in attack.use.using
        named = is_named(scene, self.feature, now) or (awaited and not me.turn.bonus)
        try:
            cast, stakes = self._readied(scene, me, attack)
        except Refusal as reason:
            if named:
                why = str(reason) if me.player is not None else f"{me.name} cannot cast {title}."
                scene.tell(Kind.NOTE, why, me.id)
            return
        question = f"{me.name} hits {target.name}. Cast {title} at level {cast.action.level}?"
        if not (named or wants(scene, me, self.feature.name, question, stakes)):
            return
        scene.change_turn(me.id, bonus=True)
        if performing.is_paid_spell(scene, me, cast.action):
            scene.first_time(me.id, performing.PAID_SPELL)
        if performing.perform(scene, cast):
            for payload in cast.action.payloads:
                if _joins_the_blow(payload) and qualifies(target, payload.only, me.id):
                    attack.damage += [(damage, title) for damage in payload.damage]
            attack.riders.append(((self, cast), None))

    def _readied(self, scene: Scene, me: Creature, attack: Attack) -> tuple[Use, Stakes]:
        if not has_bonus_action(me):
            raise Refusal(f"{me.name} has no bonus action left for {self.feature.title}.")
        name, level = self.feature.spell_name, attack.use.level
        action, _, price = repertoire.spell(me, name, level, scene.rules)
        # Nothing lands as it is cast, because the blow comes first.
        cast = Use(me.id, replace(action, script=NARRATE), (attack.target,), triggered=True)
        performing.vet(scene, cast)
        if performing.PAID_SPELL in me.turn.once and performing.is_paid_spell(scene, me, action):
            raise Refusal(f"{me.name} has paid for a spell in this round, and cannot add {name}.")
        facts = ("It is a critical hit, which doubles the dice.",) * attack.crit
        return cast, Stakes(price=price, takes="the bonus action", facts=facts, rank=attack.crit)

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        riding = (rider for rider, _ in attack.riders if isinstance(rider, tuple))
        for cast in (cast for smite, cast in riding if smite is self):
            rest = (
                replace(each, damage=()) if _joins_the_blow(each) else each
                for each in cast.action.payloads
            )
            landing = [each for each in rest if each != Payload(only=each.only)]
            cast.attack = attack
            payloads.land(scene, cast, landing, cast.targets)
            if casting := scene.castings.get(cast.casting or 0):
                scene.put_casting(replace(casting, kept=False))


def _joins_the_blow(payload: Payload) -> bool:
    return not (payload.save or payload.on_user)
