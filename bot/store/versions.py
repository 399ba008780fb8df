"""The schema's version, which Alembic keeps."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

import migrations
from bot.store.transactions import Reader, Writer
from rules.refusals import Refusal

MIGRATIONS = Path(migrations.__file__).parent


def latest() -> str:
    return str(_scripts().get_current_head())


async def of(db: Reader, label: str) -> str | None:
    """None for an empty database. One that this release cannot read is refused."""
    version, tables = await (await db.connection()).run_sync(_inspect)
    if version is None and tables:
        raise Refusal(f"The database {label} holds another program's tables. Use an empty one.")
    if version and version not in {script.revision for script in _scripts().walk_revisions()}:
        raise Refusal(
            f"The database {label} was written by a newer release of WEGO (schema {version}). "
            "Upgrade WEGO, or restore the copy that was made before that upgrade."
        )
    return version


async def migrate(db: Writer, version: str) -> None:
    """Upgrade within the caller's transaction, so that a failure leaves the store as it was."""

    def upgrade(connection: Connection) -> None:
        config = _config()
        config.attributes["connection"] = connection
        command.upgrade(config, version)

    await db.begin()
    await (await db.connection()).run_sync(upgrade)


def _inspect(connection: Connection) -> tuple[str | None, list[str]]:
    version = MigrationContext.configure(connection).get_current_revision()
    return version, inspect(connection).get_table_names()


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _scripts() -> ScriptDirectory:
    return ScriptDirectory.from_config(_config())
