"""Greater Restoration and Remove Curse, which lift curses."""

from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import exhaust
from rules.mechanics.effects import remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import cure_one
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature, Effect

_CURSES = ("cursed", "hexed", "lycanthropy")  # how their names end


def _curses(scene: Scene, target: Creature) -> list[Effect]:
    geases = {casting.id for casting in scene.castings.values() if casting.spell == "Geas"}
    return [e for e in target.effects if e.name.endswith(_CURSES) or e.casting in geases]


@script("greater restoration")
class GreaterRestoration(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        curses = (curse.name for curse in _curses(scene, target))
        minds = ("charmed", "feebleminded", "mind-blasted")
        ills = ("petrified", *minds, *curses, "drained", "sapped", "ravaged")
        if has(target, "exhaustion") and not any(map(target.effect, ills)):
            exhaust(scene, target.id, -1)
        else:
            cure_one(scene, target.id, ills)


@script("remove curse")
class RemoveCurse(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if not remove_effects(scene, target.id, _curses(scene, target).__contains__):
            cure_one(scene, target.id, ())
