"""The schema's version, kept as Alembic keeps it. Only a migration has to wait for that import."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

import migrations
from bot.store.schema import metadata
from bot.store.transactions import Reader, Writer
from rules.refusals import Refusal

MIGRATIONS = Path(migrations.__file__).parent
_KEPT = Table(
    "alembic_version",
    MetaData(naming_convention={"pk": "%(table_name)s_pkc"}),
    Column("version_num", String(32), primary_key=True),
)


def known() -> list[str]:
    """Oldest first. A migration's file is named for its revision."""
    return sorted(path.name.split("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def latest() -> str:
    return known()[-1]


async def of(db: Reader, label: str) -> str | None:
    """None for an empty database. One that this release cannot read is refused."""
    version, tables = await (await db.connection()).run_sync(_inspect)
    if version is None and tables:
        raise Refusal(f"The database {label} holds another program's tables. Use an empty one.")
    if version and version not in known():
        raise Refusal(
            f"The database {label} was written by a newer release of WEGO (schema {version}). "
            "Upgrade WEGO, or restore the copy that was made before that upgrade."
        )
    return version


async def create(db: Writer) -> None:
    """Give an empty database the tables that every migration would leave it with."""

    def make(connection: Connection) -> None:
        metadata.create_all(connection, checkfirst=False)
        _KEPT.create(connection)
        connection.execute(_KEPT.insert().values(version_num=latest()))

    await db.begin()
    await (await db.connection()).run_sync(make)


async def migrate(db: Writer, version: str) -> None:
    """Upgrade within the caller's transaction, so that a failure leaves the store as it was."""
    from alembic import command
    from alembic.config import Config

    def upgrade(connection: Connection) -> None:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, version)

    await db.begin()
    await (await db.connection()).run_sync(upgrade)


def _inspect(connection: Connection) -> tuple[str | None, list[str]]:
    tables = inspect(connection).get_table_names()
    return connection.scalar(select(_KEPT)) if _KEPT.name in tables else None, tables
