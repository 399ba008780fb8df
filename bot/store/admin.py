"""What an admin does to a store from the command line."""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import func, select, text

from bot.store import copies, survey, versions
from bot.store import export as exports
from bot.store.database import Database
from bot.store.schema import campaigns
from bot.store.survey import Finding
from bot.store.upgrade import about, open_database
from rules.refusals import Refusal

MEND = "wego doctor --mend discards those that no GM or player can settle."


class DamageFound(Refusal):
    def __init__(self, found: list[Finding], outcome: str) -> None:
        super().__init__(f"Damaged values: {len(found):,}. {outcome}")
        self.lines = survey.in_lines(found)


async def export(url: str) -> dict[str, Any]:
    """All that can be read. Anything that cannot is listed as `damaged`."""
    async with _existing(url) as database, _up_to_date(database) as current:
        damaged = list(map(str, await survey.findings(current)))
        return await exports.everything(current) | ({"damaged": damaged} if damaged else {})


async def backup(url: str, to: Path) -> None:
    """Only a copy that `restore` will take gets the name."""
    if await asyncio.to_thread(to.exists):
        raise Refusal(f"{to} already exists. Name a new file.")
    unchecked = to.with_name(f"{to.name}.unchecked")
    try:
        async with _existing(url) as database:
            await _version(database)
            await copies.write_copy(database, unchecked)
            async with _closing(Database(copies.sqlite_url(unchecked))) as copy:
                if not await survey.has_sound_pages(copy):
                    raise _unsound(database)
                async with _up_to_date(copy) as current:
                    found = await survey.findings(current)
        kept = to.with_name(f"{to.name}.damaged") if found else to
        await asyncio.to_thread(unchecked.replace, kept)
    finally:
        with suppress(OSError):
            await asyncio.to_thread(unchecked.unlink)
    if found:
        raise DamageFound(found, f"The copy has them too, so it is called {kept}. {MEND}")


async def restore(
    url: str, copy: Path, data_dir: Path = Path("data"), *, anyway: bool = False
) -> Path | None:
    """Put a copy in the store's place. Returns where what was there has been kept."""
    async with _existing(copies.sqlite_url(copy)) as source, _closing(Database(url)) as target:
        if target.file and target.file.exists() and target.file.samefile(copy):
            raise Refusal("That is the store itself. Name a backup of it.")
        folder = target.file.parent if target.file else data_dir
        kept = copies.unused_name(folder, "before-restore")
        async with _up_to_date(source) as upgraded:
            if not anyway and (found := await survey.findings(upgraded)):
                outcome = "Nothing was restored. Use another copy, or add --anyway."
                raise DamageFound(found, outcome)
            if target.file:
                return await _restore_file(source, target.file, kept)
            async with _opened(url, data_dir) as current:
                await copies.write_copy(current, kept)
                await _pour(upgraded, current)
        return kept


async def move(source_url: str, target_url: str) -> None:
    """Copy a store into an empty one, leaving the source as it is."""
    async with _existing(source_url) as source, _up_to_date(source) as upgraded:
        if found := await survey.findings(upgraded):
            raise DamageFound(found, f"Nothing was moved. Settle them first: {MEND}")
        async with _opened(target_url, Path("data")) as target:
            if await _campaigns_in(target):
                raise Refusal(f"The database {target.label} is already in use. Name an empty one.")
            await _pour(upgraded, target)


async def mend(url: str, data_dir: Path) -> str:
    """Discard the damaged values that play can do without, once the store has been copied."""
    async with _existing(url) as database, _up_to_date(database) as current:
        found = await survey.findings(current)
        if not (discards := [each.discard for each in found if each.discard is not None]):
            return "there is nothing to discard."
        if current is not database:
            raise Refusal("The store is from an earlier release. Start the bot once, then mend it.")
        folder = database.file.parent if database.file else data_dir
        kept = copies.unused_name(folder, "before-mend")
        await copies.write_copy(database, kept)
        async with database.writing() as db:
            for discard in discards:
                await db.write(discard)
        return f"damaged values discarded: {len(discards):,}. The store as it was is in {kept}."


async def check(url: str) -> str:
    """A line on the store's health. Nothing is created or changed."""
    async with _closing(Database(url)) as database:
        if database.file and not database.file.exists():
            folder = next(parent for parent in database.file.parents if parent.exists())
            if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
                raise Refusal(f"Cannot write to {folder}. Put that right, or set DATA_DIR.")
            return f"{database.label} will be created when the bot starts."
        await database.require_sessions()
        async with database.reading() as db:
            version = await versions.of(db, database.label)
        if version is None:
            return f"{database.label} is empty, and will be set up when the bot starts."
        async with _up_to_date(database) as current:
            if found := await survey.findings(current):
                raise DamageFound(found, f"Restore a backup, or settle them. {MEND}")
        async with database.writing() as writer:
            await writer.write(text("UPDATE alembic_version SET version_num = '' WHERE 1 = 0"))
        stale = "" if version == versions.latest() else " It will be upgraded when the bot starts."
        return f"{database.label} is sound and writable, at schema {version}.{stale}"


@asynccontextmanager
async def _closing(database: Database) -> AsyncIterator[Database]:
    try:
        with about(database):
            yield database
    finally:
        await database.close()


@asynccontextmanager
async def _existing(url: str) -> AsyncIterator[Database]:
    async with _closing(Database(url)) as database:
        if database.file and not database.file.is_file():
            raise Refusal(f"There is no database at {database.file}. Check the path.")
        yield database


@asynccontextmanager
async def _opened(url: str, data_dir: Path) -> AsyncIterator[Database]:
    async with _closing(await open_database(url, data_dir)) as database:
        yield database


@asynccontextmanager
async def _up_to_date(database: Database) -> AsyncIterator[Database]:
    """The store, or an upgraded copy if its schema is old. One with unsound pages is refused."""
    version = await _version(database)
    with about(database):
        if not await survey.has_sound_pages(database):
            raise _unsound(database)
    if version == versions.latest():
        yield database
        return
    with tempfile.TemporaryDirectory(prefix="wego-") as folder:
        file = Path(folder, "copy.db")
        await copies.write_copy(database, file)
        async with _opened(copies.sqlite_url(file), Path(folder)) as copy:
            yield copy


async def _version(database: Database) -> str:
    with about(database):
        async with database.reading() as db:
            version = await versions.of(db, database.label)
    if version is None:
        raise Refusal(f"The database {database.label} is empty. Name one that the bot has used.")
    return version


def _unsound(database: Database) -> Refusal:
    return Refusal(f"The database {database.label} is damaged. Use a backup.")


async def _campaigns_in(database: Database) -> int:
    async with database.reading() as db:
        return int((await db.read(select(func.count()).select_from(campaigns))).scalar_one())


async def _pour(source: Database, target: Database) -> None:
    async with source.frozen() as reader, target.writing() as writer:
        await copies.copy_rows(reader, writer)


async def _restore_file(source: Database, file: Path, kept: Path) -> Path | None:
    """The old files are moved aside unread, since they may be damaged or from a newer release."""
    staged = file.with_name(f"{file.name}.restoring")
    await copies.write_copy(source, staged)
    had_store = await asyncio.to_thread(copies.swap_in, staged, file, kept)
    return kept if had_store else None
