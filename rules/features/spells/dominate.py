"""The Dominate spells, whose victim fights for the caster's side and takes its player's orders."""

from rules.mechanics.castings import release
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import lose_turn
from rules.mechanics.scene import Scene
from rules.mechanics.status import CHANGED_SIDES, is_able
from rules.model import Allegiance, Creature, Effect, Kind


@script("dominated", "enthralled")
class Dominated(Feature):
    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        sources = [e.source for e in me.effects if e.name == self.name and e.source != me.id]
        master = scene.creatures.get(sources[-1] or 0) if sources else None
        own = me.home or Allegiance(me.side, me.owner)
        serves = Allegiance(master.side, master.owner) if master else own
        if other.id == me.id and serves != Allegiance(me.side, me.owner):
            _change_sides(scene, me, serves, None if serves == own else own)
            if master and serves != own:
                scene.tell(Kind.CONDITION, f"{me.name} now obeys {master.name}.", me.id, master.id)

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        self.witness_effect(scene, me, me)

    def on_death(self, scene: Scene, me: Creature) -> None:
        self.witness_effect(scene, scene[me.id], me)

    def leaves_fight(self, scene: Scene, me: Creature) -> None:
        if me.character is not None:
            release(scene, me, self.name)


def _change_sides(scene: Scene, me: Creature, to: Allegiance, home: Allegiance | None) -> None:
    """Whatever it was ordered to do was for the other side, and is that side's secret."""
    scene.change(me.id, side=to.side, owner=to.owner, home=home)
    scene.change(me.id, order=None, readied=None, last_draft=None)
    if me.turn.declared:
        scene.first_time(me.id, CHANGED_SIDES)
        if is_able(me) and not me.turn.action:
            lose_turn(scene, me.id, "changes sides")
