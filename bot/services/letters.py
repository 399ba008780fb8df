"""Deciding what a change puts in the outbox, and for whom."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from bot.services.advances import STEWARD
from bot.store import codec
from bot.store.campaigns import Campaign
from bot.store.encounters import Encounter
from bot.store.outbox import Errand, Letter
from rules.model import GM_ONLY, Actor, Event, Fight, Kind, Turn, evolve
from rules.views import awaited_players

_WARNING_SHARE = 4  # the reminder goes out with a quarter of the time left
LULL = timedelta(seconds=90)


@dataclass(frozen=True)
class Change:
    before: Fight
    after: Fight
    events: tuple[Event, ...]
    by_message: bool

    @cached_property
    def kinds(self) -> set[Kind]:
        return {event.kind for event in self.events}

    @cached_property
    def ordered(self) -> set[int | None]:
        """Those whose orders have changed, provided that nothing else has. None is the GM."""
        before, after = self.before, self.after

        def bare(fight: Fight) -> Fight:
            creatures = tuple(evolve(each, order=None, turn=Turn()) for each in fight.creatures)
            return evolve(fight, creatures=creatures, all_declared=before.all_declared)

        pairs = zip(before.creatures, after.creatures, strict=False)
        ordered = {now.owner for was, now in pairs if was.order != now.order}
        return ordered if ordered and bare(before) == bare(after) else set()


def players(fight: Fight) -> set[int]:
    return {creature.player for creature in fight.creatures if creature.player is not None}


def notices_for(viewer: Actor, events: Iterable[Event]) -> tuple[Event, ...]:
    """What is meant for this member in particular, as against what a GM merely may see."""
    return tuple(
        event
        for event in events
        if event.kind is Kind.NOTICE
        and event.audience.includes(viewer.member, viewer.gm and not event.audience.members)
    )


def panels(members: Iterable[int], campaign: Campaign, now: datetime) -> list[Letter]:
    return [Letter(Errand.PANEL, now, m) for m in sorted(set(members) - campaign.without_dms)]


def reminder(members: Iterable[int], campaign: Campaign, now: datetime) -> list[Letter]:
    return [Letter(Errand.REMINDER, now), *panels(members, campaign, now)]


def timers(encounter: Encounter) -> list[Letter]:
    due, every = encounter.deadline, encounter.deadline_every
    if due is None or every is None:
        return []
    return [Letter(Errand.LAST_CHANCE, due - every / _WARNING_SHARE), Letter(Errand.DEADLINE, due)]


def showing(
    change: Change, campaign: Campaign, actor: Actor, now: datetime, throttled: bool
) -> Iterator[Letter]:
    """All that brings the board and each member up to date."""
    if throttled and _board_can_wait(change):
        yield Letter(Errand.TICK, now + LULL)
    else:
        yield Letter(Errand.BOARD, now)
    yield from _private(change, campaign, actor, now)
    yield from _panels_after(change, campaign, now, throttled)


def _board_can_wait(change: Change) -> bool:
    """A player's order is worth one request: their mark on the board, or the reply to their words.

    The GM's orders, and a pause that the report tells of, go with the board's next edit.
    """
    before, after = change.before, change.after
    if not change.ordered:
        return Kind.PAUSED in change.kinds
    if change.ordered == {None} or after.wave > 1:
        return True
    missing = awaited_players(after)
    return (change.by_message and bool(missing)) or missing == awaited_players(before)


def _private(change: Change, campaign: Campaign, actor: Actor, now: datetime) -> Iterator[Letter]:
    """Notices and prompts. A prompt for the actor is already in their reply."""
    before, after, events, kinds = change.before, change.after, change.events, change.kinds
    named = {member for event in events for member in event.audience.members}
    for member in sorted((players(after) | campaign.gms | named) - {STEWARD.member}):
        if theirs := notices_for(campaign.actor(member), events):
            yield Letter(Errand.NOTICE, now, member, events=codec.pack_events(theirs))
    if Kind.PAUSED in kinds:
        for member in sorted(_newly_asked(before, after, campaign, actor) - {actor.member}):
            yield Letter(Errand.PROMPT, now, member)
    if _last_has_declared(before, after):
        # A GM who gave that order for someone else needs no telling.
        for gm in sorted(campaign.gms - ({actor.member} - players(after))):
            yield Letter(Errand.ALL_DECLARED, now, gm)


def _panels_after(
    change: Change, campaign: Campaign, now: datetime, throttled: bool
) -> Iterator[Letter]:
    before, after, kinds = change.before, change.after, change.kinds
    # An undo, too, may call for orders afresh.
    calls = before.stamp != after.stamp and not (after.agenda or after.ended)
    calls |= bool(kinds & {Kind.NEW_ROUND, Kind.LAST_CALL})
    new = panels(players(after) - (set() if calls else players(before)), campaign, now)
    yield from new
    # One player's order changes no other's panel.
    outdated = players(before) & change.ordered if change.ordered else players(before)
    for member in sorted(outdated - {letter.member for letter in new}):
        if change.ordered:  # the reply has shown the order, and the next panel may come first
            yield Letter(Errand.ECHO, now + LULL * throttled, member)
        elif throttled and _is_done_with_panel(change, member):
            yield Letter(Errand.ECHO, now + LULL, member)
        else:
            yield Letter(Errand.REFRESH, now, member)


def _is_done_with_panel(change: Change, member: int) -> bool:
    """Their orders are all given, and its controls still work if they change their mind."""
    after = change.after
    own = [creature for creature in after.creatures if creature.owner == member]
    same_wave = change.before.stamp == after.stamp and not after.ended
    return same_wave and bool(own) and all(creature.order for creature in own)


def _last_has_declared(before: Fight, after: Fight) -> bool:
    same_wave = before.place_in_play == after.place_in_play
    return same_wave and after.all_declared > before.all_declared and bool(awaited_players(before))


def for_absent_gm(events: Iterable[Event]) -> tuple[Event, ...]:
    """A round that goes on without a GM has no reply in which to show them its secret parts."""
    return tuple(
        replace(event, kind=Kind.NOTICE) if _is_secret_story(event) else event for event in events
    )


def _is_secret_story(event: Event) -> bool:
    return event.audience == GM_ONLY and event.kind is not Kind.PAUSED


def asked(fight: Fight) -> dict[int | None, int]:
    """The question that each member has in front of them. None is any GM."""
    prompts = fight.agenda.prompts if fight.agenda else ()
    return {prompt.member: prompt.id for prompt in reversed(prompts)}


def _newly_asked(before: Fight, after: Fight, campaign: Campaign, actor: Actor) -> set[int]:
    new = {member for member, _ in asked(after).items() - asked(before).items()}
    for_gm = None in new or not asked(after)  # with no question, the plan is waiting
    return {*filter(None, new), *(campaign.gms if for_gm and not actor.gm else ())}
