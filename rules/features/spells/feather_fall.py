"""Feather Fall, which is offered as a friend falls."""

from rules.mechanics import geometry
from rules.mechanics.catalogue import has, script
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import can_cast, cast_in_reaction
from rules.mechanics.reactions import reacts
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Creature
from rules.names import listed

_RANGE = 60


@script("knows feather fall")
class KnowsFeatherFall(Feature):
    def witness_fall(self, scene: Scene, me: Creature, fallers: list[Creature], feet: int) -> None:
        if not (fallers[0].height or scene.tape.can_pause):
            return  # a /fall is the GM's word, and there is no round in which to ask
        friends = [
            other
            for other in fallers
            if other.side == me.side
            and not (is_dead(other) or has(other, "feather fall"))
            and geometry.distance(scene, me, other) <= _RANGE
        ]
        ids = [friend.id for friend in friends]
        if not ids or not can_cast(scene, me.id, self.spell_name, *ids):
            return
        names = listed(friend.name for friend in friends)
        question = f"{names} will fall {feet} feet. Does {me.name} cast Feather Fall?"
        if reacts(scene, me, self.name, question):
            cast_in_reaction(scene, me.id, self.spell_name, *ids)
