"""The write path: one locked transaction, and all that goes with storing a fight's new state."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from fractions import Fraction

from bot.host import Host
from bot.priority import unless_small
from bot.services import advances, letters
from bot.services.advances import STEWARD, Advance
from bot.services.places import Place
from bot.store import campaigns, characters, encounters, history, outbox
from bot.store.characters import Character
from bot.store.encounters import Encounter
from bot.store.history import Effects, UndoStep
from bot.store.outbox import Errand, Letter
from bot.store.transactions import Writer
from rules import engine
from rules.model import Actor, Fight, HouseRules, evolve
from rules.model.commands import Command
from rules.refusals import Refusal
from rules.views import round_in_hand


@dataclass
class Work(Place):
    """A place under its server's lock. Read first and write last: see `Writer`."""

    db: Writer
    host: Host
    now: datetime
    posted: set[int] = field(default_factory=set)

    async def run(
        self, encounter: Encounter, commands: Sequence[Command], actor: Actor | None = None
    ) -> Advance:
        start = Advance.of(encounter)
        return await advances.run(self.host, encounter.seed, start, actor or self.actor, commands)

    async def in_step(
        self, encounter: Encounter, start: Advance, changed: Iterable[Character]
    ) -> Advance:
        """The fight with the campaign's present rules, and these characters' present sheets."""
        commands = advances.updates(start.fight, self.rules_for(start.fight), changed)
        updated = await advances.run(
            self.host, encounter.seed, evolve(start, events=()), STEWARD, commands
        )
        return evolve(updated, events=start.events + updated.events)

    async def refit(self, seed: int, start: Advance, stored: Iterable[Character]) -> Advance:
        """The fight with the sheets that follow from what its characters now carry."""
        commands = await asyncio.to_thread(
            advances.refits, start.fight, self.campaign.rules, stored
        )
        updated = await advances.run(self.host, seed, evolve(start, events=()), STEWARD, commands)
        return evolve(updated, events=start.events + updated.events)

    def rules_for(self, fight: Fight) -> HouseRules:
        """The campaign's settings count at once, but its homebrew only as a round begins."""
        return evolve(self.campaign.rules, ruleset=fight.rules.ruleset)

    async def save_campaign(self) -> None:
        """A server's default campaign is stored only once something is kept in it."""
        if not self.campaign.id:
            self.campaign = evolve(self.campaign, id=await campaigns.add(self.db, self.campaign))

    async def set_gms(self, gms: Iterable[int]) -> None:
        await self.save_campaign()
        wanted = frozenset(gms)
        for member in wanted ^ self.campaign.gms:
            await campaigns.set_member(self.db, self.campaign.id, member, gm=member in wanted)
            if member not in wanted:  # it may hold secrets that are no longer theirs
                await encounters.delete_prepared(self.db, self.campaign.id, member)
        self.campaign = evolve(self.campaign, gms=wanted)

    async def require_free_dm(self, member: int) -> None:
        """A GM has one DM, whatever number of campaigns they run."""
        if await encounters.prepared_by(self.db, member):
            raise Refusal(
                "You are preparing a fight here already. Keep it with /fight save, and put it "
                "away with /fight end."
            )

    async def store(
        self,
        before: Encounter,
        advance: Advance,
        *,
        announce: bool = True,
        lapses: int = 0,
        deadline_every: timedelta | None = None,
        undone: Set[int] | None = None,
    ) -> Encounter:
        """Store a fight's next revision. A `deadline_every` of zero turns its deadline off.

        An undo gives the rounds that it has cut into.
        """
        if before.preparer:
            _require_no_play(before.fight, advance.fight, deadline_every)
            if before.fight.ended:
                await self.require_free_dm(before.preparer)
        resolving = before.fight.agenda is not None or lapses > 0
        if resolving and not self.actor.gm:
            advance = evolve(advance, events=letters.for_absent_gm(advance.events))
        since = before.homebrew
        if since != self.campaign.homebrew and advances.opens_round(before.fight, advance.fight):
            advance, since = await self.with_edits(before, advance), self.campaign.homebrew
        if advances.is_refitted(before.fight, advance.fight):
            stored = await characters.of(self.db, self.campaign)
            advance = await self.refit(before.seed, advance, stored)
        packed = await advances.pack(before, advance)
        fight = advance.fight
        every = before.deadline_every if deadline_every is None else deadline_every or None
        after = evolve(
            before,
            fight=fight,
            snapshot=packed.snapshot,
            counter=advance.counter,
            revision=before.revision + 1,
            deadline=self._deadline(before, fight, every, afresh=deadline_every is not None),
            deadline_every=every,
            lapses=lapses,
            homebrew=since,
        )
        await encounters.save(self.db, after, self.now)
        in_round = None
        if announce and undone is None:
            in_round = advances.round_told(before.fight, advance)
        await history.add_revision(
            self.db, after.id, after.revision, packed.log, self.now, in_round
        )
        await self._carry_over(after.id, before.fight, fight)

        rounds = {in_round, *(undone or ())}
        if fight.ended != before.fight.ended:  # a report must say truly whether it is waiting
            rounds |= {round_in_hand(each) for each in (before.fight, fight) if each.agenda}
        post = [
            Letter(Errand.REPORT, self.now, snapshot=packed.snapshot, round=number)
            for number in sorted(filter(None, rounds))
        ]
        if announce and packed.story and in_round is None:
            post.append(Letter(Errand.STORY, self.now, None, packed.story, packed.snapshot))
        change = letters.Change(before.fight, fight, advance.events, self.caller.by_message)
        shown = letters.showing(change, self.campaign, self.actor, self.now, self.host.throttled)
        post += await unless_small(
            advance.is_small, lambda: [evolve(each, round=in_round) for each in shown]
        )
        if after.deadline != before.deadline:
            await outbox.cancel_timers(self.db, after.id)
            post += letters.timers(after)
        await self.post(after, post)
        return after

    async def post(self, encounter: Encounter, post: Iterable[Letter]) -> None:
        if encounter.preparer:  # it has no board, and its GM has the reply
            return
        await outbox.add(self.db, encounter.id, encounter.revision, post)
        self.posted.add(encounter.id)

    async def pay(self, xp: Mapping[int, Fraction], reason: str) -> None:
        await characters.award(self.db, xp, reason, self.now)

    async def remember(self, effects: Effects, advance: Advance | None = None) -> None:
        """Make what was just done the channel's next thing to undo."""
        step = UndoStep(effects, self.running.id if self.running else None)
        if self.running and advance:
            left = advances.released(self.running.fight, advance.fight)
            vitals = {**effects.vitals, **{c: (state, state) for c, state in left.items()}}
            public = any(event.audience.everyone for event in advance.events)
            effects = evolve(effects, public=public, counter=self.running.counter, vitals=vitals)
            effects = evolve(effects, revision=self.running.revision)
            step = evolve(step, effects=effects, snapshot=self.running.snapshot)
            if advances.is_mid_round(self.running.fight):
                step = evolve(step, homebrew=self.running.homebrew)
        await history.push(self.db, self.campaign, self.caller.channel, step)

    async def with_edits(self, encounter: Encounter, advance: Advance) -> Advance:
        """The fight with the campaign's latest homebrew, and the sheets that follow from it."""
        rules = evolve(advance.fight.rules, ruleset=self.campaign.rules.ruleset)
        edited = evolve(advance, fight=advance.fight.under(rules))
        return await self.in_step(encounter, edited, await characters.of(self.db, self.campaign))

    async def _carry_over(self, encounter: int, before: Fight, after: Fight) -> None:
        """Keep the characters, the list of players and the campaign's clock true to the fight."""
        were = advances.characters_in(before)
        for character, creature in advances.characters_in(after).items():
            vitals = engine.vitals(creature, after)
            if character not in were or vitals != engine.vitals(were[character], before):
                await characters.set_vitals(self.db, self.campaign, character, vitals, encounter)
        for character, vitals in advances.released(before, after).items():
            await characters.set_vitals(self.db, self.campaign, character, vitals, None)
        newcomers = letters.players(after) - letters.players(before)
        await encounters.add_participants(self.db, self.campaign.id, encounter, newcomers)
        await campaigns.move_clock(self.db, self.campaign.id, after.seconds - before.seconds)

    def _deadline(
        self, before: Encounter, fight: Fight, every: timedelta | None, *, afresh: bool
    ) -> datetime | None:
        """The clock starts again with each wave and new question, and stops while the GM steps."""
        paused = fight.exploration or (fight.agenda and fight.agenda.stepping)
        if every is None or fight.ended or paused:
            return None
        same_wait = fight.place_in_play == before.fight.place_in_play
        same_wait &= letters.asked(fight).items() <= letters.asked(before.fight).items()
        return before.deadline if before.deadline and same_wait and not afresh else self.now + every


def _require_no_play(before: Fight, after: Fight, deadline: timedelta | None) -> None:
    """A fight that is being prepared must never reach a player, or move the campaign's clock."""
    played = after.begun or after.exploration or any(each.order for each in after.creatures)
    if played or letters.players(after) or after.seconds != before.seconds or deadline:
        raise Refusal(
            "This fight is only being prepared, so it has no players, orders or clock. Use "
            "/fight save, and then /fight start saved: in the table's channel. Your commands in "
            "this DM go to it until you use /fight end."
        )
