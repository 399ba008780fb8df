"""Divine Word, which goes by its victim's hit points."""

from collections.abc import Iterable

from rules.mechanics import payloads
from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import ROUNDS_PER_DAY, ROUNDS_PER_HOUR, Creature, Effect, Kind

_OUTSIDERS = ("celestial", "elemental", "fey", "fiend")


_DIVINE_WORD = (  # by the most hit points, with the rounds that the conditions last
    (30, ("blinded", "deafened", "stunned"), ROUNDS_PER_HOUR),
    (40, ("blinded", "deafened"), 100),
    (50, ("deafened",), 10),
)


_DIVINE_WORD_KILLS = 20


@script("divine word")
class DivineWord(Feature):
    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        """Whatever its targets' hit points, or a friend's waiting would give those away."""
        return {name for _, names, _ in _DIVINE_WORD for name in names}

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.hp <= _DIVINE_WORD_KILLS:
            payloads.slay(scene, target.id)
        elif target.sheet.type in _OUTSIDERS:
            add_effect(scene, target.id, Effect("banished", use.actor, ROUNDS_PER_DAY))
        elif band := next((band for band in _DIVINE_WORD if target.hp <= band[0]), None):
            for name in band[1]:
                add_effect(scene, target.id, Effect(name, use.actor, band[2]))
        else:
            scene.tell(Kind.MISS, f"{target.name} is too strong for the word.", target.id)
