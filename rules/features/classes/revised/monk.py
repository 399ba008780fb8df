"""The monk."""

from dataclasses import replace

from rules.content import amounts
from rules.mechanics import geometry, payloads
from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import wants
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.stakes import Stakes
from rules.mechanics.states import is_dead
from rules.model import Ability, Action, Creature, Damage, Effect, Payload, Save, Source, Until
from rules.packs import Feat
from rules.primitives.modifiers import is_asked_for
from rules.primitives.occasions import of_roll

_FOCUS = "Ki points"
_DEFLECTED = "deflected whole"
_THROWN_BACK_FEET = 60


@script("winded on a success")
class Winding(Feature):
    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        for name in ("winded", "opened up") if test.success else ():
            add_effect(scene, test.creature, Effect(name, use.actor, Until.YOUR_TURN_STARTS))


@script("spent vibrations")
class SpentVibrations(Feature):
    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        remove_effects(scene, test.creature, "quivering")


@script("deflect back")
class DeflectBack(Feature):
    def goes_with(self, action: Action) -> bool:
        return True

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if harm.attack and not harm.total and any("Deflect" in note for note in harm.notes):
            harm.attack.manners.add(_DEFLECTED)

    def after_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if _DEFLECTED not in attack.manners or not left(scene, me, _FOCUS):
            return
        feet = geometry.ENGAGED if attack.melee else _THROWN_BACK_FEET
        near = geometry.near(scene, me, feet, enemies_only=True)
        seen = [c for c in near if not is_dead(c) and perceives(scene, me, c, Sense.SIGHT)]
        foe = min(seen, key=lambda c: c.id != attack.creature, default=None)
        if foe is None:
            return
        question, price = f"Does {me.name} turn the blow on {foe.name}?", {_FOCUS: 1}
        named = is_asked_for(self, of_roll(scene, me, attack))
        if named or wants(scene, me, self.name, question, Stakes(price=price)):
            spend(scene, me.id, price)
            sheet = me.sheet
            dice = f"2d{_martial_die(me)}{sheet.modifier(Ability.DEX):+}"
            save = Save(Ability.DEX, 8 + sheet.proficiency + sheet.modifier(Ability.WIS))
            force = Payload((Damage(dice, attack.damage[0][0].type),), save=save)
            use = Use(me.id, Action(self.title, Source.FEATURE, payloads=(force,)), (foe.id,))
            payloads.deliver(scene, replace(use, triggered=True))


def _martial_die(me: Creature) -> int:
    entry, basis = me.ruleset.passives["martial arts"], amounts.basis_of(me.sheet)
    skills = (benefit.weapons for benefit in entry.sheet) if isinstance(entry, Feat) else ()
    return max((amounts.number(each.die, basis) for each in skills if each and each.die), default=6)
