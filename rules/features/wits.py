"""Influence and Study: the bot rolls, and the GM makes of it what the story needs."""

from collections.abc import Sequence

from rules.mechanics import rolls
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.ordinary_actions import basic
from rules.mechanics.records import D20Test, Use
from rules.mechanics.roll_modifiers import modified
from rules.mechanics.scene import Scene
from rules.model import Ability, Action, Aim, Kind, evolve

_LEAST_INFLUENCE_DC = 15
_WITH_WORDS = ("Persuasion", "Deception", "Intimidation", "Performance")
_COAXED = ("beast", "monstrosity")
_FIELDS = ("Investigation", "Arcana", "History", "Nature", "Religion")

INFLUENCE = evolve(basic("Influence", "influence", Aim.ENEMY), reach=0, range=60)
STUDY = basic("Study", "study", Aim.SELF)


def _check(scene: Scene, use: Use, skills: Sequence[str]) -> D20Test:
    """In the best of them."""
    checks = (rolls.check(scene, scene[use.actor], skill) for skill in skills)
    return modified(scene, max(checks, key=lambda test: test.total), use)


@script("influence")
class Influence(Feature):
    def makes_check(self, action: Action) -> bool:
        return True

    def perform(self, scene: Scene, use: Use) -> None:
        target = scene[use.targets[0]]
        coaxed = target.sheet.type in _COAXED
        test = _check(scene, use, ("Animal Handling",) if coaxed else _WITH_WORDS)
        rolls.attempt(scene, test)
        told = rolls.verdict(scene, test, f"to influence {target.name}")
        scene.tell(Kind.ROLL, told, use.actor, target.id)
        dc = max(_LEAST_INFLUENCE_DC, target.sheet.score(Ability.INT))
        outcome = "does as it is urged" if test.total >= dc else "refuses"
        scene.whisper(Kind.NOTE, f"If {target.name} is hesitant, it {outcome} (DC {dc}).")


@script("study")
class Study(Feature):
    def makes_check(self, action: Action) -> bool:
        return True

    def perform(self, scene: Scene, use: Use) -> None:
        rolls.succeeds(scene, _check(scene, use, _FIELDS), "to study")
