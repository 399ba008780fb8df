"""Play-by-post deadlines. Each is a letter in the outbox, so it outlives any one process."""

import asyncio
from contextlib import suppress
from datetime import timedelta

from bot.services import advances, letters
from bot.services.advances import STEWARD, Advance
from bot.services.gateway import Gateway
from bot.services.types import Caller, Played
from bot.services.work import Work
from bot.store import outbox
from bot.store.campaigns import Campaign
from bot.store.encounters import Encounter
from bot.store.history import Effects
from bot.store.outbox import Errand, Letter
from rules.model import Event, Kind
from rules.model.commands import FillIn, Resolve, TimeUp
from rules.refusals import Refusal
from rules.views import awaited_players

SHORTEST = timedelta(minutes=1)
LONGEST = timedelta(days=30)
MOST_LAPSES = 3
_OFF = timedelta()


class Deadlines:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def meet(self, campaign: Campaign, encounter: Encounter, timer: Letter) -> None:
        """Act on a timer that is due, unless play has moved on and cancelled it."""
        caller = Caller(STEWARD.member, encounter.channel, campaign.guild, campaign=campaign.id)
        async with self._gateway.locked(caller) as work:
            waiting = await outbox.waiting(work.db, encounter.id)
            if timer.id not in {letter.id for letter in waiting}:
                return
            if (running := work.running) and running.deadline:
                if timer.errand is Errand.DEADLINE:
                    await _resolve(work, running)
                elif running.deadline > work.now:
                    await _warn(work, running)
            await outbox.remove(work.db, [timer])


async def set_deadline(work: Work, every: timedelta | None) -> Played:
    encounter = work.encounter
    work.require_gm("set a deadline")
    if every and not SHORTEST <= every <= LONGEST:
        raise Refusal("A deadline is from 1 minute to 30 days. Give one like 24h, or turn it off.")
    text = (
        "Orders now have a deadline, shown on the board. When it passes, the round resolves."
        if every
        else "Orders have no deadline now."
    )
    advance = Advance.of(encounter, Event(Kind.NOTE, text))
    after = await work.store(encounter, advance, deadline_every=every or _OFF)
    return Played(work.seat(after), advance.events, announced=True)


async def _warn(work: Work, encounter: Encounter) -> None:
    if asked := letters.asked(encounter.fight):
        members = {*filter(None, asked), *(work.campaign.gms if None in asked else ())}
        await work.post(encounter, [Letter(Errand.PROMPT, work.now, m) for m in sorted(members)])
    elif missing := await asyncio.to_thread(awaited_players, encounter.fight):
        await work.post(encounter, letters.reminder(missing, work.campaign, work.now))


async def _resolve(work: Work, encounter: Encounter) -> None:
    if encounter.lapses >= MOST_LAPSES:
        await _turn_off(work, encounter, f"No one has played through {MOST_LAPSES} deadlines.")
        return
    asking = bool(letters.asked(encounter.fight))
    news = "No answer came in time." if asking else "The deadline has passed."
    advance = Advance.of(encounter, Event(Kind.NOTE, news))
    if encounter.fight.wave == 1 and not asking:
        with suppress(Refusal):  # no monster lacks an order
            advance = await advances.run(work.host, encounter.seed, advance, STEWARD, [FillIn()])
    try:
        go_on = TimeUp() if asking else Resolve(anyway=True, unattended=True)
        advance = await advances.run(work.host, encounter.seed, advance, STEWARD, [go_on])
    except Refusal:
        await _turn_off(work, encounter, "The round could not be resolved at its deadline.")
        return
    every = encounter.deadline_every
    await work.store(encounter, advance, lapses=encounter.lapses + 1, deadline_every=every)
    await work.remember(Effects("/resolve"), advance)


async def _turn_off(work: Work, encounter: Encounter, why: str) -> None:
    note = Event(Kind.NOTE, f"{why} The deadline is off until a GM sets it again.")
    await work.store(encounter, Advance.of(encounter, note), deadline_every=_OFF)
