"""W3 and W8: the order in which those who are ready act, and which of them wait."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations, groupby

from rules.mechanics.records import Use
from rules.mechanics.senses import perceives
from rules.model import Heading, Stage, Step
from rules.rounds.resolution import prospects
from rules.rounds.resolution.contests import CloseCall, close_calls
from rules.rounds.resolution.initiative import contest
from rules.rounds.resolution.movement import moving
from rules.rounds.resolution.setups import SetUps
from rules.rounds.resolution.wave import Wave, step_of

_CONTESTED = "contested"  # in `Turn.once`: the table has been told its initiative

_Rank = tuple[int, bool, int]


@dataclass
class _Place:
    """One creature's place in the order, or that of several who have tied."""

    rank: _Rank
    keys: list[int]
    deferred: list[int] = field(default_factory=list)  # who beat them, and go just before them


def arrange(wave: Wave, uses: list[Use]) -> list[Step]:
    """First what makes no difference, then the contests. Whoever is left out is waiting."""
    ready = {use.actor: prospects.of_order(wave, use) for use in uses}
    calls = close_calls(wave, ready)
    set_ups = SetUps(wave, ready, {call.rival for call in calls if call.escape})
    waits = {key: awaited for key in ready if (awaited := set_ups.awaited(key))}
    calls += _deadlocks(waits)
    going = _going(wave, ready, waits, calls)
    calls = [call for call in calls if call.actor in going and (call.escape or call.rival in going)]
    victims = {key for actor in going for each in ready[actor] for key in each.victims}
    for key in wave.scene.in_order(going | victims):
        moving.report(wave, key)  # the story says where they stand before it says who is quicker
    places = _places(wave, calls)
    contested = {key for place in places for key in place.keys}
    _defer(wave, places, waits, calls)
    placed = {key for place in places for key in (*place.keys, *place.deferred)}
    # What helps goes before what harms, so that a blessing or a shove is not wasted.
    calm = sorted((use for use in uses if use.actor in going - contested), key=_does_damage)
    steps = [step_of(Stage.ACT, (use.actor,)) for use in calm]
    ranks = {key: _rank(wave, key) for key in contested}
    for place in places:
        for keys in (*([key] for key in place.deferred), place.keys):
            if actors := tuple(key for key in keys if key in going):
                steps.append(Step(Stage.ACT, actors, whole=True))
            if leavers := tuple(key for key in keys if _leaves(wave, key, ranks, calls)):
                # Winners with nothing between them move together, as everyone does.
                ahead = steps.pop().creatures if steps and steps[-1].stage is Stage.ESCAPE else ()
                steps.append(Step(Stage.ESCAPE, (*ahead, *leavers)))
    # One that is waiting to attack need not put off what leads up to that.
    early = (u for u in uses if u.actor in waits.keys() - placed and _is_preparation(ready, u))
    return [*steps, *(step_of(Stage.ACT, (use.actor,)) for use in early)]


def _is_preparation(ready: Mapping[int, list[prospects.Prospect]], use: Use) -> bool:
    attacks = [each.use.action.attack_bonus is not None for each in ready[use.actor]]
    return not attacks[0] and not use.action.is_strike and any(attacks)


def _deadlocks(waits: dict[int, set[int]]) -> list[CloseCall]:
    """Those who wait only on each other stop waiting, and go by initiative."""
    behind = {key: _all_awaited(waits, key) for key in waits}
    circles = {
        key: others
        for key, others in behind.items()
        if all(key in behind.get(other, ()) for other in others)
    }
    for key in circles:
        del waits[key]
    return [CloseCall(a, b) for a, b in combinations(circles, 2) if b in circles[a]]


def _all_awaited(waits: Mapping[int, set[int]], key: int) -> set[int]:
    found, fresh = set[int](), waits[key]
    while fresh:
        found |= fresh
        fresh = {other for each in fresh for other in waits.get(each, ())} - found
    return found


