"""The working copy of an agenda."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any

from rules.mechanics import repertoire
from rules.mechanics.effects import is_due
from rules.mechanics.scene import Scene
from rules.model import Action, Agenda, Cost, Creature, Deed, Intent, Stage, Step, copier

step_of = lru_cache(maxsize=1024)(Step)  # quicker to find than to build
_changed = copier(Intent)


class Wave:
    def __init__(self, scene: Scene, agenda: Agenda) -> None:
        self.scene = scene
        self.steps = list(agenda.steps)
        self.intents = dict(agenda.intents)
        self.now = agenda.now
        #: Those who have an effect that waits for a turn of this round.
        self.bearers = [
            creature.id
            for creature in scene.creatures.values()
            if creature.effects and any(is_due(scene, effect) for effect in creature.effects)
        ]
        self._actions: dict[Hashable, Action] = {}
        #: By creature: which of a deed's many targets were left, at a version of the knowledge.
        self.sifted: dict[int, tuple[Deed, int, tuple[int, ...]]] = {}

    def __iter__(self) -> Iterator[tuple[Creature, Intent]]:
        """Those with something left to do, in order of name."""
        creatures, intents = self.scene.creatures, self.intents
        for key in list(filter(intents.__contains__, creatures)):
            if key in intents and key in creatures:
                yield creatures[key], intents[key]

    def freeze(self) -> Agenda:
        return Agenda(tuple(self.steps), dict(self.intents), self.now)

    def change(self, creature_id: int, /, **changes: Any) -> Intent:
        intent = self.intents[creature_id] = _changed(self.intents[creature_id], changes)
        return intent

    def then(self, stage: Stage, *creatures: int) -> None:
        """Make this the very next step."""
        self.steps.insert(0, step_of(stage, creatures))

    def action(self, creature: Creature, deed: Deed) -> Action:
        """The action behind a deed, for planning. Look it up afresh to perform it."""
        # It may change its shape in mid-wave.
        key = creature.id, creature.sheet.name, deed.action, deed.cost, deed.level
        if (action := self._actions.get(key)) is None:
            using = self.intents[creature.id].order.using
            action = repertoire.of_deed(creature, deed, using, self.scene.rules)
            self._actions[key] = action
        return action

    def is_held(self, intent: Intent) -> bool:
        """Whether it waits for an effect to end, or for someone whom the GM put before it."""
        if intent.stalled or not intent.after:
            return intent.stalled
        return any(is_busy(other) for other in filter(None, map(self.intents.get, intent.after)))


def next_deed(intent: Intent) -> Deed | None:
    """Legendary actions do not count: they wait for the rest of the wave (W7)."""
    if intent.deeds and intent.deeds[0].cost is not Cost.LEGENDARY:
        return intent.deeds[0]
    return None


def is_busy(intent: Intent) -> bool:
    return intent.move is not None or next_deed(intent) is not None
