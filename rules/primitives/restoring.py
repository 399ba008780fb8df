"""An action that gives back a spell slot, or its worth in spell points (S4)."""

from rules.characters.spell_points import PACT_SLOTS, pact_level, slot_worth
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.repertoire import spend
from rules.mechanics.scene import Scene
from rules.model import PACT_POINTS, Kind
from rules.refusals import Refusal

RESTORE = "restored slot"


@script(RESTORE)
class Restoring(Feature):
    """The best one that is spent, up to its action's level."""

    def vet(self, scene: Scene, use: Use) -> None:
        if not _due(scene, use):
            name, level = scene[use.actor].name, use.action.level
            raise Refusal(f"{name} has spent no spell points, and no slot up to level {level}.")

    def perform(self, scene: Scene, use: Use) -> None:
        for pool, back in _due(scene, use)[:1]:
            spend(scene, use.actor, {pool: -back})
            scene.tell(Kind.NOTE, f"{scene[use.actor].name} regains {pool}: {back}.", use.actor)


def _due(scene: Scene, use: Use) -> list[tuple[str, int]]:
    me, highest = scene[use.actor], use.action.level
    worths = [slot_worth(level, scene.rules) for level in range(highest, 0, -1)]
    pact = [(PACT_SLOTS, 1)] * (pact_level(me.sheet.level_in("warlock")) <= highest)
    pools = (*worths, *pact, (PACT_POINTS, worths[0][1]))
    return [(pool, min(worth, me.spent[pool])) for pool, worth in pools if me.spent.get(pool)]
