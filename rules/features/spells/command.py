"""Command."""

from collections.abc import Iterable

from rules.mechanics import payloads
from rules.mechanics.castings import chosen
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import lose_turn
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import (
    Creature,
    Kind,
)


@script("command")
class Command(Feature):
    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        return ("prone",) if chosen(use) == "grovel" else ()

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        word = chosen(use)
        if word not in ("grovel", "halt"):
            text = f"It must spend its next turn obeying “{word}”."
            payloads.refer(scene, use, text, [target.id])
            return
        if target.turn.action:
            scene.tell(Kind.CONDITION, f"{target.name} will {word} in the next round.", target.id)
        lose_turn(scene, target.id, f"{word}s")
