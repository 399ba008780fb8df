"""What has happened: each fight's log, each channel's undo steps, and the commands carried out."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from typing import Any

from sqlalchemy import bindparam, func, select

from bot.priority import unless_small
from bot.store import codec, damage
from bot.store.campaigns import Campaign
from bot.store.damage import Damaged, noticing
from bot.store.schema import receipts, revisions, undo_steps
from bot.store.transactions import Reader, Writer
from rules.model import Event, Kind, Vitals
from rules.packs import Ruleset

UNDO_DEPTH = 100
REVISIONS_KEPT = 5000
#: What the log shows in the place of an entry that cannot be read.
GAP = Event(Kind.NOTE, "A part of the fight's log is damaged here.")
_PRUNE_EVERY = 50
_STACK = (
    select(undo_steps)
    .filter_by(campaign=bindparam("campaign"), channel=bindparam("channel"))
    .order_by(undo_steps.c.id.desc())
)
_DROP_TOO_DEEP = undo_steps.delete().where(
    undo_steps.c.id.in_(_STACK.with_only_columns(undo_steps.c.id).offset(UNDO_DEPTH))
)

_UP_TO = (
    select(revisions.c.events)
    .filter_by(encounter=bindparam("encounter"))
    .where(revisions.c.number <= bindparam("until"))
)
# Found from the end, so that a long fight's earlier rounds are not gone through.
_ROUND_BEFORE = (
    _UP_TO.with_only_columns(revisions.c.number)
    .where(revisions.c.round < bindparam("round"))
    .order_by(revisions.c.number.desc())
    .limit(1)
    .correlate(None)
)
_OF_ROUND = _UP_TO.where(
    revisions.c.round == bindparam("round"),
    revisions.c.number > func.coalesce(_ROUND_BEFORE.scalar_subquery(), -1),
).order_by(revisions.c.number)


@dataclass(frozen=True)
class Effects:
    """What a change did beyond the snapshot of its fight."""

    label: str
    public: bool = True  # whether the table was told of it
    counter: int = 0  # where the fight's dice stood before it
    revision: int = 0  # the fight's, before it
    seconds: int = 0  # game time that passed outside the fight
    xp: Mapping[int, Fraction] = field(default_factory=dict)
    # Before and after, for each character that the change left outside the fight.
    vitals: Mapping[int, tuple[Vitals, Vitals]] = field(default_factory=dict)


@dataclass(frozen=True)
class UndoStep:
    effects: Effects
    encounter: int | None = None  # the fight that was running in the channel
    snapshot: bytes | None = None  # that fight beforehand, if the change touched it
    id: int = 0
    homebrew: int | None = None  # as that fight's was, if it was part of the way into a round


EFFECTS = codec.Form("undo step", Effects)


async def has_receipt(db: Reader, interaction: int) -> bool:
    query = select(receipts.c.at).where(receipts.c.interaction == interaction)
    return (await db.read(query)).first() is not None


async def add_receipt(db: Writer, interaction: int, now: datetime, repeated: Exception) -> None:
    await db.insert_new(receipts, {"interaction": interaction, "at": now.timestamp()}, repeated)


async def add_revision(
    db: Writer,
    encounter: int,
    number: int,
    events: bytes | None,
    now: datetime,
    in_round: int | None = None,
) -> None:
    row = {"encounter": encounter, "number": number, "events": events, "at": now.timestamp()}
    await db.insert(revisions, row | {"round": in_round})
    if number > REVISIONS_KEPT and number % _PRUNE_EVERY == 0:
        old = revisions.c.number <= number - REVISIONS_KEPT
        await db.write(revisions.delete().where(revisions.c.encounter == encounter, old))


async def log(
    db: Reader, encounter: int, only: int | None = None, within: range | None = None
) -> dict[int, tuple[Event, ...]]:
    """A fight's events by revision, oldest first, whoever may see them."""
    query = select(revisions.c.number, revisions.c.events).where(
        revisions.c.encounter == encounter, revisions.c.events.is_not(None)
    )
    if within is not None:
        query = query.where(revisions.c.number.between(within.start, within.stop - 1))
    if only is not None:
        query = query.where(revisions.c.number == only)
    rows = (await db.read(query.order_by(revisions.c.number))).all()
    return await asyncio.to_thread(lambda: {number: _logged(events) for number, events in rows})


