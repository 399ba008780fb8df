"""Freezes a release for later ones to be held to: `python -m tests.support.release_store`."""

import asyncio
import tomllib
from pathlib import Path

from bot import formats
from tests.support import keepsakes, specimens, stored_forms
from tests.support.keepsakes import RELEASED

ROOT = Path(__file__).parents[2]


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    if version in {formats.release(number).version for number in range(1, formats.FORMAT)}:
        raise SystemExit(f"{version} has been released. Set a new version in pyproject.toml.")
    print(stored_forms.freeze(version))
    folder = RELEASED / version
    folder.mkdir(exist_ok=True)
    asyncio.run(keepsakes.write_paused(folder))
    asyncio.run(keepsakes.write_scripts(folder, ROOT))
    fights = list(specimens.fewest(specimens.played_by_the_tests()))
    asyncio.run(keepsakes.write_catalogue(folder, fights))
    print(folder)


if __name__ == "__main__":
    main()
