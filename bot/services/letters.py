"""Deciding what a change puts in the outbox, and for whom."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from bot.services.advances import STEWARD
from bot.store import codec
from bot.store.campaigns import Campaign
from bot.store.encounters import Encounter
from bot.store.outbox import Errand, Letter
from rules.model import GM_ONLY, Actor, Event, Fight, Kind, Turn, evolve
from rules.views import fight_view
from rules.views.types import Status

_WARNING_SHARE = 4  # the reminder goes out with a quarter of the time left


def players(fight: Fight) -> set[int]:
    return {creature.player for creature in fight.creatures if creature.player is not None}


def missing_players(fight: Fight) -> frozenset[int]:
    return frozenset(
        creature.owner
        for creature in fight_view(fight, STEWARD).creatures
        if creature.owner is not None and creature.status in (Status.MISSING, Status.MAY_DECLARE)
    )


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


def private(
    before: Fight,
    after: Fight,
    events: tuple[Event, ...],
    campaign: Campaign,
    actor: Actor,
    now: datetime,
) -> Iterator[Letter]:
    """Notices, prompts and panels. A prompt for the actor is already in their reply."""
    named = {member for event in events for member in event.audience.members}
    for member in sorted((players(after) | campaign.gms | named) - {STEWARD.member}):
        if theirs := notices_for(campaign.actor(member), events):
            yield Letter(Errand.NOTICE, now, member, events=codec.pack_events(theirs))
    kinds = {event.kind for event in events}
    if Kind.PAUSED in kinds:
        for member in sorted(_newly_asked(before, after, campaign, actor) - {actor.member}):
            yield Letter(Errand.PROMPT, now, member)
    if _last_has_declared(before, after):
        # A GM who gave that order for someone else needs no telling.
        for gm in sorted(campaign.gms - ({actor.member} - players(after))):
            yield Letter(Errand.ALL_DECLARED, now, gm)
    # An undo, too, may call for orders afresh.
    calls = before.stamp != after.stamp and not (after.agenda or after.ended)
    calls |= bool(kinds & {Kind.NEW_ROUND, Kind.LAST_CALL})
    new = panels(players(after) - (set() if calls else players(before)), campaign, now)
    yield from new
    for member in sorted(_outdated(before, after) - {letter.member for letter in new}):
        yield Letter(Errand.REFRESH, now, member)


def _outdated(before: Fight, after: Fight) -> set[int]:
    """Those whose panels may no longer be true. One player's order changes no other's."""

    def bare(fight: Fight) -> Fight:
        creatures = tuple(evolve(each, order=None, turn=Turn()) for each in fight.creatures)
        return evolve(fight, creatures=creatures, all_declared=before.all_declared)

    pairs = zip(before.creatures, after.creatures, strict=False)
    ordered = {now.owner for was, now in pairs if was.order != now.order}
    only_orders = ordered and bare(before) == bare(after)
    return players(before) & ordered if only_orders else players(before)


def _last_has_declared(before: Fight, after: Fight) -> bool:
    same_wave = before.place_in_play == after.place_in_play
    return same_wave and after.all_declared > before.all_declared and bool(missing_players(before))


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