async def of_round(db: Reader, encounter: int, number: int, until: int) -> list[tuple[Event, ...]]:
    """The events of each change that made up a round, as far as a revision."""
    rows = await db.look_up(_OF_ROUND, {"encounter": encounter, "round": number, "until": until})
    packed = [row.events for row in rows]
    return await unless_small(codec.are_small(*packed), lambda: list(map(_logged, packed)))


async def take_back(db: Writer, encounter: int, since: int) -> set[int]:
    """Take later changes out of their rounds, and say which rounds. The log keeps them."""
    later = (revisions.c.encounter == encounter) & (revisions.c.number > since)
    query = select(revisions.c.round).where(later, revisions.c.round.is_not(None))
    rounds = set((await db.read(query)).scalars())
    await db.write(revisions.update().where(later), {"round": None})
    return rounds


async def rewrite_log(db: Writer, encounter: int, number: int, events: bytes | None) -> None:
    this = (revisions.c.encounter == encounter) & (revisions.c.number == number)
    await db.write(revisions.update().where(this), {"events": events})


async def clear_log(db: Writer, encounter: int) -> None:
    await db.write(revisions.delete().filter_by(encounter=encounter))


async def push(db: Writer, campaign: Campaign, channel: int, step: UndoStep) -> None:
    row = {
        "campaign": campaign.id,
        "channel": channel,
        "encounter": step.encounter,
        "effects": EFFECTS.dump(step.effects, campaign.rules.ruleset),
        "homebrew": step.homebrew,
        "snapshot": step.snapshot,
    }
    await db.insert(undo_steps, row)
    await db.write(_DROP_TOO_DEEP, {"campaign": campaign.id, "channel": channel})


async def last_step(db: Reader, campaign: Campaign, channel: int) -> UndoStep | None:
    row = (await db.read(_STACK.limit(1), {"campaign": campaign.id, "channel": channel})).first()
    return await asyncio.to_thread(step_in, row, campaign.rules.ruleset) if row else None


async def steps_of(db: Reader, campaign: Campaign, encounter: int) -> list[UndoStep]:
    """The sound steps that changed a fight, newest first."""
    query = select(undo_steps).filter_by(encounter=encounter).order_by(undo_steps.c.id.desc())
    rows = (await db.read(query.where(undo_steps.c.snapshot.is_not(None)))).all()

    def sound() -> Iterator[UndoStep]:
        for row in rows:
            with suppress(Damaged):
                yield step_in(row, campaign.rules.ruleset)

    return await asyncio.to_thread(list, sound())


def step_in(row: Any, ruleset: Ruleset | None = None) -> UndoStep:
    with noticing(damage.UNDO_STEP):
        codec.require_whole(row.snapshot)
        effects = EFFECTS.load(row.effects, ruleset)
        return UndoStep(effects, row.encounter, row.snapshot, row.id, row.homebrew)


async def drop_last(db: Writer, campaign: int, channel: int) -> None:
    last = undo_steps.c.id.in_(_STACK.with_only_columns(undo_steps.c.id).limit(1))
    await db.write(undo_steps.delete().where(last), {"campaign": campaign, "channel": channel})


async def forget(db: Writer, encounter: int, after: int = 0) -> None:
    """Drop the steps that changed a fight, or only those newer than one."""
    changed_it = (undo_steps.c.encounter == encounter) & undo_steps.c.snapshot.is_not(None)
    await db.write(undo_steps.delete().where(changed_it, undo_steps.c.id > after))


async def drop(db: Writer, step: UndoStep) -> None:
    await db.write(undo_steps.delete().where(undo_steps.c.id == step.id))


def _logged(packed: bytes | None) -> tuple[Event, ...]:
    try:
        return codec.unpack_events(packed)
    except Damaged:
        return (GAP,)
