"""Each campaign's homebrew monsters."""

import asyncio
from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, select

from bot.store.codec import SHEET
from bot.store.damage import MONSTER, noticing
from bot.store.schema import monsters
from bot.store.statements import Row
from bot.store.transactions import Reader, Writer
from rules.content.challenge import RATINGS
from rules.content.encounters import Listing
from rules.model import Sheet
from rules.names import fold, sort_key


async def names(db: Reader, campaign: int) -> list[str]:
    found = await db.read(select(monsters.c.name).where(monsters.c.campaign == campaign))
    return sorted(found.scalars(), key=sort_key)


async def listings(db: Reader, campaign: int) -> list[Listing]:
    query = select(monsters.c.name, monsters.c.cr, monsters.c.type).filter_by(campaign=campaign)
    rows = (await db.read(query)).all()
    found = (Listing(name, cr if cr in RATINGS else 0, kind or "") for name, cr, kind in rows)
    return await asyncio.to_thread(sorted, found, key=lambda each: sort_key(each.name))


async def sheets(db: Reader, campaign: int) -> list[Sheet]:
    query = select(monsters.c.name, monsters.c.sheet).filter_by(campaign=campaign)
    rows = (await db.read(query.order_by(monsters.c.folded_name))).all()
    return await asyncio.to_thread(lambda: [_loaded(*row) for row in rows])


async def sheet(db: Reader, campaign: int, name: str) -> Sheet:
    text = await db.read(select(monsters.c.sheet).where(_named(campaign, name)))
    return _loaded(name, text.scalar() or "")


def rows_of(campaign: int, sheets: Iterable[Sheet]) -> list[Row]:
    return [_row(campaign, sheet) for sheet in sheets]


async def put(db: Writer, rows: Sequence[Row]) -> None:
    if rows:
        await db.insert_or_update(monsters, rows)


async def delete(db: Writer, campaign: int, name: str) -> None:
    await db.write(monsters.delete().where(_named(campaign, name)))


def _loaded(name: str, text: str) -> Sheet:
    with noticing(MONSTER.called(name)):
        return SHEET.load(text)


def _named(campaign: int, name: str) -> ColumnElement[bool]:
    return (monsters.c.campaign == campaign) & (monsters.c.folded_name == fold(name))


def _row(campaign: int, sheet: Sheet) -> dict[str, object]:
    return {
        "campaign": campaign,
        "folded_name": fold(sheet.name),
        "name": sheet.name,
        "sheet": SHEET.dump(sheet),
        "cr": sheet.cr,
        "type": sheet.type,
    }
