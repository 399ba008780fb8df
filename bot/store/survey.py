"""Reading every value in a store, to find those that are damaged."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from sqlalchemy import Executable, Table, and_, exc, select, text

from bot.store import (
    campaigns,
    characters,
    codec,
    damage,
    encounters,
    history,
    homebrew,
    outbox,
    saved_fights,
    schema,
)
from bot.store.damage import Damaged, noticing
from bot.store.database import Database
from bot.store.transactions import Reader
from bot.store.troubles import DAMAGED, Unavailable

_ROWS_AT_ONCE = 50
_MOST_NAMED = 20


@dataclass(frozen=True)
class Finding:
    where: str
    damage: Damaged
    discard: Executable | None  # None if it is for a GM or a player to settle

    def __str__(self) -> str:
        return f"{self.where} ({self.damage.cause}): {self.damage}"


def _rules(row: Any) -> None:
    with noticing(damage.SETTINGS):
        codec.RULES.load(row.rules)


def _monster(row: Any) -> None:
    with noticing(damage.MONSTER.called(str(row.name))):
        codec.SHEET.load(row.sheet)


def _log_entry(row: Any) -> None:
    with noticing(damage.LOG_ENTRY):
        codec.unpack_events(row.events)


def _letter(row: Any) -> None:
    with noticing(damage.LETTER):
        letter = outbox.letter_in(row)
        codec.unpack_events(letter.events)
        codec.require_whole(letter.snapshot)


def _award(row: Any) -> None:
    with noticing(damage.AWARD):
        Fraction(row.xp)


class _Part(NamedTuple):
    table: Table
    where: str
    read: Callable[[Any], object]


_PARTS = (
    _Part(schema.campaigns, "Campaign {id} on server {guild}", _rules),
    _Part(schema.monsters, "Campaign {campaign}'s bestiary", _monster),
    _Part(schema.homebrew, "Campaign {campaign}'s homebrew", homebrew.entry_in),
    _Part(schema.saved_fights, "Campaign {campaign}'s saved fights", saved_fights.saved_in),
    _Part(schema.encounters, "Fight {id} in channel {channel}", encounters.encounter_in),
    _Part(schema.backdrops, "Fight {encounter}'s picture", encounters.picture_in),
    _Part(schema.revisions, "Fight {encounter}'s log, entry {number}", _log_entry),
    _Part(schema.undo_steps, "Undo step {id} in channel {channel}", history.step_in),
    _Part(schema.outbox, "Fight {encounter}'s unsent message {id}", _letter),
    _Part(schema.xp_awards, "Character {character}'s award {id}", _award),
)
_DISPENSABLE = (
    *(damage.ENDED_FIGHT, damage.BACKDROP, damage.LOG_ENTRY),
    *(damage.UNDO_STEP, damage.LETTER, damage.AWARD),
)


async def has_sound_pages(database: Database) -> bool:
    """Whether an SQLite file's own structure holds together. PostgreSQL sees to its own."""
    if not database.file:
        return True
    async with database.reading() as db:
        try:
            verdict = (await db.read(text("PRAGMA integrity_check(1)"))).scalar()
            orphan = (await db.read(text("PRAGMA foreign_key_check"))).first()
        except (exc.DBAPIError, UnicodeDecodeError):
            return False
    return verdict == "ok" and orphan is None


async def findings(database: Database) -> list[Finding]:
    """For a store whose pages are sound, at this release's schema."""
    async with database.frozen() as db:
        try:
            for table in schema.metadata.sorted_tables:
                await db.read(select(table).limit(0))
        except exc.OperationalError as error:
            if "no such " not in str(error.orig):
                raise
            raise Unavailable(DAMAGED) from error  # in the name of a table or a column
        parts = (_PARTS[0], await _characters(db), *_PARTS[1:])
        return [finding for part in parts for finding in await _look_through(db, part)]


async def _characters(db: Reader) -> _Part:
    """A sheet may name its campaign's homebrew."""
    rules = {campaign.id: campaign.rules for campaign in await campaigns.everywhere(db)}
    return _Part(
        schema.characters,
        "Character {id}, of member {owner} in campaign {campaign}",
        lambda row: characters.character_in(row, rules[row.campaign], active=False),
    )


def in_lines(found: list[Finding]) -> list[str]:
    more = [f"And {len(found) - _MOST_NAMED:,} more."] * (len(found) > _MOST_NAMED)
    return [*map(str, found[:_MOST_NAMED]), *more]


async def _look_through(db: Reader, part: _Part) -> list[Finding]:
    found = []
    rows = await (await db.connection()).stream(select(part.table))
    async for batch in rows.partitions(_ROWS_AT_ONCE):
        found += await asyncio.to_thread(_findings_in, batch, part)
    return found


def _findings_in(rows: Any, part: _Part) -> list[Finding]:
    found = []
    for row in rows:
        try:
            part.read(row)
        except Damaged as trouble:
            fields = row._asdict()
            this = and_(*(column == fields[column.name] for column in part.table.primary_key))
            spare = trouble.thing in _DISPENSABLE and not trouble.newer
            discard = part.table.delete().where(this) if spare else None
            found.append(Finding(part.where.format(**fields), trouble, discard))
    return found
