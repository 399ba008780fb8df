"""The conditions that turn on where another creature is, and the engine's own marks."""

from rules.grid import Space
from rules.mechanics import areas, geometry
from rules.mechanics.catalogue import entry, has, script
from rules.mechanics.effects import remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import IDLE, lose_turn
from rules.mechanics.records import D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import perceives
from rules.mechanics.states import is_dead, is_hidden
from rules.mechanics.status import charmers
from rules.model import Aim, Creature, Kind, evolve


@script("charmed")
class Charmed(Feature):
    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        if use.action.aim is not Aim.ENEMY:
            return ""
        if use.targets and charmers(me).issuperset(use.targets):
            return "it is charmed by the target"
        # One that is ordered at creatures is aimed only as it goes off.
        if use.action.area and (use.square or not use.targets or me.turn.declared):
            caught = areas.caught(scene, use, areas.footprint(scene, use)[1])
            if any(c.id in charmers(me) and perceives(scene, me, c) for c in caught):
                return "it would catch its charmer"
        return ""


@script("frightened")
class Frightened(Feature):
    """Movement keeps it from stepping closer to what it fears."""

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        teleports = use.action.script and entry(scene, use.action.script).teleports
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


@script("grappled")
class Grappled(Feature):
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


@script("never unwary")
class NeverUnwary(Feature):
    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if not has(me, "unconscious") and remove_effects(scene, me.id, "unwary", quietly=True):
            scene.whisper(Kind.NOTE, f"{me.name} cannot be surprised, and is never unwary.")


@script(IDLE)
class Idle(Feature):
    def round_start(self, scene: Scene, me: Creature) -> None:
        for effect in remove_effects(scene, me.id, self.name):
            if not scene[me.id].turn.action:
                lose_turn(scene, me.id, effect.detail, bool(effect.amount))
