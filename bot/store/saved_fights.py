"""Each campaign's saved fights: a snapshot with no one's character in it, and its picture."""

import asyncio
import zlib
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select

from bot.store import codec
from bot.store.campaigns import Campaign
from bot.store.damage import SAVED_FIGHT, Damaged, noticing
from bot.store.schema import campaigns, saved_fights
from bot.store.transactions import Reader, Writer
from rules.model import Fight
from rules.names import fold, sort_key
from rules.packs import Ruleset


class Saved(NamedTuple):
    name: str
    fight: Fight
    picture: bytes | None


async def names(db: Reader, campaign: int) -> list[str]:
    found = await db.read(select(saved_fights.c.name).filter_by(campaign=campaign))
    return sorted(found.scalars(), key=sort_key)


async def named(db: Reader, campaign: Campaign, name: str) -> Saved:
    row = (await db.read(select(saved_fights).where(_named(campaign.id, name)))).one()
    return await asyncio.to_thread(saved_in, row, campaign.rules.ruleset)


async def pictures_besides(db: Reader, campaign: Campaign, name: str) -> int:
    """The bytes of the pictures of every other saved fight on the campaign's server."""
    query = (
        select(func.sum(func.length(saved_fights.c.picture)))
        .select_from(saved_fights.join(campaigns))
        .where(campaigns.c.guild == campaign.guild, ~_named(campaign.id, name))
    )
    return int((await db.read(query)).scalar() or 0)


async def put(db: Writer, campaign: int, saved: Saved) -> None:
    row = await asyncio.to_thread(_row, campaign, saved)
    await db.insert_or_update(saved_fights, [row])


async def delete(db: Writer, campaign: int, name: str) -> None:
    await db.write(saved_fights.delete().where(_named(campaign, name)))


def saved_in(row: Any, ruleset: Ruleset | None = None) -> Saved:
    with noticing(SAVED_FIGHT.called(str(row.name))):
        if _crc(row.picture) != row.crc:
            raise Damaged("its picture's checksum is wrong")
        return Saved(row.name, codec.unpack_fight(row.snapshot, ruleset), row.picture)


def _named(campaign: int, name: str) -> ColumnElement[bool]:
    return (saved_fights.c.campaign == campaign) & (saved_fights.c.folded_name == fold(name))


def _crc(picture: bytes | None) -> int | None:
    return None if picture is None else zlib.crc32(picture)


def _row(campaign: int, saved: Saved) -> dict[str, object]:
    return {
        "campaign": campaign,
        "folded_name": fold(saved.name),
        "name": saved.name,
        "snapshot": codec.pack_fight(saved.fight),
        "picture": saved.picture,
        "crc": _crc(saved.picture),
    }
