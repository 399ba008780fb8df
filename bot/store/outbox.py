"""What is still to be sent or done for each fight, written with the change that calls for it."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import field
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import bindparam, func, select

from bot.store.damage import Damaged, noticing
from bot.store.schema import outbox
from bot.store.transactions import Reader, Writer
from rules.model import frozen


class Errand(StrEnum):
    # In the channel.
    STORY = "story"
    REPORT = "report"
    REMINDER = "reminder"
    BOARD = "board"
    NEW_BOARD = "new board"
    TICK = "tick"  # a change to the board that can wait for a lull
    # To one member.
    PANEL = "panel"
    REFRESH = "refresh"  # of the panels that they have
    ECHO = "echo"  # a refresh for one who has given their orders
    PROMPT = "prompt"
    NOTICE = "notice"
    ALL_DECLARED = "all declared"
    # At a set time.
    LAST_CHANCE = "last chance"
    DEADLINE = "deadline"


TIMED = (Errand.LAST_CHANCE, Errand.DEADLINE)
#: These can wait for minutes, and a later letter usually does their work.
PATIENT = (Errand.TICK, Errand.ECHO)

_LONG_AGO = datetime.fromtimestamp(0, UTC)
_WAITING = select(outbox).filter_by(encounter=bindparam("encounter")).order_by(outbox.c.id)
_REMOVE = outbox.delete().filter_by(id=bindparam("letter"))
_SUPERSEDE = outbox.delete().where(
    outbox.c.encounter == bindparam("fight"),
    outbox.c.kind == bindparam("errand"),
    outbox.c.member.is_not_distinct_from(bindparam("whose")),
    outbox.c.revision < bindparam("since"),
)


@frozen
class Letter:
    errand: Errand
    due: datetime
    member: int | None = None
    events: bytes | None = field(default=None, repr=False)
    snapshot: bytes | None = field(default=None, repr=False)
    round: int | None = None  # the one that it reports, or brings news of
    # The rest is filled in by the store.
    id: int = 0
    revision: int = 0
    nonce: str = ""
    attempts: int = 0
    parts_sent: int = 0


async def add(db: Writer, encounter: int, revision: int, letters: Iterable[Letter]) -> None:
    rows = [
        {
            "encounter": encounter,
            "kind": letter.errand.value,
            "member": letter.member,
            "revision": revision,
            "nonce": secrets.token_hex(8),
            "due": letter.due.timestamp(),
            "attempts": 0,
            "parts_sent": 0,
            "events": letter.events,
            "snapshot": letter.snapshot,
            "round": letter.round,
        }
        for letter in letters
    ]
    if rows:
        await db.insert(outbox, rows)
    # Or they would pile up at a table that is never quiet. The new go in first, to get new IDs.
    if newer := [
        {"fight": encounter, "errand": row["kind"], "whose": row["member"], "since": revision}
        for row in rows
        if row["kind"] in PATIENT
    ]:
        await db.write(_SUPERSEDE, newer)


async def waiting(db: Reader, encounter: int) -> list[Letter]:
    return [_or_spoilt(row) for row in await db.look_up(_WAITING, {"encounter": encounter})]


def letter_in(row: Any) -> Letter:
    return Letter(
        errand=Errand(row.kind),
        due=datetime.fromtimestamp(row.due, UTC),
        member=row.member,
        events=row.events,
        snapshot=row.snapshot,
        round=row.round,
        id=row.id,
        revision=row.revision,
        nonce=row.nonce,
        attempts=row.attempts,
        parts_sent=row.parts_sent,
    )


def _or_spoilt(row: Any) -> Letter:
    """One that makes no sense is a story that cannot be read, and is dropped as those are."""
    with suppress(Damaged), noticing():
        return letter_in(row)
    return Letter(Errand.STORY, _LONG_AGO, events=b"", snapshot=b"", id=row.id)


def _when(due: float) -> datetime:
    with suppress(Damaged), noticing():
        return datetime.fromtimestamp(due, UTC)
    return _LONG_AGO


async def next_due(db: Reader) -> dict[int, datetime]:
    """For each fight with anything waiting, when the first of it is due."""
    query = select(outbox.c.encounter, func.min(outbox.c.due)).group_by(outbox.c.encounter)
    return {encounter: _when(due) for encounter, due in await db.read(query)}


async def note_progress(db: Writer, letter: Letter, parts_sent: int) -> None:
    await db.update(outbox, letter.id, {"parts_sent": parts_sent})


async def replace_snapshot(db: Writer, letter: Letter, snapshot: bytes) -> None:
    await db.update(outbox, letter.id, {"snapshot": snapshot})


async def put_off(db: Writer, letter: Letter, until: datetime) -> None:
    row = {"due": until.timestamp(), "attempts": letter.attempts + 1}
    await db.update(outbox, letter.id, row)


async def remove(db: Writer, letters: Iterable[Letter]) -> None:
    await db.write(_REMOVE, [{"letter": letter.id} for letter in letters])


async def cancel_timers(db: Writer, encounter: int) -> None:
    await db.write(outbox.delete().where(outbox.c.encounter == encounter, outbox.c.kind.in_(TIMED)))
