"""A round's events as one viewer heard them: in full, as a short report, and as their own news."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import groupby, pairwise

from rules.model import Actor, Event, Fight, Kind, PathMark, Share, Stage, evolve
from rules.names import listed
from rules.views.condensing import condensed

_ATTACKS = (Kind.HIT, Kind.CRIT, Kind.MISS)
_UNREPORTED = (Kind.PAUSED, Kind.NOTICE, Kind.DICE)
_NOT_NEWS = (
    *_UNREPORTED,
    Kind.ORDER,
    Kind.FLAVOUR,
    Kind.MOVE,
    Kind.SPELL,
    Kind.AREA,
    Kind.REACTION,
)
_BREAKS = (Kind.HEADING, Kind.LAST_CALL)


def round_in_hand(fight: Fight) -> int:
    """The round whose report is being written. The start of the next round belongs to it."""
    opening = fight.agenda and any(step.stage is Stage.BEGIN_ROUND for step in fight.agenda.steps)
    return fight.round - bool(opening)


def heard_by(viewer: Actor | None, events: Iterable[Event]) -> list[Event]:
    """What the viewer may know, with nothing told twice."""
    member, gm = (viewer.member, viewer.gm) if viewer else (None, False)
    heard, heard_last = [], False
    for event in events:
        included = event.audience.includes(member, gm)
        if included and not (event.veiled and heard_last):
            heard.append(event)
        heard_last = included
    return heard


def report(heard: Sequence[Event]) -> list[Event]:
    """A line for each thing that happened, without the dice that did not decide it."""
    told = [_briefly(event) for event in heard if event.text and event.kind not in _UNREPORTED]
    # A last call that has been answered is no longer a call.
    told = [event for event in told[:-1] if event.kind is not Kind.LAST_CALL] + told[-1:]
    told = _with_dashes(_whole_moves(_without_repeats(_volleys(told))))
    return list(_runs_together(condensed(_plain_misses(told))))


def news(heard: Iterable[Event], creatures: Set[int]) -> list[Event]:
    """What befell these creatures, and what came of their attacks."""
    return [
        _briefly(event)
        for event in heard
        if not creatures.isdisjoint(event.about)
        and (event.kind not in _NOT_NEWS or _is_push(event))
    ]


def _briefly(event: Event) -> Event:
    return evolve(event, text=event.brief) if event.brief else event


def _is_walk(event: Event) -> bool:
    return isinstance(event.mark, PathMark) and event.actor is not None


def _is_push(event: Event) -> bool:
    return isinstance(event.mark, PathMark) and event.actor is None


def _whole_moves(events: list[Event]) -> list[Event]:
    """A creature's move is told once in a wave, where it ends, whatever interrupted it."""
    kept, moves_on = [], set[int | None]()
    for event in reversed(events):
        if _is_walk(event):
            if event.actor in moves_on:
                continue
            moves_on.add(event.actor)
        elif event.kind in _BREAKS:
            moves_on.clear()
        kept.append(event)
    return kept[::-1]


def _with_dashes(events: list[Event]) -> list[Event]:
    """A Dash is told with the move that it lengthened."""
    told = dict(enumerate(events))
    dashes: dict[tuple[int, ...], list[int]] = {}
    for place, event in enumerate(events):
        if event.kind in _BREAKS:
            dashes.clear()
        elif event.kind is Kind.MOVE and event.means:
            dashes.setdefault(event.about[:1], []).append(place)
        elif event.kind is Kind.MOVE and event.about[:1] in dashes and event.actor is not None:
            names = ", ".join(told.pop(each).means for each in dashes.pop(event.about[:1]))
            told[place] = evolve(event, text=f"{event.text.removesuffix('.')} ({names}).")
    return list(told.values())


def _plain_misses(events: Iterable[Event]) -> Iterator[Event]:
    """A miss with a weapon that has been named already fits a phone's line without it."""
    named = set()
    for event in events:
        if event.kind is Kind.MISS and event.means in named:
            yield evolve(event, text=event.text.removesuffix(f" ({event.means})"))
        else:
            yield event
        named.add(event.means)


def _runs_together(events: Iterable[Event]) -> Iterator[Event]:
    """Moves that are made at once share a line, and so do contests."""
    for kind, same in groupby(events, lambda event: event.kind):
        first, *rest = same
        if kind is Kind.MOVE:
            yield evolve(first, text=" ".join(event.text for event in (first, *rest)))
        elif kind is Kind.CONTEST:
            rivals = (event.text.split(": ", 1)[-1] for event in rest)
            yield evolve(first, text="; ".join((first.text, *rivals)))
        else:
            yield from (first, *rest)


def _without_repeats(events: list[Event]) -> list[Event]:
    """Leave out a line that the next one says again, or that the ruling under way has said."""
    kept, ruling = [], ""
    for event, following in pairwise([*events, Event(Kind.NOTE, "")]):
        if event.kind is Kind.RULING:
            before, ruling = ruling, event.text
            if before.startswith(ruling.removesuffix(".")):
                continue
        elif event.kind in (*_ATTACKS, *_BREAKS, Kind.SPELL):
            ruling = ""
        if not _says_again(following, event):
            kept.append(event)
    return kept


def _says_again(later: Event, earlier: Event) -> bool:
    if earlier.kind is Kind.REACTION:
        return earlier.actor in later.about and earlier.means in later.text
    return earlier.kind is Kind.AREA and later.share is not None and later.means == earlier.means


def _volleys(events: list[Event]) -> list[Event]:
    """One line for each roll that fell on many, followed by what became of them."""
    places: dict[int, list[int]] = {}
    for place, event in enumerate(events):
        if event.share:
            places.setdefault(event.share.volley, []).append(place)
    told = []
    for place, event in enumerate(events):
        if event.share is None:
            told.append(event)
        elif place == places[event.share.volley][0]:
            told.append(_volley([events[each] for each in places[event.share.volley]]))
    return told


def _volley(events: list[Event]) -> Event:
    shares = [event.share for event in events if event.share]
    rolled = next((e.text for e in events if e.share and not e.share.victim), None)
    saves = {share.victim: share for share in shares if share.save}
    harm: dict[str, list[str]] = {}
    for share in shares:
        if share.victim and not share.save:
            harm.setdefault(share.victim, []).append(share.result)
    alike: dict[tuple[str, str], list[str]] = {}
    for victim in saves | harm:
        save = saves.get(victim)
        named = f"{victim} ({save.result})" if save else victim
        alike.setdefault((_verdict(save), _summed(harm.get(victim, []))), []).append(named)
    test = next((share.save for share in saves.values()), "")
    lead = ". ".join(filter(None, [rolled, test])) if rolled else f"{events[0].means}: {test}"
    groups = (_victims(*fate, names) for fate, names in sorted(alike.items()))
    kind = Kind.DAMAGE if harm else Kind.ROLL
    about = tuple(key for event in events for key in event.about)
    return evolve(events[0], kind=kind, text=" ".join([f"{lead}.", *groups]), about=about)


def _summed(harms: list[str]) -> str:
    """Three darts of 4 are `3 × 4 force`."""
    return " + ".join(f"{n} × {harm}" if n > 1 else harm for harm, n in Counter(harms).items())


def _verdict(save: Share | None) -> str:
    return "" if save is None else "Saved: " if save.saved else "Failed: "


def _victims(verdict: str, harm: str, names: list[str]) -> str:
    takes = f" take{'s' * (len(names) == 1)} {harm}" if harm else ""
    return f"{verdict}{listed(names)}{takes}."
