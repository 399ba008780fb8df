"""W3: initiative, rolled at most once a round, and only for those in a contest."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from rules.mechanics import rolls
from rules.mechanics.records import INITIATIVE
from rules.mechanics.scene import Scene
from rules.model import Ability, Kind

_A_FEW = 4  # a report has room for the totals of so many


def contest(
    scene: Scene, creature_ids: Iterable[int], in_view: Sequence[set[int]] = ()
) -> dict[int, int]:
    """Each creature's initiative, with the contest told to the table.

    If the table cannot see them all, it hears of the contests `in_view`, as if there were no more.
    """
    ids = scene.in_order(set(creature_ids))
    told = {key: _roll(scene, key) for key in ids}
    if scene.heard:
        text, brief = _worded(scene, [ids], told)
        if all(scene.knowledge.is_public(scene[key]) for key in ids):
            scene.tell(Kind.CONTEST, text, brief=brief)
        else:
            scene.whisper(Kind.CONTEST, text, scene.knowledge.who_knows(ids), brief=brief)
            if in_view:
                text, brief = _worded(scene, in_view, told)
                scene.tell(Kind.CONTEST, text, brief=brief, veiled=True)
    return {key: scene[key].turn.initiative or 0 for key in ids}


def _worded(
    scene: Scene, parties: Iterable[Iterable[int]], told: Mapping[int, str]
) -> tuple[str, str]:
    """In full, and as a report has it."""

    def score(key: int) -> int:
        return scene[key].turn.initiative or 0

    texts, briefs = [], []
    for party in parties:
        ranked = sorted(scene.in_order(party), key=score, reverse=True)
        places = [
            " = ".join(scene[key].name + f" {total}" * (len(ranked) <= _A_FEW) for key in tied)
            for total, tied in groupby(ranked, score)
        ]
        rolled = "; ".join(f"{scene[key].name}: {told[key]}" for key in ranked)
        tie = len(places) == 1
        texts.append(rolled + ". A tie: it all happens at once." * tie)
        briefs.append(" > ".join(places) + ", a tie" * tie)
    return f"Initiative contest. {'; '.join(texts)}", f"Initiative contest: {'; '.join(briefs)}"


def _roll(scene: Scene, creature_id: int) -> str:
    creature = scene[creature_id]
    if creature.turn.initiative is not None:
        return str(creature.turn.initiative)
    test = rolls.check(scene, creature, Ability.DEX)
    test.label = INITIATIVE
    if creature.sheet.initiative:
        test.parts.append((creature.sheet.initiative, "stat block"))
    if creature.turn.observing:
        test.parts.append((-creature.turn.observing, "Observe"))
    rolls.attempt(scene, test)
    scene.change_turn(creature_id, initiative=test.total)
    return rolls.breakdown(test) if scene.heard else ""
