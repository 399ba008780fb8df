"""Stored fights: the snapshot, its dice, its deadline and where its board is."""

import asyncio
import zlib
from collections.abc import Set
from contextlib import suppress
from dataclasses import field
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Executable, bindparam, func, select, union_all

from bot.store import codec, damage, homebrew
from bot.store.campaigns import edition_in
from bot.store.damage import Damaged, noticing
from bot.store.schema import backdrops, campaigns, encounters, members, participants
from bot.store.transactions import Reader, Writer
from rules.model import Fight, evolve, frozen
from rules.packs import Ruleset

ENDED_KEPT = 500  # for each campaign

_NOTHING_LEFT = Fight("A damaged fight")
_RUNNING = encounters.c.running_in.is_not(None)
_LATEST = select(campaigns.c.homebrew).where(campaigns.c.id == encounters.c.campaign)
_ALL = select(
    encounters,
    _LATEST.scalar_subquery().label("latest_homebrew"),
    _LATEST.with_only_columns(campaigns.c.rules).scalar_subquery().label("settings"),
)
_BY_ID = _ALL.where(encounters.c.id == bindparam("id"))
_RUNNING_IN = _ALL.where(encounters.c.running_in == bindparam("channel"))
_BACKDROP = select(backdrops).filter_by(encounter=bindparam("id"))
_HAS_BACKDROP = _BACKDROP.with_only_columns(backdrops.c.encounter)
_IDS = select(encounters.c.id)
_PLAYED = _IDS.join(participants).where(participants.c.member == bindparam("member"))
_RUN = _IDS.join(members, members.c.campaign == encounters.c.campaign).where(
    members.c.member == bindparam("member"), members.c.gm
)
# Given IS NULL, SQLite would start from this column's index, and so go through every fight.
_AT_A_TABLE = func.coalesce(encounters.c.preparer, 0) == 0
_RUNNING_FOR = union_all(_PLAYED.where(_RUNNING), _RUN.where(_RUNNING, _AT_A_TABLE))
_PREPARED_BY = _IDS.where(_RUNNING, encounters.c.preparer == bindparam("member"))


@frozen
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
    homebrew: int = 0  # the revision that its round began at; later edits wait for the next round
    preparer: int | None = None  # the GM in whose DM it is being set up, and who alone knows of it


class Wreck(Damaged):
    """A fight that cannot be read. Its `remains` say where it was, and hold an empty fight."""

    def __init__(self, trouble: Damaged, remains: Encounter, *, running: bool) -> None:
        thing = damage.FIGHT if running else damage.ENDED_FIGHT
        super().__init__(trouble.cause, thing, newer=trouble.newer)
        self.remains = remains
        self.running = running


async def by_id(db: Reader, encounter: int) -> Encounter | None:
    return await _first(db, _BY_ID, id=encounter)


async def if_sound(db: Reader, encounter: int) -> Encounter | None:
    """For work on many fights, which one that is damaged must not stop."""
    with suppress(Wreck):
        return await by_id(db, encounter)
    return None


async def running_in(db: Reader, channel: int) -> Encounter | None:
    return await _first(db, _RUNNING_IN, channel=channel)


async def latest_in(db: Reader, campaign: int, channel: int, only: int | None) -> Encounter | None:
    query = _ALL.where(encounters.c.campaign == campaign, encounters.c.channel == channel)
    if only:
        query = query.where(encounters.c.id == only)
    return await _first(db, query.order_by(encounters.c.id.desc()).limit(1))


async def running_ids(db: Reader, campaign: int) -> list[int]:
    return await _ids(db, _IDS.where(_RUNNING).filter_by(campaign=campaign))


async def running_for(db: Reader, member: int) -> list[int]:
    """The running fights that a member has played in, or is a GM of, on any server."""
    return sorted({row.id for row in await db.look_up(_RUNNING_FOR, {"member": member})})


async def prepared_by(db: Reader, member: int) -> int | None:
    """The fight that is open in a GM's DM."""
    return next((row.id for row in await db.look_up(_PREPARED_BY, {"member": member})), None)


async def played_by(db: Reader, member: int, campaign: int) -> list[int]:
    return await _ids(db, _PLAYED.where(encounters.c.campaign == campaign), member=member)


async def running_under(db: Reader, channel: int) -> list[tuple[int, int]]:
    """The campaign and channel of each fight that is running in a channel or its threads."""
    here = (encounters.c.channel == channel) | (encounters.c.parent == channel)
    rows = await db.read(select(encounters.c.campaign, encounters.c.channel).where(_RUNNING, here))
    return [(row.campaign, row.channel) for row in rows]


