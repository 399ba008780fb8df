"""Deleting a member's data, a server's, and whatever has outlived its use."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import Select, select

from bot.store.campaigns import Campaign
from bot.store.schema import (
    asked_rolls,
    backdrops,
    campaigns,
    characters,
    encounters,
    members,
    outbox,
    participants,
    receipts,
    servers,
    undo_steps,
)
from bot.store.transactions import Reader, Writer

_FIGHTS_AT_ONCE = 5  # in one transaction, for which every other writer waits


async def erase_participant(db: Writer, encounter: int, member: int) -> None:
    """Every undo step of the fight goes too, since it could bring them back."""
    await db.write(undo_steps.delete().filter_by(encounter=encounter))
    await db.write(participants.delete().filter_by(encounter=encounter, member=member))


async def replace_snapshot(db: Writer, encounter: int, snapshot: bytes) -> None:
    await db.update(encounters, encounter, {"snapshot": snapshot})


async def erase_member(db: Writer, campaign: int, member: int) -> None:
    """For one who is in the record of no fight any more."""
    fights = select(encounters.c.id).where(encounters.c.campaign == campaign)
    for statement in (
        undo_steps.delete().filter_by(campaign=campaign, encounter=None),
        outbox.delete().where(outbox.c.member == member, outbox.c.encounter.in_(fights)),
        encounters.delete().filter_by(campaign=campaign, preparer=member),
        asked_rolls.delete().filter_by(campaign=campaign, member=member),
        members.delete().filter_by(campaign=campaign, member=member),
        characters.delete().filter_by(campaign=campaign, owner=member),
    ):
        await db.write(statement)


async def has_lost_its_gm(db: Reader, campaign: Campaign) -> bool:
    """For one that has none now. The first release left no mark, but only a GM starts fights."""
    marked = select(campaigns.c.id).filter_by(id=campaign.id, lost_a_gm=True)
    fought = select(encounters.c.id).filter_by(campaign=campaign.id)
    found = await db.read(select(marked.exists() | fought.exists()))
    return campaign.channel is not None or bool(found.scalar())


async def mark_gm_lost(db: Writer, campaign: int) -> None:
    await db.update(campaigns, campaign, {"lost_a_gm": True})


async def known_servers(db: Reader) -> list[int]:
    return list((await db.read(select(servers.c.id))).scalars())


async def mark_removed(db: Writer, guilds: Iterable[int], when: datetime | None) -> None:
    """None clears the mark. A server that is marked already keeps its date."""
    marked = servers.c.removed_at.is_not(None)
    to_change = set(
        (await db.read(select(servers.c.id).where(~marked if when else marked))).scalars()
    )
    for guild in to_change.intersection(guilds):
        row = {"removed_at": when.timestamp() if when else None}
        await db.write(servers.update().where(servers.c.id == guild), row)


async def removed_before(db: Reader, when: datetime) -> list[int]:
    query = select(servers.c.id).where(servers.c.removed_at < when.timestamp())
    return list((await db.read(query)).scalars())


async def erase_some_of(db: Writer, guild: int, if_removed_before: datetime) -> bool:
    """A few of a server's fights or, once they are gone, the rest. True if there is more."""
    long_gone = (servers.c.id == guild) & (servers.c.removed_at < if_removed_before.timestamp())
    theirs = select(encounters.c.id).select_from(encounters.join(campaigns).join(servers))
    if fights := await _a_few(db, theirs.where(long_gone)):
        await db.write(encounters.delete().where(encounters.c.id.in_(fights)))
    else:
        await db.write(servers.delete().where(long_gone))
    return bool(fights)


async def expire_some(db: Writer, fights: datetime, commands: datetime) -> bool:
    """Drop old receipts, and the undo steps and pictures of a few fights that ended before then."""
    long_over = select(encounters.c.id).where(
        encounters.c.running_in.is_(None),
        encounters.c.changed_at < fights.timestamp(),
        encounters.c.id.in_(select(undo_steps.c.encounter).union(select(backdrops.c.encounter))),
    )
    few = await _a_few(db, long_over)
    await db.write(undo_steps.delete().where(undo_steps.c.encounter.in_(few)))
    await db.write(backdrops.delete().where(backdrops.c.encounter.in_(few)))
    if not few:
        await db.write(receipts.delete().where(receipts.c.at < commands.timestamp()))
    return bool(few)


async def _a_few(db: Reader, fights: Select[Any]) -> list[int]:
    return list((await db.read(fights.limit(_FIGHTS_AT_ONCE))).scalars())
