"""Traits that give advantage on some saving throws."""

from typing import ClassVar

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import D20Test
from rules.mechanics.scene import Scene
from rules.model import Ability, Creature, Effect

_MENTAL = (Ability.INT, Ability.WIS, Ability.CHA)


class Steady(Feature):
    against: ClassVar[tuple[str, ...]] = ()

    def helps(self, test: D20Test) -> bool:
        return any(name in test.averts for name in self.against)

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "save" and self.helps(test):
            test.advantages.append(self.title)


def _is_a_spell(test: D20Test) -> bool:
    return test.against is not None and test.against.is_spell


@script("brave")
class Brave(Steady):
    against = ("frightened",)


@script("dark devotion")
class DarkDevotion(Steady):
    against = ("charmed", "frightened")


@script("sure-footed")
class SureFooted(Steady):
    against = ("prone",)


@script("turn resistance")
class TurnResistance(Steady):
    def helps(self, test: D20Test) -> bool:
        return test.against is not None and test.against.action.name.startswith("Turn ")


@script("two heads")
class TwoHeads(Steady):
    against = ("asleep", "blinded", "charmed", "deafened", "frightened", "stunned", "unconscious")


@script("two-headed")
class TwoHeaded(TwoHeads):
    pass


@script("fey ancestry")
class FeyAncestry(Steady):
    against = ("charmed",)

    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.name == "asleep" and effect.casting is not None


@script("gnome cunning")
class GnomeCunning(Steady):
    def helps(self, test: D20Test) -> bool:
        return test.ability in _MENTAL and _is_a_spell(test)


@script("duergar resilience")
class DuergarResilience(Steady):
    against = ("charmed", "paralyzed", "poison", "poisoned")

    def helps(self, test: D20Test) -> bool:
        return _is_a_spell(test) or super().helps(test)
