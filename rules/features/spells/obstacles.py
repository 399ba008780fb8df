"""Lasting areas that hold, trip, blind or silence."""

from rules.content.spells import spell_record
from rules.features.spells._casting import casting_behind, sees_truly
from rules.features.spells._zones import Zone
from rules.features.spells.compulsions import lose_turn
from rules.mechanics import rolls
from rules.mechanics.areas import is_in_area
from rules.mechanics.catalogue import entry
from rules.mechanics.effects import concentration, end_casting, remove_effects
from rules.mechanics.health import shrugs_off
from rules.mechanics.hooks import Feature
from rules.mechanics.records import D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Creature

_PIERCES_DARKNESS = 120  # feet


@entry("entangle")
class Entangle(Zone):
    difficult, lingers = True, False


@entry("web")
class Web(Zone):
    difficult = True

    def strike_again(self, scene: Scene, use: Use, creature: Creature) -> None:
        if not any((e.name, e.casting) == ("restrained", use.casting) for e in creature.effects):
            super().strike_again(scene, use, creature)

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        super().witness_move(scene, me, mover)
        casting = casting_behind(scene, me, self.name)
        if casting and not is_in_area(casting, mover):
            held = ("restrained", casting.id)
            remove_effects(scene, mover.id, lambda e: (e.name, e.casting) == held)


@entry("grease")
class Grease(Zone):
    difficult = True

    def strike_again(self, scene: Scene, use: Use, creature: Creature) -> None:
        if creature.effect("prone") is None:
            super().strike_again(scene, use, creature)


@entry("earthquake")
class Earthquake(Grease): ...


@entry("sleet storm")
class SleetStorm(Zone):
    difficult, obscures = True, True

    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        casting = concentration(scene, test.creature)
        if casting is not None:
            hold = rolls.save(scene, scene[test.creature], Ability.CON, test.dc, use)
            if not rolls.succeeds(scene, hold, f"to keep up {casting.spell}"):
                end_casting(scene, casting.id)


@entry("gust of wind")
class GustOfWind(Zone): ...


@entry("fog cloud")
class FogCloud(Zone):
    obscures, lingers = True, False


@entry("darkness")
class Darkness(FogCloud):
    def sight(self, creature: Creature) -> int:
        held = (*creature.sheet.features, *(trait.name.lower() for trait in creature.sheet.traits))
        pierces = "devil's sight" in held or sees_truly(creature)
        return max(_PIERCES_DARKNESS * pierces, super().sight(creature))


@entry("stinking cloud")
class StinkingCloud(Zone):
    """It takes the action of each turn that is begun in it. Walking through costs nothing."""

    obscures = True

    def strikes_early(self, creature: Creature) -> bool:
        return creature.turn.action

    def strike_again(self, scene: Scene, use: Use, creature: Creature) -> None:
        if not creature.turn.travelled:
            super().strike_again(scene, use, creature)


@entry("retching")
class Retching(Feature):
    def passes_over(self, use: Use, target: Creature) -> bool:
        return shrugs_off(target, "poison", None)

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        lose_turn(scene, target.id, "retches", moves=True)


@entry("silence")
class Silence(Zone):
    lingers, inside = False, "silenced"


@entry("silenced")
class Silenced(Feature):
    implies = ("deafened",)

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        spoken = use.is_spell and spell_record(use.action.name).verbal
        subtle = any(word.startswith("subtle") for word in use.using)
        return "it is silenced" if spoken and not subtle else ""

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if "thunder" in harm.amounts:
            harm.amounts["thunder"] = 0
            harm.notes.append("silenced")
