"""Command, which takes this round's turn if that is unused, and otherwise the next."""

from collections.abc import Iterable

from rules.mechanics.castings import chosen
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import lose_turn
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, is_able, speed
from rules.model import Creature, Effect, Kind
from rules.primitives.marching import march

_TOLD = {"approach": "approaches", "drop": "drops what it holds"}


@script("command")
class Command(Feature):
    """As an effect, it holds the word in `detail` until it can be obeyed."""

    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        return ("prone",) if chosen(use) == "grovel" else ()

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        word = chosen(use)
        impose(scene, target.id, Effect(self.name, use.actor, 2, detail=word))
        if target.turn.action:
            scene.tell(Kind.CONDITION, f"{target.name} will {word} in the next round.", target.id)
        else:
            self.round_start(scene, target)

    def round_start(self, scene: Scene, me: Creature) -> None:
        order = remove_effects(scene, me.id, self.name)[-1]
        word, caster = order.detail, scene.creatures.get(order.source or 0)
        if me.turn.action or not is_able(me):
            return
        lose_turn(scene, me.id, _TOLD.get(word, f"{word}s"))
        if caster and word in ("flee", "approach"):
            march(scene, me, caster, feet_left(me) + speed(me), away=word == "flee")
