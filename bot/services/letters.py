"""Deciding what a change puts in the outbox, and for whom."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from bot.services.advances import STEWARD
from bot.store import codec
from bot.store.campaigns import Campaign
from bot.store.encounters import Encounter
from bot.store.outbox import Errand, Letter
from rules.model import GM_ONLY, Actor, Event, Fight, Kind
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
    has_panel = set() if kinds & {Kind.NEW_ROUND, Kind.LAST_CALL} else players(before)
    if len(after.creatures) > len(before.creatures):
        # A panel that was sent before there was anyone to fight has no targets on it.
        has_panel -= {m for m in has_panel if not _faces_foes(before, m) and _faces_foes(after, m)}
    yield from panels(players(after) - has_panel, campaign, now)


def _last_has_declared(before: Fight, after: Fight) -> bool:
    same_wave = before.place_in_play == after.place_in_play
    return same_wave and after.all_declared > before.all_declared and bool(missing_players(before))


def _faces_foes(fight: Fight, member: int) -> bool:
    seen = fight_view(fight, Actor(member)).creatures
    sides = {creature.side for creature in seen if creature.owner == member}
    return any(creature.side not in sides for creature in seen)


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
