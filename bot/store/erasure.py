"""Deleting a member's data, a server's, and whatever has outlived its use."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import select

from bot.store.campaigns import Campaign
from bot.store.schema import (
    backdrops,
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

_NOBODY = 0  # a member's row under this ID says that the campaign has had a GM


async def erase_member(db: Writer, campaign: int, member: int) -> None:
    """Their rows go, and so does every undo step that could bring them back."""
    fights = select(encounters.c.id).where(encounters.c.campaign == campaign)
    theirs = (participants.c.member == member) & participants.c.encounter.in_(fights)
    played = select(participants.c.encounter).where(theirs)
    between_fights = undo_steps.c.encounter.is_(None) & (undo_steps.c.campaign == campaign)
    for statement in (
        undo_steps.delete().where(undo_steps.c.encounter.in_(played) | between_fights),
        outbox.delete().where(outbox.c.member == member, outbox.c.encounter.in_(fights)),
        participants.delete().where(theirs),
        members.delete().filter_by(campaign=campaign, member=member),
        characters.delete().filter_by(campaign=campaign, owner=member),
    ):
        await db.write(statement)


async def has_lost_its_gm(db: Reader, campaign: Campaign) -> bool:
    """For one that has none now. The first release left no mark, but only a GM starts fights."""
    marked = select(members.c.member).filter_by(campaign=campaign.id, member=_NOBODY)
    fought = select(encounters.c.id).filter_by(campaign=campaign.id)
    found = await db.read(select(marked.exists() | fought.exists()))
    return campaign.channel is not None or bool(found.scalar())


async def mark_gm_lost(db: Writer, campaign: int) -> None:
    await db.insert_new(members, {"campaign": campaign, "member": _NOBODY})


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


async def erase_server(db: Writer, guild: int, if_removed_before: datetime) -> None:
    long_gone = servers.c.removed_at < if_removed_before.timestamp()
    await db.write(servers.delete().where(servers.c.id == guild, long_gone))


async def expire(db: Writer, *, fights: datetime, commands: datetime) -> None:
    """Drop the undo steps and pictures of fights that ended before then, and old receipts."""
    long_over = select(encounters.c.id).where(
        encounters.c.running_in.is_(None), encounters.c.changed_at < fights.timestamp()
    )
    await db.write(undo_steps.delete().where(undo_steps.c.encounter.in_(long_over)))
    await db.write(backdrops.delete().where(backdrops.c.encounter.in_(long_over)))
    await db.write(receipts.delete().where(receipts.c.at < commands.timestamp()))
