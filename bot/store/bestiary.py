"""Each campaign's homebrew monsters."""

import asyncio
from collections.abc import Iterable

from sqlalchemy import ColumnElement, select

from bot.store.codec import SHEET
from bot.store.damage import MONSTER, noticing
from bot.store.schema import monsters
from bot.store.transactions import Reader, Writer
from rules.content.encounters import Listing
from rules.model import Sheet
from rules.names import fold, sort_key


async def names(db: Reader, campaign: int) -> list[str]:
    found = await db.read(select(monsters.c.name).where(monsters.c.campaign == campaign))
    return sorted(found.scalars(), key=sort_key)


async def listings(db: Reader, campaign: int) -> list[Listing]:
    sheets = [await sheet(db, campaign, name) for name in await names(db, campaign)]
    return [Listing(each.name, each.cr, each.type) for each in sheets]


async def sheet(db: Reader, campaign: int, name: str) -> Sheet:
    text = await db.read(select(monsters.c.sheet).where(_named(campaign, name)))
    with noticing(MONSTER.called(name)):
        return SHEET.load(text.scalar() or "")


async def put(db: Writer, campaign: int, sheets: Iterable[Sheet]) -> None:
    rows = await asyncio.to_thread(lambda: [_row(campaign, sheet) for sheet in sheets])
    if rows:
        await db.insert_or_update(monsters, rows)


async def delete(db: Writer, campaign: int, name: str) -> None:
    await db.write(monsters.delete().where(_named(campaign, name)))


def _named(campaign: int, name: str) -> ColumnElement[bool]:
    return (monsters.c.campaign == campaign) & (monsters.c.folded_name == fold(name))


def _row(campaign: int, sheet: Sheet) -> dict[str, object]:
    return {
        "campaign": campaign,
        "folded_name": fold(sheet.name),
        "name": sheet.name,
        "sheet": SHEET.dump(sheet),
    }