async def last_channel(db: Reader, campaign: int, *, for_gm: bool) -> int | None:
    """A fight that no player has joined may be in a private channel, so it counts only for GMs."""
    query = select(encounters.c.channel).where(encounters.c.campaign == campaign, _AT_A_TABLE)
    if not for_gm:
        query = query.where(select(participants).filter_by(encounter=encounters.c.id).exists())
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
        "preparer": encounter.preparer,
        "seed": f"{encounter.seed:x}",
        "board_digest": "",
        **_fields(encounter, now),
    }
    return await db.add(encounters, row)


async def save(db: Writer, encounter: Encounter, now: datetime) -> None:
    await db.update(encounters, encounter.id, _fields(encounter, now))


async def reseed(db: Writer, encounter: int, seed: int) -> None:
    await db.update(encounters, encounter, {"seed": f"{seed:x}"})


async def delete(db: Writer, encounter: int) -> None:
    await db.write(encounters.delete().filter_by(id=encounter))


async def delete_prepared(db: Writer, campaign: int, member: int) -> None:
    await db.write(encounters.delete().filter_by(campaign=campaign, preparer=member))


async def set_board(db: Writer, encounter: int, message: int | None, digest: str) -> None:
    await db.update(encounters, encounter, {"board": message, "board_digest": digest})


async def add_participants(db: Writer, campaign: int, encounter: int, players: Set[int]) -> None:
    """They become members of the campaign too, since a hireling's player may have no character."""
    if players:
        playing = [{"encounter": encounter, "member": member} for member in players]
        await db.insert_new(participants, playing)
        belonging = [{"campaign": campaign, "member": member} for member in players]
        await db.insert_new(members, belonging)


async def set_backdrop(db: Writer, encounter: int, picture: bytes | None) -> None:
    await db.write(backdrops.delete().where(backdrops.c.encounter == encounter))
    if picture:
        crc = await asyncio.to_thread(zlib.crc32, picture)
        await db.insert(backdrops, {"encounter": encounter, "picture": picture, "crc": crc})


async def backdrop(db: Reader, encounter: int) -> bytes | None:
    if not await db.look_up(_HAS_BACKDROP, {"id": encounter}):
        return None
    row = (await db.read(_BACKDROP, {"id": encounter})).first()
    return await asyncio.to_thread(picture_in, row) if row else None


def picture_in(row: Any) -> bytes:
    if not isinstance(row.picture, bytes) or zlib.crc32(row.picture) != row.crc:
        raise Damaged("its checksum is wrong", damage.BACKDROP)
    return row.picture


async def fight_in(snapshot: bytes, ruleset: Ruleset) -> Fight:
    known = codec.cached_fight(snapshot, ruleset)
    return known or await asyncio.to_thread(codec.unpack_fight, snapshot, ruleset)


async def _ids(db: Reader, query: Executable, **values: int) -> list[int]:
    return sorted((await db.read(query, values)).scalars())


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
        "homebrew": encounter.homebrew,
    }


async def _first(db: Reader, query: Executable, **values: int) -> Encounter | None:
    row = next(iter(await db.look_up(query, values)), None)
    if row is None:
        return None
    latest = row.latest_homebrew or 0
    since = latest if row.running_in is None else row.homebrew or 0
    ruleset = await homebrew.ruleset(db, row.campaign, latest, edition_in(row.settings), since)
    if known := codec.cached_fight(row.snapshot, ruleset):
        return encounter_in(row, ruleset, since, known)
    found = await asyncio.to_thread(encounter_in, row, ruleset, since)
    # Only here, or the past states that reports and undo read would push out running fights.
    codec.cache_fight(row.snapshot, found.fight)
    return found


def encounter_in(
    row: Any, ruleset: Ruleset | None = None, since: int = 0, fight: Fight | None = None
) -> Encounter:
    remains = Encounter(row.id, row.campaign, row.channel, _NOTHING_LEFT, seed=0)
    remains = evolve(
        remains, revision=row.revision, board=row.board, homebrew=since, preparer=row.preparer
    )
    try:
        with noticing():
            return evolve(
                remains,
                fight=fight or codec.unpack_fight(row.snapshot, ruleset),
                seed=int(row.seed, 16),
                snapshot=row.snapshot,
                counter=row.counter,
                deadline=datetime.fromtimestamp(row.deadline, UTC) if row.deadline else None,
                deadline_every=timedelta(seconds=every) if (every := row.deadline_every) else None,
                lapses=row.lapses,
                board_digest=row.board_digest,
            )
    except Damaged as trouble:
        raise Wreck(trouble, remains, running=row.running_in is not None) from trouble
