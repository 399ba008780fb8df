"""Freezes what this release stores, for later ones to open: `python -m tests.support.release`."""

import asyncio
import json
import tempfile
import tomllib
from pathlib import Path

from bot.settings import database_url
from bot.store import admin
from tests.support import stored_forms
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
    version = tomllib.loads(Path("pyproject.toml").read_text())["project"]["version"]
    if version in {stored_forms.formats.release(n).version for n in stored_forms.UPGRADES}:
        raise SystemExit(f"{version} has been released. Set a new version in pyproject.toml.")
    print(stored_forms.freeze(version))
    store = RELEASED / f"{version}.sqlite"
    store.unlink(missing_ok=True)
    export = asyncio.run(write(store, (RELEASED / "scene.txt").read_text()))
    store.with_suffix(".json").write_text(json.dumps(export, indent=1) + "\n")
    print(store)
