"""Keeping score from the public story, and telling it when the fight ends."""

from dataclasses import astuple

from rules.mechanics.scene import Scene
from rules.model import (
    FALLS,
    Blow,
    Creature,
    Event,
    Fight,
    Figure,
    Kind,
    Recap,
    Score,
    Swing,
    evolve,
)

_HARMS = (Kind.HIT, Kind.CRIT, Kind.MISS, Kind.DAMAGE)


def keep_score(scene: Scene, before: Fight) -> None:
    """The totals are part of the fight, so an undo takes them back with it."""
    recap = scene.fight.recap
    told = [event for event in scene.events if event.audience.everyone]
    if recap is None or all(e.amount is None and e.kind is not Kind.MISS for e in told):
        return
    everyone = {c.id: c for c in (*before.creatures, *scene)}
    down = {creature.id for creature in before.creatures if creature.hp <= 0}
    scores, blows = dict(recap.scores), recap.blows
    last_hurt: dict[int, Event] = {}
    for event in told:
        if event.amount is not None and event.target is not None:
            _count(scores, everyone, event)
            if event.kind is Kind.HEALING:
                down.discard(event.target)
            elif event.target not in down:
                last_hurt[event.target] = event
        elif event.kind in FALLS and event.about and event.about[0] in everyone:
            fallen = everyone[event.about[0]]
            down.add(fallen.id)
            if hit := last_hurt.pop(fallen.id, None):
                by = _figure(everyone[hit.actor]) if hit.actor in everyone else None
                blow = Blow(
                    before.round, by, _figure(fallen), fallen.side, hit.means, hit.amount or 0
                )
                blows = (*(other for other in blows if other.side != blow.side), blow)
    scene.set(recap=Recap(scores, blows, _swings(recap.swings, told)))


def _swings(earlier: tuple[Swing, ...], told: list[Event]) -> tuple[Swing, ...]:
    made = dict.fromkeys(
        Swing(event.actor, event.target, event.kind is not Kind.MISS)
        for event in told
        if event.kind in _HARMS and event.actor is not None and event.target is not None
    )
    actors = {swing.actor for swing in made}
    return (*(swing for swing in earlier if swing.actor not in actors), *made)


def tell(scene: Scene, leaving_out: frozenset[int]) -> None:
    """Nothing, if no blow was struck or the fight began in a release that kept no score."""
    recap = scene.fight.recap
    if recap is None or not (recap.scores or recap.blows):
        return
    everyone = {creature.id: creature for creature in (*scene, *scene.fight.departed)}
    characters: dict[int, tuple[str, list[Score]]] = {}  # one that left and came back is one
    for creature in everyone.values():
        if creature.character is not None and creature.character not in leaving_out:
            _, scores = characters.setdefault(creature.character, (creature.name, []))
            scores.append(recap.scores.get(creature.id, Score()))
    for name, scores in characters.values():
        dealt, took, healed = map(sum, zip(*map(astuple, scores), strict=True))
        scene.tell(Kind.RECAP, f"{name} dealt {dealt}, took {took} and healed {healed}.")
    if recap.blows:
        scene.tell(Kind.RECAP, _worded(_deciding(scene, recap.blows), everyone))


def _count(scores: dict[int, Score], everyone: dict[int, Creature], event: Event) -> None:
    def add(key: int | None, column: str) -> None:
        if key in everyone and everyone[key].character is not None:
            score = scores.get(key, Score())
            scores[key] = evolve(score, **{column: getattr(score, column) + event.amount})

    if event.kind is Kind.HEALING:
        add(event.actor, "healed")
        return
    add(event.target, "took")
    if event.actor != event.target:
        add(event.actor, "dealt")


def _deciding(scene: Scene, blows: tuple[Blow, ...]) -> Blow:
    """The one that left a side with nobody standing in view, or else the last."""
    standing = {c.side for c in scene if c.hp > 0 and scene.knowledge.is_public(c)}
    return ([blow for blow in blows if blow.side not in standing] or blows)[-1]


def _figure(creature: Creature) -> Figure:
    return Figure(creature.id, creature.name if creature.character is None else "")


def _worded(blow: Blow, everyone: dict[int, Creature]) -> str:
    def name(figure: Figure) -> str:
        return figure.name or (everyone[figure.id].name if figure.id in everyone else "someone")

    if blow.actor:
        deed = f"{name(blow.actor)} felled {name(blow.target)} with {blow.means}"
    else:
        deed = f"{name(blow.target)} fell to {blow.means or 'a wound'}"
    return f"The deciding blow, in round {blow.round}: {deed}, for {blow.amount} damage."
