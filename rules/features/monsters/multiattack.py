"""Multiattacks that are more than a list: with provisos, with a spell, or a bite for each head."""

from collections.abc import Iterable

from rules.content.prose.attack_lists import MAX_STEPS
from rules.mechanics import geometry, payloads, performing
from rules.mechanics.catalogue import script
from rules.mechanics.dying import kill
from rules.mechanics.effects import impose
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import perceives
from rules.mechanics.states import is_defeated
from rules.mechanics.status import is_able, qualifies
from rules.model import Action, Creature, Effect, HouseRules, Kind, Source, Tag, evolve
from rules.names import bare

_SHRUGGED_OFF = {"blinded", "charmed", "deafened", "frightened", "stunned", "unconscious"}


def _count(scene: Scene, creature_id: int, what: str) -> int:
    """Counts one more in this round, and returns how many that makes."""
    count = 1
    while not scene.first_time(creature_id, f"{what} {count}"):
        count += 1
    return count


def _named(me: Creature, name: str) -> Action:
    return next((action for action in me.sheet.actions if action.name == name), Action(name))


@script("multiattack provisos")
class Provisos(Feature):
    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        return "" if self._spread(scene, me, use) is not None else "that needs another target"

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        use.targets = self._spread(scene, me, use) or use.targets

    def _spread(self, scene: Scene, me: Creature, use: Use) -> tuple[int, ...] | None:
        """Its targets or, if they have had their attack, another enemy within reach."""
        if not use.targets or Tag.SPREAD not in _named(me, use.part_of).tags:
            return use.targets
        near = geometry.near(scene, me, use.action.reach, enemies_only=True)
        others = (c.id for c in near if not is_defeated(c) and perceives(scene, me, c))
        fresh = (key for key in (*use.targets, *others) if f"attacked {key}" not in me.turn.once)
        return next(((key,) for key in fresh), None)

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        whole, key = _named(me, attack.use.part_of), attack.target
        if Tag.SPREAD in whole.tags:
            scene.first_time(me.id, f"attacked {key}")
        combo = whole.combo
        counts = (
            combo
            and attack.success
            and bare(attack.label) in map(bare, combo.attacks or [attack.label])
        )
        if combo and counts and _count(scene, me.id, f"hit {key}") == combo.hits:
            payloads.land(scene, Use(me.id, whole, (key,)), combo.payloads, [key])
            then = Use(me.id, _named(me, combo.then), (key,), nonlethal=attack.use.nonlethal)
            fit = qualifies(scene[key], then.action.only, me.id) and not is_defeated(scene[key])
            if combo.then and fit and is_able(scene[me.id]):
                performing.perform(scene, then)


@script("spell in multiattack")
class SpellInMultiattack(Feature):
    def extra_action(self, me: Creature, action: Action) -> tuple[str, int | None] | None:
        return ("", None) if action.source is Source.SPELL else None


def _heads(me: Creature) -> int:
    counted = me.effect("heads left")
    return counted.amount if counted else me.sheet.heads.count if me.sheet.heads else 1


@script("multiple heads")
class MultipleHeads(Feature):
    """A turn's damage is what one creature deals in a round, and heads grow as the round ends."""

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        for action in me.sheet.actions if me.sheet.heads else ():
            bite = action.routines[0][:1] if action.routines else ()
            if bite and me.sheet.heads and bare(bite[0]) == me.sheet.heads.attack:
                yield evolve(action, routines=(bite * min(_heads(me), MAX_STEPS),))

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if _heads(me) > 1 and _SHRUGGED_OFF.intersection(test.averts):
            test.advantages.append(self.title)

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if (heads := me.sheet.heads) is None:
            return
        if harm.amounts.get(heads.unless):
            scene.first_time(me.id, "seared")
        tally = ("hacked", harm.source)
        before = sum(e.amount for e in me.effects if (e.name, e.source) == tally)
        impose(scene, me.id, Effect(*tally, lasts=1, amount=before + harm.total))
        if before < heads.damage <= before + harm.total:
            self._become(scene, scene[me.id], _heads(me) - 1, "loses a head")

    def round_end(self, scene: Scene, me: Creature) -> None:
        if (heads := me.sheet.heads) and "seared" not in me.turn.once and me.hp > 0:
            lost = sum(e.name == "hacked" and e.amount >= heads.damage for e in me.effects)
            if grown := lost * heads.regrown:
                self._become(scene, me, _heads(me) + grown, f"grows {grown} heads")
                heal(scene, me.id, grown * heads.healing, "new heads")

    def _become(self, scene: Scene, me: Creature, heads: int, how: str) -> None:
        scene.tell(Kind.CONDITION, f"{me.name} {how}, and has {heads}.", me.id)
        impose(scene, me.id, Effect("heads left", amount=heads))
        if not heads:
            kill(scene, me.id)


@script("reactive heads")
class ReactiveHeads(Feature):
    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.opportunity and _count(scene, me.id, "snapped") < _heads(me):
            scene.change_turn(me.id, reaction=False)
