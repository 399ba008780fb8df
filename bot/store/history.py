"""What has happened: each fight's log, each channel's undo steps, and the commands carried out."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction

from sqlalchemy import bindparam, select

from bot.store import codec
from bot.store.schema import receipts, revisions, undo_steps
from bot.store.transactions import Reader, Writer
from rules.model import Event, Vitals

UNDO_DEPTH = 100
REVISIONS_KEPT = 5000
_PRUNE_EVERY = 50
_STACK = (
    select(undo_steps)
    .filter_by(campaign=bindparam("campaign"), channel=bindparam("channel"))
    .order_by(undo_steps.c.id.desc())
)
_DROP_TOO_DEEP = undo_steps.delete().where(
    undo_steps.c.id.in_(_STACK.with_only_columns(undo_steps.c.id).offset(UNDO_DEPTH))
)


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
    return await asyncio.to_thread(
        lambda: {number: codec.unpack_events(events) for number, events in rows}
    )


async def of_round(db: Reader, encounter: int, number: int, until: int) -> list[tuple[Event, ...]]:
    """The events of each change that made up a round, as far as a revision."""
    query = select(revisions.c.events).filter_by(encounter=encounter, round=number)
    query = query.where(revisions.c.number <= until).order_by(revisions.c.number)
    packed = (await db.read(query)).scalars().all()
    return await asyncio.to_thread(lambda: list(map(codec.unpack_events, packed)))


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


async def push(db: Writer, campaign: int, channel: int, step: UndoStep) -> None:
    row = {
        "campaign": campaign,
        "channel": channel,
        "encounter": step.encounter,
        "effects": EFFECTS.dump(step.effects),
        "snapshot": step.snapshot,
    }
    await db.insert(undo_steps, row)
    await db.write(_DROP_TOO_DEEP, {"campaign": campaign, "channel": channel})


async def last_step(db: Reader, campaign: int, channel: int) -> UndoStep | None:
    row = (await db.read(_STACK.limit(1), {"campaign": campaign, "channel": channel})).first()
    if row is None:
        return None
    return UndoStep(EFFECTS.load(row.effects), row.encounter, row.snapshot, row.id)


async def drop(db: Writer, step: UndoStep) -> None:
    await db.write(undo_steps.delete().where(undo_steps.c.id == step.id))
