"""`python -m tests.process.installs PYTHON...`: install outside the checkout, and try it there."""

import asyncio
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.loopback.game import Game
from tests.support.loopback.stand_in import StandIn

CHECKOUT = Path(__file__).parents[2]
REVISED = """
gm: /campaign new name:Revised
gm: /campaign settings edition:2024
ana: /character create name:Ana class:fighter level:3
"""
#: Between them, these read both editions' packs.
SHOWN = ((["demo"], "XP"), (["demo", "dungeon"], "Exploring"), (["play", "revised.wego"], "Sap"))


def output_of(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


async def run_a_round(python, folder):
    async with StandIn(folder) as stand_in:
        bot = await stand_in.start_bot(python=python)
        await (await Game(stand_in, stand_in.places[0], preset="arena").begin()).play_round()
        assert await bot.stop() == 0, bot.output


def try_install(python, source):
    with tempfile.TemporaryDirectory(prefix="wego-install-") as name:
        folder = Path(name)
        programs = folder / "venv" / "bin"
        output_of(python, "-m", "venv", "venv", folder=folder)
        output_of(programs / "pip", "install", "--disable-pip-version-check", source, folder=folder)
        (folder / "revised.wego").write_text(REVISED)
        for arguments, words in SHOWN:
            lines = output_of(programs / "wego", *arguments, "--json", folder=folder).splitlines()
            assert any(words in json.loads(line).get("text", "") for line in lines), arguments
        asyncio.run(run_a_round(programs / "python", folder))
    print(f"{python}, from {source}: the demos play, and wego run migrates and plays a round.")


def main(pythons):
    with tempfile.TemporaryDirectory(prefix="wego-wheel-") as folder:
        output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", CHECKOUT, folder=folder)
        (wheel,) = Path(folder).glob("*.whl")
        for python in pythons:
            for source in (wheel, f"git+{CHECKOUT.as_uri()}"):
                try_install(python, source)


if __name__ == "__main__":
    main(sys.argv[1:])
