"""Heal, the Restorations and Remove Curse."""

from rules.mechanics.castings import chosen
from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import exhaust
from rules.mechanics.effects import remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp
from rules.model import Creature, Effect, Kind

_MASS_HEAL = 700
_CURSES = ("cursed", "hexed", "lycanthropy")  # how their names end


def _curses(scene: Scene, target: Creature) -> list[Effect]:
    geases = {casting.id for casting in scene.castings.values() if casting.spell == "Geas"}
    return [e for e in target.effects if e.name.endswith(_CURSES) or e.casting in geases]


def _cure_one(scene: Scene, target: Creature, *names: str) -> None:
    """End the first of these that it has."""
    for name in names:
        if remove_effects(scene, target.id, name):
            return
    scene.tell(Kind.NOTE, f"{target.name} has nothing that the spell can end.", target.id)


@script("heal")
class Heal(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        cured = {"blinded", "deafened", "diseased", "feebleminded", "ravaged"}
        # A poisoning that wastes its victim is a disease.
        cured |= {e.tied_to for e in target.effects if e.name == "wasting"} & {"poisoned"}
        remove_effects(scene, target.id, lambda effect: effect.name in cured)


@script("mass heal")
class MassHeal(Heal):
    def perform(self, scene: Scene, use: Use) -> None:
        pool = _MASS_HEAL
        for target in sorted((scene[key] for key in use.targets), key=lambda c: c.hp):
            self.land(scene, use, target, 0)
            share = min(pool, max_hp(scene[target.id]) - target.hp)
            pool -= share
            heal(scene, target.id, share)


@script("lesser restoration")
class LesserRestoration(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        _cure_one(scene, target, chosen(use), *use.action.choices, "diseased", "ravaged")


@script("greater restoration")
class GreaterRestoration(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        curses = (curse.name for curse in _curses(scene, target))
        ills = ("petrified", "charmed", "feebleminded", *curses, "drained", "sapped", "ravaged")
        if has(target, "exhaustion") and not any(map(target.effect, ills)):
            exhaust(scene, target.id, -1)
        else:
            _cure_one(scene, target, *ills)


@script("remove curse")
class RemoveCurse(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if not remove_effects(scene, target.id, _curses(scene, target).__contains__):
            _cure_one(scene, target)
