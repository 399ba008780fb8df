"""W3: initiative, rolled at most once a round, and only for those in a contest."""

from collections.abc import Iterable
from itertools import groupby

from rules.mechanics import rolls
from rules.mechanics.records import INITIATIVE
from rules.mechanics.scene import Scene
from rules.model import Ability, Kind


def contest(scene: Scene, creature_ids: Iterable[int]) -> dict[int, int]:
    """Each creature's initiative, with the contest told to the table."""
    ids = scene.in_order(set(creature_ids))
    told = {key: _roll(scene, key) for key in ids}
    scores = {key: scene[key].turn.initiative or 0 for key in ids}
    if not scene.heard:
        return scores
    ranked = sorted(ids, key=lambda key: -scores[key])
    text = "Initiative contest. " + "; ".join(f"{scene[key].name}: {told[key]}" for key in ranked)
    places = (
        " = ".join(scene[key].name for key in tied) for _, tied in groupby(ranked, scores.get)
    )
    brief = f"Initiative contest: {' > '.join(places)}"
    if len(set(scores.values())) == 1:
        text, brief = f"{text}. A tie: it all happens at once.", f"{brief}, a tie"
    if all(scene.knowledge.is_public(scene[key]) for key in ids):
        scene.tell(Kind.CONTEST, text, brief=brief)
    else:
        scene.whisper(Kind.CONTEST, text, scene.knowledge.who_knows(ids), brief=brief)
    return scores


def _roll(scene: Scene, creature_id: int) -> str:
    creature = scene[creature_id]
    if creature.turn.initiative is not None:
        return str(creature.turn.initiative)
    trial = rolls.check(scene, creature, Ability.DEX)
    trial.label = INITIATIVE
    if creature.turn.observing:
        trial.parts.append((-creature.turn.observing, "Observe"))
    rolls.attempt(scene, trial)
    scene.change_turn(creature_id, initiative=trial.total)
    return rolls.breakdown(trial) if scene.heard else ""