def _going(
    wave: Wave, ready: Iterable[int], waits: Mapping[int, set[int]], calls: list[CloseCall]
) -> set[int]:
    """Those who are not waiting, and those who must stop because of something that is not."""
    going = set(ready) - waits.keys()
    while stirred := {
        key
        for call in (calls if waits else ())
        for key, other in ((call.actor, call.rival), (call.rival, call.actor))
        if key in waits
        and key not in going
        and (other in going or (call.escape and other not in waits and key == call.actor))
        and _notices(wave, key, other)
    }:
        going |= stirred
    return going


def _notices(wave: Wave, key: int, other: int) -> bool:
    return perceives(wave.scene, wave.scene[key], wave.scene[other])


def _rank(wave: Wave, key: int) -> _Rank:
    """W4: lateness outweighs any roll. So does having been ready before the other was."""
    intent = wave.intents[key]
    return -intent.order.wave, intent.waiting, wave.scene[key].turn.initiative or 0


def _places(wave: Wave, calls: list[CloseCall]) -> list[_Place]:
    """Hold the contests, and put everyone who is in a close call in order."""
    scene, intents = wave.scene, wave.intents
    even = [c[:2] for c in calls if intents[c.actor].waiting == intents[c.rival].waiting]
    places, parties = [], _parties(even)
    for party in parties:
        if any([scene.first_time(key, _CONTESTED) for key in party]):  # noqa: C419 (marks them all)
            seen = {key for key in party if scene.heard and scene.knowledge.is_public(scene[key])}
            contest(scene, party, _parties(link for link in even if seen.issuperset(link)))
        ranked = sorted(scene.in_order(party), key=lambda key: _rank(wave, key))
        ties = groupby(ranked, key=lambda key: _rank(wave, key))
        places += [_Place(rank, list(keys)) for rank, keys in ties]
    unopposed = {key for call in calls for key in call[:2]}.difference(*parties)
    places += [_Place(_rank(wave, key), [key]) for key in scene.in_order(unopposed)]
    first = {key: n for n, key in enumerate(scene.in_order(p.keys[0] for p in places))}
    return sorted(places, key=lambda place: (place.rank, -first[place.keys[0]]), reverse=True)


def _defer(
    wave: Wave, places: list[_Place], waits: Mapping[int, set[int]], calls: list[CloseCall]
) -> None:
    """A winner that is waiting goes as late as it can, and still before all whom it beat."""
    for n, place in reversed(list(enumerate(places)) if waits else []):
        for key in [key for key in place.keys if key in waits]:
            pairs = (set(call[:2]) - {key} for call in calls if key in call[:2])
            rivals = {other for pair in pairs for other in pair if _notices(wave, key, other)}
            if rivals.intersection(place.keys):
                continue
            place.keys.remove(key)
            for later in places[n + 1 :]:
                beaten = [at for at, other in enumerate(later.deferred) if other in rivals]
                if beaten or rivals.intersection(later.keys):
                    later.deferred.insert(beaten[0] if beaten else len(later.deferred), key)
                    break
    for place in places:  # stable, so that only a set-up changes their order
        place.deferred.sort(key=lambda key: not waits[key].isdisjoint(place.deferred))


def _leaves(wave: Wave, key: int, ranks: Mapping[int, _Rank], calls: list[CloseCall]) -> bool:
    """Whether it has won the right to finish its move before the loser acts."""
    move = wave.intents[key].move
    retreats = move is not None and move.heading is Heading.AWAY
    return any(
        ranks[key] > ranks[call.actor if key == call.rival else call.rival]
        and (retreats or (call.escape and key == call.rival))
        for call in calls
        if key in call[:2]
    )


def _does_damage(use: Use) -> bool:
    return any(payload.damage for payload in use.action.payloads)


def _parties(links: Iterable[tuple[int, int]]) -> list[set[int]]:
    """Each set of creatures that the links join together."""
    parties: list[set[int]] = []
    for link in links:
        joined = [party for party in parties if not party.isdisjoint(link)]
        parties = [party for party in parties if party not in joined]
        parties.append(set(link).union(*joined))
    return parties
