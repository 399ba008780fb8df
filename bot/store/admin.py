"""What an admin does to a store from the command line."""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import func, select, text

from bot.store import copies, versions
from bot.store import export as exports
from bot.store.database import Database
from bot.store.schema import campaigns
from bot.store.upgrade import about, open_database
from rules.refusals import Refusal


async def export(url: str) -> dict[str, Any]:
    async with _existing(url) as database:
        if await _version(database) == versions.latest():
            return await exports.everything(database)
        async with _upgraded_copy(database) as copy:
            return await exports.everything(copy)


async def backup(url: str, to: Path) -> None:
    if await asyncio.to_thread(to.exists):
        raise Refusal(f"{to} already exists. Name a new file.")
    async with _existing(url) as database:
        await _version(database)
        await copies.write_copy(database, to)


async def restore(url: str, copy: Path, data_dir: Path = Path("data")) -> Path | None:
    """Put a copy in the store's place. Returns where what was there has been kept."""
    async with _existing(copies.sqlite_url(copy)) as source, _closing(Database(url)) as target:
        if target.file and target.file.exists() and target.file.samefile(copy):
            raise Refusal("That is the store itself. Name a backup of it.")
        await _version(source)
        await _require_sound(source)
        folder = target.file.parent if target.file else data_dir
        kept = copies.unused_name(folder, "before-restore")
        if target.file:
            return await _restore_file(source, target.file, kept)
        async with _opened(url, data_dir) as current, _upgraded_copy(source) as upgraded:
            await copies.write_copy(current, kept)
            await _pour(upgraded, current)
        return kept


async def move(source_url: str, target_url: str) -> None:
    """Copy a store into an empty one, leaving the source as it is."""
    async with _existing(source_url) as source:
        await _version(source)
        async with _opened(target_url, Path("data")) as target, _upgraded_copy(source) as upgraded:
            if await _campaigns_in(target):
                raise Refusal(f"The database {target.label} is already in use. Name an empty one.")
            await _pour(upgraded, target)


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
        await _require_sound(database)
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
async def _upgraded_copy(database: Database) -> AsyncIterator[Database]:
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


async def _require_sound(database: Database) -> None:
    if database.file:
        with about(database):
            async with database.reading() as db:
                verdict = (await db.read(text("PRAGMA integrity_check(1)"))).scalar()
        if verdict != "ok":
            raise Refusal(f"The database {database.label} is damaged. Use a backup.")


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
