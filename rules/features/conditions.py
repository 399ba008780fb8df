"""The SRD's conditions, and the marks that the engine puts on creatures."""

from typing import ClassVar

from rules.grid import Space
from rules.mechanics import areas, geometry, senses
from rules.mechanics.catalogue import CATALOGUE, entry, has
from rules.mechanics.effects import remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import charmers, is_dead, is_hidden
from rules.model import DAMAGE_TYPES, Ability, Aim, Creature, Effect, Kind, evolve


class EasyToHit(Feature):
    """Attacks against it have advantage."""

    exposes = True

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.advantages.append(f"target {self.name}")


class Inert(EasyToHit):
    """It cannot act or move, and fails Strength and Dexterity saves."""

    implies: ClassVar[tuple[str, ...]] = ("incapacitated", "immobile")

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "save" and test.ability in (Ability.STR, Ability.DEX):
            test.forced = False
            test.notes.append(self.name)
        elif test.skill == "Perception" and senses.is_unaware(me):
            test.forced = False
            test.notes.append("unaware")


class Helpless(Inert):
    """A hit from within 5 feet is a critical one, and it provokes at the round's end (S9)."""

    implies = (*Inert.implies, "helpless")

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        super().when_attacked(scene, me, attack)
        attack.always_crits |= attack.close


@entry("paralyzed")
class Paralyzed(Helpless): ...


@entry("unconscious")
class Unconscious(Helpless): ...


@entry("stunned")
class Stunned(Inert): ...


@entry("petrified")
class Petrified(Inert):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        harm.resisted.update(DAMAGE_TYPES, [""])
        if "poison" in harm.amounts:
            harm.amounts["poison"] = 0

    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.name in ("poisoned", "diseased")


@entry("charmed")
class Charmed(Feature):
    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        if use.action.aim is not Aim.ENEMY:
            return ""
        if use.targets and charmers(me).issuperset(use.targets):
            return "it is charmed by the target"
        # One that is ordered at creatures is aimed only as it goes off.
        if use.action.area and (use.square or not use.targets or me.turn.declared):
            caught = areas.caught(scene, use, areas.footprint(scene, use)[1])
            if any(c.id in charmers(me) and geometry.perceives(scene, me, c) for c in caught):
                return "it would catch its charmer"
        return ""


@entry("exhaustion")
class Exhaustion(Feature):
    """Its level is the effect's amount. The sixth kills: see `dying.exhaust`."""

    def _level(self, me: Creature) -> int:
        return max((e.amount or 1 for e in me.effects if e.name == self.name), default=0)

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "check" or self._level(me) >= 3:
            test.disadvantages.append(self.name)

    def speed(self, me: Creature) -> Modifier:
        level = self._level(me)
        return Modifier(cap=0) if level >= 5 else Modifier(times=0.5 if level >= 2 else 1)

    def max_hp(self, me: Creature) -> Modifier:
        return Modifier(times=0.5 if self._level(me) >= 4 else 1)


@entry("frightened")
class Frightened(Feature):
    """Movement keeps it from stepping closer to what it fears."""

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        teleports = use.action.script and CATALOGUE[use.action.script].teleports
        if teleports and any(_nears(scene, use, other) for other in geometry.feared(scene, me)):
            return "it is frightened, and will go no closer"
        return ""

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        sources = [effect.source for effect in me.effects if effect.name == self.name]
        if test.kind != "save" and any(self._looms(scene, me, source) for source in sources):
            test.disadvantages.append(self.name)

    def _looms(self, scene: Scene, me: Creature, source: int | None) -> bool:
        if source not in scene.creatures:
            return True
        return not is_dead(scene[source]) and geometry.has_line(scene, me, scene[source])


def _nears(scene: Scene, use: Use, feared: Creature) -> bool:
    """Whether a teleport, to a square or to a creature's side, would end closer."""
    me = scene[use.actor]
    goals = [scene[key] for key in use.targets if key != me.id and not is_hidden(scene[key])]
    if use.square and me.space:
        goals = [evolve(me, space=Space(*use.square, me.space.side))]
    feet = geometry.distance(scene, me, feared)
    return any(
        max(geometry.distance(scene, goal, feared), geometry.ENGAGED) < feet for goal in goals[:1]
    )


@entry("grappled")
class Grappled(Feature):
    implies = ("immobile",)

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        self._slip(scene, me, mover)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        self._slip(scene, me, other)

    def _slip(self, scene: Scene, me: Creature, changed: Creature) -> None:
        for hold in (effect for effect in me.effects if effect.name == self.name):
            if hold.source not in scene.creatures or changed.id not in (me.id, hold.source):
                continue
            holder = scene[hold.source]
            reach = max(holder.sheet.reach, geometry.ENGAGED)
            apart = geometry.distance(scene, holder, me) > reach
            if apart or is_dead(holder) or has(holder, "incapacitated"):
                remove_effects(scene, me.id, hold.__eq__)


@entry("poisoned")
class Poisoned(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind != "save":
            test.disadvantages.append(self.name)


@entry("prone")
class Prone(Feature):
    exposes = True

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "attack":
            test.disadvantages.append(self.name)

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        (attack.advantages if attack.close else attack.disadvantages).append("target prone")


@entry("restrained")
class Restrained(EasyToHit):
    implies = ("immobile",)

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "attack" or (test.kind == "save" and test.ability is Ability.DEX):
            test.disadvantages.append(self.name)


@entry("unwary")
class Unwary(Feature):
    """W6: no action, movement or reaction."""

    implies = ("immobile",)
    fades = True


@entry("never unwary")
class NeverUnwary(Feature):
    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if not has(me, "unconscious") and remove_effects(scene, me.id, "unwary", quietly=True):
            scene.whisper(Kind.NOTE, f"{me.name} cannot be surprised, and is never unwary.")


@entry("ambushed")
class Ambushed(Feature):
    """W6: wary, and so only late."""

    fades = True


@entry("blinded")
class Blinded(Feature):
    """Like invisibility, it works through `geometry.sees`, so that S5 applies."""

    exposes = True

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.skill == "Perception" and senses.is_sightless(me) and has(me, "deafened"):
            test.forced = False
            test.notes.append("it can neither see nor hear")


@entry("fleeing")
class Fleeing(Feature):
    """W8: the GM may take it out of the fight once it has got away."""

    fades = True


@entry("knocked out")
class KnockedOut(Feature):
    """W8: it was dropped by a nonlethal blow."""

    spared = True


class Mark(Feature):
    """Bookkeeping, which no one is shown."""

    shown = False


@entry("dismissed")
class Dismissed(Mark):
    """A summons whose spell has ended. It leaves no body."""


@entry("death save successes")
class Successes(Mark): ...


@entry("death save failures")
class Failures(Mark): ...
