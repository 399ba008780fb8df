"""Migrations, backups and the other things that an admin does to a store."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from bot.settings import database_url
from bot.store import admin, versions
from bot.store.database import Database
from bot.store.schema import metadata
from rules.model.commands import ChangeHp
from rules.refusals import Refusal
from tests.support.services import BO, CELLAR, GM, by, opened

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", {latest!r}

def upgrade():
    op.add_column("campaigns", sa.Column("motto", sa.Text))
    {then}
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Adds a migration, as the next release would."""

    def add(then=""):
        source = NEXT_MIGRATION.format(latest=versions.latest(), then=then)
        folder = shutil.copytree(versions.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "9999_next.py").write_text(source)
        monkeypatch.setattr(versions, "MIGRATIONS", folder)

    return add


@pytest.fixture
async def played(url):
    """The export of a store that is in the middle of a fight, and closed."""
    async with opened(url) as game:
        await game.ambush()
        await game.exchange_blows()
        return await game.export()


async def test_the_migrations_make_exactly_the_tables_that_the_code_describes(url):
    def described(connection):
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert MigrationContext.configure(connection).get_current_revision() == versions.latest()
        seen = inspect(connection)
        parts = ("columns", "pk_constraint", "foreign_keys", "unique_constraints", "indexes")
        found = {
            (part, table): sorted(map(repr, each)) if isinstance(each, list) else each
            for part in (*parts, "check_constraints")
            for table, each in getattr(seen, f"get_multi_{part}")().items()
        }
        connection.rollback()
        return found

    database, stores = Database(url), []
    if database.file:
        database.file.parent.mkdir()
    for make in (partial(versions.migrate, version="head"), versions.create):
        async with database.writing() as db:
            await make(db)
            stores.append(await (await db.connection()).run_sync(described))
    await database.close()
    migrated, created = stores
    assert migrated == created


def test_each_migration_is_named_for_its_revision():
    revisions = ScriptDirectory(versions.MIGRATIONS).walk_revisions()
    assert versions.known() == [each.revision for each in revisions][::-1]


async def test_sqlite_is_set_to_lose_nothing_and_is_private(file):
    async with opened(database_url(file)) as game, game.database.reading() as db:
        names = ("journal_mode", "synchronous", "foreign_keys")
        assert [(await db.read(text(f"PRAGMA {n}"))).scalar() for n in names] == ["wal", 2, 1]
    assert file.stat().st_mode & 0o077 == 0


async def test_a_store_is_copied_before_it_is_upgraded(url, played, release, tmp_path, monkeypatch):
    release()
    for _ in range(2):
        async with opened(url, data_dir=tmp_path) as game:
            assert await game.export() == played
    monkeypatch.undo()
    (copy,) = tmp_path.rglob("*before-upgrade*")
    assert await admin.export(database_url(copy)) == played
    with pytest.raises(Refusal, match="newer release"):
        async with opened(url):
            pass


async def test_a_failed_migration_changes_nothing(url, played, release, tmp_path, monkeypatch):
    release(then="raise ZeroDivisionError")
    with pytest.raises(ZeroDivisionError):
        async with opened(url, data_dir=tmp_path):
            pass
    monkeypatch.undo()
    async with opened(url) as game, game.database.reading() as db:
        columns = await (await db.connection()).run_sync(
            lambda c: inspect(c).get_columns("campaigns")
        )
        assert "motto" not in [column["name"] for column in columns]
        assert await game.export() == played


async def test_looking_at_an_older_store_does_not_upgrade_it(url, played, release):
    release()
    assert await admin.export(url) == played
    assert "will be upgraded" in await admin.check(url)


async def test_a_backup_taken_during_play_is_whole(url, game, tmp_path):
    await game.ambush()
    blows = [game.fights.play(by(GM), ChangeHp("Ana", "-1")) for _ in range(20)]
    await asyncio.gather(*blows, admin.backup(url, tmp_path / "new" / "copy.db"))
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["copy.db"]
    async with opened(database_url(tmp_path / "new" / "copy.db")) as copy:
        ana = (await copy.characters.list(by(GM), everyone=True))[0]
        assert ana.vitals.wounds == ana.sheet.max_hp - (await copy.character("Ana"))["hp"]


async def test_a_restored_store_plays_on_and_what_it_replaced_is_kept(url, played, tmp_path):
    await admin.backup(url, tmp_path / "copy.db")
    async with opened(url) as game:
        await game.hero(BO, "Bo")
        later = await game.export()
    kept = await admin.restore(url, tmp_path / "copy.db", tmp_path)
    assert await admin.export(database_url(kept)) == later
    async with opened(url) as game:
        assert await game.export() == played
        await game.fights.undo(by(GM))
        await game.ambush(CELLAR, member=BO, name="Bo")


async def test_a_damaged_file_can_be_restored_over_but_not_one_in_use(file, tmp_path):
    url, copy = database_url(file), tmp_path / "copy.db"
    async with opened(url) as game:
        await game.ambush()
        await admin.backup(url, copy)
        with pytest.raises(Refusal, match="Stop the bot"):
            await admin.restore(url, copy)
        before = await game.export()
    file.write_bytes(b"not a database" * 100)
    with pytest.raises(Refusal, match="damaged"):
        await admin.check(url)
    await admin.restore(url, copy)
    assert await admin.export(url) == before


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: b"a shopping list" * 100, "not a database"),
        (lambda data: data[: len(data) // 2], "damaged"),
    ],
)
async def test_a_bad_copy_is_not_restored(url, played, tmp_path, spoil, why):
    copy = tmp_path / "copy.db"
    await admin.backup(url, copy)
    copy.write_bytes(spoil(copy.read_bytes()))
    with pytest.raises(Refusal, match=why):
        await admin.restore(url, copy, tmp_path)
    assert await admin.export(url) == played


async def test_a_backup_overwrites_nothing(url, played, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(Refusal, match="already exists"):
        await admin.backup(url, tmp_path / "notes.txt")
    with pytest.raises(Refusal, match="Cannot write"):
        await admin.backup(url, tmp_path / "notes.txt" / "copy.db")
    assert (tmp_path / "notes.txt").read_text() == "mine"


async def test_a_store_moves_only_into_an_empty_one(url, tmp_path):
    source = database_url(tmp_path / "old.db")
    async with opened(source) as game:
        await game.ambush()
        first = await game.exchange_blows()
        await game.fights.undo(by(GM))
    await admin.move(source, url)
    assert await admin.export(url) == await admin.export(source)
    with pytest.raises(Refusal, match="already in use"):
        await admin.move(source, url)
    async with opened(url) as game:
        assert (await game.exchange_blows()).events == first.events
        await game.ambush(CELLAR, member=BO, name="Bo")


async def test_looking_at_a_missing_store_does_not_make_one(file):
    assert "will be created" in await admin.check(database_url(file))
    with pytest.raises(Refusal, match="no database at"):
        await admin.export(database_url(file))
    assert not file.parent.exists()


async def test_another_programs_database_is_left_alone(tmp_path):
    theirs = tmp_path / "accounts.db"
    with closing(sqlite3.connect(theirs)) as connection:
        connection.execute("CREATE TABLE invoices (total)")
    before = theirs.read_bytes()
    with pytest.raises(Refusal, match="another program's tables"):
        async with opened(database_url(theirs)):
            pass
    assert theirs.read_bytes() == before
