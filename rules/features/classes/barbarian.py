"""The barbarian, and the Berserker (S3)."""

from rules.mechanics import rolls
from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import exhaust
from rules.mechanics.effects import add_effect, end_concentration, impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import ATTACKED
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp
from rules.model import (
    ROUNDS_PER_MINUTE,
    Ability,
    Creature,
    Effect,
    Rule,
)
from rules.refusals import Refusal

RAGING, _FRENZIED = "raging", "frenzied"
STOKED = "rage stoked"  # in `Turn.once`
_FRENZY_DC = 15
_STRAIN = "relentless rage strain"


@script("rage")
class Rage(Feature):
    rounds = ROUNDS_PER_MINUTE

    def vet(self, scene: Scene, use: Use) -> None:
        if has(scene[use.actor], RAGING):
            raise Refusal(
                f"{scene[use.actor].name} is already raging, and a Frenzy begins with the rage."
            )

    def perform(self, scene: Scene, use: Use) -> None:
        add_effect(scene, use.actor, Effect(RAGING, use.actor, lasts=self.rounds))
        scene.first_time(use.actor, STOKED)
        end_concentration(scene, use.actor)
        if use.action.name == "Frenzy":
            add_effect(scene, use.actor, Effect(_FRENZIED, use.actor))


@script(RAGING)
class Raging(Feature):
    """It lapses after a round with no blow struck or taken."""

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        scene.first_time(me.id, STOKED)

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        scene.first_time(me.id, STOKED)

    def round_end(self, scene: Scene, me: Creature) -> None:
        if me.turn.once.isdisjoint((STOKED, ATTACKED)) and not has(me, "persistent rage"):
            remove_effects(scene, me.id, RAGING)


@script(_FRENZIED)
class Frenzied(Feature):
    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        save = rolls.save(scene, me, Ability.CON, _FRENZY_DC)
        if not (
            scene.rules.on(Rule.CLASS_CHANGES) and rolls.succeeds(scene, save, "as the Frenzy ends")
        ):
            exhaust(scene, me.id)


@script("relentless rage")
class RelentlessRage(Feature):
    def endures(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        if not has(me, RAGING) or harm.total >= me.hp + max_hp(me):
            return False
        strain = me.effect(_STRAIN)
        dc = 10 + (strain.amount if strain else 0)
        impose(scene, me.id, Effect(_STRAIN, amount=dc - 5))
        return rolls.succeeds(scene, rolls.save(scene, me, Ability.CON, dc), f"for {self.title}")


@script("indomitable might")
class IndomitableMight(Feature):
    kinds: tuple[str, ...] = ("check",)

    def after_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        short = me.sheet.score(Ability.STR) - test.total
        if test.kind in self.kinds and test.ability is Ability.STR and short > 0:
            test.parts.append((short, self.title))
