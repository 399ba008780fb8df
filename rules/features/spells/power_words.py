"""The spells that slay or overcome by a creature's hit points."""

from collections.abc import Iterable

from rules.mechanics import payloads
from rules.mechanics.castings import use_up
from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import kill
from rules.mechanics.effects import add_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead
from rules.model import ROUNDS_PER_DAY, ROUNDS_PER_HOUR, Creature, Effect, Kind

_WORD_KILLS, _WORD_STUNS = 100, 150
_OUTSIDERS = ("celestial", "elemental", "fey", "fiend")


_DIVINE_WORD = (  # by the most hit points, with the rounds that the conditions last
    (30, ("blinded", "deafened", "stunned"), ROUNDS_PER_HOUR),
    (40, ("blinded", "deafened"), 100),
    (50, ("deafened",), 10),
)


_DIVINE_WORD_KILLS = 20


@script("disintegrate")
class Disintegrate(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if dealt and target.hp <= 0:
            kill(scene, target.id)
            scene.tell(Kind.DEATH, f"{target.name} crumbles to dust.", target.id)


@script("power word kill")
class PowerWordKill(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.hp > _WORD_KILLS:
            scene.tell(Kind.MISS, f"{target.name} is too strong for the word.", target.id)
        else:
            _slay(scene, target)


@script("power word stun")
class PowerWordStun(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        for key in use.targets:
            if scene[key].hp > _WORD_STUNS:
                scene.tell(Kind.MISS, f"{scene[key].name} is too strong for the word.", key)
            else:
                payloads.land(scene, use, use.action.payloads, [key])


@script("divine word")
class DivineWord(Feature):
    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        """Whatever its targets' hit points, or a friend's waiting would give those away."""
        return {name for _, names, _ in _DIVINE_WORD for name in names}

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.hp <= _DIVINE_WORD_KILLS:
            _slay(scene, target)
        elif target.sheet.type in _OUTSIDERS:
            add_effect(scene, target.id, Effect("banished", use.actor, ROUNDS_PER_DAY))
        elif band := next((band for band in _DIVINE_WORD if target.hp <= band[0]), None):
            for name in band[1]:
                add_effect(scene, target.id, Effect(name, use.actor, band[2]))
        else:
            scene.tell(Kind.MISS, f"{target.name} is too strong for the word.", target.id)


def _slay(scene: Scene, target: Creature) -> None:
    if has(target, "death ward"):
        scene.tell(Kind.SPELL, f"Death Ward saves {target.name}, and ends.", target.id)
        use_up(scene, target, "death ward")
    elif not is_dead(target):
        kill(scene, target.id)
