"""Lasting areas that do harm."""

from collections.abc import Sequence
from dataclasses import replace

from rules.content.spell_actions import spell_damage
from rules.features.spells._casting import casting_behind, hindrance, use_of
from rules.features.spells._zones import STRUCK, Zone, middle, shifted
from rules.grid import Shape
from rules.mechanics import areas, payloads
from rules.mechanics.areas import feel_areas, is_in_area
from rules.mechanics.catalogue import entry, has
from rules.mechanics.effects import end_casting, impose
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.performing import take_effect
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Area, Casting, Cost, Creature, Damage, Effect, Payload, Save

_GUARDIAN_LIMIT = 60
_STEPS_OUT = 4  # through spikes, without a map
_BOLTS = 6


@entry(STRUCK)
class Struck(Feature):
    shown = False


@entry("moonbeam")
class Moonbeam(Zone):
    again, travels = Cost.ACTION, 60


@entry("flaming sphere")
class FlamingSphere(Zone):
    again, travels = Cost.BONUS, 30


@entry("insect plague")
class InsectPlague(Zone):
    difficult = True


@entry("forbiddance")
class Forbiddance(Zone): ...


@entry("cloudkill")
class Cloudkill(Zone):
    obscures = True

    def round_end(self, scene: Scene, me: Creature) -> None:
        """It drifts 10 feet away from its caster."""
        casting = casting_behind(scene, me, self.name)
        if casting and casting.squares and me.space:
            x, y = middle(casting.squares)
            dx, dy = (x > me.space.x) - (x < me.space.x), (y > me.space.y) - (y < me.space.y)
            self.lay(scene, casting, shifted(scene, casting.squares, 2 * dx, 2 * dy))


@entry("incendiary cloud")
class IncendiaryCloud(Cloudkill): ...


@entry("black tentacles")
class BlackTentacles(Zone):
    difficult = True

    def strike_again(self, scene: Scene, use: Use, creature: Creature) -> None:
        if any((e.name, e.casting) == ("restrained", use.casting) for e in creature.effects):
            crush = Payload(damage=spell_damage(self.spell, use.action.level))
            payloads.land(scene, use, [crush], [creature.id])
        else:
            super().strike_again(scene, use, creature)


@entry("spirit guardians")
class SpiritGuardians(Zone):
    inside = "harried"

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        casting = casting_behind(scene, me, self.name)
        if casting is None:
            return
        if me.space is None:
            stayed = () if mover.id == me.id else set(casting.subjects) - {mover.id}
            self.lay(scene, casting, (), scene.in_order({*stayed, *me.engaged}))
            feel_areas(scene, mover.id)
        elif mover.id == me.id:
            self.lay(scene, casting, areas.footprint(scene, use_of(scene, casting))[1])
        else:
            self.enfold(scene, casting, mover)


@entry("harried")
class Harried(Feature):
    def speed(self, me: Creature) -> Modifier:
        return hindrance(me, Modifier(times=0.5))


@entry("spike growth")
class SpikeGrowth(Zone):
    difficult, lingers, harms_later = True, False, True

    def strike(self, scene: Scene, use: Use, targets: Sequence[int]) -> None:
        """Standing still among the spikes is safe."""

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        casting = casting_behind(scene, me, self.name)
        if (
            casting
            and is_in_area(casting, mover)
            and not (mover.sheet.flies or has(mover, "flying"))
        ):
            spikes = spell_damage(self.spell, casting.level) * (1 if mover.space else _STEPS_OUT)
            payloads.land(scene, use_of(scene, casting), [Payload(damage=spikes)], [mover.id])
        super().witness_move(scene, me, scene[mover.id])


@entry("guardian of faith")
class GuardianOfFaith(Zone):
    lingers, harms_later = False, True

    def strike(self, scene: Scene, use: Use, targets: Sequence[int]) -> None:
        """Standing still beside it is safe."""

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        casting = casting_behind(scene, me, self.name)
        near = casting and self.affects(scene, casting, mover)
        if casting and near and scene.first_time(mover.id, f"{self.name} {casting.id}"):
            super().strike(scene, use_of(scene, casting, mover.id), [mover.id])
            struck, tally = scene[mover.id], me.effect(GuardiansTally.name)
            dealt = mover.hp + mover.temp_hp - struck.hp - struck.temp_hp
            dealt += tally.amount if tally else 0
            if dealt >= _GUARDIAN_LIMIT:
                end_casting(scene, casting.id)
            elif casting.id in scene.castings:
                impose(scene, me.id, Effect(GuardiansTally.name, casting=casting.id, amount=dealt))
        super().witness_move(scene, me, scene[mover.id])


@entry("guardian's tally")
class GuardiansTally(Struck): ...


@entry("faithful hound")
class FaithfulHound(Zone):
    """It bites one enemy beside it in each round."""

    def strike(self, scene: Scene, use: Use, targets: Sequence[int]) -> None:
        use.action = replace(use.action, range=0)
        for key in targets:
            hostile = scene[key].side != scene[use.actor].side and scene[key].hp > 0
            if hostile and scene.first_time(use.actor, self.name):
                payloads.attack(scene, use, key)


@entry("glyph of warding")
class GlyphOfWarding(Zone):
    """Explosive runes, which an enemy sets off."""

    radius = 20

    def strike(self, scene: Scene, use: Use, targets: Sequence[int]) -> None:
        enemies = tuple(key for key in targets if scene[key].side != scene[use.actor].side)
        if enemies and use.casting is not None:
            use.action = replace(use.action, area=Area(Shape.SPHERE, self.radius), script="")
            use.targets, use.square = enemies, None
            take_effect(scene, use)
            end_casting(scene, use.casting, quietly=True)


@entry("symbol")
class Symbol(GlyphOfWarding):
    radius = 60


@entry("control water")
class Whirlpool(Zone): ...


@entry("storm of vengeance")
class StormOfVengeance(Zone):
    lingers = False

    def round_start(self, scene: Scene, me: Creature) -> None:
        if casting := casting_behind(scene, me, self.name):
            self._rage(scene, me, casting)

    def _rage(self, scene: Scene, me: Creature, casting: Casting) -> None:
        use = use_of(scene, casting)
        under = [c for c in scene if is_in_area(casting, c)]
        age = (use.action.rounds or 0) - (casting.rounds or 0)
        weather = {1: Damage("1d6", "acid"), 3: Damage("2d6", "bludgeoning")}
        payload = Payload(damage=(weather.get(age, Damage("1d6", "cold")),))
        if age == 2:
            under = [c for c in under if c.side != me.side][:_BOLTS]
            save = Save(Ability.DEX, casting.dc, half=True)
            payload = Payload(damage=(Damage("10d6", "lightning"),), save=save)
        payloads.land(scene, use, [payload], [c.id for c in under])
