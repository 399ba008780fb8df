"""Stored fights: the snapshot, its dice, its deadline and where its board is."""

import asyncio
from collections.abc import Set
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select

from bot.store import codec
from bot.store.database import Reader, Writer
from bot.store.schema import backdrops, campaigns, encounters, members, participants
from rules.model import Fight

ENDED_KEPT = 500  # for each campaign

_RUNNING = encounters.c.running_in.is_not(None)


@dataclass(frozen=True)
class Encounter:
    id: int
    campaign: int
    channel: int
    fight: Fight
    seed: int = field(repr=False)
    snapshot: bytes = field(default=b"", repr=False)
    counter: int = 0
    revision: int = 0
    deadline: datetime | None = None
    deadline_every: timedelta | None = None
    lapses: int = 0  # deadlines that have passed since a member last did anything
    board: int | None = None
    board_digest: str = ""


async def by_id(db: Reader, encounter: int) -> Encounter | None:
    return await _first(db, select(encounters).where(encounters.c.id == encounter))


async def running_in(db: Reader, channel: int) -> Encounter | None:
    return await _first(db, select(encounters).where(encounters.c.running_in == channel))


async def latest_in(db: Reader, campaign: int, channel: int, only: int | None) -> Encounter | None:
    query = select(encounters).filter_by(campaign=campaign, channel=channel)
    if only:
        query = query.filter_by(id=only)
    return await _first(db, query.order_by(encounters.c.id.desc()).limit(1))


async def running_ids(db: Reader, campaign: int) -> list[int]:
    return await _ids(db, _RUNNING & (encounters.c.campaign == campaign))


async def running_for(db: Reader, member: int) -> list[int]:
    """The running fights that a member has played in, or is a GM of, on any server."""
    run = select(members.c.campaign).where(members.c.member == member, members.c.gm)
    played = await _ids(db, _RUNNING & _played_by(member))
    return sorted({*played, *await _ids(db, _RUNNING & encounters.c.campaign.in_(run))})


async def played_by(db: Reader, member: int, campaign: int) -> list[int]:
    return await _ids(db, _played_by(member) & (encounters.c.campaign == campaign))


async def running_under(db: Reader, channel: int) -> list[tuple[int, int]]:
    """The campaign and channel of each fight that is running in a channel or its threads."""
    here = (encounters.c.channel == channel) | (encounters.c.parent == channel)
    rows = await db.read(select(encounters.c.campaign, encounters.c.channel).where(_RUNNING, here))
    return [(row.campaign, row.channel) for row in rows]


async def last_channel(db: Reader, campaign: int) -> int | None:
    query = select(encounters.c.channel).where(encounters.c.campaign == campaign)
    return (await db.read(query.order_by(encounters.c.changed_at.desc()).limit(1))).scalar()


async def usage(db: Reader, guild: int) -> tuple[int, int]:
    """A server's running fights, and the bytes of their backdrops."""
    query = (
        select(func.count(), func.sum(func.length(backdrops.c.picture)))
        .select_from(encounters.join(campaigns).outerjoin(backdrops))
        .where(campaigns.c.guild == guild, _RUNNING)
    )
    fights, size = (await db.read(query)).one()
    return fights, size or 0


async def add(db: Writer, encounter: Encounter, parent: int | None, now: datetime) -> int:
    ended = select(encounters.c.id).where(encounters.c.campaign == encounter.campaign, ~_RUNNING)
    oldest = ended.order_by(encounters.c.id.desc()).offset(ENDED_KEPT)
    await db.write(encounters.delete().where(encounters.c.id.in_(oldest)))
    row = {
        "campaign": encounter.campaign,
        "channel": encounter.channel,
        "parent": parent,
        "seed": f"{encounter.seed:x}",
        "board_digest": "",
        **_fields(encounter, now),
    }
    return int((await db.write(encounters.insert().returning(encounters.c.id), row)).scalar_one())


async def save(db: Writer, encounter: Encounter, now: datetime) -> None:
    this = encounters.c.id == encounter.id
    await db.write(encounters.update().where(this), _fields(encounter, now))


async def set_board(db: Writer, encounter: int, message: int | None, digest: str) -> None:
    row = {"board": message, "board_digest": digest}
    await db.write(encounters.update().where(encounters.c.id == encounter), row)


async def add_participants(db: Writer, campaign: int, encounter: int, players: Set[int]) -> None:
    """They become members of the campaign too, since a hireling's player may have no character."""
    if players:
        playing = [{"encounter": encounter, "member": member} for member in players]
        await db.write(db.upsert(participants).on_conflict_do_nothing(), playing)
        belonging = [{"campaign": campaign, "member": member} for member in players]
        await db.write(db.upsert(members).on_conflict_do_nothing(), belonging)


async def set_backdrop(db: Writer, encounter: int, picture: bytes | None) -> None:
    await db.write(backdrops.delete().where(backdrops.c.encounter == encounter))
    if picture:
        await db.write(backdrops.insert(), {"encounter": encounter, "picture": picture})


async def backdrop(db: Reader, encounter: int) -> bytes | None:
    query = select(backdrops.c.picture).where(backdrops.c.encounter == encounter)
    return (await db.read(query)).scalar()


async def fight_in(snapshot: bytes) -> Fight:
    return codec.cached_fight(snapshot) or await asyncio.to_thread(codec.unpack_fight, snapshot)


def _played_by(member: int) -> ColumnElement[bool]:
    return encounters.c.id.in_(
        select(participants.c.encounter).where(participants.c.member == member)
    )


async def _ids(db: Reader, condition: ColumnElement[bool]) -> list[int]:
    query = select(encounters.c.id).where(condition).order_by(encounters.c.id)
    return list((await db.read(query)).scalars())


def _fields(encounter: Encounter, now: datetime) -> dict[str, object]:
    return {
        "running_in": None if encounter.fight.ended else encounter.channel,
        "snapshot": encounter.snapshot,
        "counter": encounter.counter,
        "revision": encounter.revision,
        "changed_at": now.timestamp(),
        "deadline": encounter.deadline.timestamp() if encounter.deadline else None,
        "deadline_every": every.total_seconds() if (every := encounter.deadline_every) else None,
        "lapses": encounter.lapses,
    }


async def _first(db: Reader, query: Select[*tuple[Any, ...]]) -> Encounter | None:
    row = (await db.read(query)).first()
    if row is None:
        return None
    return Encounter(
        id=row.id,
        campaign=row.campaign,
        channel=row.channel,
        fight=await fight_in(row.snapshot),
        seed=int(row.seed, 16),
        snapshot=row.snapshot,
        counter=row.counter,
        revision=row.revision,
        deadline=datetime.fromtimestamp(row.deadline, UTC) if row.deadline else None,
        deadline_every=timedelta(seconds=row.deadline_every) if row.deadline_every else None,
        lapses=row.lapses,
        board=row.board,
        board_digest=row.board_digest,
    )
