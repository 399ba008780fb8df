"""Writes this release's store for later ones to open: `python -m tests.support.release_store`."""

import asyncio
import json
import tempfile
from importlib.metadata import version
from pathlib import Path

from bot.settings import database_url
from bot.store import admin
from tests.support.table import CheckedTable

RELEASED = Path(__file__).parents[1] / "store" / "released"


async def write(store, script):
    with tempfile.TemporaryDirectory() as folder:
        url = database_url(Path(folder, "wego.db"))
        async with CheckedTable(database=url, seed=1) as table:
            await table.play(script)
        await admin.backup(url, store)
        return await admin.export(url)


if __name__ == "__main__":
    store = RELEASED / f"{version('wego-bot')}.sqlite"
    store.unlink(missing_ok=True)
    export = asyncio.run(write(store, (RELEASED / "scene.txt").read_text()))
    store.with_suffix(".json").write_text(json.dumps(export, indent=1) + "\n")
    print(store)
