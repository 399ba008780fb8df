"""W3 and W8: the order in which those who are ready act, and which of them wait."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from operator import attrgetter

from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import perceives
from rules.model import Heading, Kind, Stage, Step
from rules.rounds.resolution import giving_way, prospects
from rules.rounds.resolution.contests import CloseCall, close_calls, runner_ahead
from rules.rounds.resolution.initiative import contest
from rules.rounds.resolution.movement import moving
from rules.rounds.resolution.setups import SetUps
from rules.rounds.resolution.wave import Wave, step_of

_CONTESTED = "contested"  # in `Turn.once`: the table has been told its initiative

_Rank = tuple[int, bool, int]


@dataclass(slots=True)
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
    if not calls and not waits:
        _report(wave, ready.values())
        return giving_way.rearrange(wave, _calmly(uses), ready, waits, calls)
    for call in giving_way.clearing_out(wave, calls):
        calls.remove(call)
        waits.setdefault(call.actor, set()).add(call.rival)
    calls += _deadlocks(waits)
    going = _going(wave, ready, waits, calls)
    calls = [call for call in calls if call.actor in going and (call.escape or call.rival in going)]
    _report(wave, (ready[key] for key in going))
    places = _places(wave, calls)
    contested = {key for place in places for key in place.keys}
    _defer(wave, places, waits, calls)
    placed = {key for place in places for key in (*place.keys, *place.deferred)}
    steps = _calmly([use for use in uses if use.actor in going and use.actor not in contested])
    leaving = _leavers(wave, calls)
    strikers = _settle_chases(wave, leaving, ready)
    for place in places:
        for keys in (*([key] for key in place.deferred), place.keys):
            if actors := tuple(filter(going.__contains__, keys)):
                steps.append(step_of(Stage.ACT, actors, whole=True))
            if leavers := tuple(filter(leaving.__contains__, keys)):
                # Winners with nothing between them move together, as everyone does.
                ahead = steps.pop().creatures if steps and steps[-1].stage is Stage.ESCAPE else ()
                steps.append(Step(Stage.ESCAPE, (*ahead, *leavers)))
                steps += [step_of(Stage.ACT, (k,), whole=True) for k in leavers if k in strikers]
    steps = giving_way.rearrange(wave, steps, ready, waits, calls)
    # One that is waiting to attack need not put off what leads up to that.
    waiting = waits.keys() - placed
    early = [use for use in uses if use.actor in waiting and _is_preparation(ready, use)]
    return steps + [step_of(Stage.ACT, (use.actor,)) for use in early]


def _calmly(uses: list[Use]) -> list[Step]:
    """What helps goes before what harms, so that a blessing or a shove is not wasted."""
    in_turn = sorted(uses, key=_does_damage) if len(uses) > 1 else uses
    return [step_of(Stage.ACT, (use.actor,)) for use in in_turn]


def _report(wave: Wave, going: Iterable[list[prospects.Prospect]]) -> None:
    """The story says where they stand before it says who is quicker."""
    if wave.scene.heard:
        named = {key for order in going for use, _, on in order for key in (use.actor, *on)}
        for key in wave.scene.in_order(named):
            moving.report(wave, key)


def _is_preparation(ready: Mapping[int, list[prospects.Prospect]], use: Use) -> bool:
    attacks = [each.use.action.attack_bonus is not None for each in ready[use.actor]]
    return not attacks[0] and not use.action.is_strike and any(attacks)


def _deadlocks(waits: dict[int, set[int]]) -> list[CloseCall]:
    """Those who wait only on each other stop waiting, and go by initiative."""
    if not waits:
        return []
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
    party_of: dict[int, int] = {}
    for party in _parties(even):
        _hold_contest(scene, party, even)
        party_of |= dict.fromkeys(party, min(party))
    places: dict[tuple[int, _Rank], _Place] = {}  # only those of one party can tie
    for key in scene.in_order({key for call in calls for key in call[:2]}):
        rank = _rank(wave, key)
        places.setdefault((party_of.get(key, key), rank), _Place(rank, [])).keys.append(key)
    return sorted(places.values(), key=attrgetter("rank"), reverse=True)


def _hold_contest(scene: Scene, party: set[int], links: list[tuple[int, int]]) -> None:
    """The table hears of it only if one of them is new to contests in this round."""
    if not scene.heard:
        contest(scene, party)
    elif any([scene.first_time(key, _CONTESTED) for key in party]):  # noqa: C419 (marks them all)
        seen = {key for key in party if scene.knowledge.is_public(scene[key])}
        contest(scene, party, _parties(link for link in links if seen.issuperset(link)))


def _defer(
    wave: Wave, places: list[_Place], waits: Mapping[int, set[int]], calls: list[CloseCall]
) -> None:
    """A winner that is waiting goes as late as it can, and still before all whom it beat."""
    if not waits:
        return
    for n, place in reversed(list(enumerate(places))):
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


def _leavers(wave: Wave, calls: list[CloseCall]) -> set[int]:
    """Those who have won the right to finish their moves before the loser acts."""
    found = set()
    for actor, rival, escape in calls:
        for key, other, escapes in ((actor, rival, False), (rival, actor, escape)):
            move = wave.intents[key].move
            retreats = move is not None and move.heading is Heading.AWAY
            if (escapes or retreats) and _rank(wave, key) > _rank(wave, other):
                found.add(key)
    return found


def _settle_chases(wave: Wave, leaving: set[int], ready: Container[int]) -> set[int]:
    """W8: a winner that chases would spend its move on where its quarry stands now.

    If the quarry is quicker and would be gone again, the chaser is taken out of `leaving`, and
    moves with everyone else. Return those who must strike on arriving, since theirs leaves next.
    """
    scene, strikers = wave.scene, set()
    for chaser in scene.in_order(leaving):
        if (runner := runner_ahead(wave, chaser, ready)) is None:
            continue
        _hold_contest(scene, {chaser, runner}, [])
        if _rank(wave, runner) > _rank(wave, chaser):
            leaving.remove(chaser)
            text = f"{scene[chaser].name} waits to see where {scene[runner].name} goes."
            scene.tell(Kind.NOTE, text, chaser, runner)
        elif runner in leaving:
            strikers.add(chaser)
    return strikers


def _does_damage(use: Use) -> bool:
    return any(payload.damage for payload in use.action.payloads)


def _parties(links: Iterable[tuple[int, int]]) -> list[set[int]]:
    """Each set of creatures that the links join together."""
    parties: list[set[int]] = []
    for link in links:
        joined, apart = set(link), []
        for party in parties:
            if party.isdisjoint(link):
                apart.append(party)
            else:
                joined |= party
        parties = [*apart, joined]
    return parties
