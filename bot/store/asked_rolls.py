"""Checks and saves that wait for a button: the GM's requests, and those with a question."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from bot.store.codec import Form
from bot.store.damage import Damaged
from bot.store.schema import asked_rolls
from bot.store.transactions import Reader, Writer
from rules.model import Prompt
from rules.model.commands import Roll

KEPT = 200  # for each campaign


@dataclass(frozen=True)
class AskedRoll:
    roll: Roll
    title: str = ""  # only if the GM asked for it
    prompt: Prompt | None = None  # what its roller has yet to answer
    result: tuple[str, ...] | None = None
    message: int | None = None  # where the results collect, once a button there has been pressed


@dataclass(frozen=True)
class Kept:
    id: int
    request: int  # the same for all that were asked for together
    member: int
    asked: AskedRoll


_FORM = Form("asked roll", AskedRoll)


async def add(
    db: Writer, campaign: int, request: int, member: int, asked: AskedRoll, now: datetime
) -> Kept:
    row = {"campaign": campaign, "request": request, "member": member, "at": now.timestamp()}
    key = await db.add(asked_rolls, row | {"state": _FORM.dump(asked)})
    ids = select(asked_rolls.c.id).filter_by(campaign=campaign).order_by(asked_rolls.c.id.desc())
    await db.write(asked_rolls.delete().where(asked_rolls.c.id.in_(ids.offset(KEPT))))
    return Kept(key, request, member, asked)


async def save(db: Writer, kept: Kept) -> None:
    await db.update(asked_rolls, kept.id, {"state": _FORM.dump(kept.asked)})


async def drop(db: Writer, kept: Kept) -> None:
    await db.write(asked_rolls.delete().filter_by(id=kept.id))


async def of(db: Reader, campaign: int, **only: int) -> list[Kept]:
    """One that is damaged counts as having lapsed."""
    query = select(asked_rolls).filter_by(campaign=campaign, **only).order_by(asked_rolls.c.id)
    found = []
    for row in await db.read(query):
        with suppress(Damaged):
            found.append(Kept(row.id, row.request, row.member, _FORM.load(row.state)))
    return found
