"""The abjurer's Arcane Ward, whose hit points are a counter."""

from rules.mechanics import repertoire
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import impose
from rules.mechanics.hooks import Feature
from rules.mechanics.records import IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.model import Creature, Effect, Kind

_RAISED = "ward raised"


@script("arcane ward")
class ArcaneWard(Feature):
    def after_use(self, scene: Scene, me: Creature, use: Use) -> None:
        spell = scene.ruleset.find_spell(use.action.name) if use.is_spell else None
        if spell is None or spell.school != "abjuration" or not spell.lowest:
            return
        impose(scene, me.id, Effect(_RAISED))
        repertoire.spend(scene, me.id, {self.title: -2 * use.action.level})
        held = repertoire.left(scene, scene[me.id], self.title)
        scene.tell(Kind.NOTE, f"{me.name}'s {self.title} holds {held} HP.", me.id)

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        taken = min(harm.total, repertoire.left(scene, me, self.title))
        if taken and has(me, _RAISED):
            repertoire.spend(scene, me.id, {self.title: taken})
            harm.reduce(taken, self.title)
