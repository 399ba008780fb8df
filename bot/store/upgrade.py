"""Opening a store: making it, or bringing it up to date once it has been copied."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import func, select

from bot.store import copies, survey, versions
from bot.store.database import Database
from bot.store.troubles import Unavailable
from rules.refusals import Refusal

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0  # no server or fight has this ID


async def open_database(url: str, data_dir: Path) -> Database:
    database = Database(url)
    try:
        with about(database):
            if database.file:
                copies.make_private(database.file)
            await database.require_sessions()
            await _bring_up_to_date(database, data_dir)
            if database.file:
                await database.use_wal()
    except BaseException:
        await database.close()
        raise
    return database


@contextmanager
def about(database: Database) -> Iterator[None]:
    """Words a database's trouble for its admin, rather than for a player."""
    try:
        yield
    except Unavailable as trouble:
        raise Refusal(
            f"The database {database.label} {trouble.cause}. Put that right, or name another."
        ) from None


async def _bring_up_to_date(database: Database, data_dir: Path) -> None:
    async with database.writing() as db:
        await db.begin()  # which also proves that the store can be written to
        if not database.file:
            await db.read(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        version = await versions.of(db, database.label)
        if version is None:
            await versions.create(db)
            return
        if not await survey.has_sound_pages(database):
            if version != versions.latest():
                raise Refusal(f"The database {database.label} is damaged. Use a backup.")
            log.error(
                "The database %s is damaged. Whatever can be read will go on working, but restore "
                "a backup soon.",
                database.label,
            )
        if version == versions.latest():
            return
        folder = database.file.parent if database.file else data_dir
        copy = copies.unused_name(folder, f"before-upgrade-from-{version}")
        await copies.write_copy(database, copy)
        log.info("Copied the store to %s before upgrading it.", copy)
        await versions.migrate(db, versions.latest())
